//! Everything that stops a ray and is not a player: the level, and moving solids as they stood at some moment.

use super::broad_phase::{BroadPhase, Candidates};
use super::crossings::MeshCrossings;
use super::rider::PinnedSolid;
use super::slot_map::SlotMap;
use super::timeline::Moment;
use crate::geometry::bvh::Stack;
use crate::geometry::convex::Convex;
use crate::geometry::level::{Filter, Label, Level, RemovedSolids};
use crate::geometry::ray::{Cast, Crossing, ROUNDING, Ray, RelativeRay};
use crate::geometry::shadow::{Face, Occluder};
use crate::types::blocks::Blocks;
use crate::types::bounds::Bounds;
use crate::types::error::{Result, error};
use crate::types::id::{Id, SolidHandle};
use crate::types::limits;
use crate::types::sort_by_key;
use crate::types::transform::Transform;
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use glam::Vec3;

/// A piece of geometry. [`World::label`](crate::World::label) gives the host's names for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    /// In the level: its meshes count from 0, and its solids follow them.
    Level(u32),
    /// A moving solid.
    Moving(SolidHandle),
    /// Something that only the host knows, as it said with [`World::occlude`](crate::World::occlude).
    Host,
}

#[derive(Clone, Copy, Debug)]
pub struct SurfaceHit {
    pub surface: Surface,
    pub distance: f32,
    pub normal: Vec3,
}

pub struct MovingSolid {
    pub shape: Convex,
    pub reach: f32,
    pub label: Label,
    pub place: Transform,
    /// By page. None where it did not exist.
    pub places: Box<[Option<Transform>]>,
    /// 0, or which removal from the level made it a moving solid.
    pub removal: u32,
}

#[derive(Default)]
pub struct GeometryScratch {
    stack: Stack,
    pub(super) candidates: Candidates,
    pub(super) pinned: Vec<PinnedSolid>,
    /// From this time on, the history itself has caught up with them.
    pub(super) pinned_until_ms: f64,
    /// The same for the solids that clients draw with no delay. One that is in both lists is where `pinned` has it.
    pub(super) undelayed: Vec<PinnedSolid>,
    pub(super) undelayed_until_ms: f64,
    triangles: Vec<(Crossing<Surface>, bool)>,
    mesh: MeshCrossings,
    queries: Option<Vec<LevelQuery>>,
    /// What geometry must stop to be met, if that is not shots.
    wanted: Option<Blocks>,
}

/// A cast that was made against the level.
#[derive(Clone, Copy)]
pub struct LevelQuery {
    pub ray: Ray,
    pub range: f32,
    pub radius: f32,
    pub passes_through: bool,
    pub blocks: Blocks,
}

impl GeometryScratch {
    #[inline(always)]
    pub fn unpin(&mut self) {
        self.pinned.clear();
    }

    #[inline(always)]
    pub fn unpin_all(&mut self) {
        self.pinned.clear();
        self.undelayed.clear();
    }

    /// Runs queries that meet only what stops all of `blocks`.
    #[inline]
    pub fn meeting<T>(&mut self, blocks: Blocks, queries: impl FnOnce(&mut Self) -> T) -> T {
        let usual = self.wanted.replace(blocks);
        let result = queries(self);
        self.wanted = usual;
        result
    }

    #[inline(always)]
    fn wanted(&self) -> Blocks {
        self.wanted.unwrap_or(Blocks::SHOTS)
    }

    /// Keeps every query of the level from now on, so that the geometry which decides them can be found.
    pub fn keep_queries(&mut self) {
        self.queries = Some(Vec::new());
    }

    pub fn queries(&self) -> &[LevelQuery] {
        self.queries.as_deref().unwrap_or_default()
    }

    #[inline(always)]
    fn log(&mut self, Cast { ray, range, radius }: Cast, passes_through: bool) {
        let blocks = self.wanted();
        if let Some(queries) = &mut self.queries {
            push_query(queries, LevelQuery { ray: *ray, range, radius, passes_through, blocks });
        }
    }
}

#[cold]
#[inline(never)]
fn push_query(queries: &mut Vec<LevelQuery>, query: LevelQuery) {
    queries.push(query);
}

