//! Finds a client that picks, from the times that the band allows, one at which its shot hits.
//!
//! An honest view time strays now and then, when the network does, and that has nothing to do with whether the shot
//! hits. A picker's strays when it would otherwise have missed, and then it hits. So the test asks whether stray times
//! are commoner among a player's hits than among their own misses, which holds on any network.

use super::odds::Odds;
use crate::types::config::Config;
use crate::types::math::{max, min};
use crate::validate::finding::{Finding, Signal};

/// A time strays if fewer than this many of the last eight were near it. A lasting change of route is soon the norm.
const NEIGHBOURS: usize = 3;
/// The share of stray misses is a mean over about this many, and starts as if a few had been seen.
const MISSES_REMEMBERED: f64 = 32.0;
const MISSES_ASSUMED: f64 = 3.0;
/// A client whose times are seldom within a quarter of the tolerance is unsteady, and is taken to stray this often.
const UNSTEADY_SHARE: f32 = 0.4;
const UNSTEADY_STRAYS: f64 = 0.3;
/// The share of a picker's hits that are picked ones.
const PICKED_SHARE: f64 = 0.25;

/// Watches one measure of how far back a player's shots look.
#[derive(Default)]
pub struct TimePicking {
    pub odds: Odds,
    recent_ms: [f32; 8],
    seen: usize,
    /// The recent share of times that were near others, but not very near.
    loose_share: f32,
    misses: f64,
    stray_misses: f64,
}

impl TimePicking {
    /// Whether a shot's measure is apart from the recent ones. None until there are enough of those.
    #[inline]
    pub fn strays(&mut self, measure_ms: f64, jitter_ms: f64, wait_ms: f64) -> Option<bool> {
        let (measure_ms, room) = (measure_ms as f32, self.recent_ms.len());
        let within = |ms: f64| self.recent_ms.iter().filter(|&&other| (other - measure_ms).abs() <= ms as f32).count();
        let strays = (self.seen >= room).then_some(within(jitter_ms + wait_ms) < NEIGHBOURS);
        if strays == Some(false) {
            self.loose_share += (f32::from(within(0.25 * jitter_ms) < 2) - self.loose_share) / 8.0;
        }
        self.recent_ms[self.seen % room] = measure_ms;
        self.seen = if self.seen + 1 == 2 * room { room } else { self.seen + 1 };
        strays
    }

    #[inline]
    pub fn note_miss(&mut self, strayed: bool) {
        let kept = if self.misses < MISSES_REMEMBERED { 1.0 } else { 1.0 - 1.0 / MISSES_REMEMBERED };
        (self.misses, self.stray_misses) = (kept * self.misses + 1.0, kept * self.stray_misses + f64::from(strayed));
        if strayed {
            self.odds.0 = max(1.0, 0.5 * self.odds.0);
        }
    }

    #[inline]
    pub fn note_hit(&mut self, strayed: bool, config: &Config) -> Option<Finding> {
        let ratio = 1.0 - PICKED_SHARE + if strayed { PICKED_SHARE / self.honest_share(config) } else { 0.0 };
        self.odds.weigh(ratio, Signal::TimePicking, config)
    }

    /// The margin covers the error in a share that was taken from few misses.
    fn honest_share(&self, config: &Config) -> f64 {
        let measured =
            (self.stray_misses + MISSES_ASSUMED * config.honest_stray_share) / (self.misses + MISSES_ASSUMED);
        let least = if self.loose_share > UNSTEADY_SHARE { UNSTEADY_STRAYS } else { 0.0 };
        min(1.0, max(least, 1.25 * measured + 0.25 * config.honest_stray_share))
    }
}
