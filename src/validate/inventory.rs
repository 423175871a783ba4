//! What a player holds and has held, and whether it is ready to fire.

use super::check_log::Check;
use super::input::CheckInput;
use super::magazine::ROUNDING_MS;
use super::rejection::{RejectReason, Rejection};
use super::weapon_state::{ShotTimes, Turn, WeaponState};
use crate::types::id::WeaponIndex;
use crate::types::math;
use crate::types::weapon::Weapon;
use alloc::vec::Vec;

/// A weapon, or none, that was put in hand.
#[derive(Clone, Copy, Default)]
pub struct Equipped {
    pub weapon: Option<WeaponIndex>,
    /// The last tick before that.
    pub since_ms: f64,
}

/// The weapon that a shot is from.
pub struct Held {
    pub index: WeaponIndex,
    since_ms: f64,
}

impl Held {
    #[inline(always)]
    fn drawn_ms(&self, weapon: &Weapon) -> Option<f64> {
        weapon.draw_ms.map(|draw_ms| self.since_ms + draw_ms)
    }
}

/// The weapon of the last shot, and when another may follow it.
#[derive(Clone, Copy)]
pub struct LastFired {
    pub weapon: WeaponIndex,
    pub swap_ready_ms: f64,
    /// Its weapon's swap time.
    pub swap_ms: f64,
    pub times: ShotTimes,
    pub sequence: u64,
    /// The last tick before its weapon was put in hand.
    pub held_since_ms: f64,
}

#[derive(Clone)]
pub struct Inventory {
    /// The weapon in hand, and those before it that a shot in flight may be from.
    pub equipped: [Equipped; 4],
    /// Of each weapon that has been used in this life.
    pub states: Vec<(WeaponIndex, WeaponState)>,
    pub last_fired: Option<LastFired>,
}

impl Default for Inventory {
    fn default() -> Self {
        Self::holding(None)
    }
}

impl Inventory {
    pub fn holding(weapon: Option<WeaponIndex>) -> Self {
        Self { equipped: [Equipped { weapon, since_ms: f64::NEG_INFINITY }; 4], states: Vec::new(), last_fired: None }
    }

    /// Copies as much as the next claim can depend on, into room that `copy` already has.
    #[inline(always)]
    pub fn copy_to(&self, copy: &mut Self) {
        copy.states.clear();
        for state in self.states.iter().filter(|(index, _)| self.has_held(*index)) {
            copy.states.reserve_exact(1);
            // `push` would copy it twice, by way of the stack.
            copy.states.extend_from_slice(core::slice::from_ref(state));
        }
        (copy.equipped, copy.last_fired) = (self.equipped, self.last_fired);
    }

    #[inline(always)]
    pub fn has_held(&self, weapon: WeaponIndex) -> bool {
        self.equipped.iter().any(|equipped| equipped.weapon == Some(weapon))
    }

    pub fn in_hand(&self) -> Option<WeaponIndex> {
        self.equipped[0].weapon
    }

    /// Before the first tick there is no past for a shot to be from.
    pub fn equip(&mut self, weapon: Option<WeaponIndex>, now_ms: Option<f64>) {
        if weapon != self.in_hand() {
            let [a, b, c, _] = self.equipped;
            self.equipped = [Equipped { weapon, since_ms: now_ms.unwrap_or(f64::NEG_INFINITY) }, a, b, c];
        }
    }

    /// What the player held when they fired. A client swaps before the server hears of it, so one that names its
    /// weapon is believed for any that it held since the shot could have been fired.
    #[inline]
    pub(super) fn held_for(&self, input: &CheckInput) -> Option<Held> {
        let times = input.times;
        let equipped = match input.claim.weapon {
            None => self.equipped.iter().find(|equipped| !times.is_claimed || equipped.since_ms <= times.fired_ms),
            named => {
                let put_away_ms = |at: usize| {
                    at.checked_sub(1)
                        .map_or(f64::INFINITY, |next| self.equipped[next].since_ms + input.config.tick_ms())
                };
                let recent = (0..self.equipped.len()).take_while(|&at| times.earliest_fire_ms < put_away_ms(at));
                recent.map(|at| &self.equipped[at]).find(|equipped| equipped.weapon == named)
            }
        }?;
        // A weapon that was put away cannot fire after the one that replaced it has.
        let is_outdated =
            |last: &LastFired| input.times.sequence > last.sequence && equipped.since_ms < last.held_since_ms;
        if self.last_fired.as_ref().is_some_and(is_outdated) {
            return None;
        }
        Some(Held { index: equipped.weapon?, since_ms: equipped.since_ms })
    }

