//! Grants a claimed target that the server's trace narrowly missed, in casual play.

use crate::geometry::ray::Ray;
use crate::record::body::Body;
use crate::record::timeline::Moment;
use crate::trace::hit::{Hit, Strike};
use crate::trace::hitscan::Volley;
use crate::trace::tracer::Tracer;
use crate::types::config::Config;
use crate::types::id::PlayerHandle;
use crate::types::math;
use crate::types::options::{FavorShooterMode, Mode};
use crate::types::weapon::Weapon;
use crate::validate::finding::{Finding, Signal};
use alloc::vec::Vec;
use glam::Vec3;

pub struct Review<'a, 'b> {
    pub tracer: &'a mut Tracer<'b>,
    pub config: &'a Config,
    pub weapon: &'a Weapon,
    pub volley: &'a mut Volley,
    /// The middle of the spread.
    pub aim: Ray,
    pub camera: Option<Vec3>,
    /// The moments before and after, from which a target's speed is taken.
    pub around: [Moment; 2],
    /// The targets were tested at the time that the client asked for, so it saw what the server sees.
    pub time_was_honoured: bool,
    pub findings: &'a mut Vec<Finding>,
}

/// The point of a player that is nearest to something.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub gap: f32,
    pub point: Vec3,
    /// The nearest hitbox in the `body` zone, or in any if there is none.
    body_hitbox: usize,
}

impl Nearest {
    /// `measure` gives a hitbox's gap and its point.
    pub fn of(body: &Body, measure: impl Fn(usize) -> (f32, Vec3)) -> Self {
        let (mut nearest, mut best_body) =
            (Self { gap: f32::MAX, point: Vec3::ZERO, body_hitbox: 0 }, (true, f32::MAX));
        for (hitbox, definition) in body.rig.hitboxes.iter().enumerate() {
            let (gap, point) = measure(hitbox);
            if gap < nearest.gap {
                (nearest.gap, nearest.point) = (gap, point);
            }
            if (definition.zone != "body", gap) < best_body {
                (best_body, nearest.body_hitbox) = ((definition.zone != "body", gap), hitbox);
            }
        }
        nearest
    }
}

impl Review<'_, '_> {
    pub fn claimed_target(&mut self, target: PlayerHandle) {
        if self.volley.strikes.iter().any(|strike| strike.hit.target == target) {
            return;
        }
        let Some(slot) = self.slot_of(target) else { return };
        let Some(body) = self.tracer.history.body(slot, &self.tracer.moment, &mut self.tracer.scratch.poses) else {
            return;
        };
        let aside =
            |ray: &Ray| (body.place(0).position - ray.origin).reject_from_normalized(ray.direction).length_squared();
        let rays = self.volley.rays.iter().enumerate();
        let Some((index, &ray)) = rays.reduce(|a, b| if aside(b.1) < aside(a.1) { b } else { a }) else { return };
        let nearest = Nearest::of(&body, |hitbox| body.nearest_to_ray(hitbox, &ray, self.weapon.range));
        let distance = nearest.point.distance(ray.origin);
        if self.can_accuse_of_hiding() && self.is_hidden(slot, nearest.point) && self.is_hidden_where_aimed(slot) {
            self.findings.push(Signal::HiddenTarget.found(distance, 0));
        } else if nearest.gap - self.weapon.ray_radius() <= self.plausible_miss(slot, distance, ray.direction) {
            self.grant(slot, index, &nearest);
        }
    }

    /// A client that cannot know its spread claims whom the middle of it met.
    fn is_hidden_where_aimed(&mut self, slot: usize) -> bool {
        let Some(body) = self.tracer.history.body(slot, &self.tracer.moment, &mut self.tracer.scratch.poses) else {
            return false;
        };
        let aimed = Nearest::of(&body, |hitbox| body.nearest_to_ray(hitbox, &self.aim, self.weapon.range)).point;
        self.is_hidden(slot, aimed)
    }

    pub(super) fn slot_of(&self, target: PlayerHandle) -> Option<usize> {
        self.tracer
            .history
            .players
            .remembered(target.0)
            .filter(|_| !self.tracer.passes.through(target))
            .map(|_| target.slot())
    }

