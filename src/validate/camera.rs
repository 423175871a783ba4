//! Whether a third-person camera is near the shooter's eye, and in its sight.

use super::finding::{RejectReason, Rejection, Signal};
use super::notes::Check;
use super::shooter::Attempt;
use crate::record::scenery::SceneryScratch;
use crate::types::math;
use glam::Vec3;

/// `top_speed` is in world units a millisecond.
pub fn check(attempt: &Attempt, camera: Vec3, top_speed: f32, scratch: &mut SceneryScratch) -> Result<(), Rejection> {
    let (config, scenery) = (attempt.config, &attempt.history.scenery);
    let limit = config.length(config.max_camera_distance_studs) + top_speed * config.origin_lead_ms as f32;
    let mut nearest = f32::MAX;
    let note = |distance: f32| {
        attempt.notes.measured(Check::Camera, distance, limit);
        if distance <= limit {
            attempt.notes.made(Check::CameraSight);
        }
    };
    for eye in attempt.path().map(|waypoint| waypoint.eye) {
        nearest = math::min(nearest, eye.distance(camera));
        if eye.distance(camera) <= limit && scenery.is_clear(&attempt.times.moment, eye, camera, scratch) {
            note(eye.distance(camera));
            return Ok(());
        }
    }
    note(nearest);
    Err(if nearest <= limit {
        RejectReason::CameraBlocked
            .measuring(nearest, 0)
            .accusing(Signal::Camera, attempt.times.is_honoured(config) && config.origin_lead_ms == 0.0)
    } else {
        RejectReason::CameraTooFar
            .measuring(nearest, limit)
            .accusing(Signal::Camera, attempt.beyond_reach(nearest, limit, top_speed).is_some())
    })
}
