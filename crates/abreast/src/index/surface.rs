//! How the triangles of a mesh hang together.

use alloc::vec::Vec;
use core::ops::Deref;

use super::compiled::compiled;
use super::inside::{Sides, Solid};
use crate::math::{Scalar, Vector3};
use crate::shape::Triangle;

/// What the first query that needs it finds out. Without `std` there is no cell to share among threads, so each does.
#[derive(Clone)]
struct Once<T>(
    #[cfg(feature = "std")] std::sync::OnceLock<T>,
    #[cfg(not(feature = "std"))] core::marker::PhantomData<T>,
);

impl<T> Default for Once<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

#[cfg(feature = "std")]
impl<T> Once<T> {
    fn get(&self, find: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(find)
    }

    fn memory(&self, of: fn(&T) -> usize) -> usize {
        self.0.get().map_or(0, of)
    }
}

#[cfg(not(feature = "std"))]
impl<T> Once<T> {
    fn get(&self, find: impl FnOnce() -> T) -> alloc::boxed::Box<T> {
        find().into()
    }

    fn memory(&self, _: fn(&T) -> usize) -> usize {
        0
    }
}

/// What a mesh keeps beside its tree.
#[derive(Clone)]
pub(super) struct Surface<T: Scalar> {
    pub(super) vertices: usize,
    /// Loose triangles have none: each takes the next three vertices.
    corners: Option<Vec<[u32; 3]>>,
    solid: Once<Solid<T>>,
    sides: Once<Sides>,
}

impl<T: Scalar> Default for Surface<T> {
    fn default() -> Self {
        Self::new(0, None)
    }
}

impl<T: Scalar> Surface<T> {
    pub(super) fn new(vertices: usize, corners: Option<Vec<[u32; 3]>>) -> Self {
        Self { vertices, corners, solid: Once::default(), sides: Once::default() }
    }

    /// Drops what was found out from the places of the vertices.
    pub(super) fn forget(&mut self) {
        (self.solid, self.sides) = Default::default();
    }

    pub(super) fn triangles(&self, vertices: &[Vector3<T>]) -> Vec<Triangle<Vector3<T>>> {
        triangles(self.corners.as_deref(), vertices)
    }

    pub(super) fn solid(&self, triangles: &[Triangle<Vector3<T>>]) -> impl Deref<Target = Solid<T>> + Sync {
        self.solid.get(|| solid(triangles))
    }

    pub(super) fn sides(&self, triangles: &[Triangle<Vector3<T>>]) -> impl Deref<Target = Sides> + Sync {
        self.sides.get(|| Sides::new(&triangles))
    }

    pub(super) fn memory(&self) -> usize {
        self.corners.as_deref().map_or(0, size_of_val)
            + self.solid.memory(Solid::memory)
            + self.sides.memory(Sides::memory)
    }
}

compiled! {
    for [f32]:
    fn triangles<T: Scalar>(corners: Option<&[[u32; 3]]>, vertices: &[Vector3<T>]) -> Vec<Triangle<Vector3<T>>> {
        let Some(corners) = corners else {
            return vertices.as_chunks().0.iter().map(|&[a, b, c]| Triangle::new(a, b, c)).collect();
        };
        let vertex = |corner: u32| vertices[corner as usize];
        corners.iter().map(|&[a, b, c]| Triangle::new(vertex(a), vertex(b), vertex(c))).collect()
    }
}

compiled! {
    for [f32]:
    fn solid<T: Scalar>(triangles: &[Triangle<Vector3<T>>]) -> Solid<T> {
        Solid::new(triangles)
    }
}
