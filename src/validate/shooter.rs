//! What the checks remember of a player from one claim to the next.

use super::aim::{self, ShotAim};
use super::camera;
use super::check_log::{Check, Checks};
use super::claim::{ShotClaim, ShotRequest};
use super::input::{CheckInput, Muzzle};
use super::inventory::Inventory;
use super::lead::LeadAudit;
use super::origin::OriginCheck;
use super::reach::{self, Reach};
use super::rejection::{RejectReason, Rejection, Violation};
use super::sequence::{SequenceSnapshot, Sequences};
use super::time::{Arrival, Times};
use super::view_delay::{InferredView, ViewDelay};
use crate::game::GameState;
use crate::history::geometry::GeometryScratch;
use crate::types::IS_SLIM;
use crate::types::config::Config;
use crate::types::math;

/// What the host has said of a player.
#[derive(Clone, Copy, Default)]
pub struct ShooterSettings {
    /// The server runs this one, so it is neither validated nor watched.
    pub is_npc: bool,
    pub round_trip_ms: Option<f64>,
    pub max_speed_studs: Option<f32>,
    pub max_aim_step_degrees: Option<f32>,
    /// A higher top speed that they had, and the last tick at which. Shots that were fired before then are judged by it.
    pub earlier_speed: Option<(f32, f64)>,
    /// Top speeds in place of their own, and until when. Where they overlap, the faster counts.
    pub allowances: [Option<(f32, f64)>; 2],
}

impl ShooterSettings {
    pub fn set_max_speed(&mut self, studs: f32, game: &GameState) {
        if studs < self.max_speed_studs.unwrap_or(game.config.max_speed_studs) {
            let since_ms = game.now_ms() - game.config.longest_rewind_ms();
            self.earlier_speed = Some((self.max_speed_since(since_ms, &game.config), game.now_ms()));
        }
        self.max_speed_studs = Some(studs);
    }

    pub fn allow(&mut self, studs: f32, for_ms: f64, game: &GameState) {
        let since_ms = game.now_ms() - game.config.longest_rewind_ms();
        self.earlier_speed = Some((self.max_speed_since(since_ms, &game.config), game.now_ms()));
        let left = |one: Option<(f32, f64)>| one.map_or(0.0, |one| f64::from(one.0) * (one.1 - game.now_ms()));
        let [first, second] = self.allowances;
        self.allowances =
            [Some((studs, game.now_ms() + for_ms)), if left(first) >= left(second) { first } else { second }];
    }

    /// Their top speed until the next tick, in world units a millisecond.
    pub fn speed(&self, game: &GameState) -> f32 {
        let allowed =
            self.allowances.iter().flatten().filter(|one| game.now_ms() < one.1).map(|one| one.0).reduce(math::max);
        0.001 * game.config.length(allowed.or(self.max_speed_studs).unwrap_or(game.config.max_speed_studs))
    }

    #[inline]
    fn max_speed_since(&self, time_ms: f64, config: &Config) -> f32 {
        let since = |speed: Option<(f32, f64)>| speed.filter(|speed| time_ms < speed.1).map_or(0.0, |speed| speed.0);
        let other = self.allowances.map(since).into_iter().fold(since(self.earlier_speed), math::max);
        math::max(self.max_speed_studs.unwrap_or(config.max_speed_studs), other)
    }
}

#[derive(Default)]
pub struct Shooter {
    pub settings: ShooterSettings,
    pub inventory: Inventory,
    pub lead: LeadAudit,
    pub reach: Option<Reach>,
    /// The furthest from their eye that a shot of theirs has had its camera.
    pub camera_distance: f32,
    view_delay: ViewDelay,
    sequences: Sequences,
    round_trip_at_last_shot_ms: f64,
    last_aim: Option<ShotAim>,
}

/// As much of a shooter as one claim depends on.
#[derive(Clone, Default)]
pub struct ShooterSnapshot {
    pub settings: ShooterSettings,
    pub inventory: Inventory,
    pub sequences: SequenceSnapshot,
    pub round_trip_at_last_shot_ms: f64,
    pub last_aim: Option<ShotAim>,
    /// Their origins may not lead their record.
    pub is_distrusted: bool,
    pub reach: Option<Reach>,
}

