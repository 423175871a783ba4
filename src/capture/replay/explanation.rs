//! A verdict's explanation: every check, how the time was bounded, and what became of the rays.

use super::replayed::{Replayed, TracedShot};
use super::report::{
    AttackKind, CheckResult, CheckStatus, Difference, Explanation, Flight, LengthUnit, TimeSource, TimeStep, Timing,
    ViewEvidence,
};
use super::summary;
use crate::capture::format::attack::Deed;
use crate::history::geometry::Surface;
use crate::named::{Name, NamedStatus, NamedVerdict};
use crate::trace::hit::Struck;
use crate::types::id::PlayerHandle;
use crate::types::options::Units;
use crate::validate::check_log::{Check, Measurement, TimeRule, TimeRuleResult};
use alloc::{string::String, vec::Vec};

fn meaning(table: &'static [(u32, &str, &str)], name: &str) -> &'static str {
    table.iter().find(|row| row.1 == name).map_or("", |row| row.2.trim_ascii_start())
}

fn unit_of(check: Check, length: &'static str) -> Option<&'static str> {
    match check {
        Check::Movement | Check::Origin | Check::OriginSight | Check::Camera | Check::CameraSight => Some(length),
        Check::Life | Check::Trade | Check::FiredAlive => Some("ms"),
        Check::Age | Check::Draw | Check::Swap | Check::Reload | Check::FireGap | Check::FireRate => Some("ms"),
        Check::Aim => Some("degrees"),
        _ => None,
    }
}

/// Whether two verdicts agree in all but the last digits of their numbers.
fn differ_by_rounding(a: &NamedVerdict, b: &NamedVerdict) -> bool {
    let near = |a: f64, b: f64| (a - b).abs() <= 1e-4 * a.abs().max(1.0);
    let same_hits = a.hits.iter().zip(&b.hits).all(|(a, b)| {
        (&a.hit.target, &a.hit.hitbox, a.ray, a.outcome, a.favored)
            == (&b.hit.target, &b.hit.hitbox, b.ray, b.outcome, b.favored)
            && near(a.damage, b.damage)
            && near(a.hit.distance.into(), b.hit.distance.into())
    });
    let same_ends = a
        .impacts
        .iter()
        .flatten()
        .zip(b.impacts.iter().flatten())
        .all(|(a, b)| near(a.distance.into(), b.distance.into()));
    let same_numbers =
        [(a.measured, b.measured), (a.limit, b.limit)].iter().all(|(a, b)| near(a.unwrap_or(0.0), b.unwrap_or(0.0)));
    let same_time = (a.view_time_ms - b.view_time_ms).abs() < 0.01;
    (a.status, a.reason, a.hits.len()) == (b.status, b.reason, b.hits.len())
        && same_hits
        && same_ends
        && same_numbers
        && same_time
}

impl Replayed<'_> {
    pub fn explain(&mut self, traced: Option<&TracedShot>, has_other_settings: bool) -> Explanation {
        let unit = match self.engine.config().units {
            Units::Studs => LengthUnit::Studs,
            Units::Meters => LengthUnit::Meters,
            Units::PerStud(_) => LengthUnit::Other,
        };
        let (flies, attack) =
            (traced.is_some_and(|traced| traced.weapon.outlasts_its_shot()), self.capture.attack.as_ref());
        let kind = match attack.map(|attack| &attack.deed) {
            Some(Deed::Damage { .. }) => Some(AttackKind::Damage),
            Some(Deed::Explode { .. }) => Some(AttackKind::Explode),
            Some(Deed::Launch { .. }) => Some(AttackKind::Launch),
            None => traced.filter(|traced| traced.weapon.volume.is_some()).map(|_| AttackKind::Blow),
        };
        let (is_accepted, recorded) = (self.verdict.status == NamedStatus::Accepted, &self.capture.verdict);
        let claimed = self
            .request
            .claim()
            .targets()
            .next()
            .filter(|_| attack.is_none())
            .and_then(|player| player.name(self.engine.game()));
        let mut explanation = Explanation {
            summary: String::new(),
            ending: None,
            signal_sentences: Vec::new(),
            shooter: attack
                .and_then(|attack| attack.by)
                .map_or(self.request.shooter, PlayerHandle)
                .name(self.engine.game()),
            weapon: traced.and_then(|traced| traced.weapon_name.clone()).or(attack.map(|attack| attack.weapon.clone())),
            kind,
            claimed,
            unit,
            checks: self.checks(unit.name()),
            time: self.timing(),
            flight: (flies && is_accepted).then(|| self.flight()),
            miss: traced.filter(|_| is_accepted && !flies && kind.is_none()).and_then(|traced| self.miss(traced)),
            signals: self.capture.signals.iter().map(|raised| raised.load()).collect(),
            difference: match () {
                () if self.verdict == *recorded => None,
                () if has_other_settings => Some(Difference::Settings),
                () if differ_by_rounding(&self.verdict, recorded) => Some(Difference::Rounding),
                () => Some(Difference::Rules),
            },
        };
        let goes_on =
            explanation.flight.as_ref().map_or(kind == Some(AttackKind::Launch), |flight| flight.in_flight > 0);
        explanation.ending = self.capture.ending.clone().filter(|ending| {
            goes_on && !has_other_settings && (kind == Some(AttackKind::Blow) || !ending.landings.is_empty())
        });
        explanation.signal_sentences =
            explanation.signals.iter().map(|violation| summary::signal(violation, unit)).collect();
        explanation.summary =
            summary::of(&self.verdict, recorded, &explanation, traced.map_or(1, |traced| traced.rays.len()));
        explanation
    }

    fn flight(&mut self) -> Flight {
        let ends: Vec<_> = self.engine.projectiles().ended().map(|ended| ended.impact).collect();
        self.engine.detonate_ended();
        Flight {
            in_flight: (self.engine.projectiles().count() + self.engine.blows().under_way()) as u32,
            landings: ends.iter().map(|end| self.name_impact(end)).collect(),
            hits: self.engine.pending_hits().iter().filter_map(|hit| hit.name(self.engine.game())).collect(),
            occluded: ends.iter().any(|end| end.struck == Struck::Geometry(Surface::Host)),
        }
    }

    /// Those that were made, and after a failure those that every shot must pass and this one never reached.
    fn checks(&self, length: &'static str) -> Vec<CheckResult> {
        let result = |check: Check, result, numbers: Option<Measurement>| CheckResult {
            check,
            rule: meaning(Check::TABLE, check.name()),
            result,
            measured: numbers.map(|numbers| numbers.measured + 0.0),
            limit: numbers.map(|numbers| numbers.limit + 0.0),
            unit: numbers.and(unit_of(check, length)),
        };
        let mut made = self.log.checks.clone();
        let failed = made.pop_if(|_| self.verdict.reason.is_some()).map(|(check, _)| check);
        let mut checks: Vec<_> =
            made.into_iter().map(|(check, numbers)| result(check, CheckStatus::Passed, numbers)).collect();
        if let Some(failed) = failed {
            let numbers = self
                .verdict
                .measured
                .zip(self.verdict.limit)
                .filter(|&numbers| numbers != (0.0, 0.0) && failed != Check::Form);
            checks.push(result(
                failed,
                CheckStatus::Failed,
                numbers.map(|(measured, limit)| Measurement { measured, limit }),
            ));
            let usual = [Check::Form, Check::Sequence, Check::Life, Check::Weapon, Check::FireRate, Check::Origin];
            let later = usual
                .into_iter()
                .chain([Check::OriginSight, Check::Aim, Check::Budget])
                .filter(|&check| check > failed);
            checks.extend(later.map(|check| result(check, CheckStatus::NotReached, None)));
        }
        checks
    }

    fn timing(&self) -> Timing {
        let (request, frames) = (&self.capture.request, self.engine.history().timeline().frames());
        let mut time_ms = self.verdict.requested_time_ms;
        let steps = self.log.times.iter().map(|&TimeRuleResult { rule: step, measured, limit, after_ms }| {
            let moved_ms = after_ms - core::mem::replace(&mut time_ms, after_ms) + 0.0;
            TimeStep {
                step,
                rule: meaning(TimeRule::TABLE, step.name()),
                measured: measured + 0.0,
                limit: limit + 0.0,
                moved_ms,
            }
        });
        let inferred = self.engine.results().inferred_view;
        Timing {
            inferred_from: inferred
                .map(|view| if view.is_measured { ViewEvidence::Seen } else { ViewEvidence::LearnedDelay }),
            source: match (request.view_time_ms, request.client_time_ms) {
                (Some(_), _) => TimeSource::ViewTime,
                (_, Some(_)) if inferred.is_none() => TimeSource::ClientTime,
                _ => TimeSource::Predicted,
            },
            received_ms: request.received_ms,
            requested_ms: self.verdict.requested_time_ms,
            view_ms: self.verdict.view_time_ms,
            round_trip_ms: self.capture.shooter.as_ref().and_then(|shooter| shooter.round_trip_ms),
            oldest_ms: frames.first().map(|frame| frame.time_ms),
            newest_ms: frames.last().map(|frame| frame.time_ms),
            steps: steps.collect(),
        }
    }
}
