//! What one file holds, before it is linked with the others.

use super::cpp::unit::Unit;
use super::manifest::Manifest;
use super::script::Script;
use crate::base::paths;

/// Bytes in one source file. A larger one is left out, with a note.
pub const FILE_BYTES: u64 = 16 << 20;

/// What one file holds, before it is linked with the others.
pub struct SourceFile {
    pub(crate) path: String,
    pub(crate) content: Content,
    /// A blank file says nothing about the kernels, not even that there are none.
    pub(crate) is_blank: bool,
}

pub enum Content {
    Cpp(Unit),
    Script(Script),
    Manifest(Manifest),
    Unread(String),
    /// GPU source that a `.gitignore` names.
    Ignored,
    /// Holds no GPU code, and says nothing of the other files.
    Irrelevant,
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

    pub(crate) fn has_code(&self) -> bool {
        !self.is_blank && matches!(self.content, Content::Cpp(_) | Content::Script(_))
    }

    /// The cause under which the notes name it, if it was not read.
    pub(crate) fn why_unread(&self) -> Option<String> {
        match &self.content {
            Content::Unread(reason) => Some(format!("Not read ({reason})")),
            Content::Ignored => Some("Not read, since a .gitignore names it".to_owned()),
            Content::Cpp(_) | Content::Script(_) | Content::Manifest(_) | Content::Irrelevant => {
                None
            }
        }
    }
}
