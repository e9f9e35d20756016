//! Sweeps and distance fields.

pub(crate) fn register(_: &mut crate::Registry) {}
