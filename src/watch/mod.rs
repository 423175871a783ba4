//! Weighs evidence against players. hitreg bans nobody: the top of the ladder asks a person to look.

pub(crate) mod calibration;
mod crosshair;
mod favor_rate;
pub(crate) mod findings;
pub(crate) mod observation;
mod odds;
mod player;
pub(crate) mod player_record;
pub(crate) mod rates;
mod streaks;
pub(crate) mod suspicion;
mod time_picking;

use crate::game::GameState;
use crate::history::eye_path;
use crate::trace::hitscan::ShotRays;
use crate::trace::shot::{Occlusion, Shot};
use crate::trace::tracer::Tracer;
use crate::types::config::Config;
use crate::types::error::Result;
use crate::types::id::PlayerHandle;
use crate::types::math;
use crate::validate::ValidShot;
use crate::validate::claim::ShotRequest;
use crate::validate::rejection::{Signal, Violation};
use crate::validate::time::Times;
use alloc::vec::Vec;
use crosshair::Crosshair;
use findings::Finding;
use glam::Vec3;
use observation::{AimContext, Observation, Observer};
use player::WatchedPlayer;
use player_record::PlayerRecord;
use suspicion::{Standing, Suspicion};

/// A shot this long after the last is a trial of its own.
const FIGHT_GAP_MS: f64 = 250.0;
/// A shot this long after its weapon was ready was not fired by a held trigger.
const PAUSE_MS: f64 = 40.0;
/// Most misses are at whoever the last shot was at. For the others the world is searched, at most this often in a tick.
const SEARCHES_A_TICK: u32 = 8;
/// The share of granted hits that a secret spread excuses, since no client can tell where its rays went.
const SPREAD_FAVOR_SHARE: f64 = 0.5;

/// A signal that counted, and the score that it left.
pub struct Raised {
    pub player: PlayerHandle,
    pub shot: u64,
    pub violation: Violation,
    pub suspicion: f64,
}

#[derive(Default)]
pub struct Watcher {
    /// By slot.
    players: Vec<WatchedPlayer>,
    /// They are weighed at the next tick, since until then the host may take their hits back.
    observations: Vec<Observation>,
    occlusions: Vec<(u64, Occlusion)>,
    searches: u32,
    /// Of `smallSnapDegrees`.
    small_snap_cosine: f32,
}

impl Watcher {
    pub fn new(config: &Config) -> Self {
        let mut watcher = Self::default();
        watcher.configure(config);
        watcher
    }

    pub fn configure(&mut self, config: &Config) {
        self.small_snap_cosine = libm::cosf(config.small_snap_degrees.to_radians());
    }

    pub fn join(&mut self, slot: usize, is_npc: bool) {
        crate::types::put(&mut self.players, slot, WatchedPlayer::new(is_npc));
    }

    pub fn suspicion(&self, slot: usize) -> &Suspicion {
        &self.players[slot].evidence.suspicion
    }

    pub fn export_record(&self, slot: usize) -> PlayerRecord {
        PlayerRecord::of(&self.players[slot].evidence)
    }

    pub fn import_record(&mut self, slot: usize, record: &PlayerRecord) -> Result<()> {
        self.players[slot].evidence = record.restore().map_err(|error| error.within("record"))?;
        Ok(())
    }

    pub fn findings(&self, slot: usize, config: &Config) -> Vec<Finding> {
        findings::of(&self.players[slot].evidence, config)
    }

    /// A client whose lag is past the window, or cannot know its spread, honestly needs favour. But lag can be faked. So
    /// such a player is never accused, and is granted no more than their share.
    #[inline(always)]
    pub fn withholds_favor(&self, game: &GameState, shot: &Shot) -> bool {
        let most =
            |share| self.players[shot.source.shooter.slot()].excused_favor.share().is_some_and(|had| had >= share);
        excused_share(game, shot).is_some_and(most)
    }

    /// How a shot was taken. None for one that the statistical tests pass over.
    #[inline(always)]
    pub fn note_arrival(
        &mut self,
        game: &GameState,
        request: &ShotRequest,
        times: &Times,
        valid: &ValidShot,
        direction: Vec3,
    ) -> Option<AimContext> {
        let (weapon, history, slot) = (&game.weapons[valid.weapon], &game.history, request.shooter.slot());
        if valid.is_npc
            || !game.config.watch_aim
            || weapon.projectile.is_some()
            || weapon.melee.is_some()
            || weapon.volume.is_some()
        {
            return None;
        }
        let since_ms = times.received_ms - game.config.aim_fresh_ms;
        let path = || eye_path::backwards(history.track(slot), history.timeline().frames(), since_ms, false);
        let snapped = valid.has_turn_limit
            && path().map_while(|point| point.aim).any(|aim| aim.dot(direction) < self.small_snap_cosine);
        let player = &mut self.players[slot];
        let gap_ms = (times.fired_ms - core::mem::replace(&mut player.last_fired_ms, times.fired_ms)).abs();
        // Shots are a cooldown apart, whatever times they claim.
        let weight = math::min(1.0, math::max(gap_ms, weapon.least_gap_ms()) / FIGHT_GAP_MS) as f32;
        let mut context = AimContext {
            weight,
            is_deliberate: gap_ms > weapon.cooldown_ms + PAUSE_MS && valid.has_turn_limit,
            snapped,
            follows_view: valid.has_turn_limit,
            earliest_fire_ms: times.earliest_fire_ms,
            ..AimContext::default()
        };
        player.evidence.streaks.time(game, request.claim, times, &mut context);
        Some(context)
    }

