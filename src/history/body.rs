//! One player's hitboxes at one moment, read from history without moving anything.

use super::state::PoseKind;
use super::timeline::Moment;
use super::track::Track;
use crate::geometry::collider::Collider;
use crate::geometry::lanes::{IS_ONE_AT_A_TIME, Lanes, Points, set_bits};
use crate::geometry::primitive::Primitive;
use crate::geometry::ray::{BallTest, Cast, Ray};
use crate::rig::built::BuiltRig;
use crate::rig::parts::{self, TransformsX4};
use crate::rig::skeleton::{AnimationState, Placed};
use crate::types::limits;
use crate::types::math;
use crate::types::transform::Transform;
use alloc::{boxed::Box, vec::Vec};
use glam::Vec3;

type Groups = [TransformsX4; limits::HITBOXES / 4];

/// Room to work out hitboxes that history does not hold as they are.
#[derive(Default)]
pub struct PoseScratch {
    unscaled: Unscaled,
    scaled: Option<Box<Scaled>>,
}

#[derive(Default)]
struct Unscaled {
    /// For the two ends of a blend.
    ends: [Groups; 2],
    animated: Animated,
}

#[derive(Default)]
struct Scaled {
    ends: [Groups; 2],
    shapes: Vec<Primitive>,
    reaches: Vec<[f32; 4]>,
}

/// The last skeleton that was evaluated. The rays of one shot mostly meet the same player.
#[derive(Default)]
struct Animated {
    of: Option<(u16, AnimationState)>,
    joints: Vec<Placed>,
    groups: Groups,
}

impl PoseScratch {
    /// The hitboxes of one tick, in the world's frame.
    pub fn in_world<'a>(&'a mut self, track: &'a Track, page: usize, rig: &BuiltRig) -> &'a [TransformsX4] {
        in_world(track, page, rig, &mut self.unscaled.ends[0], &mut self.unscaled.animated)
    }

    /// The hitboxes at a moment as the rig has them, if they are relative to the root.
    pub fn local_groups<'a>(
        &'a mut self,
        track: &'a Track,
        rigs: &'a [BuiltRig],
        moment: &Moment,
    ) -> Option<&'a [TransformsX4]> {
        Body::unscaled(track, rigs, moment, &mut self.unscaled).and_then(|body| body.root.map(|_| body.older))
    }
}

impl Animated {
    #[inline(never)]
    fn evaluate(&mut self, index: u16, rig: &BuiltRig, state: AnimationState) -> &[TransformsX4] {
        let groups = &mut self.groups[..rig.reaches.len()];
        if self.of.replace((index, state)) != Some((index, state)) {
            rig.skeleton.evaluate(Some(&state), &mut self.joints, groups);
        }
        groups
    }
}

pub struct Body<'a> {
    pub rig: &'a BuiltRig,
    pub shapes: &'a [Primitive],
    reaches: &'a [[f32; 4]],
    /// The frame that the groups are in, unless it is the world's.
    root: Option<Transform>,
    older: &'a [TransformsX4],
    newer: &'a [TransformsX4],
    blend: f32,
}

impl<'a> Body<'a> {
    /// None if the player could not be hit then.
    #[inline(always)]
    pub fn at(track: &'a Track, rigs: &'a [BuiltRig], moment: &Moment, scratch: &'a mut PoseScratch) -> Option<Self> {
        let body = Self::unscaled(track, rigs, moment, &mut scratch.unscaled)?;
        let (from, to) = (track.at(moment.older).scale, track.at(moment.newer).scale);
        if from == 1.0 && to == 1.0 {
            return Some(body);
        }
        Some(body.scaled([from, to], scratch.scaled.get_or_insert_default()))
    }

