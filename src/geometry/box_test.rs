//! A ray, or a point, against the four boxes of a node.

use super::bvh::Node;
use super::lanes::Lanes;
use super::ray::Ray;
use crate::types::math;
use glam::Vec3;

/// More than the share by which an `f32`'s two roundings can put a distance to a side out, either way.
const DOUBT: f64 = 1.0 / (1 << 21) as f64;

/// What a walk asks of each node. Both ways give the same boxes.
pub trait NodeTest {
    /// A bit for each box that it meets.
    fn met(&self, node: &Node) -> u32;
    /// One box at a time, for scalar wasm. Written out, each lane is a constant in its loads.
    fn each_met(&self, node: &Node, met: impl FnMut(usize));
}

pub struct PointTest {
    low: Vec3,
    high: Vec3,
}

impl PointTest {
    #[inline(always)]
    pub fn new(point: Vec3, margin: f32) -> Self {
        Self { low: point - margin, high: point + margin }
    }

    #[inline(always)]
    fn meets<const LANE: usize>(&self, node: &Node) -> bool {
        let within = |at: usize| node.sides[at][0][LANE] <= self.high[at] && self.low[at] <= node.sides[at][1][LANE];
        within(0) && within(2) && within(1)
    }
}

impl NodeTest for PointTest {
    #[inline(always)]
    fn met(&self, node: &Node) -> u32 {
        let within = |at: usize| {
            let [low, high] = node.sides[at].each_ref().map(Lanes::load);
            low.le(Lanes::splat(self.high[at])).and(Lanes::splat(self.low[at]).le(high))
        };
        within(0).and(within(1)).and(within(2)).bits()
    }

    #[inline(always)]
    fn each_met(&self, node: &Node, mut met: impl FnMut(usize)) {
        self.meets::<0>(node).then(|| met(0));
        self.meets::<1>(node).then(|| met(1));
        self.meets::<2>(node).then(|| met(2));
        self.meets::<3>(node).then(|| met(3));
    }
}

struct Axis {
    /// 1 where the ray runs towards lower values, and so meets the high side first.
    near: usize,
    /// The origin, moved so that every box seems wider by the margin.
    near_origin: Lanes,
    far_origin: Lanes,
    inverse: Lanes,
}

impl Axis {
    #[inline(always)]
    fn all(Ray { origin, direction }: &Ray, margin: f32) -> [Self; 3] {
        let axis = |origin, direction| Self::new(origin, direction, margin);
        [axis(origin.x, direction.x), axis(origin.y, direction.y), axis(origin.z, direction.z)]
    }

    #[inline(always)]
    fn new(origin: f32, direction: f32, margin: f32) -> Self {
        let (margin, inverse) =
            (margin.copysign(direction), 1.0 / math::max(direction.abs(), 1e-20).copysign(direction));
        Self {
            near: usize::from(direction.is_sign_negative()),
            near_origin: Lanes::splat(origin + margin),
            far_origin: Lanes::splat(origin - margin),
            inverse: Lanes::splat(inverse),
        }
    }

    #[inline(always)]
    fn cross(&self, sides: &[[f32; 4]; 2]) -> (Lanes, Lanes) {
        let (near, far) = (Lanes::load(&sides[self.near]), Lanes::load(&sides[self.near ^ 1]));
        ((near - self.near_origin) * self.inverse, (far - self.far_origin) * self.inverse)
    }
}

pub struct BoxTest([Axis; 3]);

impl BoxTest {
    #[inline(always)]
    pub fn new(ray: &Ray, margin: f32) -> Self {
        let test = Self(Axis::all(ray, margin));
        // V8 computes a value where it is used, and would divide three times at each node. It cannot move a store.
        if cfg!(target_feature = "simd128") { core::hint::black_box(test) } else { test }
    }

