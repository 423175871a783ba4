//! Players: joining, leaving, moving, dying.

use super::World;
use super::dossiers::Before;
use super::journal::{Call, StoredPose, tree_of};
use crate::confirm::favor::Reliance;
use crate::record::pose::Pose;
use crate::settle::vitals::Vitals;
use crate::types::check;
use crate::types::error::Result;
use crate::types::id::{Id, PlayerHandle};
use crate::validate::arms::Arms;
use crate::validate::finding::RejectReason;
use crate::validate::shooter::Shooter;
use crate::watch::marksmanship::Marksmanship;
use crate::watch::suspicion::{Standing, Suspicion};
use alloc::string::String;
use serde::{Deserialize, Deserializer, Serialize};

/// A player who joins.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct PlayerDef {
    /// The name of a rig.
    pub rig: String,
    /// The name of the weapon that they hold.
    pub weapon: Option<String>,
    /// Players without one have no team-mates.
    pub team: Option<Id>,
    /// What each life starts with: 100 by default.
    pub health: Option<f64>,
    /// In place of the config's.
    pub max_speed_studs: Option<f32>,
    /// In place of the config's. 180 exempts a player who aims by touch.
    pub max_aim_step_degrees: Option<f32>,
    /// For a bot, a turret or a vehicle that the server runs: its shots are neither validated nor watched.
    #[serde(default)]
    pub npc: bool,
}

/// A change to a player in play. What is left out stays as it was.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlayerChange {
    /// The name of a rig. The player stands in it until their next pose.
    pub rig: Option<String>,
    /// `Some(None)` leaves them without one.
    #[serde(deserialize_with = "given")]
    pub team: Option<Option<Id>>,
    /// Their health now. It may be more than a life starts with. The dead stay at 0.
    pub health: Option<f64>,
    /// What later lives start with.
    pub respawn_health: Option<f64>,
    /// In place of the config's.
    pub max_speed_studs: Option<f32>,
    /// In place of the config's.
    pub max_aim_step_degrees: Option<f32>,
}

/// Tells a null from a key that is left out.
fn given<'de, D: Deserializer<'de>>(deserializer: D) -> core::result::Result<Option<Option<Id>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

impl PlayerDef {
    /// A player with this rig and weapon. Set the other fields afterwards.
    pub fn new(rig: &str, weapon: Option<&str>) -> Self {
        Self { rig: rig.into(), weapon: weapon.map(Into::into), ..Self::default() }
    }
}

/// How a player stands now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerState {
    /// False from a death until the respawn.
    pub alive: bool,
    /// As of the last tick.
    pub health: f64,
    /// Since they joined.
    pub kills: u32,
    /// The sum of their signals, less its decay.
    pub suspicion: f64,
    /// As of the last tick.
    pub standing: Standing,
}

/// What each stage after the record keeps for a player.
#[derive(Default)]
pub(crate) struct Combatant {
    pub shooter: Shooter,
    pub arms: Arms,
    pub reliance: Reliance,
    pub vitals: Vitals,
    pub suspicion: Suspicion,
    pub marksmanship: Marksmanship,
    /// Their place among all who ever joined, and how many of their shots were accepted: the seed of the next cone.
    pub join: u64,
    pub accepted: u64,
}

fn check_allowances(max_speed_studs: Option<f32>, max_aim_step_degrees: Option<f32>) -> Result<()> {
    check::length("maxSpeedStuds", max_speed_studs.unwrap_or(0.0))?;
    check::between("maxAimStepDegrees", max_aim_step_degrees.unwrap_or(0.0), 0.0, 180.0)
}

