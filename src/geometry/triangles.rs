//! Triangles, four to a leaf. They block from both sides, and no ray slips between neighbours.
//!
//! A generous test in `f32` picks the few that a ray may touch; a test in `f64` decides.

use super::bvh::{Bvh, Stack};
use super::bvh_build::{self, Item};
use super::lanes::{Lanes, set_bits};
use super::pace::Pace;
use super::ray::{Cast, Ray};
use super::shadow::Face;
use super::sweep;
use crate::types::blocks::Blocks;
use crate::types::math;
use alloc::vec::Vec;
use core::ops::ControlFlow;
use glam::{DVec3, Vec3};

pub type Triangle = [Vec3; 3];

#[derive(Clone, Debug)]
#[repr(align(16))]
struct Leaf {
    /// By axis, then corner, then triangle.
    corners: [[[f32; 4]; 3]; 3],
    /// More than any edge's length. NaN for an unused lane, which then fails every comparison.
    sizes: [f32; 4],
}

#[derive(Clone, Debug, Default)]
pub struct Triangles {
    bvh: Bvh,
    leaves: Vec<Leaf>,
    /// For each lane of each leaf, the triangle's place in the level's definition.
    indices: Vec<[u32; 4]>,
    /// Likewise, what it stops. Empty if every one stops everything.
    blocks: Vec<[Blocks; 4]>,
}

#[derive(Clone, Copy, Debug)]
pub struct TriangleHit {
    pub distance: f32,
    pub index: u32,
    /// A unit vector that faces the ray.
    pub normal: Vec3,
}

impl Triangles {
    pub async fn new(triangles: &[Triangle], pace: &mut Pace) -> Self {
        let corners = |&[a, b, c]: &Triangle| (a.min(b).min(c), a.max(b).max(c));
        let mut items: Vec<Item> = Vec::with_capacity(triangles.len());
        for (index, triangle) in triangles.iter().enumerate() {
            if normal(triangle) != DVec3::ZERO {
                items.push(Item::new(index, corners(triangle).0, corners(triangle).1));
            }
            pace.spend(1).await;
        }
        let (mut leaves, mut indices) = (Vec::new(), Vec::new());
        let mut make_leaf = |items: &[Item]| {
            let (mut leaf, mut places) = (Leaf { corners: Default::default(), sizes: [f32::NAN; 4] }, [0; 4]);
            for (lane, item) in items.iter().enumerate() {
                let triangle = &triangles[item.index as usize];
                for (corner, point) in triangle.iter().enumerate() {
                    (0..3).for_each(|axis| leaf.corners[axis][corner][lane] = point[axis]);
                }
                let (low, high) = corners(triangle);
                (leaf.sizes[lane], places[lane]) = (2.0 * (high - low).element_sum(), item.index);
            }
            leaves.push(leaf);
            indices.push(places);
            leaves.len() - 1
        };
        let bvh = bvh_build::build(&mut items, 4, &mut make_leaf, pace).await;
        leaves.shrink_to_fit();
        indices.shrink_to_fit();
        Self { bvh, leaves, indices, blocks: Vec::new() }
    }

    /// `blocks` says what the triangle at a place in the level's definition stops.
    pub fn set_blocks(&mut self, blocks: impl Fn(u32) -> Blocks) {
        self.blocks = self.indices.iter().map(|indices| indices.map(&blocks)).collect();
    }

    #[inline(always)]
    fn stops(&self, leaf: usize, lane: usize, wanted: Blocks) -> bool {
        self.blocks.get(leaf).is_none_or(|blocks| blocks[lane & 3].contains(wanted))
    }

    /// The leaf and the lane of some triangle on the ray, up to and including `range`.
    #[inline]
    pub fn any(&self, ray: &Ray, range: f32, wanted: Blocks, stack: &mut Stack) -> Option<(usize, usize)> {
        if self.leaves.is_empty() {
            return None;
        }
        let (view, mut found) = (View::new(ray, self.bvh.slack(ray)), None);
        self.bvh.any(Cast::line(ray, range), stack, |at| {
            let leaf = &self.leaves[at];
            let blocks = |&lane: &usize| {
                distance(&leaf.triangle(lane), ray).is_some_and(|distance| distance <= range)
                    && self.stops(at, lane, wanted)
            };
            let Some(lane) = set_bits(view.may_touch(leaf)).find(blocks) else { return ControlFlow::Continue(()) };
            found = Some((at, lane));
            ControlFlow::Break(())
        });
        found
    }

