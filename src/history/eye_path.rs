//! Where a player's eye has lately been.

use super::timeline::Frame;
use super::track::Track;
use crate::types::math;
use glam::Vec3;

#[derive(Clone, Copy)]
pub struct Waypoint {
    pub eye: Vec3,
    pub aim: Option<Vec3>,
    pub page: usize,
    pub time_ms: f64,
    /// There is no path between two waypoints whose counts differ.
    pub teleport_count: u16,
}

impl Waypoint {
    #[inline(always)]
    fn at(track: &Track, page: usize, time_ms: f64) -> Self {
        let state = track.at(page);
        Self { eye: state.eye, aim: state.known_aim(), page, time_ms, teleport_count: state.teleport_count }
    }

    /// Of the pose since the last tick.
    #[inline(always)]
    pub fn latest(track: &Track, frames: &[Frame]) -> Self {
        Self::at(track, track.now_page(), frames.last().map_or(0.0, |frame| frame.time_ms))
    }
}

/// From the pose since the last tick back to `start_ms`, and never back into an earlier life.
#[inline]
pub fn backwards<'a>(
    track: &'a Track,
    frames: &'a [Frame],
    start_ms: f64,
    crosses_teleports: bool,
) -> impl Iterator<Item = Waypoint> + 'a {
    let is_on_path = move |page| {
        let (state, now) = (track.at(page), track.now());
        state.exists && (state.teleport_count == now.teleport_count || (crosses_teleports && state.life == now.life))
    };
    let recorded = (0..frames.len()).rev().map_while(move |at| {
        let (frame, later) = (&frames[at], frames.get(at + 1));
        let point = is_on_path(frame.page).then(|| Waypoint::at(track, frame.page, frame.time_ms))?;
        match later.map(|later| (later.time_ms, track.at(later.page))) {
            Some((later_ms, _)) if later_ms <= start_ms => None,
            Some((later_ms, later)) if frame.time_ms < start_ms && later.teleport_count == point.teleport_count => {
                let blend = (start_ms - frame.time_ms) / (later_ms - frame.time_ms);
                Some(Waypoint { eye: math::lerp(point.eye, later.eye, blend as f32), time_ms: start_ms, ..point })
            }
            _ => Some(point),
        }
    });
    core::iter::once(Waypoint::latest(track, frames)).chain(recorded)
}