impl World {
    /// Adds a player, who exists from the first tick that has their pose. An id that has left starts afresh.
    pub fn add_player(&mut self, id: Id, def: PlayerDef) -> Result<PlayerHandle> {
        self.record_call(|| Call::AddPlayer(id.clone(), tree_of(&def)));
        let health = def.health.unwrap_or(100.0);
        let checked = || {
            check::positive("health", health, check::LARGEST_AMOUNT)?;
            check_allowances(def.max_speed_studs, def.max_aim_step_degrees)?;
            Ok((self.history.find_rig(&def.rig)?, def.weapon.as_ref().map(|name| self.find_weapon(name)).transpose()?))
        };
        let (rig, weapon) = checked().map_err(|error: crate::Error| error.within("player"))?;
        let slot = self.history.add_player(id, rig)?;
        self.combatants.resize_with(self.history.players.entries.len(), Combatant::default);
        self.budget.make_room(self.combatants.len());
        self.joins += 1;
        let combatant = &mut self.combatants[slot];
        self.dossiers.note_change(slot, Before::Life { exists: false, alive: false, life: 0 }, &self.history);
        self.dossiers.note_change(slot, Before::Team(combatant.vitals.team.take()), &self.history);
        *combatant = Combatant {
            arms: Arms::holding(weapon),
            vitals: Vitals::new(health, def.team),
            join: self.joins,
            ..Combatant::default()
        };
        combatant.shooter.max_speed_studs = def.max_speed_studs;
        combatant.shooter.max_aim_step_degrees = def.max_aim_step_degrees;
        combatant.shooter.is_npc = def.npc;
        Ok(self.history.handle(slot))
    }

    /// Changes a player's rig, team, health or allowances.
    pub fn update_player(&mut self, player: PlayerHandle, change: PlayerChange) -> Result<()> {
        self.record_call(|| Call::UpdatePlayer(player, tree_of(&change), change.team == Some(None)));
        let slot = self.slot(player)?;
        let checked = || {
            check::positive("health", change.health.unwrap_or(1.0), check::LARGEST_AMOUNT)
                .map_err(|error| error.noting("and kill ends a life"))?;
            check::positive("respawnHealth", change.respawn_health.unwrap_or(1.0), check::LARGEST_AMOUNT)?;
            check_allowances(change.max_speed_studs, change.max_aim_step_degrees)?;
            change.rig.as_ref().map(|name| self.history.find_rig(name)).transpose()
        };
        if let Some(rig) = checked().map_err(|error| error.within("player"))? {
            self.history.change_rig(slot, rig);
        }
        let Combatant { shooter, vitals, .. } = &mut self.combatants[slot];
        if let Some(team) = change.team {
            self.dossiers.note_change(slot, Before::Team(core::mem::replace(&mut vitals.team, team)), &self.history);
        }
        vitals.health = change.health.filter(|_| vitals.died_ms.is_none()).unwrap_or(vitals.health);
        vitals.full_health = change.respawn_health.unwrap_or(vitals.full_health);
        shooter.max_speed_studs = change.max_speed_studs.or(shooter.max_speed_studs);
        shooter.max_aim_step_degrees = change.max_aim_step_degrees.or(shooter.max_aim_step_degrees);
        Ok(())
    }

    /// Removes a player. They stay in the past, where shots can still meet them and do no damage.
    ///
    /// Their hits so far are still settled. Their deferred shots are rejected, and their projectiles vanish.
    pub fn remove_player(&mut self, player: PlayerHandle) -> Result<()> {
        self.record_call(|| Call::RemovePlayer(player));
        let slot = self.slot(player)?;
        while let Some(shot) = self.budget.pop(slot) {
            self.answer(shot, Some(RejectReason::UnknownShooter.into()));
        }
        self.missiles.drop_where(|source, has_landed| source.shooter == player && !has_landed);
        self.dossiers.note_life(slot, &self.history);
        self.history.remove_player(slot);
        Ok(())
    }

    /// The id of a player who is present, or whom a hit or event has just named.
    pub fn id(&self, player: PlayerHandle) -> Option<&Id> {
        self.history.players.entries.get(player.slot()).map(|entry| &entry.id)
    }

    /// How a player stands now.
    pub fn player(&self, player: PlayerHandle) -> Result<PlayerState> {
        let Combatant { vitals, suspicion, .. } = &self.combatants[self.slot(player)?];
        let (alive, health, kills) = (vitals.died_ms.is_none(), vitals.health, vitals.kills);
        Ok(PlayerState { alive, health, kills, suspicion: suspicion.score, standing: suspicion.standing })
    }

