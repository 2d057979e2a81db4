//! `portcost completions SHELL`.

use crate::{error::Result, terminal};

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "portcost", &mut script);
    terminal::print_bytes(&script)
}
