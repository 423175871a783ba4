//! One player's use of one weapon: its rate, its magazine and its reloads.
//!
//! The fire rate is a token bucket, kept as a deadline: each shot moves `ready_ms` on by a cooldown, and may come early
//! by an allowance. So in the long run there is exactly one for each cooldown, whatever times the client claims.

use super::check_log::Check;
use super::input::CheckInput;
use super::magazine::{Ammo, ROUNDING_MS, Reload};
use super::recoil_run::RecoilRun;
use super::rejection::{RejectReason, Rejection, Signal};
use crate::types::config::Config;
use crate::types::math::{clamp, max, min};
use crate::types::weapon::Weapon;

#[derive(Clone, Copy)]
pub struct ShotTimes {
    pub client_ms: Option<f64>,
    pub requested_ms: f64,
    pub received_ms: f64,
}

impl ShotTimes {
    #[inline]
    pub(super) fn of(input: &CheckInput) -> Self {
        Self {
            client_ms: input.claim.client_time_ms,
            requested_ms: input.times.requested_ms,
            received_ms: input.times.received_ms,
        }
    }

    /// The time to `next`, and whether that is the client's own word. A view can stand still while snapshots are lost,
    /// so without fire times the more generous of the other two gaps counts.
    #[inline]
    pub(super) fn gap_to(&self, next: &Self) -> (f64, bool) {
        match self.client_ms.zip(next.client_ms) {
            Some((last_ms, next_ms)) => ((next_ms - last_ms).abs(), true),
            None => (max((next.requested_ms - self.requested_ms).abs(), next.received_ms - self.received_ms), false),
        }
    }
}

/// Where a shot stands in its weapon's rhythm.
pub struct Turn {
    /// The least time since the last shot, and when the token bucket has room.
    gap_ms: f64,
    ready_ms: f64,
    /// After this shot.
    burst: BurstCount,
    /// It belongs to the burst before the last shot's, which overtook it.
    is_straggler: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct BurstCount {
    pub shots: u32,
    /// How many the burst before was short of.
    pub unused: u32,
}

impl Reload {
    fn overtook(&self, input: &CheckInput) -> bool {
        self.leftover > 0 && input.claim.client_time_ms.is_some() && input.times.fired_ms < self.began_ms
    }
}

#[derive(Clone, Copy)]
pub struct WeaponState {
    pub ammo: Option<Ammo>,
    pub ready_ms: f64,
    pub reload: Option<Reload>,
    pub last_shot: Option<ShotTimes>,
    /// The last attempt, accepted or not, and how much time the attempts have left unspent.
    pub last_attempt: Option<(ShotTimes, f64)>,
    pub burst: BurstCount,
    pub run: Option<RecoilRun>,
}

impl WeaponState {
    pub fn new(weapon: &Weapon) -> Self {
        let ammo = weapon.magazine.map(|loaded| Ammo { loaded, reserve: weapon.reserve });
        Self {
            ammo,
            ready_ms: f64::NEG_INFINITY,
            reload: None,
            last_shot: None,
            last_attempt: None,
            burst: BurstCount::default(),
            run: None,
        }
    }

    /// When the last shot was due.
    fn due_ms(&self, weapon: &Weapon) -> f64 {
        self.ready_ms - weapon.gap_after(self.burst.shots)
    }

    /// A reload counts from its start, unless it loads round by round.
    pub fn ammo_at(&self, time_ms: f64, weapon: &Weapon) -> Option<Ammo> {
        let reload = self.reload.filter(|_| weapon.reload_rounds.is_some());
        self.ammo.map(|ammo| reload.map_or(ammo, |reload| reload.ammo_at(time_ms, ammo, weapon)))
    }

    /// The first time from `now_ms` on at which a reload lets it fire.
    pub fn reloaded_ms(&self, now_ms: f64, weapon: &Weapon) -> f64 {
        self.reload.zip(self.ammo).map_or(now_ms, |(reload, ammo)| max(now_ms, reload.ready_ms(ammo, weapon)))
    }

    /// False if the magazine is full, or there is nothing to fill it with.
    pub fn reload(&mut self, weapon: &Weapon, now_ms: f64) -> bool {
        let start_ms = max(now_ms, self.due_ms(weapon));
        // One that is under way begins again, since the rounds that it has moved are not in the magazine yet.
        if self.ammo.zip(weapon.magazine).is_some_and(|(ammo, most)| ammo.loaded < most && ammo.reserve != Some(0)) {
            self.cancel_reload(weapon, now_ms);
        }
        let Some((ammo, magazine)) = self.ammo.as_mut().zip(weapon.magazine) else { return false };
        let mut reload = Reload { began_ms: now_ms, done_ms: f64::NEG_INFINITY, leftover: ammo.loaded };
        let began = ammo.load(magazine.saturating_sub(ammo.loaded));
        if began {
            reload.start(start_ms, *ammo, weapon);
            self.reload = Some(reload);
        }
        began
    }

