//! `portcost completions SHELL`.

use super::Cli;
use crate::{error::Result, terminal};
use clap::CommandFactory;

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "portcost", &mut script);
    terminal::print_bytes(&script)
}
