use super::bvh::{Bvh, Stack};
use super::bvh_build::{self, Item};
use super::convex::Convex;
use super::level_def::LevelDef;
use super::ray::Ray;
use super::triangles::{self, Triangles};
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
    triangles: Triangles,
    /// For each mesh, how many triangles it and the meshes before it have.
    mesh_ends: Vec<u32>,
    solids: Vec<(Convex, Transform)>,
    solid_tree: Bvh,
    /// The meshes, and then the solids.
    labels: Vec<Label>,
}

/// What the host called a mesh or a solid.
#[derive(Clone, Debug, Default, PartialEq)]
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

impl Level {
    /// Checks a definition and builds its trees.
    pub fn new(def: &LevelDef) -> Result<Self> {
        Self::build(def).map_err(|error| error.within("level"))
    }

    fn build(def: &LevelDef) -> Result<Self> {
        let triangle_count = def.meshes.iter().map(|mesh| mesh.triangle_count()).sum();
        check::count("meshes", triangle_count, limits::TRIANGLES, "triangles in a level")?;
        check::count("solids", def.solids.len(), limits::SOLIDS, "solids in a level")?;
        let (mut level, mut triangles, mut items) = (Self::default(), Vec::with_capacity(triangle_count), Vec::new());
        for (index, mesh) in def.meshes.iter().enumerate() {
            mesh.append_to(&mut triangles).map_err(|error| error.at("meshes", index))?;
            level.mesh_ends.push(triangles.len() as u32);
            level.labels.push(Label { id: mesh.id.clone(), material: mesh.material.clone() });
        }
        for (index, solid) in def.solids.iter().enumerate() {
            let (shape, place) = solid.build().map_err(|error| error.at("solids", index))?;
            let (low, high) = shape.corners(&place);
            items.push(Item::new(index, low, high));
            level.solids.push((shape, place));
            level.labels.push(Label { id: solid.id.clone(), material: solid.material.clone() });
        }
        level.triangles = Triangles::new(&triangles);
        level.solid_tree = bvh_build::build(&mut items, 1, &mut |leaf| leaf[0].index as usize);
        Ok(level)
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

    /// The first surface on the ray. Of two at one distance, it is the one that was defined first.
    pub(crate) fn cast(&self, ray: &Ray, range: f32, stack: &mut Stack) -> Option<LevelHit> {
        let mesh = self.triangles.nearest(ray, range, stack).map(|hit| {
            let normal = triangles::normal(&hit.corners).normalize().as_vec3();
            LevelHit {
                distance: hit.distance,
                normal: if normal.dot(ray.direction) > 0.0 { -normal } else { normal },
                label: self.mesh_ends.partition_point(|&end| end <= hit.index) as u32,
            }
        });
        let mut best = (mesh.map_or(range, |hit| hit.distance), usize::MAX);
        self.solid_tree.nearest((ray, best.0, 0.0), stack, |index| {
            if let Some(distance) = self.solid_distance(index, ray).filter(|&distance| (distance, index) < best) {
                best = (distance, index);
            }
            best.0
        });
        let (distance, index) = best;
        match self.solids.get(index) {
            Some((shape, place)) if mesh.is_none_or(|hit| distance < hit.distance) => {
                let label = (self.mesh_ends.len() + index) as u32;
                Some(LevelHit { distance, normal: shape.normal(place, ray, distance), label })
            }
            _ => mesh,
        }
    }
}