    #[inline(never)]
    fn scaled(self, scales: [f32; 2], room: &'a mut Scaled) -> Self {
        let (scale, rig) = (scales[0] + (scales[1] - scales[0]) * self.blend, self.rig);
        let Scaled { ends, shapes, reaches } = room;
        shapes.clear();
        shapes.extend(self.shapes.iter().map(|shape| shape.scaled(scale, rig.padding)));
        reaches.clear();
        reaches.extend(rig.reaches.iter().map(|four| four.map(|reach| rig.scaled_reach(reach, scale))));
        if self.root.is_none() {
            return Self { shapes, reaches, ..self };
        }
        for ((end, groups), scale) in ends.iter_mut().zip([self.older, self.newer]).zip(scales) {
            for (scaled, group) in end.iter_mut().zip(groups) {
                *scaled = *group;
                scaled.positions.as_flattened_mut().iter_mut().for_each(|coordinate| *coordinate *= scale);
            }
        }
        Self { shapes, reaches, older: &ends[0][..self.older.len()], newer: &ends[1][..self.older.len()], ..self }
    }

    #[inline(always)]
    fn unscaled(track: &'a Track, rigs: &'a [BuiltRig], moment: &Moment, scratch: &'a mut Unscaled) -> Option<Self> {
        let state = Some(track.at(moment.older)).filter(|state| state.can_be_hit())?;
        let blends = state.blends_into(track.at(moment.newer));
        let (next_page, blend) = if blends { (moment.newer, moment.blend) } else { (moment.older, 0.0) };
        let (next, rig) = (track.at(next_page), &rigs[usize::from(state.rig)]);
        let stance = |stance: u16| &rig.stances[usize::from(stance)].groups[..];
        let (root, older, newer) = match (state.kind, next.kind) {
            (PoseKind::Parts(_), PoseKind::Parts(_)) => {
                match track.exact_at(moment.time_ms).filter(|exact| exact.len() == rig.reaches.len()) {
                    Some(exact) => (None, exact, exact),
                    None => (None, track.groups(moment.older), track.groups(next_page)),
                }
            }
            (PoseKind::Stance(from), PoseKind::Stance(to)) => {
                (Some(state.root.blend(&next.root, blend)), stance(from), stance(to))
            }
            (PoseKind::Animated(from), PoseKind::Animated(to)) if rig.skeleton.between(&from, &to, blend).is_some() => {
                let groups = scratch.animated.evaluate(state.rig, rig, rig.skeleton.between(&from, &to, blend)?);
                (Some(state.root.blend(&next.root, blend)), groups, groups)
            }
            _ => {
                let Unscaled { ends: [older, newer], animated } = scratch;
                (
                    None,
                    in_world(track, moment.older, rig, older, animated),
                    in_world(track, next_page, rig, newer, animated),
                )
            }
        };
        Some(Self {
            rig,
            shapes: &rig.stances[state.stance()].shapes,
            reaches: &rig.reaches,
            root,
            older,
            newer,
            blend,
        })
    }

    #[inline(always)]
    fn local_place(&self, hitbox: usize) -> Transform {
        parts::get(self.older, hitbox).blend(&parts::get(self.newer, hitbox), self.blend)
    }

    /// As `place`, for its position alone.
    #[inline]
    pub fn centre(&self, hitbox: usize) -> Vec3 {
        let centre =
            math::lerp(parts::get(self.older, hitbox).position, parts::get(self.newer, hitbox).position, self.blend);
        self.root.map_or(centre, |root| root.point_to_world(centre))
    }

    /// No point of a hitbox is further than this from its centre.
    #[inline]
    pub fn reach(&self, hitbox: usize) -> f32 {
        self.reaches.as_flattened()[hitbox]
    }

    #[inline]
    pub fn collider(&self, hitbox: usize) -> Collider {
        Collider { shape: self.shapes[hitbox], place: self.place(hitbox) }
    }

