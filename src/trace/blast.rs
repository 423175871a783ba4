//! Whom a blast reaches, and for how much.

use super::hit::Hit;
use super::shape_cast::ShapeCast;
use super::tracer::Tracer;
use crate::geometry::collider::Collider;
use crate::geometry::ray::Ray;
use crate::types::ballistics::Splash;
use crate::types::config::Config;
use crate::types::math;
use glam::Vec3;

/// A blast is no point: it also reaches what can be seen from this far above it, over a kerb or a step.
const RISE_STUDS: f32 = 1.0;

impl Tracer<'_> {
    /// Each player's nearest point that is within the radius of `centre` and in its sight, with the damage there.
    pub fn blast(&mut self, centre: Vec3, splash: Splash, config: &Config) -> impl Iterator<Item = (Hit, f64)> {
        let (up, rise) =
            (Ray { origin: centre, direction: Vec3::Y }, math::min(config.length(RISE_STUDS), splash.radius));
        let ceiling = self.history.geometry().cast(Some(&self.moment), &up, rise, &mut self.scratch.geometry);
        let (ball, top) =
            (Collider::ball(centre, splash.radius), up.at(ceiling.map_or(rise, |ceiling| 0.5 * ceiling.distance)));
        self.collect_touched(ShapeCast { obeys_shields: true, ..ShapeCast::standing(&ball, &[centre, top]) });
        self.scratch.volumes.push(ball);
        self.scratch.contacts.iter().rev().map(move |&hit| {
            let outward = f64::from(math::min(hit.distance / splash.radius, 1.0));
            (hit, splash.damage * ((1.0 - outward) + splash.minimum * outward))
        })
    }

    /// A point on a surface sees nothing, so it is moved just off: upwards, if that will do.
    pub fn off_surfaces(&mut self, point: Vec3, config: &Config) -> Vec3 {
        let (geometry, gap) = (self.history.geometry(), config.epsilon_at(point));
        let ways = [Vec3::ZERO, Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Y];
        let mut is_free = |point: Vec3| {
            Vec3::AXES.iter().all(|&axis| {
                geometry.is_clear(&self.moment, point - axis * gap, point + axis * gap, &mut self.scratch.geometry)
            })
        };
        ways.into_iter().map(|way| point + way * 2.0 * gap).find(|&point| is_free(point)).unwrap_or(point)
    }
}
