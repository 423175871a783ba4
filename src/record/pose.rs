use glam::{Quat, Vec3};

/// Where a player is, and how they hold themselves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose<'a> {
    /// Of the root, in the world.
    pub position: Vec3,
    /// Of the root. It need not be of unit length.
    pub rotation: Quat,
    /// The view direction, where the host knows it.
    pub aim: Option<Vec3>,
    /// The eye in the world, where it is not the rig's. One that is far from the body is not believed.
    pub eye: Option<Vec3>,
    /// Where the hitboxes are.
    pub posture: Posture<'a>,
    /// While true the standing hitboxes count, whatever `posture` says.
    pub emoting: bool,
}

impl Pose<'_> {
    /// Standing, and facing -Z.
    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }
}

/// Where a player's hitboxes are.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum Posture<'a> {
    /// Where the rig has them.
    #[default]
    Standing,
    /// In a stance, as numbered by [`World::find_stance`](crate::World::find_stance).
    Stance(u32),
    /// Seven numbers for each, in rig order: its position in the world and its quaternion (x y z, x y z w).
    Parts(&'a [f32]),
}