    /// A bit for each box that the ray enters within `range`, and where.
    #[inline(always)]
    pub fn enters(&self, node: &Node, range: f32) -> (u32, Lanes) {
        let (x, y, z) =
            (self.0[0].cross(&node.sides[0]), self.0[1].cross(&node.sides[1]), self.0[2].cross(&node.sides[2]));
        let enter = x.0.max(y.0).max(z.0.max(Lanes::splat(0.0)));
        let exit = x.1.min(y.1).min(z.1.min(Lanes::splat(range)));
        (enter.le(exit).bits(), enter)
    }
}

/// A ray up to a range. One box at a time it is in doubles, which Luau need not round, and only a graze is left to `f32`s.
pub struct SegmentTest<'a> {
    // A build uses one of these two, and the compiler drops the other.
    lanes: BoxTest,
    axes: [WideAxis; 3],
    ray: &'a Ray,
    margin: f32,
    range: f32,
}

#[derive(Clone, Copy)]
struct WideAxis {
    near: usize,
    near_origin: f64,
    far_origin: f64,
    inverse: f64,
}

/// Of the four boxes on one axis: the sides that a ray meets first, and then the others.
type Sides<'a> = [&'a [f32; 4]; 2];

impl<'a> SegmentTest<'a> {
    #[inline(always)]
    pub fn new(ray: &'a Ray, margin: f32, range: f32) -> Self {
        let [x, y, z] = Axis::all(ray, margin);
        let axes = [WideAxis::of(x), WideAxis::of(y), WideAxis::of(z)];
        Self { lanes: BoxTest::new(ray, margin), axes, ray, margin, range }
    }

    /// Levels are wider than they are tall, so height goes last.
    #[inline(always)]
    fn meets<const LANE: usize>(&self, node: &Node, sides: &[Sides; 3]) -> bool {
        let ([x, y, z], mut span) = (&self.axes, (0.0, f64::from(self.range) * (1.0 + DOUBT)));
        x.narrows::<LANE>(&mut span, sides[0])
            && z.narrows::<LANE>(&mut span, sides[2])
            && y.narrows::<LANE>(&mut span, sides[1])
            && (span.0 * (1.0 + 2.0 * DOUBT) <= span.1
                || grazes(self.ray, self.margin, self.range, node) >> LANE & 1 == 1)
    }
}

impl NodeTest for SegmentTest<'_> {
    #[inline(always)]
    fn met(&self, node: &Node) -> u32 {
        self.lanes.enters(node, self.range).0
    }

    #[inline(always)]
    fn each_met(&self, node: &Node, mut met: impl FnMut(usize)) {
        let sides = |at: usize| [&node.sides[at][self.axes[at].near & 1], &node.sides[at][!self.axes[at].near & 1]];
        let sides = &[sides(0), sides(1), sides(2)];
        self.meets::<0>(node, sides).then(|| met(0));
        self.meets::<1>(node, sides).then(|| met(1));
        self.meets::<2>(node, sides).then(|| met(2));
        self.meets::<3>(node, sides).then(|| met(3));
    }
}

#[cold]
#[inline(never)]
fn grazes(ray: &Ray, margin: f32, range: f32, node: &Node) -> u32 {
    BoxTest::new(ray, margin).enters(node, range).0
}

impl WideAxis {
    #[inline(always)]
    fn of(Axis { near, near_origin, far_origin, inverse }: Axis) -> Self {
        let wide = |lanes: Lanes| f64::from(lanes.to_array()[0]);
        Self { near, near_origin: wide(near_origin), far_origin: wide(far_origin), inverse: wide(inverse) }
    }

    /// Cuts a span to one box's sides, with its end put off by `DOUBT`, and says whether any is left.
    #[inline(always)]
    fn narrows<const LANE: usize>(&self, (enter, exit): &mut (f64, f64), [near, far]: Sides) -> bool {
        let (near, far) = (f64::from(near[LANE]), f64::from(far[LANE]));
        *enter = math::max(*enter, (near - self.near_origin) * self.inverse);
        *exit = math::min(*exit, (far - self.far_origin) * (self.inverse * (1.0 + DOUBT)));
        enter <= exit
    }
}
