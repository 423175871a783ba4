//! What the checks are given.

use super::check_log::Checks;
use super::claim::ShotClaim;
use super::time::Times;
use crate::geometry::ray::Ray;
use crate::history::History;
use crate::history::eye_path::{self, Waypoint};
use crate::history::rider::Rider;
use crate::history::track::Track;
use crate::types::cadence::RecoilStep;
use crate::types::config::Config;
use crate::types::math::{self, AimFrame};
use crate::types::weapon::Weapon;
use glam::Vec3;

/// A velocity is measured over this long, since poses may come less often than ticks.
const VELOCITY_MS: f64 = 100.0;

/// A well-formed claim whose time has been bounded, and what it is checked against.
pub struct CheckInput<'a> {
    pub config: &'a Config,
    pub history: &'a History,
    pub slot: usize,
    pub claim: &'a ShotClaim<'a>,
    pub times: &'a Times,
    pub checks: Checks<'a>,
}

impl CheckInput<'_> {
    #[inline]
    pub fn track(&self) -> &Track {
        self.history.track(self.slot)
    }

    #[inline]
    pub fn path(&self) -> impl Iterator<Item = Waypoint> {
        // A client fires from its old place until it hears of a teleport. It must say when it fired, to be believed.
        let crosses_teleports = self.claim.client_time_ms.is_some();
        eye_path::backwards(
            self.track(),
            self.history.timeline().frames(),
            self.times.earliest_fire_ms,
            crosses_teleports,
        )
    }

    /// The shooter's, as the newest ticks show it, in world units a millisecond.
    pub(super) fn velocity(&self) -> Vec3 {
        let timeline = self.history.timeline();
        let ends =
            timeline.newest_ms().and_then(|now_ms| timeline.moment(now_ms - VELOCITY_MS).zip(timeline.moment(now_ms)));
        ends.and_then(|(from, to)| self.history.velocity_across(self.slot, &from, &to, Vec3::ZERO)).unwrap_or_default()
    }

    /// How far an honest point could be from the shooter's path, if `gap` is more than that. A stalled client is
    /// wherever it could have run to since, or wherever it was before a teleport.
    pub(super) fn beyond_reach(&self, gap: f32, tolerance: f32, top_speed: f32) -> Option<f32> {
        let since_ms = math::min(self.times.requested_ms, self.times.received_ms - self.config.longest_rewind_ms());
        let reach =
            tolerance + math::max(top_speed, self.velocity().length()) * (self.times.received_ms - since_ms) as f32;
        (gap > reach && !self.track().teleported_since(since_ms)).then_some(reach)
    }
}

/// Where a shot starts and points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Muzzle {
    pub ray: Ray,
    pub up: Option<Vec3>,
    /// The weapon's offset from the eye, in the aim's frame and in the world.
    pub local_offset: Vec3,
    pub offset: Vec3,
    /// How far it is in front of the eye, along the ray. A player within that length is hit, though the ray starts past them.
    pub barrel: f32,
    /// How far it may be turned towards a camera's crosshair.
    pub max_turn_degrees: f32,
    /// None unless there are moving solids near the shooter that are not where the view time has them.
    pub rider: Option<Rider>,
    pub recoil: RecoilStep,
}

/// Where on the shooter's path an origin was found to be.
#[derive(Clone, Copy)]
pub struct Origin {
    pub eye: Vec3,
    pub gap: f32,
    pub rider: Option<Rider>,
}

impl Muzzle {
    /// What the claim leaves out comes from the latest pose.
    #[inline(always)]
    pub fn of(input: &CheckInput, weapon: &Weapon) -> Self {
        let (claim, now) = (input.claim, input.track().now());
        let direction = claim.direction.unwrap_or_else(|| now.facing()).normalize();
        let (up, local) = (claim.up.filter(|_| input.config.allow_roll), weapon.muzzle_offset);
        let offset = if local == Vec3::ZERO { local } else { AimFrame::new(direction, up).to_world(local) };
        let ray = Ray { origin: claim.origin.unwrap_or_else(|| now.eye + offset), direction };
        Self {
            ray,
            up,
            local_offset: local,
            offset,
            barrel: math::max(0.0, -local.z),
            max_turn_degrees: 180.0,
            rider: None,
            recoil: RecoilStep::default(),
        }
    }

    /// An origin that is further forward than the weapon's offset has a longer barrel, within the tolerance.
    #[inline(always)]
    pub(super) fn place(&mut self, origin: Origin, config: &Config) {
        let (ahead, most) = (
            (self.ray.origin - origin.eye).dot(self.ray.direction),
            self.barrel + config.length(config.origin_tolerance_studs),
        );
        (self.barrel, self.rider) = (math::clamp(ahead, self.barrel, most), origin.rider);
    }
}
