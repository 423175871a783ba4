//! Keeps the evidence of shots that raised a signal, once the history can no longer give it.

use super::extract::{self, Evidence};
use super::shot_log::{LoggedShot, ShotLog};
use crate::engine::Engine;
use crate::types::id::Id;
use crate::validate::rejection::{Signal, Violation};
use alloc::{collections::VecDeque, vec::Vec};
use core::cmp::Reverse;

/// More of one kind from one player in one tick say nothing new, and would let a flood buy the server's time.
const MOST_A_TICK: u32 = 8;

#[derive(Default)]
pub struct Flagged {
    players: Vec<FlaggedPlayer>,
    count: usize,
}

/// They are known by id, so that joining again gives them no more room.
struct FlaggedPlayer {
    id: Option<Id>,
    kinds: Vec<FlaggedKind>,
}

struct FlaggedKind {
    signal: Option<Signal>,
    /// Oldest first.
    shots: VecDeque<Evidence>,
    added_this_tick: u32,
}

impl FlaggedKind {
    /// The greatest gives way first: the most shots, and then the oldest.
    fn crowding(&self) -> (usize, Reverse<u64>) {
        (self.shots.len(), Reverse(self.shots.front().map_or(u64::MAX, Evidence::shot)))
    }
}

impl FlaggedPlayer {
    fn crowding(&self) -> (usize, Reverse<u64>) {
        self.kinds
            .iter()
            .map(FlaggedKind::crowding)
            .fold((0, Reverse(u64::MAX)), |all, kind| (all.0 + kind.0, all.1.max(kind.1)))
    }
}

fn find_or_add<T>(list: &mut Vec<T>, is_it: impl Fn(&T) -> bool, new: impl FnOnce() -> T) -> &mut T {
    let at = list.iter().position(is_it).unwrap_or_else(|| {
        list.push(new());
        list.len() - 1
    });
    &mut list[at]
}

impl Flagged {
    pub fn get(&self, shot: u64) -> Option<&Evidence> {
        let kinds = self.players.iter().flat_map(|player| &player.kinds);
        kinds.flat_map(|kind| &kind.shots).find(|evidence| evidence.shot() == shot)
    }

    /// Those of one player, each with its shot.
    pub fn signals(&self, id: Option<&Id>) -> impl Iterator<Item = (u64, Violation)> {
        let kinds = self.players.iter().filter(move |player| player.id.as_ref() == id).flat_map(|player| &player.kinds);
        kinds
            .flat_map(|kind| &kind.shots)
            .flat_map(|evidence| evidence.capture.signals.iter().map(|raised| (evidence.shot(), raised.load())))
    }

    #[cold]
    pub fn keep(&mut self, engine: &Engine, log: &ShotLog, shot: &LoggedShot) {
        let most = engine.config().max_flagged_captures as usize;
        if most > 0 && shot.is_capturable(engine.history().timeline().serial()) {
            self.add(engine, log, shot);
        }
        // The limit may have been lowered in play.
        while self.count > most {
            self.make_room();
        }
    }

    fn add(&mut self, engine: &Engine, log: &ShotLog, shot: &LoggedShot) {
        let id = shot.shooter.and_then(|shooter| engine.history().id(shooter));
        let new_player = || FlaggedPlayer { id: id.cloned(), kinds: Vec::new() };
        let player = find_or_add(&mut self.players, |player| player.id.as_ref() == id, new_player);
        let new_kind = || FlaggedKind { signal: shot.signal, shots: VecDeque::new(), added_this_tick: 0 };
        let kind = find_or_add(&mut player.kinds, |kind| kind.signal == shot.signal, new_kind);
        if kind.added_this_tick < MOST_A_TICK {
            kind.added_this_tick += 1;
            kind.shots.push_back(extract::evidence(engine, log, shot));
            self.count += 1;
        }
    }

    /// Whoever has the most gives up the oldest of their commonest kind. So a noisy cheat does not push out a quiet
    /// one, and cannot bury a grave signal of their own under cheap ones.
    fn make_room(&mut self) {
        let player = self.players.iter_mut().max_by_key(|player| player.crowding());
        if let Some(kind) = player.and_then(|player| player.kinds.iter_mut().max_by_key(|kind| kind.crowding())) {
            kind.shots.pop_front();
            self.count -= 1;
        }
    }

    pub fn end_tick(&mut self) {
        self.players.retain_mut(|player| {
            player.kinds.iter_mut().for_each(|kind| kind.added_this_tick = 0);
            player.kinds.iter().any(|kind| !kind.shots.is_empty())
        });
    }
}
