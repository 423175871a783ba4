//! Whether a shot starts where the shooter's muzzle has lately been, with no wall in between.

use super::check_log::Check;
use super::input::{CheckInput, Muzzle, Origin};
use super::rejection::{RejectReason, Rejection, Signal};
use crate::geometry::ray::Ray;
use crate::history::eye_path::Waypoint;
use crate::history::geometry::GeometryScratch;
use crate::history::rider::Rider;
use crate::types::math::{self, AimFrame};
use glam::Vec3;

/// How long a command may wait on the server to be played, besides its batch's delay.
const PLAYOUT_MS: f64 = 75.0;

/// The point of the muzzle's path, between two waypoints, that is nearest to the origin.
#[derive(Clone, Copy)]
struct Approach {
    eye: Vec3,
    muzzle: Vec3,
    gap: f32,
    pages: [usize; 2],
    time_ms: f64,
}

impl Approach {
    #[inline(always)]
    fn new(origin: Vec3, ends: [Waypoint; 2], offsets: [Vec3; 2]) -> Self {
        let [from, to] = ends;
        let (start, end) = (from.eye + offsets[0], to.eye + offsets[1]);
        let along = math::nearest_fraction(start, end, origin);
        let muzzle = math::lerp(start, end, along);
        let pages = [if along < 1.0 { from.page } else { to.page }, if along > 0.0 { to.page } else { from.page }];
        let time_ms = from.time_ms + (to.time_ms - from.time_ms) * f64::from(along);
        Self { eye: math::lerp(from.eye, to.eye, along), muzzle, gap: muzzle.distance(origin), pages, time_ms }
    }
}

pub struct OriginCheck<'a> {
    pub input: &'a CheckInput<'a>,
    pub muzzle: &'a Muzzle,
    /// In world units a millisecond.
    pub top_speed: f32,
    /// Whether an origin may be ahead of the record.
    pub may_lead: bool,
}

