//! Indexes.

pub(crate) fn register(_: &mut crate::Registry) {}
