//! The shapes that fields are built from.

use alloc::sync::Arc;

use abreast::prelude::*;

use super::exact::{self, splat};
use super::grid::DistanceGrid;
use super::sample::Sample;
use crate::shape::Cuboid;

#[derive(Clone, Debug)]
pub(super) enum Leaf<V: PlainVector> {
    Empty,
    Sphere(Sphere<V>),
    Capsule(Capsule<V>),
    Aabb(Aabb<V>),
    Cuboid(Cuboid<V>),
    /// The normal is a unit vector.
    HalfSpace(Plane<V>),
    Grid(Arc<DistanceGrid<V>>),
}

impl<V: PlainVector> Leaf<V> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn sample<W: Vector<Float: Float<Scalar = V::Float>>>(&self, point: W) -> Sample<W> {
        match *self {
            Self::Empty => Sample { distance: Float::infinity(), gradient: W::zero() },
            Self::Sphere(Sphere { center, radius }) => {
                exact::sphere(point, Sphere::new(splat(center), Float::splat(radius)))
            }
            Self::Capsule(Capsule { segment, radius }) => {
                let segment = Segment::new(splat(segment.start), splat(segment.end));
                exact::capsule(point, Capsule::new(segment, Float::splat(radius)))
            }
            Self::Aabb(Aabb { min, max }) => exact::aabb(point, Aabb::new(splat(min), splat(max))),
            Self::Cuboid(Cuboid { center, half_size, x_axis, y_axis }) => {
                let (center, half_size): (W, W) = (splat(center), splat(half_size));
                let frame =
                    Cuboid { center, half_size, x_axis: splat(x_axis), y_axis: splat(y_axis) }.frame();
                let sample = exact::aabb(frame.unrotate(point - center), Aabb::new(-half_size, half_size));
                Sample { gradient: frame.rotate(sample.gradient), ..sample }
            }
            Self::HalfSpace(plane) => {
                let gradient = splat(plane.normal);
                Sample { distance: (point - splat(plane.point)).dot(gradient), gradient }
            }
            Self::Grid(ref grid) => grid.sample(point),
        }
    }
}
