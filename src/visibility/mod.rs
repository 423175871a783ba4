//! Whom each player's snapshots must hold. It errs towards sending.
//!
//! Rays go from where an eye could get to, to where a body could be. Their pattern turns from tick to tick, and whoever
//! is found is kept for a while, so a few rays each time do the work of many.

mod cover;
mod samples;

use crate::game::GameState;
use crate::history::timeline::Moment;
use crate::trace::sight::LineOfSight;
use crate::trace::tracer::Scratch;
use crate::types::id::PlayerHandle;
use crate::types::math;
use alloc::{boxed::Box, vec::Vec};
use cover::Cover;
use glam::Vec3;
pub use samples::Viewer;
use samples::{Outline, Ring, Viewpoints};

/// How long someone is kept after they were last found, beyond a snapshot's interval. For the first part of that they
/// are not looked for again.
const KEPT_MS: f64 = 300.0;
const TRUSTED_MS: f64 = 120.0;
const EDGES: usize = 4;
/// In a larger world the cover of every pair would take too much memory.
const MOST_SLOTS_WITH_COVER: usize = 256;
const LINE_SAMPLES: u32 = 32;
const BISECTIONS: u32 = 6;

#[derive(Default)]
struct Pair {
    players: [PlayerHandle; 2],
    found_ms: Option<f64>,
    /// The target's. Keeping someone across a teleport would give away where they went.
    teleport_count: u16,
    /// Of the ray that last got through: its ends, from the eye and from the body's middle.
    last_ray: [Vec3; 2],
    /// Which edge of an outline it went to, if it did.
    last_edge: usize,
    cover: Option<Box<Cover>>,
}

#[derive(Default)]
pub struct Visibility {
    /// By the viewer's slot, and then by the target's.
    pairs: Vec<Vec<Pair>>,
    /// By slot.
    outlines: Vec<Outline>,
    viewpoints: Viewpoints,
    ring: Ring,
    visible: Vec<PlayerHandle>,
}

impl Visibility {
    /// In the order of their slots. `is_known` gives those whom the viewer is told of anyway.
    pub fn visible_to(
        &mut self,
        game: &GameState,
        viewer: &Viewer,
        is_known: &dyn Fn(usize) -> bool,
        scratch: &mut Scratch,
    ) -> &[PlayerHandle] {
        let (history, now_ms, slots) = (&game.history, game.now_ms(), game.history.slots());
        let moment = history.timeline().moment(f64::INFINITY).filter(|_| history.track(viewer.slot).now().exists);
        self.pairs.resize_with(slots, Vec::new);
        self.pairs[viewer.slot].resize_with(slots, Pair::default);
        self.outlines.resize_with(slots, Outline::default);
        self.ring.turn(game);
        let mut has_viewpoints = false;
        self.visible.clear();
        for slot in (0..slots).filter(|&slot| history.slot(history.handle(slot)).is_some()) {
            let (pair, players) =
                (&mut self.pairs[viewer.slot][slot], [viewer.slot, slot].map(|at| history.handle(at)));
            let teleport_count = history.track(slot).now().teleport_count;
            if (pair.players, pair.teleport_count) != (players, teleport_count) {
                *pair = Pair { players, teleport_count, ..Pair::default() };
            }
            let is_due =
                !is_known(slot) && !pair.was_found_within(TRUSTED_MS, now_ms) && history.track(slot).now().exists;
            if let Some(moment) = moment.filter(|_| is_due) {
                if !core::mem::replace(&mut has_viewpoints, true) {
                    self.viewpoints.place(game, viewer, &moment, &self.ring, &mut scratch.geometry);
                }
                self.outlines[slot].place(game, slot, &moment, &self.ring, scratch);
                if pair.looks(game, &moment, &self.viewpoints, &self.outlines[slot], scratch) {
                    pair.found_ms = Some(now_ms);
                }
            }
            if is_known(slot) || pair.was_found_within(KEPT_MS + 1000.0 / game.config.snapshot_rate_hz, now_ms) {
                self.visible.push(players[1]);
            }
        }
        &self.visible
    }

