//! The sections of the purchasing document, in order.

mod assumptions;
mod comparison;
pub mod conditions;
mod costs;
mod decision;
mod derivation;
mod lock_in;
mod quotes;
mod requirements;
mod sensitivity;

use super::document::{Block, Blocks};
use super::long_names::LongNames;
use super::purchase::Purchase;
use portcost_model::Catalog;
use portcost_model::plan::DecisionStatus;
use std::fmt;

/// The numbered sections, which follow the first page.
#[derive(Clone, Copy)]
enum Section {
    Comparison = 1,
    Requirements,
    Costs,
    Quotes,
    Derivation,
    Assumptions,
    Sensitivity,
    Conditions,
    LockIn,
    SignOff,
}

impl Section {
    fn open(self, out: &mut Blocks, title: &str) {
        out.section(Some(self as usize), title);
    }
}

/// A reference within a sentence.
impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "section\u{a0}{}", *self as usize)
    }
}

/// The first page, and all that follows it.
pub fn all(purchase: &Purchase, catalog: &Catalog, names: &LongNames) -> (Blocks, Blocks) {
    let (first_page, left_over) = decision::first_page(purchase, names);
    let mut out = Blocks(vec![Block::Contents]);
    comparison::write(&mut out, purchase);
    out.0.extend(left_over.0);
    requirements::write(&mut out, purchase);
    costs::write(&mut out, purchase);
    quotes::write(&mut out, purchase);
    derivation::write(&mut out, purchase);
    assumptions::write(&mut out, purchase);
    sensitivity::write(&mut out, purchase);
    conditions::write(&mut out, purchase);
    lock_in::write(&mut out, purchase, catalog);
    sign_off(&mut out, purchase);
    (first_page, out)
}

fn sign_off(out: &mut Blocks, purchase: &Purchase) {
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