    #[inline]
    pub fn state(&mut self, index: WeaponIndex, weapon: &Weapon) -> &mut WeaponState {
        let at = self.states.iter().position(|state| state.0 == index).unwrap_or_else(|| {
            self.states.push((index, WeaponState::new(weapon)));
            self.states.len() - 1
        });
        &mut self.states[at].1
    }

    /// As `state`, but it changes nothing.
    pub fn peek(&self, index: WeaponIndex, weapon: &Weapon) -> WeaponState {
        self.states.iter().find(|state| state.0 == index).map_or_else(|| WeaponState::new(weapon), |state| state.1)
    }

    /// For a weapon that has left the world, and whose number another may get.
    pub fn forget(&mut self, weapon: WeaponIndex) {
        self.equipped.iter_mut().for_each(|equipped| equipped.weapon = equipped.weapon.filter(|&held| held != weapon));
        self.states.retain(|state| state.0 != weapon);
        self.last_fired
            .iter_mut()
            .filter(|last| last.weapon == weapon)
            .for_each(|last| last.weapon = WeaponIndex(u32::MAX));
    }

    /// Makes every weapon full and ready.
    pub fn reset(&mut self) {
        self.states.clear();
        self.last_fired = None;
    }

    /// A swap is a token bucket that all of a player's weapons share, so no order of swaps beats their rates. Only a
    /// shot whose own times show that it waited may draw on it early.
    #[inline]
    pub(super) fn check(&mut self, input: &CheckInput, held: &Held, weapon: &Weapon) -> Result<Turn, Rejection> {
        let (config, times) = (input.config, input.times);
        if let Some(drawn_ms) = held.drawn_ms(weapon) {
            let early_ms = drawn_ms - times.received_ms;
            input.checks.measured(Check::Draw, math::max(0.0, early_ms), config.fire_rate_slack_ms);
            if early_ms > config.fire_rate_slack_ms + ROUNDING_MS {
                return Err(RejectReason::FireRate.measuring(early_ms, config.fire_rate_slack_ms));
            }
        }
        let in_hand_ms = if times.is_claimed { f64::INFINITY } else { times.received_ms - held.since_ms };
        let mut allowance_ms = math::clamp(in_hand_ms, 0.0, config.burst_allowance_ms);
        if let Some(last) = self.last_fired.as_ref().filter(|last| last.weapon != held.index) {
            let has_waited = times.is_claimed
                && last.times.gap_to(&ShotTimes::of(input)).0 >= last.swap_ms - config.fire_rate_slack_ms;
            allowance_ms = if has_waited { allowance_ms } else { 0.0 };
            let early_ms = last.swap_ready_ms - times.received_ms;
            input.checks.measured(Check::Swap, math::max(0.0, early_ms), allowance_ms);
            if early_ms > allowance_ms + ROUNDING_MS {
                return Err(RejectReason::FireRate.measuring(early_ms, allowance_ms));
            }
        }
        let is_overtaken = self.last_fired.as_ref().is_some_and(|last| times.sequence < last.sequence);
        self.state(held.index, weapon).check(
            input,
            weapon,
            allowance_ms,
            times.received_ms - held.since_ms,
            is_overtaken,
        )
    }

    #[inline]
    pub(super) fn spend(&mut self, input: &CheckInput, held: &Held, weapon: &Weapon, turn: &Turn) {
        let swapped = self.last_fired.as_ref().filter(|last| last.weapon != held.index);
        let earliest_ms = swapped.map_or(f64::NEG_INFINITY, |last| last.swap_ready_ms);
        let earliest_ms = held.drawn_ms(weapon).map_or(earliest_ms, |drawn_ms| math::max(earliest_ms, drawn_ms));
        let (due_ms, swap_ms) = (
            self.state(held.index, weapon).spend(input, weapon, turn, earliest_ms),
            weapon.swap_ms.unwrap_or(weapon.cooldown_ms),
        );
        let (times, sequence) = (ShotTimes::of(input), input.times.sequence);
        self.last_fired = Some(LastFired {
            weapon: held.index,
            swap_ready_ms: due_ms + swap_ms,
            swap_ms,
            times,
            sequence,
            held_since_ms: held.since_ms,
        });
    }
}
