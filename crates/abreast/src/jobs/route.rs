//! How far positions are off a route.

use alloc::vec::Vec;

use crate::batch::{self, Batch, Input, Kernel, Lazy};
use crate::index::{Found, Match, SegmentIndex, polyline_segments};
use crate::math::cross::to_3d;
use crate::math::{Angle, Float, PlainVector, Scalar, Vector, Vector3};
use crate::query;
use crate::shape::Segment;
use crate::soa::{Lanes, splat};
use crate::{Engine, Error};

/// A polyline to follow, in 2D or 3D. It is indexed, so its length hardly matters.
///
/// ```
/// use abreast::{jobs::Route, prelude::*};
///
/// let route = Route::new(&[[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]])?;
/// let off = route.deviation(&[DVec2::new(13.0, 4.0)]).to_vec()?[0];
/// assert_eq!((off.element, off.distance, off.along), (1, 3.0, 14.0));
/// assert_eq!((off.point, off.angle.degrees()), (DVec2::new(10.0, 4.0), 90.0));
/// # Ok::<(), abreast::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Route<V: PlainVector> {
    index: SegmentIndex<V>,
    legs: Vec<Leg<V>>,
    length: V::Float,
    up: Vector3<V::Float>,
}

/// Where a position lies relative to a [`Route`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Deviation<V: Vector> {
    /// The distance to the route.
    pub distance: V::Float,
    /// The point of return: the closest point of the route.
    pub point: V,
    /// How far along the route that point lies, from its start.
    pub along: V::Float,
    /// The turn from the route's direction there to the way back: positive to the left, and 0 on the route.
    pub angle: Angle<V::Float>,
}

impl<V: PlainVector> PartialEq for Deviation<V> {
    fn eq(&self, other: &Self) -> bool {
        let fields = |of: &Self| (of.distance, of.point, of.along, of.angle);
        fields(self) == fields(other)
    }
}

crate::record!(Deviation<V: PlainVector> { distance: V::Float, point: V, along: V::Float, angle: Angle<V::Float> });
crate::parts!(Deviation<V: PlainVector> { distance: V::Float, point: V, along: V::Float, angle: Angle<V::Float> });

#[derive(Clone, Copy, Debug)]
struct Leg<V: Vector> {
    segment: Segment<V>,
    /// The segment's direction or, if it has none, that of the next one that has, or else of the last.
    heading: V,
    /// The length of the route before it.
    before: V::Float,
}

crate::record!(Leg<V: PlainVector> { segment: Segment<V>, heading: V, before: V::Float });

impl<V: PlainVector> Route<V> {
    /// The route through `waypoints`. Segment `i` leads from waypoint `i` to the next.
    ///
    /// # Errors
    /// [`Error::NotFinite`] names the first waypoint that is not.
    pub fn new(waypoints: impl Input<V>) -> Result<Self, Error> {
        Self::new_on(waypoints, Engine::new())
    }

    /// [`new`](Self::new), on the threads of `engine`.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn new_on(waypoints: impl Input<V>, engine: Engine) -> Result<Self, Error> {
        let segments = polyline_segments::<V, V>([batch::of(waypoints).on(engine).to_vec()?])?;
        let (mut legs, mut length) = (Vec::with_capacity(segments.len()), 0.0);
        for &segment in &segments {
            legs.push(Leg { segment, heading: segment.direction(), before: Float::constant(length) });
            length += to_3d(segment.end).cast::<f64>().distance(to_3d(segment.start).cast());
        }
        for next in (1..legs.len()).rev() {
            if legs[next - 1].heading == V::zero() {
                legs[next - 1].heading = legs[next].heading;
            }
        }
        for next in 1..legs.len() {
            if legs[next].heading == V::zero() {
                legs[next].heading = legs[next - 1].heading;
            }
        }
        Ok(Self {
            index: SegmentIndex::new_on(&segments, engine)?,
            legs,
            length: Float::constant(length),
            up: Vector3::Y,
        })
    }

    /// The length from the first waypoint to the last.
    #[must_use]
    pub fn length(&self) -> V::Float {
        self.length
    }

    /// Finds the nearest segment for each position, as `element`, and the way back to it.
    ///
    /// The earliest segment wins a tie. The distance is that of [`query::point_segment`].
    pub fn deviation(&self, positions: impl Input<V>) -> Lazy<impl Batch<Item = Found<Deviation<V>>>> {
        self.index.matches(positions, Float::infinity(), &self.legs).map(WayBack::<V> { up: self.up })
    }
}

impl<T: Scalar> Route<Vector3<T>> {
    /// This route, with its angles measured about `up` instead of +Y.
    #[must_use]
    pub fn with_up(self, up: Vector3<T>) -> Self {
        Self { up, ..self }
    }
}

struct WayBack<V: Vector> {
    up: Vector3<V::Float>,
}

impl<V: PlainVector> Kernel<Match<V, Leg<V>>> for WayBack<V> {
    type Output = Found<Deviation<V>>;
    const COST: usize = 150;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float<Scalar = V::Float>>(
        &self,
        (position, leg, answer): Lanes<Match<V, Leg<V>>, F>,
    ) -> Lanes<Self::Output, F> {
        let closest = query::point_segment(position, leg.segment);
        let (heading, back) = (to_3d(leg.heading), -to_3d(query::gap_to_segment(position, leg.segment).0));
        let angle = match V::DIMENSIONS {
            2 => query::signed_angle(heading.truncate(), back.truncate()),
            _ => query::signed_angle_about(heading, back, splat::<Vector3<V::Float>, F>(self.up)),
        };
        let along = leg.before + leg.segment.direction().length() * closest.t;
        answer.with::<Deviation<V>>(Deviation {
            distance: closest.distance,
            point: closest.point,
            along,
            angle,
        })
    }
}
