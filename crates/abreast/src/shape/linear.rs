//! Lines and their parts.

use crate::math::{Float, Vector};

/// The points between two ends. Equal ends make a point.
///
/// ```
/// use abreast::prelude::*;
///
/// let segment = Segment2::new(Vec2::ZERO, Vec2::new(4.0, 0.0));
/// assert_eq!(segment.at(0.25), Vec2::X);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Segment<V> {
    /// The end where `t` is 0.
    pub start: V,
    /// The end where `t` is 1.
    pub end: V,
}

aliases!(Segment: Segment2 = Vec2, Segment3 = Vec3, DSegment2 = DVec2, DSegment3 = DVec3);

impl<V: Vector> Segment<V> {
    /// The segment from `start` to `end`.
    #[cfg_attr(optimized, inline(always))]
    pub const fn new(start: V, end: V) -> Self {
        Self { start, end }
    }

    /// The vector from the start to the end.
    #[cfg_attr(optimized, inline(always))]
    pub fn direction(self) -> V {
        self.end - self.start
    }

    /// The point at `t`: exactly the start at 0, and exactly the end at 1.
    #[cfg_attr(optimized, inline(always))]
    pub fn at(self, t: V::Float) -> V {
        V::select(t.equals(Float::one()), self.end, self.start + self.direction() * t)
    }
}

/// The points `origin + direction * t`, for `t >= 0`. A zero direction makes a point.
///
/// ```
/// use abreast::prelude::*;
///
/// let ray = Ray3::new(Vec3::ZERO, Vec3::new(0.0, 0.0, -2.0));
/// assert_eq!(ray.at(1.5).z, -3.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Ray<V> {
    /// Where the ray starts.
    pub origin: V,
    /// The step for one unit of `t`, of any length.
    pub direction: V,
}

aliases!(Ray: Ray2 = Vec2, Ray3 = Vec3, DRay2 = DVec2, DRay3 = DVec3);

impl<V: Vector> Ray<V> {
    /// The ray from `origin` along `direction`.
    #[cfg_attr(optimized, inline(always))]
    pub const fn new(origin: V, direction: V) -> Self {
        Self { origin, direction }
    }

    /// The point at `t`.
    #[cfg_attr(optimized, inline(always))]
    pub fn at(self, t: V::Float) -> V {
        self.origin + self.direction * t
    }
}

/// The points `origin + direction * t`, for every `t`. A zero direction makes a point.
///
/// ```
/// use abreast::prelude::*;
///
/// let line = Line2::through(Vec2::ZERO, Vec2::new(2.0, 0.0));
/// assert_eq!(line.at(-0.5), -Vec2::X);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Line<V> {
    /// The point where `t` is 0.
    pub origin: V,
    /// The step for one unit of `t`, of any length.
    pub direction: V,
}

aliases!(Line: Line2 = Vec2, Line3 = Vec3, DLine2 = DVec2, DLine3 = DVec3);

impl<V: Vector> Line<V> {
    /// The line through `origin` along `direction`.
    #[cfg_attr(optimized, inline(always))]
    pub const fn new(origin: V, direction: V) -> Self {
        Self { origin, direction }
    }

    /// The line that is at `first` where `t` is 0, and at `second` where it is 1.
    #[cfg_attr(optimized, inline(always))]
    pub fn through(first: V, second: V) -> Self {
        Self::new(first, second - first)
    }

    /// The point at `t`.
    #[cfg_attr(optimized, inline(always))]
    pub fn at(self, t: V::Float) -> V {
        self.origin + self.direction * t
    }
}
