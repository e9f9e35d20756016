//! Interpolation between rotations along a chord.

use crate::math::{Float, Quaternion};

/// Moves the fraction `t` of the way along the chord between two rotations, and normalises.
///
/// It follows the shorter arc, as [`slerp`](super::slerp) does, but is faster in the middle than at
/// the ends. `t` is clamped to [0, 1]. Each component is within 6 u.
///
/// ```
/// use abreast::prelude::*;
///
/// let halfway = query::nlerp(Quat::IDENTITY, Quat::from_rotation_y(2.0), 0.5);
/// assert!(halfway.angle_between(Quat::from_rotation_y(1.0)) < 1e-6);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn nlerp<F: Float>(from: Quaternion<F>, to: Quaternion<F>, t: F) -> Quaternion<F> {
    along_chord(from, to, from.dot(to), t.clamp(F::zero(), F::one()))
}

/// [`slerp`](super::slerp) within 1e-3 radians: an [`nlerp`] whose `t` is corrected for constant speed.
///
/// ```
/// use abreast::prelude::*;
///
/// let quarter_way = query::fast_slerp(Quat::IDENTITY, Quat::from_rotation_y(3.0), 0.25);
/// assert!(quarter_way.angle_between(Quat::from_rotation_y(0.75)) < 1e-3);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn fast_slerp<F: Float>(from: Quaternion<F>, to: Quaternion<F>, t: F) -> Quaternion<F> {
    let (t, cos) = (t.clamp(F::zero(), F::one()), from.dot(to));
    let (s, versine) = (t - F::constant(0.5), F::one() - cos.abs());
    // For an arc a, the chord is met at 1/2 + tan(s a) / (2 tan(a / 2)). This is a minimax fit of how
    // far that lies from t, with the factors that make it 0 at both ends and in the middle.
    let bend = F::constant(0.59186) + versine * (F::constant(0.25641) + s * s * F::constant(1.03069));
    along_chord(from, to, cos, t + t * s * (t - F::one()) * (versine * bend))
}

#[cfg_attr(optimized, inline(always))]
fn along_chord<F: Float>(from: Quaternion<F>, to: Quaternion<F>, cos: F, t: F) -> Quaternion<F> {
    // On the shorter arc, a chord between unit quaternions comes no nearer to zero than 0.7.
    // `min` drops the sign of a NaN, which differs among CPUs.
    let point = from * (F::one() - t) + to * t.times_sign(cos.min(F::one()));
    point * (F::one() / point.length_squared().sqrt())
}

impl<F: Float> Quaternion<F> {
    /// [`query::slerp`](super::slerp) from this rotation.
    #[cfg_attr(optimized, inline(always))]
    pub fn slerp(self, to: Self, t: F) -> Self {
        super::slerp(self, to, t)
    }

    /// [`query::nlerp`](nlerp) from this rotation.
    #[cfg_attr(optimized, inline(always))]
    #[doc(alias = "lerp")]
    pub fn nlerp(self, to: Self, t: F) -> Self {
        nlerp(self, to, t)
    }

    /// [`query::fast_slerp`](fast_slerp) from this rotation.
    #[cfg_attr(optimized, inline(always))]
    pub fn fast_slerp(self, to: Self, t: F) -> Self {
        fast_slerp(self, to, t)
    }
}
