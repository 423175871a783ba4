//! Rays against things that do not move: shapes, triangles and whole levels.

mod box_test;
pub(crate) mod bvh;
mod bvh_build;
pub(crate) mod collider;
pub(crate) mod convex;
pub(crate) mod excerpt;
mod gjk;
mod hull;
pub(crate) mod lanes;
pub(crate) mod level;
pub(crate) mod level_build;
pub(crate) mod level_def;
mod pace;
mod polytope;
pub(crate) mod primitive;
pub(crate) mod ray;
pub(crate) mod shadow;
mod sweep;
mod triangles;
