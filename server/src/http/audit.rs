//! `POST /api/v1/audit`: one file in, its audit out.

use super::service::{Answer, Shared};
use super::{limits, parameters::Parameters};
use axum::extract::{Request, State};
use axum::response::IntoResponse;
use flate2::read::MultiGzDecoder;
use portcost_import::{Answers, DateOrder, DecimalMark, MergeOptions, Reading, ShareScale};
use portcost_model::{Catalog, Problem, Problems};
use portcost_scan::{Scanner, SourceFile};
use schemars::JsonSchema;
use serde::Deserialize;
use std::io::{self, Read};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AuditParameters {
    /// The file's name, for the audit's name and its notes. It is never opened.
    name: Option<String>,
    /// The card on which a profile was taken.
    profiled_on: Option<String>,
    /// For a spreadsheet whose numbers could be read either way.
    decimal_mark: Option<DecimalMark>,
    /// For a spreadsheet whose dates could be read either way.
    date_order: Option<DateOrder>,
    /// For a spreadsheet whose shares could be read either way.
    shares: Option<ShareScale>,
}

pub async fn audit(
    State(service): Shared,
    Parameters(parameters): Parameters<AuditParameters>,
    request: Request,
) -> Answer {
    let upload = service.bodies.receive(request, limits::UPLOAD_BYTES).await?;
    let shared = service.clone();
    let work = move || {
        let AuditParameters { name, profiled_on, decimal_mark, date_order, shares } = parameters;
        let name = name.as_deref().unwrap_or("upload");
        let answers = Answers { decimal_mark, date_order, shares, ..Answers::default() };
        let reading = read_upload(name, upload.bytes(), &shared.catalog, &answers)?;
        let options = MergeOptions { profiled_on, ..MergeOptions::default() };
        let audit =
            portcost_import::merge(vec![reading], &options, &shared.catalog)?.into_audit()?;
        Ok(axum::Json(audit).into_response())
    };
    service.imports.run(work).await
}

/// Source is told by its name, or else by a kernel in a file that no importer takes.
fn read_upload(
    name: &str,
    bytes: &[u8],
    catalog: &Catalog,
    answers: &Answers,
) -> Result<Reading, Problems> {
    let scan = |path: &str| {
        let scanner = Scanner::new(catalog);
        let is_small = bytes.len() as u64 <= portcost_scan::FILE_BYTES;
        let file = if is_small { scanner.read(path, bytes) } else { SourceFile::too_large(path) };
        scanner.link(name, vec![file])
    };
    if portcost_scan::is_source(name) {
        return Ok(Reading::from_source(name, scan(name)));
    }
    check_unpacked_size(bytes)?;
    portcost_import::read_within(limits::UNPACKED_BYTES, name, bytes, catalog, answers).or_else(
        |refusal| {
            let audit = scan(&format!("{name}.cu"));
            if audit.kernel_rows().is_empty() {
                Err(refusal.problem.into())
            } else {
                Ok(Reading::from_source(name, audit))
            }
        },
    )
}

/// Unpacking alone is many times quicker than reading a profile up to the limit. A file that is
/// not gzip, or is damaged, is left to the importer.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Problem> {
    let mut unpacked = MultiGzDecoder::new(bytes).take(limits::UNPACKED_BYTES + 1);
    if io::copy(&mut unpacked, &mut io::sink()).is_ok_and(|size| size > limits::UNPACKED_BYTES) {
        let megabytes = limits::UNPACKED_BYTES >> 20;
        let why = format!(
            "unpacks to more than the limit of {megabytes} MB. Read it with `portcost audit`."
        );
        return Err(Problem::new("body", why));
    }
    Ok(())
}