    pub fn face(&self, at: usize, lane: usize, wanted: Blocks) -> Face {
        let leaf = &self.leaves[at];
        let others =
            (0..4).filter(|&other| other != lane && !leaf.sizes[other].is_nan() && self.stops(at, other, wanted));
        Face::of(leaf.triangle(lane), others.map(|other| leaf.triangle(other)))
    }

    /// The first triangle that a ray of some radius touches.
    pub fn nearest(&self, Cast { ray, range, radius }: Cast, wanted: Blocks, stack: &mut Stack) -> Option<TriangleHit> {
        if self.leaves.is_empty() {
            return None;
        }
        let view = View::new(ray, self.bvh.slack(ray));
        let (mut best, mut found) = ((range, u32::MAX), None);
        self.bvh.nearest(Cast { ray, range, radius }, stack, |at| {
            let leaf = &self.leaves[at];
            for lane in set_bits(if radius > 0.0 {
                leaf.near(ray.origin, ray.at(best.0), radius)
            } else {
                view.may_touch(leaf)
            }) {
                let triangle = leaf.triangle(lane);
                let touch = if radius > 0.0 {
                    touch(&triangle, ray, best.0, radius)
                } else {
                    distance(&triangle, ray).map(|at| (at, None))
                };
                if let Some((distance, outward)) = touch.filter(|touch| (touch.0, self.indices[at][lane]) < best)
                    && self.stops(at, lane, wanted)
                {
                    (best, found) = ((distance, self.indices[at][lane]), Some((triangle, outward)));
                }
            }
            best.0
        });
        found.map(|(triangle, outward)| TriangleHit {
            distance: best.0,
            index: best.1,
            normal: outward.unwrap_or_else(|| face(&triangle, ray)),
        })
    }

    /// Each triangle that may be within `radius` of the ray, with its place in the level's definition.
    pub fn near(&self, cast: Cast, stack: &mut Stack, found: &mut Vec<(u32, Triangle)>) {
        self.bvh.any(cast, stack, |leaf| {
            found.extend(self.in_leaf(leaf));
            ControlFlow::Continue(())
        });
    }

    pub fn all(&self) -> impl Iterator<Item = (u32, Triangle)> {
        (0..self.leaves.len()).flat_map(|leaf| self.in_leaf(leaf))
    }

    fn in_leaf(&self, at: usize) -> impl Iterator<Item = (u32, Triangle)> {
        let leaf = &self.leaves[at];
        (0..4).filter(|&lane| !leaf.sizes[lane].is_nan()).map(move |lane| (self.indices[at][lane], leaf.triangle(lane)))
    }

    /// Every triangle on the ray, in no useful order.
    pub fn each(&self, ray: &Ray, wanted: Blocks, stack: &mut Stack, mut found: impl FnMut(TriangleHit, bool)) {
        let view = View::new(ray, self.bvh.slack(ray));
        self.bvh.any(Cast::line(ray, f32::MAX), stack, |at| {
            for lane in set_bits(view.may_touch(&self.leaves[at])) {
                let (triangle, index) = (self.leaves[at].triangle(lane), self.indices[at][lane]);
                if let Some(distance) = distance(&triangle, ray).filter(|_| self.stops(at, lane, wanted)) {
                    let is_front = normal(&triangle).dot(ray.direction.as_dvec3()) < 0.0;
                    found(TriangleHit { distance, index, normal: face(&triangle, ray) }, is_front);
                }
            }
            ControlFlow::Continue(())
        });
    }
}

fn face(triangle: &Triangle, ray: &Ray) -> Vec3 {
    let normal = normal(triangle).normalize().as_vec3();
    if normal.dot(ray.direction) > 0.0 { -normal } else { normal }
}

/// The line through the ball's centre is tested too, so that rounding on a sliver can never let it through.
fn touch(triangle: &Triangle, ray: &Ray, range: f32, radius: f32) -> Option<(f32, Option<Vec3>)> {
    let (from_origin, line) = (triangle.map(|corner| corner - ray.origin), Ray { origin: Vec3::ZERO, ..*ray });
    let swept = sweep::sweep(|point| sweep::nearest_on_triangle(&from_origin, point), &line, range, radius);
    swept
        .map(|(distance, point)| (distance, math::unit(line.at(distance) - point)))
        .or_else(|| Some((distance(triangle, ray)?, None)))
}

impl Leaf {
    /// A bit for each triangle whose box is within `radius` of the box around two points.
    fn near(&self, from: Vec3, to: Vec3, radius: f32) -> u64 {
        let (low, high) = (from.min(to) - radius, from.max(to) + radius);
        let used = Lanes::splat(0.0).le(Lanes::load(&self.sizes));
        let near = self.corners.iter().enumerate().fold(used, |near, (axis, corners)| {
            let [a, b, c] = corners.each_ref().map(Lanes::load);
            near.and(a.min(b).min(c).le(Lanes::splat(high[axis]))).and(Lanes::splat(low[axis]).le(a.max(b).max(c)))
        });
        near.bits().into()
    }

