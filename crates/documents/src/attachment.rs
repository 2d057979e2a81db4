//! Reads the scenario back out of a purchasing PDF.

use lopdf::{DecompressError, Dictionary, Document, LoadOptions, Object, ObjectId, Stream};
use portcost_model::limits::{DOCUMENT_BYTES, PDF_BYTES};
use portcost_model::scenario::ATTACHMENT_NAME;
use portcost_model::{Problem, Problems, Scenario};
use std::cell::Cell;

/// Readers accept this much before the PDF header, where mail programs leave their own.
const HEADER_WITHIN: usize = 1024;

pub fn is_pdf(bytes: &[u8]) -> bool {
    let start = bytes.get(..HEADER_WITHIN).unwrap_or(bytes);
    let has_header = start.starts_with(b"%PDF-");
    // A scenario may have those five characters in its title, but does not end like a PDF.
    has_header || (holds(start, b"%PDF-") && bytes.trim_ascii_end().ends_with(b"%%EOF"))
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

/// The scenario inside a PDF that portcost wrote, even if another program has since saved it.
pub fn attached_scenario(pdf: &[u8]) -> Result<Scenario, Problems> {
    let document = load(pdf)?;
    let found = document.objects.values().find_map(|object| attachment(object, &document));
    let stream = found.ok_or_else(|| {
        problem(
            "This PDF has no portcost scenario attached. Only the purchasing document has one: \
             a supplier's edition, a scan or a copy made by printing does not.",
        )
    })?;
    let bytes = stream.get_plain_content_with_limit(DOCUMENT_BYTES).map_err(unreadable)?;
    let text = std::str::from_utf8(&bytes)
        .map_err(|_| problem("The scenario attached to this PDF is damaged: it is not text."))?;
    Scenario::from_text(text)
}

pub(crate) fn load(pdf: &[u8]) -> Result<Document, Problem> {
    if pdf.len() > PDF_BYTES {
        let limit = PDF_BYTES >> 20;
        return Err(problem(format!("This PDF is larger than the limit of {limit} MB.")));
    }
    let options = LoadOptions {
        max_decompressed_size: Some(DOCUMENT_BYTES),
        filter: Some(unpack_within_limit),
        ..LoadOptions::default()
    };
    LEFT_TO_UNPACK.set(Some(DOCUMENT_BYTES));
    let document = Document::load_mem_with_options(pdf, options).map_err(unreadable)?;
    if LEFT_TO_UNPACK.get().is_none() {
        return Err(unpacks_too_large());
    }
    if document.is_encrypted() {
        return Err(problem("This PDF is locked with a password. Open an unlocked copy."));
    }
    Ok(document)
}

thread_local! {
    /// None once the limit is passed. lopdf limits each stream but not their sum, and its filter
    /// can hold no state.
    static LEFT_TO_UNPACK: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Unpacks the streams that hold other objects, and drops them once they add up to too much.
fn unpack_within_limit(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    if let Object::Stream(stream) = object
        && stream.dict.has_type(b"ObjStm")
    {
        let left = LEFT_TO_UNPACK.take()?;
        if stream.decompress_with_limit(left).is_err_and(|error| is_over_limit(&error)) {
            return None;
        }
        LEFT_TO_UNPACK.set(left.checked_sub(stream.content.len()));
    }
    Some((id, object.clone()))
}

/// Some programs write a file's entry inside the list of attachments, so nested ones count too.
fn attachment<'a>(object: &'a Object, document: &'a Document) -> Option<&'a Stream> {
    match object {
        Object::Array(items) => items.iter().find_map(|item| attachment(item, document)),
        Object::Dictionary(entries) => scenario_file(entries, document)
            .or_else(|| entries.iter().find_map(|(_, entry)| attachment(entry, document))),
        _ => None,
    }
}

fn scenario_file<'a>(file: &'a Dictionary, document: &'a Document) -> Option<&'a Stream> {
    let streams = file.get_deref(b"EF", document).and_then(Object::as_dict).ok()?;
    let name = file.get_deref(b"UF", document).or(file.get_deref(b"F", document)).ok()?;
    let stream = streams.get_deref(b"F", document).and_then(Object::as_stream).ok()?;
    (lopdf::decode_text_string(name).ok()? == ATTACHMENT_NAME).then_some(stream)
}

fn is_over_limit(error: &lopdf::Error) -> bool {
    matches!(error, lopdf::Error::Decompress(DecompressError::MemoryLimitExceeded { .. }))
}

fn unreadable(error: lopdf::Error) -> Problem {
    if is_over_limit(&error) {
        return unpacks_too_large();
    }
    problem(format!(
        "This PDF cannot be read ({error}). It may be cut short or locked: try the original file."
    ))
}

fn unpacks_too_large() -> Problem {
    problem(format!("This PDF unpacks to more than the limit of {} MB.", DOCUMENT_BYTES >> 20))
}

fn problem(message: impl Into<String>) -> Problem {
    Problem::new("", message)
}
