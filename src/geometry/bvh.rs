//! A four-wide bounding volume tree. On a real level its walk is several times faster than parry3d's binary one.

use super::box_test::{BoxTest, NodeTest, PointTest, SegmentTest};
use super::lanes::{IS_ONE_AT_A_TIME, pack};
use super::ray::{Cast, ROUNDING, Ray};
use alloc::vec::Vec;
use core::ops::ControlFlow;

/// Marks a child as the index of a leaf, not of a node.
pub const LEAF: u32 = 1 << 31;

#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Node {
    /// For each axis the low sides of the four boxes, and then the high. An unused box is inside out.
    pub sides: [[[f32; 4]; 2]; 3],
    /// An unused one is the first leaf, so that even a ray of NaNs, which enters every box, comes to an end.
    pub children: [u32; 4],
}

#[derive(Clone, Debug, Default)]
pub struct Bvh {
    /// The root is first.
    pub nodes: Vec<Node>,
    /// The largest coordinate in the tree, which bounds its rounding errors.
    pub magnitude: f32,
}

/// Room for a walk, kept by the caller so that no walk clears or allocates it. A `u8` indexes it without a check.
pub struct Stack {
    /// With room for a node's four after the last.
    children: [u32; 256 + 3],
    entries: [f32; 256],
}

impl Default for Stack {
    fn default() -> Self {
        Self { children: [0; _], entries: [0.0; _] }
    }
}

impl Bvh {
    /// More than rounding can move anything in the tree, as seen from this ray's origin.
    #[inline(always)]
    pub fn slack(&self, ray: &Ray) -> f32 {
        ROUNDING * (self.magnitude + ray.origin.abs().element_sum())
    }

    /// Visits, in no useful order, each leaf within `radius` of the ray, until `visit` breaks. True if it did.
    #[inline(always)]
    pub fn any(
        &self,
        Cast { ray, range, radius }: Cast,
        stack: &mut Stack,
        visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> bool {
        !self.nodes.is_empty() && self.walk(&SegmentTest::new(ray, radius + self.slack(ray), range), stack, visit)
    }

    /// As `any`, for the leaves around the ray's origin.
    #[inline(always)]
    pub fn any_at(&self, ray: &Ray, stack: &mut Stack, visit: impl FnMut(usize) -> ControlFlow<()>) -> bool {
        !self.nodes.is_empty() && self.walk(&PointTest::new(ray.origin, self.slack(ray)), stack, visit)
    }

    #[inline(always)]
    fn walk(&self, test: &impl NodeTest, stack: &mut Stack, mut visit: impl FnMut(usize) -> ControlFlow<()>) -> bool {
        let (mut next, mut top) = (0u32, 0u32);
        loop {
            if next & LEAF == 0 {
                let node = &self.nodes[next as usize];
                if IS_ONE_AT_A_TIME {
                    test.each_met(node, |lane| {
                        (stack.children[top as usize & 255], top) = (node.children[lane], top + 1);
                    });
                } else if let Some(room) = stack.children[top as usize & 255..].first_chunk_mut() {
                    top += pack(&node.children, test.met(node), room);
                }
            } else if visit((next ^ LEAF) as usize).is_break() {
                return true;
            }
            let Some(below) = top.checked_sub(1) else { return false };
            (top, next) = (below, stack.children[below as usize & 255]);
        }
    }

    /// Visits the leaves within `radius` of the ray, nearer ones first. `visit` returns the range that still matters.
    #[inline(always)]
    pub fn nearest(
        &self,
        Cast { ray, mut range, radius }: Cast,
        stack: &mut Stack,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        if self.nodes.is_empty() {
            return;
        }
        let test = BoxTest::new(ray, radius + self.slack(ray));
        let (mut next, mut top) = (0u32, 0u8);
        loop {
            if next & LEAF == 0 {
                let node = &self.nodes[next as usize];
                let (entered, entries) = test.enters(node, range);
                let (entries, base) = (entries.to_array(), top);
                for lane in super::lanes::set_bits(entered.into()) {
                    stack.insert(base, top, node.children[lane & 3], entries[lane & 3]);
                    top += 1;
                }
            } else {
                range = visit((next ^ LEAF) as usize);
            }
            loop {
                let Some(below) = top.checked_sub(1) else { return };
                (top, next) = (below, stack.children[usize::from(below)]);
                if stack.entries[usize::from(top)] <= range {
                    break;
                }
            }
        }
    }
}

impl Stack {
    /// Keeps the children from `base` to `top` sorted with the nearest on top.
    #[inline(always)]
    fn insert(&mut self, base: u8, mut top: u8, child: u32, entry: f32) {
        while top > base && self.entries[usize::from(top - 1)] < entry {
            self.entries[usize::from(top)] = self.entries[usize::from(top - 1)];
            self.children[usize::from(top)] = self.children[usize::from(top - 1)];
            top -= 1;
        }
        (self.children[usize::from(top)], self.entries[usize::from(top)]) = (child, entry);
    }
}
