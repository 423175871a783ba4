//! Checks on what the host gives. NaN fails each of them.

use super::error::{Number, Quoted, Result, error};
use super::{limits, math};
use alloc::{string::String, string::ToString, vec::Vec};
use glam::{Quat, Vec3};

#[inline]
pub fn between(field: &str, value: impl Into<f64>, low: f64, high: f64) -> Result<()> {
    let value = value.into();
    if value >= low && value <= high {
        return Ok(());
    }
    Err(error!(InvalidValue, field, "must be from {} to {}, not {}", Number(low), Number(high), Number(value)))
}

pub fn positive(field: &str, value: impl Into<f64>, high: f64) -> Result<()> {
    let value = value.into();
    if value > 0.0 && value <= high {
        return Ok(());
    }
    Err(error!(InvalidValue, field, "must be above 0 and at most {}, not {}", Number(high), Number(value)))
}

/// Keeps products of damage and its multipliers finite.
pub const LARGEST_AMOUNT: f64 = 1e15;

/// An amount of damage or health, or a multiplier of one.
pub fn amount(field: &str, value: impl Into<f64>) -> Result<()> {
    between(field, value, 0.0, LARGEST_AMOUNT)
}

pub fn length(field: &str, value: f32) -> Result<()> {
    between(field, value, 0.0, limits::COORDINATE.into())
}

pub fn positive_length(field: &str, value: f32) -> Result<()> {
    positive(field, value, limits::COORDINATE.into())
}

pub fn duration(field: &str, value: f64) -> Result<()> {
    between(field, value, 0.0, 1e9)
}

#[inline]
pub fn time(field: &str, value: f64) -> Result<()> {
    if math::is_time(value) {
        return Ok(());
    }
    Err(error!(InvalidValue, field, "must be a time in milliseconds, within 9e15 of 0, not {}", Number(value)))
}

#[inline]
pub fn point(field: &str, value: Vec3) -> Result<()> {
    if math::is_point(value) {
        Ok(())
    } else if value.is_finite() {
        Err(error!(Limit, field, "is past the limit of 1,000,000 for a coordinate"))
    } else {
        Err(error!(InvalidValue, field, "must be three finite numbers"))
    }
}

#[inline]
pub fn direction(field: &str, value: Vec3) -> Result<Vec3> {
    math::unit(value)
        .ok_or_else(|| error!(InvalidValue, field, "must be three finite numbers, with a length from 1e-15 to 1e15"))
}

pub fn rotation(field: &str, value: Quat) -> Result<Quat> {
    math::unit_rotation(value)
        .ok_or_else(|| error!(InvalidValue, field, "must be a quaternion: four finite numbers, not all zero"))
}

pub fn count(field: &str, count: usize, limit: usize, things: &str) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(error!(Limit, field, "{count} is past the limit of {limit} {things}")) }
}

/// Where `name` stands among `known`. The error lists the names that would do.
pub fn find<'a>(field: &str, kind: &str, name: &str, known: &(impl Iterator<Item = &'a str> + Clone)) -> Result<usize> {
    known.clone().position(|candidate| candidate == name).ok_or_else(|| {
        let mut shown: Vec<String> = known.clone().take(12).map(|name| Quoted(name).to_string()).collect();
        shown.extend(known.clone().nth(12).map(|_| "…".into()));
        let list = if shown.is_empty() { "none".into() } else { shown.join(", ") };
        error!(NotFound, field, "there is no {kind} named {} (known: {list})", Quoted(name))
    })
}

pub fn unused<'a>(field: &str, kind: &str, name: &str, mut known: impl Iterator<Item = &'a str>) -> Result<()> {
    if known.any(|taken| taken == name) {
        return Err(error!(Duplicate, field, "there is already a {kind} named {}; choose another name", Quoted(name)));
    }
    Ok(())
}
