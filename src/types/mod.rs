//! What every layer shares: errors, ids, limits, maths, the config and the value tree that definitions cross in.

pub(crate) mod ballistics;
pub(crate) mod check;
pub(crate) mod codes;
pub(crate) mod config;
mod config_file;
pub(crate) mod error;
pub(crate) mod fields;
pub(crate) mod id;
pub mod limits;
pub(crate) mod math;
pub(crate) mod options;
pub(crate) mod preset;
pub mod tree;
pub(crate) mod weapon;
