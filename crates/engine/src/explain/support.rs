//! A support answer in sentences.

use super::writer::cite;
use crate::support::{Answer, HorizonRisk, Matrix, Unlisted, horizon_risk};
use portcost_model::catalog::{LINUX, Support, SupportRange, is_distribution};
use portcost_model::text::{count, list};
use portcost_model::vocabulary::Status;
use portcost_model::{Card, Catalog, Date, Stack, Version};

/// What `stack`'s support lists say of `card` on `os`, which is in the form that [`Catalog::find_os`] gives.
/// With no version, the newest one verified for that card and system is taken.
pub fn support_of(
    catalog: &Catalog,
    card: &Card,
    stack: Stack,
    version: Option<Version>,
    os: &str,
) -> Support {
    support(catalog, &Answer::new(catalog, card, stack, version, os))
}

/// The evidence, if the card is likely to be without support `years` after `date`.
pub fn support_horizon(catalog: &Catalog, card: &Card, date: Date, years: f64) -> Option<String> {
    horizon_risk(catalog, card, date, years).map(|risk| horizon(card, &risk))
}

pub fn support(catalog: &Catalog, answer: &Answer<'_>) -> Support {
    let Answer { card, stack, os, version, deciding, .. } = *answer;
    let matrix = Matrix::new(catalog, card, stack);
    let evidence = deciding.or_else(|| matrix.closest_evidence(os, version?));
    let support = Support {
        status: answer.status(),
        sku: card.id.clone(),
        stack,
        version,
        version_is_default: answer.version_is_default,
        os: os.to_owned(),
        message: String::new(),
        nearest_working_version: answer.nearest_working,
        source: evidence.map_or_else(
            || format!("portcost dataset {}, which has no such record", catalog.dataset.version),
            |range| cite(&range.sources),
        ),
        date: evidence.map_or(catalog.dataset.date, |range| range.date),
        own: deciding.is_some_and(|range| range.is_own()),
    };
    Support { message: message(&matrix, answer, &support), ..support }
}

fn message(matrix: &Matrix, answer: &Answer<'_>, support: &Support) -> String {
    let Answer { card, deciding, .. } = *answer;
    let (stack, os) = (support.stack.label(), os_label(&support.os));
    let subject = format!("the {} on {os}", card.short());
    let Some(version) = support.version else {
        return format!("Whether {stack} supports {subject} is unknown: the dataset has no list.");
    };
    let release = if answer.version_is_default && !answer.is_held_back {
        format!("{stack} {version} (the newest verified version, since none was given)")
    } else {
        format!("{stack} {version}")
    };
    let mut sentences = vec![match support.status {
        Status::Supported => format!("{release} supports {subject}."),
        Status::Deprecated => format!("{release} still runs {subject}, but marks it deprecated."),
        Status::Unsupported => format!("{release} does not support {subject}."),
        Status::Unknown => format!(
            "Whether {release} supports {subject} is unknown: {}.",
            why_unknown(matrix, &support.os, version, deciding)
        ),
    }];
    sentences.extend(support.own.then(|| "This is your own record.".to_owned()));
    sentences.extend(deciding.and_then(|range| range.note.clone()));
    if deciding.is_some_and(SupportRange::works) {
        let dropped = matrix.dropped_in(&support.os);
        sentences.extend(dropped.map(|dropped| format!("{stack} {dropped} drops it.")));
    } else {
        sentences.extend(what_works_instead(matrix, support, version));
    }
    sentences.join(" ")
}

fn why_unknown(
    matrix: &Matrix,
    os: &str,
    version: Version,
    deciding: Option<&SupportRange>,
) -> String {
    let starts = matrix.ranges_on(os).map(|range| range.from_version);
    let ends = matrix.ranges_on(os).map(SupportRange::last_verified);
    let hearsay = matrix.ranges_on(os).find(|range| {
        range.verified_up_to < version && range.to_version.is_some_and(|end| version <= end)
    });
    match (starts.min().zip(ends.max()), matrix.unlisted(version), hearsay) {
        _ if deciding.is_some() => "its record says so".to_owned(),
        (None, ..) => "the dataset has no list for this system".to_owned(),
        (_, Some(Unlisted::Preview), _) => "it is a preview, which no list covers".to_owned(),
        (Some((_, last)), ..) if version > last => format!("the lists were read only up to {last}"),
        (Some((first, _)), ..) if version < first => format!("the lists read start at {first}"),
        (_, Some(Unlisted::NoSuchRelease), _) => "the dataset knows no such release".to_owned(),
        (_, None, Some(range)) => format!(
            "it is reported as {}, but the lists were read only up to {}",
            range.status, range.verified_up_to
        ),
        (_, None, None) => "it falls between the lists that were read".to_owned(),
    }
}

fn what_works_instead(matrix: &Matrix, support: &Support, version: Version) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(nearest) = support.nearest_working_version {
        let is_deprecated = (matrix.deciding(&support.os, nearest))
            .is_some_and(|range| range.status == Status::Deprecated);
        let caveat = if is_deprecated { ", where it is deprecated" } else { "" };
        sentences.push(format!("The nearest version that works is {nearest}{caveat}."));
    } else if support.status == Status::Unsupported {
        sentences.push("No version is known to work there.".to_owned());
    }
    let on_linux = matrix.deciding(LINUX, version).filter(|range| range.works());
    if let Some(range) = on_linux.filter(|_| support.os != LINUX) {
        let distributions = matrix.working_distributions(version);
        let which = match distributions.as_slice() {
            [] if is_distribution(&support.os) => "; check the vendor's distributions".to_owned(),
            [] => String::new(),
            known => format!(" ({})", known.join(", ")),
        };
        sentences.push(format!("In {version} it is {} on Linux{which}.", range.status));
    }
    sentences
}

fn os_label(os: &str) -> &str {
    match os {
        LINUX => "Linux",
        "windows" => "Windows",
        "wsl" => "WSL 2",
        distribution => distribution,
    }
}

pub fn horizon(card: &Card, risk: &HorizonRisk<'_>) -> String {
    let (stack, short) = (card.line.stack().label(), card.short());
    match risk {
        HorizonRisk::DroppedIn(version) => format!(
            "{stack} {version} dropped the {short}, so it is held to older releases for the whole horizon."
        ),
        HorizonRisk::Likely { age_in_years, dropped, outlived } => {
            let dropped = dropped.iter().map(|(past, life)| {
                format!(
                    "{} ({}) after {}, by {}",
                    past.architecture,
                    past.card,
                    span(*life),
                    past.dropped_by
                )
            });
            let outlived =
                outlived.iter().map(|(architecture, card)| format!("{architecture} ({card})"));
            let exceptions = match Vec::from_iter(outlived).as_slice() {
                [] => String::new(),
                names => format!(" Only {} lasted longer.", list(names)),
            };
            format!(
                "The {short} is likely to lose {stack} support within the horizon: its architecture will then be {} old. {} dropped {}.{exceptions}",
                span(*age_in_years),
                card.vendor().label(),
                Vec::from_iter(dropped).join("; ")
            )
        }
    }
}

/// In years and months, which read the same in every locale.
fn span(years: f64) -> String {
    let months = (years * 12.0).round() as u64;
    match (months / 12, months % 12) {
        (years, 0) => count(years, "year"),
        (years, months) => format!("{} {}", count(years, "year"), count(months, "month")),
    }
}
