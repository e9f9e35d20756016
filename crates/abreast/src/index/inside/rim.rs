//! The open edges of a mesh, in a tree that lets a distant part of them be taken as one.
//!
//! The edges form closed loops. A node is a group of whole loops, or a *chain*: a stretch of one loop, whose *chord*
//! runs straight from its first point to its last. With that chord, any node is closed, and bounds a surface: its *cap*.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::math::numeric::normalizing_power;
use crate::math::{Float, Scalar, Vector, Vector3};
use crate::shape::Aabb;

/// An edge that no edge in the other direction cancels.
#[derive(Clone, Copy)]
pub(super) struct OpenEdge {
    /// Its vertices.
    pub(super) from: u32,
    pub(super) to: u32,
    /// A corner that is at `from`.
    pub(super) corner: u32,
}

/// What a cap looks like from afar.
#[derive(Clone, Copy)]
pub(super) struct Cap<T: Scalar> {
    pub(super) bounds: Aabb<Vector3<T>>,
    /// Its centroid.
    pub(super) center: Vector3<T>,
    /// The sum of its normals times their areas.
    pub(super) moment: Vector3<T>,
    /// The integral of the normal times the offset from the center: its xx, yy and zz.
    pub(super) diagonal: Vector3<T>,
    /// The rest of that matrix: yz + zy, zx + xz and xy + yx.
    pub(super) mixed: Vector3<T>,
    area: T,
    /// The integral of the squared distance from the center.
    pub(super) inertia: T,
}

#[derive(Clone)]
pub(super) struct Node<T: Scalar> {
    pub(super) cap: Cap<T>,
    /// Where its points are.
    pub(super) points: Range<usize>,
    pub(super) has_chord: bool,
    /// The next node that is not below this one.
    pub(super) skip: u32,
}

#[derive(Clone)]
pub(super) struct Rim<T: Scalar> {
    /// The power of two that the points have been multiplied by, so that their high powers stay in range.
    pub(super) scale: T,
    /// The loops, one after another. Each ends with its first point.
    pub(super) points: Vec<Vector3<T>>,
    /// Whether each point is the first of its loop.
    pub(super) starts_loop: Vec<bool>,
    /// Each comes just before those below it.
    pub(super) nodes: Vec<Node<T>>,
}

/// A loop, before it has its place in the tree.
struct Loop<T: Scalar> {
    corners: Range<usize>,
    center: Vector3<T>,
}

impl<T: Scalar> Rim<T> {
    /// As many of the `edges` leave each vertex as reach it. `leaf` is how many points a leaf may have.
    pub(super) fn new(edges: Vec<OpenEdge>, place: impl Fn(u32) -> Vector3<T>, leaf: usize) -> Self {
        let (corners, loops) = loops(edges);
        let bounds = |corners: &[u32]| around(corners.iter().map(|&corner| place(corner)));
        let scale = normalizing_power(bounds(&corners).size().max_element());
        let mut loops: Vec<_> = loops
            .into_iter()
            .map(|range| Loop { center: bounds(&corners[range.clone()]).center(), corners: range })
            .collect();
        let (points, starts_loop) = (Vec::with_capacity(corners.len()), Vec::with_capacity(corners.len()));
        let mut rim = Self { scale, points, starts_loop, nodes: Vec::new() };
        if !loops.is_empty() {
            rim.add_group(&mut loops, &|at| place(corners[at]) * scale, leaf);
        }
        rim.nodes.shrink_to_fit();
        rim
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.points[..]) + size_of_val(&self.starts_loop[..]) + size_of_val(&self.nodes[..])
    }

    fn add_group(
        &mut self,
        loops: &mut [Loop<T>],
        point: &dyn Fn(usize) -> Vector3<T>,
        leaf: usize,
    ) -> Cap<T> {
        let len = loops.iter().map(|one| one.corners.len()).sum::<usize>();
        let points = self.points.len()..self.points.len() + len;
        if loops.len() > 1 && len > leaf {
            let size = around(loops.iter().map(|one| one.center)).size();
            let axis = (0..3).find(|&axis| size.component(axis) == size.max_element()).unwrap_or(0);
            let half = loops.len() / 2;
            // No two loops tie, so the halves do not depend on how the library selects.
            loops.select_nth_unstable_by(half, |a, b| {
                let [a_at, b_at] = [a, b].map(|one| one.center.component(axis).to_f64());
                a_at.total_cmp(&b_at).then(a.corners.start.cmp(&b.corners.start))
            });
            let (low, high) = loops.split_at_mut(half);
            return self.add(points, false, |rim| {
                rim.add_group(low, point, leaf).merge(rim.add_group(high, point, leaf))
            });
        }

        loops.sort_unstable_by_key(|one| one.corners.start);
        let mut caps = Vec::new();
        for Loop { corners, .. } in &*loops {
            self.points.extend(corners.clone().map(point));
            self.starts_loop.extend(corners.clone().map(|at| at == corners.start));
            caps.push(Cap::fan(&self.points[self.points.len() - corners.len()..]));
        }
        if len > leaf {
            return self.add_chain(points, leaf);
        }
        self.add(points, false, |_| caps[1..].iter().copied().fold(caps[0], Cap::merge))
    }

    /// Cuts at the point farthest from the chord, which leaves the least caps. Looking only at the middle half keeps the tree shallow.
    fn add_chain(&mut self, points: Range<usize>, leaf: usize) -> Cap<T> {
        let (first, last) = (self.points[points.start], self.points[points.end - 1]);
        self.add(points.clone(), first != last, |rim| {
            if points.len() <= leaf {
                return Cap::fan(&rim.points[points]);
            }
            let away = |&at: &usize| {
                let offset = rim.points[at] - first;
                if first == last { offset } else { offset.cross(last - first) }.length_squared()
            };
            let (margin, middle) = (points.len() / 4, points.start + points.len() / 2);
            let cut = (points.start + margin..points.end - margin)
                .fold(middle, |best, at| if away(&at) > away(&best) { at } else { best });
            let between = Cap::fan(&[first, rim.points[cut], last]);
            rim.add_chain(points.start..cut + 1, leaf)
                .merge(rim.add_chain(cut..points.end, leaf))
                .merge(between)
        })
    }

    /// Adds a node, and those that `below` adds.
    fn add(
        &mut self,
        points: Range<usize>,
        has_chord: bool,
        below: impl FnOnce(&mut Self) -> Cap<T>,
    ) -> Cap<T> {
        let at = self.nodes.len();
        self.nodes.push(Node { cap: Cap::at(Vector3::ZERO), points, has_chord, skip: 0 });
        let cap = below(self);
        (self.nodes[at].cap, self.nodes[at].skip) = (cap, self.nodes.len() as u32);
        cap
    }
}

