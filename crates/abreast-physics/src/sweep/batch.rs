//! Each sweep, for many pairs.
//!
//! Any argument is one value, a column or another batch, and the result is lazy, as in [`abreast::batch`].
//! `.t()`, `.point()` and `.normal()` pick parts of it. See the [module above](super) for an example.

use abreast::__private::lift;
use abreast::batch::{Batch, Input, Kernel, Lazy, map, packet};
use abreast::index::{Found, SegmentIndex};
use abreast::prelude::*;
use abreast::query::SegmentHit;
use abreast::soa::Lanes;

use crate::impact::Impact;
use crate::shape::Cuboid;
use crate::sweep;

lift! {
    in sweep;

    sphere_to_sphere<V>(spheres: Sphere<V>, motions: V, targets: Sphere<V>, target_motions: V) -> Impact<V>, cost 120;
    sphere_to_segment<V>(spheres: Sphere<V>, motions: V, targets: Segment<V>, target_motions: V) -> Impact<V>, cost 200;
    sphere_to_capsule<V>(spheres: Sphere<V>, motions: V, targets: Capsule<V>, target_motions: V) -> Impact<V>, cost 200;
    sphere_to_aabb<V>(spheres: Sphere<V>, motions: V, targets: Aabb<V>, target_motions: V) -> Impact<V>, cost 400;
    sphere_to_cuboid<V>(spheres: Sphere<V>, motions: V, targets: Cuboid<V>, target_motions: V) -> Impact<V>, cost 460;
    sphere_to_plane<V>(spheres: Sphere<V>, motions: V, targets: Plane<V>, target_motions: V) -> Impact<V>, cost 90;
}

/// [`sweep::sphere_to_polygon`](super::sphere_to_polygon) for each element, against one polygon.
pub fn sphere_to_polygon<V: PlainVector>(
    spheres: impl Input<Sphere<V>>,
    motions: impl Input<V>,
    vertices: &[V],
    target_motions: impl Input<V>,
) -> Lazy<impl Batch<Item = Impact<V>>> {
    map(Outline(vertices), (spheres, motions, target_motions))
}

struct Outline<'a, V>(&'a [V]);

impl<V: PlainVector> Kernel<(Sphere<V>, V, V)> for Outline<'_, V> {
    type Output = Impact<V>;
    const COST: usize = 1000;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float<Scalar = V::Float>>(
        &self,
        (sphere, motion, target_motion): Lanes<(Sphere<V>, V, V), F>,
    ) -> Impact<V::With<F>> {
        super::sphere_to_polygon(sphere, motion, self.0, target_motion)
    }
}

/// Sweeps each sphere through a scene of fixed segments. Gives the first impact, with the number of the
/// segment as its `element`. A miss has `u32::MAX`, and the numbers of any other missed sweep.
///
/// The impact is that of [`sphere_to_segment`](super::sphere_to_segment). The spheres and motions are read
/// twice, so they are values or stored columns. Like any search of an index, this allocates.
///
/// ```
/// use abreast::{index::SegmentIndex, prelude::*};
/// use abreast_physics::sweep;
///
/// let walls = SegmentIndex::new(&[[[9.0f32, -1.0], [9.0, 1.0]], [[5.0, -1.0], [5.0, 1.0]]])?;
/// let motions = [Vec2::X * 16.0, Vec2::Y];
/// let impacts = sweep::batch::sphere_to_scene(Circle::new(Vec2::ZERO, 1.0), &motions, &walls).to_vec()?;
///
/// let impact = impacts[0];
/// assert_eq!((impact.t, impact.point, impact.normal, impact.element), (0.25, Vec2::X * 5.0, Vec2::X, 1));
/// assert!(!impacts[1].is_hit());
/// # Ok::<(), abreast::Error>(())
/// ```
pub fn sphere_to_scene<V: PlainVector>(
    spheres: impl Input<Sphere<V>> + Copy,
    motions: impl Input<V> + Copy,
    scene: &SegmentIndex<V>,
) -> Lazy<impl Batch<Item = Found<Impact<V>>>> {
    map(Scene(scene.elements()), (spheres, motions, scene.first_touch(spheres, motions)))
}

struct Scene<'a, V>(&'a [Segment<V>]);

type Touch<V> = Found<SegmentHit<<V as Vector>::Float>>;

impl<V: PlainVector> Kernel<(Sphere<V>, V, Touch<V>)> for Scene<'_, V> {
    type Output = Found<Impact<V>>;
    const COST: usize = 250;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float<Scalar = V::Float>>(
        &self,
        (sphere, motion, touch): Lanes<(Sphere<V>, V, Touch<V>), F>,
    ) -> Lanes<Self::Output, F> {
        let nowhere = V::splat(Float::constant(f64::NAN));
        let segment = packet::from_fn::<Segment<V>, F>(
            #[cfg_attr(optimized, inline(always))]
            |lane| {
                let element = packet::lane::<Touch<V>, F>(touch, lane).element;
                self.0.get(element as usize).copied().unwrap_or(Segment::new(nowhere, nowhere))
            },
        );
        (touch.0, super::sphere_to_segment(sphere, motion, segment, Vector::zero()))
    }
}
