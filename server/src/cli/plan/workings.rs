//! `--workings`: how each figure was reached, and every input with its source.

use crate::error::Result;
use crate::terminal::{Table, heading, print_line};
use portcost_model::{OptionPlan, Plan};
use portcost_present::charts::{NOT_KNOWN, cost_steps};

pub fn print(plan: &Plan) -> Result<()> {
    for option in plan.ranked() {
        figures(plan, option)?;
        kernels(plan, option)?;
    }
    inputs(plan)
}

fn figures(plan: &Plan, option: &OptionPlan) -> Result<()> {
    let working = &option.working;
    let figures = [
        ("speed", &working.speed),
        ("porting weeks", &working.porting_weeks),
        ("nodes", &working.nodes),
        ("order", &working.order_amount),
        ("cost lines", &cost_steps(plan, option).collect()),
        ("cost per throughput", &working.cost_per_throughput),
    ];
    heading(format!("{}: support", option.name))?;
    print_line(&option.support.message)?;
    print_line(format!("Source: {} ({})", option.support.source, option.support.date))?;
    for (figure, steps) in figures.into_iter().filter(|(_, steps)| !steps.is_empty()) {
        heading(format!("{}: {figure}", option.name))?;
        let mut table = Table::new(["Step", "Result", "Working"]).numbers([1]);
        steps.iter().for_each(|step| table.row([&step.label, &step.result, &step.working]));
        table.print()?;
    }
    Ok(())
}

fn kernels(plan: &Plan, option: &OptionPlan) -> Result<()> {
    if option.kernels.is_empty() {
        return Ok(());
    }
    let locale = plan.locale();
    heading(format!("{}: kernels", option.name))?;
    let mut table =
        Table::new(["Kernel", "Class", "Time", "Speed", "Tuned", "Why"]).numbers([2, 3]);
    for kernel in &option.kernels {
        let is_timed = plan.workloads.get(kernel.workload).is_some_and(|of| of.has_time_shares);
        table.row([
            kernel.name.as_str(),
            kernel.class.label(),
            &(locale.percent(kernel.time_share) + if is_timed { "" } else { " (assumed)" }),
            &kernel.speed.map_or(NOT_KNOWN.to_owned(), |speed| locale.speed(speed)),
            if kernel.tuned { "yes" } else { "" },
            &kernel.reason,
        ]);
    }
    table.print()
}

fn inputs(plan: &Plan) -> Result<()> {
    heading("Inputs and assumptions")?;
    for input in &plan.inputs {
        let option = input.option.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        let date = input.date.map(|date| date.to_string());
        let origin: Vec<&str> =
            [Some(input.origin.label()), input.source.as_deref(), date.as_deref()]
                .into_iter()
                .flatten()
                .collect();
        print_line(format!("- {option}{} = {} [{}]", input.label, input.text, origin.join("; ")))?;
    }
    plan.credits.iter().try_for_each(|credit| print_line(format!("{} {}", credit.text, credit.url)))
}
