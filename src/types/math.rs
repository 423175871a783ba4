//! Maths that gives the same bits on every target.
//!
//! `f32::min` and `max` treat signed zeros differently from target to target, and trigonometry differs between
//! standard libraries, so the core uses the functions here and `libm` instead.

use super::limits;
use glam::{Quat, Vec3};

/// The direction that an unrotated thing faces.
pub const FORWARD: Vec3 = Vec3::NEG_Z;

#[inline(always)]
pub fn min<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

#[inline(always)]
pub fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { b } else { a }
}

#[inline(always)]
pub fn clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    min(max(value, low), high)
}

#[inline(always)]
pub fn sqrt(value: f32) -> f32 {
    #[cfg(feature = "std")]
    return f32::sqrt(value);
    #[cfg(not(feature = "std"))]
    return libm::sqrtf(value);
}

/// Adding zero turns a negative zero into a positive one, and changes nothing else.
#[inline(always)]
pub fn without_negative_zero(value: Vec3) -> Vec3 {
    value + Vec3::ZERO
}

#[inline(always)]
pub fn is_point(value: Vec3) -> bool {
    value.abs().cmple(Vec3::splat(limits::COORDINATE)).all()
}

#[inline(always)]
pub fn is_time(value: f64) -> bool {
    value.abs() <= limits::TIME_MS
}

/// The squared lengths from which a vector or a quaternion can be normalised without overflow.
pub const USABLE_SQUARES: core::ops::RangeInclusive<f32> = 1e-30..=1e30;

#[inline]
pub fn unit(value: Vec3) -> Option<Vec3> {
    USABLE_SQUARES.contains(&value.length_squared()).then(|| value.normalize())
}

#[inline]
pub fn unit_rotation(value: Quat) -> Option<Quat> {
    USABLE_SQUARES.contains(&value.length_squared()).then(|| value.normalize())
}

/// Unlike the weighted sum, this gives `a` exactly when the two are equal, however far out they are.
#[inline(always)]
pub fn lerp(a: Vec3, b: Vec3, blend: f32) -> Vec3 {
    a + (b - a) * blend
}

/// Blends two rotations the short way round.
#[inline(always)]
pub fn nlerp(a: Quat, b: Quat, blend: f32) -> Quat {
    (a * (1.0 - blend) + b * blend.copysign(a.dot(b) + 0.0)).normalize()
}

/// Blends two rotations at an even pace, as animation players do.
pub fn slerp(a: Quat, b: Quat, blend: f32) -> Quat {
    let cos = a.dot(b) + 0.0;
    // This close, the two blends differ by less than an `f32` can show.
    if cos.abs() > 0.9995 {
        return nlerp(a, b, blend);
    }
    let angle = libm::acosf(cos.abs());
    (a * libm::sinf((1.0 - blend) * angle) + b * libm::sinf(blend * angle).copysign(cos)).normalize()
}

/// The angle between two unit vectors, accurate near 0° and 180° too.
pub fn degrees_between(a: Vec3, b: Vec3) -> f32 {
    min(libm::atan2f(a.cross(b).length(), a.dot(b)).to_degrees(), 180.0)
}

/// How far along the segment from `a` to `b` lies the point nearest to `point`, from 0 to 1.
#[inline]
pub fn nearest_fraction(a: Vec3, b: Vec3, point: Vec3) -> f32 {
    let (along, length_squared) = ((point - a).dot(b - a), (b - a).length_squared());
    if length_squared > 0.0 { clamp(along / length_squared, 0.0, 1.0) } else { 0.0 }
}

/// The frame of an aim: +X right, +Y up, -Z along it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AimFrame {
    pub forward: Vec3,
    pub right: Vec3,
    pub up: Vec3,
}

impl AimFrame {
    /// `up` is a hint. Along the aim it says nothing, so the world's up is used, and for a vertical aim right is +X.
    #[inline]
    pub fn new(forward: Vec3, up: Option<Vec3>) -> Self {
        let right_of = |up: Vec3| Some(forward.cross(up)).filter(|right| right.length_squared() > 1e-10);
        // A short cross product is largely rounding, and so not square to the aim.
        let made_square =
            |right: Vec3| if right.length_squared() < 0.01 { right.reject_from_normalized(forward) } else { right };
        let right = up
            .and_then(unit)
            .and_then(right_of)
            .map(made_square)
            .or_else(|| right_of(Vec3::Y))
            .map_or(Vec3::X, Vec3::normalize);
        Self { forward, right, up: right.cross(forward) }
    }

    #[inline]
    pub fn to_world(self, local: Vec3) -> Vec3 {
        self.right * local.x + self.up * local.y - self.forward * local.z
    }
}
