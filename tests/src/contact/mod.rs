//! Contacts and distances of convex shapes.

pub(crate) fn register(_: &mut crate::Registry) {}
