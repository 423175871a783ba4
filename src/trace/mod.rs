//! Where a shot's rays go, and what they meet.

pub(crate) mod hit;
pub(crate) mod hitscan;
pub(crate) mod spread;
pub(crate) mod tracer;
