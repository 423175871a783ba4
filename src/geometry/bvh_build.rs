//! Builds the tree from the top down, by the surface area heuristic over bins.

use super::bvh::{Bvh, LEAF, Node};
use super::lanes::Lanes;
use crate::types::math;
use alloc::vec::Vec;
use core::ops::Range;
use glam::Vec3;

const BINS: usize = 16;
/// Below this depth ranges are simply halved, so that hostile input cannot outgrow a walk's stack of 256.
const HEURISTIC_DEPTH: u32 = 40;

#[derive(Clone, Copy)]
struct Aabb {
    low: Lanes,
    high: Lanes,
}

impl Aabb {
    fn empty() -> Self {
        Self { low: Lanes::splat(1e30), high: Lanes::splat(-1e30) }
    }

    #[inline(always)]
    fn merged(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Twice the centre, which orders boxes just as well.
    #[inline(always)]
    fn middle(self) -> Lanes {
        self.low + self.high
    }

    #[inline(always)]
    fn area(self) -> f32 {
        let [x, y, z, _] = (self.high - self.low).to_array();
        x * y + y * z + z * x
    }
}

/// Something to put in a tree.
#[derive(Clone, Copy)]
pub struct Item {
    aabb: Aabb,
    pub index: u32,
}

impl Item {
    pub fn new(index: usize, low: Vec3, high: Vec3) -> Self {
        let lanes = |corner: Vec3| Lanes::load(&corner.extend(0.0).to_array());
        Self { aabb: Aabb { low: lanes(low), high: lanes(high) }, index: index as u32 }
    }
}

#[derive(Clone)]
struct Cluster {
    range: Range<usize>,
    aabb: Aabb,
}

struct Builder<'a> {
    items: &'a mut [Item],
    leaf_size: usize,
    /// Stores a leaf, and returns the index by which walks will name it.
    make_leaf: &'a mut dyn FnMut(&[Item]) -> usize,
    nodes: Vec<Node>,
}

pub fn build(items: &mut [Item], leaf_size: usize, make_leaf: &mut dyn FnMut(&[Item]) -> usize) -> Bvh {
    if items.is_empty() {
        return Bvh::default();
    }
    let mut builder = Builder { items, leaf_size, make_leaf, nodes: Vec::new() };
    let all = builder.cluster(0..builder.items.len());
    let magnitude = all.aabb.low.abs().max(all.aabb.high.abs()).to_array().into_iter().fold(0.0, math::max);
    builder.node(all, 0);
    builder.nodes.shrink_to_fit();
    Bvh { nodes: builder.nodes, magnitude }
}

impl Builder<'_> {
    fn cluster(&self, range: Range<usize>) -> Cluster {
        let aabb = self.items[range.clone()].iter().fold(Aabb::empty(), |all, item| all.merged(item.aabb));
        Cluster { range, aabb }
    }

    fn node(&mut self, whole: Cluster, depth: u32) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node { sides: [[[1e30; 4], [-1e30; 4]]; 3], children: [0; 4] });
        let (mut clusters, mut count) = ([whole.clone(), whole.clone(), whole.clone(), whole], 1);
        while count < 4 {
            let too_full = (0..count).filter(|&at| clusters[at].range.len() > self.leaf_size);
            let Some(widest) =
                too_full.reduce(|a, b| if clusters[b].aabb.area() > clusters[a].aabb.area() { b } else { a })
            else {
                break;
            };
            (clusters[widest], clusters[count]) = self.split(clusters[widest].range.clone(), depth);
            count += 1;
        }
        for (lane, cluster) in clusters.into_iter().take(count).enumerate() {
            let (low, high) = (cluster.aabb.low.to_array(), cluster.aabb.high.to_array());
            self.nodes[index].children[lane] = if cluster.range.len() <= self.leaf_size {
                (self.make_leaf)(&self.items[cluster.range]) as u32 | LEAF
            } else {
                self.node(cluster, depth + 1)
            };
            for (axis, sides) in self.nodes[index].sides.iter_mut().enumerate() {
                (sides[0][lane], sides[1][lane]) = (low[axis], high[axis]);
            }
        }
        index as u32
    }

    fn split(&mut self, range: Range<usize>, depth: u32) -> (Cluster, Cluster) {
        let items = &mut self.items[range.clone()];
        let by_area = (depth < HEURISTIC_DEPTH).then(|| partition_by_area(items, self.leaf_size)).flatten();
        let middle = range.start + by_area.unwrap_or(range.len() / 2);
        (self.cluster(range.start..middle), self.cluster(middle..range.end))
    }
}

/// Moves the items of the cheapest split's first side to the front, and returns how many they are.
fn partition_by_area(items: &mut [Item], leaf_size: usize) -> Option<usize> {
    let middles = items.iter().map(|item| Aabb { low: item.aabb.middle(), high: item.aabb.middle() });
    let spread = middles.fold(Aabb::empty(), Aabb::merged);
    let bin_count = items.len().min(BINS);
    let scale =
        (spread.high - spread.low).to_array().map(|width| if width > 1e-20 { bin_count as f32 / width } else { 0.0 });
    let bins_of = |item: &Item| {
        let places = ((item.aabb.middle() - spread.low) * Lanes::load(&scale)).to_array();
        places.map(|place| (place as usize).min(bin_count - 1))
    };

    let mut bins = [[(Aabb::empty(), 0usize); BINS]; 3];
    for item in &*items {
        for (bins, bin) in bins.iter_mut().zip(bins_of(item)) {
            bins[bin] = (bins[bin].0.merged(item.aabb), bins[bin].1 + 1);
        }
    }

    // A leaf costs the same to test however full it is.
    let cost = |(aabb, count): (Aabb, usize)| aabb.area() * count.div_ceil(leaf_size) as f32;
    let join = |a: (Aabb, usize), b: (Aabb, usize)| (a.0.merged(b.0), a.1 + b.1);
    let mut best = (f32::INFINITY, None);
    for (axis, bins) in bins.iter().enumerate() {
        let (mut costs_after, mut side) = ([0.0; BINS], (Aabb::empty(), 0));
        for first_after in (1..bin_count).rev() {
            side = join(side, bins[first_after]);
            costs_after[first_after] = cost(side);
        }
        side = (Aabb::empty(), 0);
        for first_after in 1..bin_count {
            side = join(side, bins[first_after - 1]);
            let total = cost(side) + costs_after[first_after];
            if side.1 > 0 && side.1 < items.len() && total < best.0 {
                best = (total, Some((axis, first_after)));
            }
        }
    }

    let (axis, first_after) = best.1?;
    let mut before = 0;
    for at in 0..items.len() {
        if bins_of(&items[at])[axis] < first_after {
            items.swap(before, at);
            before += 1;
        }
    }
    Some(before)
}
