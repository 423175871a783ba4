//! Players: joining, leaving, moving, dying.

use super::Engine;
use super::player_def::{PlayerChange, PlayerDef, PlayerState};
use crate::diagnostics::stats::Stats;
use crate::movement::Movement;
use crate::rig::pose::Pose;
use crate::types::check;
use crate::types::error::{Error, Result};
use crate::types::id::{Id, PlayerHandle};
use crate::validate::inventory::Inventory;
use crate::validate::rejection::RejectReason;
use crate::validate::shooter::{Shooter, ShooterSettings};
use crate::watch::findings::Finding;
use crate::watch::player_record::PlayerRecord;
use alloc::vec::Vec;

impl Engine {
    pub fn add_player(&mut self, id: &Id, def: &PlayerDef) -> Result<PlayerHandle> {
        let checked = || {
            def.check()?;
            let rig = self.game.history.find_rig(&def.rig)?;
            Ok((rig, def.weapon.as_ref().map(|name| self.game.weapons.find(name)).transpose()?))
        };
        let (rig, weapon) = checked().map_err(|error: Error| error.within("player"))?;
        let slot = self.game.history.add_player(id.clone(), rig)?;
        self.game.history.set_scale(slot, def.scale.unwrap_or(1.0));
        let &PlayerDef { npc: is_npc, max_speed_studs, max_aim_step_degrees, .. } = def;
        let settings = ShooterSettings { is_npc, max_speed_studs, max_aim_step_degrees, ..ShooterSettings::default() };
        let shooter = Shooter::new(settings, Inventory::holding(weapon));
        self.enrol(slot, shooter, def.starting_health(), def.team.clone());
        Ok(self.game.history.handle(slot))
    }

    /// Has every stage start afresh on a slot of the history.
    pub fn enrol(&mut self, slot: usize, shooter: Shooter, health: f64, team: Option<Id>) {
        self.watcher.join(slot, shooter.settings.is_npc);
        self.diagnostics.join(slot, shooter.settings.is_npc);
        self.validator.join(slot, shooter);
        crate::types::put(&mut self.movements, slot, Movement::default());
        self.seeds.join(slot);
        self.budget.make_room(self.game.history.slots());
        self.settlement.join(slot, health, team);
    }

    pub fn update_player(&mut self, player: PlayerHandle, change: &PlayerChange) -> Result<()> {
        let (slot, history) = (self.slot(player)?, &mut self.game.history);
        let rig = change.check().and_then(|()| change.rig.as_ref().map(|name| history.find_rig(name)).transpose());
        if let Some(rig) = rig.map_err(|error| error.within("player"))? {
            history.change_rig(slot, rig);
        }
        change.scale.into_iter().for_each(|scale| history.set_scale(slot, scale));
        let (status, settings) = (self.settlement.player_mut(slot), &mut self.validator.shooter_mut(slot).settings);
        if let Some(team) = &change.team {
            status.team.change(team, self.game.now_ms());
        }
        let (health, is_alive) = (&mut status.health, self.game.history.track(slot).now().alive);
        health.current = change.health.filter(|_| is_alive).unwrap_or(health.current);
        health.full = change.respawn_health.unwrap_or(health.full);
        change.max_speed_studs.into_iter().for_each(|studs| settings.set_max_speed(studs, &self.game));
        settings.max_aim_step_degrees = change.max_aim_step_degrees.or(settings.max_aim_step_degrees);
        Ok(())
    }

    pub fn remove_player(&mut self, player: PlayerHandle) -> Result<()> {
        let slot = self.slot(player)?;
        while let Some(shot) = self.budget.pop(slot) {
            self.answer(shot, Some(RejectReason::UnknownShooter.into()));
        }
        self.projectiles.remove_from(player);
        self.game.history.remove_player(slot);
        Ok(())
    }

    pub fn player(&self, player: PlayerHandle) -> Result<PlayerState> {
        let slot = self.slot(player)?;
        let (status, suspicion) = (self.settlement.player(slot), self.watcher.suspicion(slot));
        let (alive, health) = (self.game.history.track(slot).now().alive, status.health.current);
        Ok(PlayerState { alive, health, kills: status.kills, suspicion: suspicion.score, standing: suspicion.standing })
    }

