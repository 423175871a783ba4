//! The places of a player's hitboxes, four to a group so that one instruction serves four.

use crate::geometry::lanes::{Lanes, Mask, Points};
use crate::types::bounds::Bounds;
use crate::types::limits;
use crate::types::math;
use crate::types::transform::Transform;
use glam::{Quat, Vec3};

/// The numbers in one explicit part: a position and a quaternion.
pub const PART_LENGTH: usize = 7;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub struct TransformsX4 {
    pub positions: [[f32; 4]; 3],
    rotations: [[f32; 4]; 4],
}

pub fn group_count(hitboxes: usize) -> usize {
    hitboxes.div_ceil(4)
}

#[inline(always)]
pub fn get(groups: &[TransformsX4], hitbox: usize) -> Transform {
    let (TransformsX4 { positions: [x, y, z], rotations: [i, j, k, w] }, lane) = (&groups[hitbox / 4], hitbox % 4);
    Transform {
        position: Vec3::new(x[lane], y[lane], z[lane]),
        rotation: Quat::from_xyzw(i[lane], j[lane], k[lane], w[lane]),
    }
}

/// Fills `groups` with `count` places. Spare lanes repeat the last, so that they widen no bound.
pub fn fill(groups: &mut [TransformsX4], count: usize, mut place: impl FnMut(usize) -> Transform) {
    let mut last = Transform::IDENTITY;
    for hitbox in 0..groups.len() * 4 {
        if hitbox < count {
            last = place(hitbox);
        }
        let (TransformsX4 { positions: [x, y, z], rotations: [i, j, k, w] }, lane) =
            (&mut groups[hitbox / 4], hitbox % 4);
        [x[lane], y[lane], z[lane]] = last.position.to_array();
        [i[lane], j[lane], k[lane], w[lane]] = last.rotation.to_array();
    }
}

/// Fills `groups` from the host's numbers, with unit quaternions. False if any number is unusable.
#[inline(always)]
pub fn read(groups: &mut [TransformsX4], parts: &[[f32; PART_LENGTH]]) -> bool {
    let (fours, rest) = parts.as_chunks();
    let mut usable = match (groups.last_mut(), rest) {
        (Some(group), [first, ..]) => {
            let last = &rest[rest.len() - 1];
            group.read([first, rest.get(1).unwrap_or(last), last, last])
        }
        _ => Lanes::splat(0.0).le(Lanes::splat(0.0)),
    };
    for (group, four) in groups.iter_mut().zip(fours) {
        usable = usable.and(group.read(<[_; 4]>::each_ref(four)));
    }
    usable.bits() == 0b1111
}

impl TransformsX4 {
    /// Says which of the four are usable.
    #[inline(always)]
    fn read(&mut self, [a, b, c, d]: [&[f32; PART_LENGTH]; 4]) -> Mask {
        let head = |[head @ .., _, _, _]: &[f32; PART_LENGTH]| Lanes::load(head);
        let tail = |[_, _, _, tail @ ..]: &[f32; PART_LENGTH]| Lanes::load(tail);
        let [x, y, z, _] = Lanes::transpose([head(a), head(b), head(c), head(d)]);
        let [i, j, k, w] = Lanes::transpose([tail(a), tail(b), tail(c), tail(d)]);
        let squared = i * i + j * j + k * k + w * w;
        let scale = Lanes::splat(1.0) / squared.sqrt();
        self.positions = [x.to_array(), y.to_array(), z.to_array()];
        self.rotations =
            [(i * scale).to_array(), (j * scale).to_array(), (k * scale).to_array(), (w * scale).to_array()];
        let near = |axis: Lanes| axis.abs().le(Lanes::splat(limits::COORDINATE));
        near(x).and(near(y)).and(near(z)).and(squared.are_usable_squares())
    }
}

#[inline(always)]
fn squared_distances(group: &TransformsX4, point: Vec3) -> Lanes {
    let offsets = Points::load(&group.positions).zip(Points::splat(point), Lanes::minus);
    offsets.dot(offsets)
}

#[inline(always)]
pub fn any_within(groups: &[TransformsX4], point: Vec3, squared: f32) -> bool {
    groups.iter().any(|group| squared_distances(group, point).le(Lanes::splat(squared)).bits() != 0)
}

/// The first of the centres that are nearest to a point, if its squared distance is under `squared`.
#[inline]
pub fn nearer_than(groups: &[TransformsX4], point: Vec3, squared: f32) -> Option<Vec3> {
    let squares = |group| squared_distances(group, point);
    let least = across(groups.iter().fold(Lanes::splat(squared), |least, group| least.min(squares(group))), math::min);
    groups.iter().enumerate().filter(|_| least < squared).find_map(|(at, group)| {
        let lanes = squares(group).le(Lanes::splat(least)).bits();
        (lanes != 0).then(|| get(groups, 4 * at + lanes.trailing_zeros() as usize).position)
    })
}

/// A ball around hitboxes at these places, each of which reaches so far from its centre.
#[inline]
pub fn bound(groups: &[TransformsX4], reaches: &[[f32; 4]]) -> Bounds {
    let (mut low, mut high) = (Points::splat(Vec3::MAX), Points::splat(Vec3::MIN));
    for group in groups {
        let positions = Points::load(&group.positions);
        (low, high) = (low.zip(positions, Lanes::min), high.zip(positions, Lanes::max));
    }
    let [x, y, z, _] = ((across_each(low, Lanes::min) + across_each(high, Lanes::max)) * Lanes::splat(0.5)).to_array();
    let centre = Vec3::new(x, y, z);
    let (mut radius, mut cylinder_radius) = (Lanes::splat(0.0), Lanes::splat(0.0));
    for (group, reach) in groups.iter().zip(reaches) {
        let Points([x, y, z]) = Points::load(&group.positions).zip(Points::splat(centre), Lanes::minus);
        let level = x * x + z * z;
        radius = radius.max((level + y * y).sqrt() + Lanes::load(reach));
        cylinder_radius = cylinder_radius.max(level.sqrt() + Lanes::load(reach));
    }
    let [radius, cylinder_radius, ..] = across_each(Points([radius, cylinder_radius, radius]), Lanes::max).to_array();
    Bounds { centre, radius, cylinder_radius }
}

/// As `across` for each axis. It stays in the vector unit, where a choice is no branch.
#[inline(always)]
fn across_each(Points([x, y, z]): Points, pick: impl Fn(Lanes, Lanes) -> Lanes) -> Lanes {
    let [a, b, c, d] = Lanes::transpose([x, y, z, z]);
    pick(pick(a, b), pick(c, d))
}

#[inline(always)]
fn across(lanes: Lanes, pick: impl Fn(f32, f32) -> f32) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    pick(pick(a, b), pick(c, d))
}
