//! A recording: its extent, its set-up, and then each call that changed the match, with what came of it.
//!
//! Players, solids and weapons are numbered by the handles that they had in the match.

use super::attack::{Attack, Steering};
use super::file::Tree;
use super::level::Level;
use super::pose::Pose;
use super::request::Request;
use crate::engine::Engine;
use crate::named::{NamedEvent, NamedVerdict};
use crate::types::cbor::Packed;
use crate::types::id::Id;
use crate::validate::claim::ShotRequest;
use alloc::{boxed::Box, string::String, vec::Vec};
use glam::{Quat, Vec3};
use minicbor::{Decode, Encode};

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Extent {
    /// Of the first and last ticks.
    #[n(0)]
    pub span_ms: Option<[f64; 2]>,
    #[n(1)]
    pub is_complete: bool,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Setup {
    #[n(0)]
    pub config: Tree,
    #[n(1)]
    pub level: Level,
    /// The match began without it.
    #[cbor(n(2), default)]
    pub is_level_late: bool,
}

/// A `result` or a `handle` is None only where it was read from version 1.
#[derive(Encode, Decode)]
#[cbor(map)]
pub enum Call {
    #[n(0)]
    Tick {
        #[n(0)]
        now_ms: f64,
        #[n(1)]
        result: Option<TickResult>,
    },
    #[n(1)]
    MarkSent,
    #[n(2)]
    SetPose {
        #[n(0)]
        player: u32,
        #[n(1)]
        pose: Pose,
    },
    #[n(3)]
    Teleport {
        #[n(0)]
        player: u32,
        #[n(1)]
        pose: Pose,
    },
    #[n(4)]
    Respawn {
        #[n(0)]
        player: u32,
        #[n(1)]
        pose: Pose,
    },
    #[n(5)]
    Fire {
        #[n(0)]
        request: Box<Request>,
        #[n(1)]
        result: Option<Box<ShotResult>>,
    },
    #[n(6)]
    Occlude {
        #[n(0)]
        shot: u64,
        #[n(1)]
        ray: u32,
        #[n(2)]
        distance: f32,
        #[n(3)]
        normal: Option<Packed<Vec3>>,
    },
    #[n(7)]
    AddRig {
        #[n(0)]
        name: String,
        #[n(1)]
        rig: Tree,
    },
    #[n(8)]
    AddWeapon {
        #[n(0)]
        name: String,
        #[n(1)]
        weapon: Tree,
        #[n(2)]
        handle: Option<u32>,
    },
    #[n(9)]
    AddPlayer {
        #[n(0)]
        id: Id,
        #[n(1)]
        player: Tree,
        #[n(2)]
        handle: Option<u32>,
    },
    #[n(10)]
    UpdatePlayer {
        #[n(0)]
        player: u32,
        #[n(1)]
        change: Tree,
        #[n(2)]
        leaves_team: bool,
    },
    #[n(11)]
    RemovePlayer {
        #[n(0)]
        player: u32,
    },
    #[n(12)]
    Equip {
        #[n(0)]
        player: u32,
        #[n(1)]
        weapon: Option<u32>,
    },
    #[n(13)]
    Reload {
        #[n(0)]
        player: u32,
    },
    #[n(14)]
    SetAmmo {
        #[n(0)]
        player: u32,
        #[n(1)]
        loaded: Option<u32>,
        #[n(2)]
        reserve: Option<u32>,
    },
    #[n(15)]
    SetLatency {
        #[n(0)]
        player: u32,
        #[n(1)]
        round_trip_ms: f64,
    },
    #[n(16)]
    SetShield {
        #[n(0)]
        player: u32,
        #[n(1)]
        on: bool,
    },
    #[n(17)]
    SetRelevant {
        #[n(0)]
        player: u32,
        #[n(1)]
        relevant: bool,
    },
    #[n(18)]
    Kill {
        #[n(0)]
        player: u32,
    },
    #[n(19)]
    ImportRecord {
        #[n(0)]
        player: u32,
        #[n(1)]
        record: Tree,
    },
    #[n(20)]
    AddSolid {
        #[n(0)]
        id: Id,
        #[n(1)]
        solid: Tree,
        #[n(2)]
        handle: Option<u32>,
    },
    #[n(21)]
    MoveSolid {
        #[n(0)]
        solid: u32,
        #[n(1)]
        position: Option<Packed<Vec3>>,
        #[n(2)]
        rotation: Option<Packed<Quat>>,
    },
    #[n(22)]
    RemoveSolid {
        #[n(0)]
        solid: u32,
    },
    #[n(23)]
    SetWind {
        #[n(0)]
        wind: Packed<Vec3>,
    },
    #[n(24)]
    DetachSolid {
        #[n(0)]
        index: u32,
        #[n(1)]
        handle: Option<u32>,
    },
    #[n(25)]
    EraseSolid {
        #[n(0)]
        index: u32,
    },
    #[n(26)]
    Attack {
        #[n(0)]
        attack: Box<Attack>,
    },
    #[n(27)]
    Steer {
        #[n(0)]
        shot: u64,
        #[n(1)]
        ray: u32,
        #[n(2)]
        to: Steering,
    },
    #[n(28)]
    UpdateWeapon {
        #[n(0)]
        weapon: u32,
        #[n(1)]
        definition: Tree,
    },
    #[n(29)]
    RemoveWeapon {
        #[n(0)]
        weapon: u32,
    },
    #[n(30)]
    RemoveRig {
        #[n(0)]
        name: String,
    },
    /// Only the settings that changed, so that the rest of a playback's own stay.
    #[n(31)]
    UpdateConfig {
        #[n(0)]
        change: Tree,
    },
    #[n(32)]
    CancelReload {
        #[n(0)]
        player: u32,
    },
    #[n(33)]
    AllowMotion {
        #[n(0)]
        player: u32,
        #[n(1)]
        speed_studs: f32,
        #[n(2)]
        for_ms: f64,
    },
    /// The level is the set-up's.
    #[n(34)]
    SetLevel,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct ShotResult {
    #[n(0)]
    pub shooter: Option<Id>,
    /// Whom the client claimed.
    #[n(1)]
    pub target: Option<Id>,
    #[n(2)]
    pub verdict: NamedVerdict,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct TickResult {
    #[n(0)]
    pub events: Vec<NamedEvent>,
    /// Of those who took or did damage.
    #[n(1)]
    pub scores: Vec<Score>,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Score {
    #[n(0)]
    pub player: u32,
    #[n(1)]
    pub health: f64,
    #[n(2)]
    pub kills: u32,
}

impl Call {
    /// The method that made it, as scripts name it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Tick { .. } => "tick",
            Self::MarkSent => "markSent",
            Self::SetPose { .. } => "setPose",
            Self::Teleport { .. } => "teleport",
            Self::Respawn { .. } => "respawn",
            Self::Fire { .. } => "fire",
            Self::Occlude { .. } => "occlude",
            Self::AddRig { .. } => "addRig",
            Self::AddWeapon { .. } => "addWeapon",
            Self::AddPlayer { .. } => "addPlayer",
            Self::UpdatePlayer { .. } => "updatePlayer",
            Self::RemovePlayer { .. } => "removePlayer",
            Self::Equip { .. } => "equip",
            Self::Reload { .. } => "reload",
            Self::SetAmmo { .. } => "setAmmo",
            Self::SetLatency { .. } => "setLatency",
            Self::SetShield { .. } => "setShield",
            Self::SetRelevant { .. } => "setRelevant",
            Self::Kill { .. } => "kill",
            Self::ImportRecord { .. } => "importRecord",
            Self::AddSolid { .. } => "addSolid",
            Self::MoveSolid { .. } => "moveSolid",
            Self::RemoveSolid { .. } => "removeSolid",
            Self::SetWind { .. } => "setWind",
            Self::DetachSolid { .. } => "detachSolid",
            Self::EraseSolid { .. } => "eraseSolid",
            Self::Attack { attack } => attack.name(),
            Self::Steer { .. } => "steer",
            Self::UpdateWeapon { .. } => "updateWeapon",
            Self::RemoveWeapon { .. } => "removeWeapon",
            Self::RemoveRig { .. } => "removeRig",
            Self::UpdateConfig { .. } => "updateConfig",
            Self::AllowMotion { .. } => "allowMotion",
            Self::CancelReload { .. } => "cancelReload",
            Self::SetLevel => "setLevel",
        }
    }

    /// The handle that it created in the match.
    pub fn handle(&self) -> Option<u32> {
        match *self {
            Self::AddWeapon { handle, .. }
            | Self::AddPlayer { handle, .. }
            | Self::AddSolid { handle, .. }
            | Self::DetachSolid { handle, .. } => handle,
            _ => None,
        }
    }
}

impl ShotResult {
    /// Of the request that the engine has just judged.
    pub fn of(engine: &Engine, request: &ShotRequest) -> Self {
        let history = engine.history();
        let id = |player| history.id(player).filter(|_| history.is_latest(player)).cloned();
        let verdict = NamedVerdict::of(&engine.results().verdict, engine.game());
        Self { shooter: id(request.shooter), target: request.claim.targets().next().and_then(id), verdict }
    }
}
