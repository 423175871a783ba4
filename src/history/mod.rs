//! The history of players and moving solids: a state for each at each tick, within a limit on memory.

pub(crate) mod body;
pub(crate) mod broad_phase;
mod crossings;
pub(crate) mod eye_path;
pub(crate) mod geometry;
mod part_pages;
pub(crate) mod rider;
mod rigs;
mod slot_map;
mod solids;
pub(crate) mod state;
pub(crate) mod timeline;
pub(crate) mod track;

use crate::geometry::level::{Level, RemovedSolids};
use crate::rig::built::BuiltRig;
use crate::rig::def::{Hitbox, Rig};
use crate::rig::parts::TransformsX4;
use crate::rig::pose::{Pose, Posture};
use crate::types::bounds::Bounds;
use crate::types::config::Config;
use crate::types::error::{Result, error};
use crate::types::id::{Id, PlayerHandle};
use crate::types::limits;
use alloc::{sync::Arc, vec::Vec};
use body::{Body, PoseScratch};
use broad_phase::BroadPhase;
use geometry::Geometry;
use glam::Vec3;
use rigs::Rigs;
use slot_map::SlotMap;
use state::TickState;
use timeline::{Moment, Timeline};
use track::Track;

const EVERYWHERE: Bounds = Bounds { centre: Vec3::ZERO, radius: 1e12, cylinder_radius: 1e12 };

pub struct History {
    timeline: Timeline,
    rigs: Rigs,
    players: SlotMap<Track>,
    broad_phase: BroadPhase,
    geometry: Geometry,
    bytes: usize,
    /// Something has teleported, come or gone since the last tick.
    cut: bool,
}

impl History {
    pub fn new(level: Arc<Level>, timeline: Timeline) -> Self {
        Self::restored(level, RemovedSolids::default(), timeline, Vec::new())
    }

    /// One whose ticks are then filled in with `restore_state` and `restore_solid`, and resampled.
    pub fn restored(level: Arc<Level>, removed: RemovedSolids, timeline: Timeline, rigs: Vec<BuiltRig>) -> Self {
        Self {
            rigs: Rigs::of(rigs),
            players: SlotMap::new("player", limits::PLAYERS, "players in a world"),
            broad_phase: BroadPhase::new(timeline.pages()),
            geometry: Geometry::new(level, removed, timeline.pages()),
            timeline,
            bytes: 0,
            cut: false,
        }
    }

    #[inline(always)]
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    #[inline(always)]
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Of the players.
    #[inline(always)]
    pub fn broad_phase(&self) -> &BroadPhase {
        &self.broad_phase
    }

    #[inline(always)]
    pub fn rigs(&self) -> &[BuiltRig] {
        self.rigs.all()
    }

    /// Those that have not been removed.
    pub fn present_rigs(&self) -> impl Iterator<Item = &BuiltRig> + Clone {
        self.rigs.present().map(|(_, rig)| rig)
    }

    /// Whether any rig has had a hitbox that blocks.
    #[inline(always)]
    pub fn has_shields(&self) -> bool {
        self.rigs.has_shields()
    }

    #[inline(always)]
    pub fn track(&self, slot: usize) -> &Track {
        &self.players[slot]
    }

    /// How many slots there are for players, with those who have left.
    #[inline(always)]
    pub fn slots(&self) -> usize {
        self.players.entries().len()
    }

    /// The slot of a player who is present.
    #[inline(always)]
    pub fn slot(&self, player: PlayerHandle) -> Option<usize> {
        self.players.slot(player.0)
    }

    #[inline(always)]
    pub fn require_slot(&self, player: PlayerHandle) -> Result<usize> {
        self.players.require(player.0)
    }

    /// Whether a handle is the latest that its slot has had. Its player may have left.
    #[inline]
    pub fn is_latest(&self, player: PlayerHandle) -> bool {
        self.players.get(player.0).is_some()
    }

    /// The id that a handle was given to, until its slot passes to another id.
    pub fn id(&self, player: PlayerHandle) -> Option<&Id> {
        self.players.id(player.0)
    }

