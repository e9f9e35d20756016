//! Kernels for balls, capsules and boxes.

use abreast::math::{Float, Mask, Vector};
use abreast::query;
use abreast::shape::{Capsule, Segment, Sphere};
use abreast::soa::Flag;

use super::boxes::{OrientedBox, widest_axis};
use super::touch::{Axis, Touch};
use crate::shape::Cuboid;
use crate::shape::frame::{Frame, MaskOf, cross, epsilon, perpendicular, unit};

/// How two shapes touch, or how near they come.
///
/// Moving the second shape by `-separation` along `normal` leaves the two just touching, with `point_b`
/// on `point_a`. Where several normals or points would do, it holds one of them. The separation is
/// within 32 u L, where L spans both shapes. Input that is not finite gives a separation of NaN.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::contact;
///
/// let contact = contact::sphere_sphere(Circle::new(Vec2::ZERO, 2.0), Circle::new(Vec2::X * 2.5, 1.0));
/// assert_eq!((contact.separation, contact.normal), (-0.5, Vec2::X));
/// assert_eq!((contact.point_a.x, contact.point_b.x), (2.0, 1.5));
/// assert!(contact.overlaps());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Contact<V: Vector> {
    /// The distance between the shapes, or minus the depth of their overlap.
    pub separation: V::Float,
    /// The unit direction from the first shape to the second.
    pub normal: V,
    /// The point on the surface of the first shape.
    pub point_a: V,
    /// The point on the surface of the second shape.
    pub point_b: V,
}

abreast::record!(Contact<V: PlainVector> { separation: V::Float, normal: V, point_a: V, point_b: V });
abreast::parts!(Contact<V: PlainVector> {
    separation: V::Float, normal: V, point_a: V, point_b: V, overlaps(): Flag<V::Float>
});

impl<V: Vector> Contact<V> {
    /// Whether the shapes overlap or touch.
    #[cfg_attr(optimized, inline(always))]
    pub fn overlaps(self) -> <V::Float as Float>::Mask {
        self.separation.less_eq(Float::zero())
    }

    /// The contact of two cores, once they have their radii.
    #[cfg_attr(optimized, inline(always))]
    fn grown(Touch { axis, on_a }: Touch<V>, radius_a: V::Float, radius_b: V::Float) -> Self {
        let separation = axis.separation - (radius_a + radius_b);
        // Infinity times zero is NaN.
        let separation = separation + separation * Float::zero();
        let point_a = on_a + axis.normal * radius_a;
        Self { separation, normal: axis.normal, point_a, point_b: point_a + axis.normal * separation }
    }
}

/// The contact of two circles or spheres. If their centres coincide, the normal is +Y.
///
/// See [`Contact`] for an example.
#[cfg_attr(optimized, inline(always))]
pub fn sphere_sphere<V: Vector>(a: Sphere<V>, b: Sphere<V>) -> Contact<V> {
    let axis = Axis::along(b.center - a.center, unit(1));
    Contact::grown(Touch { axis, on_a: a.center }, a.radius, b.radius)
}

/// The contact of a circle or sphere and a capsule.
///
/// ```
/// use abreast::prelude::*;
///
/// let log = Capsule::new(Segment::new(-Vec3::X, Vec3::X), 0.5);
/// let contact = abreast_physics::contact::sphere_capsule(Sphere::new(Vec3::Y, 1.0), log);
/// assert_eq!((contact.separation, contact.normal), (-0.5, -Vec3::Y));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn sphere_capsule<V: Vector>(a: Sphere<V>, b: Capsule<V>) -> Contact<V> {
    let (offset, along) = (b.segment.start - a.center, b.segment.direction());
    let t = (-offset.dot(along)).div_or_zero(along.length_squared()).clamp(Float::zero(), Float::one());
    let gap = offset + along * t;
    // What rounding leaves along the segment would tilt the normal of a centre that is almost on it.
    let (zero, stray) = (V::Float::zero(), gap.dot(along));
    let could_slide = (t.greater(zero) & stray.greater(zero)) | (t.less(Float::one()) & stray.less(zero));
    let gap = V::select(could_slide, gap - along * (stray / along.length_squared()), gap);
    let mut axis = Axis::along(gap, V::zero());
    let is_on_segment = axis.separation.less_eq(along.abs().max_element() * epsilon::<V::Float>());
    if is_on_segment.any() {
        axis.normal = V::select(is_on_segment, perpendicular(along), axis.normal);
    }
    Contact::grown(Touch { axis, on_a: a.center }, a.radius, b.radius)
}

