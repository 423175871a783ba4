//! What a whole match would have been under other settings.

use super::Playback;
use crate::named::{NamedEvent, NamedVerdict};
use crate::settle::hit::Outcome;
use crate::types::config::Config;
use crate::types::error::Result;
use crate::types::id::Id;
use crate::validate::rejection::RejectReason;
use alloc::{collections::BTreeMap, vec::Vec};
use serde::Serialize;

/// A recorded match, beside the same calls under other settings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// As it was.
    pub before: MatchTotals,
    /// Under the other settings.
    pub after: MatchTotals,
    /// The hits that only the other settings give.
    pub won: Vec<ChangedHit>,
    /// The hits that they take away.
    pub lost: Vec<ChangedHit>,
}

/// What came of a match's shots.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MatchTotals {
    /// The claims.
    pub shots: u32,
    /// Those that were rejected at once.
    pub rejected: u32,
    /// One for each player whom a shot hurt, with however many rays.
    pub hits: u32,
    /// The shots that hit someone who had reached cover by the time that they arrived.
    pub behind_cover: u32,
    /// The deaths by a shot, where the core keeps the health.
    pub kills: u32,
}

/// A hit that one playing of a match has, and the other lacks.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ChangedHit {
    /// Its shot's number.
    pub shot: u64,
    /// When it was settled.
    pub time_ms: f64,
    /// Who fired.
    pub shooter: Id,
    /// Who was hurt.
    pub target: Id,
    /// Why the other playing rejected the shot, if it did.
    pub reason: Option<RejectReason>,
}

#[derive(Default)]
struct Played {
    totals: MatchTotals,
    hits: BTreeMap<u64, Vec<ChangedHit>>,
    reasons: BTreeMap<u64, RejectReason>,
}

impl Played {
    fn of(mut playback: Playback) -> Result<Self> {
        let mut played = Self::default();
        while let Some(step) = playback.step()? {
            for shot in step.shots {
                played.totals.shots += 1;
                played.totals.rejected += u32::from(shot.verdict.reason.is_some());
                played.totals.behind_cover += u32::from(shot.behind_cover);
                played.note_reason(&shot.verdict);
            }
            step.events.into_iter().for_each(|event| played.note(event));
        }
        Ok(played)
    }

    fn note(&mut self, event: NamedEvent) {
        match event {
            NamedEvent::Verdict { verdict, .. } => self.note_reason(&verdict),
            NamedEvent::Kill { .. } => self.totals.kills += 1,
            NamedEvent::Hit { time_ms, shooter, shot, hit, .. }
                if hit.outcome == Outcome::Damage && !self.has(shot, &hit.hit.target) =>
            {
                self.totals.hits += 1;
                let hit = ChangedHit { shot, time_ms, shooter, target: hit.hit.target, reason: None };
                self.hits.entry(shot).or_default().push(hit);
            }
            _ => {}
        }
    }

    fn note_reason(&mut self, verdict: &NamedVerdict) {
        self.reasons.extend(verdict.reason.map(|reason| (verdict.shot, reason)));
    }

    fn has(&self, shot: u64, target: &Id) -> bool {
        self.hits.get(&shot).is_some_and(|hits| hits.iter().any(|hit| hit.target == *target))
    }

    fn hits_not_in(&self, other: &Self) -> Vec<ChangedHit> {
        let own = self.hits.values().flatten().filter(|hit| !other.has(hit.shot, &hit.target));
        own.map(|hit| ChangedHit { reason: other.reasons.get(&hit.shot).copied(), ..hit.clone() }).collect()
    }
}

impl Playback {
    /// Plays a recording as it was, and again as [`rejudge`](Self::rejudge) does.
    pub fn compare(recording: &[u8], change: impl FnMut(Config) -> Result<Config>) -> Result<Comparison> {
        let after = Played::of(Self::rejudge(recording, change)?)?;
        let before = Played::of(Self::open(recording)?)?;
        let (won, lost) = (after.hits_not_in(&before), before.hits_not_in(&after));
        Ok(Comparison { before: before.totals, after: after.totals, won, lost })
    }
}
