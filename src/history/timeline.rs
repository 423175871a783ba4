//! The ring buffer of ticks: which are kept, and which two a time falls between. A page is an index into the ring.

use crate::types::config::Config;
use crate::types::error::{Number, Result, error};
use crate::types::options::Sampling;
use crate::types::{check, math};
use alloc::{collections::VecDeque, vec::Vec};

/// A speed is measured over this many ticks.
pub const SPEED_TICKS: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub time_ms: f64,
    /// Where this tick's states are, in every track.
    pub page: usize,
    serial: u64,
    pub sent: bool,
    /// Something jumped, came or went in this tick.
    cut: bool,
    /// The serial number of the sampled frame from which this one's bounds are swept.
    swept_from: u64,
}

/// A time, as two pages of history and a blend between them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    pub time_ms: f64,
    pub older: usize,
    pub newer: usize,
    pub blend: f32,
}

pub struct Timeline {
    /// Oldest first.
    frames: Vec<Frame>,
    /// The time and page of each frame that queries blend between, oldest first.
    samples: Vec<(f64, usize)>,
    /// Their mean density, from which a time's place among them is guessed.
    samples_a_ms: f64,
    /// Frames that have left, each with the tick at which. Their pages are kept while a shot may wait or be captured.
    retired: VecDeque<(Frame, u64)>,
    /// How many frames there are at most, and pages for them and the retired.
    length: usize,
    pages: usize,
    /// How far back the oldest frame must be.
    span_ms: f64,
    longest_rewind_ms: f64,
    tick_ms: f64,
    last_step_ms: f64,
    sampling: Sampling,
    serial: u64,
    snapshot_ms: f64,
    /// None once the host marks snapshots itself.
    next_snapshot_ms: Option<f64>,
}

impl Timeline {
    pub fn new(config: &Config) -> Self {
        let (tick_ms, snapshot_ms) = (config.tick_ms(), 1000.0 / config.snapshot_rate_hz);
        let span_ms = config.longest_rewind_ms() + f64::from(config.max_deferral_ticks) * tick_ms + snapshot_ms;
        // One page for each end, and one so that ticks which come slightly early thin nothing out.
        let length = libm::ceil(span_ms / tick_ms - 1e-6) as usize + 2;
        Self {
            frames: Vec::with_capacity(length),
            samples: Vec::with_capacity(length),
            samples_a_ms: 0.0,
            retired: VecDeque::new(),
            length,
            pages: length + config.lingering_ticks(),
            span_ms,
            longest_rewind_ms: config.longest_rewind_ms(),
            tick_ms,
            last_step_ms: tick_ms,
            sampling: config.sampling,
            serial: 0,
            snapshot_ms,
            next_snapshot_ms: Some(f64::NEG_INFINITY),
        }
    }

    /// These ticks alone, each as its time, its page and whether it was sent. There is no room for another.
    pub fn of(config: &Config, ticks: impl Iterator<Item = (f64, usize, bool)>, last_step_ms: f64) -> Self {
        let frame = |((time_ms, page, sent), serial)| Frame { time_ms, page, serial, sent, cut: false, swept_from: 0 };
        let frames: Vec<Frame> = ticks.zip(1..).map(frame).collect();
        Self { pages: frames.len(), serial: frames.len() as u64, frames, last_step_ms, ..Self::new(config) }
    }

    /// The ticks as they were when there had been `serial` of them, which must be lately.
    pub fn as_of(&self, serial: u64, last_step_ms: f64, config: &Config) -> Self {
        let mut frames: Vec<&Frame> = self.frames.iter().collect();
        for (frame, _) in self.retired.iter().filter(|&&(_, retired_at)| retired_at > serial) {
            frames.insert(frames.partition_point(|other| other.serial < frame.serial), frame);
        }
        let ticks = frames.iter().filter(|frame| frame.serial <= serial);
        let mut then = Self::of(config, ticks.map(|frame| (frame.time_ms, frame.page, frame.sent)), last_step_ms);
        then.resample(|_, _| ());
        then
    }

    /// Whether queries blend from and to this frame.
    pub fn is_sampled(&self, frame: &Frame) -> bool {
        self.samples.iter().any(|&(_, page)| page == frame.page)
    }

