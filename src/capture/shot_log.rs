//! What is set aside of each recent shot, so that it can be captured. A shot only copies a few fixed fields here; the
//! history stays where it is, and is read if a capture is asked for.

use crate::engine::attack::{Attack, Cause, Deed};
use crate::engine::event::WorldEvent;
use crate::engine::verdict::{Status, Verdict};
use crate::engine::{Engine, Fired};
use crate::history::state::TickState;
use crate::history::track::LastChanges;
use crate::named::NamedVerdict;
use crate::settle::hit::ShotHit;
use crate::trace::hit::Impact;
use crate::trace::shot::Occlusion;
use crate::types::config::Config;
use crate::types::id::{Id, PlayerHandle};
use crate::types::limits;
use crate::validate::claim::{ClaimedRay, Seen, ShotClaim, ShotOptions, ShotRequest};
use crate::validate::rejection::{Signal, Violation};
use crate::validate::shooter::ShooterSnapshot;
use crate::validate::view_delay::InferredView;
use alloc::{boxed::Box, collections::VecDeque, vec::Vec};
use glam::Vec3;

/// A flood of claims must not fill memory: the log holds this many shots, or four for each player.
const CAPACITY: usize = 1024;

/// It is used again for a later shot, so that none allocates.
#[derive(Default)]
pub struct LoggedShot {
    pub number: u64,
    /// Their lists are among the log's details. A player whom the world did not know is nobody.
    pub claim: ShotClaim<'static>,
    pub options: ShotOptions<'static>,
    /// None if they were not in the world; and then `before` means nothing.
    pub shooter: Option<PlayerHandle>,
    pub before: ShooterBefore,
    /// For an attack by the host, which has no shooter. Its weapon is the one that was fired.
    pub attack: Option<Box<Attack<'static>>>,
    /// How many ticks there had been on its arrival.
    pub serial: u64,
    pub last_step_ms: f64,
    pub fired: Option<Fired>,
    pub inferred_view: Option<InferredView>,
    pub answer: Answer,
    /// The first that it raised.
    pub signal: Option<Signal>,
    /// In a playback, the verdict that it had in the match.
    pub recorded: Option<Box<NamedVerdict>>,
}

/// A shooter as their shot found them.
#[derive(Default)]
pub struct ShooterBefore {
    pub snapshot: ShooterSnapshot,
    pub changes: LastChanges,
    /// Their state and the part of it that is nearest to their eye, unless the newest tick holds those.
    pub state: Option<(TickState, Vec3)>,
}

/// A verdict without its lists, and how the world stood when it was given.
#[derive(Default)]
pub struct Answer {
    pub status: Status,
    pub requested_ms: f64,
    pub view_ms: f64,
    pub wind: Vec3,
    /// How many solids had been taken out of the level.
    pub removed_solids: u32,
    serial: u64,
    player_changes: u64,
}

/// The parts of a shot that come in any number.
#[derive(Clone, Copy)]
pub enum Detail {
    Ray(ClaimedRay),
    Ignored(PlayerHandle),
    Direction(Vec3),
    Hit(ShotHit),
    Impact(Impact),
    Occlusion(Occlusion),
    Signal(Violation),
}

/// What the outcome of a hit on a player depends on, as it was just before it changed.
pub struct PlayerBefore {
    pub exists: bool,
    pub alive: bool,
    pub life: u16,
    pub team: Option<Id>,
    slot: usize,
    serial: u64,
}

/// A shot, with what the log is searched and thinned by. In a flood the shots themselves are far out of the cache, so
/// they are written and not read.
struct Entry {
    number: u64,
    /// One more than the shooter's slot, or 0.
    owner: u32,
    is_flagged: bool,
    /// The shot has an `attack` or a `recorded`.
    has_boxes: bool,
    shot: Box<LoggedShot>,
}

impl Entry {
    /// The shot, ready to be used again.
    #[inline(always)]
    fn into_spare(mut self) -> Box<LoggedShot> {
        if self.has_boxes {
            (self.shot.attack, self.shot.recorded) = (None, None);
        }
        self.shot
    }
}

/// Is shown each flagged shot before the log lets go of it.
type Keeper<'a> = &'a mut dyn FnMut(&ShotLog, &LoggedShot);