/// The contact of a circle or sphere and a box. A centre inside the box leaves by the nearest face.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::{contact, shape::Cuboid};
///
/// let square = Cuboid::from(Aabb2::new(Vec2::ZERO, Vec2::ONE));
/// assert_eq!(contact::sphere_cuboid(Circle::new(Vec2::new(4.0, 5.0), 1.0), square).separation, 4.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn sphere_cuboid<V: Vector>(a: Sphere<V>, b: Cuboid<V>) -> Contact<V> {
    let frame = b.frame();
    let center = frame.unrotate(a.center - b.center);
    let beyond = center.abs() - b.half_size;
    let mut face = Axis::worst();
    for axis in 0..V::DIMENSIONS {
        face = face.or_wider(Axis { normal: unit(axis), separation: beyond.component(axis) });
    }
    let outside = Axis::along(beyond.max(V::zero()), face.normal);
    let local = Axis::select(face.separation.greater(Float::zero()), outside, face);
    // `min` drops the sign of a NaN, which differs among CPUs.
    let normal = -frame.rotate(V::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |axis| local.normal.component(axis).times_sign(center.component(axis).min(Float::one())),
    ));
    let axis = Axis { normal, separation: local.separation + beyond.dot(V::zero()) };
    Contact::grown(Touch { axis, on_a: a.center }, a.radius, b.half_size.dot(V::zero()))
}

/// The contact of two capsules. Those that lie side by side get one of their many pairs of points.
///
/// ```
/// use abreast::prelude::*;
///
/// let lower = Capsule::new(Segment::new(-Vec3::X, Vec3::X), 1.0);
/// let upper = Capsule::new(Segment::new(Vec3::Y - Vec3::Z, Vec3::Y + Vec3::Z), 0.5);
/// let contact = abreast_physics::contact::capsule_capsule(lower, upper);
/// assert_eq!((contact.separation, contact.normal), (-0.5, Vec3::Y));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn capsule_capsule<V: Vector>(a: Capsule<V>, b: Capsule<V>) -> Contact<V> {
    let origin = a.segment.start;
    let (first, second) = (relative(a.segment, origin), relative(b.segment, origin));
    let closest = query::segment_segment(first, second);
    let gap = closest.point_b - closest.point_a;
    let mut touch = Touch { axis: Axis::along(gap, unit(1)), on_a: closest.point_a };
    // The gap between segments that cross, or nearly do, is too short to give a direction.
    let size = (first.end.abs() + second.direction().abs()).max_element();
    let is_close = touch.axis.separation.less_eq(size * Float::constant(1.0 / 64.0));
    if is_close.any() {
        touch = Touch::select(is_close, box_box(&rod(first), &rod(second), is_close), touch);
    }
    Contact::grown(Touch { on_a: origin + touch.on_a, ..touch }, a.radius, b.radius)
}