    #[inline(always)]
    fn triangle(&self, lane: usize) -> Triangle {
        let [x, y, z] = &self.corners;
        [0, 1, 2].map(|corner| Vec3::new(x[corner][lane & 3], y[corner][lane & 3], z[corner][lane & 3]))
    }
}

/// The world sheared so that the ray is a point at the origin of a plane (Woop, Benthin and Wald, 2013).
struct View {
    /// The two axes of the plane, and the axis that the ray mostly runs along.
    axes: [usize; 3],
    origin: [Lanes; 3],
    shear: [Lanes; 2],
    slack: Lanes,
}

impl View {
    #[inline(always)]
    fn new(ray: &Ray, slack: f32) -> Self {
        let (origin, direction) = (ray.origin.to_array(), ray.direction.to_array());
        let axes @ [u, v, depth] = [[1, 2, 0], [2, 0, 1], [0, 1, 2]][ray.direction.abs().max_position()];
        let shear = [u, v].map(|axis| Lanes::splat(direction[axis] / direction[depth]));
        Self { axes, origin: axes.map(|axis| Lanes::splat(origin[axis])), shear, slack: Lanes::splat(slack) }
    }

    /// A bit for each triangle whose three edges all pass the ray on one side, or nearly.
    #[inline(always)]
    fn may_touch(&self, leaf: &Leaf) -> u64 {
        let [u, v, depth] = self.axes.map(|axis| &leaf.corners[axis]);
        let [a, b, c] = [0, 1, 2].map(|corner| {
            let depth = Lanes::load(&depth[corner]) - self.origin[2];
            let flat = |values, axis: usize| Lanes::load(values) - self.origin[axis] - self.shear[axis] * depth;
            (flat(&u[corner], 0), flat(&v[corner], 1))
        });
        let side = |from: (Lanes, Lanes), to: (Lanes, Lanes)| from.0 * to.1 - from.1 * to.0;
        let (ab, bc, ca) = (side(a, b), side(b, c), side(c, a));
        let margin = Lanes::load(&leaf.sizes) * self.slack;
        let all_left = Lanes::splat(0.0).le(ab.min(bc).min(ca) + margin);
        all_left.or(ab.max(bc).max(ca).le(margin)).bits().into()
    }
}

/// Of any length, and zero for a triangle with no area.
#[inline(always)]
fn normal(triangle: &Triangle) -> DVec3 {
    let [a, b, c] = triangle.map(Vec3::as_dvec3);
    (b - a).cross(c - a)
}

/// Where the ray meets the triangle. A ray in its plane does not.
fn distance(triangle: &Triangle, ray: &Ray) -> Option<f32> {
    let (origin, direction) = (ray.origin.as_dvec3(), ray.direction.as_dvec3());
    let corners @ [a, b, c] = triangle.map(|corner| corner.as_dvec3() - origin);
    let normal = (b - a).cross(c - a);
    let closing = normal.dot(direction);
    if closing == 0.0 {
        return None;
    }
    let side = |from: DVec3, to: DVec3| from.cross(to - from).dot(direction) * closing >= 0.0;
    let distance = if side(a, b) & side(b, c) & side(c, a) {
        normal.dot(a) / closing
    } else {
        graze(&corners, direction, triangle)?
    };
    (distance >= 0.0).then_some(distance as f32 + 0.0)
}

/// Where a ray from zero passes an edge by less than rounding may have moved that edge. This closes the cracks
/// where a corner of one triangle lies on the edge of another.
#[cold]
fn graze(corners: &[DVec3; 3], direction: DVec3, triangle: &Triangle) -> Option<f64> {
    let magnitudes = triangle.iter().fold(Vec3::ZERO, |most, corner| most.max(corner.abs())).as_dvec3();
    let rounding = magnitudes * f64::from(2.0 * f32::EPSILON) + corners[0].abs().element_sum() * 1e-12;
    let passes = [(0, 1), (1, 2), (2, 0)].into_iter().filter_map(|(from, to)| {
        let (from, edge) = (corners[from], corners[to] - corners[from]);
        let (start, step) = (from.reject_from(direction), edge.reject_from(direction));
        let along = math::clamp(-start.dot(step) / math::max(step.length_squared(), f64::MIN_POSITIVE), 0.0, 1.0);
        let gap = start + step * along;
        (gap.length_squared() <= gap.abs().dot(rounding)).then(|| (from + edge * along).dot(direction))
    });
    passes.reduce(math::min)
}
