//! The contacts of pairs of convex parts.

use alloc::vec::Vec;

use abreast::batch::packet;
use abreast::math::{Float, Mask, Vector};

use super::cores::{Core, Side, TASK_LANES, Wide};
use super::epa::Polytope;
use super::polygons::{self, Stretch};
use super::scene::{Bound, Kind, Scene};
use super::touch::{Axis, Touch};
use super::worker::{Answers, Packet, Query};
use super::{boxes, gjk};
use crate::shape::Space;
use crate::shape::frame::{epsilon, unit, widen};

/// Where two convex parts touch, or come within their margins. See the [module](super) for an example.
///
/// In 2D it has two points where edge faces edge, and otherwise one. In 3D it has one. The least
/// separation among them is that of the parts, within 32 u L, where L spans both parts and the positions
/// of their colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Manifold<V: Space> {
    /// Which pair of the list this is, counted from 0.
    pub pair: u32,
    /// The two colliders, as the pair names them.
    pub colliders: [u32; 2],
    /// Which part of each collider's shape: 0 unless it is a compound.
    pub parts: [u32; 2],
    /// The unit direction from the first part to the second.
    pub normal: V,
    points: [ManifoldPoint<V>; 2],
    has_two: bool,
}

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ManifoldPoint<V: Space> {
    /// Midway between the two surfaces, which lie half the separation either way along the normal.
    pub point: V,
    /// The same point from the first collider's position, with the digits that a far-off `point` loses.
    pub offset: V,
    /// The gap along the normal, which is negative where the parts overlap.
    pub separation: V::Float,
    /// Tells the points of a manifold apart, and stays the same while the same edges face each other:
    /// with the colliders and parts, a key for warm starting. It is 0 in 3D.
    pub id: u32,
}

impl<V: Space> Manifold<V> {
    /// The one or two points.
    #[inline]
    pub fn points(&self) -> &[ManifoldPoint<V>] {
        &self.points[..1 + usize::from(self.has_two)]
    }

    /// The distance between the parts, or minus the depth of their overlap.
    #[inline]
    pub fn separation(&self) -> V::Float {
        self.points[0].separation.min(self.points[1].separation)
    }
}

pub(super) struct Contacts;

impl<V: Space> Query<V> for Contacts {
    type Answer = Manifold<V>;

    fn range(&self, scene: &Scene<'_, V>, colliders: [u32; 2], _: &[Vec<Bound<V>>; 2]) -> V::Float {
        scene.margin(colliders)
    }

    #[inline(always)]
    fn answer<F: Float<Scalar = V::Float>>(
        &self,
        packet: Packet<'_, '_, V, F>,
        answers: &mut Answers<Manifold<V>>,
    ) {
        let Packet { scene, kind, jobs, cores, polytope } = packet;
        let (a, b) = (Side::<V, F>::load(scene, jobs, 0), Side::<V, F>::load(scene, jobs, 1));
        let (layout, radii, margin) = (a.layout(&b), a.radius + b.radius, a.margin + b.margin);
        let stretch = if kind == Kind::Balls {
            Stretch::point(Touch {
                axis: Axis::along(layout.frames[1].origin, unit(1)),
                on_a: Vector::zero(),
            })
        } else {
            cores[0].load(scene, &a, layout.frames[0]);
            cores[1].load(scene, &b, layout.frames[1]);
            let Some(stretch) = face_off(kind, cores, radii + margin, polytope) else { return };
            stretch
        };

        let (mut separations, mut offsets, mut is_near) = (stretch.separations, stretch.on_a, [0; 2]);
        for end in 0..2 {
            separations[end] -= radii;
            offsets[end] += layout.anchor + stretch.normal * (a.radius + separations[end] * F::constant(0.5));
            is_near[end] = (separations[end].less_eq(margin) & offsets[end].is_finite()).bits();
        }
        let mut lanes = (is_near[0] | is_near[1]) & ((1 << jobs.len()) - 1);
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            let edges = (widen(stretch.edges[0].lane(lane)) as u32) << 17
                ^ (widen(stretch.edges[1].lane(lane)) as u32) << 1;
            let position = packet::lane::<V, F>(a.position, lane);
            // A lone point fills both places.
            let ends = [usize::from(is_near[0] >> lane & 1 == 0), usize::from(is_near[1] >> lane & 1 == 1)];
            let mut points =
                [ManifoldPoint { point: position, offset: position, separation: Float::zero(), id: 0 }; 2];
            for (point, end) in points.iter_mut().zip(ends) {
                let (offset, separation) =
                    (packet::lane::<V, F>(offsets[end], lane), separations[end].lane(lane));
                *point =
                    ManifoldPoint { point: position + offset, offset, separation, id: edges | end as u32 };
            }
            let job = &jobs[lane];
            answers.put(
                job,
                Manifold {
                    pair: job.pair,
                    colliders: job.colliders,
                    parts: scene.part_numbers(job),
                    normal: packet::lane::<V, F>(stretch.normal, lane),
                    points,
                    has_two: ends[0] != ends[1],
                },
            );
        }
    }
}

