use super::bvh::{Bvh, Stack};
use super::convex::Convex;
use super::ray::{Cast, Crossing, Ray};
use super::shadow::{Face, Occluder};
use super::triangles::Triangles;
use crate::types::blocks::Blocks;
use crate::types::id::Id;
use crate::types::transform::Transform;
use alloc::{string::String, vec::Vec};
use core::ops::ControlFlow;
use glam::Vec3;

/// Geometry that never moves. Build it once, and share it between worlds in an `Arc`.
#[derive(Debug, Default)]
pub struct Level {
    pub(super) triangles: Triangles,
    /// For each mesh, how many triangles it and the meshes before it have.
    pub(super) mesh_ends: Vec<u32>,
    pub(super) solids: Vec<(Convex, Transform)>,
    pub(super) solid_tree: Bvh,
    /// The meshes, and then the solids.
    pub(super) labels: Vec<Label>,
}

/// What the host called a mesh or a solid.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Label {
    /// Its id, if it has one.
    pub id: Option<Id>,
    /// Its material, if it has one.
    pub material: Option<String>,
    /// What it stops.
    #[serde(default, skip_serializing_if = "Blocks::is_all")]
    pub blocks: Blocks,
    /// False for a solid that clients draw with no delay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interpolated: Option<bool>,
}

/// What a query can meet: whatever is still in its world, and stops all of `blocks`.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    pub removed: &'a RemovedSolids,
    pub blocks: Blocks,
}

/// The solids that one world has taken out of a level.
#[derive(Default)]
pub struct RemovedSolids {
    /// For each solid: 0, or which removal took it, from 1.
    removals: Vec<u32>,
    count: u32,
}

