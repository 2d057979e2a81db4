//! `portcost schemas DIR`.

use crate::error::{Error, Result};
use crate::output::{Kind, Output};
use crate::{http, schemas, terminal};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write them to
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    std::fs::create_dir_all(&args.folder)
        .map_err(|cause| Error::in_file(&args.folder, format!("cannot be made: {cause}.")))?;
    let no_inputs: &[PathBuf] = &[];
    for (name, schema) in
        schemas::all().into_iter().chain([("openapi.json", http::openapi_document())])
    {
        Output::new(&args.folder.join(name), Kind::Schema, no_inputs)?
            .write(&terminal::json(&schema)?)?;
    }
    Ok(())
}