#[derive(Default)]
pub struct ShotLog {
    /// By rising number.
    shots: VecDeque<Entry>,
    #[expect(clippy::vec_box, reason = "a shot is handed on without being copied")]
    spare: Vec<Box<LoggedShot>>,
    /// Each with its shot's number.
    details: VecDeque<(u64, Detail)>,
    player_changes: VecDeque<PlayerBefore>,
    forgotten_changes: u64,
    /// Settings that have been replaced, each with the last shot before that.
    old_configs: VecDeque<(u64, Config)>,
}

impl LoggedShot {
    /// `serial` is how many ticks there have been.
    pub fn is_capturable(&self, serial: u64) -> bool {
        self.answer.status == Status::Deferred || serial <= self.answer.serial + limits::CAPTURABLE_TICKS as u64
    }
}

impl ShooterBefore {
    #[inline(always)]
    fn set(&mut self, engine: &Engine, slot: usize, sequence: u64) {
        let (history, track) = (engine.history(), engine.history().track(slot));
        engine.shooter(slot).snapshot(sequence, engine.config(), &mut self.snapshot);
        self.changes = track.changes;
        let anchor = || {
            if track.now().eye_is_reported { track.eye_anchor(track.now_page(), history.rigs()) } else { Vec3::ZERO }
        };
        self.state = None;
        if !track.is_stored() {
            self.state = Some((*track.now(), anchor()));
        }
    }
}

impl ShotLog {
    /// Notes a request, and its shooter before it changes them.
    #[inline(always)]
    pub fn open(&mut self, engine: &Engine, request: &ShotRequest) {
        let (history, claim, mut shot) = (engine.history(), request.claim, self.spare.pop().unwrap_or_default());
        let known = |player: PlayerHandle| if history.is_latest(player) { player } else { PlayerHandle::default() };
        let (number, garbled) = (engine.results().shots + 1, claim.garbled || claim.has_too_many_rays());
        let slot = history.slot(request.shooter);
        slot.inspect(|&slot| shot.before.set(engine, slot, claim.sequence));
        (shot.number, shot.signal, shot.shooter) = (number, None, slot.map(|_| request.shooter));
        shot.claim = ShotClaim { rays: claim.rays.map(|_| &[][..]), garbled, ..*claim };
        if claim.target.is_some() || claim.seen.is_some() {
            shot.claim.target = claim.target.map(known);
            shot.claim.seen = claim.seen.map(|seen| Seen { target: known(seen.target), ..seen });
        }
        shot.options =
            ShotOptions { ignore: &[], directions: None, received_ms: Some(request.received_ms), ..*request.options };
        (shot.serial, shot.last_step_ms) = (history.timeline().serial(), history.timeline().last_step_ms());
        for ray in claim.rays.filter(|_| !garbled).unwrap_or_default() {
            self.details.push_back((number, Detail::Ray(ClaimedRay { target: ray.target.map(known), ..*ray })));
        }
        for &player in request.options.ignore {
            self.details.push_back((number, Detail::Ignored(known(player))));
        }
        for &direction in request.options.directions.unwrap_or_default() {
            self.details.push_back((number, Detail::Direction(direction)));
        }
        let owner = slot.map_or(0, |slot| slot as u32 + 1);
        self.shots.push_back(Entry { number, owner, is_flagged: false, has_boxes: false, shot });
    }

    /// Notes an attack that has been made. Its claim says where it was, and whom it names.
    pub fn add_attack(&mut self, engine: &Engine, attack: &Attack) {
        let (history, results, mut shot) = (engine.history(), engine.results(), self.spare.pop().unwrap_or_default());
        let (target, origin, direction) = match attack.deed {
            Deed::Damage { target, .. } => {
                (Some(target), results.verdict.hits.first().map(|hit| hit.hit.position), None)
            }
            Deed::Explode { position, .. } => (None, Some(position), None),
            Deed::Launch { origin, direction } => (None, Some(origin), Some(direction)),
        };
        let cause = Cause {
            by: attack.cause.by.filter(|&by| history.slot(by).is_some()),
            weapon: "",
            time_ms: attack.cause.time_ms,
        };
        (shot.number, shot.signal, shot.shooter) = (results.shots, None, None);
        shot.attack =
            Some(Attack { deed: attack.deed, cause, seed: results.fired.and_then(|fired| fired.seed) }.into());
        shot.claim = ShotClaim { target, origin, direction, view_time_ms: cause.time_ms, ..ShotClaim::default() };
        shot.options = ShotOptions { received_ms: Some(engine.game().now_ms()), ..ShotOptions::default() };
        (shot.serial, shot.last_step_ms) = (history.timeline().serial(), history.timeline().last_step_ms());
        self.shots.push_back(Entry { number: results.shots, owner: 0, is_flagged: false, has_boxes: true, shot });
        self.close(engine);
        // Damage can reach a player who has no pose yet, and a first pose is not noted.
        target.into_iter().for_each(|target| self.note_player(engine, target));
    }

