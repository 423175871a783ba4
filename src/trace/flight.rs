//! One projectile, stepped through history and then along with the present.

use super::hit::{Hit, Impact, Struck};
use super::tracer::Tracer;
use crate::geometry::ray::{Cast, Ray};
use crate::history::geometry::{Surface, SurfaceHit};
use crate::history::timeline::{Moment, Timeline};
use crate::types::ballistics::Projectile;
use crate::types::config::Config;
use crate::types::math;
use crate::types::weapon::Weapon;
use glam::Vec3;

#[derive(Clone, Copy)]
pub struct Flight {
    pub position: Vec3,
    pub velocity: Vec3,
    pub time_ms: f64,
    pub expires_ms: f64,
    /// Along its path.
    pub travelled: f32,
    /// It goes no further than this.
    pub range: f32,
    bounces: u32,
    /// How many times it has met geometry since it last flew a whole step.
    contacts: u32,
    /// The normal of the surface that it is sliding along.
    support: Option<Vec3>,
    /// A surface that only the host knows: its distance along the path, and its normal.
    pub host_wall: Option<(f32, Vec3)>,
}

/// After so many contacts in one step it is wedged in a corner, and waits for the next.
const MOST_CONTACTS: u32 = 6;

/// What a step is taken with.
pub struct Step<'a> {
    pub to_ms: f64,
    pub until: &'a Moment,
    pub weapon: &'a Weapon,
    pub projectile: &'a Projectile,
    pub wind: Vec3,
    pub config: &'a Config,
}

/// How a flight ended. Its distances are along the whole path.
#[derive(Clone, Copy)]
pub struct FlightEnd {
    /// At the projectile's own centre.
    pub impact: Impact,
    pub hit: Option<Hit>,
}

impl Flight {
    pub fn new(ray: &Ray, projectile: &Projectile, range: f32, time_ms: f64) -> Self {
        let (velocity, expires_ms) = (ray.direction * projectile.speed, time_ms + projectile.lifetime_ms());
        Self {
            position: ray.origin,
            velocity,
            time_ms,
            expires_ms,
            travelled: 0.0,
            range,
            bounces: 0,
            contacts: 0,
            support: None,
            host_wall: None,
        }
    }

    pub fn steer(&mut self, velocity: Vec3) {
        (self.velocity, self.support) = (velocity, None);
    }

    /// The move and the new velocity over some time, in closed form, so that the path is the same at any tick rate.
    #[inline]
    fn integrate(&self, projectile: &Projectile, push: Vec3, seconds: f64) -> (Vec3, Vec3) {
        let drag = f64::from(projectile.drag);
        let coast = if drag < 1e-6 { seconds } else { -libm::expm1(-drag * seconds) / drag };
        let fall = if drag < 1e-6 { 0.5 * seconds * seconds } else { (seconds - coast) / drag };
        let (kept, coast, fall) = ((1.0 - drag * coast) as f32, coast as f32, fall as f32);
        (self.velocity * coast + push * fall, self.velocity * kept + push * coast)
    }

