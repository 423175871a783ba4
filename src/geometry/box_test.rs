//! A ray against the four boxes of a node.

use super::bvh::Node;
use super::lanes::Lanes;
use super::ray::Ray;
use crate::types::math;

/// More than the share by which an `f32`'s two roundings can put a distance to a side out, either way.
const DOUBT: f64 = 1.0 / (1 << 21) as f64;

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

/// The same test one box at a time, for scalar wasm. It is in doubles, which Luau need not round. Only a graze is left to
/// `f32`s, so the answers are the same.
pub struct ScalarBoxTest<'a> {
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

impl<'a> ScalarBoxTest<'a> {
    #[inline(always)]
    pub fn new(ray: &'a Ray, margin: f32, range: f32) -> Self {
        let [x, y, z] = Axis::all(ray, margin);
        Self { axes: [WideAxis::of(x), WideAxis::of(y), WideAxis::of(z)], ray, margin, range }
    }

    /// Calls `entered` with each box that the ray enters. Written out, each lane is a constant in its loads.
    #[inline(always)]
    pub fn each_entered(&self, node: &Node, mut entered: impl FnMut(usize)) {
        self.enters::<0>(node).then(|| entered(0));
        self.enters::<1>(node).then(|| entered(1));
        self.enters::<2>(node).then(|| entered(2));
        self.enters::<3>(node).then(|| entered(3));
    }

    /// Levels are wider than they are tall, so height goes last.
    #[inline(always)]
    fn enters<const LANE: usize>(&self, node: &Node) -> bool {
        let ([x, y, z], mut span) = (&self.axes, (0.0, f64::from(self.range) * (1.0 + DOUBT)));
        x.narrows::<LANE>(&mut span, &node.sides[0])
            && z.narrows::<LANE>(&mut span, &node.sides[2])
            && y.narrows::<LANE>(&mut span, &node.sides[1])
            && (span.0 * (1.0 + 2.0 * DOUBT) <= span.1
                || grazes(self.ray, self.margin, self.range, node) >> LANE & 1 == 1)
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
    fn narrows<const LANE: usize>(&self, (enter, exit): &mut (f64, f64), sides: &[[f32; 4]; 2]) -> bool {
        let (near, far) = (f64::from(sides[self.near & 1][LANE]), f64::from(sides[!self.near & 1][LANE]));
        *enter = math::max(*enter, (near - self.near_origin) * self.inverse);
        *exit = math::min(*exit, (far - self.far_origin) * (self.inverse * (1.0 + DOUBT)));
        enter <= exit
    }
}
