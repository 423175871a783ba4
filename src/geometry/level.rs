use super::bvh::{Bvh, Stack};
use super::bvh_build::{self, Item};
use super::convex::Convex;
use super::level_def::LevelDef;
use super::ray::Ray;
use super::triangles::{Triangle, Triangles};
use crate::types::error::Result;
use crate::types::id::Id;
use crate::types::math::Transform;
use crate::types::{check, limits};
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
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LevelHit {
    pub distance: f32,
    /// A unit vector that faces the ray.
    pub normal: Vec3,
    pub label: u32,
}

/// A ray's way through one thing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing<S> {
    pub surface: S,
    pub enter: f32,
    /// None for a lone triangle.
    pub exit: Option<f32>,
    pub normal: Vec3,
}

impl Level {
    /// Checks a definition and builds its trees.
    pub fn new(def: &LevelDef) -> Result<Self> {
        Self::build(def).map_err(|error| error.within("level"))
    }

    fn build(def: &LevelDef) -> Result<Self> {
        let triangle_count = def.meshes.iter().map(|mesh| mesh.triangle_count()).sum();
        check::count("meshes", triangle_count, limits::TRIANGLES, "triangles in a level")?;
        check::count("solids", def.solids.len(), limits::SOLIDS, "solids in a level")?;
        let (mut level, mut triangles) = (Self::default(), Vec::with_capacity(triangle_count));
        for (index, mesh) in def.meshes.iter().enumerate() {
            mesh.append_to(&mut triangles).map_err(|error| error.at("meshes", index))?;
            level.mesh_ends.push(triangles.len() as u32);
            level.labels.push(Label { id: mesh.id.clone(), material: mesh.material.clone() });
        }
        for (index, solid) in def.solids.iter().enumerate() {
            level.solids.push(solid.build().map_err(|error| error.at("solids", index))?);
            level.labels.push(Label { id: solid.id.clone(), material: solid.material.clone() });
        }
        Ok(level.with_trees(&triangles))
    }

    pub(super) fn with_trees(mut self, triangles: &[Triangle]) -> Self {
        let item = |(index, (shape, place)): (usize, &(Convex, Transform))| {
            let (low, high) = shape.corners(place);
            Item::new(index, low, high)
        };
        let mut items: Vec<Item> = self.solids.iter().enumerate().map(item).collect();
        self.triangles = Triangles::new(triangles);
        self.solid_tree = bvh_build::build(&mut items, 1, &mut |leaf| leaf[0].index as usize);
        self
    }

    pub(crate) fn label(&self, index: u32) -> Option<&Label> {
        self.labels.get(index as usize)
    }

    /// Whether anything is on the ray, up to and including `range`.
    #[inline]
    pub(crate) fn blocks(&self, ray: &Ray, range: f32, stack: &mut Stack) -> bool {
        self.triangles.block(ray, range, stack) || (!self.solids.is_empty() && self.solid_blocks(ray, range, stack))
    }

    pub(crate) fn solid_blocks(&self, ray: &Ray, range: f32, stack: &mut Stack) -> bool {
        self.solid_tree.any((ray, range, 0.0), stack, |index| match self.solid_distance(index, ray) {
            Some(distance) if distance <= range => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        })
    }

    fn solid_distance(&self, index: usize, ray: &Ray) -> Option<f32> {
        let (shape, place) = &self.solids[index];
        shape.span(&ray.to_local(place)).map(|span| span.enter)
    }

    pub(super) fn mesh_of(&self, triangle: u32) -> u32 {
        self.mesh_ends.partition_point(|&end| end <= triangle) as u32
    }

    /// The first surface that a ray of some radius touches. Of two at one distance, it is the one that was defined first.
    pub(crate) fn cast(&self, (ray, range, radius): (&Ray, f32, f32), stack: &mut Stack) -> Option<LevelHit> {
        let mesh = self.triangles.nearest((ray, range, radius), stack);
        let mut best =
            mesh.map(|hit| LevelHit { distance: hit.distance, normal: hit.normal, label: self.mesh_of(hit.index) });
        let reach = |best: Option<LevelHit>| best.map_or(range, |best| best.distance);
        self.solid_tree.nearest((ray, reach(best), radius), stack, |index| {
            let ((shape, place), label) = (&self.solids[index], (self.mesh_ends.len() + index) as u32);
            if let Some((distance, normal)) = shape.meet(place, (ray, reach(best), radius))
                && best.is_none_or(|best| (distance, label) < (best.distance, best.label))
            {
                best = Some(LevelHit { distance, normal, label });
            }
            reach(best)
        });
        best
    }

    /// Every solid that the ray enters within `range`, and every triangle on it however far, in no useful order.
    pub(crate) fn each_crossing(&self, ray: &Ray, range: f32, stack: &mut Stack, found: &mut dyn FnMut(Crossing<u32>)) {
        self.triangles.each(ray, stack, |hit| {
            found(Crossing { surface: self.mesh_of(hit.index), enter: hit.distance, exit: None, normal: hit.normal })
        });
        self.solid_tree.any((ray, range, 0.0), stack, |index| {
            let (shape, place) = &self.solids[index];
            shape.crossing(place, ray, range, (self.mesh_ends.len() + index) as u32).into_iter().for_each(&mut *found);
            ControlFlow::Continue(())
        });
    }
}
