//! The name of a body, which errors carry too.

/// Names a body for as long as it is in the [`World`](crate::world::World) that gave the handle out, and no
/// other body after that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Handle {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}
