//! Counts each sequence number once, and remembers for each the view time that it may not run back from.

use super::claim::LAST_SEQUENCE;
use super::rejection::{RejectReason, Rejection};
use super::time::Times;
use crate::types::config::Config;
use crate::types::math;
use alloc::boxed::Box;

const WINDOW: u64 = 64;

pub struct Sequences {
    highest: Option<u64>,
    /// Bit `n` is set if `highest - 1 - n` has arrived.
    arrived: u64,
    /// The latest view time of any shot so far.
    floor_ms: f64,
    /// Whether the highest-numbered claim was a real shot. Only then are the numbers that it skipped taken to be on their way.
    highest_was_accepted: bool,
    /// For each number that has arrived.
    bounds: Box<[ViewBounds; 2 * WINDOW as usize]>,
}

/// What one shot holds those numbered below it to.
#[derive(Clone, Copy)]
struct ViewBounds {
    /// The latest view time among them so far.
    floor_ms: f64,
    /// The view time that they may not pass.
    ceiling_ms: f64,
}

impl Default for Sequences {
    fn default() -> Self {
        let floor_ms = f64::NEG_INFINITY;
        Self {
            highest: None,
            arrived: 0,
            floor_ms,
            highest_was_accepted: false,
            bounds: Box::new([ViewBounds { floor_ms, ceiling_ms: f64::INFINITY }; _]),
        }
    }
}

/// As much of the sequences as one number depends on.
#[derive(Clone, Copy, Default)]
pub struct SequenceSnapshot {
    pub highest: Option<u64>,
    pub arrived: u64,
    pub floor_ms: f64,
    pub ceiling_ms: f64,
    pub skipped_floor_ms: f64,
    pub follows_rejection: bool,
}

impl From<SequenceSnapshot> for Sequences {
    fn from(snapshot: SequenceSnapshot) -> Self {
        let SequenceSnapshot { highest, arrived, floor_ms, ceiling_ms, skipped_floor_ms, follows_rejection } = snapshot;
        let bounds = Box::new([ViewBounds { floor_ms: skipped_floor_ms, ceiling_ms }; _]);
        Self { highest, arrived, floor_ms, highest_was_accepted: !follows_rejection, bounds }
    }
}

impl Sequences {
    #[inline]
    pub fn snapshot(&self, sequence: u64) -> SequenceSnapshot {
        let Self { highest, arrived, floor_ms, .. } = *self;
        let skipped_floor_ms = if self.lateness(sequence) > 0 { self.floor_ms(sequence) } else { 0.0 };
        let (ceiling_ms, follows_rejection) = (self.ceiling_ms(sequence), !self.highest_was_accepted);
        SequenceSnapshot { highest, arrived, floor_ms, ceiling_ms, skipped_floor_ms, follows_rejection }
    }

    pub fn highest(&self) -> Option<u64> {
        self.highest
    }

    /// A number that wraps, as the one that it stands for: the nearest to the highest so far (RFC 1982). The first is
    /// put in the second lap, so that those which it has overtaken are not negative.
    #[inline(always)]
    pub fn unwrapped(&self, sequence: u64, config: &Config) -> u64 {
        let last = config.last_sequence();
        if last == LAST_SEQUENCE {
            return sequence;
        }
        let lowest = self.highest.map_or(last + 1, |highest| highest.saturating_sub(last / 2));
        lowest.saturating_add(sequence.wrapping_sub(lowest) & last)
    }

    /// What `take` would return, if it took the number.
    pub fn floor_ms(&self, sequence: u64) -> f64 {
        let behind = self.lateness(sequence);
        if !(1..=WINDOW).contains(&behind) {
            return self.floor_ms;
        }
        // No number between this and the next that has arrived has been seen, so the two have one floor.
        let overtakers = self.arrived & ((1 << (behind - 1)) - 1);
        self.bounds[place(sequence + behind - u64::from(u64::BITS - overtakers.leading_zeros()))].floor_ms
    }

    /// By how many places a number has been overtaken.
    #[inline]
    pub fn lateness(&self, sequence: u64) -> u64 {
        self.highest.map_or(0, |highest| highest.saturating_sub(sequence))
    }

    /// Takes a number, and returns the latest view time among the shots that were fired before it.
    #[inline]
    pub fn take(&mut self, sequence: u64, reorder_window: u32) -> Result<f64, Rejection> {
        let behind = self.lateness(sequence);
        let floor_ms = if self.highest.is_none_or(|highest| sequence > highest) {
            let step = self.highest.map_or(u64::MAX, |highest| sequence - highest);
            self.arrived = if step > WINDOW { 0 } else { (self.arrived << 1 | 1) << (step - 1) };
            (self.highest, self.highest_was_accepted) = (Some(sequence), false);
            self.floor_ms
        } else if behind > reorder_window.into() {
            return Err(RejectReason::Duplicate.measuring(behind as f64, reorder_window));
        } else if behind == 0 || self.arrived >> (behind - 1) & 1 == 1 {
            return Err(RejectReason::Duplicate.into());
        } else {
            self.arrived |= 1 << (behind - 1);
            self.floor_ms(sequence)
        };
        self.bounds[place(sequence)].floor_ms = floor_ms;
        Ok(floor_ms)
    }

    /// The view time that a shot must not be after: the earliest among those that have overtaken it.
    #[inline]
    pub fn ceiling_ms(&self, sequence: u64) -> f64 {
        let (highest, overtakers) = (self.highest.unwrap_or(0), 0..math::min(self.lateness(sequence), WINDOW));
        let arrived = overtakers.filter(|&behind| behind == 0 || self.arrived >> (behind - 1) & 1 == 1);
        arrived.map(|behind| self.bounds[place(highest - behind)].ceiling_ms).fold(f64::INFINITY, math::min)
    }

    /// The view time that a shot is held to, with no accusation. Claims that are bound to fail cost nothing, so a cheat
    /// could use them to set numbers aside for backtracking.
    #[inline]
    pub fn hold_ms(&self, sequence: u64) -> f64 {
        if self.lateness(sequence) > 0 && !self.highest_was_accepted { self.floor_ms } else { f64::NEG_INFINITY }
    }

    #[inline]
    pub fn note_accepted(&mut self, sequence: u64) {
        self.highest_was_accepted |= self.highest == Some(sequence);
    }

    /// Notes the times of a shot whose number has just been taken.
    #[inline]
    pub fn note(&mut self, sequence: u64, &Times { floor_ms: view_ms, ceiling_ms, .. }: &Times) {
        self.bounds[place(sequence)].ceiling_ms = ceiling_ms;
        self.floor_ms = math::max(self.floor_ms, view_ms);
        for ahead in 0..self.lateness(sequence) {
            let later = &mut self.bounds[place(sequence + 1 + ahead)];
            later.floor_ms = math::max(later.floor_ms, view_ms);
        }
    }
}

#[inline(always)]
fn place(sequence: u64) -> usize {
    sequence as usize % (2 * WINDOW as usize)
}
