//! The way of a shot: validate, budget, trace, confirm, watch, and queue its hits for the next tick.

use super::event::WorldEvent;
use super::verdict::Status;
use super::{AcceptedShot, Buffers, Engine, Fired};
use crate::budget::Admission;
use crate::confirm::Confirmation;
use crate::history::rider::Rider;
use crate::history::timeline::Moment;
use crate::settle::hit::Outcome;
use crate::trace::hit::Hit;
use crate::trace::shot::{Occlusion, Shot};
use crate::trace::tracer::Tracer;
use crate::types::error::{Result, error};
use crate::types::id::{PlayerHandle, TeamKey};
use crate::types::{IS_SLIM, check, limits};
use crate::validate::ValidShot;
use crate::validate::check_log::Checks;
use crate::validate::claim::ShotRequest;
use crate::validate::rejection::{Rejection, Signal, Violation};
use crate::validate::time::Times;
use alloc::boxed::Box;

type Checked = core::result::Result<(), Rejection>;

impl Engine {
    /// Judges a claim. Its verdict is in the results, and what each check measured goes to `checks`.
    #[inline(never)]
    pub fn fire(&mut self, request: &ShotRequest, checks: Checks) {
        let (results, now_ms) = (&mut self.results, self.game.now_ms());
        (results.shots, results.fired, results.inferred_view) = (results.shots + 1, None, None);
        results.verdict.begin(
            results.shots,
            request.claim.sequence,
            request.received_ms,
            now_ms,
            request.options.impacts,
        );
        let slot = self.game.history.slot(request.shooter);
        self.diagnostics.read_definitions(&self.game);
        self.diagnostics.counts(slot).note_claim();
        if let Err(rejection) = self.judge(request, checks) {
            self.diagnostics.counts(slot).note_rejected(rejection.reason, request.claim.targets().next().is_some());
            self.results.verdict.status = Status::Rejected(rejection);
            self.accuse(request.shooter, rejection.violation);
        }
    }

    #[inline(always)]
    fn judge(&mut self, request: &ShotRequest, checks: Checks) -> Checked {
        let mut times = Times::default();
        self.validator.check_time(&self.game, request, checks, &mut times)?;
        self.results.verdict.set_times(&times);
        self.results.inferred_view = times.inferred;
        self.diagnostics.note_times(&self.game, request.shooter.slot(), &times);
        self.accuse(request.shooter, times.backtrack);
        let (mut accepted, scratch) =
            (self.buffers.shots.pop().unwrap_or_default(), &mut self.buffers.scratch.geometry);
        let valid =
            match self.validator.check_shot(&self.game, request, &times, checks, scratch, &mut accepted.shot.muzzle) {
                Ok(valid) => valid,
                Err(rejection) => {
                    self.buffers.shots.push(accepted);
                    return Err(rejection);
                }
            };
        self.accuse(request.shooter, valid.violation);
        self.accept(&mut accepted, request, &times, &valid);
        let admission = self.budget.admit(&self.game, &accepted.shot, self.projectiles.count() + self.blows.count());
        match admission {
            Ok(Admission::Later(rays)) => self.defer(accepted, rays),
            Ok(Admission::Now) => self.resolve(accepted),
            Err(_) => self.buffers.shots.push(accepted),
        }
        admission.map(drop)
    }

    /// From a shot to its hits, at once or when the budget has room.
    #[inline(never)]
    pub(super) fn resolve(&mut self, accepted: Box<AcceptedShot>) {
        let shot = &accepted.shot;
        self.pin_solids(shot.moment, shot.earliest_fire_ms, shot.muzzle.rider.as_ref());
        if !IS_SLIM && self.game.weapons[shot.source.revision].outlasts_its_shot() {
            self.launch(shot);
            self.diagnostics.counts(Some(shot.source.shooter.slot())).note_accepted(!shot.time_was_honoured, None);
        } else {
            self.trace(shot);
            if !IS_SLIM {
                self.confirm(shot);
                self.watch(&accepted);
            }
            self.queue_hits(shot);
            self.count(shot);
        }
        self.buffers.scratch.geometry.unpin_all();
        self.buffers.shots.push(accepted);
    }

    #[inline(always)]
    pub fn pin_solids(&mut self, view: Moment, undelayed_ms: f64, rider: Option<&Rider>) {
        self.game.history.pin_undelayed(&view, undelayed_ms, &mut self.buffers.scratch.geometry);
        if let Some(rider) = rider {
            self.game.history.geometry().pin(&view, rider, &self.game.config, &mut self.buffers.scratch.geometry);
        }
    }

