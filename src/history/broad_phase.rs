//! The broad phase: for each tick, swept bounds around everywhere that each thing has been since the tick before.
//! A ray is tested against these first, with no blending, and most things are never looked at.

use crate::geometry::lanes::{IS_ONE_AT_A_TIME, Lanes, Mask, Points, any_of_each, set_bits};
use crate::geometry::ray::{BallTest, Cast, ROUNDING, Ray};
use crate::types::bounds::{Bounds, NO_RADIUS};
use crate::types::math;
use alloc::{vec, vec::Vec};
use glam::Vec3;

/// Up to this many blocks, a shortlist and sorting cost more than they save.
const FEW: usize = 8;
/// More blocks than that are scanned so many at a time.
const UNROLLED: usize = 4;

#[derive(Clone, Copy)]
#[repr(align(16))]
struct BoundsX4 {
    centres: [[f32; 4]; 3],
    cylinder_radii: [f32; 4],
    radii: [f32; 4],
}

pub struct BroadPhase {
    pages: Vec<Vec<BoundsX4>>,
}

#[derive(Clone, Copy)]
pub struct Candidate {
    /// The ray cannot touch it before this distance.
    pub entry: f32,
    pub slot: u32,
}

pub struct Candidates {
    pub found: Vec<Candidate>,
    shortlist: [u8; 256],
    entries: [[f32; 4]; FEW],
}

impl Default for Candidates {
    fn default() -> Self {
        Self { found: Vec::new(), shortlist: [0; 256], entries: Default::default() }
    }
}

impl BroadPhase {
    pub fn new(pages: usize) -> Self {
        Self { pages: vec![Vec::new(); pages] }
    }

    pub fn make_room(&mut self, slots: usize) {
        let empty = BoundsX4 { centres: Default::default(), cylinder_radii: [NO_RADIUS; 4], radii: [NO_RADIUS; 4] };
        let blocks = slots.div_ceil(4);
        let blocks = if blocks > FEW { blocks.next_multiple_of(UNROLLED) } else { blocks };
        self.pages.iter_mut().for_each(|page| page.resize(blocks, empty));
    }

    #[inline]
    pub fn write(&mut self, page: usize, bounds: impl Iterator<Item = Option<Bounds>>) {
        bounds.enumerate().for_each(|(slot, bound)| self.set(page, slot, bound));
    }

    #[inline(always)]
    pub fn set(&mut self, page: usize, slot: usize, bound: Option<Bounds>) {
        let bound = bound.map(|bound| bound.grown(ROUNDING * (bound.centre.abs().element_sum() + bound.radius)));
        let Bounds { centre, radius, cylinder_radius } = bound.unwrap_or(Bounds::ball(Vec3::ZERO, NO_RADIUS));
        let (BoundsX4 { centres: [x, y, z], cylinder_radii, radii }, lane) =
            (&mut self.pages[page][slot / 4], slot % 4);
        [x[lane], y[lane], z[lane], cylinder_radii[lane], radii[lane]] =
            [centre.x, centre.y, centre.z, cylinder_radius, radius];
    }

    /// Finds what a ray of some radius may touch. In a crowd they are roughly nearest first.
    #[inline(always)]
    pub fn near(&self, page: usize, cast: Cast, candidates: &mut Candidates) {
        candidates.found.clear();
        match &self.pages[page][..] {
            blocks if IS_ONE_AT_A_TIME && blocks.len() <= FEW => candidates.one_at_a_time(blocks, cast),
            blocks if blocks.len() <= FEW => candidates.among_few(blocks, cast),
            blocks => candidates.among_many(blocks, cast),
        }
    }
}

/// All that is ahead on a ray, and within `width` of it or within `slope` of its direction.
#[derive(Clone, Copy)]
pub struct Cone<'a> {
    pub ray: &'a Ray,
    pub width: f32,
    pub slope: f32,
}

impl BroadPhase {
    /// Of those in a cone that `accepts` takes, the slot whose centre is at the least angle, and its distance.
    #[inline]
    pub fn nearest_in(&self, page: usize, cone: Cone, accepts: impl Fn(usize) -> bool) -> Option<(usize, f32)> {
        let (origin, direction, zero) =
            (Points::splat(cone.ray.origin), Points::splat(cone.ray.direction), Lanes::splat(0.0));
        let (width, slope) = (Lanes::splat(cone.width), Lanes::splat(cone.slope));
        let (mut least, mut nearest) = (f32::MAX, None);
        for (at, block) in self.pages[page].iter().enumerate() {
            let centres = Points::load(&block.centres);
            let reach = |along: f64| math::max(cone.width.into(), f64::from(cone.slope) * along);
            if IS_ONE_AT_A_TIME && (0..4).all(|lane| cone.ray.is_well_clear_of(centres.get(lane), reach)) {
                continue;
            }
            let offset = centres.zip(origin, Lanes::minus);
            let along = offset.dot(direction);
            let (aside_squared, reach) = (offset.dot(offset) - along * along, width.max(slope * along));
            let inside = aside_squared.le(reach * reach).and(zero.le(along)).and(zero.le(Lanes::load(&block.radii)));
            for lane in set_bits(inside.bits().into()) {
                let (aside_squared, along) = (aside_squared.to_array()[lane & 3], along.to_array()[lane & 3]);
                if aside_squared / (along * along) < least && accepts(4 * at + lane) {
                    (least, nearest) = (aside_squared / (along * along), Some((4 * at + lane, along)));
                }
            }
        }
        nearest
    }
}

