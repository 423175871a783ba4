//! Everything that stops a ray and is not a player: the level, and moving solids as they stood at some moment.

use super::footprints::{Candidates, Footprints};
use super::roster::Roster;
use super::timeline::{Moment, Timeline};
use crate::geometry::bvh::Stack;
use crate::geometry::convex::Convex;
use crate::geometry::level::{Label, Level};
use crate::geometry::level_def::Solid;
use crate::geometry::ray::Ray;
use crate::types::error::Result;
use crate::types::id::{Id, SolidHandle};
use crate::types::limits;
use crate::types::math::{Bound, Transform};
use alloc::{boxed::Box, sync::Arc, vec};
use glam::Vec3;

/// A piece of geometry. [`World::label`](crate::World::label) gives the host's names for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    /// In the level: its meshes count from 0, and its solids follow them.
    Level(u32),
    /// A moving solid.
    Moving(SolidHandle),
}

#[derive(Clone, Copy, Debug)]
pub struct SurfaceHit {
    pub surface: Surface,
    pub distance: f32,
    pub normal: Vec3,
}

pub struct MovingSolid {
    shape: Convex,
    reach: f32,
    label: Label,
    pub place: Transform,
    /// By page. None where it did not exist.
    places: Box<[Option<Transform>]>,
}

#[derive(Default)]
pub struct SceneryScratch {
    stack: Stack,
    candidates: Candidates,
}

pub struct Scenery {
    level: Arc<Level>,
    pub solids: Roster<MovingSolid>,
    footprints: Footprints,
}

impl MovingSolid {
    fn place_at(&self, moment: &Moment) -> Option<Transform> {
        let older = self.places[moment.older]?;
        Some(self.places[moment.newer].map_or(older, |newer| older.blend(&newer, moment.blend)))
    }
}

impl Scenery {
    pub const BYTES_FOR_EACH_PAGE: usize = size_of::<Option<Transform>>() + size_of::<Bound>();

    pub fn new(level: Arc<Level>, pages: usize) -> Self {
        Self { level, solids: Roster::new("solid"), footprints: Footprints::new(pages) }
    }

    /// A returning id takes a new slot, because its old shape is still in the history.
    pub fn vacancy(&self, id: &Id, timeline: &Timeline) -> Result<usize> {
        self.solids.vacancy(id, false, (limits::MOVING_SOLIDS, "moving solids in a world"), timeline)
    }

    pub fn add(&mut self, slot: usize, id: Id, solid: &Solid, pages: usize) -> Result<SolidHandle> {
        let (shape, place) = solid.build().map_err(|error| error.within("solid"))?;
        let label = Label { id: Some(id.clone()), material: solid.material.clone() };
        let moving = MovingSolid { reach: shape.reach(), shape, label, place, places: vec![None; pages].into() };
        self.solids.occupy(slot, id, |_| moving);
        self.footprints.make_room(self.solids.entries.len());
        Ok(SolidHandle(self.solids.handle(slot)))
    }

    pub fn record_on(&mut self, page: usize) {
        for entry in &mut self.solids.entries {
            entry.value.places[page] = entry.is_present().then_some(entry.value.place);
        }
    }

    pub fn sweep(&mut self, older: usize, newer: usize) {
        let bounds = self.solids.entries.iter().map(|entry| {
            let ends = [older, newer].into_iter().filter_map(|page| entry.value.places[page]);
            ends.map(|place| Bound::ball(place.position, entry.value.reach)).reduce(Bound::spanning)
        });
        self.footprints.write(newer, bounds);
    }

    pub fn label(&self, surface: Surface) -> Option<&Label> {
        match surface {
            Surface::Level(index) => self.level.label(index),
            Surface::Moving(solid) => self.solids.remembered(solid.0).map(|entry| &entry.value.label),
        }
    }

    /// Whether anything is on the ray, up to and including `range`.
    #[inline]
    pub fn blocks(&self, moment: &Moment, ray: &Ray, range: f32, scratch: &mut SceneryScratch) -> bool {
        self.level.blocks(ray, range, &mut scratch.stack) || self.cast_moving(moment, ray, range, scratch).is_some()
    }

    #[inline]
    pub fn is_clear(&self, moment: &Moment, from: Vec3, to: Vec3, scratch: &mut SceneryScratch) -> bool {
        Ray::between(from, to).is_none_or(|(ray, length)| !self.blocks(moment, &ray, length, scratch))
    }

    /// Whether a ray starts inside a solid.
    #[inline]
    pub fn encloses(&self, moment: &Moment, ray: &Ray, scratch: &mut SceneryScratch) -> bool {
        self.level.solid_blocks(ray, 0.0, &mut scratch.stack) || self.cast_moving(moment, ray, 0.0, scratch).is_some()
    }

    /// The first surface on the ray. Without a moment there is only the level.
    pub fn cast(
        &self,
        moment: Option<&Moment>,
        ray: &Ray,
        range: f32,
        scratch: &mut SceneryScratch,
    ) -> Option<SurfaceHit> {
        let fixed = self.level.cast(ray, range, &mut scratch.stack);
        let fixed = fixed.map(|hit| SurfaceHit {
            surface: Surface::Level(hit.label),
            distance: hit.distance,
            normal: hit.normal,
        });
        let moving =
            moment.and_then(|moment| self.cast_moving(moment, ray, fixed.map_or(range, |hit| hit.distance), scratch));
        moving.filter(|moving| fixed.is_none_or(|fixed| moving.distance < fixed.distance)).or(fixed)
    }

    #[inline(always)]
    fn cast_moving(&self, moment: &Moment, ray: &Ray, range: f32, scratch: &mut SceneryScratch) -> Option<SurfaceHit> {
        if self.solids.entries.is_empty() { None } else { self.search_moving(moment, ray, range, scratch) }
    }

    fn search_moving(
        &self,
        moment: &Moment,
        ray: &Ray,
        range: f32,
        scratch: &mut SceneryScratch,
    ) -> Option<SurfaceHit> {
        self.footprints.near(moment.newer, (ray, range, 0.0), &mut scratch.candidates);
        let (mut best, mut best_place) = ((range, usize::MAX), None);
        for slot in scratch.candidates.found.iter().map(|candidate| candidate.slot as usize) {
            if let Some(place) = self.solids[slot].place_at(moment)
                && let Some(span) = self.solids[slot].shape.span(&ray.to_local(&place))
                && (span.enter, slot) < best
            {
                (best, best_place) = ((span.enter, slot), Some(place));
            }
        }
        let (distance, slot) = best;
        best_place.map(|place| SurfaceHit {
            surface: Surface::Moving(SolidHandle(self.solids.handle(slot))),
            distance,
            normal: self.solids[slot].shape.normal(&place, ray, distance),
        })
    }
}
