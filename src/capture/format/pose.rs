//! A pose as a recording stores it.

use crate::rig::pose;
use crate::types::cbor::Packed;
use alloc::vec::Vec;
use glam::{Quat, Vec3};
use minicbor::{Decode, Encode};

/// With none of a stance, parts and an animation, the player stands.
#[derive(Default, Encode, Decode)]
#[cbor(map)]
pub struct Pose {
    #[n(0)]
    pub position: Packed<Vec3>,
    #[n(1)]
    pub rotation: Packed<Quat>,
    #[n(2)]
    pub aim: Option<Packed<Vec3>>,
    #[n(3)]
    pub eye: Option<Packed<Vec3>>,
    #[n(4)]
    pub stance: Option<u32>,
    #[n(5)]
    pub parts: Option<Packed<Vec<f32>>>,
    #[n(6)]
    pub animation: Option<Animation>,
    #[n(7)]
    pub emoting: Option<bool>,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Animation {
    #[n(0)]
    pub clip: u32,
    #[n(1)]
    pub time_ms: f64,
    #[n(2)]
    pub blend: Option<Blend>,
    #[n(3)]
    pub aim_pitch_degrees: f32,
}

#[derive(Encode, Decode)]
#[cbor(map)]
pub struct Blend {
    #[n(0)]
    pub clip: u32,
    #[n(1)]
    pub time_ms: f64,
    #[n(2)]
    pub weight: f32,
}

impl From<&pose::Pose<'_>> for Pose {
    fn from(pose: &pose::Pose) -> Self {
        let mut stored = Self {
            position: Packed(pose.position),
            rotation: Packed(pose.rotation),
            aim: pose.aim.map(Packed),
            eye: pose.eye.map(Packed),
            emoting: pose.emoting.then_some(true),
            ..Self::default()
        };
        match pose.posture {
            pose::Posture::Standing | pose::Posture::Stance(0) => {}
            pose::Posture::Stance(stance) => stored.stance = Some(stance),
            pose::Posture::Parts(numbers) => stored.parts = Some(Packed(numbers.into())),
            pose::Posture::Animated(pose::Animation { playing, blend, aim_pitch_degrees }) => {
                let blend = blend.map(|(pose::Playing { clip, time_ms }, weight)| Blend { clip, time_ms, weight });
                stored.animation =
                    Some(Animation { clip: playing.clip, time_ms: playing.time_ms, blend, aim_pitch_degrees });
            }
        }
        stored
    }
}

impl Pose {
    pub fn load(&self) -> pose::Pose<'_> {
        let posture = match (&self.parts, &self.animation) {
            (Some(numbers), _) => pose::Posture::Parts(&numbers.0),
            (_, Some(Animation { clip, time_ms, blend, aim_pitch_degrees })) => {
                pose::Posture::Animated(pose::Animation {
                    playing: pose::Playing { clip: *clip, time_ms: *time_ms },
                    blend: blend
                        .as_ref()
                        .map(|&Blend { clip, time_ms, weight }| (pose::Playing { clip, time_ms }, weight)),
                    aim_pitch_degrees: *aim_pitch_degrees,
                })
            }
            _ => pose::Posture::Stance(self.stance.unwrap_or(0)),
        };
        let (aim, eye) = (self.aim.map(|aim| aim.0), self.eye.map(|eye| eye.0));
        pose::Pose {
            position: self.position.0,
            rotation: self.rotation.0,
            aim,
            eye,
            posture,
            emoting: self.emoting == Some(true),
        }
    }
}
