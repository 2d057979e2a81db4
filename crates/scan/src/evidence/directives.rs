//! What OpenACC and OpenMP directives ask of the GPU, written plainly or through a macro.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Directive {
    /// Runs the code under it on the GPU.
    Compute {
        is_openmp: bool,
    },
    Data,
}

impl Directive {
    /// `text` is the directive without its `#pragma` or `!$`.
    pub fn of(text: &str) -> Option<Self> {
        let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        let mut word = || words.find(|word| !word.is_empty());
        match (word()?, word()?, word()) {
            ("acc", "parallel" | "kernels" | "serial", _) => {
                Some(Self::Compute { is_openmp: false })
            }
            ("acc", "host_data" | "declare", _) => Some(Self::Data),
            ("acc", word, _) | ("omp", "target", Some(word)) if moves_data(word) => {
                Some(Self::Data)
            }
            // Its loop may have a directive of its own.
            ("omp", "target", _) => Some(Self::Compute { is_openmp: true }),
            _ => None,
        }
    }
}

pub fn moves_data(word: &str) -> bool {
    matches!(word, "data" | "enter" | "exit" | "update")
}

/// The directive in the words after a macro's bracket: `PRAGMA(acc kernels)`, `OMP(target teams)`.
pub fn in_arguments(macro_name: &str, arguments: &[&str]) -> Option<String> {
    let name = macro_name.to_ascii_lowercase();
    let standard = ["acc", "omp"]
        .into_iter()
        .find(|standard| name.split('_').any(|part| part.ends_with(standard)));
    let words: Vec<&str> = match arguments.first()?.strip_prefix('"') {
        Some(quoted) if standard.is_some() || name.contains("pragma") => {
            quoted.trim_end_matches('"').split_whitespace().chain([")"]).collect()
        }
        _ => arguments.to_vec(),
    };
    // Two words with nothing between them are no expression.
    let is_word = |word: &str| word.starts_with(char::is_alphabetic);
    let with_standard = || Some(format!("{} {}", standard?, words.join(" ")));
    match words[..] {
        ["acc" | "omp", second, ..] if is_word(second) => Some(words.join(" ")),
        ["kernels" | "parallel", ")", ..] => with_standard(),
        [first, second, ..] if is_word(first) && is_word(second) => with_standard(),
        _ => None,
    }
}

/// The directive that a macro is named after: `OMP_TARGET_LOOP`, `END_GPU_PARALLEL`.
pub fn in_name(macro_name: &str) -> Option<String> {
    let name = macro_name.to_ascii_lowercase();
    let parts: Vec<&str> = name.split('_').collect();
    let at = parts.iter().position(|part| matches!(*part, "acc" | "omp" | "gpu"))?;
    let standard = if parts[at] == "omp" { "omp" } else { "acc" };
    let end = if parts.contains(&"end") { " end" } else { "" };
    let words: Vec<&str> = parts[at + 1..].iter().copied().filter(|part| *part != "end").collect();
    let words = words.join(" ");
    Directive::of(&format!("{standard} {words}")).map(|_| format!("{standard}{end} {words}"))
}
