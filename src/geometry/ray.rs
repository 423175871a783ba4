use super::lanes::{IS_ONE_AT_A_TIME, Lanes, Mask, Points};
use crate::types::math;
use crate::types::transform::Transform;
use glam::Vec3;

/// Sixteen steps of an `f32`, relative to its size: more than any coarse test here loses to rounding.
pub const ROUNDING: f32 = 1.0 / (1 << 20) as f32;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ray {
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

impl Ray {
    /// The ray from one point to another and the distance between them, unless they are the same point.
    #[inline]
    pub fn between(from: Vec3, to: Vec3) -> Option<(Self, f32)> {
        math::unit(to - from).map(|direction| (Self { origin: from, direction }, from.distance(to)))
    }

    #[inline(always)]
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    #[inline(always)]
    pub fn to_local(self, frame: &Transform) -> Self {
        Self { origin: frame.point_to_local(self.origin), direction: frame.rotation.conjugate() * self.direction }
    }

    /// Whether a point is further from the ray's line than `reach`, which is given how far along it is, and by more than
    /// any rounding in a test of that. It is in doubles, which Luau need not round, to spare scalar wasm such a test.
    #[inline(always)]
    pub fn is_well_clear_of(&self, point: Vec3, reach: impl Fn(f64) -> f64) -> bool {
        let offset = point.as_dvec3() - self.origin.as_dvec3();
        let direction = self.direction.as_dvec3();
        let along = offset.dot(direction);
        // A direction that is a little short would make a point on the line seem off it.
        let (reach, along_squared) = (reach(along), along * along * math::max(1.0, 2.0 - direction.length_squared()));
        offset.length_squared() * (1.0 - 16.0 * f64::from(ROUNDING)) - along_squared > 1.01 * reach * reach
    }
}

/// A ray cast up to `range`, or a sphere cast if it has a radius.
#[derive(Clone, Copy)]
pub struct Cast<'a> {
    pub ray: &'a Ray,
    pub range: f32,
    pub radius: f32,
}

impl<'a> Cast<'a> {
    #[inline(always)]
    pub fn line(ray: &'a Ray, range: f32) -> Self {
        Self { ray, range, radius: 0.0 }
    }
}

/// Where a ray enters and leaves one thing.
#[derive(Clone, Copy, Debug)]
pub struct Crossing<S> {
    pub surface: S,
    pub enter: f32,
    /// None for a lone triangle.
    pub exit: Option<f32>,
    pub normal: Vec3,
}

/// A flight along a ray, in the frame of something that moves meanwhile.
pub struct RelativeRay {
    pub ray: Ray,
    pub range: f32,
    true_range: f32,
}

impl RelativeRay {
    #[inline]
    pub fn new(ray: &Ray, range: f32, displacement: Option<Vec3>) -> Self {
        let path = displacement
            .filter(|&displacement| displacement != Vec3::ZERO)
            .map(|displacement| ray.direction * range - displacement);
        let (direction, length) =
            path.map_or((ray.direction, range), |path| (math::unit(path).unwrap_or(ray.direction), path.length()));
        Self { ray: Ray { origin: ray.origin, direction }, range: length, true_range: range }
    }

    #[inline]
    pub fn cast(&self, radius: f32) -> Cast<'_> {
        Cast { ray: &self.ray, range: self.range, radius }
    }

    /// How far along the true ray the flight is when it is `along` this one.
    #[inline]
    pub fn true_distance(&self, along: f32) -> f32 {
        if self.range == self.true_range || along == 0.0 { along } else { self.true_range * (along / self.range) }
    }
}

/// A ray made ready to be tested against four balls at a time.
pub struct BallTest {
    origin: Points,
    direction: Points,
    /// The ray's own radius, and room for rounding.
    width: Lanes,
    range: Lanes,
}

impl BallTest {
    #[inline(always)]
    pub fn new(ray: &Ray, range: f32, radius: f32) -> Self {
        let width = radius + ROUNDING * ray.origin.abs().element_sum();
        let (origin, direction) = (Points::splat(ray.origin), Points::splat(ray.direction));
        Self { origin, direction, width: Lanes::splat(width), range: Lanes::splat(range) }
    }

