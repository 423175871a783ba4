//! Which players a capture holds.

use super::region::ShotRegion;
use super::shot::PastShot;
use super::states::StateWriter;
use crate::capture::format::capture::Player;
use crate::engine::attack::Deed;
use crate::history::state::{PoseKind, TickState};
use crate::trace::flight;
use crate::types::bounds::Bounds;
use crate::types::id::PlayerHandle;
use crate::types::transform::Transform;
use alloc::vec::Vec;
use glam::Vec3;

pub struct ChosenPlayer {
    pub slot: usize,
    /// They are kept throughout the history, and not only at the shot's own time, the present and the time that it asked for.
    is_followed: bool,
}

/// The shooter, those whom the shot names or hit, whoever it was aimed at, and those near its way. By slot.
pub fn choose(shot: &PastShot, region: &ShotRegion) -> Vec<ChosenPlayer> {
    let (history, shooter, attack) = (shot.engine.history(), shot.shooter_slot(), &shot.logged.attack);
    if shooter.is_none() && attack.is_none() {
        return Vec::new();
    }
    let bounds_at = |slot: usize, at: usize| {
        shot.moments.get(at).and_then(|moment| history.track(slot).sweep(moment.older, moment.newer, history.rigs()))
    };
    let is_among = |players: &[PlayerHandle], slot| players.iter().any(|&player| shot.slot(player) == Some(slot));
    let named: Vec<_> =
        shot.request.claim().targets().chain(shot.verdict.hits.iter().map(|hit| hit.hit.target)).collect();
    let by = attack.as_ref().and_then(|attack| attack.cause.by).map(PlayerHandle::slot);
    let targets = (0..history.slots()).filter(|&slot| Some(slot) != shooter && !is_among(&shot.request.ignore, slot));
    let slopes = targets.filter_map(|slot| {
        let slopes = [0, 2].into_iter().filter_map(|at| region.slope_to(bounds_at(slot, at)?));
        Some((slopes.map(f32::to_bits).min()?, slot))
    });
    let aimed_at = slopes.min().map(|(_, slot)| slot).filter(|_| named.is_empty() && attack.is_none());
    let seen = shot.request.claim.seen.and_then(|seen| shot.slot(seen.target));
    let choose = |slot: usize| {
        let ends = (0..shot.tested_moments().len()).filter_map(|at| bounds_at(slot, at));
        let is_near = ends.reduce(Bounds::spanning).is_some_and(|bounds| region.touches(bounds));
        let was_seen_near = bounds_at(slot, 2).is_some_and(|bounds| region.touches(bounds));
        let is_followed =
            [aimed_at, by, seen].contains(&Some(slot)) || is_among(&named, slot) || (is_near && shot.flies());
        (is_followed || is_near || was_seen_near || Some(slot) == shooter).then_some(ChosenPlayer { slot, is_followed })
    };
    (0..history.slots()).filter_map(choose).collect()
}

impl ChosenPlayer {
    pub fn stored(&self, shot: &PastShot, region: &ShotRegion, states: &mut StateWriter) -> Player {
        let (history, &Self { slot, is_followed }) = (shot.engine.history(), self);
        let (then, present) = (shot.log.player_then(shot.logged, slot), history.track(slot).now());
        let (past, now) = if shot.shooter_slot() == Some(slot) {
            let (state, anchor) = shot.shooter_state();
            (states.shooter(slot), states.eye_only(&state, anchor))
        } else {
            let moments = if is_followed { &shot.moments } else { &shot.moments[..shot.moments.len().min(3)] };
            let now = then.map_or(*present, |then| TickState {
                exists: then.exists,
                alive: then.alive,
                life: then.life,
                ..*present
            });
            let now = as_damaged(shot, slot, now);
            (
                states.target(slot, moments, is_followed, shot.flies()),
                states.eye_only(&TickState { eye_is_reported: false, ..now }, Vec3::ZERO),
            )
        };
        let team = then.map_or(shot.engine.status(slot).team.id(), |then| &then.team).clone();
        let is_flown_at = self.is_followed && shot.shooter_slot() != Some(slot);
        let exact = is_flown_at
            .then(|| states.exact(slot, steps_within_reach(shot, region, slot)))
            .filter(|exact| !exact.is_empty());
        Player { id: history.id_in(slot).clone(), team, past, now, exact }
    }
}

