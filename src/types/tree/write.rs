use super::Tag;
use alloc::vec::Vec;
use core::fmt;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// Appends whatever `source` holds to `tree`.
pub fn write<'de, D: Deserializer<'de>>(source: D, tree: &mut Vec<u8>) -> Result<(), D::Error> {
    Writer(tree).deserialize(source)
}

pub(crate) struct Writer<'a>(pub &'a mut Vec<u8>);

impl Writer<'_> {
    fn put<E>(self, tag: Tag, parts: &[&[u8]]) -> Result<(), E> {
        self.0.push(tag as u8);
        parts.iter().for_each(|part| self.0.extend_from_slice(part));
        Ok(())
    }

    /// Writes items for as long as `item` finds one, and then their count in front of them.
    fn put_items<E>(self, tag: Tag, mut item: impl FnMut(&mut Vec<u8>) -> Result<bool, E>) -> Result<(), E> {
        let (count_at, mut count) = (self.0.len() + 1, 0u32);
        Writer(self.0).put(tag, &[&[0; 4]])?;
        while item(self.0)? {
            count += 1;
        }
        self.0[count_at..][..4].copy_from_slice(&count.to_le_bytes());
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Writer<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        source.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Writer<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("plain data")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.put(Tag::Null, &[])
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.put(if value { Tag::True } else { Tag::False }, &[])
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.put(Tag::Number, &[&value.to_le_bytes()])
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.put(Tag::Text, &[&(text.len() as u32).to_le_bytes(), text.as_bytes()])
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<(), E> {
        self.put(Tag::Bytes, &[&(bytes.len() as u32).to_le_bytes(), bytes])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.put_items(Tag::List, |tree| Ok(list.next_element_seed(Writer(tree))?.is_some()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        self.put_items(Tag::Map, |tree| match map.next_key_seed(Writer(tree))? {
            Some(()) => map.next_value_seed(Writer(tree)).map(|()| true),
            None => Ok(false),
        })
    }
}
