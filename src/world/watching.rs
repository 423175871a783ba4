//! From findings to signals, standings and records.

use super::World;
use super::dossiers::Extra;
use super::event::Event;
use super::journal::{Call, tree_of};
use super::players::Combatant;
use super::shot::Shot;
use crate::types::error::Result;
use crate::types::id::PlayerHandle;
use crate::validate::finding::Finding;
use crate::watch::marksmanship::Feat;
use crate::watch::player_record::PlayerRecord;
use crate::watch::suspicion;

impl World {
    /// What is known against a player, to store and bring to their next match.
    pub fn export_record(&self, player: PlayerHandle) -> Result<PlayerRecord> {
        let Combatant { suspicion, marksmanship, .. } = &self.combatants[self.slot(player)?];
        Ok(PlayerRecord::of(suspicion, marksmanship))
    }

    /// Replaces what is known against a player. The next tick weighs their standing by this world's config.
    pub fn import_record(&mut self, player: PlayerHandle, record: &PlayerRecord) -> Result<()> {
        self.record_call(|| Call::ImportRecord(player, tree_of(record)));
        let slot = self.slot(player)?;
        let Combatant { suspicion, marksmanship, .. } = &mut self.combatants[slot];
        (*suspicion, *marksmanship) = record.restore().map_err(|error| error.within("record"))?;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn accuse(&mut self, player: PlayerHandle, shot: u64, finding: Option<Finding>) {
        if let Some(finding) = finding {
            self.raise(player, shot, finding);
        }
    }

    #[cold]
    fn raise(&mut self, player: PlayerHandle, shot: u64, finding: Finding) {
        let (Finding { signal, measured, limit }, combatant) = (finding, &mut self.combatants[player.slot()]);
        if !combatant.shooter.is_npc
            && let Some(suspicion) = combatant.suspicion.add(signal)
        {
            self.dossiers.note_extra(shot, Extra::Signal(finding));
            self.events.push(Event::Signal { player, signal, shot, measured, limit, suspicion });
        }
    }

    /// Adds what the volley shows of the shooter's habits to the findings.
    #[inline]
    pub(super) fn watch(&mut self, shot: &Shot) {
        let (config, shooter, strikes) = (&self.config, shot.source.shooter.slot(), &self.volley.strikes);
        // A client whose lag is past the window, or cannot know its spread, honestly needs favour.
        let weapon = &self.weapons[shot.source.weapon.0 as usize].1;
        if !shot.was_stale && weapon.secret_cone(config).is_none() {
            self.findings.extend(self.combatants[shooter].reliance.note(strikes, config));
        }
        let hit = strikes.first().filter(|strike| !strike.favored).map(|strike| &strike.hit);
        if let Some(manner) = shot.manner
            && !hit.is_some_and(|hit| self.combatants[hit.target.slot()].shooter.is_npc)
        {
            let feat = hit.map(|hit| Feat::of(hit, shot.muzzle.direction, &self.history, &shot.moment, config));
            self.combatants[shooter].marksmanship.note(manner, feat, config, &mut self.findings);
        }
    }

    pub(super) fn review(&mut self, elapsed_ms: f64) {
        let kept = suspicion::kept_after(elapsed_ms, &self.config);
        for (slot, combatant) in self.combatants.iter_mut().enumerate() {
            combatant.vitals.forget_ended_life();
            if combatant.suspicion.is_raised()
                && let Some(standing) = combatant.suspicion.tick(kept, &self.config)
                && self.history.players.entries[slot].is_present()
            {
                self.events.push(Event::Standing { player: self.history.handle(slot), standing });
            }
        }
    }
}
