//! Projectiles in flight. One that has ended waits for the next tick, so that the host can still occlude it.

use super::World;
use super::event::Event;
use super::journal::Call;
use super::shot::{Shot, Source};
use crate::geometry::ray::Ray;
use crate::record::scenery::Surface;
use crate::settle::ledger::{Outcome, ShotHit};
use crate::trace::flight::{Flight, Landing};
use crate::trace::hit::{Hit, Impact, Strike, Struck};
use crate::trace::tracer::{Passes, Tracer};
use crate::types::error::Result;
use crate::types::id::PlayerHandle;
use crate::types::{check, math};
use alloc::vec::Vec;
use glam::Vec3;

/// A straight piece of a projectile's path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectileStep {
    /// The shot that it came from.
    pub shot: u64,
    /// Which of that shot's rays it is.
    pub ray: u32,
    /// Where the step starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// How far the projectile had flown at `from`.
    pub distance: f32,
}

struct Missile {
    source: Source,
    ray: u32,
    ignore: Vec<PlayerHandle>,
    flight: Flight,
    /// The host has said that the flight's range ends in a wall.
    is_walled: bool,
    landing: Option<Landing>,
}

#[derive(Default)]
pub(crate) struct Missiles {
    flying: Vec<Missile>,
    steps: Vec<ProjectileStep>,
    spare_lists: Vec<Vec<PlayerHandle>>,
    pub wind: Vec3,
}

impl Missiles {
    #[inline]
    pub fn count(&self) -> usize {
        self.flying.len()
    }

    pub fn drop_where(&mut self, gone: impl Fn(&Source, bool) -> bool) {
        for missile in self.flying.extract_if(.., |missile| gone(&missile.source, missile.landing.is_some())) {
            self.spare_lists.push(missile.ignore);
        }
    }

    /// How each flight has ended, if it has.
    pub fn landings(&self) -> impl Iterator<Item = Option<Landing>> {
        self.flying.iter().map(|missile| missile.landing)
    }

    /// Ends a flight at `distance` along its path, whether or not it has got there yet. False if there is no such flight.
    pub fn occlude(&mut self, shot: u64, ray: u32, distance: f32) -> bool {
        let Some(missile) = self.flying.iter_mut().find(|missile| (missile.source.shot, missile.ray) == (shot, ray))
        else {
            return false;
        };
        if distance <= missile.flight.range {
            (missile.flight.range, missile.is_walled) = (distance, true);
        }
        let mut steps = self.steps.iter().filter(|step| (step.shot, step.ray) == (shot, ray));
        let step = steps.clone().rfind(|step| step.distance <= distance).or(steps.next());
        if let Some(step) = step.filter(|_| distance <= missile.flight.travelled) {
            let line = Ray { origin: step.from, direction: math::unit(step.to - step.from).unwrap_or(Vec3::NEG_Y) };
            let impact = Impact::new(
                Struck::Geometry(Surface::Host),
                &line,
                math::max(0.0, distance - step.distance),
                -line.direction,
            );
            missile.landing = Some(Landing { impact: Impact { distance: distance + 0.0, ..impact }, hit: None });
            missile.flight.travelled = distance;
        }
        true
    }
}

impl World {
    /// Sets the push on projectiles, in world units a second squared.
    pub fn set_wind(&mut self, wind: Vec3) -> Result<()> {
        self.record_call(|| Call::SetWind(wind));
        check::point("wind", wind).map(|()| self.missiles.wind = wind)
    }

    /// The steps that projectiles took in the last tick and have taken since, for a host that must
    /// [`occlude`](Self::occlude) them.
    pub fn projectile_steps(&self) -> &[ProjectileStep] {
        &self.missiles.steps
    }

    /// Starts a projectile along each of the volley's rays at the view time, and catches it up.
    pub(super) fn launch(&mut self, shot: &Shot) {
        for ray in 0..self.volley.rays.len() as u32 {
            let weapon = self.weapon(shot.source.weapon);
            let Some(projectile) = &weapon.projectile else { return };
            let walls = shot.occlusions.iter().filter(|occlusion| occlusion.0 == ray);
            let range = walls.map(|occlusion| occlusion.1).fold(weapon.range, math::min);
            let (flight, is_walled) = (
                Flight::new(&self.volley.rays[ray as usize], projectile, range, shot.moment.time_ms),
                range < weapon.range,
            );
            let mut ignore = self.missiles.spare_lists.pop().unwrap_or_default();
            ignore.clone_from(&shot.ignore);
            self.missiles.flying.push(Missile { source: shot.source, ray, ignore, flight, is_walled, landing: None });
            self.fly(self.missiles.count() - 1);
        }
    }

