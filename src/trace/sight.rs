//! What an eye can see.

use crate::geometry::collider::Collider;
use crate::geometry::primitive::Primitive;
use crate::geometry::ray::Ray;
use crate::geometry::shadow::{Face, Occluder, Shadow};
use crate::history::body::Body;
use crate::history::geometry::{Geometry, GeometryScratch};
use crate::history::timeline::Moment;
use crate::types::blocks::Blocks;
use crate::types::math;
use glam::Vec3;

const SHADOWS: usize = 6;
/// Points are taken this share of the way to a hitbox's outline, so that one on the floor is not tested through it.
const INSET: f32 = 0.97;

/// It remembers the faces that have stopped its rays, and casts none at what is behind them.
pub struct LineOfSight<'a> {
    geometry: &'a Geometry,
    moment: &'a Moment,
    scratch: &'a mut GeometryScratch,
    eye: Vec3,
    shadows: [Shadow; SHADOWS],
    count: usize,
    /// The level's face that stopped the latest ray, and the one before.
    found: [Option<Face>; 2],
    has_met_solid: bool,
}

impl<'a> LineOfSight<'a> {
    #[inline]
    pub fn new(geometry: &'a Geometry, moment: &'a Moment, eye: Vec3, scratch: &'a mut GeometryScratch) -> Self {
        Self {
            geometry,
            moment,
            scratch,
            eye,
            shadows: Default::default(),
            count: 0,
            found: [None; 2],
            has_met_solid: false,
        }
    }

    #[inline]
    fn add(&mut self, face: &Face) {
        if let Some(shadow) = Shadow::new(self.eye, face) {
            (self.shadows[self.count % SHADOWS], self.count) = (shadow, self.count + 1);
        }
    }

    /// Whether one face that has been found so far hides a whole ball. The latest is the likeliest.
    #[inline]
    fn is_shadowed(&self, centre: Vec3, radius: f32) -> bool {
        let offset = centre - self.eye;
        self.shadows.iter().take(self.count).rev().any(|shadow| shadow.hides(offset, radius))
    }

    #[inline]
    pub fn sees(&mut self, point: Vec3) -> bool {
        !self.is_shadowed(point, 0.0) && self.casts_to(point)
    }

    #[inline(never)]
    fn casts_to(&mut self, point: Vec3) -> bool {
        let Some((ray, length)) = Ray::between(self.eye, point) else { return true };
        let found =
            self.scratch.meeting(Blocks::SIGHT, |scratch| self.geometry.occluder(self.moment, &ray, length, scratch));
        let Some(Occluder { face, can_move }) = found else { return true };
        self.has_met_solid |= can_move;
        if let Some(face) = face {
            self.add(&face);
            self.found = if can_move { self.found } else { [Some(face), self.found[0]] };
        }
        false
    }

    /// Takes in faces that were found before.
    #[inline]
    pub fn recall(&mut self, faces: &[Face]) {
        faces.iter().rev().for_each(|face| self.add(face));
    }

    /// The last two of the level's faces that it has found, oldest first.
    pub fn found(&self) -> impl Iterator<Item = &Face> {
        self.found.iter().rev().flatten()
    }

    /// Whether a moving solid has stopped a ray.
    pub fn has_met_solid(&self) -> bool {
        self.has_met_solid
    }

    /// By the middle of each hitbox, and then by four points of its outline.
    pub fn sees_body(&mut self, body: &Body) -> bool {
        let first = body.centre(0);
        if self.sees(first) {
            return true;
        }
        let forward = math::unit(first - self.eye).unwrap_or(Vec3::X);
        let math::AimFrame { right, up, .. } = math::AimFrame::new(forward, None);
        (0..body.shapes.len()).any(|hitbox| {
            let centre = body.centre(hitbox);
            !self.is_shadowed(centre, body.reach(hitbox))
                && (self.sees(centre) || self.sees_outline(&body.collider(hitbox), right, up))
        })
    }

    fn sees_outline(&mut self, hitbox: &Collider, right: Vec3, up: Vec3) -> bool {
        let has_corners = matches!(hitbox.shape, Primitive::Cuboid { .. });
        let ways = if has_corners { [up + right, up - right] } else { [up, right] };
        ways.into_iter().any(|way| {
            let offset = hitbox.furthest(way) * INSET;
            self.sees(hitbox.place.position + offset) || self.sees(hitbox.place.position - offset)
        })
    }
}
