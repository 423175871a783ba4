use super::verdict::Verdict;
use crate::settle::ledger::ShotHit;
use crate::trace::hit::Impact;
use crate::types::id::{PlayerHandle, WeaponIndex};
use crate::validate::finding::Signal;
use crate::watch::suspicion::Standing;
use alloc::vec::Vec;

/// Something that happened since the last tick. Its time is that of the tick that reports it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are named for what they hold, and each variant says the rest")]
pub enum Event {
    /// A deferred shot has been judged.
    Verdict { shooter: PlayerHandle, verdict: Verdict },
    /// A projectile ended. The impact is at its centre, and its distance is along the whole path.
    Projectile { shooter: PlayerHandle, shot: u64, weapon: WeaponIndex, ray: u32, impact: Impact },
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
    spare_verdicts: Vec<Verdict>,
}

impl Events {
    pub fn push(&mut self, event: Event) {
        self.gathering.push(event);
    }

    pub fn spare_verdict(&mut self) -> Verdict {
        self.spare_verdicts.pop().unwrap_or_default()
    }

    pub fn report(&mut self) -> &[Event] {
        for event in self.reported.drain(..) {
            if let Event::Verdict { verdict, .. } = event {
                self.spare_verdicts.push(verdict);
            }
        }
        self.reported.append(&mut self.gathering);
        &self.reported
    }
}