    /// The longest rewind that it was made for.
    pub fn kept_ms(&self) -> f64 {
        self.longest_rewind_ms
    }

    pub fn pages(&self) -> usize {
        self.pages
    }

    #[inline]
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The time and page of each frame that queries blend between, oldest first.
    pub fn samples(&self) -> &[(f64, usize)] {
        &self.samples
    }

    #[inline]
    pub fn newest_ms(&self) -> Option<f64> {
        self.frames.last().map(|frame| frame.time_ms)
    }

    /// The time between the last two ticks.
    #[inline]
    pub fn last_step_ms(&self) -> f64 {
        self.last_step_ms
    }

    /// The time of the first tick after `time_ms`.
    #[inline]
    pub fn tick_after(&self, time_ms: f64) -> Option<f64> {
        self.frames.iter().rev().map(|frame| frame.time_ms).take_while(|&tick_ms| tick_ms > time_ms).last()
    }

    /// Whether the broad phase still sweeps between the ticks of a moment that was fixed lately.
    pub fn is_swept(&self, moment: &Moment) -> bool {
        let kept = |page| self.frames.iter().find(|frame| frame.page == page);
        let ends = kept(moment.older).zip(kept(moment.newer));
        ends.is_some_and(|(older, newer)| {
            newer.swept_from != 0 && (older.page == newer.page || older.serial == newer.swept_from)
        })
    }

    /// Has the next resampling sweep a page again.
    pub fn unsweep(&mut self, page: usize) {
        self.frames.iter_mut().filter(|frame| frame.page == page).for_each(|frame| frame.swept_from = 0);
    }

    /// The moments a few ticks before and after one, between which a speed is measured.
    pub fn around(&self, moment: &Moment) -> [Moment; 2] {
        [-SPEED_TICKS, SPEED_TICKS].map(|ticks| self.moment(moment.time_ms + ticks * self.tick_ms).unwrap_or(*moment))
    }

