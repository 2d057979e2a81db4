//! Findings about a workload's own code.

use crate::explain::writer::{Writer, name_of};
use crate::findings::{Obstacle, RouteBar, UnknownFact};
use crate::resolve::Workload;
use portcost_model::Card;
use portcost_model::text::list;

impl Writer<'_> {
    pub(super) fn obstacle(
        &self,
        obstacle: Obstacle,
        subject: &str,
        target: &Card,
        home: &str,
    ) -> String {
        let card = target.short();
        match obstacle {
            Obstacle::NoFp64 => {
                format!("{subject} uses FP64 (double precision), which the {card} does not have.")
            }
            Obstacle::NoPrecision(precision) => {
                format!(
                    "{subject} uses {}, which the {card} does not have. It must fall back to a wider precision.",
                    precision.label()
                )
            }
            Obstacle::Fp8Encoding => format!(
                "{subject} uses FP8, which the {card} encodes differently ({}). Code and stored values must be converted.",
                target.fp8_format.map_or("", |format| format.label())
            ),
            Obstacle::LaneWidth => format!(
                "{subject} is written for groups of 32 lanes, which the {card} does not have. Unchanged, it can give wrong results."
            ),
            Obstacle::SharedMemory { needed, most } => format!(
                "{subject} asks for {} bytes of shared memory per block, and the {card} allows {}.",
                self.number(needed as f64),
                self.number(most)
            ),
            Obstacle::NoInstruction(feature) => format!(
                "{subject} uses a feature that does not carry over to the {card}: {}.",
                feature.label()
            ),
            Obstacle::NoTextureUnits { samples } => format!(
                "{subject} reads textures, and the {card} has no texture units. It needs {}.",
                if samples { "a software sampler, which is slower" } else { "plain loads instead" }
            ),
            Obstacle::AlreadyWithout(feature) => format!(
                "{subject} uses a feature that the {card} lacks: {}. So does the {}, on which it runs today, so a fallback is assumed.",
                feature.label(),
                home
            ),
            Obstacle::Unknown(fact) => format!(
                "{subject} depends on a fact about the {card} that the dataset lacks: {}. Confirm it with the supplier.",
                fact_name(fact)
            ),
        }
    }

    pub(super) fn guesses(&self, workload: &Workload<'_>, assumed: u64, unread: u64) -> String {
        let (name, audit) = (name_of(workload), &workload.audit);
        let kernels = |number: u64| self.count(number as f64, "kernel");
        let mut gaps = Vec::new();
        if workload.position.is_none() {
            gaps.push(format!(
            "No workload is given, so a port of a usual code base is assumed, with {}. Add the code that this card is to run.",
            kernels(assumed)
        ));
        } else if assumed > 0 {
            let lack = if audit.kernels.is_some() { "not all listed" } else { "not listed" };
            let size = if audit.lines.is_some() { "its size" } else { "a usual size" };
            gaps.push(format!(
            "The kernels of {name} are {lack}. From {size}, {} with a usual mix of classes are assumed. Audit the source to replace this guess.",
            kernels(assumed)
        ));
        }
        if unread > 0 {
            gaps.push(format!(
            "The source of {} in {name} was not read, so the middle class (retune) is assumed. Audit the source to replace this guess.",
            kernels(unread)
        ));
        }
        if !audit.uncounted.is_empty() {
            let kinds = audit.uncounted.iter();
            let kinds = kinds.map(|code| format!("{} ({})", code.kind.label(), code.count));
            gaps.push(format!(
            "{name} has GPU code that was seen but not counted: {}. Each place is taken as one kernel of a usual mix. Have an engineer read them.",
            list(&kinds.collect::<Vec<_>>())
        ));
        }
        gaps.join(" ")
    }

    pub(super) fn weak_int8(&self, name: &str, card: &str, rates: [f64; 2], share: f64) -> String {
        let (use_of_it, advice) = match share {
            0.0 => ("has".to_owned(), "Profile it to see how much of its time that is."),
            share => (
                format!("spends {} of its GPU time in", self.locale.percent(share)),
                "The speed allows for that; another number format may do better.",
            ),
        };
        let [rate, today] = rates.map(|rate| self.number(rate));
        format!(
            "{name} {use_of_it} INT8 matrix work, which the {card} runs at {rate} TOPS against {today} today. {advice}"
        )
    }
}

fn fact_name(fact: UnknownFact) -> &'static str {
    match fact {
        UnknownFact::LaneWidth => "lane width",
        UnknownFact::SharedMemory => "shared memory per block",
        UnknownFact::TextureUnits => "texture units",
        UnknownFact::Fp64Rate => "FP64 rate",
        UnknownFact::Precision(precision) => precision.label(),
        UnknownFact::Fp8Encoding => "FP8 encoding",
        UnknownFact::Instructions => "instruction set",
    }
}

pub fn route_bar(bar: RouteBar, route: &str, name: &str, card: &str) -> String {
    match bar {
        RouteBar::NeedsChangesWithoutSource => {
            format!(
                "{name} must be changed to run on the {card}, and its source code is not available."
            )
        }
        RouteBar::NeedsSource => {
            format!("{route} needs the source code, and that of {name} is not available.")
        }
        RouteBar::HasOwnCode => {
            format!("A vendor's framework build runs no kernels of one's own, and {name} has some.")
        }
        RouteBar::HasNoFramework => format!(
            "A vendor's framework build serves only code written on a framework, and {name} lists none."
        ),
    }
}

pub fn arm_host(name: &str, card: &str, is_on_windows: bool, can_edit: bool) -> String {
    let consequence = match can_edit {
        _ if is_on_windows => "That build must be for Linux: the machine does not run Windows.",
        true => "Packages that exist only for x86, such as MKL, must be replaced.",
        false => "Its source is not available, so its maker must supply one.",
    };
    format!(
        "The {card} comes with an Arm processor, so every binary, package and container of {name} needs an arm64 build. {consequence}"
    )
}
