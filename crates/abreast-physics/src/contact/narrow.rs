//! The one call for mixed shapes.

use alloc::vec::Vec;

use abreast::Engine;
use abreast::math::Float;

use super::advance::{Impacts, Motion, PairImpact};
use super::contacts::Contacts;
use super::distance::{Distances, PairDistance};
use super::manifold::Manifold;
use super::placed::Placed;
use super::scene::Scene;
use super::worker::Workers;
use crate::error::{Error, require_length};
use crate::shape::{Collider, Shapes, Space};

/// So many colliders, and [`CHECKED_FOR_A_PAIR`] more for each pair, are all checked, in a pair or not.
const ALWAYS_CHECKED: usize = 256;
const CHECKED_FOR_A_PAIR: usize = 8;

/// Tests a list of pairs of colliders of any shapes. See the [module](super) for an example.
///
/// It keeps only its buffers from call to call, so once they have grown it allocates nothing. A collider
/// that is not finite touches nothing, disturbs no other pair, and is listed by
/// [`skipped`](Self::skipped).
///
/// A test costs by its pairs, however many colliders there are. So where those number more than 256 and 8
/// for each pair, the ones in no pair are not read: they are not listed, and cause no error.
///
/// # Errors
/// Each test gives [`Error::NoSuchCollider`] or [`Error::NoSuchShape`] for a stray index or id, and
/// [`Error::Invalid`] for a negative margin.
#[derive(Clone, Debug, Default)]
pub struct NarrowPhase<V: Space> {
    engine: Engine,
    placed: Placed<V>,
    /// Where only the colliders of the pairs are placed, the rows of each pair and the motion of each row.
    row_pairs: Vec<[u32; 2]>,
    row_motions: Vec<Motion<V>>,
    contacts: Workers<V, Manifold<V>>,
    distances: Workers<V, (u32, PairDistance<V>)>,
    impacts: Workers<V, (u32, PairImpact<V>)>,
    nearest: Vec<PairDistance<V>>,
    earliest: Vec<PairImpact<V>>,
}

