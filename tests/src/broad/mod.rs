//! The broad phase.

pub(crate) fn register(_: &mut crate::Registry) {}
