//! What a face hides from an eye. Once a ray has found a wall, points behind that wall need no rays of their own.

use super::convex::Convex;
use super::lanes::{Lanes, Points};
use super::primitive::Primitive;
use super::triangles::Triangle;
use crate::types::math;
use crate::types::transform::Transform;
use glam::Vec3;

/// A flat, convex quadrilateral. A triangle has its last corner twice.
#[derive(Clone, Copy, Default)]
pub struct Face(pub [Vec3; 4]);

/// Something that stopped a ray, with the face that did if it has flat ones.
#[derive(Clone, Copy)]
pub struct Occluder {
    pub face: Option<Face>,
    pub can_move: bool,
}

impl Face {
    /// A wall is mostly two triangles, so one of `others` that completes a quadrilateral is joined to it.
    pub fn of(triangle: Triangle, mut others: impl Iterator<Item = Triangle>) -> Self {
        let [a, b, c] = triangle;
        let normal = (b - a).cross(c - a);
        let joined = others.find_map(|other| {
            let lone = |of: &Triangle, among: &Triangle| {
                let mut lone = (0..3).filter(|&corner| !among.contains(&of[corner]));
                lone.next().filter(|_| lone.next().is_none())
            };
            let (own, far) = (lone(&triangle, &other)?, other[lone(&other, &triangle)?]);
            let [near, left, right] = [0, 1, 2].map(|step| triangle[(own + step) % 3]);
            let turns = |from: Vec3, at: Vec3, to: Vec3| (at - from).cross(to - at).dot(normal) > 0.0;
            let rise = (far - near).dot(normal);
            let is_flat = rise * rise <= 1e-8 * normal.length_squared() * far.distance_squared(near);
            (is_flat && turns(near, left, far) && turns(left, far, right) && turns(far, right, near))
                .then_some([near, left, far, right])
        });
        Self(joined.unwrap_or([a, b, c, c]))
    }

    /// The face of a box that a point is on.
    pub fn of_solid(shape: &Convex, place: &Transform, point: Vec3) -> Option<Self> {
        let &Convex::Primitive(cuboid @ Primitive::Cuboid { half }) = shape else { return None };
        let middle = cuboid.outward(place.point_to_local(point)) * half;
        let axis = middle.abs().max_position();
        let [u, v] = [1, 2].map(|step| Vec3::AXES[(axis + step) % 3] * half);
        Some(Self([u + v, u - v, -u - v, v - u].map(|corner| place.point_to_world(middle + corner))))
    }
}

/// Of any length. It is from the diagonals, since one edge may be too short to have a direction. None for a sliver.
#[inline(always)]
fn normal_of([a, b, c, d]: [Vec3; 4]) -> Option<Vec3> {
    let (first, second) = (c - a, d - b);
    let longest = math::max(first.length_squared(), second.length_squared());
    Some(first.cross(second)).filter(|normal| normal.length_squared() > 1e-6 * longest * longest)
}

/// Each edge's start, and the way to its end. A triangle has one of its edges twice.
#[inline(always)]
fn edges_of([a, b, c, d]: [Vec3; 4]) -> (Points, Points) {
    let (third_from, third_to) = if c == d { (a, b) } else { (c, d) };
    let points = |four: [Vec3; 4]| Points::load(&[0, 1, 2].map(|axis| four.map(|corner| corner[axis])));
    let starts = points([a, b, third_from, d]);
    (starts, points([b, c, third_to, a]).zip(starts, Lanes::minus))
}

/// The cone behind a face, as planes whose unit normals point into it.
#[derive(Clone, Copy, Default)]
pub struct Shadow {
    /// By axis, and then by edge.
    sides: [[f32; 4]; 3],
    front: Vec3,
    depth: f32,
}

impl Shadow {
    /// None for a face that is seen edge on.
    #[inline]
    pub fn new(eye: Vec3, Face(corners): &Face) -> Option<Self> {
        let [a, b, c, d] = corners.map(|corner| corner - eye);
        let normal = math::unit(normal_of([a, b, c, d])?)?;
        let facing = Some(normal.dot(a)).filter(|facing| facing.abs() > 1e-4 * a.abs().element_sum())?;
        let (starts, edges) = edges_of([a, b, c, d]);
        let inward = starts.cross(edges);
        let (squared, sign) = (inward.dot(inward), facing.signum());
        let scale = Lanes::splat(sign) / squared.sqrt();
        let sides = inward.0.map(|axis| (axis * scale).to_array());
        (squared.are_usable_squares().bits() == 0b1111).then_some(Self {
            sides,
            front: normal * sign,
            depth: facing.abs(),
        })
    }

    /// Whether a whole ball is in it, whose centre is at `offset` from the eye.
    #[inline(always)]
    pub fn hides(&self, offset: Vec3, radius: f32) -> bool {
        Lanes::splat(radius).le(Points::load(&self.sides).dot(Points::splat(offset))).bits() == 0b1111
            && offset.dot(self.front) - self.depth >= radius
    }
}

/// Where a face hides all of some points from, and so all that is between them.
///
/// A point's slope to an edge is how far inside that edge it is, over how far it is from the face's plane. A line from one
/// side of the plane to the other crosses inside the edge if the slopes of its ends add up to zero or more.
pub struct Umbra {
    corner: Vec3,
    /// Towards the points. Like the others, it may be of any length.
    normal: Vec3,
    inward: Points,
    offsets: Lanes,
    /// The least of the points'.
    slopes: Lanes,
}

impl Umbra {
    /// None unless the points are all on one side of the face.
    #[inline]
    pub fn new(Face(corners): &Face, points: &[Vec3]) -> Option<Self> {
        let (corner, from_corner) = (corners[0], corners.map(|corner| corner - corners[0]));
        let (normal, (starts, edges)) = (normal_of(from_corner)?, edges_of(from_corner));
        let inward = Points::splat(normal).cross(edges);
        let normal = if normal.dot(*points.first()? - corner) < 0.0 { -normal } else { normal };
        Self { corner, normal, inward, offsets: inward.dot(starts), slopes: Lanes::splat(f32::MAX) }.with(points)
    }

    /// For these points too.
    #[inline]
    pub fn with(mut self, points: &[Vec3]) -> Option<Self> {
        for &point in points {
            let (insets, height) = Some(self.measure(point)).filter(|&(_, height)| height > 0.0)?;
            self.slopes = self.slopes.min(insets / Lanes::splat(height));
        }
        Some(self)
    }

    #[inline(always)]
    pub fn holds(&self, eye: Vec3) -> bool {
        let (insets, height) = self.measure(eye);
        ((self.slopes * Lanes::splat(height)).le(insets).bits() == 0b1111) & (height < 0.0)
    }

    #[inline(always)]
    fn measure(&self, point: Vec3) -> (Lanes, f32) {
        let offset = point - self.corner;
        (self.inward.dot(Points::splat(offset)) - self.offsets, self.normal.dot(offset))
    }
}
