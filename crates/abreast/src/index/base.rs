//! What every index is made of.

use alloc::vec::Vec;
use core::fmt;

use super::compiled::compiled;
use super::kind::{self, Kind, Points, Triangles};
use super::surface::Surface;
use super::tree::{self, Tree};
use crate::batch::{self, Input};
use crate::math::{Vec3, Vector};
use crate::shape::Aabb;
use crate::{Engine, Error};

/// A tree of bounding boxes over many elements. It is `Send` and `Sync`.
///
/// Make one as a [`MeshIndex`](super::MeshIndex), a [`SegmentIndex`](super::SegmentIndex) or a [`PointIndex`](super::PointIndex). Elements are numbered from
/// 0, in the order in which they were given.
#[derive(Clone)]
pub struct Index<K: Kind> {
    /// The elements as they were given. Results are computed from these.
    pub(super) shapes: Vec<K::Shape>,
    pub(super) tree: Tree<K>,
    /// It is empty but in a mesh.
    pub(super) surface: Surface<K::Scalar>,
}

impl<K: Kind> Index<K> {
    pub(super) fn build(shapes: Vec<K::Shape>, engine: Engine) -> Result<Self, Error> {
        if shapes.len() > tree::MOST_ELEMENTS {
            return Err(Error::TooLong { len: shapes.len() });
        }
        Ok(Self { tree: build::<K>(&shapes, engine), shapes, surface: Surface::default() })
    }

    pub(super) fn move_to(&mut self, shapes: Vec<K::Shape>, engine: Engine) -> Result<(), Error> {
        Error::check_lengths(self.shapes.len(), shapes.len())?;
        fit(&mut self.tree, &shapes, engine);
        self.shapes = shapes;
        Ok(())
    }

    /// The elements, by number.
    #[must_use]
    pub fn elements(&self) -> &[K::Shape] {
        &self.shapes
    }

    /// How many elements there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    /// Whether there are none. Every query of an empty index finds nothing.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// The smallest box around all elements, or `None` if there are none. It visits each of them.
    #[must_use]
    pub fn bounds(&self) -> Option<Aabb<K::Point>> {
        self.shapes.iter().map(|&shape| kind::bounds::<K>(shape)).reduce(Aabb::union)
    }

    /// The bytes of memory that the index holds.
    #[must_use]
    pub fn memory(&self) -> usize {
        size_of_val(&self.shapes[..]) + self.tree.memory() + self.surface.memory()
    }
}

impl<K: Kind> fmt::Debug for Index<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("len", &self.len()).finish_non_exhaustive()
    }
}

/// Reads the input of an index, and refuses the first shape that is not finite.
pub(super) fn finite<K: Kind>(shapes: impl Input<K::Shape>, engine: Engine) -> Result<Vec<K::Shape>, Error> {
    all_finite::<K>(batch::of(shapes).on(engine).to_vec()?)
}

compiled! {
    for [Triangles<f32>, Points<Vec3>]:
    pub(super) fn all_finite<K: Kind>(shapes: Vec<K::Shape>) -> Result<Vec<K::Shape>, Error> {
        match shapes.iter().position(|&shape| K::corners(shape).any(|corner| !corner.is_finite())) {
            Some(index) => Err(Error::NotFinite { index }),
            None => Ok(shapes),
        }
    }
}

compiled! {
    for [Triangles<f32>, Points<Vec3>]:
    fn build<K: Kind>(shapes: &[K::Shape], engine: Engine) -> Tree<K> {
        Tree::new(shapes, engine)
    }
}

compiled! {
    for [Triangles<f32>, Points<Vec3>]:
    fn fit<K: Kind>(tree: &mut Tree<K>, shapes: &[K::Shape], engine: Engine) {
        tree.fit(shapes, engine);
    }
}
