use hitreg::{Error, ErrorCode, Result};

/// Things behind 32-bit handles: a slot in the low 16 bits, and above them a generation that makes old handles fail.
pub struct Table<T> {
    slots: Vec<(u32, Option<T>)>,
    kind: &'static str,
}

const SLOTS: usize = 1 << 16;
/// A slot that has used up its generations is retired, so that no handle ever comes back to life.
const GENERATIONS: u32 = 0x7fff;

impl<T> Table<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { slots: Vec::new(), kind }
    }

    pub fn insert(&mut self, value: T) -> Result<u32> {
        let free = self.slots.iter().position(|(generation, value)| value.is_none() && *generation < GENERATIONS);
        let slot = free.unwrap_or(self.slots.len());
        if slot == SLOTS {
            return Err(Error::new(ErrorCode::Limit, self.kind, format_args!("the limit is {SLOTS}; dispose of some")));
        }
        if free.is_none() {
            self.slots.push((0, None));
        }
        self.slots[slot] = (self.slots[slot].0 + 1, Some(value));
        Ok(self.slots[slot].0 << 16 | slot as u32)
    }

    #[inline(always)]
    fn place(&mut self, handle: u32) -> Option<&mut Option<T>> {
        self.slots.get_mut(handle as usize % SLOTS).filter(|slot| slot.0 == handle >> 16).map(|slot| &mut slot.1)
    }

    #[inline(always)]
    pub fn get(&mut self, handle: u32) -> Result<&mut T> {
        let kind = self.kind;
        self.place(handle).and_then(Option::as_mut).ok_or_else(|| disposed(kind))
    }

    pub fn remove(&mut self, handle: u32) -> Result<()> {
        self.place(handle).and_then(Option::take).map(drop).ok_or_else(|| disposed(self.kind))
    }
}

#[cold]
fn disposed(kind: &str) -> Error {
    Error::new(ErrorCode::Disposed, kind, format_args!("has been disposed of; create a new one"))
}
