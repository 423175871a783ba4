//! Weighs evidence against players. hitreg bans nobody: the top of the ladder asks a person to look.

pub(crate) mod marksmanship;
mod odds;
pub(crate) mod player_record;
pub(crate) mod suspicion;
pub(crate) mod time_picking;
