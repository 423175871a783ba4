//! From evidence to a file, with as much of the level as decides the shot or helps to picture it.

use super::extract::Evidence;
use super::extract::region::NEARBY_STUDS;
use super::format::file::{self, CAPTURE};
use super::format::level::Level;
use super::replay::replayed::{Replayed, TracedShot};
use crate::engine::Engine;
use crate::geometry::level::{self, Filter};
use crate::geometry::ray::{Cast, Ray};
use crate::types::blocks::Blocks;
use crate::types::error::Result;
use crate::types::math;
use alloc::{sync::Arc, vec::Vec};
use glam::Vec3;

/// Geometry that only serves the picture is added up to this size of file, and at most this many pieces.
const USUAL_BYTES: usize = 15_900;
const MOST_SURROUNDINGS: usize = 384;
/// How far from a shot that geometry is looked for.
const SURROUNDINGS_STUDS: f32 = 8.0 * NEARBY_STUDS;

/// The shot is judged once more against the whole level, to find the geometry that decides it.
pub fn capture(engine: &Engine, level: &Arc<level::Level>, evidence: &Evidence) -> Result<Vec<u8>> {
    let (geometry, mut deciding) = (engine.history().geometry(), Vec::new());
    let removed = geometry.removed().first(evidence.removed_solids);
    let replayed = Replayed::noting_queries(&evidence.capture, level.clone(), removed)?;
    let removed = replayed.engine.history().geometry().removed();
    for query in replayed.engine.level_queries() {
        level.deciding(
            Cast { ray: &query.ray, range: query.range, radius: query.radius },
            query.passes_through,
            Filter { removed, blocks: query.blocks },
            &mut deciding,
        );
    }
    if let Some(traced) = &replayed.traced {
        let (pierces, filter) = (traced.weapon.penetration.is_some(), Filter { removed, blocks: Blocks::SHOTS });
        for (ray, range) in lines_for_other_settings(&replayed, traced) {
            level.deciding(Cast::line(&ray, range), pierces, filter, &mut deciding);
        }
    }
    let line = replayed
        .traced
        .as_ref()
        .map(|traced| (traced.aim, traced.ends.iter().map(|end| end.distance).fold(0.0, math::max)));
    let place = evidence
        .capture
        .attack
        .as_ref()
        .and(replayed.request.claim.origin)
        .map(|origin| (Ray { origin, direction: Vec3::Y }, 0.0));
    let radius = engine.config().length(SURROUNDINGS_STUDS);
    let mut surroundings = line
        .or(place)
        .map_or(Vec::new(), |(ray, range)| level.surroundings(Cast { ray: &ray, range, radius }, removed));
    surroundings.truncate(MOST_SURROUNDINGS);
    let capture = file::encode(&evidence.capture);
    loop {
        let excerpt = file::encode(&Level::from(level.excerpt(&[&deciding[..], &surroundings].concat())));
        if surroundings.is_empty() || capture.len() + excerpt.len() <= USUAL_BYTES {
            return CAPTURE.seal(&[&capture, &excerpt]);
        }
        surroundings.truncate(2 * surroundings.len() / 3);
    }
}

/// Under other settings a ray may pass whom it hit, and a check that was never reached may look along the eye's lines.
fn lines_for_other_settings(replayed: &Replayed, traced: &TracedShot) -> Vec<(Ray, f32)> {
    let (claim, eye) =
        (&replayed.request.claim, replayed.engine.history().track(replayed.request.shooter.slot()).now().eye);
    let sights = [claim.origin, claim.camera].into_iter().flatten().filter_map(|point| Ray::between(eye, point));
    traced.rays.iter().map(|&ray| (ray, traced.weapon.range)).chain(sights).collect()
}
