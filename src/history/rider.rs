//! Moving solids are rewound to the view time, like targets. The shooter is not, so that would take a vehicle out from
//! around its rider. Those around the shooter are pinned where they were when the shot was fired.

use super::geometry::{Geometry, GeometryScratch, MovingSolid};
use super::timeline::{Moment, Timeline};
use crate::geometry::ray::{Cast, Ray};
use crate::types::blocks::Blocks;
use crate::types::config::Config;
use crate::types::id::SolidHandle;
use crate::types::math;
use crate::types::transform::Transform;
use glam::Vec3;

/// A solid whose bounding ball is this near to the eye may be a part of what carries the shooter.
pub const CARRIER_STUDS: f32 = 8.0;

/// A shooter at the moment that they fired.
#[derive(Clone, Copy, Debug)]
pub struct Rider {
    pub moment: Moment,
    pub eye: Vec3,
    pub origin: Vec3,
    /// From the muzzle as it was recorded to the origin.
    pub gap: Vec3,
    /// How far they had moved since the view time.
    pub displacement: Vec3,
    /// How far they have moved since the last tick, which has not stored their vehicle's move yet.
    pub unrecorded: Vec3,
}

#[derive(Clone, Copy)]
pub(super) struct PinnedSolid {
    pub slot: usize,
    /// None if it had gone.
    pub place: Option<Transform>,
}

impl Rider {
    fn is_blocked_by(&self, solid: &MovingSolid, place: &Transform) -> bool {
        let (ray, length) =
            Ray::between(self.eye, self.origin).unwrap_or((Ray { origin: self.eye, direction: Vec3::X }, 0.0));
        solid.shape.meet(place, Cast::line(&ray, length)).is_some()
    }

    /// How far a solid has moved the point where the eye is, if the shooter went with it.
    fn carried_by(&self, then: &Transform, now: &Transform) -> Option<Vec3> {
        let motion = self.eye - then.point_to_world(now.point_to_local(self.eye));
        (self.displacement.distance_squared(motion) < 0.25 * motion.length_squared()).then_some(motion)
    }

    /// Where movement reaches the server late, a rider's origin leads their record by what the vehicle has covered since.
    fn lead(&self, motion: Vec3, view: &Moment, config: &Config) -> Vec3 {
        let most = (2.0 * config.origin_lead_ms / (self.moment.time_ms - view.time_ms)) as f32;
        motion * math::clamp(self.gap.dot(motion) / motion.length_squared(), -most, most)
    }
}

impl Geometry {
    /// Until `unpin`, queries find the solids that carry the shooter, or that only the view time puts in their way,
    /// where they were at the shot. Returns how far a carrier has taken the shooter past their record, if any was pinned.
    pub fn pin(&self, view: &Moment, rider: &Rider, config: &Config, scratch: &mut GeometryScratch) -> Option<Vec3> {
        let (near, mut lead) = (config.length(CARRIER_STUDS), Vec3::ZERO);
        let radius = near + rider.eye.distance(rider.origin) + 2.0 * rider.displacement.length();
        let around = Cast { ray: &Ray { origin: rider.eye, direction: Vec3::X }, range: 0.0, radius };
        self.broad_phase.near(view.newer, around, &mut scratch.candidates);
        scratch.pinned.clear();
        scratch.pinned_until_ms = rider.moment.time_ms;
        for slot in scratch.candidates.found.iter().map(|candidate| candidate.slot as usize) {
            let solid = &self.solids[slot];
            let (Some(then), now) = (solid.place_at(view), solid.place_at(&rider.moment)) else { continue };
            let carrier = now.filter(|now| *now != then && now.position.distance(rider.eye) <= solid.reach + near);
            if let Some((now, motion)) = carrier.and_then(|now| Some((now, rider.carried_by(&then, &now)?))) {
                lead = rider.lead(motion, view, config);
                let position = now.position + lead + rider.unrecorded.project_onto(motion);
                scratch.pinned.push(PinnedSolid { slot, place: Some(Transform { position, ..now }) });
            } else if now != Some(then) && rider.is_blocked_by(solid, &then) {
                scratch.pinned.push(PinnedSolid { slot, place: now });
            }
        }
        (!scratch.pinned.is_empty()).then_some(lead)
    }

