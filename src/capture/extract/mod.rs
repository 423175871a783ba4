//! From a logged shot and the live engine to evidence that stands alone.

mod players;
pub(super) mod region;
mod shot;
mod states;

use super::format::attack::Attack as StoredAttack;
use super::format::capture::{self, Capture, player_number};
use super::format::file::tree_of;
use super::format::request::Request;
use super::format::shooter::Shooter;
use super::shot_log::{LoggedShot, ShotLog};
use crate::engine::Engine;
use crate::engine::attack::{Attack, Cause};
use crate::history::geometry::MovingSolid;
use crate::history::timeline::Timeline;
use crate::named::NamedVerdict;
use crate::types::cbor::Packed;
use crate::types::id::{PlayerHandle, TeamKey, WeaponIndex};
use alloc::vec::Vec;
use region::ShotRegion;
use shot::PastShot;
use states::StateWriter;

/// A capture, but for its level.
pub struct Evidence {
    pub capture: Capture,
    /// How many solids had been taken out of the level.
    pub removed_solids: u32,
}

impl Evidence {
    pub fn shot(&self) -> u64 {
        self.capture.verdict.shot
    }
}

pub fn evidence(engine: &Engine, log: &ShotLog, logged: &LoggedShot) -> Evidence {
    let shot = PastShot::new(engine, log, logged);
    let region = ShotRegion::of(&shot);
    let chosen = players::choose(&shot, &region);
    let mut states = StateWriter::new(engine.history(), &shot.timeline);
    let mut players: Vec<_> = chosen.iter().map(|player| player.stored(&shot, &region, &mut states)).collect();
    let ticks = shot.timeline.frames().iter().zip(players::whole_ticks(&shot, &region, &chosen, &players));
    let shooter = chosen.iter().position(|chosen| Some(chosen.slot) == shot.shooter_slot());
    if let Some((shooter, fired)) = shooter.zip(logged.fired) {
        // They may have changed sides since they fired. A side with nobody else here is as good as none.
        players[shooter].team =
            players.iter().filter_map(|player| player.team.clone()).find(|team| TeamKey::of(Some(team)) == fired.team);
    }
    let number = |player: PlayerHandle| {
        chosen.iter().position(|chosen| Some(chosen.slot) == shot.slot(player)).map_or(0, player_number)
    };
    let every_tick: Vec<_> =
        shot.timeline.samples().iter().filter_map(|sample| shot.timeline.moment(sample.0)).collect();
    let is_relevant = |solid: &&MovingSolid| {
        let moments = if solid.label.interpolated == Some(false) { &every_tick } else { &shot.moments };
        solid.removal <= logged.answer.removed_solids && region.holds_solid(solid, moments)
    };
    let solids = engine.history().geometry().moving_solids().filter(is_relevant);
    let occlusions = shot.occlusions.iter().map(|wall| capture::Occlusion {
        ray: wall.ray,
        distance: wall.distance,
        normal: wall.normal.map(Packed),
    });
    let signals = shot.signals.iter().map(capture::Violation::of);
    let capture = Capture {
        ending: None,
        config: tree_of(shot.config),
        verdict: verdict(&shot),
        request: Request::of(&shot.request.borrowed().request(), shot.request.seed, &number),
        occlusions: occlusions.collect(),
        signals: signals.collect(),
        wind: Packed(logged.answer.wind),
        ticks: ticks
            .map(|(frame, is_whole)| capture::Tick { time_ms: frame.time_ms, sent: frame.sent, is_whole })
            .collect(),
        last_step_ms: logged.last_step_ms,
        shooter: logged.shooter.map(|_| Shooter::of(&logged.before.snapshot, &logged.before.changes)),
        weapons: weapons(&shot),
        attack: logged.attack.as_deref().map(|attack| {
            let weapon = shot.weapon_index.and_then(|index| engine.game().weapons.name(index)).unwrap_or_default();
            StoredAttack::of(&Attack { cause: Cause { weapon, ..attack.cause }, ..*attack }, &number)
        }),
        rigs: states.into_rigs(),
        players,
        solids: solids.map(|solid| stored_solid(solid, &shot.timeline)).collect(),
    };
    Evidence { capture, removed_solids: logged.answer.removed_solids }
}

fn verdict(shot: &PastShot) -> NamedVerdict {
    let live = || NamedVerdict::of(&shot.verdict, shot.engine.game());
    let mut verdict = shot.logged.recorded.as_deref().cloned().unwrap_or_else(live);
    shot.occlusions.iter().for_each(|&occlusion| verdict.withdraw(occlusion));
    verdict
}

/// Those that the shooter had held lately, and the one that they claimed.
fn weapons(shot: &PastShot) -> Vec<capture::Weapon> {
    let mut indices: Vec<WeaponIndex> = shot.held().chain(shot.weapon_index).collect();
    indices.sort_unstable_by_key(|index| index.0);
    indices.dedup();
    let weapons = &shot.engine.game().weapons;
    let stored = |index| {
        Some(capture::Weapon {
            name: weapons.name(index)?.into(),
            definition: tree_of(weapons.as_of(index, shot.logged.number)?),
            number: index.0,
        })
    };
    indices.into_iter().filter_map(stored).collect()
}

fn stored_solid(solid: &MovingSolid, timeline: &Timeline) -> capture::MovingSolid {
    let mut places: Vec<_> =
        (0..).zip(timeline.frames()).map(|(tick, frame)| (tick, solid.places[frame.page].map(Packed))).collect();
    places.dedup_by_key(|(_, place)| *place);
    let label = solid.label.clone();
    capture::MovingSolid {
        id: label.id,
        material: label.material,
        shape: solid.shape.shape().into(),
        places,
        blocks: label.blocks.unless_all(),
        interpolated: label.interpolated,
    }
}
