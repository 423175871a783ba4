//! A capture, but for its level, which follows it in the file.
//!
//! Players, rigs, stances and ticks are counted within the capture. Weapons keep the numbers that they had.

use super::attack::Attack;
use super::file::Tree;
use super::level::Shape;
use super::request::Request;
use super::shooter::Shooter;
use crate::capture::ending::Ending;
use crate::named::NamedVerdict;
use crate::types::blocks::Blocks;
use crate::types::cbor::Packed;
use crate::types::id::Id;
use crate::types::transform::Transform;
use crate::validate::rejection::{self, Signal};
use alloc::{string::String, vec::Vec};
use glam::Vec3;
use minicbor::{Decode, Encode};

/// The number of the player at this index: the handle that a new world would give them. 0 is nobody.
pub fn player_number(index: usize) -> u32 {
    1 << 16 | index as u32
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Capture {
    #[n(0)]
    pub config: Tree,
    /// With the host's occlusions applied.
    #[n(1)]
    pub verdict: NamedVerdict,
    #[n(2)]
    pub request: Request,
    #[n(3)]
    pub occlusions: Vec<Occlusion>,
    #[n(4)]
    pub signals: Vec<Violation>,
    #[n(5)]
    pub wind: Packed<Vec3>,
    #[n(6)]
    pub ticks: Vec<Tick>,
    #[n(7)]
    pub last_step_ms: f64,
    /// None if they were not in the world.
    #[n(8)]
    pub shooter: Option<Shooter>,
    #[n(9)]
    pub weapons: Vec<Weapon>,
    #[n(10)]
    pub rigs: Vec<Rig>,
    #[n(11)]
    pub players: Vec<Player>,
    #[n(12)]
    pub solids: Vec<MovingSolid>,
    /// For an attack by the host. The request then only says where and when it was, and has no shooter.
    #[n(13)]
    pub attack: Option<Attack>,
    #[n(14)]
    pub ending: Option<Ending>,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Occlusion {
    #[n(0)]
    pub ray: u32,
    #[n(1)]
    pub distance: f32,
    #[n(2)]
    pub normal: Option<Packed<Vec3>>,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Violation {
    #[n(0)]
    pub signal: Signal,
    #[n(1)]
    pub measured: f64,
    #[n(2)]
    pub limit: f64,
}

impl Violation {
    pub fn of(&rejection::Violation { signal, measured, limit }: &rejection::Violation) -> Self {
        Self { signal, measured, limit }
    }

    pub fn load(&self) -> rejection::Violation {
        self.signal.found(self.measured, self.limit)
    }
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Tick {
    #[n(0)]
    pub time_ms: f64,
    #[n(1)]
    pub sent: bool,
    /// Every player who was near the shot's way at this tick is stored as they were.
    #[cbor(n(2), default)]
    pub is_whole: bool,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Weapon {
    #[n(0)]
    pub number: u32,
    #[n(1)]
    pub name: String,
    #[n(2)]
    pub definition: Tree,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Rig {
    #[n(0)]
    pub hitboxes: Vec<Hitbox>,
    /// Standing is first.
    #[n(1)]
    pub stances: Vec<Stance>,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Hitbox {
    #[n(0)]
    pub name: String,
    #[n(1)]
    pub zone: String,
    #[n(2)]
    pub blocks: Option<bool>,
}

#[derive(PartialEq, Encode, Decode)]
#[cbor(map)]
pub struct Stance {
    #[n(0)]
    pub eye: Packed<Vec3>,
    /// With their padding.
    #[n(1)]
    pub shapes: Vec<Shape>,
    #[n(2)]
    pub places: Packed<Vec<Transform>>,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Player {
    #[n(0)]
    pub id: Id,
    #[n(1)]
    pub team: Option<Id>,
    /// By rising tick. The verdict depends on none that is left out, and those are blended from their neighbours.
    #[n(2)]
    pub past: Vec<(u32, State)>,
    #[n(3)]
    pub now: State,
    /// For an animated player whom a projectile could reach: their hitboxes in the world at the time of each of its steps.
    #[n(4)]
    pub exact: Option<Vec<(f64, Packed<Vec<Transform>>)>>,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct State {
    #[n(0)]
    pub root: Packed<Transform>,
    #[n(1)]
    pub eye: Packed<Vec3>,
    #[n(2)]
    pub aim: Option<Packed<Vec3>>,
    #[n(3)]
    pub posture: Posture,
    #[n(4)]
    pub rig: u16,
    #[n(5)]
    pub life: u16,
    #[n(6)]
    pub teleport_count: u16,
    /// From the lowest bit: exists, alive, relevant, shielded, and the eye was reported.
    #[n(7)]
    pub flags: u32,
    #[n(8)]
    pub scale: Option<f32>,
}

/// A skeleton is not stored: what it was evaluated to is. Parts are in the world. Of a shooter's parts, only the one
/// that their eye is checked from is kept, as an anchor.
#[derive(Encode, Decode)]
#[cbor(map)]
pub enum Posture {
    #[n(0)]
    Stance {
        #[n(0)]
        stance: u16,
    },
    #[n(1)]
    Parts {
        #[n(0)]
        places: Packed<Vec<Transform>>,
    },
    #[n(2)]
    Anchor {
        #[n(0)]
        position: Packed<Vec3>,
    },
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct MovingSolid {
    #[n(0)]
    pub id: Option<Id>,
    #[n(1)]
    pub material: Option<String>,
    #[n(2)]
    pub shape: Shape,
    /// By rising tick: where it was from then on, if anywhere.
    #[n(3)]
    pub places: Vec<(u32, Option<Packed<Transform>>)>,
    #[n(4)]
    pub blocks: Option<Blocks>,
    #[n(5)]
    pub interpolated: Option<bool>,
}