    /// How many times `tick` has been called.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    pub fn starts_after(&self, serial: u64) -> bool {
        self.frames.first().is_some_and(|frame| frame.serial > serial)
    }

    pub fn check_next(&self, now_ms: f64) -> Result<()> {
        check::time("nowMs", now_ms)?;
        match self.newest_ms() {
            Some(last) if now_ms < last => {
                let (now, last) = (Number(now_ms), Number(last));
                Err(error!(TimeReversed, "nowMs", "{now} is before the last tick, at {last}; use a monotonic clock"))
            }
            _ => Ok(()),
        }
    }

    /// Makes room for a tick, and returns the page to store it on.
    pub fn push(&mut self, time_ms: f64, mut cut: bool) -> usize {
        self.serial += 1;
        if let Some(last_ms) = self.newest_ms().filter(|&last_ms| last_ms < time_ms) {
            // A hitch must not pass for a slow tick rate.
            self.last_step_ms = math::min(time_ms - last_ms, 6.0 * self.tick_ms);
        }
        let unused = Some(self.frames.len() + self.retired.len()).filter(|&page| page < self.pages);
        let replaced = self.frames.pop_if(|last| last.time_ms == time_ms);
        let gone = replaced.or_else(|| (self.frames.len() == self.length).then(|| self.evict(time_ms)));
        self.retired.extend(gone.map(|frame| (frame, self.serial)));
        let page = unused.or_else(|| self.retired.pop_front().map(|(frame, _)| frame.page)).unwrap_or(0);
        let sent = replaced.map_or_else(|| self.snapshot_is_due(time_ms), |replaced| replaced.sent);
        cut |= replaced.is_some_and(|replaced| replaced.cut);
        self.frames.push(Frame { time_ms, page, serial: self.serial, sent, cut, swept_from: 0 });
        page
    }

    pub fn mark_sent(&mut self) -> Result<()> {
        let newest = self.frames.last_mut();
        newest.ok_or_else(|| error!(InvalidValue, "markSent", "there is no tick to mark; call tick first"))?.sent =
            true;
        self.next_snapshot_ms = None;
        Ok(())
    }

    fn snapshot_is_due(&mut self, time_ms: f64) -> bool {
        let early_ms = 0.5 * math::min(self.tick_ms, time_ms - self.newest_ms().unwrap_or(time_ms));
        let Some(due_ms) = self.next_snapshot_ms.filter(|&due_ms| time_ms + early_ms >= due_ms) else { return false };
        let fell_behind = time_ms - due_ms >= self.snapshot_ms;
        self.next_snapshot_ms = Some(if fell_behind { time_ms } else { due_ms } + self.snapshot_ms);
        true
    }

    /// Takes a frame out: the oldest if the span stays covered. Otherwise ticks are coming faster than the ring was sized
    /// for, and the frame that will be missed least goes.
    fn evict(&mut self, now_ms: f64) -> Frame {
        let frames = &self.frames;
        let loss = |at: usize| {
            let next = frames.get(at + 1);
            let gap = next.map_or(now_ms, |next| next.time_ms) - frames[at - 1].time_ms;
            let borders_a_cut = frames[at].cut || next.is_some_and(|next| next.cut);
            let was_drawn = frames[at].sent && self.sampling == Sampling::Sent;
            gap * if was_drawn {
                16.0
            } else if borders_a_cut {
                4.0
            } else {
                1.0
            }
        };
        let covered = frames[1].time_ms <= now_ms - self.span_ms;
        let least = || (1..frames.len()).reduce(|least, at| if loss(at) < loss(least) { at } else { least });
        let victim = if covered { 0 } else { least().unwrap_or(0) };
        let gone = self.frames.remove(victim);
        if let Some(next) = self.frames.get_mut(victim) {
            next.cut |= gone.cut;
        }
        gone
    }

    /// Chooses the frames that queries blend between, and calls `sweep` with each pair of pages that is new, and
    /// whether both are older than any shot's view time can be.
    pub fn resample(&mut self, mut sweep: impl FnMut([usize; 2], bool)) {
        self.samples.clear();
        let earliest_view_ms = self.newest_ms().unwrap_or(0.0) - self.longest_rewind_ms;
        let (last, mut before) = (self.frames.len().saturating_sub(1), None);
        for (at, frame) in self.frames.iter_mut().enumerate() {
            if self.sampling == Sampling::Sent && !frame.sent && at != 0 && at != last {
                continue;
            }
            // The oldest frame needs only to cover itself, which any earlier sweep did.
            let own = (frame.serial, frame.page);
            let (serial, page) = before.replace(own).unwrap_or(own);
            if frame.swept_from != serial && (at != 0 || frame.swept_from == 0) {
                frame.swept_from = serial;
                sweep([page, frame.page], frame.time_ms < earliest_view_ms);
            }
            self.samples.push((frame.time_ms, frame.page));
        }
        if let [first, .., last] = self.samples[..] {
            self.samples_a_ms = (self.samples.len() - 1) as f64 / (last.0 - first.0);
        }
    }

    /// None before the first tick. A time outside the history takes its nearest end.
    #[inline]
    pub fn moment(&self, time_ms: f64) -> Option<Moment> {
        self.moment_from(time_ms, f64::NEG_INFINITY)
    }

    /// As [`moment`](Self::moment), but never rounded to a tick before `earliest_ms`.
    #[inline]
    pub fn moment_from(&self, time_ms: f64, earliest_ms: f64) -> Option<Moment> {
        let exactly = |(time_ms, page)| Moment { time_ms, older: page, newer: page, blend: 0.0 };
        let (samples, (first, last)) = (&self.samples[..], (*self.samples.first()?, *self.samples.last()?));
        if !(first.0 < time_ms && time_ms < last.0) {
            return Some(exactly(if time_ms >= last.0 { last } else { first }));
        }
        let mut at = math::min(((time_ms - first.0) * self.samples_a_ms) as usize, samples.len() - 2);
        let (older, newer) = loop {
            match (samples[at], samples[at + 1]) {
                (older, _) if older.0 >= time_ms => at -= 1,
                (_, newer) if newer.0 < time_ms => at += 1,
                ends => break ends,
            }
        };
        if newer.0 == time_ms {
            return Some(exactly(newer));
        }
        let blend = (time_ms - older.0) / (newer.0 - older.0);
        Some(match self.sampling {
            Sampling::Nearest => exactly(if blend <= 0.5 && older.0 >= earliest_ms { older } else { newer }),
            _ => Moment { time_ms: time_ms + 0.0, older: older.1, newer: newer.1, blend: blend as f32 },
        })
    }
}
