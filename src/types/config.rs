use super::baseline::Baseline;
use super::error::{Number, Result, error};
use super::options::{FavorShooterMode, HealthKeeper, Mode, Sampling, StaleShot, Units};
use super::{check, limits, tree};
use alloc::string::String;
use core::fmt;
use glam::Vec3;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde::ser::{Serialize, SerializeStruct, Serializer};

const WINDOW: f64 = limits::WINDOW_MS;
const MINUTE: f64 = 60_000.0;
const FAR: f64 = limits::COORDINATE as f64;

/// Declares each setting once: its meaning, field, key, type, default and range.
macro_rules! settings {
    ($($(#[$doc:meta])+ $field:ident $key:literal: $type:ty = $default:expr $(, $low:literal to $high:expr)?;)+) => {
        /// Every tunable value of a world. Start from [`Config::default`] or [`Config::preset`].
        ///
        /// It serializes without its `seed`, which is a secret.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Config { $($(#[$doc])+ pub $field: $type,)+ }

        impl Serialize for Config {
            fn serialize<S: Serializer>(&self, serializer: S) -> core::result::Result<S::Ok, S::Error> {
                let mut settings = serializer.serialize_struct("Config", Self::KEYS.len() - 1)?;
                $(if $key != "seed" { settings.serialize_field($key, &self.$field)?; })+
                settings.end()
            }
        }

        impl Default for Config {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl Config {
            /// The name of each setting in scripts and files.
            pub const KEYS: &[&str] = &[$($key),+];

            fn read_setting<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> core::result::Result<(), A::Error> {
                match key {
                    $($key => self.$field = map.next_value()?,)+
                    _ => return Err(de::Error::unknown_field(key, Self::KEYS)),
                }
                Ok(())
            }

            fn check_ranges(&self) -> Result<()> {
                $($(check::between($key, self.$field, $low.into(), $high.into())?;)?)+
                Ok(())
            }
        }
    };
}

settings! {
    /// What one world unit is.
    units "units": Units = Units::Studs;
    /// How often the host means to call `tick`. It sizes the history.
    tick_rate_hz "tickRateHz": f64 = 60.0, 1 to 1000;
    /// How often clients are sent a snapshot.
    snapshot_rate_hz "snapshotRateHz": f64 = 20.0, 1 to 1000;
    /// How much network delay is compensated.
    max_rewind_ms "maxRewindMs": f64 = 150.0, 0 to WINDOW;
    /// How far behind the newest snapshot clients draw.
    interpolation_delay_ms "interpolationDelayMs": f64 = 0.0, 0 to WINDOW;
    /// How long an input may wait for its batch.
    input_delay_ms "inputDelayMs": f64 = 0.0, 0 to WINDOW;
    /// What becomes of a shot that is older than the window.
    stale_shot "staleShot": StaleShot = StaleShot::Present;
    /// How history is read between ticks.
    sampling "sampling": Sampling = Sampling::Interpolate;
    /// How far a shot's age may differ from the player's round trip.
    latency_tolerance_ms "latencyToleranceMs": f64 = 80.0, 0 to MINUTE;
    /// How far view times may run backwards.
    backtrack_slack_ms "backtrackSlackMs": f64 = 50.0, 0 to MINUTE;
    /// How many places late a sequence number may arrive.
    reorder_window "reorderWindow": u32 = 64, 0 to 64;
    /// For a host whose sequence numbers wrap: how many bits they have.
    sequence_bits "sequenceBits": u32 = 53, 8 to 53;
    /// How far a claimed direction's length may be from 1.
    direction_tolerance "directionTolerance": f32 = 0.01, 0.0001 to 0.5;
    /// How far ahead of a weapon's rate a bunch of shots may arrive.
    burst_allowance_ms "burstAllowanceMs": f64 = 150.0, 0 to MINUTE;
    /// How much less than a cooldown two claimed fire times may be apart: about one frame of a slow client.
    fire_rate_slack_ms "fireRateSlackMs": f64 = 35.0, 0 to MINUTE;
    /// How far ahead of a weapon's rate attempts may run before that alone is a signal.
    flood_allowance_ms "floodAllowanceMs": f64 = 1000.0, 1 to MINUTE;
    /// How far an origin may be from the muzzle's recent path.
    origin_tolerance_studs "originToleranceStuds": f32 = 0.5, 0 to FAR;
    /// How much later than messages movement reaches the server.
    origin_lead_ms "originLeadMs": f64 = 0.0, 0 to WINDOW;
    /// A player's top speed, a second.
    max_speed_studs "maxSpeedStuds": f32 = 50.0, 0 to FAR;
    /// Where clients own their movement: holds them to `maxSpeedStuds`, and out of walls.
    check_movement "checkMovement": bool = false;
    /// How far a reported eye may be from the body.
    eye_tolerance_studs "eyeToleranceStuds": f32 = 3.0, 0 to FAR;
    /// How far a third-person camera may be from the eye.
    max_camera_distance_studs "maxCameraDistanceStuds": f32 = 25.0, 0 to FAR;
    /// Whether `visibleTo` allows everyone such a camera, and not only those whose shots have had one.
    third_person "thirdPerson": bool = false;
    /// How far a shot may be from a fresh aim. 180 turns the check off.
    max_aim_step_degrees "maxAimStepDegrees": f32 = 150.0, 0 to 180;
    /// The input interval: how long a new aim stays fresh.
    aim_fresh_ms "aimFreshMs": f64 = 50.0, 0 to MINUTE;
    /// Whether a claim's `up` counts.
    allow_roll "allowRoll": bool = false;
    /// Added to each hitbox's radius, or to each half extent.
    hitbox_padding_studs "hitboxPaddingStuds": f32 = 0.1, 0 to 1000;
    /// How many weapon rays a tick traces before further shots are deferred.
    max_rays_per_tick "maxRaysPerTick": u32 = 100, 1 to 1e9;
    /// How many ticks a deferred shot may wait.
    max_deferral_ticks "maxDeferralTicks": u32 = 3, 0 to 60;
    /// How much the match trusts its clients.
    mode "mode": Mode = Mode::Ranked;
    /// When a near miss on a claimed target is granted.
    favor_shooter_mode "favorShooterMode": FavorShooterMode = FavorShooterMode::CasualOnly;
    /// The widest miss that is ever granted.
    favor_shooter_tolerance_studs "favorShooterToleranceStuds": f32 = 7.14, 0 to FAR;
    /// A miss by this angle is plausible, and so is a claimed ray this far from the server's.
    favor_shooter_degrees "favorShooterDegrees": f32 = 2.0, 0 to 90;
    /// The share of a player's recent hits that may be granted ones before that is a signal.
    max_favor_share "maxFavorShare": f64 = 0.5, 0 to 1;
    /// Who keeps health.
    health "health": HealthKeeper = HealthKeeper::Core;
    /// Whether team-mates hurt each other.
    friendly_fire "friendlyFire": bool = false;
    /// How long a new life takes no damage.
    spawn_protection_ms "spawnProtectionMs": f64 = 0.0, 0 to 3_600_000;
    /// How long after a death a shot that was fired before it still counts.
    trade_window_ms "tradeWindowMs": f64 = 0.0, 0 to WINDOW;
    /// The secret behind random spread: any finite number.
    ///
    /// The core has no source of randomness: a Rust host must set it.
    seed "seed": f64 = 0.0;
    /// Seeds each cone with the claim's sequence number instead, which clients can predict, and so cancel.
    shared_spread "sharedSpread": bool = false;
    /// Whether the statistical tests run. The checks' signals are raised either way.
    watch_aim "watchAim": bool = true;
    /// How often, at most, each streak test raises a signal for a shot by an honest player.
    false_alarm_rate "falseAlarmRate": f64 = 0.00001, 1e-30 to 0.1;
    /// The share of hard shots that the best honest player hits. 1 turns the test off.
    honest_accuracy "honestAccuracy": f64 = 0.75, 0.01 to 1;
    /// The share of their hard hits that are headshots. 1 turns the test off.
    honest_headshot_share "honestHeadshotShare": f64 = 0.7, 0.01 to 1;
    /// The share of their shots after a small snap that hit. 1 turns the test off.
    honest_snap_accuracy "honestSnapAccuracy": f64 = 0.6, 0.01 to 1;
    /// A turn by this much within `aimFreshMs` of a shot is a small snap.
    small_snap_degrees "smallSnapDegrees": f32 = 8.0, 0.1 to 180;
    /// A hit from nearer than this is less evidence, in proportion.
    hard_shot_distance_studs "hardShotDistanceStuds": f32 = 25.0, 0.001 to FAR;
    /// So is one on a target that crosses the ray slower than this, a second.
    hard_shot_speed_studs "hardShotSpeedStuds": f32 = 5.0, 0.001 to FAR;
    /// How far a view time may be from a player's usual one before it strays. 60000 turns the test off.
    view_jitter_ms "viewJitterMs": f64 = 15.0, 0 to MINUTE;
    /// The share of a steady client's view times that are taken to stray, until its misses show how many do.
    honest_stray_share "honestStrayShare": f64 = 0.04, 0.001 to 1;
    /// Honest players' share of shots at an enemy that are headshots. This and the next six come from `calibrate`.
    headshot_rate "headshotRate": Option<Baseline> = None;
    /// Their share of hits that are headshots.
    headshot_share "headshotShare": Option<Baseline> = None;
    /// Their share of headshots that are aimed at the very middle of the head.
    centered_share "centeredShare": Option<Baseline> = None;
    /// Their share of hits that lie off the path of their view.
    off_view_share "offViewShare": Option<Baseline> = None;
    /// Their share of first hits that are fired in the tick that the crosshair arrives.
    instant_share "instantShare": Option<Baseline> = None;
    /// The evidence of those five tests, as a log-likelihood ratio, that takes a player to `watched`.
    watched_evidence "watchedEvidence": f64 = 8.0, 0.001 to 1e6;
    /// The evidence that takes them to `review`.
    review_evidence "reviewEvidence": f64 = 12.0, 0.001 to 1e6;
    /// Whether shots can be captured.
    captures "captures": bool = true;
    /// How many shots that raised a signal stay capturable.
    max_flagged_captures "maxFlaggedCaptures": u32 = 32, 0 to 4096;
    /// How long suspicion takes to halve.
    suspicion_half_life_ms "suspicionHalfLifeMs": f64 = 300_000.0, 1 to 1e12;
    /// The suspicion at which a player is `watched`.
    watched_score "watchedScore": f64 = 10.0, 0.001 to 1e12;
    /// The suspicion at which a player is flagged for `review`.
    review_score "reviewScore": f64 = 30.0, 0.001 to 1e12;
    /// The suspicion at which a player is put in `quarantine`.
    quarantine_score "quarantineScore": f64 = 100.0, 0.001 to 1e12;
    /// The suspicion at which a ban is proposed.
    ban_proposed_score "banProposedScore": f64 = 300.0, 0.001 to 1e12;
}

impl Config {
    /// Replaces the settings that a [value tree](crate::tree) names, and checks the result.
    pub fn with_tree(self, settings: &[u8]) -> Result<Self> {
        let config = tree::read_with(settings, Overlay(self)).map_err(|error| error.within("config"))?;
        config.check().map(|()| config)
    }

    pub(crate) fn check(&self) -> Result<()> {
        let checks = || {
            if self.max_rewind_ms > WINDOW {
                let window = Number(self.max_rewind_ms);
                return Err(error!(Limit, "maxRewindMs", "{window} is past the limit of 2000 ms for the window"));
            }
            self.units.check()?;
            check::between("seed", self.seed, f64::MIN, f64::MAX)?;
            self.check_ranges()?;
            for (key, baseline) in self.baselines() {
                baseline.iter().try_for_each(Baseline::check).map_err(|error| error.within(key))?;
            }
            if self.watched_evidence > self.review_evidence {
                return Err(error!(
                    InvalidValue,
                    "watchedEvidence", "must not be more than reviewEvidence; set that too"
                ));
            }
            if ![self.watched_score, self.review_score, self.quarantine_score, self.ban_proposed_score].is_sorted() {
                let rungs = "watchedScore, reviewScore, quarantineScore and banProposedScore";
                return Err(error!(InvalidValue, "", "{rungs} must rise in that order; set the others too"));
            }
            Ok(())
        };
        checks().map_err(|error| error.within("config"))
    }

    /// Fails, with its name, for a setting that differs from `old` and cannot change in play.
    pub(crate) fn check_change(&self, old: &Self, kept_ms: f64) -> Result<()> {
        self.check()?;
        let fixed = [
            ("units", self.units != old.units),
            ("tickRateHz", self.tick_rate_hz != old.tick_rate_hz),
            ("snapshotRateHz", self.snapshot_rate_hz != old.snapshot_rate_hz),
            ("sampling", self.sampling != old.sampling),
            ("sequenceBits", self.sequence_bits != old.sequence_bits),
            ("hitboxPaddingStuds", self.hitbox_padding_studs != old.hitbox_padding_studs),
            ("maxDeferralTicks", self.max_deferral_ticks != old.max_deferral_ticks),
            ("health", self.health != old.health),
            ("captures", self.captures != old.captures),
        ];
        let longer = [
            ("maxRewindMs", self.max_rewind_ms > old.max_rewind_ms),
            ("interpolationDelayMs", self.interpolation_delay_ms > old.interpolation_delay_ms),
            ("inputDelayMs", self.input_delay_ms > old.input_delay_ms),
        ];
        let longer = longer.iter().find(|setting| setting.1 && self.longest_rewind_ms() > kept_ms);
        let error = match (fixed.iter().find(|setting| setting.1), longer) {
            (Some((key, _)), _) => error!(InvalidValue, key, "cannot change in play; create another world"),
            (_, Some((key, _))) => error!(
                InvalidValue,
                key,
                "would rewind past the {} ms that this world keeps; create it with the longest window, and lower that",
                Number(kept_ms)
            ),
            _ => return Ok(()),
        };
        Err(error.within("config"))
    }

    #[inline(always)]
    pub(crate) fn last_sequence(&self) -> u64 {
        (1 << self.sequence_bits) - 1
    }

    /// In the order of the rate tests.
    pub(crate) fn baselines(&self) -> [(&'static str, Option<Baseline>); 5] {
        [
            ("headshotRate", self.headshot_rate),
            ("headshotShare", self.headshot_share),
            ("centeredShare", self.centered_share),
            ("offViewShare", self.off_view_share),
            ("instantShare", self.instant_share),
        ]
    }

    /// A length in studs, in world units.
    #[inline]
    pub(crate) fn length(&self, studs: f32) -> f32 {
        studs * self.units.per_stud()
    }

    /// A length that no player would notice, and that rounding does not swallow.
    pub(crate) fn epsilon(&self) -> f32 {
        self.length(0.005)
    }

    /// The same at a point, where rounding grows with the distance from the origin.
    pub(crate) fn epsilon_at(&self, point: Vec3) -> f32 {
        self.epsilon() + 1e-6 * point.abs().max_element()
    }

    pub(crate) fn tick_ms(&self) -> f64 {
        1000.0 / self.tick_rate_hz
    }

    /// For how many ticks after its arrival a shot may yet be traced or captured.
    pub(crate) fn lingering_ticks(&self) -> usize {
        self.max_deferral_ticks as usize + if self.captures { limits::CAPTURABLE_TICKS } else { 0 }
    }

    /// The furthest that a shot is ever rewound.
    #[inline]
    pub(crate) fn longest_rewind_ms(&self) -> f64 {
        self.max_rewind_ms + self.interpolation_delay_ms + self.input_delay_ms
    }
}

struct Overlay(Config);

impl<'de> DeserializeSeed<'de> for Overlay {
    type Value = Config;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> core::result::Result<Config, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Overlay {
    type Value = Config;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of settings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> core::result::Result<Config, A::Error> {
        let mut seen = [false; Config::KEYS.len()];
        while let Some(key) = map.next_key::<String>()? {
            self.0.read_setting(&key, &mut map)?;
            if let Some(index) = Config::KEYS.iter().position(|known| *known == key)
                && core::mem::replace(&mut seen[index], true)
            {
                return Err(de::Error::duplicate_field(Config::KEYS[index]));
            }
        }
        Ok(self.0)
    }
}
