use crate::types::config::Config;
use crate::types::id::Id;
use crate::types::math;
use crate::validate::claim::Claim;
use crate::validate::finding::{RejectReason, Rejection};
use crate::validate::notes::{Check, Notes};
use crate::validate::time::Times;

/// A player's health, side and score.
#[derive(Default)]
pub struct Vitals {
    pub health: f64,
    /// What a new life starts with.
    pub full_health: f64,
    pub team: Option<Id>,
    pub kills: u32,
    /// The tick at which this life ended.
    pub died_ms: Option<f64>,
    /// The last tick before this life, if it followed a death.
    pub dead_until_ms: Option<f64>,
    /// A life that a respawn has cut short since the last tick, and its health. Hits on it are still settled.
    ended: Option<(u16, f64)>,
}

impl Vitals {
    pub fn new(health: f64, team: Option<Id>) -> Self {
        Self { health, full_health: health, team, ..Self::default() }
    }

    pub fn is_team_mate_of(&self, other: &Self) -> bool {
        self.team.is_some() && self.team == other.team
    }

    /// The dead may still land a shot that they fired in life, if it arrives within the trade window. A new life does
    /// not inherit the shots that were on their way.
    #[inline]
    pub fn check_can_fire(&self, claim: &Claim, times: &Times, config: &Config, notes: Notes) -> Result<(), Rejection> {
        notes.made(Check::Life);
        let early_ms =
            self.dead_until_ms.zip(claim.client_time_ms).map_or(0.0, |(until_ms, fired_ms)| until_ms - fired_ms);
        if early_ms > config.latency_tolerance_ms {
            return Err(RejectReason::ShooterDead.measuring(early_ms, config.latency_tolerance_ms));
        }
        let Some(died_ms) = self.died_ms else { return Ok(()) };
        let (late_ms, window_ms) = (times.received_ms - died_ms, config.trade_window_ms);
        notes.measured(Check::Trade, late_ms, window_ms);
        if window_ms == 0.0 || late_ms > window_ms {
            return Err(RejectReason::ShooterDead.measuring(late_ms, window_ms));
        }
        notes.measured(Check::FiredAlive, times.fired_ms - died_ms, 0);
        if times.fired_ms >= died_ms {
            Err(RejectReason::ShooterDead.measuring(times.fired_ms - died_ms, 0))
        } else {
            Ok(())
        }
    }

    pub fn die(&mut self, now_ms: f64) {
        (self.health, self.died_ms) = (0.0, self.died_ms.or(Some(now_ms)));
    }

    pub fn respawn(&mut self, ending_life: u16, now_ms: f64) {
        self.dead_until_ms = self.died_ms.map(|_| now_ms);
        self.ended = self.ended.or(Some((ending_life, self.health)));
        (self.health, self.died_ms) = (self.full_health, None);
    }

    pub fn forget_ended_life(&mut self) {
        self.ended = None;
    }

    /// Takes up to `damage` from one life, and returns how much that was and what is left.
    pub fn wound(&mut self, life: u16, present_life: u16, damage: f64) -> Option<(f64, f64)> {
        let health = match &mut self.ended {
            _ if life == present_life => &mut self.health,
            Some((ended, health)) if *ended == life => health,
            _ => return None,
        };
        let amount = math::min(damage, *health);
        *health -= amount;
        (amount > 0.0).then_some((amount, *health))
    }
}
