//! Four floats at once: wasm's simd128 where the build has it, and plain arrays elsewhere.
//!
//! Both do the same IEEE operation in each lane, which is why the two builds agree to the bit.

use crate::types::math::USABLE_SQUARES;
use glam::Vec3;
pub use imp::{Lanes, Mask, any_of_each, pack};

/// In scalar wasm, and so in Luau, four lanes cost four times one, and it pays to give up on each early.
pub const IS_ONE_AT_A_TIME: bool = cfg!(all(target_arch = "wasm32", not(target_feature = "simd128")));

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod imp {
    use core::arch::wasm32::*;

    #[derive(Clone, Copy)]
    pub struct Lanes(v128);

    #[derive(Clone, Copy)]
    pub struct Mask(v128);

    macro_rules! lanewise {
        ($($type:ident.$name:ident -> $out:ident = $op:ident;)+) => {$(
            impl $type {
                #[inline(always)]
                pub fn $name(self, other: Self) -> $out {
                    $out($op(self.0, other.0))
                }
            }
        )+};
    }

    lanewise! {
        Lanes.plus -> Lanes = f32x4_add;
        Lanes.minus -> Lanes = f32x4_sub;
        Lanes.times -> Lanes = f32x4_mul;
        Lanes.over -> Lanes = f32x4_div;
        Lanes.min -> Lanes = f32x4_pmin;
        Lanes.max -> Lanes = f32x4_pmax;
        Lanes.le -> Mask = f32x4_le;
        Mask.and -> Mask = v128_and;
        Mask.or -> Mask = v128_or;
    }

    #[expect(unsafe_code, reason = "a SIMD load has no safe form")]
    impl Lanes {
        #[inline(always)]
        pub fn load(values: &[f32; 4]) -> Self {
            // SAFETY: the reference covers 16 bytes, and this load needs no alignment.
            Self(unsafe { v128_load(values.as_ptr().cast()) })
        }

        #[inline(always)]
        pub fn to_array(self) -> [f32; 4] {
            // SAFETY: both types are 16 bytes, of which any pattern is valid.
            unsafe { core::mem::transmute::<v128, [f32; 4]>(self.0) }
        }

        #[inline(always)]
        pub fn splat(value: f32) -> Self {
            Self(f32x4_splat(value))
        }

        #[inline(always)]
        pub fn abs(self) -> Self {
            Self(f32x4_abs(self.0))
        }

        #[inline(always)]
        pub fn sqrt(self) -> Self {
            Self(f32x4_sqrt(self.0))
        }

        #[inline(always)]
        pub fn transpose([Self(a), Self(b), Self(c), Self(d)]: [Self; 4]) -> [Self; 4] {
            let (ab_low, ab_high) = (i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<2, 6, 3, 7>(a, b));
            let (cd_low, cd_high) = (i32x4_shuffle::<0, 4, 1, 5>(c, d), i32x4_shuffle::<2, 6, 3, 7>(c, d));
            let (first, second) = (i64x2_shuffle::<0, 2>, i64x2_shuffle::<1, 3>);
            [
                Self(first(ab_low, cd_low)),
                Self(second(ab_low, cd_low)),
                Self(first(ab_high, cd_high)),
                Self(second(ab_high, cd_high)),
            ]
        }
    }

    impl Mask {
        #[inline(always)]
        pub fn bits(self) -> u32 {
            i32x4_bitmask(self.0).into()
        }
    }

    /// For each set of lanes, the bytes of those lanes in order.
    const PACKINGS: [[u8; 16]; 16] = {
        let (mut packings, mut at) = ([[0; 16]; 16], 0);
        while at < 16 * 16 {
            let (bits, byte) = (at / 16, at % 16);
            let lanes_before = (bits as u32 & ((1 << (byte / 4)) - 1)).count_ones() as usize;
            packings[bits][4 * lanes_before + byte % 4] = byte as u8;
            at += 1;
        }
        packings
    };

    /// Writes the values that have a set bit at the start of `packed`, with no branch, and returns their number.
    #[expect(unsafe_code, reason = "a SIMD load has no safe form")]
    #[inline(always)]
    pub fn pack(values: &[u32; 4], bits: u32, packed: &mut [u32; 4]) -> u32 {
        // SAFETY: each reference covers 16 bytes, of which any pattern is valid, and none of these needs alignment.
        unsafe {
            let order = v128_load(PACKINGS[bits as usize & 15].as_ptr().cast());
            v128_store(packed.as_mut_ptr().cast(), u8x16_swizzle(v128_load(values.as_ptr().cast()), order));
        }
        bits.count_ones()
    }

    /// A bit for each of up to 32 masks that has any lane set; the last is bit 0. Nothing leaves the vector unit
    /// until the end.
    #[inline(always)]
    pub fn any_of_each(masks: impl Iterator<Item = Mask>) -> u32 {
        // A set lane is -1, so subtracting it adds a bit.
        let bits = masks.fold(i32x4_splat(0), |bits, mask| i32x4_sub(i32x4_add(bits, bits), mask.0));
        let halves = u64x2_extract_lane::<0>(bits) | u64x2_extract_lane::<1>(bits);
        (halves | halves >> 32) as u32
    }
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod imp {
    use crate::types::math;

    #[derive(Clone, Copy)]
    pub struct Lanes([f32; 4]);

    #[derive(Clone, Copy)]
    pub struct Mask([bool; 4]);

    macro_rules! lanewise {
        ($($type:ident.$name:ident -> $out:ident = $op:expr;)+) => {$(
            impl $type {
                #[inline(always)]
                pub fn $name(self, other: Self) -> $out {
                    let (a, b, op) = (self.0, other.0, $op);
                    $out([op(a[0], b[0]), op(a[1], b[1]), op(a[2], b[2]), op(a[3], b[3])])
                }
            }
        )+};
    }

    lanewise! {
        Lanes.plus -> Lanes = |a: f32, b: f32| a + b;
        Lanes.minus -> Lanes = |a: f32, b: f32| a - b;
        Lanes.times -> Lanes = |a: f32, b: f32| a * b;
        Lanes.over -> Lanes = |a: f32, b: f32| a / b;
        Lanes.min -> Lanes = math::min;
        Lanes.max -> Lanes = math::max;
        Lanes.le -> Mask = |a: f32, b: f32| a <= b;
        Mask.and -> Mask = |a: bool, b: bool| a & b;
        Mask.or -> Mask = |a: bool, b: bool| a | b;
    }

    impl Lanes {
        #[inline(always)]
        pub fn load(values: &[f32; 4]) -> Self {
            Self(*values)
        }

        #[inline(always)]
        pub fn to_array(self) -> [f32; 4] {
            self.0
        }

        #[inline(always)]
        pub fn splat(value: f32) -> Self {
            Self([value; 4])
        }

        #[inline(always)]
        pub fn abs(self) -> Self {
            Self(self.0.map(f32::abs))
        }

        #[inline(always)]
        pub fn sqrt(self) -> Self {
            Self(self.0.map(math::sqrt))
        }

        #[inline(always)]
        pub fn transpose([Self(a), Self(b), Self(c), Self(d)]: [Self; 4]) -> [Self; 4] {
            let row = |lane: usize| Self([a[lane], b[lane], c[lane], d[lane]]);
            [row(0), row(1), row(2), row(3)]
        }
    }

    impl Mask {
        #[inline(always)]
        pub fn bits(self) -> u32 {
            let [a, b, c, d] = self.0.map(u32::from);
            a | b << 1 | c << 2 | d << 3
        }
    }

    #[inline(always)]
    pub fn pack(values: &[u32; 4], bits: u32, packed: &mut [u32; 4]) -> u32 {
        values.iter().enumerate().fold(0, |count, (lane, &value)| {
            packed[count as usize & 3] = value;
            count + (bits >> lane & 1)
        })
    }

    #[inline(always)]
    pub fn any_of_each(masks: impl Iterator<Item = Mask>) -> u32 {
        masks.fold(0, |bits, mask| bits << 1 | u32::from(mask.bits() != 0))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $lanewise:ident;)+) => {$(
        impl core::ops::$trait for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.$lanewise(other)
            }
        }
    )+};
}