    #[inline(always)]
    pub fn note_favor(&mut self, game: &GameState, shot: &Shot, rays: &ShotRays) -> Option<Violation> {
        let (player, is_excused) = (&mut self.players[shot.source.shooter.slot()], excused_share(game, shot).is_some());
        let rate = if is_excused { &mut player.excused_favor } else { &mut player.favor };
        rate.note(&rays.hits, &game.config).filter(|_| !is_excused)
    }

    /// Looks at a traced shot. A granted hit, and one on an NPC or a team-mate, is evidence of nothing.
    #[inline(always)]
    pub fn observe(
        &mut self,
        game: &GameState,
        shot: &Shot,
        context: AimContext,
        rays: &ShotRays,
        tracer: &mut Tracer,
        is_enemy: &dyn Fn(usize) -> bool,
    ) {
        let (shooter, weapon, first) = (shot.source.shooter, &game.weapons[shot.source.revision], rays.hits.first());
        if first.is_some_and(|first| {
            first.favored || self.players[first.hit.target.slot()].is_npc || !is_enemy(first.hit.target.slot())
        }) {
            return;
        }
        let is_straight = weapon.spread.is_none() && weapon.ray_radius() == 0.0 && shot.directions.is_empty();
        let mut observer = Observer { tracer, config: &game.config, weapon, aim: &rays.aim, is_straight };
        let mut target = first.map(|first| (first.hit.target.slot(), first.hit.distance));
        let last_target = self.players[shooter.slot()].last_target;
        target = target.or_else(|| last_target.and_then(|slot| Some((slot, observer.distance_if_near(slot)?))));
        let searches = target.is_none() && self.searches < SEARCHES_A_TICK;
        if searches {
            self.searches += 1;
            target =
                observer.nearest_enemy(&|slot| slot != shooter.slot() && !self.players[slot].is_npc && is_enemy(slot));
        }
        self.players[shooter.slot()].last_target = target.map(|target| target.0).or(last_target);
        let (track, looks_back) = (game.history.track(shooter.slot()), context.is_deliberate && first.is_some());
        let crosshair = match context.follows_view {
            true => {
                Crosshair::of(&shot.muzzle.ray, track, game.history.timeline(), context.earliest_fire_ms, looks_back)
            }
            false => Crosshair::Unknown,
        };
        self.observations.push(Observation {
            shooter,
            shot: shot.source.shot,
            context,
            takes_fine_aim: weapon.takes_fine_aim() && shot.directions.len() <= 1,
            distance: target.map(|target| target.1),
            is_thrown_away: searches && target.is_none(),
            is_off_view: (!matches!(crosshair, Crosshair::Unknown)).then_some(matches!(crosshair, Crosshair::Off)),
            hit: first
                .map(|first| observer.hit(first, if shot.camera.is_some() { Crosshair::Unknown } else { crosshair })),
        });
    }

    pub fn occlude(&mut self, shot: u64, occlusion: Occlusion) {
        self.occlusions.push((shot, occlusion));
    }

    /// The player's new score, unless the signal does not count.
    pub fn add_signal(&mut self, slot: usize, signal: Signal) -> Option<f64> {
        Some(&mut self.players[slot]).filter(|player| !player.is_npc)?.evidence.suspicion.add(signal)
    }

    /// Weighs the shots since the last tick.
    pub fn weigh(&mut self, game: &GameState, mut raised: impl FnMut(Raised)) {
        self.occlusions.sort_unstable_by_key(|wall| wall.0);
        for seen in &self.observations {
            let walls = &self.occlusions[self.occlusions.partition_point(|wall| wall.0 < seen.shot)..];
            let mut walls = walls.iter().take_while(|wall| wall.0 == seen.shot);
            let is_taken_back = seen
                .hit
                .zip(seen.distance)
                .is_some_and(|(hit, distance)| walls.any(|wall| wall.1.hides(hit.ray, distance)));
            if let Some(slot) = game.history.slot(seen.shooter).filter(|_| !is_taken_back) {
                self.players[slot].weigh(seen, &game.config, &mut raised);
            }
        }
        self.observations.clear();
        self.occlusions.clear();
        self.searches = 0;
    }

    /// Moves everyone up or down the ladder, and lets their scores decay. Gives each slot whose standing changed.
    pub fn tick(&mut self, config: &Config, elapsed_ms: f64, mut changed: impl FnMut(usize, Standing)) {
        let kept = suspicion::kept_after(elapsed_ms, config);
        for (slot, player) in self.players.iter_mut().enumerate() {
            if player.evidence.suspicion.is_raised()
                && let Some(standing) = player.evidence.suspicion.tick(kept, config)
            {
                changed(slot, standing);
            }
        }
    }
}

#[inline(always)]
fn excused_share(game: &GameState, shot: &Shot) -> Option<f64> {
    let has_secret_spread = shot.secret_cone(&game.weapons[shot.source.revision], &game.config).is_some();
    let share = math::max(game.config.max_favor_share, if has_secret_spread { SPREAD_FAVOR_SHARE } else { 0.0 });
    (shot.was_stale || has_secret_spread).then_some(share)
}
