//! How a shot ended. A capture is taken as its shot is judged, when a projectile or a blow may still be under way.

use super::format::file::{self, CAPTURE};
use super::format::{self, text};
use crate::named::NamedEvent;
use crate::types::cbor::packed;
use crate::types::error::Result;
use crate::types::id::Id;
use crate::types::{check, fields, tree};
use alloc::{string::String, vec::Vec};
use glam::Vec3;
use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};

/// What a shot went on to do in the match, after it was captured.
#[derive(Clone, Debug, Default, Serialize, Encode, Decode)]
#[cbor(map)]
#[non_exhaustive]
pub struct Ending {
    /// Whom it hit.
    #[n(0)]
    pub hits: Vec<LaterHit>,
    /// Where its projectiles ended.
    #[n(1)]
    pub landings: Vec<Landing>,
}

/// A hit by a projectile, its blast, or a blow that lasted.
#[derive(Clone, Debug, Serialize, Encode, Decode)]
#[cbor(map)]
#[non_exhaustive]
pub struct LaterHit {
    /// Who was hit.
    #[n(0)]
    pub target: Id,
    /// Where.
    #[n(1)]
    pub zone: String,
    /// 0 for a team-mate, or someone who was shielded.
    #[n(2)]
    pub damage: f64,
    /// It was the blast.
    #[n(3)]
    pub splash: bool,
}

/// The end of a projectile's flight.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, Encode, Decode)]
#[cbor(map)]
#[non_exhaustive]
pub struct Landing {
    /// Where it was.
    #[cbor(n(0), with = "packed")]
    #[serde(serialize_with = "fields::point", deserialize_with = "fields::vec3")]
    pub position: Vec3,
    /// Along its path.
    #[n(1)]
    pub distance: f32,
}

impl Ending {
    pub(super) fn check(&self) -> Result<()> {
        for hit in &self.hits {
            check::between("damage", hit.damage, 0.0, f64::MAX)?;
        }
        self.landings.iter().try_for_each(|landing| {
            check::between("impact.distance", landing.distance, 0.0, f64::MAX)?;
            check::between("impact.position", landing.position.abs().element_sum(), 0.0, f64::MAX)
        })
    }
}

/// The part of an event that an ending is made from. A script's events are read as this.
#[derive(Default, Deserialize)]
struct LaterEvent {
    #[serde(rename = "type")]
    kind: String,
    shot: Option<f64>,
    target: Option<Id>,
    zone: Option<String>,
    damage: Option<f64>,
    splash: Option<bool>,
    impact: Option<Landing>,
}

impl LaterEvent {
    fn of(event: &NamedEvent) -> Option<Self> {
        match event {
            NamedEvent::Hit { shot, hit, .. } => Some(Self {
                kind: "hit".into(),
                shot: Some(*shot as f64),
                target: Some(hit.hit.target.clone()),
                zone: Some(hit.hit.zone.clone()),
                damage: Some(hit.damage),
                splash: Some(hit.splash),
                impact: None,
            }),
            NamedEvent::Projectile { shot, impact, .. } => Some(Self {
                shot: Some(*shot as f64),
                impact: Some(Landing { position: impact.position, distance: impact.distance }),
                ..Self::default()
            }),
            _ => None,
        }
    }
}

/// Adds to a capture what its projectiles or its blow went on to do, from the world's later events. Those of other
/// shots are passed over.
pub fn finish_capture(capture: &[u8], events: &[NamedEvent]) -> Result<Vec<u8>> {
    finish(capture, events.iter().filter_map(LaterEvent::of).collect())
}

/// As [`finish_capture`], with a [value tree](crate::tree) of the events. If that is null, it only gives the file that
/// a capture's text holds.
pub fn finish_capture_from_tree(capture: &[u8], events: &[u8]) -> Result<Vec<u8>> {
    if let Some(events) = tree::read(events).map_err(|error| error.within("events"))? {
        return finish(capture, events);
    }
    let file = text::file_in(capture)?;
    CAPTURE.open(&file)?;
    Ok(file.into())
}

fn finish(capture: &[u8], events: Vec<LaterEvent>) -> Result<Vec<u8>> {
    let ((mut capture, level), mut ending) = (format::read_capture(capture)?, Ending::default());
    for event in events.into_iter().filter(|event| event.shot == Some(capture.verdict.shot as f64)) {
        let LaterEvent { kind, target, zone, damage, splash, impact, .. } = event;
        if let (Some(target), Some(zone), Some(damage), "hit") = (target, zone, damage, kind.as_str()) {
            ending.hits.push(LaterHit { target, zone, damage, splash: splash == Some(true) });
        }
        ending.landings.extend(impact);
    }
    ending.check().map_err(|error| error.within("events"))?;
    capture.ending = Some(ending);
    CAPTURE.seal(&[&file::encode(&capture), &file::encode(&level)])
}
