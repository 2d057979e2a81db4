//! The mark that cards, libraries and routes share.

use crate::words;

words! {
    /// How far a record was seen in its sources.
    Checked {
        Yes = "yes", "Seen in a source";
        Partly = "partly", "Partly verified";
        No = "no", "Not verified";
    }
}
