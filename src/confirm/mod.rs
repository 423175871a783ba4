//! What a client says it hit, set against the server's own trace; and the budget that decides when a shot is traced.

pub(crate) mod budget;
mod claimed_rays;
pub(crate) mod favor;