pub struct Geometry {
    level: Arc<Level>,
    removed: RemovedSolids,
    pub(super) solids: SlotMap<MovingSolid>,
    pub(super) broad_phase: BroadPhase,
}

impl MovingSolid {
    pub fn place_at(&self, moment: &Moment) -> Option<Transform> {
        let older = self.places[moment.older]?;
        Some(self.places[moment.newer].map_or(older, |newer| older.blend(&newer, moment.blend)))
    }
}

impl Geometry {
    pub const BYTES_FOR_EACH_PAGE: usize = size_of::<Option<Transform>>() + size_of::<Bounds>();

    pub fn new(level: Arc<Level>, removed: RemovedSolids, pages: usize) -> Self {
        let solids = SlotMap::new("solid", limits::MOVING_SOLIDS, "moving solids in a world");
        Self { level, removed, solids, broad_phase: BroadPhase::new(pages) }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub(super) fn set_level(&mut self, level: Arc<Level>) -> Result<()> {
        if !self.level.labels().is_empty() {
            return Err(error!(
                InvalidValue,
                "level", "this world has one already; for another map, create another world"
            ));
        }
        self.level = level;
        Ok(())
    }

    pub fn removed(&self) -> &RemovedSolids {
        &self.removed
    }

    /// With those that have been removed lately.
    pub fn moving_solids(&self) -> impl Iterator<Item = &MovingSolid> {
        self.solids.entries().iter().map(|entry| &entry.value)
    }

    #[inline(always)]
    pub fn has_moving_solids(&self) -> bool {
        !self.solids.entries().is_empty()
    }

    pub fn find_solid(&self, id: &Id) -> Option<SolidHandle> {
        self.solids.find(id).map(SolidHandle)
    }

    pub(super) fn add(&mut self, slot: usize, id: Id, solid: MovingSolid) -> SolidHandle {
        self.solids.insert(slot, id, |_| solid);
        self.broad_phase.make_room(self.solids.entries().len());
        SolidHandle(self.solids.handle(slot))
    }

    /// One of the level's solids that this world still has.
    pub(super) fn level_solid(&self, index: u32) -> Result<(&(Convex, Transform), &Label)> {
        let solid = self.level.solid(index as usize).filter(|_| !self.removed.has(index as usize));
        solid.ok_or_else(|| error!(NotFound, "id", "the level has no such solid, or it has been detached or erased"))
    }

    pub(super) fn remove_from_level(&mut self, index: u32) {
        self.removed.add(&self.level, index as usize);
    }

    /// Has a new solid stand where it is throughout the history.
    pub(super) fn backdate(&mut self, slot: usize) {
        let solid = &mut self.solids[slot];
        solid.removal = self.removed.count();
        for (page, place) in solid.places.iter_mut().enumerate() {
            *place = Some(solid.place);
            self.broad_phase.set(page, slot, Some(Bounds::ball(solid.place.position, solid.reach)));
        }
    }

    pub(super) fn store(&mut self, page: usize) {
        for entry in self.solids.entries_mut() {
            entry.value.places[page] = entry.is_present().then_some(entry.value.place);
        }
    }

    pub(super) fn update_broad_phase(&mut self, older: usize, newer: usize) {
        let bounds = self.solids.entries().iter().map(|entry| {
            let ends = [older, newer].into_iter().filter_map(|page| entry.value.places[page]);
            ends.map(|place| Bounds::ball(place.position, entry.value.reach)).reduce(Bounds::spanning)
        });
        self.broad_phase.write(newer, bounds);
    }

    /// How fast a surface moves from one moment until another, in world units a second.
    pub fn velocity(&self, surface: Surface, moment: &Moment, until: &Moment) -> Option<Vec3> {
        let Surface::Moving(solid) = surface else { return None };
        let (solid, seconds) = (&self.solids.get(solid.0)?.value, 0.001 * (until.time_ms - moment.time_ms) as f32);
        let motion = solid.place_at(until)?.position - solid.place_at(moment)?.position;
        (motion != Vec3::ZERO && seconds > 0.0).then(|| motion / seconds)
    }

    pub fn label(&self, surface: Surface) -> Option<&Label> {
        match surface {
            Surface::Host => None,
            Surface::Level(index) => self.level.label(index),
            Surface::Moving(solid) => self.solids.get(solid.0).map(|entry| &entry.value.label),
        }
    }

    #[inline(always)]
    fn filter(&self, scratch: &GeometryScratch) -> Filter<'_> {
        Filter { removed: &self.removed, blocks: scratch.wanted() }
    }

