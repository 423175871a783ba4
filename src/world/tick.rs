//! The step from one tick to the next.

use super::World;
use super::event::Event;
use super::journal::Call;
use crate::settle::ledger::Entry;
use crate::types::error::Result;
use crate::types::options::HealthKeeper;

impl World {
    /// Settles the hits since the last tick, records the poses as of `now_ms`, moves projectiles, traces
    /// deferred shots, and says what happened.
    ///
    /// The last tick's time again replaces that tick's record. An earlier time is an error.
    pub fn tick(&mut self, now_ms: f64) -> Result<&[Event]> {
        self.history.timeline.check_next(now_ms)?;
        let now_ms = now_ms + 0.0;
        self.record_call(|| Call::Tick(now_ms));
        self.keep_flagged();
        self.dossiers.expire(self.history.timeline.serial() + 1);
        let elapsed_ms = now_ms - self.history.timeline.newest_ms().unwrap_or(now_ms);
        self.land_all();
        self.settle(now_ms);
        self.review(elapsed_ms);
        self.history.record(now_ms, &self.config);
        self.settled_shots = self.shots;
        self.answered.clear();
        self.fly_all();
        self.serve_deferred();
        Ok(self.events.report())
    }

    /// Says that the last tick went out to clients. After one call, only marked ticks count as sent.
    pub fn mark_sent(&mut self) -> Result<()> {
        self.record_call(|| Call::MarkSent);
        self.history.timeline.mark_sent()
    }

    fn settle(&mut self, now_ms: f64) {
        let mut ledger = core::mem::take(&mut self.ledger);
        for entry in ledger.drain_in_order() {
            let Entry { shooter, shot, weapon, hit, .. } = entry;
            self.events.push(Event::Hit { shooter, shot, weapon, hit });
            if self.config.health == HealthKeeper::Core {
                self.wound(&entry, now_ms);
            }
        }
        self.ledger = ledger;
    }

    fn wound(&mut self, &Entry { shooter, shot, life, hit, .. }: &Entry, now_ms: f64) {
        let target = hit.hit.target;
        let Some(slot) = self.history.players.slot(target.0) else { return };
        let present_life = self.history.players[slot].now().life;
        let Some((amount, health)) = self.combatants[slot].vitals.wound(life, present_life, hit.damage) else { return };
        self.events.push(Event::Damage { shooter, target, shot, amount, health });
        if health > 0.0 {
            return;
        }
        self.events.push(Event::Kill { shooter, target, shot });
        if life == present_life {
            self.end_life(slot, now_ms);
        }
        if let Some(killer) = self.history.players.slot(shooter.0).filter(|&killer| killer != slot) {
            self.combatants[killer].vitals.kills += 1;
        }
    }
}
