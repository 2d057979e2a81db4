//! How good or bad each of the model's words is. Outputs pick the colour, and write the word out too.

use portcost_model::catalog::{Checked, Fit, Reach};
use portcost_model::plan::{KernelClass, Origin, Outcome, Severity, Verdict};
use portcost_model::vocabulary::Status;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Plain,
    Info,
    Good,
    Warn,
    Bad,
}

pub trait Toned: Copy {
    fn tone(self) -> Tone;
    fn text(self) -> &'static str;
}

macro_rules! tones {
    ($($words:ident { $($($word:ident)|+ => $tone:ident),+ })+) => {$(
        impl Toned for $words {
            fn tone(self) -> Tone {
                match self { $($(Self::$word)|+ => Tone::$tone),+ }
            }

            fn text(self) -> &'static str {
                self.label()
            }
        }
    )+};
}

tones! {
    Verdict { Ready => Good, Conditional | Unknown => Warn, Blocked => Bad }
    Status { Supported => Good, Deprecated => Warn, Unsupported => Bad, Unknown => Plain }
    Severity { Blocker => Bad, Rework | Warning => Warn, Note => Plain }
    Outcome { Pass => Good, WithWork | Open => Warn, Fail => Bad }
    Fit { DropIn => Good, Partial | DifferentApi | Reimplement => Warn, Unknown => Plain, None => Bad }
    KernelClass { Unchanged | Mechanical => Good, Retune => Warn, Rewrite => Bad, Library => Plain }
    Origin { Quoted | Measured => Good, Entered | Own => Info, Default | Assumed => Warn, Dataset => Plain }
    Reach { Yes => Good, Partial => Warn, No => Plain }
    Checked { Yes => Good, Partly => Warn, No => Bad }
}
