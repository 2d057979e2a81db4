//! Units of a card that a whole workload may find too weak, and its host's processor.

use super::inventory::Inventory;
use super::target::Target;
use crate::findings::Fact;
use crate::projection::{peak, usable_peak};
use crate::resolve::{Constant, Context};
use portcost_model::{Bound, Card, Feature};

/// Whether `card` has far less FP64 arithmetic for its bandwidth than `home`.
pub fn loses_fp64(context: &Context<'_>, home: &Card, card: &Card) -> bool {
    let balance = |card| Some(peak(card, Bound::Fp64)? / peak(card, Bound::Memory)?);
    let least = context.threshold(Constant::WeakFp64).min(1.0);
    balance(card).zip(balance(home)).is_some_and(|(there, here)| there / here < least)
}

/// Code that waits for memory today can end up waiting for a card's few FP64 units.
pub fn weak_fp64<'a>(
    context: &Context<'_>,
    inventory: &Inventory<'_>,
    card: &Card,
) -> Option<Fact<'a>> {
    let home = inventory.workload.home;
    let (rate, today) = (peak(card, Bound::Fp64)?, peak(home, Bound::Fp64)?);
    (loses_fp64(context, home, card) && inventory.uses(Feature::Fp64))
        .then_some(Fact::WeakFp64 { rate, today })
}

/// Some new cards give up most of their INT8 rate for narrower floating-point formats.
pub fn weak_int8<'a>(
    context: &Context<'_>,
    inventory: &Inventory<'_>,
    card: &Card,
) -> Option<Fact<'a>> {
    let (home, share) = (inventory.workload.home, inventory.share_bound_by(Bound::Int8));
    let (rate, today) = (usable_peak(card, Bound::Int8)?, usable_peak(home, Bound::Int8)?);
    let bandwidth_ratio = peak(card, Bound::Memory)? / peak(home, Bound::Memory)?;
    let is_weak = peak(card, Bound::Int8).is_none()
        || rate / today / bandwidth_ratio < context.threshold(Constant::WeakInt8);
    (is_weak && rate < today && (share != 0.0 || inventory.uses(Feature::Int8)))
        .then_some(Fact::WeakInt8 { rate, today, share })
}

pub fn arm_host<'a>(target: &Target<'_>) -> Option<Fact<'a>> {
    let (is_on_windows, can_edit) = (matches!(target.os, "windows" | "wsl"), target.can_edit);
    target.moves_to_arm().then_some(Fact::ArmHost { is_on_windows, can_edit })
}
