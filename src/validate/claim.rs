use super::finding::{RejectReason, Rejection, Signal};
use super::notes::{Check, Notes};
use crate::types::config::Config;
use crate::types::id::{PlayerHandle, WeaponIndex};
use crate::types::{limits, math};
use glam::Vec3;

/// What a client says of a shot. All of it is untrusted, and no value makes [`World::fire`](crate::World::fire) fail.
#[derive(Clone, Copy, Debug, Default)]
pub struct Claim<'a> {
    /// Rises with each shot of this player, up to [`Claim::LAST_SEQUENCE`].
    pub sequence: u64,
    /// When the trigger was pulled, on the server's clock.
    pub client_time_ms: Option<f64>,
    /// The moment of the world that was on the shooter's screen.
    pub view_time_ms: Option<f64>,
    /// The weapon that the client believes it fired.
    pub weapon: Option<WeaponIndex>,
    /// Without it, the muzzle of the latest pose.
    pub origin: Option<Vec3>,
    /// Of unit length. Without it, the aim of the latest pose, or else the way that its root faces.
    pub direction: Option<Vec3>,
    /// Rolls the spread and the muzzle offset, where the config allows roll.
    pub up: Option<Vec3>,
    /// Third person: where the aim ray starts.
    pub camera: Option<Vec3>,
    /// Whom the client believes it hit.
    pub target: Option<PlayerHandle>,
    /// Where the client believes that each ray ended, and in whom.
    pub rays: Option<&'a [ClaimedRay]>,
    /// For a binding to set when a field had the wrong type.
    pub garbled: bool,
}

/// Where a client believes that one ray ended.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct ClaimedRay {
    /// The end point.
    pub position: Vec3,
    /// The player that it ended in.
    pub target: Option<PlayerHandle>,
}

impl Claim<'_> {
    /// The highest sequence number: the last whole number that a script's numbers hold exactly.
    pub const LAST_SEQUENCE: u64 = (1 << 53) - 1;

    #[inline(always)]
    pub(crate) fn check_form(&self, config: &Config, notes: Notes) -> Result<(), Rejection> {
        notes.made(Check::Form);
        let rays = self.rays.unwrap_or_default();
        let well_formed = !self.garbled
            && self.sequence <= Self::LAST_SEQUENCE
            && self.client_time_ms.is_none_or(math::is_time)
            && self.view_time_ms.is_none_or(math::is_time)
            && self.origin.is_none_or(math::is_point)
            && self.direction.is_none_or(math::is_point)
            && self.up.is_none_or(math::is_point)
            && self.camera.is_none_or(math::is_point)
            && rays.len() <= limits::RAYS
            && rays.iter().all(|ray| math::is_point(ray.position));
        if !well_formed {
            return Err(RejectReason::Malformed.measuring(1, 0).accusing(Signal::Malformed, true));
        }
        let error = self.direction.map_or(0.0, |direction| (direction.length() - 1.0).abs());
        notes.measured(Check::Direction, error, config.direction_tolerance);
        if error <= config.direction_tolerance {
            return Ok(());
        }
        Err(RejectReason::DirectionNotUnit
            .measuring(error, config.direction_tolerance)
            .accusing(Signal::Malformed, true))
    }
}
