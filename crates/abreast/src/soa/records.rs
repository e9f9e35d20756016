//! The fields of each of this crate's records.

use super::Value;
use super::record::numbers_in_order;
use crate::math::*;
use crate::query::*;
use crate::record;
use crate::shape::*;

/// `record!` for a `Pod` struct, whose slices are then transposed in registers.
macro_rules! pod_record {
    ($name:ident<$parameter:ident: $bound:ident> $fields:tt) => {
        crate::__impl_record!($name<$parameter: $bound> $fields);

        impl<$parameter: $bound> Value for $name<$parameter> {
            numbers_in_order!();
        }
    };
}

pod_record!(Quaternion<T: Scalar> { x: T, y: T, z: T, w: T });
pod_record!(Vector4<T: Scalar> { x: T, y: T, z: T, w: T });
pod_record!(Matrix4<T: Scalar> { x_axis: Vector4<T>, y_axis: Vector4<T>, z_axis: Vector4<T>, w_axis: Vector4<T> });
pod_record!(Euler<T: Scalar> { pitch: T, yaw: T, roll: T });
record!(Transform3<T: Scalar> { position: Vector3<T>, rotation: Quaternion<T>, scale: Vector3<T> });
record!(Angle<T: Scalar> { direction: Vector2<T>, radians: T });

pod_record!(Segment<V: PlainVector> { start: V, end: V });
pod_record!(Ray<V: PlainVector> { origin: V, direction: V });
pod_record!(Plane<V: PlainVector> { point: V, normal: V });
pod_record!(Line<V: PlainVector> { origin: V, direction: V });
pod_record!(Triangle<V: PlainVector> { a: V, b: V, c: V });
pod_record!(Aabb<V: PlainVector> { min: V, max: V });
pod_record!(Sphere<V: PlainVector> { center: V, radius: V::Float });
pod_record!(Capsule<V: PlainVector> { segment: Segment<V>, radius: V::Float });
pod_record!(Frustum<T: Scalar> {
    left: Vector4<T>, right: Vector4<T>, bottom: Vector4<T>, top: Vector4<T>, near: Vector4<T>, far: Vector4<T>
});
record!(Cone<V: PlainVector> { apex: V, direction: V, range: V::Float, sin: V::Float, cos: V::Float });

record!(Closest<V: PlainVector> { distance: V::Float, distance_squared: V::Float, point: V, t: V::Float });
record!(ClosestPoint<V: PlainVector> { distance: V::Float, distance_squared: V::Float, point: V });
record!(ClosestOnPlane<V: PlainVector> { distance: V::Float, distance_squared: V::Float, signed_distance: V::Float, point: V });
record!(ClosestOnTriangle<V: PlainVector> {
    distance: V::Float, distance_squared: V::Float, point: V, barycentric: Vector3<V::Float>
});
record!(ClosestPair<V: PlainVector> {
    distance: V::Float, distance_squared: V::Float, point_a: V, point_b: V, s: V::Float, t: V::Float
});
record!(ClosestToPlane<V: PlainVector> {
    distance: V::Float, distance_squared: V::Float, signed_distance: V::Float, point_a: V, point_b: V, t: V::Float
});
record!(ClosestToTriangle<V: PlainVector> {
    distance: V::Float, distance_squared: V::Float, separation: V::Float, point_a: V, point_b: V, normal: V
});
record!(Touch<V: PlainVector> { t: V::Float, point: V, normal: V });
record!(Crossing<V: PlainVector> { point: V, s: V::Float, t: V::Float });
record!(Span<T: Scalar> { t: T, t_exit: T });
record!(SegmentHit<T: Scalar> { t: T, s: T });
record!(TriangleHit<T: Scalar> { t: T, barycentric: Vector3<T> });
record!(Frame<T: Scalar> { corners: Triangle<Vector3<T>>, normal: Vector3<T>, up: Vector3<T>, per_base: T, apex: T });
