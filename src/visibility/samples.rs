//! The points that sight is tested between.

use crate::game::GameState;
use crate::geometry::ray::Ray;
use crate::history::geometry::GeometryScratch;
use crate::history::timeline::Moment;
use crate::trace::tracer::Scratch;
use crate::types::blocks::Blocks;
use crate::types::math::{self, max, min};
use alloc::vec::Vec;
use core::f32::consts::TAU;
use glam::Vec3;

const RING: usize = 6;
const POINTS: usize = 4 + RING / 2;
const JUMP_STUDS: f32 = 3.0;
/// How far short of a wall a point stops.
const CLEARANCE_STUDS: f32 = 0.1;
/// A velocity is measured over this long, since poses may come less often than ticks.
const VELOCITY_MS: f64 = 50.0;
/// Someone at rest may start off by this much before the next snapshot.
const START_STUDS: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Viewer {
    pub slot: usize,
    /// At their last good place, if they are somewhere that they could not have got to.
    pub eye: Vec3,
    /// Their top speed, in world units a millisecond.
    pub speed: f32,
    pub round_trip_ms: f64,
    /// How far from the eye their camera may be.
    pub camera_distance: f32,
}

/// A client draws between two snapshots, so someone must be in the one before they show, even if one is lost.
pub fn lead_ms(game: &GameState) -> f64 {
    2000.0 / game.config.snapshot_rate_hz
}

fn velocity(game: &GameState, slot: usize, now: &Moment) -> Vec3 {
    let before = game.history.timeline().moment(now.time_ms - VELOCITY_MS);
    before.and_then(|before| game.history.velocity_across(slot, &before, now, Vec3::ZERO)).unwrap_or_default()
}

/// Level directions, turned by the golden angle with each tick.
#[derive(Default)]
pub struct Ring {
    ways: [Vec3; RING],
    serial: Option<u64>,
}

impl Ring {
    pub fn turn(&mut self, game: &GameState) {
        let serial = game.history.timeline().serial();
        if self.serial.replace(serial) != Some(serial) {
            let turn = (serial % 987) as f32 * 0.618_034;
            self.ways = core::array::from_fn(|at| {
                let (sine, cosine) = libm::sincosf((turn + at as f32) * TAU / RING as f32);
                Vec3::new(cosine, 0.0, sine)
            });
        }
    }
}

struct Mover<'a> {
    game: &'a GameState,
    moment: &'a Moment,
    scratch: &'a mut GeometryScratch,
}

impl Mover<'_> {
    /// As far along `way` as what stops all of `blocks` lets a point go.
    fn reach(&mut self, from: Vec3, way: Vec3, blocks: Blocks) -> Vec3 {
        let Some((ray, length)) = Ray::between(from, from + way) else { return from };
        let (geometry, clearance) = (self.game.history.geometry(), self.game.config.length(CLEARANCE_STUDS));
        let wall = self.scratch.meeting(blocks, |scratch| geometry.cast(Some(self.moment), &ray, length, scratch));
        ray.at(wall.filter(|wall| wall.distance > 0.0).map_or(length, |wall| max(0.0, wall.distance - clearance)))
    }
}

/// Where a viewer's eye or camera could be while the next snapshot is on their screen. The first is the eye itself.
#[derive(Default)]
pub struct Viewpoints {
    pub points: Vec<Vec3>,
}

impl Viewpoints {
    pub fn place(
        &mut self,
        game: &GameState,
        viewer: &Viewer,
        moment: &Moment,
        ring: &Ring,
        scratch: &mut GeometryScratch,
    ) {
        let (config, state, points) = (&game.config, game.history.track(viewer.slot).now(), &mut self.points);
        let (mover, eye, ring) = (&mut Mover { game, moment, scratch }, viewer.eye, ring.ways);
        points.clear();
        points.push(eye);
        if viewer.speed > 0.0 {
            // The record is behind the client by one way, and the snapshot takes the other and then waits its turn.
            let delay_ms = config.interpolation_delay_ms + max(config.input_delay_ms, config.origin_lead_ms);
            let ahead_ms = (viewer.round_trip_ms + delay_ms + 0.5 * lead_ms(game)) as f32;
            let (run, course) = (viewer.speed * ahead_ms, velocity(game, viewer.slot, moment) * ahead_ms);
            let stances = game.history.rig_of(viewer.slot).stances.iter();
            let heights = stances.map(|stance| state.root.point_to_world(stance.eye * state.scale).y - state.eye.y);
            let (lowest, highest) = heights.fold((0.0, 0.0), |(low, high), at| (min(low, at), max(high, at)));
            let top = mover.reach(eye, Vec3::Y * (highest + min(run, config.length(JUMP_STUDS))), Blocks::MOVEMENT);
            points.push(mover.reach(eye, course, Blocks::MOVEMENT));
            for (at, way) in ring.into_iter().enumerate() {
                points.push(mover.reach(if at % 2 == 0 { eye } else { top }, way * run, Blocks::MOVEMENT));
            }
            // A gap may show only from somewhere on the way.
            points.push(math::lerp(eye, points[1], 0.65));
            points.push(math::lerp(eye, points[2 + 2 * (game.history.timeline().serial() % 7 % 3) as usize], 0.5));
            points.push(top);
            points.extend((lowest < 0.0).then(|| mover.reach(eye, Vec3::Y * lowest, Blocks::MOVEMENT)));
        }
        if viewer.camera_distance > 0.0 {
            let behind = state.known_aim().map(|aim| -aim);
            let raised = ring.map(|way| (way + Vec3::Y).normalize());
            for way in behind.into_iter().chain(ring).chain(raised).chain([Vec3::Y]) {
                // A camera swings from wherever its player has got to.
                let pivot = points.get(1).copied().filter(|_| viewer.speed > 0.0).unwrap_or(eye);
                points.push(mover.reach(pivot, way * viewer.camera_distance, Blocks::SHOTS | Blocks::SIGHT));
            }
        }
    }
}

