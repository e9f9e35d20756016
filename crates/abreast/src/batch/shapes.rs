//! Shapes made of separate batches, such as centres and radii.

use crate::__lift as lift;
use crate::shape::*;

lift! {
    in shape;

    /// [`Segment::new`] for each element.
    segment<V>(start: V, end: V) -> Segment<V> = Segment::new, cost 0;
    /// [`Ray::new`] for each element.
    ray<V>(origin: V, direction: V) -> Ray<V> = Ray::new, cost 0;
    /// [`Line::new`] for each element.
    line<V>(origin: V, direction: V) -> Line<V> = Line::new, cost 0;
    /// [`Plane::new`] for each element.
    plane<V>(point: V, normal: V) -> Plane<V> = Plane::new, cost 0;
    /// [`Triangle::new`] for each element.
    triangle<V>(a: V, b: V, c: V) -> Triangle<V> = Triangle::new, cost 0;
    /// [`Aabb::new`] for each element.
    aabb<V>(min: V, max: V) -> Aabb<V> = Aabb::new, cost 0;
    /// [`Sphere::new`] for each element.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let (centers, radii) = ([Vec2::X * 5.0, Vec2::Y * 5.0], [1.0, 3.0]);
    /// let gaps = batch::point_sphere(Vec2::ZERO, batch::sphere(&centers, &radii)).distance();
    /// assert_eq!(gaps.to_vec()?, [4.0, 2.0]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    sphere<V>(center: V, radius: V::Float) -> Sphere<V> = Sphere::new, cost 0;
    /// [`Capsule::new`] for each element.
    capsule<V>(segment: Segment<V>, radius: V::Float) -> Capsule<V> = Capsule::new, cost 0;
    /// [`Cone::new`] for each element.
    cone<V>(apex: V, direction: V, full_angle: V::Float) -> Cone<V> = Cone::new, cost 40;
}