impl<V: Space> NarrowPhase<V> {
    /// A narrow phase on the best backend and rayon's current pool.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// This narrow phase, on another engine. No result changes.
    #[must_use]
    pub fn on(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Finds a manifold for each two parts that overlap, touch or are within their margins.
    ///
    /// They come in the order of the pairs, then of the first collider's parts, then of the second's.
    pub fn contacts(
        &mut self,
        shapes: &Shapes<V>,
        colliders: &[Collider<V>],
        pairs: &[[u32; 2]],
    ) -> Result<&[Manifold<V>], Error> {
        let is_sparse = self.prepare(shapes, colliders, pairs)?;
        let rows = if is_sparse { &self.row_pairs } else { pairs };
        let manifolds =
            self.contacts.run(self.engine, &Scene { shapes, placed: &self.placed }, &Contacts, rows);
        if is_sparse {
            manifolds.iter_mut().for_each(|manifold| manifold.colliders = pairs[manifold.pair as usize]);
        }
        Ok(manifolds)
    }

    /// Finds the distance and closest points of every pair, however far apart. Margins play no part.
    ///
    /// The distance is within 16 u L, where L spans both shapes and the positions of their colliders.
    /// It is NaN if a collider is not finite.
    ///
    /// ```
    /// use abreast::prelude::*;
    /// use abreast_physics::contact::NarrowPhase;
    /// use abreast_physics::shape::{Collider, Convex, Pose, Shapes};
    ///
    /// let mut shapes = Shapes::new();
    /// let wedge = shapes.add(Convex::hull(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z])?);
    /// let colliders = [Vec3::ZERO, Vec3::X * 3.0].map(|at| Collider::new(wedge, Pose::at(at)));
    ///
    /// let nearest = NarrowPhase::new().distances(&shapes, &colliders, &[[0, 1]])?[0];
    /// assert_eq!((nearest.distance, nearest.point_a), (2.0, Vec3::X));
    /// # Ok::<(), abreast_physics::Error>(())
    /// ```
    pub fn distances(
        &mut self,
        shapes: &Shapes<V>,
        colliders: &[Collider<V>],
        pairs: &[[u32; 2]],
    ) -> Result<&[PairDistance<V>], Error> {
        let rows = if self.prepare(shapes, colliders, pairs)? { &self.row_pairs } else { pairs };
        let answers =
            self.distances.run(self.engine, &Scene { shapes, placed: &self.placed }, &Distances, rows);
        self.nearest.clear();
        self.nearest.resize(pairs.len(), PairDistance::unknown());
        for &mut (pair, answer) in answers {
            let best = &mut self.nearest[pair as usize];
            if best.distance.is_nan() || answer.distance < best.distance {
                *best = answer;
            }
        }
        Ok(&self.nearest)
    }

    /// Finds when each pair first touches or comes within its margins, given a motion for each collider.
    ///
    /// A pair that starts so has `t = 0`. At `t` the gap is within 32 u L of the margins, where L spans
    /// both shapes at the start, and it is never smaller before. A motion that is not finite makes its
    /// collider so.
    ///
    /// # Errors
    /// Also [`Error::LengthMismatch`] if there are not as many motions as colliders.
    ///
    /// ```
    /// use abreast::prelude::*;
    /// use abreast_physics::contact::{Motion, NarrowPhase};
    /// use abreast_physics::shape::{Collider, Convex, Pose, Shapes};
    ///
    /// let mut shapes = Shapes::new();
    /// let square = shapes.add(Convex::cuboid(Vec2::ONE)?);
    /// let colliders = [Vec2::ZERO, Vec2::X * 10.0].map(|at| Collider::new(square, Pose::at(at)));
    /// let motions = [Motion::linear(Vec2::X * 32.0), Motion::default()];
    ///
    /// let impact = NarrowPhase::new().impacts(&shapes, &colliders, &motions, &[[0, 1]])?[0];
    /// assert_eq!((impact.t, impact.normal), (0.25, Vec2::X));
    /// # Ok::<(), abreast_physics::Error>(())
    /// ```
    pub fn impacts(
        &mut self,
        shapes: &Shapes<V>,
        colliders: &[Collider<V>],
        motions: &[Motion<V>],
        pairs: &[[u32; 2]],
    ) -> Result<&[PairImpact<V>], Error> {
        require_length(motions.len(), "motions", colliders.len())?;
        let (is_sparse, named) = (self.prepare(shapes, colliders, pairs)?, pairs.as_flattened());
        let (motions, rows) = if is_sparse {
            self.row_motions.clear();
            self.row_motions.extend(named.iter().map(|&index| motions[index as usize]));
            (&self.row_motions[..], &self.row_pairs[..])
        } else {
            (motions, pairs)
        };
        for (row, (motion, parts)) in motions.iter().zip(&mut self.placed.parts).enumerate() {
            if !motion.is_finite() && parts.start < parts.end {
                *parts = 0..0;
                self.placed.skipped.push(if is_sparse { named[row] } else { row as u32 });
            }
        }
        self.placed.sort_skipped();

        let scene = Scene { shapes, placed: &self.placed };
        let answers = self.impacts.run(self.engine, &scene, &Impacts(motions), rows);
        self.earliest.clear();
        self.earliest.resize(pairs.len(), PairImpact::miss());
        for &mut (pair, answer) in answers {
            let best = &mut self.earliest[pair as usize];
            if answer.t < best.t {
                *best = answer;
            }
        }
        Ok(&self.earliest)
    }

    /// The colliders that the last test left out because they were not finite, in rising order.
    #[must_use]
    pub fn skipped(&self) -> &[u32] {
        &self.placed.skipped
    }

    /// Checks and places the colliders. Tells whether they are sparse: too many to read, so that each pair
    /// has two rows of its own.
    fn prepare(
        &mut self,
        shapes: &Shapes<V>,
        colliders: &[Collider<V>],
        pairs: &[[u32; 2]],
    ) -> Result<bool, Error> {
        let (len, indices) = (colliders.len(), pairs.as_flattened());
        if len.max(pairs.len()) >= u32::MAX as usize {
            return Err(Error::Invalid { what: "numbers of colliders and pairs", must_be: "under 2^32 - 1" });
        }
        // A fold vectorises, and a search that can stop early does not.
        if indices.iter().fold(0, |strays, &index| strays | u32::from(index >= len as u32)) != 0
            && let Some(at) = indices.iter().position(|&index| index as usize >= len)
        {
            return Err(Error::NoSuchCollider { pair: at / 2, index: indices[at] as usize, len });
        }
        let is_sparse = len.saturating_sub(ALWAYS_CHECKED).div_ceil(CHECKED_FOR_A_PAIR) > pairs.len();
        if is_sparse {
            self.placed
                .fill(shapes, indices.iter().map(|&index| (index as usize, &colliders[index as usize])))?;
            self.placed.sort_skipped();
            self.row_pairs.clear();
            self.row_pairs.extend((0..pairs.len() as u32).map(|pair| [2 * pair, 2 * pair + 1]));
        } else {
            self.placed.fill(shapes, colliders.iter().enumerate())?;
        }
        Ok(is_sparse)
    }
}
