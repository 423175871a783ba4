//! What is remembered of a shooter from one claim to the next, and the checks that use it.

use super::aim::{self, ShotAim};
use super::claim::Claim;
use super::finding::{RejectReason, Rejection};
use super::origin::OriginCheck;
use super::path::{self, Waypoint};
use super::sequence::Sequences;
use super::time::{Arrival, Times};
use crate::geometry::ray::Ray;
use crate::record::history::History;
use crate::record::scenery::SceneryScratch;
use crate::record::timeline::Timeline;
use crate::record::track::Track;
use crate::types::config::Config;
use crate::types::math::{AimFrame, FORWARD};
use crate::types::weapon::Weapon;
use glam::Vec3;

/// A well-formed claim whose time has been bounded, and what it is checked against.
pub struct Attempt<'a> {
    pub config: &'a Config,
    pub history: &'a History,
    pub slot: usize,
    pub claim: &'a Claim<'a>,
    pub times: &'a Times,
}

impl Attempt<'_> {
    #[inline]
    pub fn track(&self) -> &Track {
        &self.history.players[self.slot]
    }

    #[inline]
    pub(super) fn path(&self) -> impl Iterator<Item = Waypoint> {
        path::backwards(self.track(), self.history.timeline.frames(), self.times.earliest_fire_ms)
    }
}

/// Where a shot starts and points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Muzzle {
    pub ray: Ray,
    pub up: Option<Vec3>,
}

#[derive(Default)]
pub struct Shooter {
    pub round_trip_ms: Option<f64>,
    pub max_speed_studs: Option<f32>,
    pub max_aim_step_degrees: Option<f32>,
    sequences: Sequences,
    round_trip_at_last_shot_ms: f64,
    last_aim: Option<ShotAim>,
}

impl Shooter {
    /// Uses up the claim's sequence number, and bounds its time.
    #[inline]
    pub fn admit(
        &mut self,
        claim: &Claim,
        received_ms: f64,
        config: &Config,
        timeline: &Timeline,
    ) -> Result<Times, Rejection> {
        timeline.newest_ms().ok_or(RejectReason::NoHistory)?;
        let floor_ms = self.sequences.take(claim.sequence, config.reorder_window)?;
        let round_trip_ms = self.round_trip_ms.unwrap_or(0.0);
        let latency_growth_ms = round_trip_ms - core::mem::replace(&mut self.round_trip_at_last_shot_ms, round_trip_ms);
        let arrival = Arrival { received_ms, round_trip_ms: self.round_trip_ms, floor_ms, latency_growth_ms };
        let times = Times::bound(claim, &arrival, config, timeline).ok_or(RejectReason::NoHistory)?;
        self.sequences.raise_floor(claim.sequence, times.floor_ms);
        Ok(times)
    }

    /// In world units a millisecond.
    #[inline]
    pub fn top_speed(&self, config: &Config) -> f32 {
        config.length(self.max_speed_studs.unwrap_or(config.max_speed_studs)) * 0.001
    }

    /// Fills in what the claim left out, and checks the origin and the aim.
    #[inline]
    pub fn take_aim(
        &mut self,
        attempt: &Attempt,
        weapon: &Weapon,
        scratch: &mut SceneryScratch,
    ) -> Result<Muzzle, Rejection> {
        let (&Attempt { config, claim, .. }, now) = (attempt, attempt.track().now());
        let direction = claim.direction.or(now.known_aim()).unwrap_or_else(|| now.root.rotation * FORWARD).normalize();
        let (up, local) = (claim.up.filter(|_| config.allow_roll), weapon.muzzle_offset);
        let offset = if local == Vec3::ZERO { local } else { AimFrame::new(direction, up).to_world(local) };
        let ray = Ray { origin: claim.origin.unwrap_or(now.eye + offset), direction };
        OriginCheck { attempt, ray, offset: (local, offset), top_speed: self.top_speed(config) }.run(scratch)?;

        let (shot, limit) =
            (ShotAim::of(attempt, direction), self.max_aim_step_degrees.unwrap_or(config.max_aim_step_degrees));
        aim::check(attempt, &shot, self.last_aim.as_ref(), limit)?;
        self.last_aim = Some(shot);
        Ok(Muzzle { ray, up })
    }
}