    /// False if no reload was under way.
    pub fn cancel_reload(&mut self, weapon: &Weapon, now_ms: f64) -> bool {
        let cancelled = self.reload.take_if(|reload| now_ms + ROUNDING_MS < reload.done_ms).zip(self.ammo);
        cancelled.inspect(|(reload, ammo)| self.ammo = Some(reload.ammo_at(now_ms, *ammo, weapon))).is_some()
    }

    /// What is left out stays as `ammo_at` gives it. A reload that loads round by round goes on from there.
    pub fn set_ammo(&mut self, loaded: Option<u32>, reserve: Option<u32>, weapon: &Weapon, now_ms: f64) {
        let was_loading = weapon.reload_rounds.is_some() && self.cancel_reload(weapon, now_ms);
        self.ammo =
            self.ammo.map(|ammo| Ammo { loaded: loaded.unwrap_or(ammo.loaded), reserve: reserve.or(ammo.reserve) });
        if was_loading {
            self.reload(weapon, now_ms);
        } else if let Some((reload, loaded)) = self.reload.as_mut().zip(loaded) {
            reload.leftover = loaded;
        }
    }

    /// Keeps what it can when the weapon changes from `old`.
    pub fn refit(&mut self, old: &Weapon, new: &Weapon, now_ms: f64) {
        let changes_steps = new.reload_rounds.is_some() && new.reload_ms != old.reload_ms;
        if changes_steps || new.reload_rounds != old.reload_rounds {
            self.cancel_reload(old, now_ms);
        }
        let fresh = Self::new(new).ammo;
        self.ammo = fresh.map(|fresh| {
            let kept =
                self.ammo.map(|ammo| Ammo { reserve: fresh.reserve.and(ammo.reserve).or(fresh.reserve), ..ammo });
            if new.reserve == old.reserve { self.ammo } else { kept }.unwrap_or(fresh).holding(fresh.loaded)
        });
        self.reload = self.reload.filter(|_| fresh.is_some());
    }

    /// A burst goes on until it is whole, or until a pause of a cooldown, which is paid for like any other.
    #[inline]
    fn turn(&self, input: &CheckInput, weapon: &Weapon, allowance_ms: f64, is_overtaken: bool) -> Turn {
        let (Self { ready_ms, burst: count, .. }, times) = (*self, ShotTimes::of(input));
        let next = Turn { gap_ms: weapon.gap_after(count.shots), ready_ms, burst: count, is_straggler: false };
        let Some(burst) = weapon.burst else { return next };
        let pause_ms = self.last_shot.map_or(f64::INFINITY, |last| last.gap_to(&times).0);
        let has_paused = pause_ms
            >= max(weapon.cooldown_ms - input.config.fire_rate_slack_ms, 0.5 * (weapon.cooldown_ms + burst.gap_ms));
        let (rested_ms, unused) = (self.due_ms(weapon) + weapon.cooldown_ms, burst.count.saturating_sub(count.shots));
        if has_paused && is_overtaken && count.unused > 0 {
            let (ready_ms, count) =
                (self.due_ms(weapon) + burst.gap_ms, BurstCount { unused: count.unused - 1, ..count });
            Turn { gap_ms: burst.gap_ms, ready_ms, burst: count, is_straggler: true }
        } else if unused == 0 || (has_paused && rested_ms - times.received_ms <= allowance_ms) {
            let unused = if count.shots == 0 { 0 } else { unused };
            Turn { ready_ms: rested_ms, burst: BurstCount { shots: 1, unused }, ..next }
        } else {
            Turn { burst: BurstCount { shots: count.shots + 1, ..count }, ..next }
        }
    }

