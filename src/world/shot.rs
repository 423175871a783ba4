//! A claim that passed every check, with all that its trace needs, so that the trace can wait.

use crate::geometry::ray::Ray;
use crate::record::timeline::Moment;
use crate::types::id::{PlayerHandle, WeaponIndex};
use crate::validate::claim::ClaimedRay;
use crate::watch::marksmanship::Manner;
use alloc::vec::Vec;
use glam::Vec3;

/// What a hit is scored and credited by.
#[derive(Clone, Copy, Default)]
pub struct Source {
    pub shooter: PlayerHandle,
    pub shot: u64,
    pub sequence: u64,
    pub weapon: WeaponIndex,
    pub damage_scale: f64,
}

#[derive(Default)]
pub struct Shot {
    pub source: Source,
    pub muzzle: Ray,
    pub up: Option<Vec3>,
    pub camera: Option<Vec3>,
    pub moment: Moment,
    /// For a shot that waits: the moments about its own, as they were on its arrival.
    pub around: Option<[Moment; 2]>,
    pub requested_ms: f64,
    pub time_was_honoured: bool,
    pub was_stale: bool,
    /// None for a shot that the statistical tests pass over.
    pub manner: Option<Manner>,
    pub seed: f64,
    pub spread_scale: f32,
    pub wants_impacts: bool,
    pub target: Option<PlayerHandle>,
    pub claims_rays: bool,
    pub rays: Vec<ClaimedRay>,
    pub ignore: Vec<PlayerHandle>,
    /// The rays that the host stopped while the shot waited, and where.
    pub occlusions: Vec<(u32, f32)>,
}
