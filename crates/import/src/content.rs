//! What a reader makes of a file.

use crate::profile::Profile;
use portcost_model::{Audit, Offer};

#[derive(Debug, Clone)]
pub enum Content {
    /// Kernels, and facts about their code base.
    Inventory(Box<Audit>),
    /// Facts from a tool that names no kernels.
    Report(Box<Audit>),
    Profile(Box<Profile>),
    /// The product name of each GPU in a machine.
    Cards(Vec<String>),
    Quotes(Vec<Offer>),
}
