//! Adds signals up into a score that decays, and puts the score on the ladder.

use crate::types::codes::codes;
use crate::types::config::Config;
use crate::types::math::min;
use crate::validate::rejection::Signal;

/// More signals of one kind than this from one player in one tick say nothing new, and must not fill memory.
const SIGNALS_A_TICK: u8 = 16;

codes! {
    /// Where a player's suspicion puts them.
    pub enum Standing {
        /// Nothing to note.
        Clear = 0 "clear",
        /// Worth logging.
        Watched = 1 "watched",
        /// Worth a person's look.
        Review = 2 "review",
        /// Keep them out of ranked play.
        Quarantine = 3 "quarantine",
        /// Ask a person to decide on a ban.
        BanProposed = 4 "banProposed",
    }
}

pub(crate) struct Suspicion {
    pub score: f64,
    pub standing: Standing,
    /// In the order of `Signal::TABLE`.
    pub counts: [u32; Signal::TABLE.len()],
    /// Likewise. Each kind is counted apart, so that cheap ones cannot crowd out a grave one.
    signals_this_tick: [u8; Signal::TABLE.len()],
}

impl Default for Suspicion {
    fn default() -> Self {
        Self { score: 0.0, standing: Standing::Clear, counts: [0; _], signals_this_tick: [0; _] }
    }
}

/// The share of a score that is left after some time.
pub(crate) fn kept_after(elapsed_ms: f64, config: &Config) -> f64 {
    libm::exp2(-elapsed_ms / config.suspicion_half_life_ms)
}

/// A signal that a bug in a game's own client could raise weighs less than one that takes a cheat. A statistical one
/// stands for many shots: by default one is `watched`, and three are `review`.
pub(super) fn weight(signal: Signal) -> f64 {
    match signal {
        Signal::RayAngle | Signal::RayTarget | Signal::Camera => 1.0,
        Signal::Malformed | Signal::SnapAim | Signal::RapidFire | Signal::RayCount => 2.0,
        Signal::HiddenTarget => 2.0,
        Signal::Backtrack | Signal::OriginInGeometry | Signal::FavorReliance => 3.0,
        Signal::FarOrigin | Signal::Movement => 5.0,
        Signal::Accuracy | Signal::Headshots | Signal::SmallSnaps | Signal::TimePicking => 12.0,
        Signal::SilentAim | Signal::Triggerbot => 12.0,
    }
}

/// Past `review` it grows slowly, and it never proposes a ban: that takes the checks, or streaks.
fn score_for(evidence: f64, config: &Config) -> f64 {
    let (watched, review) = (config.watched_evidence, config.review_evidence);
    match evidence {
        _ if evidence >= review => min(config.review_score * libm::sqrt(evidence / review), config.quarantine_score),
        _ if evidence >= watched => {
            config.watched_score
                + (config.review_score - config.watched_score) * (evidence - watched) / (review - watched)
        }
        _ => 0.0,
    }
}

impl Suspicion {
    fn count(&mut self, signal: Signal) {
        let count = &mut self.counts[signal as usize - 1];
        *count = count.saturating_add(1);
    }

    /// The new score, or None if the signal is one too many for this tick.
    pub fn add(&mut self, signal: Signal) -> Option<f64> {
        let this_tick = &mut self.signals_this_tick[signal as usize - 1];
        *this_tick = this_tick.saturating_add(1);
        (*this_tick <= SIGNALS_A_TICK).then(|| {
            self.count(signal);
            self.score += weight(signal);
            self.score
        })
    }

    /// The rate tests weigh all of a player's play at once, so they set a floor under the score and do not add to it.
    /// The new score, if that is news: it reaches another rung, or has risen by a signal's weight.
    pub fn raise_to(&mut self, signal: Signal, evidence: f64, config: &Config) -> Option<f64> {
        let floor = score_for(evidence, config);
        let rungs = [(Standing::Watched, config.watched_score), (Standing::Review, config.review_score)];
        let climbs =
            rungs.into_iter().any(|(rung, score)| self.standing < rung && self.score < score && score <= floor);
        (climbs || floor >= self.score + weight(signal)).then(|| {
            self.count(signal);
            self.score = floor;
            floor
        })
    }

    #[inline]
    pub fn is_raised(&self) -> bool {
        self.score > 0.0 || self.standing != Standing::Clear
    }

    /// Moves up or down the ladder and then decays. Returns the standing if it has changed.
    #[inline]
    pub fn tick(&mut self, kept: f64, config: &Config) -> Option<Standing> {
        let rungs = [
            (Standing::BanProposed, config.ban_proposed_score),
            (Standing::Quarantine, config.quarantine_score),
            (Standing::Review, config.review_score),
            (Standing::Watched, config.watched_score),
        ];
        // A rung is held down to half its score, so that a score near one does not flap.
        let holds =
            |&(rung, score): &(Standing, f64)| self.score >= if rung <= self.standing { 0.5 * score } else { score };
        let standing = rungs.into_iter().find(holds).map_or(Standing::Clear, |(rung, _)| rung);
        self.score = if self.score < 1e-9 { 0.0 } else { self.score * kept };
        self.signals_this_tick = [0; _];
        (core::mem::replace(&mut self.standing, standing) != standing).then_some(standing)
    }
}
