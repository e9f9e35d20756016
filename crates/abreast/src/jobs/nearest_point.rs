//! The nearest of many candidates.

use crate::batch::{self, Input};
use crate::math::PlainVector;
use crate::{Engine, Error};

/// Finds the candidate nearest to `point`, and gives its index and its squared distance. It takes
/// no square root and builds no index.
///
/// The lowest index wins a tie. It gives `None` if no candidate is at a finite squared distance.
///
/// ```
/// use abreast::prelude::*;
///
/// let depots = [[9.0, 9.0], [3.0, 4.0], [-5.0, 0.0]];
/// assert_eq!(jobs::nearest_point(Vec2::ZERO, &depots, Engine::new())?, Some((1, 25.0)));
/// # Ok::<(), abreast::Error>(())
/// ```
///
/// # Errors
/// The error of `candidates`, if it is a batch that has one.
#[inline]
pub fn nearest_point<V: PlainVector>(
    point: V,
    candidates: impl Input<V>,
    engine: Engine,
) -> Result<Option<(usize, V::Float)>, Error> {
    batch::distance_squared(point, candidates).on(engine).argmin()
}