/// The host's damage finds a life that has begun since the last tick in its present pose, which may have changed since.
fn as_damaged(shot: &PastShot, slot: usize, now: TickState) -> TickState {
    let is_damage = shot.logged.attack.as_ref().is_some_and(|attack| matches!(attack.deed, Deed::Damage { .. }));
    let hit =
        shot.verdict.hits.first().map(|hit| hit.hit).filter(|hit| is_damage && shot.slot(hit.target) == Some(slot));
    hit.map_or(now, |hit| TickState {
        root: Transform { position: hit.position, ..now.root },
        rig: hit.rig,
        kind: TickState::ABSENT.kind,
        ..now
    })
}

/// The times at which a projectile's steps begin and end, once it could be near a player.
fn steps_within_reach<'a>(shot: &'a PastShot, region: &'a ShotRegion, slot: usize) -> impl Iterator<Item = f64> + 'a {
    let (history, config) = (shot.engine.history(), shot.config);
    let (speed, start_ms) =
        (shot.weapon().and_then(|weapon| weapon.projectile).map(|flying| flying.speed), shot.logged.answer.view_ms);
    let times_ms = core::iter::successors(speed.map(|_| start_ms), |&time_ms| {
        flight::step_end_ms(&shot.timeline, time_ms, config)
    });
    times_ms.filter(move |&time_ms| {
        let flown = speed.unwrap_or(0.0) * 0.001 * (time_ms - start_ms + 2.0 * config.tick_ms()) as f32;
        let bounds =
            shot.timeline.moment(time_ms).and_then(|at| history.track(slot).sweep(at.older, at.newer, history.rigs()));
        bounds.is_some_and(|bounds| region.is_within(bounds, flown))
    })
}

/// For each tick, whether everyone who was near the shot's way between it and its neighbours is stored as they were.
pub fn whole_ticks(shot: &PastShot, region: &ShotRegion, chosen: &[ChosenPlayer], stored: &[Player]) -> Vec<bool> {
    let (history, frames) = (shot.engine.history(), shot.timeline.frames());
    let sampled: Vec<_> = frames.iter().filter(|frame| shot.timeline.is_sampled(frame)).collect();
    let is_whole = |tick: usize| {
        let (page, time_ms) = (frames[tick].page, frames[tick].time_ms);
        let before = sampled.iter().rfind(|other| other.time_ms < time_ms).map_or(page, |other| other.page);
        let after = sampled.iter().find(|other| other.time_ms > time_ms).map_or(page, |other| other.page);
        (0..history.slots()).all(|slot| {
            let (track, past) =
                (history.track(slot), chosen.iter().position(|one| one.slot == slot).map(|at| &stored[at].past));
            let is_near =
                |(from, to)| track.sweep(from, to, history.rigs()).is_some_and(|bounds| region.touches(bounds));
            // At the shot's own ticks, an animation is stored as the shot met it.
            let is_met =
                !shot.flies() && shot.moments.first().is_some_and(|met| [met.older, met.newer].contains(&page));
            let is_true = !(is_met && matches!(track.at(page).kind, PoseKind::Animated(_)));
            let is_stored = past.is_some_and(|past| past.iter().any(|kept| kept.0 as usize == tick));
            (is_stored && is_true)
                || shot.shooter_slot() == Some(slot)
                || ![(before, page), (page, after)].into_iter().any(is_near)
        })
    };
    (0..frames.len()).map(is_whole).collect()
}