impl OriginCheck<'_> {
    /// The solids that it pins stay so, for the camera's check.
    #[inline(always)]
    pub fn run(&self, scratch: &mut GeometryScratch) -> Result<Origin, Rejection> {
        let tolerance = self.input.config.length(self.input.config.origin_tolerance_studs)
            + if self.may_lead { self.lead() } else { 0.0 };
        if let Some(died_ms) = self.input.track().changes.died_ms {
            self.check_near_death(died_ms, tolerance)?;
        }
        // Nearly every origin is near enough to the latest pose.
        let latest = self.approach([Waypoint::latest(self.input.track(), self.input.history.timeline().frames()); 2]);
        if latest.gap <= tolerance
            && let (origin, true) = self.place(&latest, scratch)
            && self.sees(origin.eye, self.muzzle.ray, scratch)
        {
            self.note(latest.gap, tolerance);
            return Ok(origin);
        }
        self.search_path(tolerance, scratch)
    }

    #[inline(never)]
    fn search_path(&self, tolerance: f32, scratch: &mut GeometryScratch) -> Result<Origin, Rejection> {
        let (mut nearest_gap, mut blocked, mut leaning) = (f32::MAX, None, false);
        let mut later: Option<Waypoint> = None;
        let recorded = self.input.path().map(|waypoint| {
            let joined = later.replace(waypoint).filter(|later| later.teleport_count == waypoint.teleport_count);
            self.approach([joined.unwrap_or(waypoint), waypoint])
        });
        for approach in recorded.chain(core::iter::once_with(|| self.extrapolated()).flatten()) {
            nearest_gap = math::min(nearest_gap, approach.gap);
            if approach.gap <= tolerance {
                let (origin, eye_is_sound) = self.place(&approach, scratch);
                if eye_is_sound && self.sees(origin.eye, self.muzzle.ray, scratch) {
                    self.note(approach.gap, tolerance);
                    return Ok(origin);
                }
                let true_muzzle = Ray { origin: approach.muzzle + (origin.eye - approach.eye), ..self.muzzle.ray };
                leaning |= !eye_is_sound || !self.sees(origin.eye, true_muzzle, scratch);
                blocked = blocked.filter(|best: &Approach| best.gap <= approach.gap).or(Some(approach));
            }
        }
        self.note(blocked.map_or(nearest_gap, |approach| approach.gap), tolerance);
        let Some(approach) = blocked else { return Err(self.too_far(nearest_gap, tolerance)) };
        let rejection = self.in_geometry(&approach, leaning, scratch);
        self.trailing_a_carrier(&approach, scratch).ok_or(rejection)
    }

    /// A client that moves itself stands on a platform as it draws that. So its record trails the platform's by a time
    /// that nobody knows, and says nothing of which side of a rail it is on. The shot meets the platform as it was drawn.
    #[cold]
    fn trailing_a_carrier(&self, approach: &Approach, scratch: &mut GeometryScratch) -> Option<Origin> {
        let CheckInput { history, config, times, .. } = self.input;
        if !self.may_lead || config.origin_lead_ms == 0.0 {
            return None;
        }
        let (geometry, origin) = (history.geometry(), self.muzzle.ray.origin);
        let carrier = geometry.fastest_near(origin, &times.moment, config, scratch)?;
        let moved = self.input.track().displacement(&times.moment, &history.timeline().moment(f64::INFINITY)?)?;
        if moved.length() < 0.25 * geometry.motion_since(carrier, origin, &times.moment) {
            return None;
        }
        geometry.pin_away(carrier, history.timeline(), scratch);
        let is_clear =
            self.eye_is_sound(approach, Vec3::ZERO, scratch) && self.sees(approach.eye, self.muzzle.ray, scratch);
        scratch.unpin();
        is_clear.then_some(Origin { eye: origin - self.muzzle.offset, gap: approach.gap, rider: None })
    }

    /// Nobody can hit the dead, so their last shots must come from as near to where they died as the steps that were
    /// still on their way could take them.
    #[cold]
    fn check_near_death(&self, died_ms: f64, tolerance: f32) -> Result<(), Rejection> {
        let (CheckInput { config, times, history, .. }, track) = (self.input, self.input.track());
        let mut states = history.timeline().frames().iter().rev().map(|frame| track.at(frame.page));
        let Some(last) = states.find(|state| state.exists && state.alive) else { return Ok(()) };
        let late_ms = math::max(0.0, times.received_ms - died_ms) + config.input_delay_ms + PLAYOUT_MS;
        let (gap, reach) = (
            self.muzzle.ray.origin.distance(last.eye + self.muzzle.offset),
            tolerance + self.top_speed * late_ms as f32,
        );
        let is_from_life = || {
            self.input.path().any(|waypoint| track.at(waypoint.page).alive && self.approach([waypoint; 2]).gap <= reach)
        };
        if gap <= reach || is_from_life() {
            return Ok(());
        }
        self.note(gap, reach);
        Err(RejectReason::OriginTooFar.measuring(gap, reach))
    }

    /// A fall or a ride can outrun any top speed. So where the record is late, a fast player's path is carried on.
    #[cold]
    fn extrapolated(&self) -> Option<Approach> {
        let (now, velocity) = (self.input.path().next()?, self.input.velocity());
        let ahead = Waypoint { eye: now.eye + velocity * self.input.config.origin_lead_ms as f32, ..now };
        let is_fast =
            self.may_lead && self.input.config.origin_lead_ms > 0.0 && velocity.length() > 0.5 * self.top_speed;
        // Sight is still tested from where the eye is known to have been.
        is_fast.then(|| Approach { eye: now.eye, muzzle: now.eye + self.muzzle.offset, ..self.approach([ahead, now]) })
    }

    /// Puts the shooter on their path with the solids that were around them there, and says whether their eye is sound.
    #[inline(always)]
    fn place(&self, approach: &Approach, scratch: &mut GeometryScratch) -> (Origin, bool) {
        let geometry = self.input.history.geometry();
        let pinned = if geometry.has_moving_solids() { self.pin(approach, scratch) } else { None };
        let Some((rider, lead)) = pinned else {
            let origin = Origin { eye: approach.eye, gap: approach.gap, rider: None };
            return (origin, self.eye_is_sound(approach, Vec3::ZERO, scratch));
        };
        let passes_level = Ray::between(approach.eye, approach.eye + lead)
            .is_some_and(|(ray, length)| geometry.cast(None, &ray, length, scratch).is_some());
        (
            Origin { eye: approach.eye + lead, gap: approach.gap, rider: Some(rider) },
            !passes_level && self.eye_is_sound(approach, lead, scratch),
        )
    }

    #[inline(never)]
    fn pin(&self, approach: &Approach, scratch: &mut GeometryScratch) -> Option<(Rider, Vec3)> {
        let (CheckInput { history, config, times, .. }, origin) = (self.input, self.muzzle.ray.origin);
        scratch.unpin();
        let moment =
            history.timeline().moment(approach.time_ms).filter(|moment| moment.time_ms > times.moment.time_ms)?;
        let displacement = self.input.track().displacement(&times.moment, &moment).unwrap_or_default();
        let (track, gap) = (self.input.track(), origin - approach.muzzle);
        let (stored, is_pending) = (track.at(moment.newer), approach.pages[0] == track.now_page());
        let unrecorded =
            if is_pending && stored.blends_into(track.now()) { approach.eye - stored.eye } else { Vec3::ZERO };
        let rider = Rider { moment, eye: approach.eye, origin, gap, displacement, unrecorded };
        Some((rider, history.geometry().pin(&times.moment, &rider, config, scratch)?))
    }

    #[inline(always)]
    fn note(&self, gap: f32, tolerance: f32) {
        self.input.checks.measured(Check::Origin, gap, tolerance);
        if gap <= tolerance {
            self.input.checks.made(Check::OriginSight);
        }
    }

    /// How far the player may have got before the server hears of it.
    #[inline]
    fn lead(&self) -> f32 {
        self.top_speed * self.input.config.origin_lead_ms as f32
    }

    /// A client may hang its muzzle from the shot's direction or from its view, which differ if it aims at a crosshair.
    #[inline(always)]
    fn approach(&self, ends: [Waypoint; 2]) -> Approach {
        let (local, claimed) = (self.muzzle.local_offset, self.muzzle.offset);
        let by_claim = Approach::new(self.muzzle.ray.origin, ends, [claimed; 2]);
        let (Some(from), Some(to), true) = (ends[0].aim, ends[1].aim, local != Vec3::ZERO) else { return by_claim };
        let by_view =
            Approach::new(self.muzzle.ray.origin, ends, [from, to].map(|aim| AimFrame::new(aim, None).to_world(local)));
        if by_view.gap < by_claim.gap { by_view } else { by_claim }
    }

    #[inline(always)]
    fn sees(&self, eye: Vec3, ray: Ray, scratch: &mut GeometryScratch) -> bool {
        let (geometry, moment) = (self.input.history.geometry(), &self.input.times.moment);
        !geometry.encloses(moment, &ray, scratch) && geometry.is_clear(moment, eye, ray.origin, scratch)
    }

    /// A reported eye must not have been put through a wall.
    #[inline]
    fn eye_is_sound(&self, approach: &Approach, lead: Vec3, scratch: &mut GeometryScratch) -> bool {
        let (history, track) = (self.input.history, self.input.track());
        let pages = &approach.pages[usize::from(approach.pages[0] == approach.pages[1])..];
        pages.iter().filter(|&&page| track.at(page).eye_is_reported).all(|&page| {
            let (body, eye) = (track.eye_anchor(page, history.rigs()), track.at(page).eye);
            history.geometry().is_clear(&self.input.times.moment, body + lead, eye + lead, scratch)
        })
    }

    #[cold]
    fn in_geometry(&self, approach: &Approach, leaning: bool, scratch: &mut GeometryScratch) -> Rejection {
        let (geometry, moment) = (self.input.history.geometry(), &self.input.times.moment);
        let (line, distance) = Ray::between(approach.eye, self.muzzle.ray.origin).unwrap_or((self.muzzle.ray, 0.0));
        let room = geometry.cast(Some(moment), &line, distance, scratch).map_or(distance, |wall| wall.distance);
        // A player whose movement has not arrived yet may truly be round the corner.
        let explained = leaning || approach.gap <= self.lead();
        RejectReason::OriginInGeometry.measuring(distance, room).accusing(Signal::OriginInGeometry, !explained)
    }

    #[cold]
    fn too_far(&self, gap: f32, tolerance: f32) -> Rejection {
        let violation =
            self.input.beyond_reach(gap, tolerance, self.top_speed).map(|reach| Signal::FarOrigin.found(gap, reach));
        Rejection { violation, ..RejectReason::OriginTooFar.measuring(gap, tolerance) }
    }
}
