//! `portcost support`.

use crate::context::Context;
use crate::error::{Error, Result};
use crate::terminal::{self, Table};
use portcost_engine::support_of;
use portcost_model::catalog::{LINUX, Support, SupportRange, is_distribution};
use portcost_model::problem::suggestion;
use portcost_model::{Catalog, Stack, Version};

#[derive(clap::Args)]
pub struct Args {
    /// The card: its id, or a name such as "MI300X" or "NVIDIA H100 80GB HBM3"
    #[arg(value_name = "SKU")]
    sku: String,
    /// The stack's version, such as 6.4.1 [default: the newest verified]
    #[arg(long, value_name = "V")]
    stack_version: Option<Version>,
    /// linux, windows, wsl, or a distribution such as rhel-9.4
    #[arg(long, default_value = LINUX)]
    os: String,
    /// Ask about another stack than the vendor's own, such as scale
    #[arg(long, value_parser = stack_named)]
    stack: Option<Stack>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

fn stack_named(name: &str) -> std::result::Result<Stack, String> {
    let words: Vec<&str> = Stack::ALL.iter().map(|stack| stack.word()).collect();
    Stack::from_word(&name.to_lowercase()).ok_or_else(|| suggestion(name, &words))
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let catalog = context.catalog()?;
    let card = catalog.find_card(&args.sku).map_err(Error::input)?;
    let os = catalog.find_os(&args.os).map_err(|why| Error::input(format!("--os: {why}")))?;
    let stack = args.stack.unwrap_or(card.line.stack());
    let support = support_of(&catalog, card, stack, args.stack_version, &os);
    if args.json {
        return terminal::print_json(&support);
    }
    terminal::print_line(format!("{} ({}): {}", card.full_name(), card.id, support.status))?;
    terminal::print_line(&support.message)?;
    terminal::print_line(format!("Source ({}): {}", support.date, support.source))?;
    print_ranges(&catalog, &support)
}

/// The ranges that bear on the answer.
fn print_ranges(catalog: &Catalog, support: &Support) -> Result<()> {
    let bears = |range: &&SupportRange| {
        (range.stack, &range.sku) == (support.stack, &support.sku)
            && (range.os == support.os || (range.os == LINUX && is_distribution(&support.os)))
    };
    let ranges: Vec<&SupportRange> = catalog.support.iter().filter(bears).collect();
    if ranges.is_empty() {
        return Ok(());
    }
    let mut table = Table::new(["System", "From", "Verified to", "Status"]);
    for range in ranges {
        let whose = if range.is_own() { " (your record)" } else { "" };
        table.row([
            range.os.clone(),
            range.from_version.to_string(),
            range.last_verified().to_string(),
            format!("{}{whose}", range.status),
        ]);
    }
    terminal::print_line("")?;
    table.print()
}
