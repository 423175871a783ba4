//! The instant rays of a weapon.

use super::hit::{Hit, Impact, Strike};
use super::penetration::Passage;
use super::spread;
use super::tracer::Tracer;
use crate::geometry::ray::Ray;
use crate::types::math::{self, AimFrame};
use crate::types::weapon::{Spread, Weapon, ZoneRule};
use alloc::vec::Vec;
use glam::Vec3;

/// What one shot's rays have met. The lists are reused from shot to shot.
#[derive(Default)]
pub struct Volley {
    pub rays: Vec<Ray>,
    pub strikes: Vec<Strike>,
    passage: Passage,
}

impl Volley {
    /// Lays a weapon's rays out about an aim and its up.
    #[inline(always)]
    pub fn spread(&mut self, weapon: &Weapon, (aim, up): (Ray, Option<Vec3>), scale: f32, seed: f64) {
        self.rays.clear();
        let Some(spread) = weapon.pattern() else { return self.rays.push(aim) };
        let degrees = math::min(spread.degrees * if weapon.melee.is_some() { 1.0 } else { scale }, 360.0);
        let (frame, spread) = (AimFrame::new(aim.direction, up), Spread { degrees, ..spread });
        let direction = |ray| spread::ray_direction(&frame, &spread, seed, ray);
        self.rays.extend((0..spread.count).map(|ray| Ray { direction: direction(ray), ..aim }));
    }
}

impl Tracer<'_> {
    /// Traces each of the volley's rays. `stops` says whether a player ends a ray that could pass through them.
    #[inline]
    pub fn hitscan(
        &mut self,
        weapon: &Weapon,
        volley: &mut Volley,
        mut impacts: Option<&mut Vec<Impact>>,
        stops: &dyn Fn(&Hit) -> bool,
    ) {
        volley.strikes.clear();
        let is_plain =
            weapon.ray_radius() == 0.0 && weapon.penetration.is_none() && weapon.zone_rule == ZoneRule::First;
        for index in 0..volley.rays.len() {
            let ray = volley.rays[index];
            if is_plain && impacts.is_none() {
                volley.strikes.extend(self.visible_player(&ray, weapon.range).map(|hit| Strike::new(hit, index, 1.0)));
            } else {
                let end = self.pierce(weapon, index, volley, stops);
                if let Some(impacts) = &mut impacts {
                    impacts.push(match end {
                        Some(hit) => self.impact_on_player(&hit, &ray, weapon.ray_radius()),
                        None => Impact::on_scenery(volley.passage.stop, &ray, weapon.range),
                    });
                }
            }
        }
        if weapon.melee.is_some() {
            keep_one_for_each_player(&mut volley.strikes);
        }
    }

    /// Follows one ray through all that it can pass, and returns the hit that ended it, if one did.
    #[inline(never)]
    fn pierce(
        &mut self,
        weapon: &Weapon,
        index: usize,
        volley: &mut Volley,
        stops: &dyn Fn(&Hit) -> bool,
    ) -> Option<Hit> {
        let (ray, passage, piercing) = (&volley.rays[index], &mut volley.passage, weapon.penetration.as_ref());
        let depths = piercing.map_or(&[][..], |piercing| &piercing.materials);
        passage.follow(&self.history.scenery, &self.moment, (ray, weapon.range), depths, &mut self.scratch.scenery);
        self.gather((ray, passage.stop.map_or(weapon.range, |stop| stop.distance), weapon.ray_radius()), None);
        let (mut bodies_left, mut kept) = (piercing.map_or(0, |piercing| piercing.players), 1.0);
        loop {
            let hit = self.take_nearest(weapon, |distance| passage.reaches(distance))?;
            volley.strikes.push(Strike::new(hit, index, kept * passage.power_at(hit.distance)));
            if bodies_left == 0 || stops(&hit) {
                return Some(hit);
            }
            bodies_left -= 1;
            kept *= piercing.and_then(|piercing| piercing.kept_per_player).unwrap_or(1.0);
        }
    }

    /// Third person: turns the muzzle's ray towards whatever is under the crosshair.
    ///
    /// The camera's ray starts level with the muzzle, so that nothing behind the shooter is aimed at. The point is taken
    /// a hair inside what it met, so that a ray from another side meets that too.
    pub fn converge(&mut self, muzzle: Ray, camera: Vec3, range: f32, hair: f32) -> Ray {
        let sight = Ray { origin: camera, ..muzzle };
        let level = math::max(0.0, (muzzle.origin - camera).dot(muzzle.direction));
        let end = self.first_impact(&Ray { origin: sight.at(level), ..sight }, range);
        Ray::between(muzzle.origin, end.position - end.normal * hair).map_or(muzzle, |(ray, _)| ray)
    }
}

/// Of a swing's rays that met one player, the nearest counts.
fn keep_one_for_each_player(strikes: &mut Vec<Strike>) {
    for at in (0..strikes.len()).rev() {
        let rank = |strike: &Strike| (strike.hit.distance, strike.ray);
        if strikes.iter().any(|other| other.hit.target == strikes[at].hit.target && rank(other) < rank(&strikes[at])) {
            strikes.remove(at);
        }
    }
}
