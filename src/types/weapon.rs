//! Weapons as the host defines them.

use super::error::{Result, error, printable};
use super::{check, fields, limits};
use alloc::{string::String, vec::Vec};
use glam::Vec3;
use serde::Deserialize;

/// How a weapon's shots are checked, traced and scored.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Weapon {
    /// For each ray.
    pub damage: f64,
    /// In world units, from the muzzle.
    pub range: f32,
    /// The time from one shot to the next.
    pub cooldown_ms: f64,
    /// From the eye, in the aim's frame: +X right, +Y up, -Z forward.
    #[serde(default, deserialize_with = "fields::vec3")]
    pub muzzle_offset: Vec3,
    /// Without it, one ray goes straight.
    pub spread: Option<Spread>,
    /// By zone. A zone that is not named has 2 for `head`, 0.75 for `limb` and otherwise 1.
    #[serde(default, deserialize_with = "fields::named")]
    pub multipliers: Vec<(String, f64)>,
    /// Which hitbox counts when a ray passes through several of one player's.
    #[serde(default)]
    pub zone_rule: ZoneRule,
}

/// Which hitbox counts when a ray passes through several of one player's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ZoneRule {
    /// The first on the ray.
    #[default]
    First,
    /// The one with the highest multiplier that no geometry hides.
    Best,
}

/// The rays of one shot.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spread {
    /// How they are laid out.
    pub pattern: Pattern,
    /// How many there are, from 1 to 64.
    pub count: u32,
    /// The full width, up to 360.
    pub degrees: f32,
}

/// How the rays of a shot are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Pattern {
    /// An even fan, from right to left.
    Horizontal,
    /// An even fan, from low to high.
    Vertical,
    /// Random, and uniform in solid angle.
    Cone,
}

impl Spread {
    pub(crate) fn check(&self) -> Result<()> {
        check::count("count", self.count as usize, limits::RAYS, "rays in a shot")?;
        if self.count == 0 {
            return Err(error!(InvalidValue, "count", "must be at least 1"));
        }
        check::between("degrees", self.degrees, 0.0, 360.0)
    }
}

impl Weapon {
    /// A weapon with one straight ray. Set the other fields afterwards.
    pub fn new(damage: f64, range: f32, cooldown_ms: f64) -> Self {
        Self { damage, range, cooldown_ms, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::amount("damage", self.damage)?;
        check::positive_length("range", self.range)?;
        check::duration("cooldownMs", self.cooldown_ms)?;
        check::point("muzzleOffset", self.muzzle_offset)?;
        self.spread.iter().try_for_each(Spread::check).map_err(|error| error.within("spread"))?;
        let check_zone = |(zone, multiplier): &(String, f64)| check::amount(&printable(zone), *multiplier);
        self.multipliers.iter().try_for_each(check_zone).map_err(|error| error.within("multipliers"))
    }

    #[inline]
    pub(crate) fn multiplier(&self, zone: &str) -> f64 {
        match (self.multipliers.iter().find(|(named, _)| named == zone), zone) {
            (Some(&(_, multiplier)), _) => multiplier,
            (None, "head") => 2.0,
            (None, "limb") => 0.75,
            (None, _) => 1.0,
        }
    }
}
