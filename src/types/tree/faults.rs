//! Words serde's complaints for the person who wrote the definition.

use crate::types::error::{Error, Number, Quoted, error, printable};
use alloc::{format, string::String, string::ToString, vec::Vec};
use core::fmt::Display;
use serde::de::{self, Expected, Unexpected};

impl de::Error for Error {
    fn custom<T: Display>(problem: T) -> Self {
        error!(InvalidValue, "", "{problem}")
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        error!(InvalidValue, "", "must be {}, not {}", plain_words(expected), describe(found))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        error!(InvalidValue, "", "must be {}, not a list of {length}", plain_words(expected))
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        error!(InvalidValue, "", "must be one of \"{}\", not {}", known.join("\", \""), Quoted(found))
    }

    fn unknown_field(found: &str, known: &'static [&'static str]) -> Self {
        match closest(found, known) {
            Some(meant) => error!(UnknownField, &printable(found), "unknown key; did you mean {meant}?"),
            None => error!(UnknownField, &printable(found), "unknown key; the keys are {}", known.join(", ")),
        }
    }

    fn missing_field(field: &'static str) -> Self {
        error!(MissingField, field, "is required")
    }

    fn duplicate_field(field: &'static str) -> Self {
        error!(Duplicate, field, "is given twice; keep one")
    }
}

fn plain_words(expected: &dyn Expected) -> String {
    let words = expected.to_string();
    match words.as_str() {
        "f32" | "f64" => "a number".into(),
        "u32" | "u64" => "a whole number, 0 or more".into(),
        "a boolean" => "true or false".into(),
        "a borrowed string" => "a string".into(),
        "a sequence" => "a list".into(),
        _ if words.starts_with("struct ") => "an object".into(),
        _ if words.starts_with("enum ") => "a string".into(),
        _ => words,
    }
}

fn describe(found: Unexpected) -> String {
    match found {
        Unexpected::Bool(value) => value.to_string(),
        Unexpected::Unsigned(value) => value.to_string(),
        Unexpected::Float(value) => Number(value).to_string(),
        Unexpected::Str(text) => format!("the string {}", Quoted(text)),
        Unexpected::Unit => "null".into(),
        Unexpected::Map => "an object".into(),
        _ => "a list".into(),
    }
}

/// The known key that `found` is a slip for: other capitals, underscores, a dropped unit or two wrong letters.
fn closest(found: &str, known: &[&'static str]) -> Option<&'static str> {
    let letters = |key: &str| key.bytes().filter(u8::is_ascii_alphanumeric).map(|c| c | 0x20).take(64).collect();
    let found: Vec<u8> = letters(found);
    let slips = |key: &str| {
        let key: Vec<u8> = letters(key);
        let shared = |a: &mut dyn Iterator<Item = (&u8, &u8)>| a.take_while(|(a, b)| a == b).count();
        let start = shared(&mut key.iter().zip(&found));
        let end = shared(&mut key[start..].iter().rev().zip(found[start..].iter().rev()));
        let differing = key.len().max(found.len()) - start - end;
        let alike = (differing <= 2 && start + end >= 3) || start + end >= 8;
        alike.then_some(differing)
    };
    known.iter().filter_map(|key| Some((slips(key)?, *key))).min().map(|(_, key)| key)
}
