//! One player's use of one weapon: its rate, its magazine and its reloads.
//!
//! Each shot moves `ready_ms` on by a cooldown. A shot may come early by an allowance, but the debt stays, so in the long
//! run there is exactly one for each cooldown, whatever times the client claims.

use super::finding::{RejectReason, Rejection, Signal};
use super::shooter::Attempt;
use crate::types::math::{max, min};
use crate::types::weapon::Weapon;

/// The rounds that a player has for a weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ammo {
    /// In the magazine.
    pub loaded: u32,
    /// To reload from. None is no end of them.
    pub reserve: Option<u32>,
}

impl Ammo {
    pub(crate) fn full(weapon: &Weapon) -> Option<Self> {
        weapon.magazine.map(|loaded| Self { loaded, reserve: weapon.reserve })
    }
}

#[derive(Clone, Copy)]
struct Stamp {
    client_ms: Option<f64>,
    requested_ms: f64,
    received_ms: f64,
}

pub struct Gun {
    pub ammo: Option<Ammo>,
    ready_ms: f64,
    /// When a reload that no shot has followed yet is done.
    reloaded_ms: Option<f64>,
    last_shot: Option<Stamp>,
    /// The arrival of the last attempt, accepted or not, and how much time the attempts have left unspent.
    last_attempt: Option<(f64, f64)>,
}

impl Gun {
    /// Sums of cooldowns and of tick times round differently.
    pub const ROUNDING_MS: f64 = 0.01;

    pub fn new(weapon: &Weapon) -> Self {
        Self {
            ammo: Ammo::full(weapon),
            ready_ms: f64::NEG_INFINITY,
            reloaded_ms: None,
            last_shot: None,
            last_attempt: None,
        }
    }

    pub fn refill(&mut self, ammo: Option<Ammo>) {
        (self.ammo, self.reloaded_ms) = (ammo, None);
    }

    /// False if the magazine is full, or there is nothing to fill it with.
    pub fn reload(&mut self, weapon: &Weapon, now_ms: f64) -> bool {
        let Some((ammo, magazine)) = self.ammo.as_mut().zip(weapon.magazine) else { return false };
        let rounds = min(magazine - ammo.loaded, ammo.reserve.unwrap_or(u32::MAX));
        if rounds > 0 {
            *ammo = Ammo { loaded: ammo.loaded + rounds, reserve: ammo.reserve.map(|reserve| reserve - rounds) };
            self.reloaded_ms = Some(max(now_ms, self.ready_ms - weapon.cooldown_ms) + weapon.reload_ms);
        }
        rounds > 0
    }

    #[inline]
    pub fn check(&mut self, attempt: &Attempt, weapon: &Weapon, allowance_ms: f64) -> Result<(), Rejection> {
        let (config, received_ms) = (attempt.config, attempt.times.received_ms);
        if self.ammo.is_some_and(|ammo| ammo.loaded == 0) {
            return Err(RejectReason::NoAmmo.into());
        }
        // The request to reload may have been slower on the way than this shot.
        let reload_slack_ms = min(allowance_ms, config.latency_tolerance_ms);
        let reload_left_ms = self.reloaded_ms.map_or(0.0, |done_ms| done_ms - received_ms);
        if reload_left_ms > reload_slack_ms + Self::ROUNDING_MS {
            return Err(RejectReason::Reloading.measuring(reload_left_ms, reload_slack_ms));
        }
        if weapon.cooldown_ms == 0.0 {
            return Ok(());
        }
        let floods = self.note_attempt(attempt, weapon);
        if let Some((gap_ms, is_claimed)) = self.last_shot.map(|last| gap(&last, attempt)) {
            let slack_ms =
                config.fire_rate_slack_ms + if is_claimed { 0.0 } else { attempt.history.timeline.last_step_ms() };
            let least_ms = weapon.cooldown_ms - slack_ms;
            if gap_ms < least_ms {
                return Err(RejectReason::FireRate
                    .measuring(gap_ms, least_ms)
                    .accusing(Signal::RapidFire, is_claimed || floods));
            }
        }
        let early_ms = self.ready_ms - received_ms;
        if early_ms > allowance_ms + Self::ROUNDING_MS {
            // Well-spaced times in the past are what a long stall looks like.
            let stalled = attempt.claim.client_time_ms.is_some_and(|fired_ms| fired_ms <= received_ms - early_ms);
            return Err(RejectReason::FireRate
                .measuring(early_ms, allowance_ms)
                .accusing(Signal::RapidFire, floods && !stalled));
        }
        Ok(())
    }

    /// Whether attempts have outrun the weapon for longer than any stall explains. A silence is credit for the bunch
    /// that ends it.
    fn note_attempt(&mut self, attempt: &Attempt, weapon: &Weapon) -> bool {
        let (received_ms, usual_ms) = (attempt.times.received_ms, attempt.config.flood_allowance_ms);
        let (last_ms, credit_ms) = self.last_attempt.unwrap_or((received_ms, usual_ms));
        let silence_ms = max(0.0, received_ms - last_ms);
        let credit_ms = min(credit_ms + silence_ms, max(credit_ms, usual_ms + min(silence_ms, 10.0 * usual_ms)));
        self.last_attempt = Some((received_ms, max(0.0, credit_ms - weapon.cooldown_ms)));
        credit_ms < min(weapon.cooldown_ms, usual_ms)
    }

    /// Takes a round, and returns when the shot was due.
    #[inline]
    pub fn spend(&mut self, attempt: &Attempt, weapon: &Weapon) -> f64 {
        let received_ms = attempt.times.received_ms;
        let ready_ms = max(self.ready_ms, self.reloaded_ms.take().unwrap_or(f64::NEG_INFINITY));
        // A shot that only waited for the next tick keeps the beat, or the tick rate would round the cooldown up.
        let due_ms =
            if received_ms - ready_ms < attempt.history.timeline.last_step_ms() { ready_ms } else { received_ms };
        self.ready_ms = due_ms + weapon.cooldown_ms;
        self.last_shot = Some(Stamp {
            client_ms: attempt.claim.client_time_ms,
            requested_ms: attempt.times.requested_ms,
            received_ms,
        });
        self.ammo.iter_mut().for_each(|ammo| ammo.loaded -= 1);
        due_ms
    }
}

/// The time since the last shot, and whether that is the client's own word. A view can stand still while snapshots
/// are lost, so without fire times the more generous of the other two gaps counts.
#[inline]
fn gap(last: &Stamp, attempt: &Attempt) -> (f64, bool) {
    match last.client_ms.zip(attempt.claim.client_time_ms) {
        Some((last_ms, now_ms)) => ((now_ms - last_ms).abs(), true),
        None => (
            max((attempt.times.requested_ms - last.requested_ms).abs(), attempt.times.received_ms - last.received_ms),
            false,
        ),
    }
}
