//! Whether a shot points somewhere that the shooter could have turned to.

use super::finding::{RejectReason, Rejection, Signal};
use super::notes::Check;
use super::path;
use super::shooter::Attempt;
use crate::types::math::{degrees_between, max};
use glam::Vec3;

/// The direction of a shooter's last accepted shot.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct ShotAim {
    direction: Vec3,
    received_ms: f64,
    requested_ms: f64,
    stretch: u16,
}

impl ShotAim {
    #[inline]
    pub fn of(attempt: &Attempt, direction: Vec3) -> Self {
        let (times, stretch) = (attempt.times, attempt.track().now().stretch);
        Self { direction, received_ms: times.received_ms, requested_ms: times.requested_ms, stretch }
    }

    /// Shots that a stall has bunched arrive together, but their own times still tell them apart.
    fn is_fresh_for(&self, next: &Self, fresh_ms: f64) -> bool {
        let apart_ms = max(next.received_ms - self.received_ms, (next.requested_ms - self.requested_ms).abs());
        self.stretch == next.stretch && apart_ms <= fresh_ms
    }
}

#[inline]
pub fn check(attempt: &Attempt, shot: &ShotAim, earlier: Option<&ShotAim>, limit: f32) -> Result<(), Rejection> {
    if limit >= 180.0 {
        return Ok(());
    }
    let (times, track, fresh_ms) = (attempt.times, attempt.track(), attempt.config.aim_fresh_ms);
    attempt.notes.made(Check::Aim);
    let step_from = |aim: Vec3| {
        let step = degrees_between(aim, shot.direction);
        attempt.notes.measured(Check::Aim, step, limit);
        Some(step).filter(|&step| step > limit)
    };
    let reject =
        |step: f32, guilty| Err(RejectReason::AimSnap.measuring(step, limit).accusing(Signal::SnapAim, guilty));

    // A shot that was held up on the way is older than the latest aim, so any aim since it was fired will do.
    if times.received_ms - track.aim_changed_ms <= fresh_ms
        && let Some(step) = track.now().known_aim().and_then(step_from)
        && attempt.path().filter_map(|waypoint| waypoint.aim).all(|aim| step_from(aim).is_some())
    {
        return reject(step, times.requested_ms >= times.moment.time_ms - fresh_ms);
    }
    match earlier
        .filter(|earlier| earlier.is_fresh_for(shot, fresh_ms))
        .and_then(|earlier| step_from(earlier.direction))
    {
        Some(step) => reject(step, times.is_claimed),
        None => Ok(()),
    }
}

/// Whether a shot is further from any aim of the last input interval than the angle of this cosine.
#[inline]
pub fn is_sudden(attempt: &Attempt, direction: Vec3, cosine: f32) -> bool {
    let since_ms = attempt.times.received_ms - attempt.config.aim_fresh_ms;
    path::backwards(attempt.track(), attempt.history.timeline.frames(), since_ms)
        .any(|waypoint| waypoint.aim.is_some_and(|aim| aim.dot(direction) < cosine))
}
