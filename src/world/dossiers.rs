//! What is set aside of each recent shot, so that it can be captured. A shot only copies a few fixed fields here; the
//! history stays where it is, and is read if a capture is asked for.

use super::fire::FireOptions;
use super::players::Combatant;
use super::verdict::{Status, Verdict};
use crate::record::history::History;
use crate::record::track::Record;
use crate::settle::ledger::ShotHit;
use crate::trace::hit::Impact;
use crate::types::id::{Id, PlayerHandle, WeaponIndex};
use crate::types::limits;
use crate::validate::arms::ArmsMemory;
use crate::validate::claim::{Claim, ClaimedRay};
use crate::validate::finding::Finding;
use crate::validate::shooter::ShooterMemory;
use alloc::{boxed::Box, collections::VecDeque, vec::Vec};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A flood of claims must not fill memory: past this many, or four for each player, the oldest give way.
const MOST: usize = 1024;

/// A claim and the host's options, but for their lists.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Request {
    pub sequence: u64,
    pub client_time_ms: Option<f64>,
    pub view_time_ms: Option<f64>,
    pub weapon: Option<WeaponIndex>,
    pub origin: Option<Vec3>,
    pub direction: Option<Vec3>,
    pub up: Option<Vec3>,
    pub camera: Option<Vec3>,
    pub target: Option<PlayerHandle>,
    pub has_rays: bool,
    pub garbled: bool,
    pub received_ms: f64,
    pub spread_scale: f32,
    pub damage_scale: f64,
    pub impacts: bool,
}

impl Request {
    /// A claim with more rays than any shot has is malformed, whatever they are, so they need not be kept.
    #[inline]
    pub fn of(claim: &Claim, options: &FireOptions, received_ms: f64) -> Self {
        let Claim { sequence, client_time_ms, view_time_ms, weapon, origin, direction, up, camera, target, .. } =
            *claim;
        let (has_rays, FireOptions { spread_scale, damage_scale, impacts, .. }) = (claim.rays.is_some(), *options);
        let garbled = claim.garbled || claim.rays.is_some_and(|rays| rays.len() > limits::RAYS);
        Self {
            sequence,
            client_time_ms,
            view_time_ms,
            weapon,
            origin,
            direction,
            up,
            camera,
            target,
            has_rays,
            garbled,
            received_ms,
            spread_scale,
            damage_scale,
            impacts,
        }
    }

    pub fn claim<'a>(&self, rays: &'a [ClaimedRay]) -> Claim<'a> {
        let Self {
            sequence, client_time_ms, view_time_ms, weapon, origin, direction, up, camera, target, garbled, ..
        } = *self;
        let rays = self.has_rays.then_some(rays);
        Claim { sequence, client_time_ms, view_time_ms, weapon, origin, direction, up, camera, target, rays, garbled }
    }

    pub fn options<'a>(&self, ignore: &'a [PlayerHandle]) -> FireOptions<'a> {
        let Self { received_ms, spread_scale, damage_scale, impacts, .. } = *self;
        FireOptions { received_ms: Some(received_ms), ignore, spread_scale, damage_scale, impacts }
    }
}

/// What the checks remember of a shooter.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Memory {
    pub shooter: ShooterMemory,
    pub arms: ArmsMemory,
    pub died_ms: Option<f64>,
    pub dead_until_ms: Option<f64>,
    pub aim_changed_ms: f64,
    pub jumped_ms: f64,
}

/// It is used again for a later shot, and only what that shot reaches is written over.
#[derive(Clone, Default)]
pub struct Dossier {
    pub request: Request,
    /// None if they were not in the world; and then the next three mean nothing.
    pub shooter: Option<PlayerHandle>,
    pub memory: Memory,
    /// Their pose since the last tick, and the part of it that is nearest to a reported eye.
    pub pose: Record,
    pub anchor: Vec3,
    /// Whether the checks got as far as the weapon.
    pub knows_arms: bool,
    /// How many ticks there had been on its arrival and at its verdict, and how many changes at its verdict.
    pub serial: u64,
    pub answered_serial: u64,
    pub changes: u64,
    pub last_step_ms: f64,
    /// For a claim that passed every check: its weapon, and the seed of its spread.
    pub passed: Option<(WeaponIndex, f64)>,
    pub status: Status,
    pub requested_ms: f64,
    pub view_ms: f64,
    pub is_flagged: bool,
}

/// The parts of a shot that come in any number.
#[derive(Clone, Copy)]
pub enum Extra {
    Ray(ClaimedRay),
    Ignored(PlayerHandle),
    Hit(ShotHit),
    Impact(Impact),
    Occlusion(u32, f32),
    Signal(Finding),
}

/// What a player was before a change that the outcome of a hit on them depends on.
pub enum Before {
    Life { exists: bool, alive: bool, life: u16 },
    Team(Option<Id>),
}

#[derive(Default)]
pub struct Dossiers {
    pub shots: VecDeque<Box<Dossier>>,
    #[expect(clippy::vec_box, reason = "a dossier is handed on without being copied")]
    spare: Vec<Box<Dossier>>,
    /// The number of the first of them.
    pub first: u64,
    extras: VecDeque<(u64, Extra)>,
    /// Each with the serial number of the tick before it, and its player's slot.
    changes: VecDeque<(u64, usize, Before)>,
    changes_forgotten: u64,
}

impl Dossier {
    /// Without what is left in it of earlier shots.
    pub fn tidied(&self) -> Self {
        let arms = if self.knows_arms { self.memory.arms } else { ArmsMemory::default() };
        let pose = if self.shooter.is_some() { self.pose } else { Record::ABSENT };
        Self { memory: Memory { arms, ..self.memory }, pose, ..self.clone() }
    }

