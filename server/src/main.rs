//! The `portcost` binary: the commands, and the server that one of them starts.

mod cli;
mod context;
mod data_folder;
mod error;
mod files;
mod http;
mod output;
mod precedence;
mod scenario_file;
mod schemas;
mod terminal;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    match cli::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => error.report(),
    }
}
