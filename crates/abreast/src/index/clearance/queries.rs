//! What can be asked of two meshes.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::result::Clearance;
use super::search::{Goal, Meshes};
use crate::batch::share::share_each;
use crate::batch::{self, Batch, Input, Lazy, Plan};
use crate::fields::Fields;
use crate::index::limits::{Limited, WithLimit};
use crate::index::lists::{Lists, replace_lists};
use crate::index::mesh::MeshIndex;
use crate::math::{Float, Scalar, Transform3};
use crate::soa::{Flag, Lanes, from_each_lane};
use crate::{Backend, Engine, Error};

impl<T: Scalar> MeshIndex<T> {
    /// Finds the least gap between this mesh and `other` at each of its poses, and where that gap is.
    ///
    /// A pose takes `other` into the space of this mesh, and may also scale it. The result is that of
    /// [`query::triangle_triangle`](crate::query::triangle_triangle) on the nearest pair, once
    /// `pose.to_mat4()` has moved the vertices of `other`. So it is 0 where the surfaces touch or cross,
    /// but not for a mesh that lies wholly inside the other. Among equals it takes the lowest triangle of
    /// this mesh, and then of `other`. An empty mesh finds nothing, and nor does a pose that is not finite.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    /// let part = MeshIndex::new(&corners, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
    /// let poses = [3.0, 0.5].map(|x| Transform { position: Vec3::X * x, ..Transform::IDENTITY });
    ///
    /// assert_eq!(part.clearance(&part, &poses).distance().to_vec()?, [2.0, 0.0]);
    /// assert_eq!(part.clearance_within(&part, &poses, 1.0).distance().to_vec()?, [f32::INFINITY, 0.0]);
    /// assert_eq!(part.intersects(&part, &poses).to_vec()?, [false, true]);
    ///
    /// let gap = part.clearance_one(&part, poses[0], f32::INFINITY).unwrap();
    /// assert_eq!((gap.point_a, gap.point_b), (Vec3::X, Vec3::X * 3.0));
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn clearance<'a>(
        &'a self,
        other: &'a Self,
        poses: impl Input<Transform3<T>>,
    ) -> Lazy<impl Batch<Item = Clearance<T>>> {
        self.clearance_within(other, poses, T::infinity())
    }

    /// [`clearance`](Self::clearance) for the poses at which it is at most their `max_distance`. The others
    /// find nothing, and find it much faster.
    pub fn clearance_within<'a>(
        &'a self,
        other: &'a Self,
        poses: impl Input<Transform3<T>>,
        max_distance: impl Input<T>,
    ) -> Lazy<impl Batch<Item = Clearance<T>>> {
        Posed::lazy(Meshes(self, other), batch::map(WithLimit, (poses, max_distance)), Goal::Nearest)
    }

    /// [`clearance_within`](Self::clearance_within) for one pose. It allocates nothing.
    #[must_use]
    pub fn clearance_one(&self, other: &Self, pose: Transform3<T>, max_distance: T) -> Option<Clearance<T>> {
        Meshes(self, other).best(Backend::best(), pose, max_distance, Goal::Nearest)
    }

    /// Whether the [`clearance`](Self::clearance) is 0 at each pose. Each search stops at the first pair of
    /// triangles that touch.
    pub fn intersects<'a>(
        &'a self,
        other: &'a Self,
        poses: impl Input<Transform3<T>>,
    ) -> Lazy<impl Batch<Item = Flag<T>>> {
        let touching = Posed::lazy(Meshes(self, other), batch::map(WithLimit, (poses, T::ZERO)), Goal::Any);
        touching.distance().less_than(T::infinity())
    }

    /// Lists the pairs of triangles that are at most `max_distance` apart at each pose of `other`, nearest
    /// first. Each is as in [`clearance`](Self::clearance), and so is the order among equals.
    ///
    /// ```
    /// use abreast::{index::Lists, prelude::*};
    ///
    /// let square = MeshIndex::new(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::X + Vec3::Y], &[[0, 1, 2], [1, 3, 2]])?;
    /// let beyond_a_corner = Transform { position: Vec3::new(1.25, 1.25, 0.0), ..Transform::IDENTITY };
    /// let mut pairs = Lists::new();
    /// square.pairs_within(&square, beyond_a_corner, 0.5, &mut pairs, Engine::new())?;
    /// assert_eq!(pairs.items().iter().map(|pair| (pair.element_a, pair.element_b)).collect::<Vec<_>>(), [(1, 0)]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::LengthMismatch`], or the error of an input that is a batch. `pairs` is then unchanged.
    pub fn pairs_within(
        &self,
        other: &Self,
        poses: impl Input<Transform3<T>>,
        max_distance: impl Input<T>,
        pairs: &mut Lists<Clearance<T>>,
        engine: Engine,
    ) -> Result<(), Error> {
        let poses = batch::map(WithLimit, (poses, max_distance)).on(engine).to_vec()?;
        let lists = for_each_pose(&poses, engine, Vec::new(), &|pose, limit| {
            Meshes(self, other).all(engine.backend(), pose, limit)
        });
        replace_lists(pairs, &lists);
        Ok(())
    }
}

