//! A [`Soa`] is stored as a `Vec` of its records would be. Structs derive their own forms.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::soa::{Soa, Value};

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