    /// The latest claim, if it was traced at once.
    pub fn last_shot(&self) -> Option<&Shot> {
        let latest = self.buffers.shots.last().filter(|accepted| accepted.shot.source.shot == self.results.shots);
        latest.map(|accepted| &accepted.shot)
    }

    #[inline(always)]
    fn accept(&mut self, accepted: &mut AcceptedShot, request: &ShotRequest, times: &Times, valid: &ValidShot) {
        let game = &self.game;
        accepted.shot.set(self.results.shots, request, times, valid, game);
        let drawn = self.seeds.draw(request.shooter.slot(), &game.weapons[valid.weapon], &game.config);
        let seed = drawn.map(|drawn| request.seed.unwrap_or(drawn));
        accepted.shot.seed = seed.unwrap_or(request.claim.sequence as f64);
        let team = self.settlement.player(request.shooter.slot()).team.when_fired(times);
        accepted.shot.source.team = team;
        self.pass_team_mates(&mut accepted.shot);
        let is_favor_withheld = request.is_favor_withheld || self.watcher.withholds_favor(game, &accepted.shot);
        accepted.shot.is_favor_withheld = is_favor_withheld;
        accepted.aim = self.watcher.note_arrival(game, request, times, valid, accepted.shot.muzzle.ray.direction);
        self.results.fired = Some(Fired { weapon: valid.weapon, seed, team, is_favor_withheld });
    }

    #[inline(always)]
    pub(super) fn pass_team_mates(&self, shot: &mut Shot) {
        if self.game.weapons[shot.source.revision].pass_team_mates {
            let named = shot.ignore.len();
            shot.ignore.extend(self.team_mates(shot.source.shooter, shot.source.team));
            shot.passed_team_mates = shot.ignore.len() - named;
        }
    }

    pub fn team_mates(&self, player: PlayerHandle, team: TeamKey) -> impl Iterator<Item = PlayerHandle> {
        let slots = (0..self.game.history.slots())
            .filter(move |&slot| slot != player.slot() && self.settlement.player(slot).team.is(team));
        slots.map(|slot| self.game.history.handle(slot))
    }

    fn defer(&mut self, mut accepted: Box<AcceptedShot>, rays: u32) {
        self.results.verdict.status = Status::Deferred;
        accepted.shot.around = Some(self.game.history.timeline().around(&accepted.shot.moment));
        self.budget.defer(accepted.shot.source.shooter.slot(), rays, accepted);
    }

    #[inline(never)]
    pub(super) fn launch(&mut self, shot: &Shot) {
        let (game, Buffers { rays, scratch, .. }) = (&self.game, &mut self.buffers);
        let weapon = &game.weapons[shot.source.revision];
        if let Some(volume) = &weapon.volume {
            return self.settlement.add_timed_hits(game, self.blows.begin(game, shot, volume, scratch));
        }
        Tracer::for_shot(&game.history, shot, scratch).aim_rays(shot, weapon, &game.config, rays);
        self.settlement.add_timed_hits(game, self.projectiles.launch(game, shot, &rays.rays, scratch));
    }

    #[inline(always)]
    fn trace(&mut self, shot: &Shot) {
        let (game, Buffers { rays, scratch, .. }) = (&self.game, &mut self.buffers);
        let (weapon, mut tracer) =
            (&game.weapons[shot.source.revision], Tracer::for_shot(&game.history, shot, scratch));
        let outcome = |hit: &Hit| self.settlement.outcome(game, &shot.source, hit, &shot.moment);
        let stops = |hit: &Hit| matches!(outcome(hit), Outcome::Friendly | Outcome::Shielded);
        if let Some(volume) = &weapon.volume {
            return tracer.strike(shot, volume, &mut rays.hits);
        }
        tracer.aim_rays(shot, weapon, &game.config, rays);
        tracer.hitscan(weapon, rays, shot.wants_impacts.then_some(&mut self.results.verdict.impacts), &stops);
    }

    #[inline(always)]
    fn confirm(&mut self, shot: &Shot) {
        let (game, Buffers { rays: shot_rays, violations, scratch, .. }) = (&self.game, &mut self.buffers);
        if shot.claims_rays || shot.target.is_some() {
            let (tracer, weapon) =
                (&mut Tracer::for_shot(&game.history, shot, scratch), &game.weapons[shot.source.revision]);
            Confirmation { tracer, config: &game.config, weapon, shot, shot_rays, violations }.run();
        }
    }