    #[inline]
    pub fn check(
        &mut self,
        input: &CheckInput,
        weapon: &Weapon,
        allowance_ms: f64,
        in_hand_ms: f64,
        is_overtaken: bool,
    ) -> Result<Turn, Rejection> {
        let (config, times) = (input.config, ShotTimes::of(input));
        self.ammo.inspect(|ammo| input.checks.measured(Check::Ammo, ammo.loaded, 1));
        if self.ammo.is_some_and(|ammo| ammo.loaded == 0) {
            return Err(RejectReason::NoAmmo.into());
        }
        // The request to reload may have been slower on the way than this shot: by a whole stall, if the shot's own
        // time leaves room for a reload since the last one.
        let has_waited = |last: ShotTimes| last.gap_to(&times).0 >= weapon.reload_ms - config.fire_rate_slack_ms;
        let may_be_late = self.reload.is_some() && self.last_shot.is_some_and(has_waited);
        let reload_slack_ms = if may_be_late {
            allowance_ms
        } else {
            clamp(in_hand_ms, 0.0, min(allowance_ms, config.latency_tolerance_ms))
        };
        let reload = self.reload.filter(|reload| !reload.overtook(input));
        let reload_left_ms =
            reload.zip(self.ammo).map_or(0.0, |(reload, ammo)| reload.ready_ms(ammo, weapon) - times.received_ms);
        self.ammo.inspect(|_| input.checks.measured(Check::Reload, max(0.0, reload_left_ms), reload_slack_ms));
        if reload_left_ms > reload_slack_ms + ROUNDING_MS {
            return Err(RejectReason::Reloading.measuring(reload_left_ms, reload_slack_ms));
        }
        let turn = self.turn(input, weapon, allowance_ms, is_overtaken);
        if weapon.cooldown_ms == 0.0 {
            return Ok(turn);
        }
        let floods = self.note_attempt(times, weapon, config);
        if let Some((gap_ms, is_claimed)) = self.last_shot.map(|last| last.gap_to(&times)) {
            let slack_ms =
                config.fire_rate_slack_ms + if is_claimed { 0.0 } else { input.history.timeline().last_step_ms() };
            let least_ms = turn.gap_ms - slack_ms;
            input.checks.measured(Check::FireGap, gap_ms, least_ms);
            if gap_ms < least_ms {
                return Err(RejectReason::FireRate
                    .measuring(gap_ms, least_ms)
                    .accusing(Signal::RapidFire, is_claimed || floods));
            }
        }
        let early_ms = turn.ready_ms - times.received_ms;
        input.checks.measured(Check::FireRate, max(0.0, early_ms), allowance_ms);
        if early_ms > allowance_ms + ROUNDING_MS {
            return Err(RejectReason::FireRate.measuring(early_ms, allowance_ms).accusing(Signal::RapidFire, floods));
        }
        Ok(turn)
    }

    /// Whether attempts have outrun the weapon for longer than a stall explains. A silence is credit for the bunch that
    /// ends it, and an attempt costs only as much of a cooldown as its own times in the past do not account for.
    fn note_attempt(&mut self, times: ShotTimes, weapon: &Weapon, config: &Config) -> bool {
        let (usual_ms, cost_ms) = (config.flood_allowance_ms, weapon.mean_gap_ms());
        let (last, credit_ms) = self.last_attempt.unwrap_or((times, usual_ms));
        let silence_ms = max(0.0, times.received_ms - last.received_ms);
        let is_past = times.client_ms.unwrap_or(times.requested_ms) <= times.received_ms + config.latency_tolerance_ms;
        let passed_ms =
            max(silence_ms, if is_past { min(last.gap_to(&times).0, 2.0 * weapon.cooldown_ms) } else { 0.0 });
        let credit_ms = min(credit_ms + passed_ms, max(credit_ms, usual_ms + min(passed_ms, 10.0 * usual_ms)));
        self.last_attempt = Some((times, max(0.0, credit_ms - cost_ms)));
        credit_ms < min(cost_ms, usual_ms)
    }

    /// Takes a round, and returns when the shot was due, which is not before `earliest_ms`.
    #[inline]
    pub fn spend(&mut self, input: &CheckInput, weapon: &Weapon, turn: &Turn, earliest_ms: f64) -> f64 {
        let (times, mut ready_ms) = (ShotTimes::of(input), max(turn.ready_ms, earliest_ms));
        if let Some((reload, ammo)) = self.reload.take_if(|reload| !reload.overtook(input)).zip(self.ammo) {
            ready_ms = max(ready_ms, reload.ready_ms(ammo, weapon));
            self.ammo = Some(reload.ammo_at(max(ready_ms, times.received_ms), ammo, weapon));
        }
        // A shot that only waited for the next tick keeps the beat, or the tick rate would round the cooldown up.
        let keeps_the_beat = times.received_ms - ready_ms < input.history.timeline().last_step_ms();
        let due_ms = if keeps_the_beat { ready_ms } else { times.received_ms };
        (self.ready_ms, self.burst) = (due_ms + weapon.gap_after(turn.burst.shots), turn.burst);
        self.last_shot = if turn.is_straggler { self.last_shot } else { Some(times) };
        if let Some(ammo) = &mut self.ammo {
            ammo.loaded = ammo.loaded.saturating_sub(1);
            if let Some(reload) = &mut self.reload {
                // The reload cannot have begun before a shot from the old magazine.
                reload.leftover -= 1;
                ammo.load(1);
                reload.start(due_ms, *ammo, weapon);
            }
        }
        due_ms
    }
}
