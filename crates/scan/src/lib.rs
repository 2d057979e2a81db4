//! The auditor: source files in, audit out. It needs no toolkit, no build and no file system.
//!
//! [`Scanner::read`] takes one file at a time, in any order and on any thread. [`Scanner::link`]
//! then follows macros and calls across the files.

mod aside;
mod build_flags;
mod copies;
mod cpp;
mod dependencies;
mod directives;
mod features;
mod fortran;
mod ignores;
mod julia;
mod libraries;
mod link;
mod manifest;
mod notebook;
mod notes;
mod paths;
mod ports;
mod python;
mod script;
mod sightings;
mod text;

pub use dependencies::Environment;
pub use ignores::Ignores;
pub use paths::{enters, is_source, wants};

use libraries::Patterns;
use paths::Language;
use portcost_model::{Audit, Catalog};

/// Bytes in one source file. A larger one is left out, with a note.
pub const FILE_BYTES: u64 = 16 << 20;

/// Reads source files and links them into an audit.
pub struct Scanner {
    patterns: Patterns,
}

/// What one file holds, before it is linked with the others.
pub struct SourceFile {
    path: String,
    content: Content,
    /// A blank file says nothing about the kernels, not even that there are none.
    is_blank: bool,
}

enum Content {
    Cpp(cpp::Unit),
    Script(script::Script),
    Manifest(manifest::Manifest),
    Unread(String),
    /// GPU source that a `.gitignore` names.
    Ignored,
    /// Holds no GPU code, and says nothing of the other files.
    Irrelevant,
}

impl Scanner {
    pub fn new(catalog: &Catalog) -> Self {
        Self { patterns: Patterns::new(catalog) }
    }

    /// Reads one file. `path` is relative to the audited folder, with `/` between its parts.
    pub fn read(&self, path: &str, bytes: &[u8]) -> SourceFile {
        if bytes.len() as u64 > FILE_BYTES {
            return SourceFile::too_large(path);
        }
        let Some(text) = text::decode(bytes) else {
            return SourceFile::unread(path, "not text");
        };
        let (patterns, is_blank) = (&self.patterns, text.trim().is_empty());
        let content = match Language::of(path) {
            Some(Language::Cpp) => Content::Cpp(cpp::Unit::read(text, patterns)),
            Some(Language::Python) => Content::Script(python::read(&text, patterns)),
            Some(Language::Notebook) if !is_blank => {
                notebook::read(&text, patterns).unwrap_or_else(Content::Unread)
            }
            Some(Language::Julia) if julia::uses_gpu(&text) => {
                Content::Unread("GPU code in Julia, which the auditor does not read".to_owned())
            }
            Some(Language::Notebook | Language::Julia) => Content::Irrelevant,
            Some(Language::Fortran { fixed_form }) => {
                Content::Script(fortran::read(&text, fixed_form, patterns))
            }
            Some(Language::Manifest(kind)) => manifest::read(kind, &text, patterns)
                .map_or_else(Content::Unread, Content::Manifest),
            Some(Language::Foreign(language)) => {
                Content::Unread(format!("{language}, which the auditor does not read"))
            }
            None => Content::Unread("not a source file".to_owned()),
        };
        SourceFile { path: path.to_owned(), content, is_blank }
    }

    /// The audit of the code base called `name`. The order of `files` does not matter.
    pub fn link(&self, name: &str, mut files: Vec<SourceFile>) -> Audit {
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files.dedup_by(|a, b| a.path == b.path);
        let units = files.iter_mut().filter_map(|file| match &mut file.content {
            Content::Cpp(unit) => Some(unit),
            _ => None,
        });
        cpp::settle_loops(units.collect());
        link::audit(name, &files, &self.patterns)
    }
}

/// Whether an audit of source says nothing at all, as that of photos or of empty files does.
pub fn found_nothing(audit: &Audit) -> bool {
    let is_blind = |note: &String| note.starts_with(notes::NO_SOURCE);
    audit.libraries.is_none() && audit.notes.iter().any(is_blind)
}

impl SourceFile {
    /// A file or folder that could not be read. The audit's notes name it, with `reason`.
    pub fn unread(path: &str, reason: &str) -> Self {
        Self { path: path.to_owned(), content: Content::Unread(reason.to_owned()), is_blank: false }
    }

    /// A file that a `.gitignore` names. The notes list it if it is GPU source.
    pub fn ignored(path: &str) -> Option<Self> {
        let is_for_gpu = matches!(paths::extension(path), "cu" | "cuh" | "hip" | "cuf");
        is_for_gpu.then(|| Self {
            path: path.to_owned(),
            content: Content::Ignored,
            is_blank: false,
        })
    }

    /// A file of more than [`FILE_BYTES`].
    pub fn too_large(path: &str) -> Self {
        Self::unread(path, &format!("larger than {} MiB", FILE_BYTES >> 20))
    }
}
