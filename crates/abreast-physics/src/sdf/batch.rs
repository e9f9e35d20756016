//! The queries of a field, for many points or spheres.
//!
//! Any argument but the field is one value, a column or another batch, and the result is lazy, as in
//! [`abreast::batch`].

use abreast::batch::{Batch, Input, Kernel, Lazy, map};
use abreast::prelude::*;
use abreast::soa::Lanes;

use super::field::Field;
use super::sample::Sample;
use super::trace::{Trace, Tracing};

/// [`Field::sample`] for each point. See the [module above](super) for an example.
pub fn sample<V: PlainVector>(field: &Field<V>, points: impl Input<V>) -> Lazy<impl Batch<Item = Sample<V>>> {
    map(Sampler(field), points)
}

struct Sampler<'a, V: PlainVector>(&'a Field<V>);

impl<V: PlainVector> Kernel<V> for Sampler<'_, V> {
    type Output = Sample<V>;
    const COST: usize = 400;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float<Scalar = V::Float>>(&self, point: V::With<F>) -> Sample<V::With<F>> {
        self.0.sample(point)
    }
}

/// [`Field::sweep`] for each sphere.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::sdf::{self, Field, Tracing};
///
/// let floor = Field::half_space(Plane::new(Vec2::ZERO, Vec2::Y))?;
/// let (ball, motions) = (Circle::new(Vec2::Y * 2.0, 1.0), [Vec2::Y * -4.0, Vec2::Y, Vec2::X * 1000.0]);
/// let sweeps = || sdf::batch::sweep(&floor, ball, &motions, Tracing::default());
///
/// assert_eq!(sweeps().t().to_vec()?[..2], [0.25, f32::INFINITY]);
/// assert_eq!(sweeps().capped().indices()?, [2]);
/// # Ok::<(), abreast_physics::Error>(())
/// ```
pub fn sweep<V: PlainVector>(
    field: &Field<V>,
    spheres: impl Input<Sphere<V>>,
    motions: impl Input<V>,
    tracing: Tracing<V::Float>,
) -> Lazy<impl Batch<Item = Trace<V>>> {
    map(Tracer(field, tracing), (spheres, motions))
}

struct Tracer<'a, V: PlainVector>(&'a Field<V>, Tracing<V::Float>);

impl<V: PlainVector> Kernel<(Sphere<V>, V)> for Tracer<'_, V> {
    type Output = Trace<V>;
    const COST: usize = 4000;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float<Scalar = V::Float>>(
        &self,
        (sphere, motion): Lanes<(Sphere<V>, V), F>,
    ) -> Trace<V::With<F>> {
        self.0.sweep(sphere, motion, self.1)
    }
}
