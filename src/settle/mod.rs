//! What hits do. They are applied together at a tick, so the order in which they arrived decides nothing.

pub(crate) mod ledger;
pub(crate) mod vitals;
