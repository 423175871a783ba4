//! One player's states: one for each page of history, and one more for the pose since the last tick.

use super::part_pages::PartPages;
use super::state::{PoseKind, TickState};
use super::timeline::Moment;
use crate::rig::built::{BuiltRig, STANDING};
use crate::rig::parts::{self, PART_LENGTH, TransformsX4};
use crate::rig::pose::{Pose, Posture};
use crate::types::bounds::Bounds;
use crate::types::error::{Result, error};
use crate::types::math;
use crate::types::transform::Transform;
use alloc::{boxed::Box, vec, vec::Vec};
use glam::Vec3;

/// When things last happened to a player, as the times of ticks.
#[derive(Clone, Copy)]
pub struct LastChanges {
    /// The first tick with the present aim. Infinite until there has been one.
    pub aim_ms: f64,
    /// The tick after the last teleport. Infinite until there has been one.
    pub teleport_ms: f64,
    /// The tick at which this life ended.
    pub died_ms: Option<f64>,
    /// The last tick before this life, if it followed a death.
    pub dead_until_ms: Option<f64>,
}

impl Default for LastChanges {
    fn default() -> Self {
        Self { aim_ms: f64::INFINITY, teleport_ms: f64::NEG_INFINITY, died_ms: None, dead_until_ms: None }
    }
}

pub struct Track {
    /// Apart from the pages, so that setting every player's pose walks memory in order.
    now: TickState,
    states: Box<[TickState]>,
    parts: PartPages,
    /// Whether `now` may differ from the newest tick's.
    is_changed: bool,
    pub changes: LastChanges,
    /// The tick that began the present life. Infinite until one has.
    life_began_ms: f64,
    /// Only in a replay, which has no skeletons: the hitboxes in the world at some exact times between pages.
    exact: Vec<(f64, Vec<TransformsX4>)>,
}

impl Track {
    pub fn new(pages: usize) -> Self {
        Self {
            now: TickState::ABSENT,
            states: vec![TickState::ABSENT; pages].into(),
            parts: PartPages::new(pages),
            is_changed: true,
            changes: LastChanges::default(),
            life_began_ms: f64::INFINITY,
            exact: Vec::new(),
        }
    }