    /// Which balls the ray may touch, and a distance before which it touches none. A negative radius is no ball.
    #[inline(always)]
    pub fn touches(&self, centres: Points, radii: Lanes) -> (Mask, Lanes) {
        let offset = centres.zip(self.origin, Lanes::minus);
        let along = offset.dot(self.direction);
        let aside = offset.zip(self.direction, |offset, direction| offset - direction * along);
        let reach = radii + self.width + along.abs() * Lanes::splat(ROUNDING);
        let entry = along - reach;
        let in_range = entry.le(self.range).and(Lanes::splat(0.0).le(along + reach));
        (aside.dot(aside).le(reach * reach.abs()).and(in_range), entry)
    }

    /// As `touches`, for one ball.
    #[inline(always)]
    pub fn entry(&self, centre: Vec3, radius: f32) -> Option<f32> {
        let (touched, entry) = self.touches(Points::splat(centre), Lanes::splat(radius));
        (touched.bits() & 1 == 1).then_some(entry.to_array()[0])
    }

    /// The bits of `touches`, where most of the balls are missed.
    #[inline(always)]
    pub fn touched(&self, centres: Points, radii: Lanes) -> u32 {
        if !IS_ONE_AT_A_TIME {
            return self.touches(centres, radii).0.bits();
        }
        let ray = Ray { origin: self.origin.get(0), direction: self.direction.get(0) };
        let (width, mut bits) = (f64::from(self.width.to_array()[0]), 0);
        for lane in 0..4 {
            let (centre, radius) = (centres.get(lane), radii.to_array()[lane]);
            if !ray.is_well_clear_of(centre, |_| f64::from(radius) + width) && self.entry(centre, radius).is_some() {
                bits |= 1 << lane;
            }
        }
        bits
    }
}

/// The interval of a line that is inside something convex, as distances along it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub enter: f32,
    pub exit: f32,
}

impl Span {
    pub const ALL: Self = Self { enter: f32::NEG_INFINITY, exit: f32::INFINITY };
    pub const NONE: Self = Self { enter: f32::INFINITY, exit: f32::NEG_INFINITY };

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.enter > self.exit
    }

    #[inline(always)]
    pub fn overlap(self, other: Self) -> Self {
        Self { enter: math::max(self.enter, other.enter), exit: math::min(self.exit, other.exit) }
    }

    #[inline(always)]
    pub fn cover(self, other: Self) -> Self {
        Self { enter: math::min(self.enter, other.enter), exit: math::max(self.exit, other.exit) }
    }

    /// Where a line that starts at `start` and moves by `step` is within `half` of zero.
    #[inline(always)]
    pub fn of_slab(start: f32, step: f32, half: f32) -> Self {
        if step.abs() < 1e-20 {
            return if start.abs() <= half { Self::ALL } else { Self::NONE };
        }
        let side = half.copysign(step);
        Self { enter: (-side - start) / step, exit: (side - start) / step }
    }

    /// Where a line is within `radius` of zero. It works from the nearest point, so that distance costs no accuracy.
    #[inline(always)]
    pub fn of_ball(start: Vec3, step: Vec3, radius: f32) -> Self {
        let speed_squared = step.length_squared();
        if speed_squared < 1e-20 {
            return if start.length_squared() <= radius * radius { Self::ALL } else { Self::NONE };
        }
        let nearest = -start.dot(step) / speed_squared;
        let spare = radius * radius - (start + step * nearest).length_squared();
        if spare < 0.0 {
            return Self::NONE;
        }
        let half = math::sqrt(spare / speed_squared);
        Self { enter: nearest - half, exit: nearest + half }
    }

    /// The part from the ray's origin on. A ray that starts inside enters at 0; one that only leaves the surface misses.
    #[inline(always)]
    pub fn ahead(self) -> Option<Self> {
        (!self.is_empty() && self.exit > 0.0).then(|| Self { enter: math::max(0.0, self.enter), exit: self.exit })
    }
}
