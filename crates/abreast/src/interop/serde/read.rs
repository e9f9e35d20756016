//! Reads a float from a number or a word, in text formats.

use alloc::string::{String, ToString};
use core::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

/// A field that was read.
pub(super) struct Field<T, const NULL_IS_INFINITY: bool>(pub(super) T);

pub(super) type Plain<T> = Field<T, false>;

/// A field that is never negative. So the `null` that JSON has for any infinity is not ambiguous.
pub(super) type Size<T> = Field<T, true>;

impl<'de, T: Deserialize<'de>, const NULL_IS_INFINITY: bool> Deserialize<'de> for Field<T, NULL_IS_INFINITY> {
    fn deserialize<D: Deserializer<'de>>(inner: D) -> Result<Self, D::Error> {
        if inner.is_human_readable() {
            T::deserialize(Reader { inner, null_is_infinity: NULL_IS_INFINITY }).map(Self)
        } else {
            T::deserialize(inner).map(Self)
        }
    }
}

struct Reader<D> {
    inner: D,
    null_is_infinity: bool,
}

macro_rules! forward {
    ($($method:ident $(($($argument:ident: $type:ty),*))?),+) => {$(
        fn $method<V: Visitor<'de>>(self, $($($argument: $type,)*)? visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($($argument,)*)? visitor)
        }
    )+};
}

type Name = &'static str;

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Reader<D> {
    type Error = D::Error;

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_f32(narrowed(self.inner.deserialize_any(Number(self.null_is_infinity))?))
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_f64(self.inner.deserialize_any(Number(self.null_is_infinity))?)
    }

    forward! {
        deserialize_i8, deserialize_i16, deserialize_i32, deserialize_i64, deserialize_i128, deserialize_bool,
        deserialize_u8, deserialize_u16, deserialize_u32, deserialize_u64, deserialize_u128, deserialize_char,
        deserialize_str, deserialize_string, deserialize_bytes, deserialize_byte_buf, deserialize_option,
        deserialize_unit, deserialize_seq, deserialize_map, deserialize_identifier, deserialize_any,
        deserialize_ignored_any, deserialize_unit_struct(name: Name), deserialize_newtype_struct(name: Name),
        deserialize_tuple(len: usize), deserialize_tuple_struct(name: Name, len: usize),
        deserialize_struct(name: Name, fields: &'static [Name]), deserialize_enum(name: Name, variants: &'static [Name])
    }
}

/// The `f32` whose digits were read as this `f64`. Half way between two, as for 7.038531e-26, the digits decide.
fn narrowed(number: f64) -> f32 {
    let is_half_way = number.to_bits() << 35 == 1 << 63;
    is_half_way.then(|| number.to_string().parse().ok()).flatten().unwrap_or(number as f32)
}

/// Visits a float. It says whether `null` is infinity.
struct Number(bool);

impl<'de> Visitor<'de> for Number {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a number, "inf", "-inf" or "nan""#)
    }

    fn visit_f64<E>(self, number: f64) -> Result<f64, E> {
        Ok(number)
    }

    fn visit_i64<E>(self, number: i64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_u64<E>(self, number: u64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<f64, E> {
        text.trim().parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_unit<E: Error>(self) -> Result<f64, E> {
        self.0.then_some(f64::INFINITY).ok_or_else(|| E::invalid_type(Unexpected::Unit, &self))
    }

    /// XML, and `serde_json` with `arbitrary_precision`, give the digits as the only entry of a map.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<f64, A::Error> {
        match (map.next_entry::<String, String>()?, map.next_key::<IgnoredAny>()?) {
            (Some((key, digits)), None) if key.starts_with('$') => self.visit_str(&digits),
            _ => Err(Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}
