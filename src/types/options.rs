//! The settings that are a choice between names.

use core::fmt;
use serde::de::{self, Deserializer, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

/// What one world unit is. It scales every setting whose name ends in `studs`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Units {
    /// One unit is one stud.
    Studs,
    /// One unit is a metre, and a stud is 0.28 of it.
    Meters,
    /// This many world units make a stud.
    PerStud(f32),
}

impl Units {
    pub(crate) fn check(self) -> crate::Result<()> {
        super::check::between("units", self.per_stud(), 1e-4, 1e4)
    }

    /// World units in one stud.
    #[inline]
    pub fn per_stud(self) -> f32 {
        match self {
            Self::Studs => 1.0,
            Self::Meters => 0.28,
            Self::PerStud(units) => units,
        }
    }
}

impl Serialize for Units {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Studs => serializer.serialize_str("studs"),
            Self::Meters => serializer.serialize_str("meters"),
            Self::PerStud(units) => serializer.serialize_f32(units),
        }
    }
}

impl<'de> Deserialize<'de> for Units {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(UnitsVisitor)
    }
}

struct UnitsVisitor;

impl Visitor<'_> for UnitsVisitor {
    type Value = Units;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("\"studs\", \"meters\" or a number of world units per stud")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Units, E> {
        match name {
            "studs" => Ok(Units::Studs),
            "meters" => Ok(Units::Meters),
            _ => Err(E::invalid_value(Unexpected::Str(name), &self)),
        }
    }

    fn visit_f64<E: de::Error>(self, units: f64) -> Result<Units, E> {
        Ok(Units::PerStud(units as f32))
    }
}

/// What becomes of a shot that is older than the rewind window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum StaleShot {
    /// It is judged against the newest tick.
    Present,
    /// It is judged at the window's edge.
    Clamp,
    /// It is rejected.
    Reject,
}

/// How history is read between ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Sampling {
    /// Blend the two neighbouring ticks.
    Interpolate,
    /// Blend only the ticks that clients were sent.
    Sent,
    /// Take the closest tick.
    Nearest,
}

/// How much a match trusts its clients.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    /// The server's trace is the result.
    Ranked,
    /// A plausible near miss may be granted.
    Casual,
}

/// When a near miss on a claimed target is granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FavorShooterMode {
    /// Never.
    Off,
    /// In [`Mode::Casual`].
    CasualOnly,
}

/// Who keeps health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum HealthKeeper {
    /// hitreg applies damage and reports kills.
    Core,
    /// The host acts on hit events, and reports deaths.
    Host,
}
