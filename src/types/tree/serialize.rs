//! Turns the core's own data into a tree, for a binding to hand on as plain data.

use super::Tag;
use crate::types::error::{Error, Result, error};
use alloc::vec::Vec;
use core::fmt::Display;
use serde::ser::{self, Impossible, Serialize};

/// The tree of a value. A struct's field that is `None` is left out.
pub fn of(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut tree = Vec::new();
    value.serialize(Serializer(&mut tree)).map(|()| tree)
}

impl ser::Error for Error {
    fn custom<T: Display>(problem: T) -> Self {
        error!(InvalidValue, "", "{problem}")
    }
}

struct Serializer<'a>(&'a mut Vec<u8>);

/// A list or a map, whose count is kept up to date as it grows.
struct Items<'a> {
    tree: &'a mut Vec<u8>,
    count_at: usize,
    count: u32,
}

impl<'a> Serializer<'a> {
    #[inline(never)]
    fn put(self, tag: Tag, length: Option<usize>, bytes: &[u8]) -> Result<()> {
        self.0.push(tag as u8);
        self.0.extend(length.iter().flat_map(|&length| (length as u32).to_le_bytes()));
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    #[inline(never)]
    fn items(self, tag: Tag) -> Result<Items<'a>> {
        Serializer(self.0).put(tag, Some(0), &[])?;
        Ok(Items { count_at: self.0.len() - 4, count: 0, tree: self.0 })
    }
}

fn unsupported<T>() -> Result<T> {
    Err(error!(InvalidValue, "", "a value tree has no form for this kind of value"))
}

macro_rules! numbers {
    ($($method:ident $type:ty),+) => {
        $(fn $method(self, value: $type) -> Result<()> {
            self.serialize_f64(value as f64)
        })+
    };
}

type Never = Impossible<(), Error>;

impl<'a> ser::Serializer for Serializer<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Items<'a>;
    type SerializeTuple = Items<'a>;
    type SerializeMap = Items<'a>;
    type SerializeStruct = Items<'a>;
    type SerializeTupleStruct = Items<'a>;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    numbers!(serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_f32 f32);
    numbers!(serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64);

    fn serialize_f64(self, value: f64) -> Result<()> {
        self.put(Tag::Number, None, &value.to_le_bytes())
    }

    fn serialize_bool(self, value: bool) -> Result<()> {
        self.put(if value { Tag::True } else { Tag::False }, None, &[])
    }

    fn serialize_char(self, value: char) -> Result<()> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, text: &str) -> Result<()> {
        self.put(Tag::Text, Some(text.len()), text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<()> {
        self.put(Tag::Bytes, Some(bytes.len()), bytes)
    }

    fn serialize_none(self) -> Result<()> {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<()> {
        self.put(Tag::Null, None, &[])
    }

    fn serialize_unit_struct(self, _: &str) -> Result<()> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &str) -> Result<()> {
        self.serialize_str(name)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, _: &str, _: &T) -> Result<()> {
        unsupported()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Items<'a>> {
        self.items(Tag::List)
    }

    fn serialize_tuple(self, _: usize) -> Result<Items<'a>> {
        self.items(Tag::List)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Items<'a>> {
        self.items(Tag::Map)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Items<'a>> {
        self.items(Tag::Map)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Items<'a>> {
        self.items(Tag::List)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, _: &str, _: usize) -> Result<Never> {
        unsupported()
    }

    fn serialize_struct_variant(self, _: &str, _: u32, _: &str, _: usize) -> Result<Never> {
        unsupported()
    }
}

impl Items<'_> {
    #[inline(never)]
    fn next(&mut self) -> Serializer<'_> {
        self.count += 1;
        self.tree[self.count_at..][..4].copy_from_slice(&self.count.to_le_bytes());
        Serializer(self.tree)
    }

    #[inline(never)]
    fn field(&mut self, key: &str, value: &dyn Fn(Serializer) -> Result<()>) -> Result<()> {
        let key_at = self.tree.len();
        key.serialize(Serializer(self.tree))?;
        let value_at = self.tree.len();
        value(Serializer(self.tree))?;
        if self.tree[value_at] == Tag::Null as u8 {
            self.tree.truncate(key_at);
        } else {
            self.next();
        }
        Ok(())
    }
}

macro_rules! items {
    ($($trait:ident { $($method:item)+ })+) => {
        $(impl ser::$trait for Items<'_> {
            type Ok = ();
            type Error = Error;

            $($method)+

            fn end(self) -> Result<()> {
                Ok(())
            }
        })+
    };
}

items! {
    SerializeSeq {
        fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
            value.serialize(self.next())
        }
    }
    SerializeTuple {
        fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
            value.serialize(self.next())
        }
    }
    SerializeTupleStruct {
        fn serialize_field<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
            value.serialize(self.next())
        }
    }
    SerializeMap {
        fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
            key.serialize(self.next())
        }
        fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
            value.serialize(Serializer(self.tree))
        }
    }
    SerializeStruct {
        fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result<()> {
            self.field(key, &|serializer| value.serialize(serializer))
        }
    }
}
