//! From a claim to a verdict.

use super::World;
use super::event::Event;
use super::verdict::{Status, Verdict};
use crate::geometry::ray::Ray;
use crate::settle::ledger::{Entry, Outcome, ShotHit};
use crate::trace::spread;
use crate::trace::tracer::Tracer;
use crate::types::check;
use crate::types::error::Result;
use crate::types::id::{PlayerHandle, WeaponIndex};
use crate::types::math::AimFrame;
use crate::types::weapon::Pattern;
use crate::validate::claim::Claim;
use crate::validate::finding::{Finding, RejectReason, Rejection};
use crate::validate::shooter::{Attempt, Muzzle};
use crate::validate::time::Times;

/// What the server itself knows about a shot.
#[derive(Clone, Copy, Debug, Default)]
pub struct FireOptions<'a> {
    /// The server's clock when the claim arrived. By default it is the last tick's time.
    pub received_ms: Option<f64>,
    /// Players that the shot passes through, besides the shooter.
    pub ignore: &'a [PlayerHandle],
    /// Also find where each ray ended, for tracers and decals.
    pub impacts: bool,
}

/// A claim that passed every check.
#[derive(Clone, Copy)]
struct Shot {
    shooter: PlayerHandle,
    weapon: WeaponIndex,
    muzzle: Muzzle,
    times: Times,
    seed: f64,
}

impl World {
    /// Judges a claim. Its hits are settled at the next tick.
    ///
    /// Only `options` can be an error. A shooter who is not in the world gets a rejection, like any bad claim.
    pub fn fire(&mut self, shooter: PlayerHandle, claim: &Claim, options: &FireOptions) -> Result<&Verdict> {
        let received_ms = options.received_ms.unwrap_or(self.now_ms()) + 0.0;
        check::time("options.receivedMs", received_ms)?;
        self.shots += 1;
        self.verdict.begin(self.shots, claim.sequence, [received_ms, self.now_ms()]);
        self.verdict.wants_impacts = options.impacts;
        match self.validate(shooter, claim, received_ms) {
            Ok(shot) => self.trace(&shot, options),
            Err(rejection) => {
                self.verdict.status = Status::Rejected(rejection);
                self.accuse(shooter, rejection.finding);
            }
        }
        Ok(&self.verdict)
    }

    #[inline(always)]
    fn validate(
        &mut self,
        shooter: PlayerHandle,
        claim: &Claim,
        received_ms: f64,
    ) -> core::result::Result<Shot, Rejection> {
        let slot = self.history.players.slot(shooter.0).ok_or(RejectReason::UnknownShooter)?;
        claim.check_form(&self.config)?;
        let times = self.combatants[slot].shooter.admit(claim, received_ms, &self.config, &self.history.timeline)?;
        (self.verdict.requested_time_ms, self.verdict.view_time_ms) = (times.requested_ms, times.moment.time_ms);
        self.accuse(shooter, times.backtrack);

        let (config, combatant) = (&self.config, &mut self.combatants[slot]);
        combatant.vitals.check_can_fire(&times, config)?;
        let held = combatant.weapon.filter(|&held| claim.weapon.is_none_or(|claimed| claimed == held));
        let index = held.ok_or(RejectReason::NoWeapon)?;
        let (attempt, weapon) =
            (Attempt { config, history: &self.history, slot, claim, times: &times }, &self.weapons[index.0 as usize].1);
        if !attempt.track().now().exists {
            return Err(RejectReason::NoPose.into());
        }
        times.check(config)?;
        let muzzle = combatant.shooter.take_aim(&attempt, weapon, &mut self.scratch.scenery)?;

        combatant.accepted += 1;
        let seed = match weapon.spread.map(|spread| spread.pattern) {
            Some(Pattern::Cone) if !config.shared_spread => {
                spread::secret_seed(config.seed, combatant.join, combatant.accepted)
            }
            _ => claim.sequence as f64,
        };
        Ok(Shot { shooter, weapon: index, muzzle, times, seed })
    }

    #[inline(always)]
    fn trace(&mut self, shot: &Shot, options: &FireOptions) {
        let (weapon, moment) = (&self.weapons[shot.weapon.0 as usize].1, shot.times.moment);
        self.ignored.clear();
        self.ignored.push(shot.shooter);
        self.ignored.extend_from_slice(options.ignore);
        let mut tracer = Tracer { history: &self.history, moment, ignore: &self.ignored, scratch: &mut self.scratch };
        let pattern = weapon.spread.map(|spread| (AimFrame::new(shot.muzzle.ray.direction, shot.muzzle.up), spread));
        for ray in 0..weapon.spread.map_or(1, |spread| spread.count) {
            let direction = pattern.map(|(aim, spread)| spread::ray_direction(&aim, &spread, shot.seed, ray));
            let line = Ray { direction: direction.unwrap_or(shot.muzzle.ray.direction), ..shot.muzzle.ray };
            let (hit, impact) = tracer.hitscan(weapon, &line, options.impacts);
            self.verdict.impacts.extend(impact);
            let Some(hit) = hit else { continue };
            let (track, vitals) = (&self.history.players[hit.target.slot()], |player: PlayerHandle| {
                &self.combatants[player.slot()].vitals
            });
            let then = track.record(moment.older);
            let outcome = Outcome::of(then, track.now(), [vitals(shot.shooter), vitals(hit.target)], &self.config);
            let zone = &self.history.rigs[usize::from(hit.rig)].hitboxes[usize::from(hit.hitbox)].zone;
            let damage = if outcome == Outcome::Damage { weapon.damage * weapon.multiplier(zone) + 0.0 } else { 0.0 };
            let hit = ShotHit { hit, ray, damage, favored: false, outcome };
            self.verdict.hits.push(hit);
            self.ledger.entries.push(Entry {
                shooter: shot.shooter,
                shot: self.verdict.shot,
                sequence: self.verdict.sequence,
                weapon: shot.weapon,
                view_ms: moment.time_ms,
                life: then.life,
                hit,
            });
        }
    }

    #[inline]
    fn accuse(&mut self, player: PlayerHandle, finding: Option<Finding>) {
        if let Some(Finding { signal, measured, limit }) = finding
            && let Some(suspicion) = self.combatants[player.slot()].suspicion.add(signal)
        {
            self.events.push(Event::Signal { player, signal, shot: self.verdict.shot, measured, limit, suspicion });
        }
    }
}
