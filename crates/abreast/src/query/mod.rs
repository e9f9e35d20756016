//! Each query, for one element.
//!
//! These functions are also the kernels that [`batch`](crate::batch) runs over SIMD lanes, so both
//! give the same bits, and your own kernels can call them.
//!
//! | Name | Finds |
//! |---|---|
//! | `ray_`shape | Where a ray first hits the shape ([`ray_ray`] apart, which is a distance) |
//! | shape`_`shape | The distance between them, and the closest points |
//! | shape`_`shape`_intersection` | What they have in common |
//! | shape`_`shape`_touch` | When the first, as it moves, first touches the second |
//! | ...`angle` | An [`Angle`](crate::math::Angle) |
//! | `fast_`... | An approximation, with the same bits everywhere too |

mod aabb_triangle;
mod angle;
mod capsule_triangle;
mod closest;
mod cull;
mod fast;
mod hit;
mod in_view;
mod line_line;
mod line_plane;
mod motion;
mod nlerp;
mod plane_plane;
mod point_aabb;
mod point_line;
mod point_plane;
mod point_segment;
mod point_sphere;
mod point_triangle;
mod pose;
mod project;
mod ray_aabb;
mod ray_capsule;
mod ray_plane;
mod ray_segment;
mod ray_sphere;
mod ray_triangle;
mod reflect;
mod segment_segment;
mod segment_triangle;
mod signed_angle;
mod slerp;
mod touch;
mod vector;
mod way;

pub(crate) use point_segment::gap_to_segment;
pub(crate) use point_triangle::Frame;
pub(crate) use pose::move_vertex;
pub(crate) use ray_triangle::Shear;
pub(crate) use touch::Moving;
pub(crate) use way::Way;

pub use aabb_triangle::aabb_overlaps_triangle;
pub use angle::{angle, incidence_angle, line_line_angle, line_plane_angle, plane_plane_angle};
pub use capsule_triangle::{capsule_triangle, sphere_triangle};
pub use closest::{
    Closest, ClosestOnPlane, ClosestOnTriangle, ClosestPair, ClosestPoint, ClosestToPlane, ClosestToTriangle,
};
pub use cull::{aabb_in_frustum, sphere_in_frustum};
pub use fast::{fast_angle, fast_normalize};
pub use hit::{Crossing, SegmentHit, Span, Touch, TriangleHit};
pub use in_view::{in_cone, within_radius};
pub use line_line::{line_line, line_line_intersection, line_ray, ray_ray};
pub use line_plane::{line_plane, segment_plane};
pub use motion::{integrate, integrate_position, integrate_rotation};
pub use nlerp::{fast_slerp, nlerp};
pub use plane_plane::{plane_plane, plane_plane_intersection};
pub use point_aabb::point_aabb;
pub use point_line::{point_line, point_ray};
pub use point_plane::point_plane;
pub use point_segment::point_segment;
pub use point_sphere::{point_point, point_sphere};
pub use point_triangle::point_triangle;
pub use pose::{blend, skin, skin_matrix, trs_matrix};
pub use project::{project, reject, scalar_projection};
pub use ray_aabb::ray_aabb;
pub use ray_capsule::ray_capsule;
pub use ray_plane::ray_plane;
pub use ray_segment::ray_segment;
pub use ray_sphere::ray_sphere;
pub use ray_triangle::ray_triangle;
pub use reflect::{reflect, refract};
pub use segment_segment::{line_segment, segment_ray, segment_segment};
pub use segment_triangle::{segment_triangle, triangle_triangle};
pub use signed_angle::{signed_angle, signed_angle_about, yaw_toward};
pub use slerp::slerp;
pub use touch::{capsule_triangle_touch, sphere_triangle_touch};
pub use vector::{cross, distance, distance_squared, dot, length, length_squared, normalize, perp_dot};