    /// After the settings have changed.
    pub fn note_config(&mut self, engine: &Engine, old: &Config) {
        let last = engine.results().shots;
        if !self.shots.is_empty() && self.old_configs.back().is_none_or(|earlier| earlier.0 < last) {
            self.old_configs.push_back((last, old.clone()));
        }
    }

    /// The settings that a shot found, if they have changed since.
    pub fn config_then(&self, shot: &LoggedShot) -> Option<&Config> {
        self.old_configs.iter().find(|old| shot.number <= old.0).map(|old| &old.1)
    }

    /// Notes what became of the request that was opened last.
    #[inline(always)]
    pub fn close(&mut self, engine: &Engine) {
        let at = self.shots.len() - 1;
        let Entry { shot, owner, .. } = &mut self.shots[at];
        shot.fired = engine.results().fired;
        shot.inferred_view = engine.results().inferred_view.filter(|_| *owner != 0);
        self.answer(engine, at, &engine.results().verdict);
    }

    #[inline(always)]
    fn answer(&mut self, engine: &Engine, at: usize, verdict: &Verdict) {
        let answer = &mut self.shots[at].shot.answer;
        answer.status = verdict.status;
        (answer.requested_ms, answer.view_ms) = (verdict.requested_time_ms, verdict.view_time_ms);
        answer.wind = engine.projectiles().wind();
        answer.removed_solids = engine.history().geometry().removed().count();
        answer.serial = engine.history().timeline().serial();
        answer.player_changes = self.forgotten_changes + self.player_changes.len() as u64;
        verdict.hits.iter().for_each(|&hit| self.details.push_back((verdict.shot, Detail::Hit(hit))));
        verdict.impacts.iter().for_each(|&impact| self.details.push_back((verdict.shot, Detail::Impact(impact))));
    }

    pub fn note_event(&mut self, engine: &Engine, event: &WorldEvent) {
        match *event {
            WorldEvent::Signal { signal, shot, measured, limit, .. } => {
                if let Some(at) = self.position(shot) {
                    self.shots[at].is_flagged = true;
                    self.shots[at].shot.signal.get_or_insert(signal);
                    self.details.push_back((shot, Detail::Signal(signal.found(measured, limit))));
                }
            }
            WorldEvent::Verdict { ref verdict, .. } => {
                if let Some(at) = self.position(verdict.shot) {
                    self.answer(engine, at, verdict);
                }
            }
            _ => {}
        }
    }

    pub fn add(&mut self, shot: u64, detail: Detail) {
        if self.position(shot).is_some() {
            self.details.push_back((shot, detail));
        }
    }

    pub fn set_recorded_verdict(&mut self, verdict: &NamedVerdict) {
        if let Some(at) = self.position(verdict.shot) {
            self.shots[at].has_boxes = true;
            self.shots[at].shot.recorded = Some(verdict.clone().into());
        }
    }

    /// Before a player is killed, respawns, changes team or leaves.
    pub fn note_player(&mut self, engine: &Engine, player: PlayerHandle) {
        if let Some(slot) = engine.history().slot(player) {
            self.note_change(engine, slot, engine.history().track(slot).now().alive);
        }
    }

    /// After a tick's hits have killed them.
    pub fn note_death(&mut self, engine: &Engine, slot: usize) {
        self.note_change(engine, slot, true);
    }

    /// After they have joined.
    pub fn note_join(&mut self, engine: &Engine, player: PlayerHandle) {
        self.note_change(engine, player.slot(), false);
    }

