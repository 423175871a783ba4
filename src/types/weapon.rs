//! Weapons as the host defines them.

use super::ballistics::{Falloff, Melee, Penetration, Projectile, Volume};
use super::cadence::{Burst, Recoil};
use super::config::Config;
use super::error::{Result, error, printable};
use super::{check, fields, limits, tree};
use alloc::{string::String, vec::Vec};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// How a weapon's shots are checked, traced and scored.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    #[serde(default, with = "fields::by_name")]
    pub multipliers: Vec<(String, f64)>,
    /// Which hitbox counts when a ray passes through several of one player's.
    #[serde(default)]
    pub zone_rule: ZoneRule,
    /// Makes an instant ray thick against players. Against geometry it stays a line.
    #[serde(default)]
    pub radius: f32,
    /// Without it, the damage is the same at any distance.
    pub falloff: Option<Falloff>,
    /// Without it, the first thing on a ray stops it.
    pub penetration: Option<Penetration>,
    /// Makes it a swing or a thrust.
    pub melee: Option<Melee>,
    /// Makes each ray a projectile.
    pub projectile: Option<Projectile>,
    /// The shots between reloads. Without it, ammunition is not counted.
    pub magazine: Option<u32>,
    /// The rounds that each life has to reload from. Without it there is no end of them.
    pub reserve: Option<u32>,
    /// How long a reload takes.
    #[serde(default)]
    pub reload_ms: f64,
    /// How soon after its shot another weapon may fire. By default it is the cooldown.
    pub swap_ms: Option<f64>,
    /// Lets it fire several shots before each cooldown.
    pub burst: Option<Burst>,
    /// A claim gives the aim without it.
    pub recoil: Option<Recoil>,
    /// How long after `equip` it can fire.
    pub draw_ms: Option<f64>,
    /// Loads this many in each `reload_ms`, as a pump gun does, and a shot ends the reload.
    pub reload_rounds: Option<u32>,
    /// Its rays, projectiles and blows pass through the shooter's team-mates.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub pass_team_mates: bool,
    /// Makes it a blow, in place of any ray.
    pub volume: Option<Volume>,
}

/// Which hitbox counts when a ray passes through several of one player's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ZoneRule {
    /// The first on the ray.
    #[default]
    First,
    /// The one with the highest multiplier that no geometry hides.
    Best,
}

