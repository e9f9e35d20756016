//! One line for each query.

use crate::__lift as lift;
use crate::math::*;
use crate::query::{
    self, Closest, ClosestOnPlane, ClosestOnTriangle, ClosestPair, ClosestPoint, ClosestToPlane,
    ClosestToTriangle, Crossing, SegmentHit, Span, Touch, TriangleHit,
};
use crate::shape::*;
use crate::soa::Flag;

lift! {
    in query;

    dot<V>(a: V, b: V) -> V::Float, cost 5;
    cross<T>(a: Vector3<T>, b: Vector3<T>) -> Vector3<T>, cost 9;
    perp_dot<T>(a: Vector2<T>, b: Vector2<T>) -> T, cost 3;
    length<V>(vector: V) -> V::Float, cost 18;
    length_squared<V>(vector: V) -> V::Float, cost 5;
    distance<V>(a: V, b: V) -> V::Float, cost 20;
    distance_squared<V>(a: V, b: V) -> V::Float, cost 8;
    normalize<V>(vector: V) -> V, cost 45;
    fast_normalize<V>(vector: V) -> V, cost 15;
    project<V>(vector: V, onto: V) -> V, cost 25;
    reject<V>(vector: V, from: V) -> V, cost 28;
    scalar_projection<V>(vector: V, onto: V) -> V::Float, cost 30;
    reflect<V>(vector: V, normal: V) -> V, cost 30;
    refract<V>(vector: V, normal: V, ratio: V::Float) -> V, cost 80;
    slerp<T>(from: Quaternion<T>, to: Quaternion<T>, t: T) -> Quaternion<T>, cost 80, latency_bound true;

    point_point<V>(point: V, other: V) -> ClosestPoint<V>, cost 10;
    point_line<V>(point: V, line: Line<V>) -> Closest<V>, cost 35;
    point_ray<V>(point: V, ray: Ray<V>) -> Closest<V>, cost 35;
    point_segment<V>(point: V, segment: Segment<V>) -> Closest<V>, cost 35;
    point_plane<V>(point: V, plane: Plane<V>) -> ClosestOnPlane<V>, cost 30;
    point_triangle<V>(point: V, triangle: Triangle<V>) -> ClosestOnTriangle<V>, cost 180, latency_bound true;
    point_aabb<V>(point: V, aabb: Aabb<V>) -> ClosestPoint<V>, cost 25;
    point_sphere<V>(point: V, sphere: Sphere<V>) -> ClosestPoint<V>, cost 20;
    line_line<V>(a: Line<V>, b: Line<V>) -> ClosestPair<V>, cost 200;
    line_ray<V>(a: Line<V>, b: Ray<V>) -> ClosestPair<V>, cost 200;
    ray_ray<V>(a: Ray<V>, b: Ray<V>) -> ClosestPair<V>, cost 200;
    line_segment<V>(a: Line<V>, b: Segment<V>) -> ClosestPair<V>, cost 100;
    segment_ray<V>(a: Segment<V>, b: Ray<V>) -> ClosestPair<V>, cost 100;
    segment_segment<V>(a: Segment<V>, b: Segment<V>) -> ClosestPair<V>, cost 100;
    line_plane<V>(line: Line<V>, plane: Plane<V>) -> ClosestToPlane<V>, cost 70;
    segment_plane<V>(segment: Segment<V>, plane: Plane<V>) -> ClosestToPlane<V>, cost 70;
    plane_plane<V>(a: Plane<V>, b: Plane<V>) -> ClosestToPlane<V>, cost 150;
    segment_triangle<T>(segment: Segment<Vector3<T>>, triangle: Triangle<Vector3<T>>) -> ClosestToTriangle<Vector3<T>>, cost 550;
    sphere_triangle<T>(sphere: Sphere<Vector3<T>>, triangle: Triangle<Vector3<T>>) -> ClosestToTriangle<Vector3<T>>, cost 250;
    capsule_triangle<T>(capsule: Capsule<Vector3<T>>, triangle: Triangle<Vector3<T>>) -> ClosestToTriangle<Vector3<T>>, cost 550;
    triangle_triangle<T>(a: Triangle<Vector3<T>>, b: Triangle<Vector3<T>>) -> ClosestToTriangle<Vector3<T>>, cost 1500;

    sphere_triangle_touch<T>(sphere: Sphere<Vector3<T>>, motion: Vector3<T>, triangle: Triangle<Vector3<T>>) -> Touch<Vector3<T>>, cost 700;
    capsule_triangle_touch<T>(capsule: Capsule<Vector3<T>>, motion: Vector3<T>, triangle: Triangle<Vector3<T>>) -> Touch<Vector3<T>>, cost 2000;
    aabb_overlaps_triangle<T>(aabb: Aabb<Vector3<T>>, triangle: Triangle<Vector3<T>>) -> Flag<T>, cost 400;

    ray_plane<V>(ray: Ray<V>, plane: Plane<V>) -> V::Float, cost 25;
    ray_segment<T>(ray: Ray<Vector2<T>>, segment: Segment<Vector2<T>>) -> SegmentHit<T>, cost 60;
    ray_sphere<V>(ray: Ray<V>, sphere: Sphere<V>) -> Span<V::Float>, cost 60;
    ray_capsule<V>(ray: Ray<V>, capsule: Capsule<V>) -> SegmentHit<V::Float>, cost 110;
    ray_aabb<V>(ray: Ray<V>, aabb: Aabb<V>) -> Span<V::Float>, cost 50;
    ray_triangle<T>(ray: Ray<Vector3<T>>, triangle: Triangle<Vector3<T>>) -> TriangleHit<T>, cost 100;
    line_line_intersection<V>(a: Line<V>, b: Line<V>) -> Crossing<V>, cost 200;
    plane_plane_intersection<T>(a: Plane<Vector3<T>>, b: Plane<Vector3<T>>) -> Line<Vector3<T>>, cost 150;

    angle<V>(a: V, b: V) -> Angle<V::Float>, cost 60, latency_bound true;
    fast_angle<V>(a: V, b: V) -> V::Float, cost 40;
    incidence_angle<V>(direction: V, normal: V) -> Angle<V::Float>, cost 60;
    line_line_angle<V>(a: Line<V>, b: Line<V>) -> Angle<V::Float>, cost 60;
    line_plane_angle<V>(line: Line<V>, plane: Plane<V>) -> Angle<V::Float>, cost 60;
    plane_plane_angle<V>(a: Plane<V>, b: Plane<V>) -> Angle<V::Float>, cost 60, latency_bound true;
    signed_angle<T>(from: Vector2<T>, to: Vector2<T>) -> Angle<T>, cost 80;
    signed_angle_about<T>(from: Vector3<T>, to: Vector3<T>, axis: Vector3<T>) -> Angle<T>, cost 250;
    yaw_toward<T>(position: Vector3<T>, forward: Vector3<T>, target: Vector3<T>, up: Vector3<T>) -> Angle<T>, cost 250;

    in_cone<V>(point: V, cone: Cone<V>) -> Flag<V::Float>, cost 55;
    within_radius<V>(point: V, center: V, radius: V::Float) -> Flag<V::Float>, cost 10;
}
