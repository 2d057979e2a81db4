//! What to write into the order. The supplier's edition prints the same conditions, so they hold
//! no price, no break-even and no name that the buyer typed.

use super::numbering::Section;
use crate::pdf::document::{Blocks, text_table};
use crate::pdf::purchase::{Choice, Purchase};
use crate::text::count;
use portcost_model::plan::{Basis, DecisionStatus};
use portcost_model::terms::Tenure;
use portcost_model::vocabulary::Status;
use portcost_present::table::Row;

pub(super) fn write(out: &mut Blocks, purchase: &Purchase) {
    Section::Conditions.open(out, "Conditions for the order");
    match purchase.recommended() {
        None => {
            out.paragraph("No option is recommended, so there is no order to set conditions for.")
        }
        Some(_) if purchase.plan.decision.status == DecisionStatus::Incomplete => out.paragraph(
            "There is no order to set conditions for until what is missing is supplied.",
        ),
        Some(choice) if choice.option.tenure == Tenure::Keep => out.paragraph(format!(
            "Nothing is ordered. The plan assumes that the machines run {}.",
            choice.software()
        )),
        Some(choice) => {
            out.introduction(format!(
                "The figures for {} hold only if these do. To send them to the supplier, use the \
                 supplier's edition of this document, which has no prices.",
                choice.option.name
            ));
            table(out, purchase, choice);
            if matches!(choice.option.speed_basis, Basis::Estimated | Basis::Partly) {
                out.note("The acceptance figure is the middle of an estimate, so sound equipment may miss it. Measure before ordering, or agree what happens to the price if it is missed.");
            }
        }
    }
}

pub fn table(out: &mut Blocks, purchase: &Purchase, choice: &Choice) {
    let locale = &purchase.locale;
    let delivery = choice
        .offer
        .lead_time_weeks
        .map(|weeks| format!("Within {} of the order.", count(locale.weeks(weeks.mid()), "week")));
    let power = choice.offer.node_power_kw.filter(|_| choice.option.tenure != Tenure::Rent);
    let power = power
        .map(|kw| format!("One machine is rated at no more than {} kW.", locale.number(kw.mid())));
    let conditions = [
        ("Equipment", Some(equipment(purchase, choice))),
        ("Software", Some(software(choice))),
        ("Acceptance test", Some(acceptance(purchase, choice))),
        ("Delivery", delivery),
        ("Power", power),
    ];
    let rows = (conditions.into_iter())
        .filter_map(|(subject, text)| Some(Row::of_texts(&[subject, &text?])));
    out.table(text_table(&["Subject", "Condition"], rows), &[1.0, 5.0]);
}

fn equipment(purchase: &Purchase, choice: &Choice) -> String {
    let (option, scenario) = (choice.option, purchase.scenario);
    // A number of machines that follows from the budget would give the budget away.
    let follows_from_budget =
        scenario.budget.is_some() && scenario.demand.is_none() && choice.offer.nodes.is_none();
    let machines = match option.nodes.filter(|_| !follows_from_budget) {
        Some(nodes) => count(purchase.locale.number(nodes as f64), "machine"),
        None => "Machines, in the number stated in the order".to_owned(),
    };
    if option.nodes.is_none() && choice.offer.cards_per_node.is_none() {
        return format!("{machines}, with the {}.", option.card_name);
    }
    format!("{machines}, with {} × {} per machine.", option.cards_per_node, option.card_name)
}

fn software(choice: &Choice) -> String {
    let demand = match choice.option.support.status {
        Status::Supported => "The supplier confirms that its maker supports this card there.",
        Status::Deprecated => {
            "Its maker is ending support for this card: the supplier states in writing until when \
             it lasts."
        }
        Status::Unsupported | Status::Unknown => {
            "Support for this card there is not established: the supplier proves it in writing \
             before the order."
        }
    };
    format!("The machines run {}. {demand}", choice.software())
}

fn acceptance(purchase: &Purchase, choice: &Choice) -> String {
    let reference = &purchase.plan.reference_name;
    let Some(speed) = choice.option.speed else {
        return format!(
            "The speed of this card is unknown, so no figure is set. Measure the buyer's software \
             on it against one {reference}, and agree a figure before the order."
        );
    };
    let is_ported = choice.option.porting_weeks.is_none_or(|weeks| weeks.mid > 0.0);
    let state = match is_ported {
        true => format!(", once the buyer has adapted it through {}", choice.option.route.label()),
        false => String::new(),
    };
    format!(
        "On the buyer's software{state}, each card delivers at least {} times the throughput of one \
         {reference}. Both are timed on the same jobs and inputs, and must give matching results. \
         The equipment is accepted when this is shown.",
        purchase.locale.speed(speed.mid)
    )
}
