//! A version 1 recording: its extent, its set-up, and then each call, whether or not it failed.

use super::shared::{Id, Level, Quat, Request, Tree, Vec3, point};
use crate::capture::format::{pose, recording as v2};
use crate::types::cbor::Packed;
use alloc::{boxed::Box, string::String, vec::Vec};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Extent(Option<[f64; 2]>, bool);

#[derive(Deserialize)]
pub struct Setup(Tree, Level);

#[derive(Deserialize)]
pub enum Call {
    Tick(f64),
    MarkSent,
    SetPose(u32, Pose),
    Teleport(u32, Pose),
    Respawn(u32, Pose),
    Fire(u32, Box<Request>, Option<f64>),
    Occlude(u64, u32, f32),
    AddRig(String, Tree),
    AddWeapon(String, Tree),
    AddPlayer(Id, Tree),
    UpdatePlayer(u32, Tree, bool),
    RemovePlayer(u32),
    Equip(u32, Option<u32>),
    Reload(u32),
    SetAmmo(u32, Option<u32>, Option<u32>),
    SetLatency(u32, f64),
    SetShield(u32, bool),
    SetRelevant(u32, bool),
    Kill(u32),
    ImportRecord(u32, Tree),
    AddSolid(Id, Tree),
    MoveSolid(u32, Option<Vec3>, Option<Quat>),
    RemoveSolid(u32),
    SetWind(Vec3),
    DetachSolid(u32),
    EraseSolid(u32),
}

#[derive(Deserialize)]
pub struct Pose {
    position: Vec3,
    rotation: Quat,
    aim: Option<Vec3>,
    eye: Option<Vec3>,
    posture: Posture,
    emoting: bool,
}

#[derive(Deserialize)]
enum Posture {
    Stance(u32),
    Parts(Vec<f32>),
    Animated(u32, f64, Option<(u32, f64, f32)>, f32),
}

fn rotation(rotation: Quat) -> Packed<glam::Quat> {
    Packed(glam::Quat::from_array(rotation))
}

impl From<Extent> for v2::Extent {
    fn from(extent: Extent) -> Self {
        Self { span_ms: extent.0, is_complete: extent.1 }
    }
}

impl From<Setup> for v2::Setup {
    fn from(setup: Setup) -> Self {
        Self { config: setup.0.into(), level: setup.1.into(), is_level_late: false }
    }
}

impl From<Pose> for pose::Pose {
    fn from(pose: Pose) -> Self {
        let mut upgraded = Self {
            position: point(pose.position),
            rotation: rotation(pose.rotation),
            aim: pose.aim.map(point),
            eye: pose.eye.map(point),
            emoting: Some(pose.emoting),
            ..Self::default()
        };
        match pose.posture {
            Posture::Stance(stance) => upgraded.stance = Some(stance),
            Posture::Parts(numbers) => upgraded.parts = Some(Packed(numbers)),
            Posture::Animated(clip, time_ms, blend, aim_pitch_degrees) => {
                let blend = blend.map(|(clip, time_ms, weight)| pose::Blend { clip, time_ms, weight });
                upgraded.animation = Some(pose::Animation { clip, time_ms, blend, aim_pitch_degrees });
            }
        }
        upgraded
    }
}

impl From<Call> for v2::Call {
    fn from(call: Call) -> Self {
        match call {
            Call::Tick(now_ms) => Self::Tick { now_ms, result: None },
            Call::MarkSent => Self::MarkSent,
            Call::SetPose(player, pose) => Self::SetPose { player, pose: pose.into() },
            Call::Teleport(player, pose) => Self::Teleport { player, pose: pose.into() },
            Call::Respawn(player, pose) => Self::Respawn { player, pose: pose.into() },
            Call::Fire(shooter, request, seed) => {
                Self::Fire { request: request.upgrade(shooter, seed).into(), result: None }
            }
            Call::Occlude(shot, ray, distance) => Self::Occlude { shot, ray, distance, normal: None },
            Call::AddRig(name, rig) => Self::AddRig { name, rig: rig.into() },
            Call::AddWeapon(name, weapon) => Self::AddWeapon { name, weapon: weapon.into(), handle: None },
            Call::AddPlayer(id, player) => Self::AddPlayer { id: id.into(), player: player.into(), handle: None },
            Call::UpdatePlayer(player, change, leaves_team) => {
                Self::UpdatePlayer { player, change: change.into(), leaves_team }
            }
            Call::RemovePlayer(player) => Self::RemovePlayer { player },
            Call::Equip(player, weapon) => Self::Equip { player, weapon },
            Call::Reload(player) => Self::Reload { player },
            Call::SetAmmo(player, loaded, reserve) => Self::SetAmmo { player, loaded, reserve },
            Call::SetLatency(player, round_trip_ms) => Self::SetLatency { player, round_trip_ms },
            Call::SetShield(player, on) => Self::SetShield { player, on },
            Call::SetRelevant(player, relevant) => Self::SetRelevant { player, relevant },
            Call::Kill(player) => Self::Kill { player },
            Call::ImportRecord(player, record) => Self::ImportRecord { player, record: record.into() },
            Call::AddSolid(id, solid) => Self::AddSolid { id: id.into(), solid: solid.into(), handle: None },
            Call::MoveSolid(solid, position, turn) => {
                Self::MoveSolid { solid, position: position.map(point), rotation: turn.map(rotation) }
            }
            Call::RemoveSolid(solid) => Self::RemoveSolid { solid },
            Call::SetWind(wind) => Self::SetWind { wind: point(wind) },
            Call::DetachSolid(index) => Self::DetachSolid { index, handle: None },
            Call::EraseSolid(index) => Self::EraseSolid { index },
        }
    }
}
