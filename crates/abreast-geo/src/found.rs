//! The results of searches.

use abreast::batch::{Has, name};
use abreast::index::{Found, Lists};
use abreast::prelude::*;
use abreast::soa::{Id, Lanes, Value};

/// The point of a feature that is nearest to a query. It comes in a [`Found`], which adds the element.
///
/// Where nothing is found, `feature` is `u32::MAX` and every other number is infinity.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_geo::{Feature, Layer};
///
/// let roads = Layer::planar([Feature::line([[0.0, 0.0], [4.0, 0.0], [4.0, 4.0]])])?;
/// let found = roads.nearest(&[[5.0, 1.0]]).to_soa()?;
/// assert_eq!(batch::of(&found).point().to_vec()?, [DVec2::new(4.0, 1.0)]);
/// assert_eq!(batch::of(&found).along().to_vec()?, [5.0]);
/// assert_eq!(batch::of(&found).feature().to_vec()?, [0]);
/// assert_eq!(batch::of(&found).element().to_vec()?, [1]);
/// # Ok::<(), abreast_geo::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OnFeature<V: Vector = DVec2> {
    /// How far it is from the query: on the Earth, in metres.
    pub distance: V::Float,
    /// Where it is: on the Earth, a longitude from -180 to 180 and a latitude.
    pub point: V,
    /// The length from the feature's first vertex to it, over the parts in order. The gaps between them
    /// do not count.
    pub along: V::Float,
    /// The number of the feature.
    pub feature: u32,
}

/// The fields of an [`OnFeature`] in order, as kernels see them.
type Tuple<V> = (<V as Vector>::Float, V, <V as Vector>::Float, Id<<V as Vector>::Float>);

impl<V: PlainVector> Record for OnFeature<V> {
    type Scalar = V::Float;
    type Lanes<F: Float> = Lanes<Tuple<V>, F>;
    type Plain = Self;
    type Fields<X: Send + Sync> = <Tuple<V> as Record>::Fields<X>;

    #[cfg_attr(optimized, inline(always))]
    fn split<F: Float>(lanes: Self::Lanes<F>) -> Self::Fields<F> {
        <Tuple<V>>::split::<F>(lanes)
    }
    #[cfg_attr(optimized, inline(always))]
    fn join<F: Float>(fields: Self::Fields<F>) -> Self::Lanes<F> {
        <Tuple<V>>::join::<F>(fields)
    }
    #[cfg_attr(optimized, inline(always))]
    fn to_fields(Self { distance, point, along, feature }: Self) -> Self::Fields<V::Float> {
        <Tuple<V>>::to_fields((distance, point, along, feature))
    }
    #[cfg_attr(optimized, inline(always))]
    fn from_fields(fields: Self::Fields<V::Float>) -> Self {
        let (distance, point, along, feature) = <Tuple<V>>::from_fields(fields);
        Self { distance, point, along, feature }
    }
}

impl<V: PlainVector> Value for OnFeature<V> {}

macro_rules! parts {
    ($($name:ident: $type:ty = $field:tt),+) => {$(
        impl<V: PlainVector> Has<name::$name> for OnFeature<V> {
            type Part = $type;

            #[cfg_attr(optimized, inline(always))]
            fn part<F: Float>(lanes: Self::Lanes<F>) -> Lanes<$type, F> {
                lanes.$field
            }
        }
    )+};
}

parts!(distance: V::Float = 0, point: V = 1, along: V::Float = 2, feature: Id<V::Float> = 3);

pub(crate) const NONE: u32 = u32::MAX;

pub(crate) type Hit<V = DVec2> = Found<OnFeature<V>>;

#[inline]
pub(crate) fn hit<V: PlainVector>(element: u32, result: OnFeature<V>) -> Hit<V> {
    Hit::<V>::from_fields((Id::to_fields(element), OnFeature::to_fields(result)))
}

pub(crate) fn miss<V: PlainVector<Float = f64>>() -> Hit<V> {
    let far = f64::INFINITY;
    hit(NONE, OnFeature { distance: far, point: V::splat(far), along: far, feature: NONE })
}

/// A list of features for each point: nearest first, and lowest number first among equals. Searches fill it,
/// and use its memory again. See [`Layer::k_nearest`](crate::Layer::k_nearest) for an example.
pub type Nearby<V = DVec2> = Lists<Found<OnFeature<V>>>;