impl From<ShooterSnapshot> for Shooter {
    fn from(snapshot: ShooterSnapshot) -> Self {
        let ShooterSnapshot { settings, inventory, sequences, round_trip_at_last_shot_ms, last_aim, reach, .. } =
            snapshot;
        let (lead, sequences) = (LeadAudit::restored(snapshot.is_distrusted), sequences.into());
        let (camera_distance, view_delay) = Default::default();
        Self {
            settings,
            inventory,
            lead,
            reach,
            camera_distance,
            view_delay,
            sequences,
            round_trip_at_last_shot_ms,
            last_aim,
        }
    }
}

impl Shooter {
    pub fn new(settings: ShooterSettings, inventory: Inventory) -> Self {
        Self { settings, inventory, ..Self::default() }
    }

    /// Writes over a snapshot, for a claim with this sequence number.
    #[inline(always)]
    pub fn snapshot(&self, sequence: u64, config: &Config, snapshot: &mut ShooterSnapshot) {
        self.inventory.copy_to(&mut snapshot.inventory);
        let sequence = self.sequences.unwrapped(sequence, config);
        (snapshot.is_distrusted, snapshot.reach) = (self.lead.is_distrusted(), self.reach);
        (snapshot.settings, snapshot.sequences) = (self.settings, self.sequences.snapshot(sequence));
        (snapshot.round_trip_at_last_shot_ms, snapshot.last_aim) = (self.round_trip_at_last_shot_ms, self.last_aim);
    }

    pub fn highest_sequence(&self, config: &Config) -> Option<u64> {
        self.sequences.highest().map(|highest| highest & config.last_sequence())
    }

    /// Uses up the claim's sequence number, and bounds its time.
    #[inline]
    pub(super) fn check_time(
        &mut self,
        game: &GameState,
        request: &ShotRequest,
        checks: Checks,
        times: &mut Times,
    ) -> Result<(), Rejection> {
        let (&ShotRequest { claim, received_ms, .. }, config, timeline) =
            (request, &game.config, game.history.timeline());
        checks.made(Check::History);
        if IS_SLIM || self.settings.is_npc || timeline.newest_ms().is_none() {
            *times = Times::trusting(claim, received_ms, timeline).ok_or(RejectReason::NoHistory)?;
            return Ok(());
        }
        let sequence = self.sequences.unwrapped(claim.sequence, config);
        checks.measured(Check::Sequence, self.sequences.lateness(sequence) as f64, config.reorder_window);
        let floor_ms = self.sequences.take(sequence, config.reorder_window)?;
        let arrival = self.arrival(sequence, received_ms, floor_ms);
        self.round_trip_at_last_shot_ms = arrival.round_trip_ms.unwrap_or(0.0);
        let Some(found) = self.times(game, claim, &arrival, request.inferred_view, checks) else {
            return Err(RejectReason::NoHistory.into());
        };
        *times = found;
        if let Some(view) = &times.inferred {
            self.view_delay.learn(view, &arrival);
        }
        self.sequences.note(sequence, times);
        Ok(())
    }

    /// `known` is the view that a replay was inferred to have.
    #[inline(always)]
    fn times(
        &self,
        game: &GameState,
        claim: &ShotClaim,
        arrival: &Arrival,
        known: Option<InferredView>,
        checks: Checks,
    ) -> Option<Times> {
        if known.is_some() || self.view_delay.applies_to(claim) {
            return self.inferred_times(game, claim, arrival, known, checks);
        }
        Times::bound(claim, arrival, &game.config, game.history.timeline(), checks)
    }

    #[inline(never)]
    fn inferred_times(
        &self,
        game: &GameState,
        claim: &ShotClaim,
        arrival: &Arrival,
        known: Option<InferredView>,
        checks: Checks,
    ) -> Option<Times> {
        let (config, timeline) = (&game.config, game.history.timeline());
        let by_clock = Times::bound(claim, &arrival.alone(), config, timeline, Checks::default())?;
        match known.or_else(|| self.view_delay.infer(game, claim, arrival, by_clock.moment.time_ms)) {
            Some(view) => by_clock.with_view(view, arrival, config, timeline, checks),
            None => Times::bound(claim, arrival, config, timeline, checks),
        }
    }

