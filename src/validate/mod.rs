//! Whether a claim is plausible. Each check returns what it found as data, and NaN fails each of them.

pub(crate) mod aim;
mod camera;
pub(crate) mod check_log;
pub(crate) mod claim;
pub(crate) mod form;
pub(crate) mod input;
pub(crate) mod inventory;
mod lead;
mod life;
pub(crate) mod magazine;
mod origin;
pub(crate) mod reach;
pub(crate) mod recoil_run;
pub(crate) mod rejection;
pub(crate) mod sequence;
pub(crate) mod shooter;
pub(crate) mod time;
pub(crate) mod trigger;
pub(crate) mod view_delay;
pub(crate) mod weapon_state;

use crate::game::GameState;
use crate::history::geometry::GeometryScratch;
use crate::types::IS_SLIM;
use crate::types::id::WeaponIndex;
use alloc::vec::Vec;
use check_log::{Check, Checks};
use claim::ShotRequest;
use input::{CheckInput, Muzzle};
use recoil_run::RecoilRun;
use rejection::{RejectReason, Rejection, Violation};
use shooter::Shooter;
use time::Times;

#[derive(Default)]
pub struct Validator {
    /// By slot.
    shooters: Vec<Shooter>,
}

/// A claim that passed every check.
pub struct ValidShot {
    pub weapon: WeaponIndex,
    pub is_npc: bool,
    /// False for a player who may turn at once, as one who aims by touch does.
    pub has_turn_limit: bool,
    pub violation: Option<Violation>,
}

impl Validator {
    /// Starts a slot afresh.
    pub fn join(&mut self, slot: usize, shooter: Shooter) {
        crate::types::put(&mut self.shooters, slot, shooter);
    }

    #[inline(always)]
    pub fn shooter(&self, slot: usize) -> &Shooter {
        &self.shooters[slot]
    }

    pub fn shooter_mut(&mut self, slot: usize) -> &mut Shooter {
        &mut self.shooters[slot]
    }

    pub fn inventories(&mut self) -> impl Iterator<Item = &mut inventory::Inventory> {
        self.shooters.iter_mut().map(|shooter| &mut shooter.inventory)
    }

    /// Before a tick stores the poses.
    pub fn follow_leads(&mut self, game: &GameState, now_ms: f64) {
        let Some(last) = game.history.timeline().frames().last().filter(|_| game.config.origin_lead_ms > 0.0) else {
            return;
        };
        for (slot, shooter) in self.shooters.iter_mut().enumerate() {
            let track = game.history.track(slot);
            shooter.lead.follow(track.at(last.page), track.now(), now_ms, &game.config);
        }
    }

    /// The first half of the checks: who fired, whether the claim is well formed and new, and what time it is about.
    ///
    /// Each half writes its large result in place. In a `Result` it would be copied several times over, in pieces.
    #[inline(always)]
    pub fn check_time(
        &mut self,
        game: &GameState,
        request: &ShotRequest,
        checks: Checks,
        times: &mut Times,
    ) -> Result<(), Rejection> {
        let slot = checks.require(Check::Shooter, game.history.slot(request.shooter), RejectReason::UnknownShooter)?;
        form::check(request.claim, &game.config, checks)?;
        self.shooters[slot].check_time(game, request, checks, times)
    }

    /// The second half: whether this player could have fired this shot at that time. If so, it is spent.
    #[inline(always)]
    pub fn check_shot(
        &mut self,
        game: &GameState,
        request: &ShotRequest,
        times: &Times,
        checks: Checks,
        scratch: &mut GeometryScratch,
        muzzle: &mut Muzzle,
    ) -> Result<ValidShot, Rejection> {
        let slot = request.shooter.slot();
        let input =
            &CheckInput { config: &game.config, history: &game.history, slot, claim: request.claim, times, checks };
        let shooter = &mut self.shooters[slot];
        let is_npc = IS_SLIM || shooter.settings.is_npc;
        life::check(input)?;
        let held = checks.require(Check::Weapon, shooter.inventory.held_for(input), RejectReason::NoWeapon)?;
        checks.require(Check::Pose, input.track().now().exists.then_some(()), RejectReason::NoPose)?;
        let weapon = &game.weapons[held.index];
        *muzzle = Muzzle::of(input, weapon);
        let mut violation = None;
        if !is_npc {
            times.check_age(&game.config, checks)?;
            let turn = shooter.inventory.check(input, &held, weapon)?;
            game.history.pin_undelayed(&times.moment, times.earliest_fire_ms, scratch);
            let checked = shooter.check_muzzle(input, muzzle, scratch);
            scratch.unpin_all();
            violation = checked?;
            shooter.inventory.spend(input, &held, weapon, &turn);
        }
        if let Some(recoil) = &weapon.recoil {
            let allowance_ms = if is_npc { f64::INFINITY } else { game.config.burst_allowance_ms };
            let run = &mut shooter.inventory.state(held.index, weapon).run;
            muzzle.recoil = recoil.step(RecoilRun::advance(run, input, weapon, recoil, allowance_ms));
        }
        Ok(ValidShot {
            violation,
            weapon: held.index,
            is_npc,
            has_turn_limit: shooter.max_aim_step_degrees(input) < 180.0,
        })
    }
}
