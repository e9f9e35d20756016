//! The contacts of pairs of convex parts.

use alloc::vec::Vec;

use abreast::__private::SetBits;
use abreast::Engine;
use abreast::batch::{MAX_LANES, packet};
use abreast::math::{Float, Mask, Vector};

use super::cores::{Core, Side, Wide};
use super::epa::Overlap;
use super::lanes::{first_lanes, run_pairs};
use super::manifold::{Manifold, ManifoldPoint};
use super::polygons::{self, Stretch};
use super::scene::{Bound, Job, Kind, Scene};
use super::sift::Sift;
use super::touch::{Axis, Touch};
use super::worker::{Answers, Packet, Postponed, Query};
use super::{boxes, gjk};
use crate::shape::Space;
use crate::shape::frame::{epsilon, unit, widen};

pub(super) struct Contacts;

impl<V: Space> Query<V> for Contacts {
    type Answer = Manifold<V>;

    const POSTPONES: bool = true;

    fn pair_of(manifold: &Manifold<V>) -> u32 {
        manifold.pair
    }

    fn is_quick(kind: Kind) -> bool {
        kind != Kind::Boxes && !kind.needs_search(V::DIMENSIONS)
    }

    fn sift(
        engine: Engine,
        scene: &Scene<'_, V>,
        (first, pairs): (u32, &[[u32; 2]]),
        manifolds: &mut Vec<Manifold<V>>,
        rest: &mut Vec<u32>,
    ) {
        run_pairs(engine, pairs.len(), Sift { placed: scene.placed, pairs, first, manifolds, rest });
    }

    fn range(&self, scene: &Scene<'_, V>, colliders: [u32; 2], _: &[Vec<Bound<V>>; 2]) -> V::Float {
        scene.margin(colliders)
    }

    #[cfg_attr(optimized, inline(always))]
    fn answer<F: Float<Scalar = V::Float>>(&self, packet: Packet<'_, V>, answers: &mut Answers<Manifold<V>>) {
        let Packet { scene, kind, jobs, rooms, depths, postponed } = packet;
        let (a, b) = (Side::<V, F>::load(scene, jobs, 0), Side::<V, F>::load(scene, jobs, 1));
        let (layout, radii, margin) = (a.layout(&b), a.radius + b.radius, a.margin + b.margin);
        let stretch = if kind == Kind::Balls {
            Stretch::point(Touch {
                axis: Axis::along(layout.frames[1].origin, unit(1)),
                on_a: Vector::zero(),
            })
        } else {
            let cores = &Core::load_both(scene, [&a, &b], layout.frames, rooms);
            let (touch, has_point) = match depths {
                Some(axes) => {
                    (Touch { axis: in_lanes::<V, F>(axes), on_a: Vector::zero() }, F::Mask::splat(false))
                }
                None => widest_axis(kind, cores, jobs, postponed),
            };
            let Some(stretch) = face_off(cores, touch, has_point, radii + margin) else { return };
            stretch
        };

        let (mut separations, mut offsets) = (stretch.separations, stretch.on_a);
        let (mut is_near, mut ends) = ([0; 2], [Ends::<V>::new(), Ends::new()]);
        let (mut normals, mut positions) = ([V::zero(); MAX_LANES], [V::zero(); MAX_LANES]);
        let mut edges = [[V::Float::zero(); MAX_LANES]; 2];
        for end in 0..2 {
            separations[end] -= radii;
            offsets[end] += layout.anchor + stretch.normal * (a.radius + separations[end] * F::constant(0.5));
            is_near[end] = (separations[end].less_eq(margin) & offsets[end].is_finite()).bits();
            separations[end].store(&mut ends[end].separations);
            packet::store::<V, F>(&mut ends[end].offsets, offsets[end]);
            stretch.edges[end].store(&mut edges[end]);
        }
        packet::store::<V, F>(&mut normals, stretch.normal);
        packet::store::<V, F>(&mut positions, a.position);
        for lane in SetBits((is_near[0] | is_near[1]) & first_lanes(jobs.len())) {
            let (job, lane) = (&jobs[lane], lane % MAX_LANES);
            let id = (widen(edges[0][lane]) as u32) << 17 ^ (widen(edges[1][lane]) as u32) << 1;
            let point = |end: u32| {
                let Ends { offsets, separations } = &ends[end as usize];
                let (offset, separation) = (offsets[lane], separations[lane]);
                ManifoldPoint { point: positions[lane] + offset, offset, separation, id: id | end }
            };
            // A lone point fills both places.
            let (first, second) = (!is_near[0] >> lane & 1, is_near[1] >> lane & 1);
            answers.put(
                job,
                Manifold {
                    pair: job.pair,
                    colliders: job.colliders,
                    parts: scene.part_numbers(job),
                    normal: normals[lane],
                    points: [point(first), point(second)],
                    has_two: first != second,
                },
            );
        }
    }
}

