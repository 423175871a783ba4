//! One player's explicit parts, for each page of history and for the pose since the last tick.
//!
//! A pose is read straight into a spare buffer, and a tick hands that buffer to its page, so nothing is copied.

use crate::rig::parts::TransformsX4;
use alloc::{boxed::Box, vec, vec::Vec};
use core::mem::swap;

/// Beyond one for each page: the latest pose's, and the one that the next is read into.
const SPARE_BUFFERS: usize = 2;

pub struct PartPages {
    /// `stride` groups for each buffer. Empty until the first pose with explicit parts.
    groups: Vec<TransformsX4>,
    stride: usize,
    /// By page.
    buffers: Box<[u32]>,
    /// The latest pose's buffer: `unstored`, until a tick gives that to a page.
    latest: u32,
    unstored: u32,
    staging: u32,
}

impl PartPages {
    pub fn new(pages: usize) -> Self {
        let (unstored, staging) = (pages as u32, pages as u32 + 1);
        Self { groups: Vec::new(), stride: 0, buffers: (0..unstored).collect(), latest: unstored, unstored, staging }
    }

    /// The bytes that room for so many groups on each page would add.
    #[inline(always)]
    pub fn bytes_to_hold(&self, groups: usize) -> usize {
        groups.saturating_sub(self.stride) * (self.buffers.len() + SPARE_BUFFERS) * size_of::<TransformsX4>()
    }

    /// A page past the last is the latest pose.
    #[inline(always)]
    pub fn get(&self, page: usize) -> &[TransformsX4] {
        let buffer = *self.buffers.get(page).unwrap_or(&self.latest);
        &self.groups[buffer as usize * self.stride..][..self.stride]
    }

    /// Room for a pose, which changes nothing until it is accepted.
    #[inline(always)]
    pub fn stage(&mut self, groups: usize) -> &mut [TransformsX4] {
        if self.stride < groups {
            self.widen(groups);
        }
        &mut self.groups[self.staging as usize * self.stride..][..groups]
    }

    #[inline(always)]
    pub fn accept(&mut self) {
        swap(&mut self.unstored, &mut self.staging);
        self.latest = self.unstored;
    }

    /// Has a page hold the latest pose.
    #[inline(always)]
    pub fn store(&mut self, page: usize) {
        let buffer = &mut self.buffers[page];
        if self.latest == self.unstored {
            swap(buffer, &mut self.unstored);
        } else {
            let start = self.latest as usize * self.stride;
            self.groups.copy_within(start..start + self.stride, *buffer as usize * self.stride);
        }
        self.latest = *buffer;
    }

    /// Sets a page, or the latest pose, as it was stored.
    pub fn restore(&mut self, page: usize, groups: &[TransformsX4]) {
        self.stage(groups.len()).copy_from_slice(groups);
        match self.buffers.get_mut(page) {
            Some(buffer) => swap(buffer, &mut self.staging),
            None => self.accept(),
        }
    }

    #[cold]
    #[inline(never)]
    fn widen(&mut self, stride: usize) {
        let mut groups = vec![TransformsX4::default(); stride * (self.buffers.len() + SPARE_BUFFERS)];
        for (buffer, wider) in groups.chunks_mut(stride).enumerate() {
            wider[..self.stride].copy_from_slice(&self.groups[buffer * self.stride..][..self.stride]);
        }
        (self.groups, self.stride) = (groups, stride);
    }
}