    #[inline(always)]
    fn watch(&mut self, accepted: &AcceptedShot) {
        let (game, shot, Buffers { rays, violations, scratch, .. }) = (&self.game, &accepted.shot, &mut self.buffers);
        violations.extend(self.watcher.note_favor(game, shot, rays));
        if let Some(context) = accepted.aim {
            let is_enemy = |slot: usize| !self.settlement.player(slot).team.is(shot.source.team);
            self.watcher.observe(
                game,
                shot,
                context,
                rays,
                &mut Tracer::for_shot(&game.history, shot, scratch),
                &is_enemy,
            );
        }
        shot.occlusions.iter().for_each(|&occlusion| self.watcher.occlude(shot.source.shot, occlusion));
        for at in 0..violations.len() {
            self.raise(shot.source.shooter, self.buffers.violations[at]);
        }
        self.buffers.violations.clear();
    }

    #[inline(always)]
    fn queue_hits(&mut self, shot: &Shot) {
        for ray_hit in &self.buffers.rays.hits {
            if !shot.occlusions.iter().any(|occlusion| occlusion.hides(ray_hit.ray, ray_hit.hit.distance)) {
                let hit = self.settlement.add_hit(&self.game, &shot.source, ray_hit, &shot.moment);
                self.results.verdict.hits.push(hit);
            }
        }
    }

    #[inline(always)]
    fn count(&mut self, shot: &Shot) {
        let hits = &self.results.verdict.hits;
        let is_confirmed =
            shot.targets().map(|target| hits.iter().any(|hit| hit.hit.target == target)).reduce(|a, b| a | b);
        self.diagnostics.counts(Some(shot.source.shooter.slot())).note_accepted(!shot.time_was_honoured, is_confirmed);
        self.diagnostics.note_aim(&self.game, shot, !hits.is_empty());
    }

    #[inline(always)]
    fn accuse(&mut self, player: PlayerHandle, violation: Option<Violation>) {
        if let Some(violation) = violation {
            self.raise(player, violation);
        }
    }

    /// Holds something about the shot that is being judged against its shooter.
    #[cold]
    fn raise(&mut self, player: PlayerHandle, violation: Violation) {
        let (Violation { signal, measured, limit }, shot) = (violation, self.results.verdict.shot);
        // Until a client hears that its weapon has changed, it fires the old one.
        let is_news = |changed_ms: f64| {
            self.game.now_ms() - changed_ms
                <= self.game.config.longest_rewind_ms() + self.game.config.flood_allowance_ms
        };
        if matches!(signal, Signal::RapidFire | Signal::RayCount | Signal::RayAngle)
            && self.results.weapon_changed_ms.is_some_and(is_news)
        {
            return;
        }
        if let Some(suspicion) = self.watcher.add_signal(player.slot(), signal) {
            self.results.events.push(WorldEvent::Signal { player, signal, shot, measured, limit, suspicion });
        }
    }

    pub fn occlude(&mut self, shot: u64, occlusion: Occlusion) -> Result<()> {
        check::between("ray", occlusion.ray, 0.0, (limits::RAYS - 1) as f64)?;
        check::between("distance", occlusion.distance, 0.0, f64::INFINITY)?;
        let normal = occlusion.normal.map(|normal| check::direction("normal", normal)).transpose()?;
        let wall = Occlusion { normal, ..occlusion };
        let is_flying = self.projectiles.occlude(&self.game, shot, wall, &mut self.buffers.scratch);
        let results = &self.results;
        let is_recent = (results.settled_shots + 1..=results.shots).contains(&shot)
            || results.answered.binary_search(&shot).is_ok();
        match self.budget.waiting().find(|waiting| waiting.shot.source.shot == shot) {
            Some(waiting) => waiting.shot.occlusions.push(occlusion),
            None if is_flying || is_recent || self.blows.sources().any(|blow| blow.shot == shot) => {}
            None => {
                return Err(error!(
                    NotFound,
                    "shot", "{shot} is unknown or already settled; occlude before the next tick"
                ));
            }
        }
        self.settlement.withdraw(shot, occlusion);
        self.watcher.occlude(shot, occlusion);
        Ok(())
    }
}