    /// Flies on to `to_ms`, from the tracer's moment to `until`.
    #[inline]
    pub fn step(&mut self, tracer: &mut Tracer, step: &Step) -> Option<FlightEnd> {
        let (&Step { to_ms, until, weapon, projectile, .. }, start) = (step, *self);
        let push = step.wind * projectile.wind_scale.unwrap_or(1.0) - Vec3::Y * projectile.gravity;
        let push = if self.support.is_some() { self.supported(push, tracer, step) } else { push };
        let (shift, velocity) = self.integrate(projectile, push, 0.001 * (to_ms - self.time_ms));
        let ray = Ray { origin: self.position, direction: math::unit(shift).unwrap_or(Vec3::NEG_Y) };
        let (whole, left) = (shift.length(), self.range - self.travelled);
        let (length, radius) = (math::min(whole, left), projectile.radius);

        let wall = tracer.history.geometry().sweep(
            &tracer.moment,
            until,
            Cast { ray: &ray, range: length, radius },
            &mut tracer.scratch.geometry,
        );
        let own_reach = wall.map_or(length, |wall| wall.distance);
        let host_wall = self.host_wall.take_if(|(distance, _)| *distance <= start.travelled + own_reach);
        let wall = host_wall.map_or(wall, |(distance, normal)| {
            Some(SurfaceHit { surface: Surface::Host, distance: math::max(0.0, distance - start.travelled), normal })
        });
        tracer.collect_contacts(Cast { ray: &ray, range: length, radius }, Some(until));
        let hit = tracer.take_nearest(weapon, |distance| wall.is_none_or(|wall| distance < wall.distance));
        let (flown, before) =
            (hit.map(|hit| hit.distance).or(wall.map(|wall| wall.distance)).unwrap_or(length), self.travelled);
        (self.position, self.velocity, self.time_ms, self.travelled) = (ray.at(flown), velocity, to_ms, before + flown);
        if let Some((wall, bounce)) = wall.zip(projectile.bounce).filter(|_| hit.is_none())
            && bounce.times.is_none_or(|times| self.bounces < times)
        {
            let carried = tracer.history.geometry().velocity(wall.surface, &tracer.moment, until);
            let is_wedged = self.contacts >= MOST_CONTACTS || (whole == 0.0 && carried.is_none());
            let share = if is_wedged { 1.0 } else { flown / math::max(whole, f32::MIN_POSITIVE) };
            let taken_ms = (to_ms - start.time_ms) * f64::from(share);
            self.velocity = start.integrate(projectile, push, 0.001 * taken_ms).1;
            (self.time_ms, self.contacts) =
                if is_wedged { (to_ms, 0) } else { (math::min(to_ms, start.time_ms + taken_ms), self.contacts + 1) };
            // In a corner it is on the next face too.
            self.position -= ray.direction * math::min(flown, self.gap(step.config));
            self.bounce(wall.normal, carried.unwrap_or_default(), bounce.restitution, push, step.config);
            if host_wall.is_some() {
                // The host reports one contact a tick. So each takes its whole step, and one at rest keeps up with the ticks.
                let newest_ms = tracer.history.timeline().newest_ms().filter(|_| self.support.is_some());
                (self.time_ms, self.contacts) = (math::min(newest_ms.unwrap_or(to_ms), self.expires_ms), 0);
            }
            let has_expired = self.time_ms >= self.expires_ms;
            let end = Impact::new(Struck::Nothing, &Ray { origin: self.position, ..ray }, 0.0, wall.normal);
            return has_expired.then_some(FlightEnd { impact: Impact { distance: self.travelled, ..end }, hit: None });
        }
        self.contacts = 0;
        if hit.is_none() && wall.is_none() && whole < left && to_ms < self.expires_ms && math::is_point(self.position) {
            return None;
        }
        let impact = match hit {
            Some(hit) => Impact::new(Struck::Player(hit.target), &ray, flown, -ray.direction),
            None => Impact::on_geometry(wall, &ray, flown),
        };
        let distance = self.travelled;
        Some(FlightEnd { impact: Impact { distance, ..impact }, hit: hit.map(|hit| Hit { distance, ..hit }) })
    }

    /// One that would not stay off the surface for a tick comes to rest on it, or it would bounce without end.
    #[inline(never)]
    fn bounce(&mut self, normal: Vec3, surface_velocity: Vec3, restitution: f32, push: Vec3, config: &Config) {
        let closing = math::max(0.0, (surface_velocity - self.velocity).dot(normal));
        let settles = closing * restitution <= -push.dot(normal) * 0.001 * config.tick_ms() as f32;
        self.velocity += normal * closing * if settles { 1.0 } else { 1.0 + restitution };
        self.position += normal * self.gap(config);
        (self.support, self.bounces) = (settles.then_some(normal), self.bounces.saturating_add(1));
    }

    /// How far off a surface it is kept.
    fn gap(&self, config: &Config) -> f32 {
        config.epsilon_at(self.position)
    }

    /// What is left of a push while the surface is still there to bear it.
    #[inline(never)]
    fn supported(&mut self, push: Vec3, tracer: &mut Tracer, step: &Step) -> Vec3 {
        let (origin, range) = (self.position, 3.0 * self.gap(step.config));
        self.support = self.support.filter(|&normal| {
            let probe = Cast { ray: &Ray { origin, direction: -normal }, range, radius: step.projectile.radius };
            tracer
                .history
                .geometry()
                .sweep(&tracer.moment, &tracer.moment, probe, &mut tracer.scratch.geometry)
                .is_some()
        });
        self.support.map_or(push, |normal| push - normal * math::min(0.0, push.dot(normal)))
    }
}

/// Where a step from `time_ms` ends: at the next tick, or sooner if that is far off, to follow the arc.
pub fn step_end_ms(timeline: &Timeline, time_ms: f64, config: &Config) -> Option<f64> {
    let (tick_ms, longest_ms) = (timeline.tick_after(time_ms)?, math::max(config.tick_ms(), 2.0));
    Some(if tick_ms - time_ms > 1.5 * longest_ms { time_ms + longest_ms } else { tick_ms })
}