operators! {
    Add add plus;
    Sub sub minus;
    Mul mul times;
    Div div over;
}

impl Lanes {
    /// Which are the squared length of something that can be normalised.
    #[inline(always)]
    pub fn are_usable_squares(self) -> Mask {
        Self::splat(*USABLE_SQUARES.start()).le(self).and(self.le(Self::splat(*USABLE_SQUARES.end())))
    }
}

/// Four points, axis by axis.
#[derive(Clone, Copy)]
pub struct Points(pub [Lanes; 3]);

impl Points {
    #[inline(always)]
    pub fn load([x, y, z]: &[[f32; 4]; 3]) -> Self {
        Self([Lanes::load(x), Lanes::load(y), Lanes::load(z)])
    }

    #[inline(always)]
    pub fn splat(point: Vec3) -> Self {
        Self([Lanes::splat(point.x), Lanes::splat(point.y), Lanes::splat(point.z)])
    }

    #[inline(always)]
    pub fn get(self, lane: usize) -> Vec3 {
        Vec3::from_array(self.0.map(|axis| axis.to_array()[lane]))
    }

    #[inline(always)]
    pub fn zip(self, other: Self, op: impl Fn(Lanes, Lanes) -> Lanes) -> Self {
        Self([op(self.0[0], other.0[0]), op(self.0[1], other.0[1]), op(self.0[2], other.0[2])])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline(always)]
    pub fn cross(self, Self([i, j, k]): Self) -> Self {
        let [x, y, z] = self.0;
        Self([y * k - j * z, z * i - k * x, x * j - i * y])
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}
