//! Operating systems, by the names that people write.

use super::{Catalog, LINUX};

/// Each system's word, with its other names as bare letters.
const SYSTEMS: &[(&str, &[&str])] = &[
    (LINUX, &["gnulinux"]),
    ("windows", &["win", "microsoftwindows"]),
    ("windows-server", &["windowsserver"]),
    ("wsl", &["windowssubsystemforlinux"]),
    ("ubuntu", &[]),
    ("rhel", &["redhat", "redhatenterprise"]),
    ("sles", &["suse", "suselinuxenterprise", "suselinuxenterpriseserver"]),
    ("debian", &["debiangnu"]),
    ("rocky", &[]),
    ("alma", &[]),
    ("amazon", &["amzn"]),
    ("arch", &[]),
    ("azure", &[]),
    ("centos", &[]),
    ("fedora", &[]),
    ("opensuse", &["opensuseleap"]),
    ("oracle", &["ol"]),
];

/// Names that would otherwise pass for a distribution that the dataset lacks.
const NOT_LINUX: &[&str] =
    &["mac", "macos", "macosx", "osx", "darwin", "freebsd", "solaris", "aix"];

const HOW_TO_WRITE: &str =
    "Write `linux`, `windows`, `wsl`, or a distribution and its version, such as `rhel-9.4`.";

impl Catalog {
    /// The dataset's form of an operating system's name: `RHEL 9.4` gives `rhel-9.4`.
    /// A distribution of which the dataset says nothing is no error.
    pub fn find_os(&self, typed: &str) -> Result<String, String> {
        const LONGEST: usize = 80;
        let shown: String = typed.trim().chars().take(LONGEST).collect();
        let unknown = |advice: &str| format!("unknown operating system `{shown}`. {advice}");
        let (name, numbers) = name_and_numbers(&shown).ok_or_else(|| unknown(HOW_TO_WRITE))?;
        let system = match system_named(&name) {
            Some(system) => system,
            None => match (misspelt(&name), numbers.is_empty()) {
                (Some(meant), _) if !NOT_LINUX.contains(&name.as_str()) => {
                    return Err(unknown(&format!("Did you mean `{}`?", joined(meant, &numbers))));
                }
                (None, false) if !NOT_LINUX.contains(&name.as_str()) => &name,
                _ => return Err(unknown(HOW_TO_WRITE)),
            },
        };
        if system == "wsl" && numbers == ["1"] {
            return Err(unknown("Only WSL 2 reaches a GPU; write `wsl` for that."));
        }
        if [LINUX, "windows", "wsl"].contains(&system) {
            return Ok(system.to_owned());
        }
        self.release_of(system, &numbers)
            .map_err(|example| format!("`{shown}` needs a version, such as `{example}`."))
    }

    /// A point release counts as the release that the dataset lists: Ubuntu 22.04.5 is 22.04.
    /// The error is an example, for a distribution whose version matters and is missing.
    fn release_of(&self, system: &str, numbers: &[String]) -> Result<String, String> {
        let listed = || self.support.iter().map(|range| range.os.as_str());
        if numbers.is_empty() {
            let example = listed().filter(|os| os.starts_with(&format!("{system}-"))).max();
            return example.map_or(Ok(system.to_owned()), |os| Err(os.to_owned()));
        }
        let mut shortened = (1..=numbers.len()).rev().map(|kept| joined(system, &numbers[..kept]));
        Ok(shortened
            .find(|os| listed().any(|known| known == os))
            .unwrap_or_else(|| joined(system, numbers)))
    }
}

/// The letters before the first digit, and the numbers after: `SLES 15 SP7` gives `sles`, 15 and 7.
fn name_and_numbers(typed: &str) -> Option<(String, Vec<String>)> {
    let lower = typed.to_lowercase();
    let (name, version) = lower.split_at(lower.find(char::is_numeric).unwrap_or(lower.len()));
    let name: String = name.chars().filter(|letter| !" -_/".contains(*letter)).collect();
    // A code name in brackets, as in "9.4 (Plow)", says nothing more.
    let version = version.split('(').next()?.replace("lts", "").replace("sp", ".");
    let numbers: Vec<String> = version
        .split(['.', ' ', '-', '_'])
        .filter(|part| !part.is_empty())
        .map(Into::into)
        .collect();
    let is_well_formed = !name.is_empty()
        && name.bytes().all(|byte| byte.is_ascii_lowercase())
        && numbers.iter().all(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
    is_well_formed.then_some((name, numbers))
}

fn system_named(name: &str) -> Option<&'static str> {
    let spellings = [Some(name), name.strip_suffix(LINUX)];
    let is_spelt = |known: &str| spellings.contains(&Some(known));
    SYSTEMS
        .iter()
        .find(|(word, others)| is_spelt(word) || others.iter().any(|other| is_spelt(other)))
        .map(|(word, _)| *word)
}

fn misspelt(name: &str) -> Option<&'static str> {
    let slips = if name.len() > 5 { 2 } else { 1 };
    SYSTEMS
        .iter()
        .map(|(word, _)| *word)
        .find(|word| strsim::damerau_levenshtein(name, word) <= slips)
}

fn joined(system: &str, numbers: &[String]) -> String {
    if numbers.is_empty() { system.to_owned() } else { format!("{system}-{}", numbers.join(".")) }
}