    /// The page that holds the pose since the last tick.
    #[inline(always)]
    pub fn now_page(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    pub fn at(&self, page: usize) -> &TickState {
        self.states.get(page).unwrap_or(&self.now)
    }

    #[inline(always)]
    pub fn now(&self) -> &TickState {
        &self.now
    }

    #[inline(always)]
    pub fn now_mut(&mut self) -> &mut TickState {
        self.is_changed = true;
        &mut self.now
    }

    /// Whether the newest tick holds the present state, with its explicit parts.
    #[inline(always)]
    pub fn is_stored(&self) -> bool {
        !self.is_changed && self.now.can_be_hit()
    }

    #[inline(always)]
    pub fn groups(&self, page: usize) -> &[TransformsX4] {
        self.parts.get(page)
    }

    /// The part of the body nearest to the eye: on the spine, or the centre of an explicit part.
    pub fn eye_anchor(&self, page: usize, rigs: &[BuiltRig]) -> Vec3 {
        let state = self.at(page);
        let rig = &rigs[usize::from(state.rig)];
        let groups =
            if matches!(state.kind, PoseKind::Parts(_)) { &self.groups(page)[..rig.reaches.len()] } else { &[] };
        // Many hosts give the middle of the head.
        if parts::any_within(groups, state.eye, 0.0) {
            return state.eye;
        }
        let spine = state.spine_near(rig, state.eye);
        parts::nearer_than(groups, state.eye, spine.distance_squared(state.eye)).unwrap_or(spine)
    }

    /// Starts afresh for a player who has joined, and leaves the past as it is.
    pub fn join(&mut self, rig: u16) {
        let TickState { life, teleport_count, .. } = *self.now();
        *self.now_mut() = TickState { rig, life, teleport_count, ..TickState::ABSENT };
        self.begin_life();
        self.now_mut().teleport_count = teleport_count.wrapping_add(1);
        // A first pose is no teleport: no honest shot can have come from anywhere else.
        self.changes = LastChanges { aim_ms: self.changes.aim_ms, ..LastChanges::default() };
    }

    /// The old pose's hitboxes were another rig's, so the player stands until the next pose.
    pub fn change_rig(&mut self, index: u16, rig: &BuiltRig) {
        let now = self.now_mut();
        (now.rig, now.kind, now.eye_is_reported) = (index, PoseKind::Stance(STANDING), false);
        now.eye = now.rig_eye(rig);
    }

    pub fn set_scale(&mut self, scale: f32, rig: &BuiltRig) {
        let now = self.now_mut();
        now.scale = scale;
        now.eye = if now.eye_is_reported { now.eye } else { now.rig_eye(rig) };
    }

    /// The state at a moment, with its root, eye and aim blended. None if they were not in the world.
    #[inline]
    pub fn blended(&self, moment: &Moment) -> Option<TickState> {
        let (older, newer) = (Some(self.at(moment.older)).filter(|state| state.exists)?, self.at(moment.newer));
        if moment.blend == 0.0
            || !newer.exists
            || newer.alive != older.alive
            || newer.teleport_count != older.teleport_count
        {
            return Some(*older);
        }
        let aims = older.known_aim().zip(newer.known_aim());
        let aim = aims.and_then(|(from, to)| math::unit(math::lerp(from, to, moment.blend))).unwrap_or(older.aim);
        let (root, eye) = (older.root.blend(&newer.root, moment.blend), math::lerp(older.eye, newer.eye, moment.blend));
        Some(TickState { root, eye, aim, ..*older })
    }

    /// How far the root moved from one moment to another, unless it teleported.
    #[inline]
    pub fn displacement(&self, from: &Moment, to: &Moment) -> Option<Vec3> {
        let position = |moment: &Moment| {
            let (older, newer) = (&self.states[moment.older], &self.states[moment.newer]);
            math::lerp(
                older.root.position,
                newer.root.position,
                if older.blends_into(newer) { moment.blend } else { 0.0 },
            )
        };
        let (start, end) = (&self.states[from.older], &self.states[to.older]);
        (start.exists && start.blends_into(end)).then(|| position(to) - position(from))
    }

    pub fn note_teleport(&mut self) {
        self.now_mut().teleport_count = self.now().teleport_count.wrapping_add(1);
        self.changes.teleport_ms = f64::INFINITY;
    }

    pub fn teleported_since(&self, time_ms: f64) -> bool {
        self.changes.teleport_ms >= time_ms
    }

    pub fn die(&mut self, now_ms: f64) {
        self.now_mut().alive = false;
        self.changes.died_ms.get_or_insert(now_ms);
    }

    pub fn respawn(&mut self, now_ms: f64) {
        self.changes.dead_until_ms = self.changes.died_ms.take().map(|_| now_ms);
        self.begin_life();
    }

    fn begin_life(&mut self) {
        let now = self.now_mut();
        (now.life, now.alive) = (now.life.wrapping_add(1), true);
        self.life_began_ms = f64::INFINITY;
    }

    /// The bytes of history that room for this rig's explicit parts would add.
    #[inline(always)]
    pub fn bytes_to_hold(&self, rig: &BuiltRig) -> usize {
        self.parts.bytes_to_hold(rig.reaches.len())
    }

    pub fn restore_exact(&mut self, time_ms: f64, groups: Vec<TransformsX4>) {
        self.exact.push((time_ms, groups));
    }

    #[inline(always)]
    pub(super) fn exact_at(&self, time_ms: f64) -> Option<&[TransformsX4]> {
        self.exact.iter().find(|exact| exact.0 == time_ms).map(|exact| &exact.1[..])
    }

    /// Sets a page as it was stored. `groups` are its explicit parts, if it has them.
    pub fn restore(&mut self, page: usize, state: TickState, groups: &[TransformsX4]) {
        *self.states.get_mut(page).unwrap_or(&mut self.now) = state;
        self.parts.restore(page, groups);
    }

    /// False, with the pose unchanged, if a number is unusable.
    #[inline(always)]
    pub fn set_pose(&mut self, pose: &Pose, rig: &BuiltRig, eye_tolerance: f32) -> Result<bool> {
        let Some((kind, groups)) = read_form(pose, rig, &mut self.parts)? else { return Ok(false) };
        let aim = pose.aim.map_or(Some(Vec3::ZERO), math::unit);
        let placed = math::is_point(pose.position) && pose.eye.is_none_or(math::is_point);
        let (Some(rotation), Some(aim), true) = (math::unit_rotation(pose.rotation), aim, placed) else {
            return Ok(false);
        };

        let (now, squared) = (&mut self.now, eye_tolerance * eye_tolerance);
        if aim != now.aim {
            self.changes.aim_ms = f64::INFINITY;
        }
        (now.root, now.aim, now.kind, now.exists) = (Transform { position: pose.position, rotation }, aim, kind, true);
        let believed = pose.eye.filter(|&eye| {
            parts::any_within(groups, eye, squared) || now.spine_near(rig, eye).distance_squared(eye) <= squared
        });
        (now.eye, now.eye_is_reported) = (believed.unwrap_or_else(|| now.rig_eye(rig)), believed.is_some());
        if !groups.is_empty() {
            self.parts.accept();
        }
        self.is_changed = true;
        Ok(true)
    }

    #[inline(always)]
    pub fn store(&mut self, page: usize, now_ms: f64, spawn_protection_ms: f64) {
        let (now, stored) = (&self.now, &mut self.states[page]);
        *stored = *now;
        if now.exists {
            for began_ms in [&mut self.changes.aim_ms, &mut self.changes.teleport_ms, &mut self.life_began_ms] {
                if now_ms < *began_ms {
                    *began_ms = now_ms;
                }
            }
            // The page is out of the cache, so it is written and not read.
            stored.shielded = now.shielded | (now_ms < self.life_began_ms + spawn_protection_ms);
        }
        self.is_changed = false;
        if now.can_be_hit() && matches!(now.kind, PoseKind::Parts(_)) {
            self.parts.store(page);
        }
    }

    /// A bound that holds the hitboxes on two pages, and at every blend of them.
    #[inline(always)]
    pub fn sweep(&self, older: usize, newer: usize, rigs: &[BuiltRig]) -> Option<Bounds> {
        let (older, newer) = (&self.states[older], &self.states[newer]);
        if !(older.can_be_hit() & newer.can_be_hit()) {
            return [older, newer].into_iter().find(|state| state.can_be_hit()).map(|state| state.bound(rigs));
        }
        let (from, to) = (older.bound(rigs), newer.bound(rigs));
        if matches!(older.kind, PoseKind::Parts(_)) {
            return Some(from.spanning(to));
        }
        // As the root turns, the centre swings on an arc, which strays from its chord by at most half of it.
        let swing = (from.centre - older.root.position).distance(to.centre - newer.root.position);
        Some(from.spanning(to).grown(swing))
    }
}

/// With the explicit parts that it has staged, if it has any.
#[inline(always)]
fn read_form<'a>(
    pose: &Pose,
    rig: &BuiltRig,
    pages: &'a mut PartPages,
) -> Result<Option<(PoseKind, &'a [TransformsX4])>> {
    let count = rig.hitboxes.len();
    let kind = match pose.posture {
        Posture::Stance(stance) if stance as usize >= rig.stances.len() => {
            return Err(error!(NotFound, "pose.stance", "the player's rig has no stance number {stance}"));
        }
        Posture::Parts(numbers) if numbers.len() != count * PART_LENGTH => {
            let (needed, given) = (count * PART_LENGTH, numbers.len());
            return Err(error!(InvalidValue, "pose.parts", "needs {needed} numbers, 7 for each hitbox, not {given}"));
        }
        Posture::Stance(stance) if !pose.emoting => Some(PoseKind::Stance(stance as u16)),
        Posture::Parts(numbers) if !pose.emoting => {
            let groups = pages.stage(rig.reaches.len());
            let is_usable = parts::read(groups, numbers.as_chunks().0);
            return Ok(is_usable.then(|| (PoseKind::Parts(parts::bound(groups, &rig.reaches)), &*groups)));
        }
        Posture::Animated(animation) if !pose.emoting => rig.skeleton.state_of(&animation)?.map(PoseKind::Animated),
        _ => Some(PoseKind::Stance(STANDING)),
    };
    Ok(kind.map(|kind| (kind, &[][..])))
}
