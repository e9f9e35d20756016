//! Writes floats that are not finite as words, in text formats.
//!
//! A vector's numbers may be of any type, so only a serializer in between learns which are floats.

use serde::{Serialize, Serializer};

/// A field to write.
pub(super) struct Spelt<'a, T>(pub(super) &'a T);

impl<T: Serialize> Serialize for Spelt<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.0.serialize(Speller(serializer))
        } else {
            self.0.serialize(serializer)
        }
    }
}

fn word(number: f64) -> Option<&'static str> {
    match number {
        f64::INFINITY => Some("inf"),
        f64::NEG_INFINITY => Some("-inf"),
        _ => number.is_nan().then_some("nan"),
    }
}

struct Speller<S>(S);

macro_rules! forward {
    ($($output:ident: $($method:ident $(<$value:ident>)? ($($argument:ident: $type:ty),*)),+;)+) => {$(
        type $output = S::$output;

        $(fn $method $(<$value: ?Sized + Serialize>)? (self, $($argument: $type),*) -> Result<S::$output, S::Error> {
            self.0.$method($($argument),*)
        })+
    )+};
}

type Name = &'static str;

impl<S: Serializer> Serializer for Speller<S> {
    type Error = S::Error;

    fn serialize_f32(self, number: f32) -> Result<S::Ok, S::Error> {
        match word(number.into()) {
            Some(word) => self.0.serialize_str(word),
            None => self.0.serialize_f32(number),
        }
    }

    fn serialize_f64(self, number: f64) -> Result<S::Ok, S::Error> {
        match word(number) {
            Some(word) => self.0.serialize_str(word),
            None => self.0.serialize_f64(number),
        }
    }

    forward! {
        Ok: serialize_i8(v: i8), serialize_i16(v: i16), serialize_i32(v: i32), serialize_i64(v: i64),
            serialize_u8(v: u8), serialize_u16(v: u16), serialize_u32(v: u32), serialize_u64(v: u64),
            serialize_i128(v: i128), serialize_u128(v: u128), serialize_bool(v: bool), serialize_char(v: char),
            serialize_str(v: &str), serialize_bytes(v: &[u8]), serialize_none(), serialize_some<T>(v: &T),
            serialize_unit(), serialize_unit_struct(name: Name), serialize_newtype_struct<T>(name: Name, v: &T),
            serialize_unit_variant(name: Name, index: u32, variant: Name),
            serialize_newtype_variant<T>(name: Name, index: u32, variant: Name, v: &T);
        SerializeSeq: serialize_seq(len: Option<usize>);
        SerializeMap: serialize_map(len: Option<usize>);
        SerializeTuple: serialize_tuple(len: usize);
        SerializeStruct: serialize_struct(name: Name, len: usize);
        SerializeTupleStruct: serialize_tuple_struct(name: Name, len: usize);
        SerializeTupleVariant: serialize_tuple_variant(name: Name, index: u32, variant: Name, len: usize);
        SerializeStructVariant: serialize_struct_variant(name: Name, index: u32, variant: Name, len: usize);
    }
}