impl BoundsX4 {
    #[inline(always)]
    fn touches(&self, test: &BallTest) -> (Mask, Lanes) {
        test.touches(Points::load(&self.centres), Lanes::load(&self.radii))
    }
}

impl Candidates {
    /// As `among_few`, for scalar wasm. It does without `set_bits`, whose 64 bits are slow in Luau.
    fn one_at_a_time(&mut self, blocks: &[BoundsX4], Cast { ray, range, radius }: Cast) {
        let (plane, test) = (UprightPlane::through(ray, radius), BallTest::new(ray, range, radius));
        for (at, block) in blocks.iter().enumerate() {
            let mut lanes = plane.crosses(block).bits();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize & 3;
                let centre = Vec3::from_array(block.centres.each_ref().map(|axis| axis[lane]));
                let slot = (4 * at + lane) as u32;
                self.found.extend(test.entry(centre, block.radii[lane]).map(|entry| Candidate { entry, slot }));
                lanes &= lanes - 1;
            }
        }
    }

    /// Whether a ray touches is a coin toss to the processor, so this and `among_many` gather their results without a branch.
    fn among_few(&mut self, blocks: &[BoundsX4], Cast { ray, range, radius }: Cast) {
        let (plane, test) = (UprightPlane::through(ray, radius), BallTest::new(ray, range, radius));
        let mut touched = 0;
        for (at, (block, entries)) in blocks.iter().zip(&mut self.entries).enumerate() {
            let (near, distances) = block.touches(&test);
            *entries = distances.to_array();
            touched |= near.and(plane.crosses(block)).bits() << (4 * at);
        }
        for slot in set_bits(touched.into()) {
            self.found.push(Candidate { entry: self.entries.as_flattened()[slot], slot: slot as u32 });
        }
    }

    /// What crosses the plane is always written to the shortlist, and kept there only if it is touched.
    fn among_many(&mut self, blocks: &[BoundsX4], Cast { ray, range, radius }: Cast) {
        let (plane, test) = (UprightPlane::through(ray, radius), BallTest::new(ray, range, radius));
        for (chunk, blocks) in blocks.chunks(256).enumerate() {
            let touches = |at: u8| {
                let (touched, entries) = blocks[usize::from(at)].touches(&test);
                (touched.and(plane.crosses(&blocks[usize::from(at)])).bits(), entries)
            };
            let crossed = |blocks: &[BoundsX4]| {
                let runs = blocks.as_chunks::<UNROLLED>().0.iter();
                u64::from(any_of_each(runs.flat_map(|run| run.each_ref().map(|block| plane.crosses(block)))))
            };
            let mut touched = 0;
            for (run, blocks) in blocks.chunks(64).enumerate() {
                let ((first, rest), last) = (blocks.split_at(blocks.len().min(32)), run * 64 + blocks.len() - 1);
                for at in set_bits(crossed(first) << rest.len() | crossed(rest)).map(|back| (last - back) as u8) {
                    self.shortlist[touched & 255] = at;
                    touched += usize::from(touches(at).0 != 0);
                }
            }
            for &at in &self.shortlist[..touched] {
                let ((lanes, entries), first) = (touches(at), (chunk * 256 + usize::from(at)) * 4);
                for lane in set_bits(lanes.into()) {
                    insert(
                        &mut self.found,
                        Candidate { entry: entries.to_array()[lane & 3], slot: (first + lane) as u32 },
                    );
                }
            }
        }
    }
}

/// The order only saves work, so a crowd is not worth sorting fully.
#[inline(always)]
fn insert(found: &mut Vec<Candidate>, candidate: Candidate) {
    let mut at = found.len();
    let lowest = at.saturating_sub(32);
    found.push(candidate);
    while at > lowest && found[at - 1].entry > candidate.entry {
        found[at] = found[at - 1];
        at -= 1;
    }
    found[at] = candidate;
}

/// The vertical plane that holds a ray. Players spread out on the ground, so it rules out most, at two products each.
struct UprightPlane {
    x: Lanes,
    z: Lanes,
    offset: Lanes,
    width: Lanes,
}

impl UprightPlane {
    #[inline(always)]
    fn through(&Ray { origin, direction }: &Ray, radius: f32) -> Self {
        let normal = math::unit(Vec3::new(direction.z, 0.0, -direction.x)).unwrap_or(Vec3::X);
        let width = radius + ROUNDING * origin.abs().element_sum();
        let [x, z, offset, width] = [normal.x, normal.z, normal.dot(origin), width].map(Lanes::splat);
        Self { x, z, offset, width }
    }

    #[inline(always)]
    fn crosses(&self, block: &BoundsX4) -> Mask {
        let aside = Lanes::load(&block.centres[0]) * self.x + Lanes::load(&block.centres[2]) * self.z - self.offset;
        aside.abs().le(Lanes::load(&block.cylinder_radii) + self.width)
    }
}