/// The contact of a capsule and a box.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::{contact, shape::Cuboid};
///
/// let post = Capsule::new(Segment::new(Vec3::Y * 0.75, Vec3::Y * 3.0), 0.25);
/// let contact = contact::capsule_cuboid(post, Cuboid::from(Aabb3::around(Vec3::ZERO, Vec3::ONE)));
/// assert_eq!((contact.separation, contact.normal), (-0.5, -Vec3::Y));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn capsule_cuboid<V: Vector>(a: Capsule<V>, b: Cuboid<V>) -> Contact<V> {
    let touch = box_box(&rod(relative(a.segment, b.center)), &oriented_box(b, b.center), Mask::splat(true));
    Contact::grown(Touch { on_a: b.center + touch.on_a, ..touch }, a.radius, Float::zero())
}

/// The contact of two boxes. [`cuboids_overlap`] is faster, if yes or no is enough.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::{contact, shape::{Cuboid, Pose}};
///
/// let at = |x| Cuboid::new(Pose::at(Vec3::X * x), Vec3::ONE);
/// let contact = contact::cuboid_cuboid(at(0.0), at(1.5));
/// assert_eq!((contact.separation, contact.normal), (-0.5, Vec3::X));
/// assert!(contact::cuboids_overlap(at(0.0), at(2.0)) && !contact::cuboids_overlap(at(0.0), at(2.1)));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn cuboid_cuboid<V: Vector>(a: Cuboid<V>, b: Cuboid<V>) -> Contact<V> {
    let touch = box_box(&oriented_box(a, a.center), &oriented_box(b, a.center), Mask::splat(true));
    Contact::grown(Touch { on_a: a.center + touch.on_a, ..touch }, Float::zero(), Float::zero())
}

/// Whether two boxes overlap or touch, by their 4 separating axes in 2D or 15 in 3D.
///
/// It is right unless they are within 16 u L of just touching, and false for input that is not finite.
/// See [`cuboid_cuboid`] for an example.
#[cfg_attr(optimized, inline(always))]
pub fn cuboids_overlap<V: Vector>(a: Cuboid<V>, b: Cuboid<V>) -> <V::Float as Float>::Mask {
    let (a, b) = (oriented_box(a, a.center), oriented_box(b, a.center));
    widest_axis(&a, &b).separation.less_eq(nan_unless_finite(&a) + nan_unless_finite(&b))
}

#[cfg_attr(optimized, inline(always))]
fn relative<V: Vector>(segment: Segment<V>, origin: V) -> Segment<V> {
    Segment::new(segment.start - origin, segment.end - origin)
}

#[cfg_attr(optimized, inline(always))]
fn oriented_box<V: Vector>(cuboid: Cuboid<V>, origin: V) -> OrientedBox<V> {
    OrientedBox {
        frame: Frame { origin: cuboid.center - origin, ..cuboid.frame() },
        half_size: cuboid.half_size,
    }
}

/// A segment as a box of no thickness.
#[cfg_attr(optimized, inline(always))]
fn rod<V: Vector>(segment: Segment<V>) -> OrientedBox<V> {
    let half = segment.direction() * V::Float::constant(0.5);
    let Axis { normal: along, separation: half_length } = Axis::along(half, unit(0));
    let across = perpendicular(along);
    let frame = Frame { origin: segment.start + half, axes: [along, across, cross(along, across)] };
    OrientedBox { frame, half_size: unit::<V>(0) * half_length }
}

/// Zero if the box is finite.
#[cfg_attr(optimized, inline(always))]
fn nan_unless_finite<V: Vector>(shape: &OrientedBox<V>) -> V::Float {
    shape.frame.place(shape.half_size).dot(V::zero())
}

#[cfg_attr(optimized, inline(always))]
fn box_box<V: Vector>(a: &OrientedBox<V>, b: &OrientedBox<V>, wanted: MaskOf<V>) -> Touch<V> {
    let size = (a.frame.origin.abs() + b.frame.origin.abs() + a.half_size + b.half_size).max_element();
    let mut touch = Touch::from_axis(a, b, widest_axis(a, b), size * epsilon::<V::Float>(), wanted);
    touch.axis.separation += nan_unless_finite(a) + nan_unless_finite(b);
    touch
}
