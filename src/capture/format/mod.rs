//! Captures and recordings as they are stored.
//!
//! Version 2 is CBOR, in types of its own. Each field and variant has a number, `n`, which never changes and is never
//! used again. A reader passes over fields that it does not know, and a field that a file lacks is `None`, or its
//! default if it is marked `#[cbor(default)]`. So a field or a call can be added with no new version.
//!
//! Settings and definitions are value trees, whose keys are those of the public API.

pub mod attack;
pub mod capture;
pub mod file;
pub mod level;
mod pose;
pub mod recording;
pub mod request;
pub mod shooter;
pub mod text;
mod v1;

use crate::types::error::Result;
use alloc::vec::Vec;
use capture::Capture;
use file::{Body, CAPTURE, RECORDING};
use level::Level;
use recording::{Call, Extent, Setup};

/// The capture in a file or its text, of any version.
pub fn read_capture(bytes: &[u8]) -> Result<(Capture, Level)> {
    let file = text::file_in(bytes)?;
    let mut body = CAPTURE.open(&file)?;
    let read = match body.version {
        1 => (v1::take::<v1::Capture>(&mut body)?.upgrade()?, v1::take::<v1::Level>(&mut body)?.into()),
        _ => (body.take()?, body.take()?),
    };
    if body.rest.is_empty() { Ok(read) } else { Err(CAPTURE.damaged()) }
}

/// The calls of a recording of any version, one at a time.
pub struct Calls {
    version: u32,
    bytes: Vec<u8>,
    read: usize,
}

pub fn read_recording(file: &[u8]) -> Result<(Extent, Setup, Calls)> {
    let mut body = RECORDING.open(file)?;
    let (extent, setup) = match body.version {
        1 => (v1::take::<v1::Extent>(&mut body)?.into(), v1::take::<v1::Setup>(&mut body)?.into()),
        _ => (body.take()?, body.take()?),
    };
    Ok((extent, setup, Calls { version: body.version, bytes: body.rest.into(), read: 0 }))
}

impl Calls {
    /// Version 1 holds no verdicts, events or handles, and holds the calls that failed too.
    pub fn have_results(&self) -> bool {
        self.version > 1
    }

    pub fn next(&mut self) -> Result<Option<Call>> {
        let mut body = Body { kind: RECORDING, version: self.version, rest: &self.bytes[self.read..] };
        let call = match self.version {
            _ if body.rest.is_empty() => return Ok(None),
            1 => v1::take::<v1::Call>(&mut body)?.into(),
            _ => body.take()?,
        };
        self.read = self.bytes.len() - body.rest.len();
        Ok(Some(call))
    }
}
