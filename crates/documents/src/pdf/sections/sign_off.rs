//! What is put forward for approval, and the lines to sign on.

use super::numbering::Section;
use crate::pdf::document::{Block, Blocks};
use crate::pdf::purchase::Purchase;
use portcost_model::plan::DecisionStatus;

pub fn write(out: &mut Blocks, purchase: &Purchase) {
    let plan = purchase.plan;
    Section::SignOff.open(out, "Sign-off");
    let subject = match (purchase.recommended(), &plan.decision.order) {
        (Some(choice), Some(order)) => {
            let amount = choice.option.order_amount.filter(|&amount| amount > 0.0);
            let amount = amount.map(|amount| purchase.locale.money(amount));
            let doubt = match plan.decision.too_close_to_call {
                true => {
                    "The choice is too close to call, and page 1 says what to find out first. \
                         For approval only if the order cannot wait"
                }
                false => "For approval",
            };
            format!(
                "{doubt}: {}{}, on the conditions in {}.",
                order.trim_end_matches('.'),
                amount.map_or(String::new(), |amount| format!(", a purchase order of {amount}")),
                Section::Conditions
            )
        }
        _ if plan.decision.status == DecisionStatus::Incomplete => {
            "No order is put forward: page 1 says what is missing. A signature records only that \
             this was read."
                .to_owned()
        }
        _ => "No order is put forward. A signature records only that this was read.".to_owned(),
    };
    out.introduction(subject);
    out.introduction(format!(
        "The signatures refer to the inputs marked {}. They are attached inside this file: open it \
         in portcost to check or change them.",
        plan.inputs_hash
    ));
    out.push(Block::Signatures { roles: &["Requested by", "Finance", "Purchasing"] });
}