    /// The hitboxes that a ray of some radius may touch, in rig order.
    #[inline]
    pub fn hitboxes_near(&self, Cast { ray, range, radius }: Cast) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.near(&self.root.as_ref().map_or(*ray, |root| ray.to_local(root)), range, radius))
    }

    /// Where a hitbox is in the world.
    pub fn place(&self, hitbox: usize) -> Transform {
        let place = self.local_place(hitbox);
        self.root.map_or(place, |root| root.compose(&place))
    }

    /// Calls `found`, in rig order, with each hitbox that the ray enters within `range`, and the distance.
    #[inline(always)]
    pub fn on_ray(&self, ray: &Ray, range: f32, mut found: impl FnMut(usize, f32)) {
        let ray = self.root.as_ref().map_or(*ray, |root| ray.to_local(root));
        for hitbox in set_bits(self.near(&ray, range, 0.0)) {
            let span = self.shapes[hitbox].span(&ray.to_local(&self.local_place(hitbox)));
            if let Some(span) = span.ahead().filter(|span| span.enter <= range) {
                found(hitbox, span.enter);
            }
        }
    }

    /// As [`on_ray`](Self::on_ray) for a ray of some radius, and with the point that it touches.
    pub fn touching(&self, Cast { ray, range, radius }: Cast, mut found: impl FnMut(usize, f32, Vec3)) {
        let local = self.root.as_ref().map_or(*ray, |root| ray.to_local(root));
        for hitbox in set_bits(self.near(&local, range, radius)) {
            let line = local.to_local(&self.local_place(hitbox));
            if let Some((distance, point)) = self.shapes[hitbox].touch(&line, range, radius) {
                found(
                    hitbox,
                    distance,
                    if radius > 0.0 { self.place(hitbox).point_to_world(point) } else { ray.at(distance) },
                );
            }
        }
    }

    pub fn nearest_to(&self, hitbox: usize, point: Vec3) -> Vec3 {
        self.collider(hitbox).nearest_to(point)
    }

    /// By how much a ray misses a hitbox, and the point of the hitbox that it comes nearest to.
    pub fn nearest_to_ray(&self, hitbox: usize, ray: &Ray, range: f32) -> (f32, Vec3) {
        let (place, shape) = (self.place(hitbox), &self.shapes[hitbox]);
        let line = ray.to_local(&place);
        let abreast = -line.origin.dot(line.direction);
        let [mut before, mut after] =
            [abreast - shape.reach(), abreast + shape.reach()].map(|end| math::clamp(end, 0.0, range));
        // The gap is convex along the ray, so halving towards where it shrinks finds its least.
        for _ in 0..14 {
            let middle = 0.5 * (before + after);
            let closing = (shape.nearest_to(line.at(middle)) - line.at(middle)).dot(line.direction) > 0.0;
            *(if closing { &mut before } else { &mut after }) = middle;
        }
        let point = shape.nearest_to(line.at(after));
        (point.distance(line.at(after)), place.point_to_world(point))
    }

    /// A bit for each hitbox whose ball the ray touches.
    #[inline(always)]
    fn near(&self, ray: &Ray, range: f32, radius: f32) -> u64 {
        let (test, blend) = (BallTest::new(ray, range, radius), Lanes::splat(self.blend));
        let mut bits = 0;
        for (group, ((reaches, older), newer)) in self.reaches.iter().zip(self.older).zip(self.newer).enumerate() {
            let centres =
                Points::load(&older.positions).zip(Points::load(&newer.positions), |a, b| a + (b - a) * blend);
            let touched = test.touched(centres, Lanes::load(reaches));
            // In Luau a 64-bit shift is a call.
            if !IS_ONE_AT_A_TIME || touched != 0 {
                bits |= u64::from(touched) << (group * 4);
            }
        }
        bits
    }
}

/// The hitboxes of one tick in the world's frame, for a blend between two kinds of pose.
#[inline(never)]
fn in_world<'a>(
    track: &'a Track,
    page: usize,
    rig: &BuiltRig,
    room: &'a mut Groups,
    animated: &mut Animated,
) -> &'a [TransformsX4] {
    let state = track.at(page);
    let local = match state.kind {
        PoseKind::Parts(_) => return track.groups(page),
        PoseKind::Stance(stance) => &rig.stances[usize::from(stance)].groups,
        PoseKind::Animated(animation) => animated.evaluate(state.rig, rig, animation),
    };
    let groups = &mut room[..rig.reaches.len()];
    parts::fill(groups, rig.hitboxes.len(), |hitbox| state.to_world(parts::get(local, hitbox)));
    groups
}
