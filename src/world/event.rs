use crate::settle::ledger::ShotHit;
use crate::types::id::{PlayerHandle, WeaponIndex};
use crate::validate::finding::Signal;
use crate::watch::Standing;
use alloc::vec::Vec;

/// Something that happened since the last tick. Its time is that of the tick that reports it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are named for what they hold, and each variant says the rest")]
pub enum Event {
    /// A ray hit a player, whatever the outcome.
    Hit { shooter: PlayerHandle, shot: u64, weapon: WeaponIndex, hit: ShotHit },
    /// A hit took `amount` and left `health`.
    Damage { shooter: PlayerHandle, target: PlayerHandle, shot: u64, amount: f64, health: f64 },
    /// A hit ended a life.
    Kill { shooter: PlayerHandle, target: PlayerHandle, shot: u64 },
    /// A check found evidence against a player, whose score is now `suspicion`.
    Signal { player: PlayerHandle, signal: Signal, shot: u64, measured: f64, limit: f64, suspicion: f64 },
    /// A player moved up or down the ladder.
    Standing { player: PlayerHandle, standing: Standing },
}

#[derive(Default)]
pub struct Events {
    gathering: Vec<Event>,
    reported: Vec<Event>,
}

impl Events {
    pub fn push(&mut self, event: Event) {
        self.gathering.push(event);
    }

    pub fn report(&mut self) -> &[Event] {
        self.reported.clear();
        self.reported.append(&mut self.gathering);
        &self.reported
    }
}
