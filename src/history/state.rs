//! What history keeps of one player at one tick.

use crate::rig::built::{BuiltRig, STANDING};
use crate::rig::skeleton::AnimationState;
use crate::types::bounds::Bounds;
use crate::types::math;
use crate::types::transform::Transform;
use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub enum PoseKind {
    Stance(u16),
    /// The places are in the track's `groups`.
    Parts(Bounds),
    Animated(AnimationState),
}

#[derive(Clone, Copy, Debug)]
pub struct TickState {
    pub root: Transform,
    pub eye: Vec3,
    /// Zero where the host gave none.
    pub aim: Vec3,
    pub kind: PoseKind,
    /// Of the rig, about the root. Explicit parts are where the host put them, and only their shapes are scaled.
    pub scale: f32,
    pub rig: u16,
    pub life: u16,
    /// Counts teleports, respawns and joins. Nothing is interpolated across one.
    pub teleport_count: u16,
    pub exists: bool,
    pub alive: bool,
    pub relevant: bool,
    pub shielded: bool,
    pub eye_is_reported: bool,
}

impl Default for TickState {
    fn default() -> Self {
        Self::ABSENT
    }
}

impl TickState {
    pub const ABSENT: Self = Self {
        root: Transform::IDENTITY,
        eye: Vec3::ZERO,
        aim: Vec3::ZERO,
        kind: PoseKind::Stance(STANDING),
        scale: 1.0,
        rig: 0,
        life: 0,
        teleport_count: 0,
        exists: false,
        alive: true,
        relevant: true,
        shielded: false,
        eye_is_reported: false,
    };

    #[inline(always)]
    pub fn can_be_hit(&self) -> bool {
        self.exists & self.alive & self.relevant
    }

    #[inline(always)]
    pub fn blends_into(&self, next: &Self) -> bool {
        next.can_be_hit() & (next.teleport_count == self.teleport_count) & (next.rig == self.rig)
    }

    #[inline]
    pub fn known_aim(&self) -> Option<Vec3> {
        (self.aim != Vec3::ZERO).then_some(self.aim)
    }

    /// The aim, or else the way that the root faces.
    pub fn facing(&self) -> Vec3 {
        self.known_aim().unwrap_or_else(|| self.root.rotation * math::FORWARD)
    }

    /// The stance whose shapes and eye apply.
    #[inline(always)]
    pub fn stance(&self) -> usize {
        usize::from(if let PoseKind::Stance(stance) = self.kind { stance } else { STANDING })
    }

    #[inline]
    pub(super) fn rig_eye(&self, rig: &BuiltRig) -> Vec3 {
        self.root.point_to_world(rig.stances[self.stance()].eye * self.scale)
    }

    /// Where something that the rig has at `local` is in the world.
    #[inline]
    pub fn to_world(self, local: Transform) -> Transform {
        self.root.compose(&Transform { position: local.position * self.scale, ..local })
    }

    /// The point nearest to `eye` on the line from the root to the rig's own eye.
    #[inline]
    pub(super) fn spine_near(&self, rig: &BuiltRig, eye: Vec3) -> Vec3 {
        let (root, top) = (self.root.position, self.rig_eye(rig));
        math::lerp(root, top, math::nearest_fraction(root, top, eye))
    }

    #[inline(always)]
    pub fn bound(&self, rigs: &[BuiltRig]) -> Bounds {
        let Bounds { centre, radius, cylinder_radius } = match self.kind {
            _ if self.scale != 1.0 => return self.scaled_bound(&rigs[usize::from(self.rig)]),
            PoseKind::Parts(bound) => return bound,
            PoseKind::Animated(_) => rigs[usize::from(self.rig)].skeleton.bound,
            PoseKind::Stance(stance) => rigs[usize::from(self.rig)].stances[usize::from(stance)].bound,
        };
        let is_upright = self.root.rotation.x == 0.0 && self.root.rotation.z == 0.0;
        Bounds {
            centre: self.root.point_to_world(centre),
            radius,
            cylinder_radius: if is_upright { cylinder_radius } else { radius },
        }
    }

    #[inline(never)]
    fn scaled_bound(&self, rig: &BuiltRig) -> Bounds {
        let local = match self.kind {
            PoseKind::Parts(bound) => {
                let reach = rig.reaches.as_flattened().iter().copied().fold(0.0, math::max);
                return bound.grown(math::max(0.0, rig.scaled_reach(reach, self.scale) - reach));
            }
            PoseKind::Animated(_) => rig.skeleton.bound,
            PoseKind::Stance(stance) => rig.stances[usize::from(stance)].bound,
        };
        Bounds::ball(self.root.point_to_world(local.centre * self.scale), rig.scaled_reach(local.radius, self.scale))
    }
}
