//! The inside of a surface, and the side that its faces point to.
//!
//! Both rest on how the faces hang together (`topology`) and which way each should face (`orientation`). Neither of
//! those depends on the precision or on the tree, so they are compiled once.

mod crossings;
mod faces;
mod orientation;
mod patches;
mod rim;
mod sets;
mod sides;
mod solid;
mod topology;
mod winding;

pub(super) use crossings::crossings;
pub(super) use sides::Sides;
pub(super) use solid::Solid;