impl RemovedSolids {
    #[inline(always)]
    pub fn has(&self, solid: usize) -> bool {
        self.removals.get(solid).is_some_and(|&removal| removal != 0)
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn add(&mut self, level: &Level, solid: usize) {
        self.removals.resize(level.solids.len(), 0);
        self.count += 1;
        self.removals[solid] = self.count;
    }

    /// As it was when this many had been taken out.
    pub fn first(&self, count: u32) -> Self {
        Self {
            removals: self.removals.iter().map(|&removal| if removal <= count { removal } else { 0 }).collect(),
            count,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LevelHit {
    pub distance: f32,
    /// A unit vector that faces the ray.
    pub normal: Vec3,
    pub label: u32,
}

impl Level {
    /// The place in the definition's list of the solid with this id; of several, the last.
    pub fn find_solid(&self, id: &Id) -> Option<u32> {
        self.labels[self.mesh_ends.len()..].iter().rposition(|label| label.id.as_ref() == Some(id)).map(|at| at as u32)
    }

    pub(crate) fn labels(&self) -> &[Label] {
        &self.labels
    }

    pub(crate) fn label(&self, index: u32) -> Option<&Label> {
        self.labels.get(index as usize)
    }

    /// The solid that is this far along the definition's list of them.
    pub(crate) fn solid(&self, index: usize) -> Option<(&(Convex, Transform), &Label)> {
        Some((self.solids.get(index)?, &self.labels[self.mesh_ends.len() + index]))
    }

    /// Whether anything is on the ray, up to and including `range`.
    #[inline]
    pub(crate) fn blocks(&self, ray: &Ray, range: f32, filter: Filter, stack: &mut Stack) -> bool {
        self.triangles.any(ray, range, filter.blocks, stack).is_some()
            || (!self.solids.is_empty() && self.solid_on(ray, range, filter, stack).is_some())
    }

    /// Whether a ray starts inside a solid.
    #[inline]
    pub(crate) fn encloses(&self, ray: &Ray, filter: Filter, stack: &mut Stack) -> bool {
        self.solid_tree.any_at(ray, stack, |index| match self.solid_distance(index, ray) {
            Some(distance) if distance <= 0.0 && self.meets_solid(index, filter) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        })
    }

    /// As `blocks`, with what did.
    pub(crate) fn occluder(&self, ray: &Ray, range: f32, filter: Filter, stack: &mut Stack) -> Option<Occluder> {
        if let Some((leaf, lane)) = self.triangles.any(ray, range, filter.blocks, stack) {
            return Some(Occluder { face: Some(self.triangles.face(leaf, lane, filter.blocks)), can_move: false });
        }
        let (index, distance) = self.solid_on(ray, range, filter, stack)?;
        let (shape, place) = &self.solids[index];
        Some(Occluder {
            face: Face::of_solid(shape, place, ray.at(distance)).filter(|_| distance > 0.0),
            can_move: false,
        })
    }

    #[inline(always)]
    pub(super) fn meets_solid(&self, index: usize, filter: Filter) -> bool {
        !filter.removed.has(index) && self.labels[self.mesh_ends.len() + index].blocks.contains(filter.blocks)
    }

    /// Some solid on the ray, and its distance.
    fn solid_on(&self, ray: &Ray, range: f32, filter: Filter, stack: &mut Stack) -> Option<(usize, f32)> {
        let mut found = None;
        self.solid_tree.any(Cast::line(ray, range), stack, |index| match self.solid_distance(index, ray) {
            Some(distance) if distance <= range && self.meets_solid(index, filter) => {
                found = Some((index, distance));
                ControlFlow::Break(())
            }
            _ => ControlFlow::Continue(()),
        });
        found
    }

    fn solid_distance(&self, index: usize, ray: &Ray) -> Option<f32> {
        let (shape, place) = &self.solids[index];
        shape.span(&ray.to_local(place)).map(|span| span.enter)
    }

    pub(super) fn mesh_of(&self, triangle: u32) -> u32 {
        self.mesh_ends.partition_point(|&end| end <= triangle) as u32
    }

    /// The first surface that a ray of some radius touches. Of two at one distance, it is the one that was defined first.
    pub(crate) fn cast(
        &self,
        Cast { ray, range, radius }: Cast,
        filter: Filter,
        stack: &mut Stack,
    ) -> Option<LevelHit> {
        let mesh = self.triangles.nearest(Cast { ray, range, radius }, filter.blocks, stack);
        let mut best =
            mesh.map(|hit| LevelHit { distance: hit.distance, normal: hit.normal, label: self.mesh_of(hit.index) });
        let reach = |best: Option<LevelHit>| best.map_or(range, |best| best.distance);
        self.solid_tree.nearest(Cast { ray, range: reach(best), radius }, stack, |index| {
            let ((shape, place), label) = (&self.solids[index], (self.mesh_ends.len() + index) as u32);
            if let Some((distance, normal)) = shape.meet(place, Cast { ray, range: reach(best), radius })
                && self.meets_solid(index, filter)
                && best.is_none_or(|best| (distance, label) < (best.distance, best.label))
            {
                best = Some(LevelHit { distance, normal, label });
            }
            reach(best)
        });
        best
    }

    /// Every solid that the ray enters within `range`, and every triangle on it however far, in no useful order.
    /// A triangle comes with whether the ray meets its front.
    pub(crate) fn each_crossing(
        &self,
        ray: &Ray,
        range: f32,
        filter: Filter,
        stack: &mut Stack,
        found: &mut dyn FnMut(Crossing<u32>, Option<bool>),
    ) {
        self.triangles.each(ray, filter.blocks, stack, |hit, is_front| {
            found(
                Crossing { surface: self.mesh_of(hit.index), enter: hit.distance, exit: None, normal: hit.normal },
                Some(is_front),
            )
        });
        self.solid_tree.any(Cast::line(ray, range), stack, |index| {
            let (shape, place) = &self.solids[index];
            let crossing = shape.crossing(place, ray, range, (self.mesh_ends.len() + index) as u32);
            crossing.filter(|_| self.meets_solid(index, filter)).into_iter().for_each(|crossing| found(crossing, None));
            ControlFlow::Continue(())
        });
    }
}