    pub(super) fn fly_all(&mut self) {
        self.missiles.steps.clear();
        (0..self.missiles.count()).for_each(|at| self.fly(at));
    }

    /// Steps one projectile from tick to tick, up to the newest. A long gap between ticks is cut up, to follow the arc.
    fn fly(&mut self, at: usize) {
        let (missile, timeline) = (&mut self.missiles.flying[at], &self.history.timeline);
        let weapon = &self.weapons[missile.source.weapon.0 as usize].1;
        let Some(projectile) = &weapon.projectile else { return };
        while let Some(tick_ms) = timeline.tick_after(missile.flight.time_ms) {
            let Flight { position: from, time_ms, expires_ms, travelled, .. } = missile.flight;
            let longest_ms = math::max(self.config.tick_ms(), 2.0);
            let to_ms = math::min(
                if tick_ms - time_ms > 1.5 * longest_ms { time_ms + longest_ms } else { tick_ms },
                expires_ms,
            );
            let (Some(moment), Some(until)) = (timeline.moment(time_ms), timeline.moment(to_ms)) else { return };
            let passes = Passes { shooter: missile.source.shooter, others: &missile.ignore };
            let mut tracer = Tracer { history: &self.history, moment, passes, scratch: &mut self.scratch };
            missile.landing =
                missile.flight.step(&mut tracer, (to_ms, &until), (weapon, projectile), self.missiles.wind);
            let (source, ray, to) = (missile.source, missile.ray, math::tidy(missile.flight.position));
            self.missiles.steps.push(ProjectileStep {
                shot: source.shot,
                ray,
                from: math::tidy(from),
                to,
                distance: travelled,
            });
            let Some(landing) = &mut missile.landing else { continue };
            if missile.is_walled && landing.impact.struck == Struck::Nothing && to_ms < expires_ms {
                landing.impact.struck = Struck::Geometry(Surface::Host);
            }
            if let Some(hit) = landing.hit {
                self.score(&source, &Strike::new(hit, ray as usize, 1.0), &moment);
            }
            return;
        }
    }

    /// Reports the projectiles that have ended, and sets off their splash.
    pub(crate) fn land_all(&mut self) {
        for at in 0..self.missiles.count() {
            let Missile { source, ray, landing: Some(landing), .. } = self.missiles.flying[at] else { continue };
            self.events.push(Event::Projectile {
                shooter: source.shooter,
                shot: source.shot,
                weapon: source.weapon,
                ray,
                impact: landing.impact,
            });
            self.splash(at, &landing);
        }
        self.missiles.drop_where(|_, has_landed| has_landed);
    }

    fn splash(&mut self, at: usize, landing: &Landing) -> Option<()> {
        let Missile { source, ray, ref ignore, flight, .. } = self.missiles.flying[at];
        let splash = self.weapon(source.weapon).projectile?.splash?;
        let moment = self
            .history
            .timeline
            .moment(flight.time_ms)
            .filter(|_| splash.on_expiry || landing.impact.struck != Struck::Nothing)?;
        let passes = Passes {
            shooter: if splash.hurts_shooter { PlayerHandle::default() } else { source.shooter },
            others: ignore,
        };
        // A hair off the surface, or the surface itself would hide everyone.
        let centre = landing.impact.position + landing.impact.normal * self.config.hair();
        Tracer { history: &self.history, moment, passes, scratch: &mut self.scratch }
            .within_blast(centre, splash.radius);
        while let Some(hit) = self.scratch.contacts.pop() {
            if landing.hit.is_none_or(|direct| direct.target != hit.target) {
                let outward = f64::from(hit.distance / splash.radius);
                let damage = splash.damage * ((1.0 - outward) + splash.minimum * outward);
                let hit = Hit { distance: landing.impact.distance + hit.distance, ..hit };
                self.enter(
                    &source,
                    ShotHit { hit, ray, damage, favored: false, splash: true, outcome: Outcome::Damage },
                    &moment,
                );
            }
        }
        Some(())
    }
}