    /// The id of the last player to have had a slot.
    pub fn id_in(&self, slot: usize) -> &Id {
        &self.players.entries()[slot].id
    }

    pub fn find_player(&self, id: &Id) -> Option<PlayerHandle> {
        self.players.find(id).map(PlayerHandle)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn mark_sent(&mut self) -> Result<()> {
        self.timeline.mark_sent()
    }

    pub fn add_rig(&mut self, name: &str, rig: &Rig, config: &Config) -> Result<()> {
        self.rigs.add(name, rig, config, &self.timeline)
    }

    pub fn find_rig(&self, name: &str) -> Result<u16> {
        self.rigs.find(name)
    }

    pub fn remove_rig(&mut self, name: &str, config: &Config) -> Result<()> {
        let index = self.find_rig(name)?;
        if let Some(wearer) =
            self.players.entries().iter().find(|entry| entry.is_present() && entry.value.now().rig == index)
        {
            return Err(error!(InvalidValue, "rig", "player {} still has it; give them another first", wearer.id));
        }
        // Those who have left are stored at each tick still, and its number may pass to a rig with fewer stances.
        for entry in self.players.entries_mut().iter_mut().filter(|entry| entry.value.now().rig == index) {
            entry.value.change_rig(index, &self.rigs.all()[usize::from(index)]);
        }
        self.rigs.remove(index, self.timeline.serial() + config.lingering_ticks() as u64);
        Ok(())
    }

    #[inline]
    pub fn rig_of(&self, slot: usize) -> &BuiltRig {
        &self.rigs.all()[usize::from(self.players[slot].now().rig)]
    }

    pub fn hitbox(&self, rig: u16, hitbox: u16) -> Option<&Hitbox> {
        self.rigs().get(usize::from(rig))?.hitboxes.get(usize::from(hitbox))
    }

    #[inline]
    pub fn zone(&self, rig: u16, hitbox: u16) -> &str {
        &self.rigs.all()[usize::from(rig)].hitboxes[usize::from(hitbox)].zone
    }

    /// A player's mean velocity between two moments, in world units a millisecond. What is along `axis`, a unit vector
    /// or zero, does not count.
    #[inline]
    pub fn velocity_across(&self, slot: usize, from: &Moment, to: &Moment, axis: Vec3) -> Option<Vec3> {
        let displacement = self.players[slot].displacement(from, to).filter(|_| from.time_ms != to.time_ms)?;
        Some((displacement - axis * displacement.dot(axis)) / (to.time_ms - from.time_ms) as f32)
    }

    pub fn set_scale(&mut self, slot: usize, scale: f32) {
        let track = &mut self.players[slot];
        track.set_scale(scale, &self.rigs.all()[usize::from(track.now().rig)]);
    }

    #[inline]
    pub fn is_shield(&self, rig: u16, hitbox: u16) -> bool {
        self.has_shields() && self.rigs()[usize::from(rig)].is_shield(hitbox.into())
    }

    pub fn change_rig(&mut self, slot: usize, rig: u16) {
        if self.players[slot].now().rig != rig {
            self.players[slot].change_rig(rig, &self.rigs.all()[usize::from(rig)]);
            self.cut = true;
        }
    }

    #[inline]
    pub fn handle(&self, slot: usize) -> PlayerHandle {
        PlayerHandle(self.players.handle(slot))
    }

    #[inline]
    pub fn with_bytes(&self, field: &str, more: usize) -> Result<usize> {
        Some(self.bytes.saturating_add(more)).filter(|&bytes| bytes <= limits::HISTORY_BYTES).ok_or_else(|| {
            error!(Limit, field, "this would pass the limit of 256 MB of history; lower maxRewindMs or tickRateHz")
        })
    }

    /// An id that returns takes its old slot, so that a shooter never hits their former self.
    pub fn add_player(&mut self, id: Id, rig: u16) -> Result<usize> {
        let slot = self.players.free_slot(&id, true, &self.timeline)?;
        let (pages, is_new) = (self.timeline.pages(), slot == self.players.entries().len());
        self.bytes =
            self.with_bytes("id", usize::from(is_new) * pages * (size_of::<TickState>() + size_of::<Bounds>()))?;
        self.players.insert(slot, id, |before| before.unwrap_or_else(|| Track::new(pages)));
        self.players[slot].join(rig);
        self.broad_phase.make_room(self.players.entries().len());
        self.cut = true;
        Ok(slot)
    }

    pub fn remove_player(&mut self, slot: usize) {
        self.players[slot].now_mut().exists = false;
        self.players.remove(slot, &self.timeline);
        self.cut = true;
    }

    #[inline(always)]
    pub fn set_pose(&mut self, slot: usize, pose: &Pose, config: &Config) -> Result<bool> {
        let rig = &self.rigs.all()[usize::from(self.players[slot].now().rig)];
        let has_parts = matches!(pose.posture, Posture::Parts(_)) && !pose.emoting;
        let more = if has_parts { self.players[slot].bytes_to_hold(rig) } else { 0 };
        let bytes = if more > 0 { self.with_bytes("pose.parts", more)? } else { self.bytes };
        let taken = self.players[slot].set_pose(pose, rig, config.length(config.eye_tolerance_studs))?;
        self.bytes = bytes;
        Ok(taken)
    }

    /// The player's track, for a change that is blended like any other.
    #[inline(always)]
    pub fn track_mut(&mut self, slot: usize) -> &mut Track {
        &mut self.players[slot]
    }

    /// The player's track, for a change that history must not blend across.
    pub fn cut(&mut self, slot: usize) -> &mut Track {
        self.cut = true;
        &mut self.players[slot]
    }

    /// Sets one page of a player's track. `parts` are its explicit parts, if it has them.
    pub fn restore_state(&mut self, slot: usize, page: usize, state: TickState, parts: &[TransformsX4]) -> Result<()> {
        if !parts.is_empty() {
            let more = self.players[slot].bytes_to_hold(&self.rigs.all()[usize::from(state.rig)]);
            self.bytes = self.with_bytes("players", more)?;
        }
        self.players[slot].restore(page, state, parts);
        Ok(())
    }

    pub fn push_tick(&mut self, now_ms: f64, config: &Config) {
        let page = self.timeline.push(now_ms, core::mem::take(&mut self.cut));
        for entry in self.players.entries_mut() {
            entry.value.store(page, now_ms, config.spawn_protection_ms);
        }
        self.geometry.store(page);
        self.resample();
    }

    pub fn resample(&mut self) {
        let Self { timeline, players, rigs, broad_phase, geometry, .. } = self;
        timeline.resample(|pages, is_past_window| {
            if is_past_window {
                // No shot reaches so far back, so it is not worth reading two cold pages at each tick.
                broad_phase.write(pages[1], players.entries().iter().map(|_| Some(EVERYWHERE)));
                geometry.update_broad_phase(pages[0], pages[1]);
            } else {
                sweep(players, rigs.all(), broad_phase, geometry, pages);
            }
        });
    }

    /// Fits the broad phase to a moment whose ticks are no longer neighbours, until the next resampling.
    #[cold]
    pub fn revisit(&mut self, moment: &Moment) {
        sweep(&self.players, self.rigs.all(), &mut self.broad_phase, &mut self.geometry, [moment.older, moment.newer]);
        self.timeline.unsweep(moment.newer);
    }

    #[inline(always)]
    pub fn body<'a>(&'a self, slot: usize, moment: &Moment, scratch: &'a mut PoseScratch) -> Option<Body<'a>> {
        Body::at(&self.players[slot], self.rigs.all(), moment, scratch)
    }
}

#[inline(never)]
fn sweep(
    players: &SlotMap<Track>,
    rigs: &[BuiltRig],
    broad_phase: &mut BroadPhase,
    geometry: &mut Geometry,
    pages: [usize; 2],
) {
    let [older, newer] = pages;
    broad_phase.write(newer, players.entries().iter().map(|entry| entry.value.sweep(older, newer, rigs)));
    geometry.update_broad_phase(older, newer);
}
