//! The winding number of loose triangles: the solid angle that they cover, in whole spheres.
//!
//! From afar, a group of triangles acts as one dipole (Barill and others, 2018).

use alloc::vec::Vec;
use core::f64::consts::PI;

use crate::index::Triangles;
use crate::index::search::Stack;
use crate::index::tree::{Block, ROUNDING, Slots, Tree, WIDTH};
use crate::math::{Float, Mask, Scalar, Vector, Vector3};
use crate::shape::Triangle;

/// A group acts as a dipole from this many times its radius on.
const FAR: f64 = 2.5;

/// The dipoles' errors add up to a few hundredths. This leaves a wide margin.
pub(super) const ERROR: f64 = 0.125;

#[derive(Clone, Copy, Default)]
struct Dipole<F> {
    /// The triangles' centroid, by area.
    center: Vector3<F>,
    /// The sum of their normals times their areas.
    moment: Vector3<F>,
    area: F,
    /// The squared distance from which they act as one.
    far_squared: F,
}

crate::record!(Dipole<T: Scalar> { center: Vector3<T>, moment: Vector3<T>, area: T, far_squared: T });

impl<T: Scalar> Dipole<T> {
    fn of(Triangle { a, b, c }: Triangle<Vector3<T>>) -> Self {
        let moment = (b - a).cross(c - a) * T::constant(0.5);
        Self {
            center: a + (b - a + (c - a)) / T::constant(3.0),
            moment,
            area: moment.length(),
            far_squared: T::ZERO,
        }
    }

    fn merge(self, other: Self) -> Self {
        let area = self.area + other.area;
        Self {
            center: self.center.lerp(other.center, other.area.div_or_zero(area)),
            moment: self.moment + other.moment,
            area,
            ..self
        }
    }
}

/// The dipole of each child of each node of a tree.
#[derive(Clone)]
pub(super) struct Dipoles<T: Scalar>(Vec<Vec<Block<Dipole<T>>>>);

impl<T: Scalar> Dipoles<T> {
    pub(super) fn new(tree: &Tree<Triangles<T>>) -> Self {
        let of_leaf = |index: usize| {
            Slots(tree.filled(index).into())
                .map(move |slot| Dipole::of(tree.leaves[index].elements.get(slot).corners))
        };
        let mut children: Vec<_> =
            (0..tree.leaves.len()).filter_map(|index| of_leaf(index).reduce(Dipole::merge)).collect();
        let levels = tree.levels.iter().map(|nodes| {
            let mut blocks = alloc::vec![Block::default(); nodes.len()];
            for (index, &child) in children.iter().enumerate() {
                let bounds = nodes[index / WIDTH].boxes.get(index);
                let radius = (bounds.max - child.center).max(child.center - bounds.min);
                blocks[index / WIDTH].set(
                    index,
                    Dipole { far_squared: radius.length_squared() * T::constant(FAR * FAR), ..child },
                );
            }
            children = children
                .chunks(WIDTH)
                .filter_map(|family| family.iter().copied().reduce(Dipole::merge))
                .collect();
            blocks
        });
        Self(levels.collect())
    }

    pub(super) fn memory(&self) -> usize {
        self.0.iter().map(|level| size_of_val(&level[..])).sum()
    }

    /// An estimate of the winding number, and whether the point is within rounding of a triangle. Each
    /// lane opens the nodes that it is near itself, in a fixed order, so its sum does not depend on the others.
    #[inline(always)]
    pub(super) fn winding<F: Float<Scalar = T>>(
        &self,
        tree: &Tree<Triangles<T>>,
        points: Vector3<F>,
        stack: &mut Stack<F::Mask>,
    ) -> (F, F::Mask) {
        let (mut solid_angle, mut grazing) = (F::zero(), F::Mask::splat(false));
        stack.start(tree.top(), None, Mask::splat(true));
        while let Some((visit, lanes)) = stack.pop() {
            let (level, index) = visit.place();
            if level == 0 {
                let (sum, grazes) = subtended_by_leaf(tree, index, points);
                grazing = grazing | lanes & grazes;
                solid_angle += F::select(lanes, sum, F::zero());
                continue;
            }
            for child in Slots(tree.node(level, index).children_for(usize::MAX).into()) {
                let dipole = self.0[level - 1][index].splat::<F>(child);
                let offset = dipole.center - points;
                let squared = offset.length_squared();
                let far = lanes & squared.greater(dipole.far_squared);
                solid_angle +=
                    F::select(far, offset.dot(dipole.moment) / (squared * squared.sqrt()), F::zero());
                stack.push_if((lanes & !far).any(), visit.child(child), lanes & !far);
            }
        }
        (solid_angle * F::constant(0.25 / PI), grazing)
    }
}

/// The winding number, from every triangle.
#[inline(always)]
pub(super) fn summed<F: Float<Scalar: Scalar>>(tree: &Tree<Triangles<F::Scalar>>, points: Vector3<F>) -> F {
    let mut solid_angle = F::zero();
    for leaf in 0..tree.leaves.len() {
        solid_angle += subtended_by_leaf(tree, leaf, points).0;
    }
    solid_angle * F::constant(0.25 / PI)
}

/// Summed on its own, a leaf adds to a total's rounding only once.
#[inline(always)]
fn subtended_by_leaf<F: Float<Scalar: Scalar>>(
    tree: &Tree<Triangles<F::Scalar>>,
    leaf: usize,
    points: Vector3<F>,
) -> (F, F::Mask) {
    let (mut sum, mut grazing) = (F::zero(), F::Mask::splat(false));
    for slot in Slots(tree.filled(leaf).into()) {
        let (angle, grazes) = subtended(points, tree.leaves[leaf].elements.splat::<F>(slot).corners);
        (sum, grazing) = (sum + angle, grazing | grazes);
    }
    (sum, grazing)
}

/// The signed solid angle of a triangle, by the formula of Van Oosterom and Strackee, and whether the
/// point is so near the triangle that rounding decides that sign.
#[inline(always)]
fn subtended<F: Float>(point: Vector3<F>, triangle: Triangle<Vector3<F>>) -> (F, F::Mask) {
    let (a, b, c) = (triangle.a - point, triangle.b - point, triangle.c - point);
    let (to_a, to_b, to_c) =
        (a.length_squared().sqrt(), b.length_squared().sqrt(), c.length_squared().sqrt());
    let (ab, ac) = (triangle.b - triangle.a, triangle.c - triangle.a);
    let (volume, lengths) = (a.dot(ab.cross(ac)), to_a * to_b * to_c);
    let spread = lengths + a.dot(b) * to_c + b.dot(c) * to_a + c.dot(a) * to_b;
    let half = volume.atan2(spread);

    let size = to_a.max(to_b).max(to_c) * ab.abs().max_element() * ac.abs().max_element();
    (half + half, volume.abs().less_eq(size * ROUNDING.of()) & spread.less_eq(lengths * ROUNDING.of()))
}
