//! Runs Typst on a document. It sees the templates, the data and the fonts, and nothing else.

use crate::error::Error;
use crate::fonts::Fonts;
use portcost_model::scenario::ATTACHMENT_NAME;
use portcost_model::{Date, PROGRAM_VERSION};
use serde_json::Value;
use std::sync::LazyLock;
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::ecow::EcoVec;
use typst::foundations::{Bytes, Datetime, Duration, Smart};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_layout::PagedDocument;
use typst_pdf::{PdfOptions, Timestamp};

const DATA_FILE: &str = "document.json";

/// The first is the main file.
static TEMPLATES: LazyLock<[Source; 2]> = LazyLock::new(|| {
    [
        ("document.typ", include_str!("../../templates/document.typ")),
        ("blocks.typ", include_str!("../../templates/blocks.typ")),
    ]
    .map(|(name, text)| {
        let path = VirtualPath::new(name).expect("a plain file name");
        Source::new(RootedPath::new(VirtualRoot::Project, path).intern(), text.to_owned())
    })
});

static LIBRARY: LazyLock<LazyHash<Library>> = LazyLock::new(|| LazyHash::new(Library::default()));

pub fn typeset(
    data: &Value,
    attached: Vec<u8>,
    date: Date,
    fonts: &Fonts,
) -> Result<Vec<u8>, Error> {
    let world = Sandbox {
        fonts,
        book: LazyHash::new(FontBook::from_fonts(&fonts.faces)),
        data: Bytes::from_string(data.to_string()),
        attached: Bytes::new(attached),
    };
    let day = Datetime::from_ymd(date.year().into(), date.month() as u8, date.day() as u8);
    let options = PdfOptions {
        creator: Smart::Custom(Some(format!("portcost {PROGRAM_VERSION}"))),
        timestamp: day.map(Timestamp::new_utc),
        ..PdfOptions::default()
    };
    let pages = typst::compile::<PagedDocument>(&world).output;
    let bytes = pages.and_then(|pages| typst_pdf::pdf(&pages, &options));
    // Typst remembers every layout. A server would grow without end, and hold on to quotes.
    typst::comemo::evict(0);
    bytes.map_err(failure)
}

fn failure(diagnostics: EcoVec<SourceDiagnostic>) -> Error {
    let messages: Vec<&str> = diagnostics.iter().map(|found| found.message.as_str()).collect();
    Error::failed(messages.join("; "))
}

struct Sandbox<'a> {
    fonts: &'a Fonts,
    book: LazyHash<FontBook>,
    data: Bytes,
    attached: Bytes,
}

impl World for Sandbox<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &LIBRARY
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.book
    }

    fn main(&self) -> FileId {
        TEMPLATES[0].id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        TEMPLATES.iter().find(|source| source.id() == id).cloned().ok_or(FileError::AccessDenied)
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        match id.get().vpath().get_without_slash() {
            DATA_FILE => Ok(self.data.clone()),
            ATTACHMENT_NAME => Ok(self.attached.clone()),
            _ => Err(FileError::AccessDenied),
        }
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.faces.get(index).cloned()
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
