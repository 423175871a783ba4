//! Reads a call's input and writes its output.

use bytemuck::Pod;
use hitreg::{Error, ErrorCode, Result, tree};
use serde::{Deserialize, Serialize};

pub struct Input<'a>(pub &'a [u8]);

#[cold]
fn wrong_length() -> Error {
    Error::new(ErrorCode::Syntax, "length", format_args!("does not fit the layout of this call's input"))
}

impl<'a> Input<'a> {
    #[inline(always)]
    pub fn new(words: &'a [u64], length: u32) -> Result<Self> {
        bytemuck::cast_slice(words).get(..length as usize).map(Self).ok_or_else(wrong_length)
    }

    #[inline(always)]
    pub fn take<T: Pod>(&mut self) -> Result<&'a T> {
        self.take_many(1).map(|one| &one[0])
    }

    #[inline(always)]
    pub fn take_many<T: Pod>(&mut self, count: usize) -> Result<&'a [T]> {
        let bytes = count.checked_mul(size_of::<T>()).and_then(|length| self.0.split_off(..length));
        bytes.and_then(|bytes| bytemuck::try_cast_slice(bytes).ok()).ok_or_else(wrong_length)
    }

    /// The whole of the input.
    #[inline(always)]
    pub fn only<T: Pod>(self) -> Result<&'a T> {
        bytemuck::try_from_bytes(self.0).map_err(|_| wrong_length())
    }

    #[inline(always)]
    pub fn rest<T: Pod>(self) -> Result<&'a [T]> {
        bytemuck::try_cast_slice(self.0).map_err(|_| wrong_length())
    }

    /// The next tree, which errors call `name`.
    pub fn tree<T: Deserialize<'a>>(&mut self, name: &str) -> Result<T> {
        let value;
        (value, self.0) = tree::read_first(self.0).map_err(|error| error.within(name))?;
        Ok(value)
    }

    /// The bytes of the next tree.
    pub fn raw_tree(&mut self, name: &str) -> Result<&'a [u8]> {
        let all = self.0;
        self.tree::<serde::de::IgnoredAny>(name).map(|_| &all[..all.len() - self.0.len()])
    }

    pub fn last_tree<T: Deserialize<'a>>(self, name: &str) -> Result<T> {
        tree::read(self.0).map_err(|error| error.within(name))
    }
}

pub struct Output(pub Vec<u8>);

impl Output {
    #[inline(always)]
    pub fn put<T: Pod>(&mut self, value: T) {
        self.0.extend_from_slice(bytemuck::bytes_of(&value));
    }

    pub fn put_tree(&mut self, value: &impl Serialize) -> Result<()> {
        tree::of(value).map(|tree| self.0.extend(tree))
    }

    /// Writes an error's message after its length, and returns its negated code.
    #[cold]
    pub fn fail(&mut self, error: &Error) -> i32 {
        let message = error.to_string();
        self.0.clear();
        self.put(message.len() as u32);
        self.0.extend_from_slice(message.as_bytes());
        -(error.code() as i32)
    }
}