/// One pose is work enough for a thread.
fn for_each_pose<T: Scalar, R: Clone + Send>(
    poses: &[Limited<Transform3<T>, T>],
    engine: Engine,
    blank: R,
    search: &(dyn Fn(Transform3<T>, T) -> R + Sync),
) -> Vec<R> {
    let mut results = vec![blank; poses.len()];
    share_each(engine, (poses, &mut results[..]), 1, |(poses, results)| {
        poses.iter().zip(results).for_each(|(pose, result)| *result = search(pose.query, pose.limit));
    });
    results
}

/// A batch that searches at each pose when it is prepared.
struct Posed<'a, T: Scalar, B> {
    meshes: Meshes<'a, T>,
    poses: B,
    goal: Goal,
    /// One for each pose, or one for all.
    results: Vec<Clearance<T>>,
}

impl<'a, T: Scalar, B: Batch<Item = Limited<Transform3<T>, T>>> Posed<'a, T, B> {
    fn lazy(meshes: Meshes<'a, T>, poses: B, goal: Goal) -> Lazy<Self> {
        batch::of(Self { meshes, poses, goal, results: Vec::new() })
    }

    #[cfg_attr(optimized, inline(always))]
    fn results<F: Float<Scalar = T>>(&self, index: impl Fn(usize) -> usize) -> Lanes<Clearance<T>, F> {
        from_each_lane::<Clearance<T>, F>(
            #[cfg_attr(optimized, inline(always))]
            |lane| self.results[index(lane).min(self.results.len() - 1)],
        )
    }
}

impl<T: Scalar, B: Batch<Item = Limited<Transform3<T>, T>>> Batch for Posed<'_, T, B> {
    type Item = Clearance<T>;
    const COST: usize = 20;

    fn prepare(&mut self, plan: Plan) -> Result<Option<usize>, Error> {
        let (len, engine, meshes, goal) =
            (self.poses.prepare(plan.detached())?, plan.engine, self.meshes, self.goal);
        let poses = batch::collect(engine, &self.poses, 0..len.unwrap_or(1));
        self.results = for_each_pose(&poses, engine, Clearance::none(), &|pose, limit| {
            meshes.best(engine.backend(), pose, limit, goal).unwrap_or_else(Clearance::none)
        });
        Ok(len)
    }

    #[cfg_attr(optimized, inline(always))]
    fn packets<F: Float<Scalar = T>, C: Fields<F>>(
        &self,
        range: Range<usize>,
    ) -> impl Fn(usize, &C) -> Lanes<Self::Item, F> {
        #[cfg_attr(optimized, inline(always))]
        move |at, _| self.results::<F>(|lane| range.start + at + lane)
    }

    #[cfg_attr(optimized, inline(always))]
    fn pick<F: Float<Scalar = T>>(&self, indices: &[u32]) -> Lanes<Self::Item, F> {
        self.results::<F>(|lane| indices[lane] as usize)
    }
}