    fn note_change(&mut self, engine: &Engine, slot: usize, alive: bool) {
        if !self.shots.is_empty() {
            let (&TickState { exists, life, .. }, team) =
                (engine.history().track(slot).now(), engine.status(slot).team.id().clone());
            let serial = engine.history().timeline().serial();
            self.player_changes.push_back(PlayerBefore { exists, alive, life, team, slot, serial });
        }
    }

    pub fn get(&self, shot: u64) -> Option<&LoggedShot> {
        self.position(shot).map(|at| &*self.shots[at].shot)
    }

    fn position(&self, shot: u64) -> Option<usize> {
        self.shots.binary_search_by_key(&shot, |logged| logged.number).ok()
    }

    pub fn details(&self, shot: u64) -> impl Iterator<Item = Detail> {
        self.details.iter().filter(move |detail| detail.0 == shot).map(|detail| detail.1)
    }

    /// Each with its shot.
    pub fn signals(&self) -> impl Iterator<Item = (u64, Violation)> {
        self.details
            .iter()
            .filter_map(|&(shot, detail)| if let Detail::Signal(raised) = detail { Some((shot, raised)) } else { None })
    }

    /// A player as they were at a shot's verdict, if they have changed since.
    pub fn player_then(&self, shot: &LoggedShot, slot: usize) -> Option<&PlayerBefore> {
        let earlier = shot.answer.player_changes.saturating_sub(self.forgotten_changes);
        self.player_changes.iter().skip(earlier as usize).find(|before| before.slot == slot)
    }

    /// Lets go of what cannot be captured after the next tick. `serial` is how many ticks there have been.
    pub fn expire(&mut self, serial: u64, keep: Keeper) {
        let expires = |shot: &LoggedShot| shot.is_capturable(serial) && !shot.is_capturable(serial + 1);
        let flagged = self.shots.iter().filter(|entry| entry.is_flagged && expires(&entry.shot));
        flagged.for_each(|entry| keep(self, &entry.shot));
        let expired = self.shots.iter().take_while(|entry| !entry.shot.is_capturable(serial + 1)).count();
        self.spare.extend(self.shots.drain(..expired).map(Entry::into_spare));
        let (number, oldest) =
            self.shots.front().map_or((u64::MAX, u64::MAX), |first| (first.number, first.shot.serial));
        self.details.drain(..self.details.iter().take_while(|detail| detail.0 < number).count());
        self.old_configs.retain(|old| old.0 >= number);
        let forgotten = self.player_changes.partition_point(|change| change.serial < oldest);
        self.player_changes.drain(..forgotten);
        self.forgotten_changes += forgotten as u64;
    }

    #[inline(always)]
    pub fn is_full(&self, engine: &Engine) -> bool {
        self.shots.len() >= CAPACITY.max(4 * engine.history().slots())
    }

    /// Halves the log. Each shooter keeps an equal share of their newest shots, so a flood pushes out only itself.
    #[cold]
    pub fn thin_out(&mut self, keep: Keeper) {
        let mut counts = Vec::new();
        for &Entry { owner, .. } in &self.shots {
            counts.resize(counts.len().max(owner as usize + 1), 0);
            counts[owner as usize] += 1;
        }
        let share = self.shots.len() / 2 / counts.iter().filter(|&&count| count > 0).count();
        let is_kept = |counts: &mut [usize], entry: &Entry| {
            counts[entry.owner as usize] -= 1;
            counts[entry.owner as usize] < share
        };
        if self.shots.iter().any(|entry| entry.is_flagged) {
            let mut counts = counts.clone();
            let lost = self.shots.iter().filter(|entry| !is_kept(&mut counts, entry) && entry.is_flagged);
            lost.for_each(|entry| keep(self, &entry.shot));
        }
        let mut shots = Vec::from(core::mem::take(&mut self.shots));
        self.spare.extend(shots.extract_if(.., |entry| !is_kept(&mut counts, entry)).map(Entry::into_spare));
        // Details come nearly in the order of their shots, so each is first looked for from where the last was.
        let mut at = 0;
        self.details.retain(|&(number, _)| {
            at += shots[at..].iter().take(8).take_while(|entry| entry.number < number).count();
            if (at > 0 && shots[at - 1].number >= number) || shots.get(at).is_some_and(|entry| entry.number < number) {
                at = shots.partition_point(|entry| entry.number < number);
            }
            shots.get(at).is_some_and(|entry| entry.number == number)
        });
        self.shots = shots.into();
    }
}