/// The rays of one shot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    /// Replaces the fields that a [value tree](crate::tree) names. Null or false takes one away.
    #[doc(hidden)]
    pub fn with_tree(&self, change: &[u8]) -> Result<Self> {
        let changed = || {
            let (mut fields, change) = (tree::entries(&tree::of(self)?)?, tree::entries(change)?);
            fields.retain(|(key, _)| change.iter().all(|(changed, _)| changed != key));
            let is_absent = |value: &[u8]| value == [tree::Tag::Null as u8] || value == [tree::Tag::False as u8];
            fields.extend(change.into_iter().filter(|(_, value)| !is_absent(value)));
            tree::read(&tree::of_entries(&fields))
        };
        changed().map_err(|error| error.within("weapon"))
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::amount("damage", self.damage)?;
        check::positive_length("range", self.range)?;
        check::duration("cooldownMs", self.cooldown_ms)?;
        check::point("muzzleOffset", self.muzzle_offset)?;
        self.spread.iter().try_for_each(Spread::check).map_err(|error| error.within("spread"))?;
        check::length("radius", self.radius)?;
        check::between("magazine", self.magazine.unwrap_or(1), 1.0, 1e9)?;
        check::duration("reloadMs", self.reload_ms)?;
        check::duration("swapMs", self.swap_ms.unwrap_or(0.0))?;
        self.falloff.iter().try_for_each(Falloff::check).map_err(|error| error.within("falloff"))?;
        self.penetration.iter().try_for_each(Penetration::check).map_err(|error| error.within("penetration"))?;
        self.melee.iter().try_for_each(Melee::check).map_err(|error| error.within("melee"))?;
        self.projectile.iter().try_for_each(Projectile::check).map_err(|error| error.within("projectile"))?;
        self.burst.iter().try_for_each(|burst| burst.check(self.cooldown_ms)).map_err(|error| error.within("burst"))?;
        self.recoil.iter().try_for_each(Recoil::check).map_err(|error| error.within("recoil"))?;
        self.volume.iter().try_for_each(Volume::check).map_err(|error| error.within("volume"))?;
        check::duration("drawMs", self.draw_ms.unwrap_or(0.0))?;
        check::between("reloadRounds", self.reload_rounds.unwrap_or(1), 1.0, 1e9)?;
        self.check_combination()?;
        let check_zone = |(zone, multiplier): &(String, f64)| check::amount(&printable(zone), *multiplier);
        self.multipliers.iter().try_for_each(check_zone).map_err(|error| error.within("multipliers"))
    }

    fn check_combination(&self) -> Result<()> {
        let (flies, swings, counts) = (self.projectile.is_some(), self.melee.is_some(), self.magazine.is_some());
        let has_rays = flies || swings || self.spread.is_some() || self.penetration.is_some() || self.radius > 0.0;
        let clashes = [
            ("melee", swings && flies, "cannot go with projectile"),
            ("penetration", self.penetration.is_some() && flies, "cannot go with projectile"),
            ("spread", self.spread.is_some() && swings, "cannot go with melee; use melee.arcDegrees"),
            (
                "radius",
                self.radius > 0.0 && (flies || swings),
                "is for instant rays; melee and projectile have their own",
            ),
            ("reloadMs", self.reload_ms > 0.0 && !counts, "needs a magazine"),
            ("reserve", self.reserve.is_some() && !counts, "needs a magazine"),
            ("reloadRounds", self.reload_rounds.is_some() && !counts, "needs a magazine"),
            (
                "volume",
                self.volume.is_some() && (has_rays || self.recoil.is_some()),
                "has no rays, so it cannot go with melee, projectile, spread, penetration, radius or recoil",
            ),
        ];
        clashes.iter().find(|clash| clash.1).map_or(Ok(()), |(field, _, why)| Err(error!(InvalidValue, field, "{why}")))
    }

    /// The least time from one shot to the next.
    #[inline]
    pub(crate) fn least_gap_ms(&self) -> f64 {
        self.gap_after(1)
    }

    /// The time from the nth shot of a burst to the next shot.
    #[inline]
    pub(crate) fn gap_after(&self, burst_shots: u32) -> f64 {
        self.burst
            .filter(|burst| (1..burst.count).contains(&burst_shots))
            .map_or(self.cooldown_ms, |burst| burst.gap_ms)
    }

    /// The time from one shot to the next, in the long run.
    #[inline]
    pub(crate) fn mean_gap_ms(&self) -> f64 {
        self.burst
            .map_or(self.cooldown_ms, |Burst { count, gap_ms }| gap_ms + (self.cooldown_ms - gap_ms) / f64::from(count))
    }

    /// Whether its hits come after its verdict.
    #[inline]
    pub(crate) fn outlasts_its_shot(&self) -> bool {
        self.projectile.is_some() || self.volume.as_ref().is_some_and(Volume::lasts)
    }

    /// Whether a client that still has `other` would seem to fire too fast, or the wrong rays.
    pub(crate) fn fires_unlike(&self, other: &Self) -> bool {
        (self.cooldown_ms, self.burst, self.spread, &self.recoil)
            != (other.cooldown_ms, other.burst, other.spread, &other.recoil)
    }

    #[inline]
    pub(crate) fn ray_radius(&self) -> f32 {
        self.melee.map_or(self.radius, |melee| melee.radius)
    }

    /// A swing is a fan of sweeps that touch at its tip, with one of them straight ahead.
    #[inline]
    pub(crate) fn pattern(&self) -> Option<Spread> {
        let swing = self.melee.map(|Melee { radius, arc_degrees: degrees }| {
            let each_side = libm::ceilf(0.25 * degrees.to_radians() * self.range / radius) as u32;
            Spread { pattern: Pattern::Horizontal, count: 2 * each_side.min(limits::RAYS as u32 / 2 - 1) + 1, degrees }
        });
        swing.or(self.spread)
    }

    /// Its spread, if that is a cone whose pattern no client can know.
    #[inline]
    pub(crate) fn secret_cone(&self, config: &Config) -> Option<Spread> {
        self.spread.filter(|spread| spread.pattern == Pattern::Cone && !config.shared_spread)
    }

    /// Whether it fires one thin, instant ray. With anything more forgiving, a high rate of hits says nothing.
    #[inline]
    pub(crate) fn takes_fine_aim(&self) -> bool {
        self.ray_radius() == 0.0 && self.projectile.is_none() && self.spread.is_none_or(|spread| spread.count == 1)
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
