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
use error::Error;
use std::process::ExitCode;

fn main() -> ExitCode {
    let (message, status) = match cli::Cli::parse().run() {
        Ok(()) | Err(Error::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Error::Input(message)) => (message, 2),
        Err(Error::Other(message)) => (message, 1),
    };
    message.lines().for_each(|line| terminal::tell("error", line));
    ExitCode::from(status)
}
