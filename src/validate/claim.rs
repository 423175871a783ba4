//! What a client and the host say of a shot.

use super::view_delay::InferredView;
use crate::types::error::{Result, error};
use crate::types::id::{PlayerHandle, WeaponIndex};
use crate::types::{check, limits};
use glam::Vec3;

/// What a client says of a shot. All of it is untrusted, and no value of any type makes `fire` fail.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ShotClaim<'a> {
    /// A whole number that rises with each shot of this player, and wraps after `sequence_bits` bits.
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
    /// For a client that cannot know its view time: where its screen had the player nearest the crosshair.
    pub seen: Option<Seen>,
    /// For a binding to set when a field had the wrong type.
    pub garbled: bool,
}

/// Where a client drew someone when it fired.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Seen {
    /// Whom it drew.
    pub target: PlayerHandle,
    /// Of their root.
    pub position: Vec3,
}

impl Seen {
    /// Whom it drew, and where it drew their root.
    pub fn new(target: PlayerHandle, position: Vec3) -> Self {
        Self { target, position }
    }
}

/// Where a client believes that one ray ended.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct ClaimedRay {
    /// The end point.
    pub position: Vec3,
    /// The player that it ended in.
    pub target: Option<PlayerHandle>,
}

/// What the server itself knows about a shot.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShotOptions<'a> {
    /// The server's clock when the claim arrived. By default it is the last tick's time.
    pub received_ms: Option<f64>,
    /// Players that the shot passes through, besides the shooter.
    pub ignore: &'a [PlayerHandle],
    /// Multiplies the width of the weapon's spread: 1 by default.
    pub spread_scale: f32,
    /// Multiplies the weapon's damage: 1 by default.
    pub damage_scale: f64,
    /// Also find where each ray ended, for tracers and decals.
    pub impacts: bool,
    /// The host's own rays, from 1 to 64, in place of the weapon's spread and recoil. The claim is checked as ever.
    pub directions: Option<&'a [Vec3]>,
}

impl Default for ShotOptions<'_> {
    fn default() -> Self {
        Self { received_ms: None, ignore: &[], spread_scale: 1.0, damage_scale: 1.0, impacts: false, directions: None }
    }
}

/// The last whole number that a script's numbers hold exactly.
pub const LAST_SEQUENCE: u64 = (1 << 53) - 1;

impl ShotClaim<'_> {
    /// Whom it says that it hit: its own target, and then its rays'.
    pub(crate) fn targets(&self) -> impl Iterator<Item = PlayerHandle> {
        self.target.into_iter().chain(self.rays.unwrap_or_default().iter().filter_map(|ray| ray.target))
    }

    #[inline]
    pub(crate) fn has_too_many_rays(&self) -> bool {
        self.rays.is_some_and(|rays| rays.len() > limits::RAYS)
    }
}

/// One call to `fire`, whose options have been checked.
#[derive(Clone, Copy)]
pub struct ShotRequest<'a> {
    pub shooter: PlayerHandle,
    pub claim: &'a ShotClaim<'a>,
    pub options: &'a ShotOptions<'a>,
    pub received_ms: f64,
    /// The seed of a secret spread, if it is not to be drawn.
    pub seed: Option<f64>,
    /// For a replay, which lacks the shots before this one.
    pub is_favor_withheld: bool,
    pub inferred_view: Option<InferredView>,
}

impl<'a> ShotRequest<'a> {
    #[inline(always)]
    pub fn new(shooter: PlayerHandle, claim: &'a ShotClaim, options: &'a ShotOptions, now_ms: f64) -> Result<Self> {
        let received_ms = options.received_ms.unwrap_or(now_ms) + 0.0;
        check::time("options.receivedMs", received_ms)?;
        check::between("options.spreadScale", options.spread_scale, 0.0, 1e6)?;
        check::amount("options.damageScale", options.damage_scale)?;
        options.directions.map(check_directions).transpose()?;
        Ok(Self { shooter, claim, options, received_ms, seed: None, is_favor_withheld: false, inferred_view: None })
    }
}

#[inline(never)]
fn check_directions(directions: &[Vec3]) -> Result<()> {
    check::count("options.directions", directions.len(), limits::RAYS, "rays in a shot")?;
    if directions.is_empty() {
        return Err(error!(InvalidValue, "options.directions", "needs at least one direction"));
    }
    let mut numbered = directions.iter().enumerate();
    numbered.try_for_each(|(at, &one)| {
        check::direction("", one).map(drop).map_err(|error| error.at("options.directions", at))
    })
}