    /// Gives the round trip that the server has measured. It bounds the view times that the player may claim.
    pub fn set_latency(&mut self, player: PlayerHandle, round_trip_ms: f64) -> Result<()> {
        self.record_call(|| Call::SetLatency(player, round_trip_ms));
        let slot = self.slot(player)?;
        check::duration("roundTripMs", round_trip_ms)?;
        self.combatants[slot].shooter.round_trip_ms = Some(round_trip_ms);
        Ok(())
    }

    /// From the next tick on, a shielded player stops rays and takes no damage.
    pub fn set_shield(&mut self, player: PlayerHandle, on: bool) -> Result<()> {
        self.record_call(|| Call::SetShield(player, on));
        self.slot(player).map(|slot| self.history.players[slot].now_mut().shielded = on)
    }

    /// From the next tick on, a player who is not relevant has no hitboxes. They can still fire.
    pub fn set_relevant(&mut self, player: PlayerHandle, relevant: bool) -> Result<()> {
        self.record_call(|| Call::SetRelevant(player, relevant));
        self.slot(player).map(|slot| self.history.players[slot].now_mut().relevant = relevant)
    }

    /// Ends a player's life, and credits nobody.
    pub fn kill(&mut self, player: PlayerHandle) -> Result<()> {
        self.record_call(|| Call::Kill(player));
        self.slot(player).map(|slot| self.end_life(slot, self.now_ms()))
    }

    /// The number of a stance of this player's rig.
    pub fn find_stance(&self, player: PlayerHandle, name: &str) -> Result<u32> {
        self.history.rig_of(self.slot(player)?).find_stance(name).map(|stance| stance as u32)
    }

    /// The number of a clip of this player's rig.
    pub fn find_clip(&self, player: PlayerHandle, name: &str) -> Result<u32> {
        self.history.rig_of(self.slot(player)?).find_clip(name).map(|clip| clip as u32)
    }

    /// Sets the pose that ticks record from now on. False, and the last good pose stays, if a number is unusable.
    #[inline]
    pub fn set_pose(&mut self, player: PlayerHandle, pose: &Pose) -> Result<bool> {
        self.record_call(|| Call::SetPose(player, StoredPose::of(pose)));
        self.history.set_pose(self.slot(player)?, pose, &self.config, &mut self.scratch.poses)
    }

    /// As [`set_pose`](Self::set_pose), but history is never blended across it.
    pub fn teleport(&mut self, player: PlayerHandle, pose: &Pose) -> Result<bool> {
        self.record_call(|| Call::Teleport(player, StoredPose::of(pose)));
        self.jump(self.slot(player)?, pose)
    }

    fn jump(&mut self, slot: usize, pose: &Pose) -> Result<bool> {
        let had_pose = self.history.players[slot].now().exists;
        let taken = self.history.set_pose(slot, pose, &self.config, &mut self.scratch.poses)?;
        if taken && had_pose {
            self.history.cut(slot).begin_stretch();
        }
        Ok(taken)
    }

    /// As [`teleport`](Self::teleport), and begins a new life with full health, and weapons full and ready.
    pub fn respawn(&mut self, player: PlayerHandle, pose: &Pose) -> Result<bool> {
        self.record_call(|| Call::Respawn(player, StoredPose::of(pose)));
        let slot = self.slot(player)?;
        let taken = self.jump(slot, pose)?;
        if taken {
            self.dossiers.note_life(slot, &self.history);
            let now_ms = self.now_ms();
            self.combatants[slot].vitals.respawn(self.history.players[slot].now().life, now_ms);
            self.combatants[slot].arms.renew();
            self.history.cut(slot).begin_life();
        }
        Ok(taken)
    }

    pub(super) fn end_life(&mut self, slot: usize, now_ms: f64) {
        self.dossiers.note_life(slot, &self.history);
        self.combatants[slot].vitals.die(now_ms);
        self.history.cut(slot).now_mut().alive = false;
    }

    #[inline]
    pub(super) fn slot(&self, player: PlayerHandle) -> Result<usize> {
        self.history.players.require(player.0)
    }
}
