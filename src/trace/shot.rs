//! A claim that passed every check, with all that its trace needs, so that the trace can wait.

use super::blows::Attacker;
use crate::game::{GameState, Revision};
use crate::history::timeline::Moment;
use crate::types::config::Config;
use crate::types::id::{PlayerHandle, TeamKey, WeaponIndex};
use crate::types::weapon::{Spread, Weapon};
use crate::validate::ValidShot;
use crate::validate::claim::{ClaimedRay, ShotRequest};
use crate::validate::input::Muzzle;
use crate::validate::time::Times;
use alloc::{borrow::ToOwned, vec::Vec};
use glam::Vec3;

/// What a hit is scored and credited by.
#[derive(Clone, Copy, Default)]
pub struct ShotSource {
    pub shooter: PlayerHandle,
    pub shot: u64,
    pub sequence: u64,
    pub weapon: WeaponIndex,
    pub revision: Revision,
    pub damage_scale: f64,
    /// The shooter's when they fired.
    pub team: TeamKey,
}

/// Where geometry that only the host knows stops a ray.
#[derive(Clone, Copy)]
pub struct Occlusion {
    pub ray: u32,
    pub distance: f32,
    /// Of the surface, if the host gave it. A projectile can then bounce off.
    pub normal: Option<Vec3>,
}

impl Occlusion {
    #[inline]
    pub fn hides(&self, ray: u32, distance: f32) -> bool {
        self.ray == ray && self.distance <= distance
    }
}

#[derive(Default)]
pub struct Shot {
    pub source: ShotSource,
    pub muzzle: Muzzle,
    /// Only of a blow.
    pub attacker: Attacker,
    pub camera: Option<Vec3>,
    pub moment: Moment,
    /// For a shot that waits: the moments about its own, as they were on its arrival.
    pub around: Option<[Moment; 2]>,
    pub requested_ms: f64,
    pub fired_ms: f64,
    pub earliest_fire_ms: f64,
    pub claims_origin: bool,
    /// Neither the claim nor the pose said which way it goes.
    pub lacks_aim: bool,
    pub time_was_honoured: bool,
    /// The shooter has had all the granted hits that lag or spread can excuse.
    pub is_favor_withheld: bool,
    /// Its time was moved by more than a tick, since it was older than the window.
    pub was_stale: bool,
    pub seed: f64,
    pub spread_scale: f32,
    pub wants_impacts: bool,
    pub target: Option<PlayerHandle>,
    pub claims_rays: bool,
    pub rays: Vec<ClaimedRay>,
    /// The host's own rays, if it gave any.
    pub directions: Vec<Vec3>,
    /// Those whom the host named, and then so many team-mates.
    pub ignore: Vec<PlayerHandle>,
    pub passed_team_mates: usize,
    /// Those that the host gave while the shot waited.
    pub occlusions: Vec<Occlusion>,
}

impl Shot {
    /// Becomes another shot, and keeps its lists' room. The checks have written its muzzle.
    #[inline(always)]
    pub fn set(&mut self, number: u64, request: &ShotRequest, times: &Times, valid: &ValidShot, game: &GameState) {
        let (config, weapon) = (&game.config, valid.weapon);
        let &ShotRequest { shooter, claim, options, .. } = request;
        let (sequence, damage_scale) = (times.sequence, options.damage_scale);
        let revision = game.weapons.revision(weapon);
        self.source =
            ShotSource { shooter, shot: number, sequence, weapon, revision, damage_scale, team: TeamKey::NONE };
        self.camera = claim.camera;
        (self.moment, self.around, self.requested_ms) = (times.moment, None, times.requested_ms);
        (self.time_was_honoured, self.was_stale) =
            (times.is_honoured(config), times.stale.is_some() && !times.is_honoured(config));
        (self.spread_scale, self.wants_impacts) = (options.spread_scale, options.impacts);
        (self.target, self.claims_rays) = (claim.target, claim.rays.is_some());
        claim.rays.unwrap_or_default().clone_into(&mut self.rays);
        options.ignore.clone_into(&mut self.ignore);
        options.directions.unwrap_or_default().clone_into(&mut self.directions);
        (self.fired_ms, self.claims_origin, self.passed_team_mates) = (times.fired_ms, claim.origin.is_some(), 0);
        self.lacks_aim = claim.direction.is_none() && game.history.track(shooter.slot()).now().known_aim().is_none();
        self.earliest_fire_ms = times.earliest_fire_ms;
        self.occlusions.clear();
        if game.weapons[revision].volume.is_some() {
            self.attacker = Attacker::of(game, self);
        }
    }

    #[inline(always)]
    pub fn ray_count(&self, weapon: &Weapon) -> u32 {
        if self.directions.is_empty() {
            weapon.pattern().map_or(1, |spread| spread.count)
        } else {
            self.directions.len() as u32
        }
    }

    /// The weapon's spread, if it is this shot's and no client can know its pattern.
    #[inline(always)]
    pub fn secret_cone(&self, weapon: &Weapon, config: &Config) -> Option<Spread> {
        let cone = weapon.secret_cone(config).filter(|_| self.directions.is_empty())?;
        Some(Spread { degrees: cone.degrees * self.muzzle.recoil.spread_scale, ..cone })
    }

    /// Whom the claim says that it hit.
    #[inline(always)]
    pub fn targets(&self) -> impl Iterator<Item = PlayerHandle> {
        self.target.into_iter().chain(self.rays.iter().filter_map(|ray| ray.target))
    }
}