    /// Overrules what hits have done. Between the halves of a tick, that decides who dies.
    pub fn set_score(&mut self, slot: usize, health: f64, kills: u32) {
        let status = self.settlement.player_mut(slot);
        (status.health.current, status.kills) = (health, kills);
    }

    pub fn set_latency(&mut self, player: PlayerHandle, round_trip_ms: f64) -> Result<()> {
        let slot = self.slot(player)?;
        check::duration("roundTripMs", round_trip_ms)?;
        self.validator.shooter_mut(slot).settings.round_trip_ms = Some(round_trip_ms);
        Ok(())
    }

    pub fn set_shield(&mut self, player: PlayerHandle, on: bool) -> Result<()> {
        self.slot(player).map(|slot| self.game.history.track_mut(slot).now_mut().shielded = on)
    }

    pub fn set_relevant(&mut self, player: PlayerHandle, relevant: bool) -> Result<()> {
        self.slot(player).map(|slot| self.game.history.track_mut(slot).now_mut().relevant = relevant)
    }

    pub fn kill(&mut self, player: PlayerHandle) -> Result<()> {
        let (slot, now_ms) = (self.slot(player)?, self.game.now_ms());
        self.settlement.player_mut(slot).health.current = 0.0;
        self.game.history.cut(slot).die(now_ms);
        Ok(())
    }

    #[inline]
    pub fn set_pose(&mut self, player: PlayerHandle, pose: &Pose) -> Result<bool> {
        let slot = self.slot(player)?;
        self.take_pose(slot, pose).inspect(|_| self.follow_movement(slot))
    }

    #[inline(never)]
    fn take_pose(&mut self, slot: usize, pose: &Pose) -> Result<bool> {
        let taken = self.game.history.set_pose(slot, pose, &self.game.config)?;
        if !taken {
            self.diagnostics.note_refused_pose(&self.game, slot, pose);
        }
        Ok(taken)
    }

    pub fn teleport(&mut self, player: PlayerHandle, pose: &Pose) -> Result<bool> {
        let slot = self.slot(player)?;
        self.relocate(slot, pose).inspect(|_| self.follow_movement(slot))
    }

    fn relocate(&mut self, slot: usize, pose: &Pose) -> Result<bool> {
        let had_pose = self.game.history.track(slot).now().exists;
        let taken = self.take_pose(slot, pose)?;
        if taken && had_pose {
            self.game.history.cut(slot).note_teleport();
        }
        Ok(taken)
    }

    pub fn respawn(&mut self, player: PlayerHandle, pose: &Pose) -> Result<bool> {
        let taken = self.relocate(self.slot(player)?, pose)?;
        if taken {
            let (slot, now_ms) = (player.slot(), self.game.now_ms());
            let track = self.game.history.cut(slot);
            self.settlement.player_mut(slot).health.respawn(track.now().life);
            self.validator.shooter_mut(slot).inventory.reset();
            track.respawn(now_ms);
            self.follow_movement(slot);
        }
        Ok(taken)
    }

    pub fn export_record(&self, player: PlayerHandle) -> Result<PlayerRecord> {
        Ok(self.watcher.export_record(self.slot(player)?))
    }

    pub fn findings(&self, player: PlayerHandle) -> Result<Vec<Finding>> {
        Ok(self.watcher.findings(self.slot(player)?, &self.game.config))
    }

    pub fn stats(&self, player: Option<PlayerHandle>) -> Result<Stats> {
        let (history, slot) = (&self.game.history, player.map(|player| self.slot(player)).transpose()?);
        let present =
            slot.map_or(0..history.slots(), |slot| slot..slot + 1).filter_map(|at| history.slot(history.handle(at)));
        let delays_ms = present.filter_map(|slot| self.shooter(slot).view_delay_ms());
        let (sum_ms, count) = delays_ms.fold((0.0, 0.0), |(sum_ms, count), ms| (sum_ms + ms, count + 1.0));
        Ok(Stats { view_delay_ms: (count > 0.0).then(|| sum_ms / count), ..self.diagnostics.stats(slot) })
    }

    pub fn import_record(&mut self, player: PlayerHandle, record: &PlayerRecord) -> Result<()> {
        self.watcher.import_record(self.slot(player)?, record)
    }

    #[inline(always)]
    pub(super) fn slot(&self, player: PlayerHandle) -> Result<usize> {
        self.game.history.require_slot(player)
    }
}