/// Points of a body, and of where it could soon be. The first is its middle.
#[derive(Default)]
pub struct Outline {
    /// The points, and then the corners of a box around its edges.
    pub hull: [Vec3; POINTS + 8],
    /// The two ends of each hitbox, as balls. No wall stops these, since a limb may stick through one.
    ends: Vec<(Vec3, f32)>,
    /// How far they will have gone by the next snapshot.
    step: Vec3,
    /// The tick and the pose that it was made for.
    made: Option<(u64, Vec3, u16)>,
}

impl Outline {
    #[inline]
    pub fn place(&mut self, game: &GameState, slot: usize, moment: &Moment, ring: &Ring, scratch: &mut Scratch) {
        let state = game.history.track(slot).now();
        let made = Some((game.history.timeline().serial(), state.root.position, state.teleport_count));
        if core::mem::replace(&mut self.made, made) != made {
            self.make(game, slot, moment, ring, scratch);
        }
    }

    pub fn points(&self) -> &[Vec3] {
        &self.hull[..POINTS]
    }

    pub fn edge_count(&self) -> usize {
        4 * self.ends.len()
    }

    /// A point of its edge, to one `side` or the other. The second half of them are a step ahead.
    #[inline]
    pub fn edge(&self, index: usize, side: Vec3) -> Vec3 {
        let (end, step) =
            (index / 2).checked_sub(self.ends.len()).map_or((index / 2, Vec3::ZERO), |end| (end, self.step));
        let (centre, radius) = self.ends[end];
        centre + step + side * if index.is_multiple_of(2) { radius } else { -radius }
    }

    fn make(&mut self, game: &GameState, slot: usize, moment: &Moment, ring: &Ring, scratch: &mut Scratch) {
        let (history, track) = (&game.history, game.history.track(slot));
        let (bound, page) = (track.now().bound(history.rigs()), track.now_page());
        let present = Moment { older: page, newer: page, blend: 0.0, ..*moment };
        let (middle, body, ring) = (bound.centre, history.body(slot, &present, &mut scratch.poses), ring.ways);
        let (mut below, mut above, mut width) = (0.0, 0.0, 0.0);
        self.ends.clear();
        for hitbox in body.iter().flat_map(|body| (0..body.shapes.len()).map(|hitbox| body.collider(hitbox))) {
            let (offset, top) = (hitbox.place.position - middle, hitbox.furthest(Vec3::Y));
            let (radius, half_height) = (hitbox.shape.inner_radius(), top.y);
            let half = top - Vec3::Y * radius;
            self.ends.push((hitbox.place.position + half, radius));
            self.ends.extend((half.length() > 0.1 * radius).then_some((hitbox.place.position - half, radius)));
            let outward = math::unit(offset.with_y(0.0)).unwrap_or(ring[0]);
            (below, above) = (max(below, half_height - offset.y), max(above, half_height + offset.y));
            width = max(width, (offset + hitbox.furthest(outward)).with_y(0.0).length());
        }
        if body.is_none() {
            (below, above, width) = (bound.radius, bound.radius, bound.cylinder_radius);
        }
        let (mover, solid) =
            (&mut Mover { game, moment, scratch: &mut scratch.geometry }, Blocks::MOVEMENT | Blocks::SIGHT);
        let course = velocity(game, slot, moment) * lead_ms(game) as f32;
        self.step = 0.5 * course;
        let [head, feet] = [above + max(0.0, course.y), min(0.0, course.y) - 0.9 * below]
            .map(|height| mover.reach(middle, Vec3::Y * height, solid));
        let ahead = course.with_y(0.0) + math::unit(course.with_y(0.0)).unwrap_or_default() * width;
        self.hull[..4].copy_from_slice(&[middle, head, feet, mover.reach(middle, ahead, solid)]);
        let shift = (history.timeline().serial() % 7) as usize;
        for (at, way) in ring.into_iter().step_by(2).enumerate() {
            let reach = width + game.config.length(START_STUDS) + max(0.0, course.dot(way));
            let from = [head, feet, middle][(at + shift) % 3];
            let point = mover.reach(from, way * reach, solid);
            self.hull[4 + at] = if point.distance(from) < width { from + way * width } else { point };
        }
        let (mut low, mut high) = (middle, middle);
        for &(centre, radius) in &self.ends {
            let aside = Vec3::new(radius, 0.0, radius);
            (low, high) = (low.min(centre - aside), high.max(centre + aside));
        }
        let ends = [low + self.step.min(Vec3::ZERO), high + self.step.max(Vec3::ZERO)];
        for (at, corner) in self.hull[POINTS..].iter_mut().enumerate() {
            *corner = Vec3::new(ends[at & 1].x, ends[at >> 1 & 1].y, ends[at >> 2].z);
        }
    }
}