    /// Until `unpin`, queries find the solids that are moving where they will be in `lead_ms`. False if none is.
    pub fn pin_ahead(&self, timeline: &Timeline, lead_ms: f64, scratch: &mut GeometryScratch) -> bool {
        scratch.pinned.clear();
        let Some(now) = timeline.moment(f64::INFINITY) else { return false };
        let [before, _] = timeline.around(&now);
        scratch.pinned_until_ms = f64::INFINITY;
        for slot in (0..self.solids.entries().len()).filter(|_| before.time_ms < now.time_ms) {
            let places = self.solids[slot].place_at(&before).zip(self.solids[slot].place_at(&now));
            if let Some((from, to)) = places.filter(|(from, to)| from != to) {
                let place = Some(from.blend(&to, (1.0 + lead_ms / (now.time_ms - before.time_ms)) as f32));
                scratch.pinned.push(PinnedSolid { slot, place });
            }
        }
        !scratch.pinned.is_empty()
    }

    /// Until `unpin`, queries miss a carrier and the solids that have moved in the history: a client that lags has them elsewhere.
    pub fn pin_away(&self, carrier: SolidHandle, timeline: &Timeline, scratch: &mut GeometryScratch) {
        let oldest = timeline.frames().first().map(|frame| frame.page);
        let has_moved = |&slot: &usize| {
            let solid = &self.solids[slot];
            self.solids.handle(slot) == carrier.0
                || oldest.and_then(|page| solid.places[page]).is_some_and(|then| then != solid.place)
        };
        scratch.pinned_until_ms = f64::INFINITY;
        scratch.pinned.clear();
        scratch
            .pinned
            .extend((0..self.solids.entries().len()).filter(has_moved).map(|slot| PinnedSolid { slot, place: None }));
    }

    /// From its bounding ball.
    pub fn gap_to(&self, solid: SolidHandle, point: Vec3) -> Option<f32> {
        self.solids.get(solid.0).map(|entry| entry.value.place.position.distance(point) - entry.value.reach)
    }

    /// How far a solid has taken a point since a moment.
    pub fn motion_since(&self, solid: SolidHandle, point: Vec3, moment: &Moment) -> f32 {
        let places =
            self.solids.get(solid.0).and_then(|entry| Some((entry.value.place_at(moment)?, entry.value.place)));
        let moved = places.filter(|(then, now)| then != now);
        moved.map_or(0.0, |(then, now)| now.point_to_world(then.point_to_local(point)).distance(point))
    }

    /// Of the solids beside a point, the one that has moved it most since a moment.
    pub fn fastest_near(
        &self,
        point: Vec3,
        moment: &Moment,
        config: &Config,
        scratch: &mut GeometryScratch,
    ) -> Option<SolidHandle> {
        let radius = config.length(CARRIER_STUDS);
        let around = Cast { ray: &Ray { origin: point, direction: Vec3::X }, range: 0.0, radius };
        self.has_moving_solids().then(|| self.broad_phase.near(moment.newer, around, &mut scratch.candidates))?;
        let moved = scratch.candidates.found.iter().filter_map(|candidate| {
            let (solid, handle) = (&self.solids[candidate.slot as usize], self.solids.handle(candidate.slot as usize));
            let motion = Some(self.motion_since(SolidHandle(handle), point, moment)).filter(|&motion| motion > 0.0)?;
            let local =
                solid.place_at(moment).filter(|_| solid.label.blocks.contains(Blocks::MOVEMENT))?.point_to_local(point);
            (solid.shape.nearest_to(local).distance(local) <= radius).then_some((motion.to_bits(), handle))
        });
        moved.max().map(|(_, handle)| SolidHandle(handle))
    }
}