    /// As `blocks`, with what did.
    pub fn occluder(&self, moment: &Moment, ray: &Ray, range: f32, scratch: &mut GeometryScratch) -> Option<Occluder> {
        let fixed = self.level.occluder(ray, range, self.filter(scratch), &mut scratch.stack);
        if fixed.is_some() || !self.has_moving_solids() {
            return fixed;
        }
        self.near(moment, moment, Cast::line(ray, range), scratch).find_map(|(slot, place, _)| {
            let shape = &self.solids[slot].shape;
            let (distance, _) = shape.meet(&place, Cast::line(ray, range))?;
            Some(Occluder {
                face: Face::of_solid(shape, &place, ray.at(distance)).filter(|_| distance > 0.0),
                can_move: true,
            })
        })
    }

    /// Whether anything is on the ray, up to and including `range`.
    #[inline]
    pub fn blocks(&self, moment: &Moment, ray: &Ray, range: f32, scratch: &mut GeometryScratch) -> bool {
        scratch.log(Cast::line(ray, range), false);
        self.level.blocks(ray, range, self.filter(scratch), &mut scratch.stack)
            || self.moving_blocks(moment, ray, range, scratch)
    }

    #[inline]
    pub fn is_clear(&self, moment: &Moment, from: Vec3, to: Vec3, scratch: &mut GeometryScratch) -> bool {
        Ray::between(from, to).is_none_or(|(ray, length)| !self.blocks(moment, &ray, length, scratch))
    }

    /// Whether a ray starts inside a solid.
    #[inline]
    pub fn encloses(&self, moment: &Moment, ray: &Ray, scratch: &mut GeometryScratch) -> bool {
        scratch.log(Cast::line(ray, 0.0), false);
        self.level.encloses(ray, self.filter(scratch), &mut scratch.stack)
            || self.moving_blocks(moment, ray, 0.0, scratch)
    }

    /// The first surface on the ray. Without a moment there is only the level.
    pub fn cast(
        &self,
        moment: Option<&Moment>,
        ray: &Ray,
        range: f32,
        scratch: &mut GeometryScratch,
    ) -> Option<SurfaceHit> {
        match moment {
            Some(moment) => self.sweep(moment, moment, Cast::line(ray, range), scratch),
            None => self.cast_level(Cast::line(ray, range), scratch),
        }
    }

    /// The first surface that a ball touches as it flies from one moment until another.
    pub fn sweep(
        &self,
        moment: &Moment,
        until: &Moment,
        cast: Cast,
        scratch: &mut GeometryScratch,
    ) -> Option<SurfaceHit> {
        let fixed = self.cast_level(cast, scratch);
        let moving =
            if self.solids.entries().is_empty() { None } else { self.cast_moving(moment, until, cast, scratch) };
        moving.filter(|moving| fixed.is_none_or(|fixed| moving.distance < fixed.distance)).or(fixed)
    }

    fn cast_level(&self, cast: Cast, scratch: &mut GeometryScratch) -> Option<SurfaceHit> {
        scratch.log(cast, false);
        let hit = self.level.cast(cast, self.filter(scratch), &mut scratch.stack)?;
        Some(SurfaceHit { surface: Surface::Level(hit.label), distance: hit.distance, normal: hit.normal })
    }

    #[inline(always)]
    fn moving_blocks(&self, moment: &Moment, ray: &Ray, range: f32, scratch: &mut GeometryScratch) -> bool {
        !self.solids.entries().is_empty() && self.cast_moving(moment, moment, Cast::line(ray, range), scratch).is_some()
    }

