//! Sphere tracing.

use abreast::prelude::*;
use abreast::soa::Flag;

use super::exact::direction_or;
use super::field::Field;
use crate::impact::Impact;
use crate::shape::frame::epsilon;

/// When a [sweep](Field::sweep) through a field stops.
///
/// ```
/// use abreast_physics::sdf::Tracing;
///
/// let rough = Tracing::default().with_tolerance(0.001).with_max_steps(16);
/// assert_eq!((rough.tolerance, rough.max_steps), (0.001, 16));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Tracing<T = f32> {
    /// A gap this small counts as a touch. By default it is 0. It is never less than 8 u times the sum of
    /// the radius and the largest coordinates of the centre and the motion, since rounding hides such a gap.
    pub tolerance: T,
    /// The most steps that a sphere takes. Each costs one sample of the field. By default it is 128.
    pub max_steps: u16,
}

impl<T: Scalar> Default for Tracing<T> {
    fn default() -> Self {
        Self { tolerance: T::ZERO, max_steps: 128 }
    }
}

impl<T: Scalar> Tracing<T> {
    /// With another [`tolerance`](Self::tolerance).
    pub fn with_tolerance(self, tolerance: T) -> Self {
        Self { tolerance, ..self }
    }

    /// With another [`max_steps`](Self::max_steps).
    pub fn with_max_steps(self, max_steps: u16) -> Self {
        Self { max_steps, ..self }
    }
}

/// How far a sphere got through a field: an [`Impact`] that may have been cut short. See [`Field::sweep`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Trace<V: Vector> {
    /// The fraction of the motion for which the path is free, or infinity if all of it is.
    pub t: V::Float,
    /// The point of the surface that is then closest to the sphere's centre. Zero for a miss.
    pub point: V,
    /// The unit normal there, from the sphere to the solid. Zero for a miss.
    pub normal: V,
    /// Whether it stopped for lack of steps, short of the surface.
    pub capped: <V::Float as Float>::Mask,
}

abreast::record!(Trace<V: PlainVector> { t: V::Float, point: V, normal: V, capped: Flag<V::Float> });
abreast::parts!(Trace<V: PlainVector> { t: V::Float, point: V, normal: V, capped: Flag<V::Float> });

impl<V: Vector> Trace<V> {
    /// Whether the sphere was stopped, by the surface or for lack of steps.
    #[cfg_attr(optimized, inline(always))]
    pub fn is_hit(self) -> <V::Float as Float>::Mask {
        self.t.less_eq(Float::one())
    }
}

impl<V: PlainVector> PartialEq for Trace<V> {
    fn eq(&self, other: &Self) -> bool {
        (self.t, self.point, self.normal, self.capped) == (other.t, other.point, other.normal, other.capped)
    }
}

impl<V: PlainVector> Field<V> {
    /// Moves `sphere` by `motion` until it touches the solid, in steps too short to cross the surface,
    /// also that of a grid.
    ///
    /// A sphere that runs close along a surface takes many steps. When they run out, it is reported as
    /// a hit where it has got to, and marked as [`capped`](Trace::capped). So a miss is always true, and
    /// no hit is late. Sweep again from there to go on.
    ///
    /// The normal opposes the gradient, or follows the motion where that is zero. Input that is
    /// not finite misses. Like [`sample`](Self::sample), this is a kernel that also takes lanes. See the
    /// [module](super) for an example.
    #[cfg_attr(optimized, inline(always))]
    pub fn sweep<W: Vector<Float: Float<Scalar = V::Float>>>(
        &self,
        sphere: Sphere<W>,
        motion: W,
        tracing: Tracing<V::Float>,
    ) -> Trace<W> {
        let (radius, rate) = (sphere.radius.abs(), self.greatest_change(motion));
        let size = sphere.center.abs().max_element() + motion.abs().max_element() + radius;
        let tolerance =
            W::Float::splat(tracing.tolerance).max(size * epsilon::<W::Float>() * Float::constant(4.0));

        let is_finite = sphere.center.is_finite() & motion.is_finite() & radius.is_finite();
        let mut t = Float::select(is_finite, W::Float::zero(), Float::infinity());
        let mut steps_left = tracing.max_steps;
        loop {
            // A lane that has stopped keeps its `t`, and so gets the same sample again.
            let center = sphere.center + motion * t;
            let sample = self.sample(center);
            let gap = sample.distance - radius;
            let is_free = t.less_eq(Float::one()) & !gap.less_eq(tolerance);
            let next = Float::select(is_free, t + gap / rate, t);
            let goes_on = is_free & next.less_eq(Float::one());
            if steps_left == 0 || !goes_on.any() {
                let normal = direction_or(sample.gradient, -motion);
                let t = Float::select(goes_on, t, next);
                let Impact { t, point, normal } = Impact::new(t, center - normal * sample.distance, normal);
                return Trace { t, point, normal, capped: goes_on };
            }
            (t, steps_left) = (next, steps_left - 1);
        }
    }
}
