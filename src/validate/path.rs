//! Where a shooter's eye has lately been.

use crate::record::timeline::Frame;
use crate::record::track::Track;
use crate::types::math;
use glam::Vec3;

#[derive(Clone, Copy)]
pub struct Waypoint {
    pub eye: Vec3,
    pub aim: Option<Vec3>,
    pub page: usize,
}

/// From the pose since the last tick back to `start_ms`, and never back past a teleport.
#[inline]
pub fn backwards<'a>(track: &'a Track, frames: &'a [Frame], start_ms: f64) -> impl Iterator<Item = Waypoint> + 'a {
    let waypoint = |page| Waypoint { eye: track.record(page).eye, aim: track.record(page).known_aim(), page };
    let same_stretch = |page| track.record(page).exists && track.record(page).stretch == track.now().stretch;
    let recorded = (0..frames.len()).rev().map_while(move |at| {
        let (frame, later) = (&frames[at], frames.get(at + 1));
        let point = same_stretch(frame.page).then(|| waypoint(frame.page))?;
        match later {
            Some(later) if later.time_ms <= start_ms => None,
            Some(later) if frame.time_ms < start_ms => {
                let blend = (start_ms - frame.time_ms) / (later.time_ms - frame.time_ms);
                Some(Waypoint { eye: math::lerp(point.eye, track.record(later.page).eye, blend as f32), ..point })
            }
            _ => Some(point),
        }
    });
    core::iter::once(waypoint(track.now_page())).chain(recorded)
}
