//! Whether there is a way from one pose to the next. The line between them cuts the corners that the player went round.

use crate::geometry::ray::Ray;
use crate::history::geometry::{Geometry, GeometryScratch, SurfaceHit};
use crate::history::timeline::Moment;
use crate::types::blocks::Blocks;
use crate::types::config::Config;
use crate::types::math::{clamp, max, min};
use alloc::vec;
use glam::{IVec3, Vec3};

/// The search's lattice has this many cells along each axis, of about this size.
const CELLS: i32 = 32;
const CELL_STUDS: [f32; 2] = [0.5, 2.0];
const MOST_VISITS: usize = 400;
/// A way round a wall may be longer than the line by what there was time for, within these.
const DETOUR_STUDS: [f32; 2] = [3.0, 16.0];
/// A way may go this far above the higher end, or below the lower.
const JUMP_STUDS: f32 = 4.0;

pub struct Route<'a> {
    pub geometry: &'a Geometry,
    /// None before the first tick.
    pub moment: Option<Moment>,
    pub scratch: &'a mut GeometryScratch,
    pub config: &'a Config,
}

impl Route<'_> {
    /// What blocks movement on the line, or just past its end: from on a surface, either side would be open.
    fn obstacle(&mut self, from: Vec3, to: Vec3) -> Option<SurfaceHit> {
        let ((ray, length), moment) = (Ray::between(from, to)?, self.moment.as_ref());
        let range = length + self.config.epsilon_at(to);
        self.scratch.meeting(Blocks::MOVEMENT, |scratch| self.geometry.cast(moment, &ray, range, scratch))
    }

    /// Someone who is inside a solid was put there by the host, and may leave it.
    pub fn is_open(&mut self, from: Vec3, to: Vec3) -> bool {
        self.obstacle(from, to).is_none_or(|hit| {
            hit.distance == 0.0 && self.obstacle(to, from).is_none_or(|back| back.surface == hit.surface)
        })
    }

    /// By the line, or if there is a distance to `spare`, by a way round.
    pub fn connects(&mut self, from: Vec3, to: Vec3, spare: Option<f32>) -> bool {
        let [least, most] = DETOUR_STUDS.map(|studs| self.config.length(studs));
        self.is_open(from, to) || spare.is_some_and(|spare| self.has_detour(from, to, clamp(spare, least, most)))
    }

    /// A best-first search of a lattice, within the ellipsoid of the ways that are at most `detour` longer than the line.
    #[cold]
    fn has_detour(&mut self, from: Vec3, to: Vec3, detour: f32) -> bool {
        let (length, jump) = (from.distance(to) + detour, self.config.length(JUMP_STUDS));
        let [least, most] = CELL_STUDS.map(|studs| self.config.length(studs));
        let size = max(clamp(length / 8.0, least, most), length / (CELLS / 2 - 2) as f32);
        let (point, heights) =
            (|cell: IVec3| from + cell.as_vec3() * size, min(from.y, to.y) - jump..=max(from.y, to.y) + jump);
        let (mut open, mut reached) = (vec![IVec3::ZERO], [0u32; (CELLS * CELLS) as usize]);
        for _ in 0..MOST_VISITS {
            let nearest = (0..open.len()).min_by_key(|&at| point(open[at]).distance_squared(to).to_bits());
            let Some(cell) = nearest.map(|at| open.swap_remove(at)) else { break };
            if self.obstacle(point(cell), to).is_none() {
                return true;
            }
            for next in IVec3::AXES.into_iter().flat_map(|axis| [cell + axis, cell - axis]) {
                let (there, index) = (point(next), (next + CELLS / 2) & (CELLS - 1));
                let (row, bit) = (&mut reached[(index.x * CELLS + index.y) as usize], 1 << index.z);
                let is_within =
                    there.distance(from) + there.distance(to) <= length + size && heights.contains(&there.y);
                if *row & bit == 0 && is_within && self.obstacle(point(cell), there).is_none() {
                    *row |= bit;
                    open.push(next);
                }
            }
        }
        false
    }
}
