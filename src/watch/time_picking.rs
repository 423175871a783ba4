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
const STRAY_SHARE_ASSUMED: f64 = 0.15;
/// The share of a picker's hits that are picked ones.
const PICKED_SHARE: f64 = 1.0 / 3.0;

/// Watches one measure of how far back a player's shots look.
pub struct TimePicking {
    pub odds: Odds,
    recent_ms: [f32; 8],
    seen: usize,
    stray_share: f64,
    misses: f64,
}

impl Default for TimePicking {
    fn default() -> Self {
        let (stray_share, misses) = (STRAY_SHARE_ASSUMED, MISSES_ASSUMED);
        Self { odds: Odds::default(), recent_ms: [0.0; _], seen: 0, stray_share, misses }
    }
}

impl TimePicking {
    /// Whether a shot's measure is apart from the recent ones. None until there are enough of those.
    #[inline]
    pub fn strays(&mut self, measure_ms: f64, tolerance_ms: f64) -> Option<bool> {
        let (measure_ms, room) = (measure_ms as f32, self.recent_ms.len());
        let near = self.recent_ms.iter().filter(|&&other_ms| (other_ms - measure_ms).abs() <= tolerance_ms as f32);
        let strays = (self.seen >= room).then_some(near.count() < NEIGHBOURS);
        self.recent_ms[self.seen % room] = measure_ms;
        self.seen = if self.seen + 1 == 2 * room { room } else { self.seen + 1 };
        strays
    }

    #[inline]
    pub fn note_miss(&mut self, strayed: bool) {
        self.misses = min(self.misses + 1.0, MISSES_REMEMBERED);
        self.stray_share += (f64::from(strayed) - self.stray_share) / self.misses;
        if strayed {
            self.odds.0 = max(1.0, 0.5 * self.odds.0);
        }
    }

    #[inline]
    pub fn note_hit(&mut self, strayed: bool, config: &Config) -> Option<Finding> {
        // The margin covers the error in a share that was taken from few misses.
        let honest = min(1.0, 1.25 * self.stray_share + 0.03);
        let ratio = if strayed { 1.0 - PICKED_SHARE + PICKED_SHARE / honest } else { 1.0 - PICKED_SHARE };
        self.odds.weigh(ratio, Signal::TimePicking, config)
    }
}
