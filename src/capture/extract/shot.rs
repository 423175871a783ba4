//! A logged shot, put together again.

use crate::capture::format::request::OwnedRequest;
use crate::capture::shot_log::{Detail, LoggedShot, ShotLog};
use crate::engine::Engine;
use crate::engine::verdict::Verdict;
use crate::history::state::TickState;
use crate::history::timeline::{Moment, Timeline};
use crate::trace::shot::Occlusion;
use crate::types::config::Config;
use crate::types::id::{PlayerHandle, WeaponIndex};
use crate::types::weapon::Weapon;
use crate::validate::rejection::Violation;
use alloc::vec::Vec;
use glam::Vec3;

pub struct PastShot<'a> {
    pub engine: &'a Engine,
    /// As it was when the shot arrived.
    pub config: &'a Config,
    pub log: &'a ShotLog,
    pub logged: &'a LoggedShot,
    pub request: OwnedRequest,
    pub verdict: Verdict,
    pub occlusions: Vec<Occlusion>,
    pub signals: Vec<Violation>,
    /// As it was when the shot arrived.
    pub timeline: Timeline,
    /// The shot's own, the present, what the client saw, and the ends of a target's measured speed.
    pub moments: Vec<Moment>,
    /// What was fired, or else claimed, or else in hand.
    pub weapon_index: Option<WeaponIndex>,
}

impl<'a> PastShot<'a> {
    pub fn new(engine: &'a Engine, log: &'a ShotLog, logged: &'a LoggedShot) -> Self {
        let (&LoggedShot { claim, options, fired, .. }, answer) = (logged, &logged.answer);
        let timeline = engine.history().timeline().as_of(logged.serial, logged.last_step_ms, engine.config());
        let times_ms = [answer.view_ms, f64::INFINITY, answer.requested_ms];
        let mut moments: Vec<Moment> = times_ms.into_iter().filter_map(|time_ms| timeline.moment(time_ms)).collect();
        moments.extend(moments.first().map(|moment| timeline.around(moment)).into_iter().flatten());
        let (shooter, seed) = (logged.shooter.unwrap_or_default(), fired.and_then(|fired| fired.seed));
        let verdict = Verdict {
            shot: logged.number,
            sequence: claim.sequence,
            status: answer.status,
            requested_time_ms: answer.requested_ms,
            view_time_ms: answer.view_ms,
            wants_impacts: options.impacts,
            ..Verdict::default()
        };
        let in_hand = logged.shooter.and(logged.before.snapshot.inventory.in_hand());
        let mut shot = Self {
            engine,
            config: log.config_then(logged).unwrap_or(engine.config()),
            log,
            logged,
            request: OwnedRequest {
                shooter,
                claim,
                rays: Vec::new(),
                options,
                directions: Vec::new(),
                ignore: Vec::new(),
                seed,
                is_favor_withheld: fired.is_some_and(|fired| fired.is_favor_withheld),
                inferred_view: logged.inferred_view,
            },
            verdict,
            occlusions: Vec::new(),
            signals: Vec::new(),
            timeline,
            moments,
            weapon_index: fired.map(|fired| fired.weapon).or(claim.weapon).or(in_hand),
        };
        log.details(logged.number).for_each(|detail| shot.add(detail));
        shot
    }

    fn add(&mut self, detail: Detail) {
        match detail {
            Detail::Ray(ray) => self.request.rays.push(ray),
            Detail::Ignored(player) => self.request.ignore.push(player),
            Detail::Direction(direction) => self.request.directions.push(direction),
            Detail::Hit(hit) => self.verdict.hits.push(hit),
            Detail::Impact(impact) => self.verdict.impacts.push(impact),
            Detail::Occlusion(occlusion) => self.occlusions.push(occlusion),
            Detail::Signal(violation) => self.signals.push(violation),
        }
    }

    pub fn weapon(&self) -> Option<&'a Weapon> {
        self.weapon_index.and_then(|index| self.engine.game().weapons.as_of(index, self.logged.number))
    }

    pub fn held(&self) -> impl Iterator<Item = WeaponIndex> {
        let equipped = self.logged.shooter.iter().flat_map(|_| &self.logged.before.snapshot.inventory.equipped);
        equipped.filter_map(|equipped| equipped.weapon)
    }

    /// Whether it went on through the history: a projectile, or a blow that lasts.
    pub fn flies(&self) -> bool {
        self.logged.attack.is_none() && self.weapon().is_some_and(Weapon::outlasts_its_shot)
    }

    /// The shot's own moment, and for a projectile the present, which it caught up with.
    pub fn tested_moments(&self) -> &[Moment] {
        &self.moments[..self.moments.len().min(if self.flies() { 2 } else { 1 })]
    }

    /// The slot that a handle named. Its player may have left and come back since.
    pub fn slot(&self, player: PlayerHandle) -> Option<usize> {
        self.engine.history().id(player).map(|_| player.slot())
    }

    pub fn shooter_slot(&self) -> Option<usize> {
        self.logged.shooter.map(PlayerHandle::slot)
    }

    /// The shooter's state on the shot's arrival, and the part of it that was nearest to their eye.
    pub fn shooter_state(&self) -> (TickState, Vec3) {
        let history = self.engine.history();
        let stored = |shooter: PlayerHandle| {
            let (track, page) = (history.track(shooter.slot()), self.timeline.frames().last()?.page);
            Some((*track.at(page), track.eye_anchor(page, history.rigs())))
        };
        let state = self.logged.shooter.and_then(|shooter| self.logged.before.state.or_else(|| stored(shooter)));
        state.unwrap_or((TickState::ABSENT, Vec3::ZERO))
    }
}