    pub fn is_capturable(&self, serial: u64) -> bool {
        self.status == Status::Deferred || serial <= self.answered_serial + limits::CAPTURABLE_TICKS as u64
    }
}

impl Dossiers {
    #[inline]
    pub fn open(&mut self, shot: u64, claim: &Claim, options: &FireOptions, received_ms: f64, history: &History) {
        if self.shots.len() >= MOST.max(4 * history.players.entries.len()) {
            self.close_first();
        }
        if self.shots.is_empty() {
            self.first = shot;
        }
        let (mut dossier, timeline) = (self.spare.pop().unwrap_or_default(), &history.timeline);
        dossier.request = Request::of(claim, options, received_ms);
        (dossier.shooter, dossier.knows_arms, dossier.passed, dossier.is_flagged) = (None, false, None, false);
        (dossier.serial, dossier.last_step_ms) = (timeline.serial(), timeline.last_step_ms());
        if let Some(rays) = claim.rays.filter(|_| !dossier.request.garbled) {
            self.extras.extend(rays.iter().map(|&ray| (shot, Extra::Ray(ray))));
        }
        self.shots.push_back(dossier);
        options.ignore.iter().for_each(|&player| self.extras.push_back((shot, Extra::Ignored(player))));
    }

    /// Notes the shooter of the newest shot, before it changes them.
    #[inline]
    pub fn note_shooter(&mut self, shooter: PlayerHandle, combatant: &Combatant, history: &History) {
        let Some(Dossier { request, shooter: known, memory, pose, anchor, .. }) = self.newest() else { return };
        let (track, vitals) = (&history.players[shooter.slot()], &combatant.vitals);
        *known = Some(shooter);
        // Field by field: in wasm a copy of a whole struct this large is a call out of the module.
        *pose = Record { ..*track.now() };
        memory.shooter = combatant.shooter.memory(request.sequence);
        (memory.died_ms, memory.dead_until_ms) = (vitals.died_ms, vitals.dead_until_ms);
        (memory.aim_changed_ms, memory.jumped_ms) = (track.aim_changed_ms, track.jumped_ms);
        if pose.eye_is_reported {
            *anchor = track.eye_anchor(track.now_page(), &history.rigs);
        }
    }

    #[inline(always)]
    pub fn note_verdict(&mut self, verdict: &Verdict, serial: u64) {
        let changes = self.changes_forgotten + self.changes.len() as u64;
        let Some(dossier) = self.get_mut(verdict.shot) else { return };
        (dossier.status, dossier.answered_serial, dossier.changes) = (verdict.status, serial, changes);
        (dossier.requested_ms, dossier.view_ms) = (verdict.requested_time_ms, verdict.view_time_ms);
        verdict.hits.iter().for_each(|&hit| self.extras.push_back((verdict.shot, Extra::Hit(hit))));
        verdict.impacts.iter().for_each(|&impact| self.extras.push_back((verdict.shot, Extra::Impact(impact))));
    }

    pub fn note_extra(&mut self, shot: u64, extra: Extra) {
        if let Some(dossier) = self.get_mut(shot) {
            dossier.is_flagged |= matches!(extra, Extra::Signal(_));
            self.extras.push_back((shot, extra));
        }
    }

    pub fn note_change(&mut self, slot: usize, before: Before, history: &History) {
        if !self.shots.is_empty() {
            self.changes.push_back((history.timeline.serial(), slot, before));
        }
    }

    /// Call it before a player dies, respawns, leaves or joins.
    pub fn note_life(&mut self, slot: usize, history: &History) {
        let &Record { exists, alive, life, .. } = history.players[slot].now();
        self.note_change(slot, Before::Life { exists, alive, life }, history);
    }

    #[inline]
    pub fn newest(&mut self) -> Option<&mut Dossier> {
        self.shots.back_mut().map(Box::as_mut)
    }

    pub fn get(&self, shot: u64) -> Option<&Dossier> {
        self.shots.get(usize::try_from(shot.checked_sub(self.first)?).ok()?).map(Box::as_ref)
    }

    #[inline]
    fn get_mut(&mut self, shot: u64) -> Option<&mut Dossier> {
        self.shots.get_mut(usize::try_from(shot.checked_sub(self.first)?).ok()?).map(Box::as_mut)
    }

    pub fn extras(&self, shot: u64) -> impl Iterator<Item = Extra> {
        self.extras.iter().filter(move |extra| extra.0 == shot).map(|extra| extra.1)
    }

    /// What has happened to a player since a shot's verdict, earliest first.
    pub fn changes_since(&self, dossier: &Dossier, slot: usize) -> impl Iterator<Item = &Before> {
        let since = self.changes.iter().skip(dossier.changes.saturating_sub(self.changes_forgotten) as usize);
        since.filter(move |change| change.1 == slot).map(|change| &change.2)
    }

    /// Lets go of what cannot be captured once there have been `serial` ticks.
    pub fn expire(&mut self, serial: u64) {
        while self.shots.front().is_some_and(|first| !first.is_capturable(serial)) {
            self.close_first();
        }
        let oldest = self.shots.front().map_or(u64::MAX, |first| first.serial);
        while self.changes.front().is_some_and(|change| change.0 < oldest) {
            self.changes.pop_front();
            self.changes_forgotten += 1;
        }
    }

    #[inline]
    fn close_first(&mut self) {
        self.spare.extend(self.shots.pop_front());
        self.first += 1;
        while self.extras.front().is_some_and(|extra| extra.0 < self.first) {
            self.extras.pop_front();
        }
    }
}