    /// How far behind its arrival a shot's view is, once `seen` has shown that.
    pub fn view_delay_ms(&self) -> Option<f64> {
        Some(self.view_delay.learned_ms()? + self.settings.round_trip_ms.unwrap_or(0.0))
    }

    /// What `check_time` would find, with nothing used up. What is unusable in the claim is taken as left out.
    pub fn peek_times(&self, game: &GameState, claim: &ShotClaim, received_ms: f64) -> Option<Times> {
        let (config, timeline, usable) = (&game.config, game.history.timeline(), |ms: &f64| math::is_time(*ms));
        let (view_time_ms, client_time_ms) = (claim.view_time_ms.filter(usable), claim.client_time_ms.filter(usable));
        let seen = claim.seen.filter(|seen| math::is_point(seen.position));
        let claim = &ShotClaim { view_time_ms, client_time_ms, seen, ..*claim };
        if self.settings.is_npc {
            return Times::trusting(claim, received_ms, timeline);
        }
        let is_numbered = claim.sequence <= config.last_sequence();
        let sequence = if is_numbered { self.sequences.unwrapped(claim.sequence, config) } else { u64::MAX };
        let arrival = self.arrival(sequence, received_ms, self.sequences.floor_ms(sequence));
        self.times(game, claim, &arrival, None, Checks::default())
    }

    #[inline(always)]
    fn arrival(&self, sequence: u64, received_ms: f64, floor_ms: f64) -> Arrival {
        let (round_trip_ms, ceiling_ms) = (self.settings.round_trip_ms, self.sequences.ceiling_ms(sequence));
        let latency_growth_ms = round_trip_ms.unwrap_or(0.0) - self.round_trip_at_last_shot_ms;
        let hold_ms = self.sequences.hold_ms(sequence);
        Arrival {
            sequence,
            received_ms,
            round_trip_ms,
            floor_ms,
            hold_ms,
            ceiling_ms,
            latency_growth_ms,
            excused_ms: 0.0,
        }
    }

    #[inline]
    pub(super) fn max_aim_step_degrees(&self, input: &CheckInput) -> f32 {
        self.settings.max_aim_step_degrees.unwrap_or(input.config.max_aim_step_degrees)
    }

    /// Checks the origin, the camera and the aim, and tells the muzzle what they found. A shot that stands may still
    /// raise a signal.
    #[inline]
    pub(super) fn check_muzzle(
        &mut self,
        input: &CheckInput,
        muzzle: &mut Muzzle,
        scratch: &mut GeometryScratch,
    ) -> Result<Option<Violation>, Rejection> {
        let config = input.config;
        self.reach.as_ref().map_or(Ok(()), |reach| reach::check(input, reach, muzzle, scratch))?;
        let top_speed = 0.001 * config.length(self.settings.max_speed_since(input.times.earliest_fire_ms, config));
        let may_lead = !self.lead.is_distrusted();
        let placed = OriginCheck { input, muzzle, top_speed, may_lead }.run(scratch).and_then(|origin| {
            input
                .claim
                .camera
                .map_or(Ok(origin), |camera| camera::check(input, camera, top_speed, scratch).map(|()| origin))
        });
        scratch.unpin();
        let gap = match placed {
            Ok(origin) => Some(origin.gap),
            Err(why) => (why.reason == RejectReason::OriginTooFar && !may_lead).then_some(why.measured as f32),
        };
        let violation = gap.filter(|_| config.origin_lead_ms > 0.0).and_then(|gap| self.lead.note(input, muzzle, gap));
        muzzle.place(placed.map_err(|why| Rejection { violation: why.violation.or(violation), ..why })?, config);
        let (shot, limit) = (ShotAim::of(input, muzzle.ray.direction), self.max_aim_step_degrees(input));
        aim::check(input, &shot, self.last_aim.as_ref(), limit)?;
        if let Some(camera) = input.claim.camera {
            self.camera_distance = math::max(self.camera_distance, camera.distance(muzzle.ray.origin - muzzle.offset));
            muzzle.max_turn_degrees = aim::turn_left(input, &shot, limit);
        }
        self.sequences.note_accepted(input.times.sequence);
        self.last_aim = Some(shot);
        Ok(violation)
    }
}