impl<T: Scalar> Cap<T> {
    fn at(center: Vector3<T>) -> Self {
        let (bounds, zero) = (Aabb::new(center, center), Vector3::ZERO);
        Self { bounds, center, moment: zero, diagonal: zero, mixed: zero, area: T::ZERO, inertia: T::ZERO }
    }

    /// The triangles from the first point to each edge.
    fn fan(points: &[Vector3<T>]) -> Self {
        let triangle = |edge: &[Vector3<T>]| {
            let (a, b, c) = (points[0], edge[0], edge[1]);
            let moment = (b - a).cross(c - a) * T::constant(0.5);
            let sides = a.distance_squared(b) + b.distance_squared(c) + c.distance_squared(a);
            let (area, centroid) = (moment.length(), a + (b - a + (c - a)) / T::constant(3.0));
            let inertia = area * sides / T::constant(36.0);
            Self { bounds: around([a, b, c]), moment, area, inertia, ..Self::at(centroid) }
        };
        points[1..].windows(2).map(triangle).fold(Self::at(points[0]), Self::merge)
    }

    fn merge(self, other: Self) -> Self {
        let area = self.area + other.area;
        let center = self.center.lerp(other.center, other.area.div_or_zero(area));
        let mut both = Self { bounds: self.bounds.union(other.bounds), area, ..Self::at(center) };
        for part in [self, other] {
            let (moment, shift) = (part.moment, part.center - center);
            both.moment += moment;
            both.diagonal += part.diagonal + moment * shift;
            both.mixed += part.mixed + mixed_products(moment, shift) + mixed_products(shift, moment);
            both.inertia += part.inertia + part.area * shift.length_squared();
        }
        both
    }
}

/// The products yz, zx and xy.
#[cfg_attr(optimized, inline(always))]
pub(super) fn mixed_products<F: Float>(a: Vector3<F>, b: Vector3<F>) -> Vector3<F> {
    Vector3::new(a.y * b.z, a.z * b.x, a.x * b.y)
}

fn around<T: Scalar>(points: impl IntoIterator<Item = Vector3<T>>) -> Aabb<Vector3<T>> {
    let boxes = points.into_iter().map(|point| Aabb::new(point, point));
    boxes.reduce(Aabb::union).unwrap_or(Aabb::new(Vector3::ZERO, Vector3::ZERO))
}

/// The corners along each loop, with the first again at its end, and where each loop is among them.
fn loops(mut edges: Vec<OpenEdge>) -> (Vec<u32>, Vec<Range<usize>>) {
    edges.sort_by_key(|edge| edge.from);
    // For each vertex, the first of its edges that no loop has taken.
    let mut untaken = vec![u32::MAX; edges.last().map_or(0, |edge| edge.from as usize + 1)];
    edges.iter().enumerate().rev().for_each(|(at, edge)| untaken[edge.from as usize] = at as u32);
    let mut leave = |vertex: u32| {
        let at = untaken.get_mut(vertex as usize)?;
        edges.get(*at as usize).filter(|edge| edge.from == vertex).inspect(|_| *at += 1)
    };

    let (mut corners, mut loops) = (Vec::new(), Vec::new());
    for origin in edges.iter().map(|edge| edge.from) {
        let (start, mut vertex) = (corners.len(), origin);
        while let Some(edge) = leave(vertex) {
            corners.push(edge.corner);
            vertex = edge.to;
            if vertex == origin {
                corners.push(corners[start]);
                loops.push(start..corners.len());
                break;
            }
        }
    }
    (corners, loops)
}
