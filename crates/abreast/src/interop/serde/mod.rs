//! Stored forms. A struct that holds numbers has its form here, so that text can hold infinities. Structs
//! of those derive theirs, and a [`Soa`] is stored as a `Vec` of its records would be.

mod read;
mod write;

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::read::{Plain, Size};
use self::write::Spelt;
use crate::math::Vector;
use crate::soa::{Soa, Value};
use crate::{math, shape};

/// Implements both traits through a twin of the struct, with each field wrapped. The types in brackets
/// must have a form themselves.
macro_rules! stored {
    ($($module:ident::$name:ident<$parameter:ident $(: $bound:ident)?> [$($part:ty),+] {
        $($field:ident: $reader:ident),+
    })+) => {$(
        #[expect(non_camel_case_types, reason = "each field's type is named after it")]
        const _: () = {
            #[derive(Serialize, Deserialize)]
            struct $name<$($field),+> {
                $($field: $field),+
            }

            impl<$parameter $(: $bound)?> Serialize for $module::$name<$parameter>
            where
                $($part: Serialize),+
            {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    $name { $($field: Spelt(&self.$field)),+ }.serialize(serializer)
                }
            }

            impl<'de, $parameter $(: $bound)?> Deserialize<'de> for $module::$name<$parameter>
            where
                $($part: Deserialize<'de>),+
            {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let twin = $name::<$($reader<_>),+>::deserialize(deserializer)?;
                    Ok(Self { $($field: twin.$field.0),+ })
                }
            }
        };
    )+};
}

stored! {
    math::Vector2<F> [F] { x: Plain, y: Plain }
    math::Vector3<F> [F] { x: Plain, y: Plain, z: Plain }
    math::Vector4<F> [F] { x: Plain, y: Plain, z: Plain, w: Plain }
    math::Quaternion<F> [F] { x: Plain, y: Plain, z: Plain, w: Plain }
    math::Euler<F> [F] { pitch: Plain, yaw: Plain, roll: Plain }
    shape::Sphere<V: Vector> [V, V::Float] { center: Plain, radius: Size }
    shape::Capsule<V: Vector> [V, V::Float] { segment: Plain, radius: Size }
    shape::Cone<V: Vector> [V, V::Float] { apex: Plain, direction: Plain, range: Size, sin: Plain, cos: Plain }
}

impl<R: Value + Serialize> Serialize for Soa<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

impl<'de, R: Value + Deserialize<'de>> Deserialize<'de> for Soa<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<R>::deserialize(deserializer).map(Self::from_iter)
    }
}
