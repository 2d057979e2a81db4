//! `--font`, which `plan` and `serve` share.

use crate::error::{Error, Result};
use portcost_documents::Fonts;
use std::path::PathBuf;

/// The largest collections, for Chinese, Japanese and Korean, are half of this.
const FONT_BYTES: usize = 256 << 20;

#[derive(clap::Args)]
pub struct FontArgs {
    /// A .ttf, .otf or .ttc file for letters that the PDF's own font lacks. May be repeated
    #[arg(long = "font", value_name = "FILE")]
    pub fonts: Vec<PathBuf>,
}

impl FontArgs {
    pub fn load(&self) -> Result<Fonts> {
        let mut fonts = Fonts::default();
        for path in &self.fonts {
            fonts
                .add(crate::files::read(path, FONT_BYTES)?)
                .map_err(|fault| Error::in_file(path, fault))?;
        }
        Ok(fonts)
    }
}