/// One end of the stretch of each job in a packet, out of its lanes.
struct Ends<V: Space> {
    offsets: [V; MAX_LANES],
    separations: [V::Float; MAX_LANES],
}

impl<V: Space> Ends<V> {
    #[cfg_attr(optimized, inline(always))]
    fn new() -> Self {
        Self { offsets: [V::zero(); _], separations: [Float::zero(); _] }
    }
}

/// The widest axis of two cores, and where it comes with its point: where GJK finds them apart.
/// Jobs whose cores it finds to meet are postponed, and here count as infinitely far apart.
#[cfg_attr(optimized, inline(always))]
fn widest_axis<V: Space, F: Float<Scalar = V::Float>>(
    kind: Kind,
    [a, b]: &[Core<'_, V, F>; 2],
    jobs: &[Job],
    postponed: &mut Postponed<V>,
) -> (Touch<Wide<V, F>>, F::Mask) {
    let (everywhere, on_a) = (F::Mask::splat(true), Wide::<V, F>::zero());
    if !kind.needs_search(V::DIMENSIONS) {
        let axis = match V::DIMENSIONS {
            2 => polygons::widest_axis(a, b),
            _ => boxes::widest_axis(&a.as_box(), &b.as_box()),
        };
        return (Touch { axis, on_a }, !everywhere);
    }
    let tolerance = a.tolerance(b);
    let ((gap, room), slack) =
        (gjk::gap(a, b, Vector::zero(), tolerance, everywhere), tolerance * F::constant(4.0));
    let mut touch = Touch::across(gap);
    let is_met = touch.axis.separation.less_eq(slack) | room.less(touch.axis.separation - slack);
    let sizes = tolerance / epsilon::<F>();
    for lane in SetBits(is_met.bits() & first_lanes(jobs.len())) {
        postponed.jobs.push(jobs[lane]);
        postponed.overlaps.push(Overlap { cores: [a.lane(lane), b.lane(lane)], size: sizes.lane(lane) });
    }
    touch.axis.separation = F::select(is_met, F::infinity(), touch.axis.separation);
    (touch, everywhere)
}

/// Lanes past the last axis repeat it.
#[cfg_attr(optimized, inline(always))]
fn in_lanes<V: Space, F: Float<Scalar = V::Float>>(axes: &[Axis<V>]) -> Axis<Wide<V, F>> {
    let (mut normals, mut separations) = ([V::zero(); MAX_LANES], [Float::zero(); MAX_LANES]);
    for lane in 0..F::LANES {
        Axis { normal: normals[lane], separation: separations[lane] } = axes[lane.min(axes.len() - 1)];
    }
    Axis { normal: packet::load::<V, F>(&normals), separation: F::load(&separations) }
}

/// Where two cores face each other. In a lane where they are beyond `range`, so is the stretch.
#[cfg_attr(optimized, inline(always))]
fn face_off<V: Space, F: Float<Scalar = V::Float>>(
    [a, b]: &[Core<'_, V, F>; 2],
    mut touch: Touch<Wide<V, F>>,
    has_point: F::Mask,
    range: F,
) -> Option<Stretch<Wide<V, F>>> {
    let tolerance = a.tolerance(b);
    let is_near = touch.axis.separation.less_eq(range + tolerance) & touch.axis.separation.is_finite();
    if !is_near.any() {
        return None;
    }

    let (mut stretch, mut is_sound) = (Stretch::point(touch), F::Mask::splat(false));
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
