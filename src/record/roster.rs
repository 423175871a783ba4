//! Slots for things that come and go. One that has left keeps its slot while history still shows it.

use super::timeline::Timeline;
use crate::types::check;
use crate::types::error::{Result, error};
use crate::types::id::Id;
use alloc::vec::Vec;

pub struct Entry<T> {
    pub value: T,
    pub id: Id,
    generation: u16,
    /// The serial number of the last tick before it left.
    left_after: Option<u64>,
}

pub struct Roster<T> {
    pub entries: Vec<Entry<T>>,
    kind: &'static str,
}

impl<T> Entry<T> {
    #[inline]
    pub fn is_present(&self) -> bool {
        self.left_after.is_none()
    }
}

impl<T> Roster<T> {
    pub fn new(kind: &'static str) -> Self {
        Self { entries: Vec::new(), kind }
    }

    /// The slot that a newcomer would take. It is one past the end if none is free.
    /// With `resume`, an id that returns takes its old slot.
    pub fn vacancy(&self, id: &Id, resume: bool, (limit, things): (usize, &str), timeline: &Timeline) -> Result<usize> {
        if matches!(id, Id::Number(number) if !number.is_finite()) {
            return Err(error!(InvalidValue, "id", "must be a string or a finite number"));
        }
        let own = self.entries.iter().position(|entry| entry.id == *id && (resume || entry.is_present()));
        if own.is_some_and(|slot| self.entries[slot].is_present()) {
            return Err(error!(Duplicate, "id", "there is already a {} {id}; remove it first", self.kind));
        }
        check::count("id", self.entries.iter().filter(|entry| entry.is_present()).count() + 1, limit, things)?;
        let forgotten = |entry: &Entry<T>| entry.left_after.is_some_and(|serial| timeline.starts_after(serial));
        let slot = own.or_else(|| self.entries.iter().position(forgotten)).unwrap_or(self.entries.len());
        check::count("id", slot + 1, 4 * limit, "that are present or left within the history; tick first")?;
        Ok(slot)
    }

    /// Gives a slot from [`vacancy`](Self::vacancy) to `id`. `value` is handed what the slot held before.
    pub fn occupy(&mut self, slot: usize, id: Id, value: impl FnOnce(Option<T>) -> T) {
        let before = (slot < self.entries.len()).then(|| self.entries.swap_remove(slot));
        // Fifteen bits keep a handle positive as an `i32`, which is how wasm hands it to scripts.
        let generation = before.as_ref().map_or(1, |entry| entry.generation % 0x7fff + 1);
        self.entries.push(Entry { value: value(before.map(|entry| entry.value)), id, generation, left_after: None });
        let last = self.entries.len() - 1;
        self.entries.swap(slot, last);
    }

    pub fn vacate(&mut self, slot: usize, timeline: &Timeline) {
        self.entries[slot].left_after = Some(timeline.serial());
    }

    #[inline]
    pub fn handle(&self, slot: usize) -> u32 {
        u32::from(self.entries[slot].generation) << 16 | slot as u32
    }

    /// The entry of a handle whose owner is present, or has left and not yet been replaced.
    #[inline]
    pub fn remembered(&self, handle: u32) -> Option<&Entry<T>> {
        self.entries.get((handle & 0xffff) as usize).filter(|entry| u32::from(entry.generation) == handle >> 16)
    }

    /// The slot of a handle whose owner is present.
    #[inline]
    pub fn slot(&self, handle: u32) -> Option<usize> {
        self.remembered(handle)?.is_present().then_some((handle & 0xffff) as usize)
    }

    #[inline]
    pub fn require(&self, handle: u32) -> Result<usize> {
        self.slot(handle).ok_or_else(|| error!(NotFound, "id", "this {} is not in the world", self.kind))
    }
}

impl<T> core::ops::Index<usize> for Roster<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: usize) -> &T {
        &self.entries[slot].value
    }
}

impl<T> core::ops::IndexMut<usize> for Roster<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: usize) -> &mut T {
        &mut self.entries[slot].value
    }
}