/// Where two cores face each other. In a lane where they are beyond `range`, so is the stretch.
#[inline(always)]
fn face_off<V: Space, F: Float<Scalar = V::Float>>(
    kind: Kind,
    [a, b]: &[Core<'_, V, F>; 2],
    range: F,
    polytope: &mut Polytope,
) -> Option<Stretch<Wide<V, F>>> {
    let tolerance = a.tolerance(b);
    let (everywhere, nowhere) = (F::Mask::splat(true), Wide::<V, F>::zero());
    // First an axis, with its point only where GJK finds the cores apart.
    let (mut touch, has_point) = match kind {
        Kind::Tiny | Kind::Small if V::DIMENSIONS == 2 => {
            (Touch { axis: polygons::widest_axis(a, b), on_a: nowhere }, !everywhere)
        }
        Kind::Boxes if V::DIMENSIONS == 3 => {
            (Touch { axis: boxes::widest_axis(&a.block(), &b.block()), on_a: nowhere }, !everywhere)
        }
        _ => {
            let ((gap, room), slack) =
                (gjk::gap(a, b, nowhere, tolerance, everywhere), tolerance * F::constant(4.0));
            let mut touch = Touch::across(gap);
            let is_met = touch.axis.separation.less_eq(slack) | room.less(touch.axis.separation - slack);
            if is_met.any() {
                touch.axis = Axis::select(is_met, least_overlap(a, b, is_met, polytope), touch.axis);
            }
            (touch, !is_met)
        }
    };
    let is_near = touch.axis.separation.less_eq(range + tolerance) & touch.axis.separation.is_finite();
    if !is_near.any() {
        return None;
    }

    let (mut stretch, mut is_sound) = (Stretch::point(touch), !everywhere);
    if V::DIMENSIONS == 2 {
        (stretch, is_sound) = polygons::clip(a, b, touch.axis, tolerance);
    }
    let needs_point = is_near & !has_point & !is_sound;
    if needs_point.any() {
        touch = Touch::select(needs_point, Touch::from_axis(a, b, touch.axis, tolerance, needs_point), touch);
        stretch.normal = touch.axis.normal;
        if V::DIMENSIONS == 2 {
            (stretch, is_sound) = polygons::clip(a, b, touch.axis, tolerance);
        }
    }
    touch.axis.separation = F::select(is_near, touch.axis.separation, F::infinity());
    Some(stretch.or_point(is_sound & is_near, touch))
}

/// Runs EPA on each lane that is `wanted`.
#[inline(always)]
fn least_overlap<V: Space, F: Float<Scalar = V::Float>>(
    a: &Core<'_, V, F>,
    b: &Core<'_, V, F>,
    wanted: F::Mask,
    polytope: &mut Polytope,
) -> Axis<Wide<V, F>> {
    let (mut normals, mut separations) = ([V::zero(); TASK_LANES], [V::Float::zero(); TASK_LANES]);
    let sizes = a.tolerance(b) / epsilon::<F>();
    for lane in 0..F::LANES {
        if wanted.bits() >> lane & 1 == 1 {
            let (a, b, size) = (a.lane(lane), b.lane(lane), widen(sizes.lane(lane)));
            let most_rounds = (64 + 4 * (a.rows.len() + b.rows.len())).min(4096);
            let support = |direction| b.support(direction) - a.support(-direction);
            let axis = polytope.least_overlap(V::DIMENSIONS, &support, size, most_rounds);
            normals[lane] = V::from_fn(|index| Float::constant(axis.normal.component(index)));
            separations[lane] = Float::constant(axis.separation);
        }
    }
    Axis { normal: packet::load::<V, F>(&normals), separation: F::load(&separations) }
}
