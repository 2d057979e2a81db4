//! Which kernels are worth tuning on one option.

use super::code::of_workload;
use crate::glossary::Word;
use crate::parts::*;
use leptos::prelude::AnyView;
use portcost_model::plan::{TuningPlan, TuningStep};
use portcost_model::scenario::Tuning;
use portcost_model::{Locale, OptionPlan, Plan};

const PER_PAGE: usize = 15;

pub fn tuning(plan: &Plan, option: &OptionPlan) -> AnyView {
    let (locale, steps) = (plan.locale(), &option.tuning.steps);
    if steps.is_empty() {
        let why = if option.total_cost.is_some() {
            "There is no tuning to choose: no kernel would gain from it, or your own figures replace the estimates."
        } else {
            "Tuning cannot be weighed, because this option cannot be priced."
        };
        return p("muted", why);
    }
    let columns = vec![
        Column::text("Kernel"),
        Column::text("Plan"),
        Column::number("Weeks"),
        Column::number("Effort costs"),
        Column::number("Hardware saved"),
    ];
    let step_row = |step: &TuningStep| {
        let seems_to_pay =
            option.tuning.mode == Tuning::Best && step.hardware_saved > step.effort_cost;
        let caveat = (seems_to_pay && !step.chosen).then(|| remark("lost in rounding"));
        row![
            (span("identifier", &step.kernel), of_workload(plan, &step.workload)),
            if step.chosen { Tone::Good.badge("Tune") } else { Tone::Plain.badge("Leave") },
            locale.weeks(step.weeks),
            locale.money(step.effort_cost),
            (locale.money(step.hardware_saved), caveat),
        ]
    };
    let (shown, pager) = paged("tuning/page", steps, PER_PAGE, &locale);
    let ranking = (
        p("", summary(&option.tuning, &locale)),
        table("The tuning plan", columns, shown.iter().map(step_row).collect()),
        pager,
        remark(
            "Effort includes its upkeep. Hardware saved includes running cost, and is counted before rounding: a kernel whose tuning frees no whole node may be left.",
        ),
    );
    let curve = chart(&locale, &|size| portcost_present::charts::tuning(plan, option, size));
    div("columns", (topic("The tuning plan", Some(Word::Tuning), ranking), curve))
}

fn summary(tuning: &TuningPlan, locale: &Locale) -> String {
    let chosen = tuning.steps.iter().filter(|step| step.chosen).count();
    let choice = match tuning.mode {
        Tuning::Best => format!("Tuning pays for {chosen} of the {} below", tuning.steps.len()),
        Tuning::All => "This option is set to tune all of those below".to_owned(),
        Tuning::None => "This option is set to tune none of those below".to_owned(),
    };
    let gap = (tuning.gap > 0.0).then(|| {
        format!(" Another choice could be cheaper by at most {}.", locale.percent(tuning.gap))
    });
    format!(
        "{choice}. Running correctly takes {} engineer-weeks whatever is tuned.{}",
        locale.weeks(tuning.required_weeks),
        gap.unwrap_or_default()
    )
}
