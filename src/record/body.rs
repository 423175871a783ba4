//! One player's hitboxes at one moment, read from history without moving anything.

use super::parts::{self, Group};
use super::rig::BuiltRig;
use super::timeline::Moment;
use super::track::{Form, Track};
use crate::geometry::lanes::{Lanes, Points, set_bits};
use crate::geometry::primitive::Primitive;
use crate::geometry::ray::{BallTest, Ray};
use crate::types::limits;
use crate::types::math::Transform;

/// Room to work out the hitboxes at the two ends of a blend.
#[derive(Default)]
pub struct PoseScratch([[Group; limits::HITBOXES / 4]; 2]);

impl PoseScratch {
    pub fn staging(&mut self, rig: &BuiltRig) -> &mut [Group] {
        &mut self.0[0][..rig.reaches.len()]
    }
}

pub struct Body<'a> {
    pub rig: &'a BuiltRig,
    pub shapes: &'a [Primitive],
    /// The frame that the groups are in, unless it is the world's.
    root: Option<Transform>,
    older: &'a [Group],
    newer: &'a [Group],
    blend: f32,
}

impl<'a> Body<'a> {
    /// None if the player could not be hit then.
    #[inline(always)]
    pub fn at(track: &'a Track, rigs: &'a [BuiltRig], moment: &Moment, scratch: &'a mut PoseScratch) -> Option<Self> {
        let record = Some(track.record(moment.older)).filter(|record| record.can_be_hit())?;
        let blends = record.blends_into(track.record(moment.newer));
        let (next_page, blend) = if blends { (moment.newer, moment.blend) } else { (moment.older, 0.0) };
        let (next, rig) = (track.record(next_page), &rigs[usize::from(record.rig)]);
        let stance = |stance: u16| &rig.stances[usize::from(stance)].groups[..];
        let (root, older, newer) = match (record.form, next.form) {
            (Form::Parts(_), Form::Parts(_)) => (None, track.groups(moment.older), track.groups(next_page)),
            (Form::Stance(from), Form::Stance(to)) => {
                (Some(record.root.blend(&next.root, blend)), stance(from), stance(to))
            }
            _ => {
                let [older, newer] = &mut scratch.0;
                (None, in_world(track, moment.older, rig, older), in_world(track, next_page, rig, newer))
            }
        };
        Some(Self { rig, shapes: &rig.stances[record.stance()].shapes, root, older, newer, blend })
    }

    #[inline(always)]
    fn local_place(&self, hitbox: usize) -> Transform {
        parts::get(self.older, hitbox).blend(&parts::get(self.newer, hitbox), self.blend)
    }

    /// Where a hitbox is in the world.
    pub fn place(&self, hitbox: usize) -> Transform {
        let place = self.local_place(hitbox);
        self.root.map_or(place, |root| root.carry(&place))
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

    /// A bit for each hitbox whose ball the ray touches.
    #[inline(always)]
    fn near(&self, ray: &Ray, range: f32, radius: f32) -> u64 {
        let (test, blend) = (BallTest::new(ray, range, radius), Lanes::splat(self.blend));
        let groups = self.rig.reaches.iter().zip(self.older).zip(self.newer).enumerate();
        groups.fold(0, |bits, (group, ((reaches, older), newer))| {
            let centres =
                Points::load(&older.positions).zip(Points::load(&newer.positions), |a, b| a + (b - a) * blend);
            bits | u64::from(test.touches(centres, Lanes::load(reaches)).0.bits()) << (group * 4)
        })
    }
}

/// The hitboxes of one record in the world's frame, for a blend between two kinds of pose.
#[inline(never)]
fn in_world<'a>(track: &'a Track, page: usize, rig: &BuiltRig, scratch: &'a mut [Group]) -> &'a [Group] {
    let record = track.record(page);
    let Form::Stance(stance) = record.form else { return track.groups(page) };
    let (groups, local) = (&mut scratch[..rig.reaches.len()], &rig.stances[usize::from(stance)].groups);
    parts::fill(groups, rig.hitboxes.len(), |hitbox| record.root.carry(&parts::get(local, hitbox)));
    groups
}
