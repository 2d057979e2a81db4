//! The fonts that a PDF may use. The system's are never read, so every machine gives the same bytes.

use portcost_model::Problem;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use typst::foundations::Bytes;
use typst::text::{Font, is_default_ignorable};
use unicode_script::UnicodeScript;

/// Noto Sans, which covers Latin, Greek and Cyrillic, and the user's fonts for other scripts.
#[derive(Debug, Clone)]
pub struct Fonts {
    pub(crate) faces: Vec<Font>,
}

impl Default for Fonts {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Vec<Font>> = LazyLock::new(|| {
            let files = [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD];
            files.into_iter().map(without_glyph_classes).flat_map(Font::iter).collect()
        });
        Self { faces: BUILT_IN.clone() }
    }
}

/// This release of Noto Sans classes spacing accents and the Ukrainian apostrophe as marks, which
/// would print on top of their neighbours. With that table renamed, classes come from Unicode.
///
/// The `notosans` crate holds the same file. DejaVu Sans needs no patch, but sets a document 10 %
/// wider (18 % in bold), and takes 1.5 MB against 0.4.
fn without_glyph_classes(file: &[u8]) -> Bytes {
    let mut file = file.to_vec();
    if let Some(tag) = file.as_chunks_mut::<4>().0.iter_mut().find(|tag| *tag == b"GDEF") {
        *tag = *b"GDEX";
    }
    Bytes::new(file)
}

impl Fonts {
    /// Adds a font file, which is used for the characters that the earlier fonts lack.
    pub fn add(&mut self, file: Vec<u8>) -> Result<(), Problem> {
        let before = self.faces.len();
        self.faces.extend(Font::iter(Bytes::new(file)));
        if self.faces.len() == before {
            return Err(Problem::new("", "This is not a font. Give a .ttf, .otf or .ttc file."));
        }
        Ok(())
    }

    /// Names the scripts that no font has, in ASCII so that it can stand in an HTTP header.
    pub(crate) fn warning_for(&self, characters: BTreeSet<char>) -> Option<String> {
        let is_covered = |character: char| {
            is_default_ignorable(character)
                || self.faces.iter().any(|face| face.info().coverage.contains(character.into()))
        };
        let missing: Vec<char> = characters.into_iter().filter(|&one| !is_covered(one)).collect();
        let example = u32::from(*missing.first()?);
        let scripts: BTreeSet<&str> = missing.iter().copied().map(script_name).collect();
        Some(format!(
            "Some characters, such as U+{example:04X}, are printed as boxes, since the fonts lack \
             them: {}. Add a font that has them with --font FILE, on `portcost plan` or \
             `portcost serve`.",
            Vec::from_iter(scripts).join(", ")
        ))
    }
}

fn script_name(character: char) -> &'static str {
    match character.script().full_name() {
        "Han" => "Han (Chinese, Japanese)",
        "Hangul" => "Hangul (Korean)",
        "Common" | "Inherited" | "Unknown" => "symbols",
        name => name,
    }
}