    /// Each moving solid that may be on the ray, where it stood, and how far it moved from then until later.
    fn near<'a>(
        &'a self,
        moment: &'a Moment,
        until: &'a Moment,
        cast: Cast,
        scratch: &'a mut GeometryScratch,
    ) -> impl Iterator<Item = (usize, Transform, Option<Vec3>)> + use<'a> {
        self.broad_phase.near(until.newer, cast, &mut scratch.candidates);
        let wanted = scratch.wanted();
        let pinned = if moment.time_ms < scratch.pinned_until_ms { &scratch.pinned[..] } else { &[] };
        let undelayed = if moment.time_ms < scratch.undelayed_until_ms { &scratch.undelayed[..] } else { &[] };
        let lacks = |pins: &[PinnedSolid], slot| pins.iter().all(|pin| pin.slot != slot);
        let slots = scratch.candidates.found.iter().map(|candidate| candidate.slot as usize);
        let rewound = slots.filter(move |&slot| lacks(pinned, slot) && lacks(undelayed, slot)).filter_map(|slot| {
            let place = self.solids[slot].place_at(moment)?;
            Some((slot, place, self.solids[slot].place_at(until).map(|later| later.position - place.position)))
        });
        let pins = pinned.iter().chain(undelayed.iter().filter(move |pin| lacks(pinned, pin.slot)));
        rewound
            .chain(pins.filter_map(|pin| Some((pin.slot, pin.place?, None))))
            .filter(move |near| self.solids[near.0].label.blocks.contains(wanted))
    }

    fn surface(&self, slot: usize) -> Surface {
        Surface::Moving(SolidHandle(self.solids.handle(slot)))
    }

    fn cast_moving(
        &self,
        moment: &Moment,
        until: &Moment,
        cast: Cast,
        scratch: &mut GeometryScratch,
    ) -> Option<SurfaceHit> {
        let hits = self.near(moment, until, cast, scratch).filter_map(|(slot, place, motion)| {
            let relative = RelativeRay::new(cast.ray, cast.range, motion);
            let (along, normal) = self.solids[slot].shape.meet(&place, relative.cast(cast.radius))?;
            Some(SurfaceHit { surface: self.surface(slot), distance: relative.true_distance(along), normal })
        });
        hits.reduce(|a, b| if (b.distance, b.surface) < (a.distance, a.surface) { b } else { a })
    }

    /// Everything that the ray enters within `range`, nearest first.
    pub fn crossings(
        &self,
        moment: &Moment,
        ray: &Ray,
        range: f32,
        found: &mut Vec<Crossing<Surface>>,
        scratch: &mut GeometryScratch,
    ) {
        found.clear();
        scratch.log(Cast::line(ray, range), true);
        let moving = self.near(moment, moment, Cast::line(ray, range), scratch);
        found.extend(
            moving.filter_map(|(slot, place, _)| {
                self.solids[slot].shape.crossing(&place, ray, range, self.surface(slot))
            }),
        );
        let filter = self.filter(scratch);
        let GeometryScratch { stack, triangles, mesh, .. } = scratch;
        self.level.each_crossing(
            ray,
            range,
            filter,
            stack,
            &mut |Crossing { surface, enter, exit, normal }, is_front| {
                let crossing = Crossing { surface: Surface::Level(surface), enter, exit, normal };
                match is_front {
                    Some(is_front) => triangles.push((crossing, is_front)),
                    None => found.push(crossing),
                }
            },
        );
        let order = |crossing: &Crossing<Surface>| {
            (crossing.enter.to_bits(), crossing.surface, crossing.normal.to_array().map(f32::to_bits))
        };
        sort_by_key(triangles, |(triangle, _)| (triangle.surface, order(triangle)));
        for of_one_mesh in triangles.chunk_by(|a, b| a.0.surface == b.0.surface) {
            for &(triangle, is_front) in of_one_mesh {
                mesh.add(triangle, is_front, 4.0 * ROUNDING * (triangle.enter + ray.origin.abs().element_sum()));
            }
            mesh.finish(found);
        }
        triangles.clear();
        found.retain(|crossing| crossing.enter <= range);
        sort_by_key(found, order);
    }
}
