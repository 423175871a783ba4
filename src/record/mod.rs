//! What the world looked like: rigs, poses, moving solids and the ring of ticks that holds them.

pub(crate) mod body;
pub(crate) mod footprints;
pub(crate) mod history;
mod parts;
pub(crate) mod pose;
pub(crate) mod rig;
pub(crate) mod rig_def;
mod roster;
pub(crate) mod scenery;
pub(crate) mod timeline;
pub(crate) mod track;
