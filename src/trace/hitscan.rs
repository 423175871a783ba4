//! One instant ray of a weapon.

use super::hit::{Hit, Impact};
use super::tracer::Tracer;
use crate::geometry::ray::Ray;
use crate::types::weapon::{Weapon, ZoneRule};

impl Tracer<'_> {
    /// The hitbox that counts, and where the ray ended if that is `wanted`.
    #[inline]
    pub fn hitscan(&mut self, weapon: &Weapon, ray: &Ray, wanted: bool) -> (Option<Hit>, Option<Impact>) {
        let (impact, first) = if wanted {
            let (impact, hit) = self.first_impact(ray, weapon.range);
            (Some(impact), hit)
        } else {
            (None, self.visible_player(ray, weapon.range))
        };
        match (first, weapon.zone_rule) {
            (Some(first), ZoneRule::Best) => {
                let best = self.best_zone(first, weapon, ray);
                (Some(best), impact.map(|_| self.impact_on_player(&best, ray)))
            }
            _ => (first, impact),
        }
    }

    /// The most valuable of one player's hitboxes on the ray that no geometry hides. Of equals, it is the nearest.
    fn best_zone(&mut self, first: Hit, weapon: &Weapon, ray: &Ray) -> Hit {
        let (slot, scenery, scratch) = (first.target.slot(), &self.history.scenery, &mut *self.scratch);
        let Some(body) = self.history.body(slot, &self.moment, &mut scratch.poses) else { return first };
        let rank = |hitbox: usize, distance: f32| (weapon.multiplier(&body.rig.hitboxes[hitbox].zone), -distance);
        let mut best = (usize::from(first.hitbox), first.distance);
        body.on_ray(ray, weapon.range, |hitbox, distance| {
            if rank(hitbox, distance) > rank(best.0, best.1)
                && !scenery.blocks(&self.moment, ray, distance, &mut scratch.scenery)
            {
                best = (hitbox, distance);
            }
        });
        self.hit(slot, best.0, ray, best.1)
    }
}