    /// A piercing weapon may honestly be aimed at someone behind cover.
    pub(super) fn can_accuse_of_hiding(&self) -> bool {
        self.time_was_honoured && self.weapon.penetration.is_none()
    }

    /// A small angle, or what the target covers while clocks disagree. Movement `along` the ray explains no miss.
    pub(super) fn plausible_miss(&self, slot: usize, distance: f32, along: Vec3) -> f32 {
        let (config, history) = (self.config, self.tracer.history);
        let by_angle = distance * libm::sinf(config.favor_shooter_degrees.to_radians());
        let speed =
            |other| history.velocity_across(slot, [&self.tracer.moment, other], along).map_or(0.0, Vec3::length);
        let by_speed = math::max(speed(&self.around[0]), speed(&self.around[1])) * config.latency_tolerance_ms as f32;
        math::min(math::max(by_angle, by_speed), config.length(config.favor_shooter_tolerance_studs))
    }

    /// Whether neither geometry nor another player is between the muzzle and a point of the target.
    fn is_in_sight(&mut self, target: PlayerHandle, point: Vec3) -> bool {
        Ray::between(self.aim.origin, point).is_none_or(|(ray, length)| {
            !self.tracer.is_blocked(&ray, length)
                && self.tracer.nearest_player(&ray, length).is_none_or(|hit| hit.target == target)
        })
    }

    /// Whether geometry hides `point` and the middle of every hitbox, from the muzzle and from the camera.
    pub(super) fn is_hidden(&mut self, slot: usize, point: Vec3) -> bool {
        let Tracer { history, moment, scratch, .. } = &mut *self.tracer;
        history.body(slot, moment, &mut scratch.poses).is_some_and(|body| {
            let mut points = (0..body.shapes.len()).map(|hitbox| body.place(hitbox).position).chain([point]);
            let eyes = [Some(self.aim.origin), self.camera];
            !points.any(|point| {
                eyes.iter().flatten().any(|&eye| history.scenery.is_clear(moment, eye, point, &mut scratch.scenery))
            })
        })
    }

    /// A shot has one grant at most, or a shotgun would have no spread. It takes the place of whatever that ray met
    /// behind the target; a hit in front of it stands instead.
    pub(super) fn grant(&mut self, slot: usize, ray: usize, nearest: &Nearest) {
        let (config, distance) = (self.config, nearest.point.distance(self.aim.origin));
        let hit =
            Hit::new(self.tracer.history, &self.tracer.moment, (slot, nearest.body_hitbox), distance, nearest.point);
        let on_this_ray = |strike: &Strike| strike.ray as usize == ray;
        if config.mode == Mode::Casual
            && config.favor_shooter_mode == FavorShooterMode::CasualOnly
            && (nearest.point - self.aim.origin).dot(self.volley.rays[ray].direction) > 0.0
            && !self.volley.strikes.iter().any(|strike| strike.favored)
            && distance <= self.weapon.range + self.weapon.ray_radius()
            && !self.volley.strikes.iter().any(|strike| on_this_ray(strike) && strike.hit.distance <= distance)
            && self.is_in_sight(hit.target, nearest.point)
        {
            let strikes = &mut self.volley.strikes;
            strikes.retain(|strike| !on_this_ray(strike));
            let at = strikes.partition_point(|strike| (strike.ray as usize) < ray);
            strikes.insert(at, Strike { favored: true, ..Strike::new(hit, ray, 1.0) });
        }
    }
}

/// Which of a shooter's last 32 hitting shots owed a hit to favour.
#[derive(Default)]
pub struct Reliance {
    favored: u32,
    shots: u32,
}

impl Reliance {
    #[inline]
    pub fn note(&mut self, strikes: &[Strike], config: &Config) -> Option<Finding> {
        let favored = strikes.first().map(|_| strikes.iter().all(|strike| strike.favored))?;
        (self.favored, self.shots) = (self.favored << 1 | u32::from(favored), math::min(self.shots + 1, u32::BITS));
        let share = f64::from(self.favored.count_ones()) / f64::from(self.shots);
        let relies = favored && self.shots >= u32::BITS / 2 && share > config.max_favor_share;
        relies.then(|| Signal::FavorReliance.found(share, config.max_favor_share))
    }
}
