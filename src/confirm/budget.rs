//! Holds each tick to its rays. Shots past them wait in a queue for each shooter, and the queues are served in turns.

use crate::types::config::Config;
use alloc::{collections::VecDeque, vec::Vec};

struct Waiting<T> {
    shot: T,
    rays: u32,
    ticks: u32,
}

struct Queue<T> {
    waiting: VecDeque<Waiting<T>>,
    /// The rays that this shooter's deferred shots have had in this tick.
    turn_rays: u32,
    /// The rays that all their shots have had lately. It halves at each tick.
    recent_rays: u32,
}

pub struct Budget<T> {
    /// By the shooter's slot.
    queues: Vec<Queue<T>>,
    /// The slots whose queues are not empty.
    busy: Vec<usize>,
    spent: u32,
}

impl<T> Default for Budget<T> {
    fn default() -> Self {
        Self { queues: Vec::new(), busy: Vec::new(), spent: 0 }
    }
}

impl<T> Budget<T> {
    pub fn make_room(&mut self, slots: usize) {
        self.queues.resize_with(slots, || Queue { waiting: VecDeque::new(), turn_rays: 0, recent_rays: 0 });
    }

    #[inline]
    fn spend(&mut self, slot: usize, rays: u32, config: &Config) -> bool {
        let fits = self.spent == 0 || self.spent + rays <= config.max_rays_per_tick;
        if fits {
            self.spent += rays;
            self.queues[slot].recent_rays += rays;
        }
        fits
    }

    /// Whether a shot may be traced now. A tick's first always may, and none overtakes its shooter's earlier ones.
    #[inline(always)]
    pub fn admit(&mut self, slot: usize, rays: u32, config: &Config) -> bool {
        self.queues[slot].waiting.is_empty() && self.spend(slot, rays, config)
    }

    /// How many of a shooter's shots are waiting, and how many such shots could be traced before the limit.
    pub fn backlog(&self, slot: usize, rays: u32, config: &Config) -> (usize, usize) {
        let each_tick = (config.max_rays_per_tick / rays).max(1) as usize;
        (self.queues[slot].waiting.len(), each_tick.saturating_mul(config.max_deferral_ticks as usize))
    }

    pub fn defer(&mut self, slot: usize, rays: u32, shot: T) {
        if self.queues[slot].waiting.is_empty() {
            self.busy.push(slot);
        }
        self.queues[slot].waiting.push_back(Waiting { shot, rays, ticks: 0 });
    }

    pub fn begin_tick(&mut self) {
        self.spent = 0;
        for queue in &mut self.queues {
            (queue.turn_rays, queue.recent_rays) = (0, queue.recent_rays / 2);
        }
        for &slot in &self.busy {
            self.queues[slot].waiting.iter_mut().for_each(|waiting| waiting.ticks += 1);
        }
    }

    /// The next shot that this tick has room for. Those who have had least go first, so a flood starves only itself.
    pub fn next_in_turn(&mut self, config: &Config) -> Option<T> {
        let had = |slot: usize| (self.queues[slot].turn_rays, self.queues[slot].recent_rays, slot);
        let slot = self.busy.iter().copied().min_by_key(|&slot| had(slot))?;
        let rays = self.queues[slot].waiting.front()?.rays;
        if !self.spend(slot, rays, config) {
            return None;
        }
        self.queues[slot].turn_rays += rays;
        self.pop(slot)
    }

    /// The next shot that has waited as long as it may.
    pub fn next_expired(&mut self, config: &Config) -> Option<T> {
        let expired = |slot: &usize| {
            self.queues[*slot].waiting.front().is_some_and(|first| first.ticks >= config.max_deferral_ticks)
        };
        self.busy.iter().copied().find(expired).and_then(|slot| self.pop(slot))
    }

    pub fn pop(&mut self, slot: usize) -> Option<T> {
        let first = self.queues[slot].waiting.pop_front();
        if self.queues[slot].waiting.is_empty() {
            self.busy.retain(|&busy| busy != slot);
        }
        first.map(|first| first.shot)
    }

    pub fn waiting(&mut self) -> impl Iterator<Item = &mut T> {
        self.queues.iter_mut().flat_map(|queue| &mut queue.waiting).map(|waiting| &mut waiting.shot)
    }
}
