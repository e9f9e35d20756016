//! Which boxes overlap: the broad phase, in 2D and 3D.
//!
//! A [`BroadPhase`] rebuilds its grid from the boxes at each call, so there is nothing to insert, move or remove.
//!
//! ```
//! use abreast::prelude::*;
//! use abreast_physics::broad::BroadPhase;
//!
//! let mut boxes = [0.0, 5.0, 1.5].map(|x| Aabb2::around(Vec2::new(x, 0.0), Vec2::ONE));
//! let mut broad = BroadPhase::new();
//! assert_eq!(broad.within(&boxes)?.pairs, [[0, 2]]);
//!
//! boxes[0].min.x = f32::NAN;
//! let found = broad.within(&boxes)?;
//! assert!(found.pairs.is_empty());
//! assert_eq!(found.skipped, [0]);
//! # Ok::<(), abreast_physics::Error>(())
//! ```

mod boxes;
mod build;
mod cells;
mod hits;
mod levels;
mod scan;
mod sizing;

use alloc::vec::Vec;
use core::fmt;

use abreast::prelude::*;

pub use boxes::{Boxes, Layered, Layers};
#[doc(hidden)]
pub use cells::cell_of;

use crate::error::{Error, require_positive};
use crate::shape::frame::widen;
use build::Builder;
use levels::Levels;
use scan::Search;

/// Finds the pairs of boxes that overlap or touch, each pair once.
///
/// Its grid has no bounds, and its memory follows the number of boxes and pairs. Boxes that differ
/// widely in size or shape go to levels with cells of their own. Keep it from frame to frame:
/// once its buffers have grown to the scene, it allocates nothing.
///
/// The boxes are compared exactly. The order of the pairs depends on the input and the cell size
/// alone: not on the backend, the threads or earlier calls.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::broad::BroadPhase;
///
/// let bullets = [DAabb3::around(DVec3::X * 9.0, DVec3::ONE), DAabb3::around(DVec3::ZERO, DVec3::ONE)];
/// let ground = [DAabb3::new(DVec3::splat(-1e9), DVec3::ZERO)];
///
/// let mut broad = BroadPhase::new().on(Engine::new().single_threaded());
/// assert_eq!(broad.between(&bullets, &ground)?.pairs, [[1, 0]]);
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct BroadPhase<V: PlainVector> {
    engine: Engine,
    cell_size: Option<f64>,
    builder: Builder,
    sets: [Levels<V>; 2],
    /// For sets that come as batches.
    rooms: [Vec<Aabb<V>>; 2],
    /// The pairs that each thread has found. The first list collects them all.
    lists: Vec<Vec<[u32; 2]>>,
}

/// What a [`BroadPhase`] found. See the [module](self) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlaps<'a> {
    /// The indices of the boxes that overlap. Within one set the lower comes first. Between two
    /// sets, that of the first set does.
    pub pairs: &'a [[u32; 2]],
    /// The boxes of the only set, or the first, that are in no pair because a coordinate is infinite
    /// or NaN, or `min` exceeds `max`. They are in ascending order.
    pub skipped: &'a [u32],
    /// The same for the second set.
    pub skipped_second: &'a [u32],
}

impl<V: PlainVector> BroadPhase<V> {
    /// A broad phase that picks its cell sizes from the boxes at each call, and runs on [`Engine::new`].
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// A broad phase whose first level has square cells of this size. A little over the size of the common
    /// box is best. No size changes which pairs are found: boxes that it does not suit go to other levels.
    ///
    /// ```
    /// use abreast::prelude::*;
    /// use abreast_physics::broad::BroadPhase;
    ///
    /// assert!(BroadPhase::<Vec2>::with_cell_size(0.5).is_ok());
    /// assert!(BroadPhase::<Vec2>::with_cell_size(0.0).is_err());
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] unless the size is positive and finite.
    pub fn with_cell_size(size: V::Float) -> Result<Self, Error> {
        require_positive(size, "cell size")?;
        Ok(Self { cell_size: Some(widen(size)), ..Self::default() })
    }

    /// This broad phase, on another engine. No result changes.
    #[must_use]
    pub fn on(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Finds the pairs within one set.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] if boxes and layers differ in number, [`Error::Invalid`] for 2^31 boxes
    /// or more, and [`Error::Input`] for a batch that fails.
    pub fn within(&mut self, boxes: impl Boxes<V>) -> Result<Overlaps<'_>, Error> {
        self.find(boxes, None::<&[Aabb<V>]>)
    }

    /// Finds the pairs of one box from each set.
    ///
    /// # Errors
    /// As for [`within`](Self::within).
    pub fn between(&mut self, first: impl Boxes<V>, second: impl Boxes<V>) -> Result<Overlaps<'_>, Error> {
        self.find(first, Some(second))
    }

    fn find(&mut self, first: impl Boxes<V>, second: Option<impl Boxes<V>>) -> Result<Overlaps<'_>, Error> {
        let Self {
            engine,
            cell_size,
            builder,
            sets: [first_levels, second_levels],
            rooms: [one, other],
            lists,
        } = self;
        let first = first.read(*engine, one)?;
        let second = second.map(|second| second.read(*engine, other)).transpose()?;
        builder.build(*engine, first, *cell_size, first_levels);
        let mut search = Search::new(*engine, lists);
        let skipped_second = if let Some(second) = second {
            builder.build(*engine, second, *cell_size, second_levels);
            search.between((first_levels, first), (second_levels, second));
            &second_levels.skipped[..]
        } else {
            search.within((first_levels, first));
            &[]
        };
        Ok(Overlaps { pairs: &lists[0], skipped: &first_levels.skipped, skipped_second })
    }
}

impl<V: PlainVector> fmt::Debug for BroadPhase<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { engine, cell_size, .. } = self;
        f.debug_struct("BroadPhase")
            .field("engine", engine)
            .field("cell_size", cell_size)
            .finish_non_exhaustive()
    }
}