    /// From the first point of a line that is in sight to the last.
    pub fn visible_part(
        &mut self,
        game: &GameState,
        viewer: &Viewer,
        [from, to]: [Vec3; 2],
        scratch: &mut Scratch,
    ) -> Option<[Vec3; 2]> {
        let history = &game.history;
        let moment = history.timeline().moment(f64::INFINITY).filter(|_| history.track(viewer.slot).now().exists)?;
        self.ring.turn(game);
        // Only a camera's places count: a line that shows a moment late spoils nothing.
        self.viewpoints.place(game, &Viewer { speed: 0.0, ..*viewer }, &moment, &self.ring, &mut scratch.geometry);
        // An end is often on a wall.
        let inset = math::min(0.5, 4.0 * game.config.epsilon() / from.distance(to));
        let mut span: Option<[f32; 2]> = None;
        for &eye in &self.viewpoints.points {
            let mut sight = LineOfSight::new(history.geometry(), &moment, eye, &mut scratch.geometry);
            let mut sees = |share: f32| sight.sees(math::lerp(from, to, math::clamp(share, inset, 1.0 - inset)));
            let shares = (0..=LINE_SAMPLES).map(|at| at as f32 / LINE_SAMPLES as f32);
            let Some(first) = shares.clone().chain([math::nearest_fraction(from, to, eye)]).find(|&at| sees(at)) else {
                continue;
            };
            let last = shares.rev().take_while(|&at| at > first).find(|&at| sees(at)).unwrap_or(first);
            let [first, last] = [(first, -1.0), (last, 1.0)].map(|(seen, way): (f32, f32)| {
                (1..=BISECTIONS).fold(seen, |seen, halvings| {
                    let further = seen + way / (LINE_SAMPLES << halvings) as f32;
                    if (0.0..=1.0).contains(&further) && sees(further) { further } else { seen }
                })
            });
            span = Some(span.map_or([first, last], |span| [math::min(span[0], first), math::max(span[1], last)]));
        }
        span.map(|span| span.map(|at| if at == 1.0 { to } else { math::lerp(from, to, at) }))
    }
}

impl Pair {
    fn was_found_within(&self, span_ms: f64, now_ms: f64) -> bool {
        self.found_ms.is_some_and(|ms| now_ms - ms <= span_ms)
    }

    fn looks(
        &mut self,
        game: &GameState,
        moment: &Moment,
        viewpoints: &Viewpoints,
        outline: &Outline,
        scratch: &mut Scratch,
    ) -> bool {
        let (geometry, mut unkept) = (game.history.geometry(), None);
        let was_in_sight = self.was_found_within(KEPT_MS, game.now_ms());
        let Self { cover, last_ray, last_edge, .. } = self;
        let is_kept = game.history.slots() <= MOST_SLOTS_WITH_COVER;
        let cover = if is_kept { &mut **cover.get_or_insert_default() } else { unkept.insert(Cover::default()) };
        cover.revise(geometry.removed().count());
        let (eyes, points) = (&viewpoints.points[..], outline.points());
        let (middle, all) = (points[0], (1 << eyes.len()) - 1);
        // The faces of someone who was in sight a moment ago are out of date.
        let open = if was_in_sight { all } else { cover.open_eyes(eyes, &outline.hull) };
        if open == 0 {
            return false;
        }
        let mut look = |scratch: &mut Scratch| {
            let (mut has_met_solid, mut untried) = (false, open);
            // The viewpoint and the point that are nearest to the last good ray's go first.
            let [first_eye, first_point] = [(eyes, eyes[0] + last_ray[0]), (points, middle + last_ray[1])]
                .map(|(points, near)| (0..points.len()).min_by_key(|&at| points[at].distance_squared(near).to_bits()));
            for (at, eye) in turned(eyes, first_eye) {
                if untried >> at & 1 == 0 {
                    continue;
                }
                untried ^= 1 << at;
                let mut sight = LineOfSight::new(geometry, moment, eye, &mut scratch.geometry);
                sight.recall(cover.faces());
                if let Some((_, point)) = turned(points, first_point).find(|&(_, point)| sight.sees(point)) {
                    *last_ray = [eye - eyes[0], point - middle];
                    return Ok(());
                }
                // The eye tries its edges as they are, and where the eye is heading as they will be. Elsewhere they take turns.
                let (count, start) =
                    (outline.edge_count(), EDGES * (at + game.history.timeline().serial() as usize % 997));
                let edges = if at < 2 { at * count / 2..(at + 1) * count / 2 } else { start..start + EDGES };
                let mut edges = [*last_edge]
                    .into_iter()
                    .chain(edges)
                    .filter_map(|edge| if edge < count { Some(edge) } else { edge.checked_rem(count) });
                let side = math::unit((middle - eye).cross(Vec3::Y)).unwrap_or(Vec3::X);
                if let Some(edge) = edges.find(|&edge| sight.sees(outline.edge(edge, side))) {
                    (*last_ray, *last_edge) = ([eye - eyes[0], Vec3::ZERO], edge);
                    return Ok(());
                }
                has_met_solid |= sight.has_met_solid();
                for face in sight.found() {
                    cover.add(face);
                    // A face that is kept has its turn at the next look.
                    if !is_kept {
                        untried ^= cover::hidden_eyes(face, eyes, untried, &outline.hull);
                    }
                }
            }
            Err(has_met_solid)
        };
        match look(scratch) {
            Err(true) if geometry.pin_ahead(game.history.timeline(), samples::lead_ms(game), &mut scratch.geometry) => {
                let is_found = look(scratch).is_ok();
                scratch.geometry.unpin();
                is_found
            }
            found => found.is_ok(),
        }
    }
}

/// Each with its index, from `first` on and round again.
fn turned(points: &[Vec3], first: Option<usize>) -> impl Iterator<Item = (usize, Vec3)> {
    let first = first.unwrap_or(0);
    (first..points.len()).chain(0..first).map(|at| (at, points[at]))
}
