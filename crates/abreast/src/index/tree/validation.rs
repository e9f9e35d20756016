//! Checks all that traversals rely on, for inputs that strain the build.

use alloc::vec;
use alloc::vec::Vec;

use super::bvh::{DEEPEST, Tree};
use super::node::{Child, Link, Subtree};
use crate::Engine;
use crate::index::kind::{Kind, Points, Segments, Triangles, bounds};
use crate::math::{DVec3, Float, Vec3, Vector};
use crate::shape::{Segment, Triangle};
use crate::soa::to_one;

impl<K: Kind> Tree<K> {
    /// Panics unless each element is in one leaf, within every bound above it.
    fn validate(&self, shapes: &[K::Shape]) {
        let mut elements = self.validate_subtree(self.root(), None, 0, shapes);
        elements.sort_unstable();
        assert!(elements.into_iter().eq(0..shapes.len() as u32));
    }

    fn validate_subtree(
        &self,
        child: Child,
        parent: Option<Link>,
        depth: usize,
        shapes: &[K::Shape],
    ) -> Vec<u32> {
        let id = match child.get() {
            Subtree::Node(id) => id,
            Subtree::Leaf(id) => {
                let members = self.leaf(id).members();
                assert!(depth <= DEEPEST && !members.is_empty() && members.is_sorted());
                assert_eq!(Some(self.parent_of(id)), parent);
                return members.to_vec();
            }
        };
        let (node, mut elements) = (self.node(id), Vec::new());
        assert_eq!(node.parent, parent);
        assert_eq!(node.children_for(usize::MAX).count_ones(), node.len.into());
        for slot in 0..node.len {
            let link = Link { node: id, slot };
            let below = self.validate_subtree(node.child(slot.into()), Some(link), depth + 1, shapes);
            for shape in below.iter().map(|&element| shapes[element as usize]) {
                assert!(self.bounds_at(link).union(bounds::<K>(shape)) == self.bounds_at(link));
                for (discs, corner) in
                    self.discs(id).into_iter().flat_map(|discs| K::corners(shape).map(move |at| (discs, at)))
                {
                    let gap = discs.splat::<K::Scalar>(slot.into()).distance_squared(to_one(corner));
                    assert!(
                        !gap.greater(self.bounds_at(link).size().length_squared() * Float::constant(1e-9))
                    );
                }
            }
            elements.extend(below);
        }
        elements
    }
}

fn scattered(len: usize) -> impl Iterator<Item = DVec3> + Clone {
    (0..len).map(|at| DVec3::from([0.819_172, 0.671_043, 0.549_700].map(|step| (at as f64 * step).fract())))
}

fn checked<K: Kind>(shapes: &[K::Shape]) -> Tree<K> {
    let tree = Tree::<K>::new(shapes, Engine::new());
    tree.validate(shapes);
    tree
}

#[test]
fn clouds_of_every_size_give_valid_trees_with_full_leaves() {
    for len in (0..140).chain([513, 5000]) {
        let tree = checked::<Points<DVec3>>(&Vec::from_iter(scattered(len)));
        assert!(tree.leaves.len() <= len.div_ceil(8) + len / 400, "{len} points");
    }
}

#[test]
fn no_spacing_makes_a_tree_deep() {
    let powers = (-1000..1020).flat_map(|power| [DVec3::X * 2f64.powi(power); 2]);
    checked::<Points<DVec3>>(&Vec::from_iter(powers.chain([DVec3::ONE * f64::MAX, DVec3::ONE * f64::MIN])));
    let nested = (-120..120).map(|power| Vec3::ONE * 2f32.powi(power));
    checked::<Triangles<f32>>(&Vec::from_iter(nested.map(|at| Triangle::new(at, at * Vec3::X, at * 0.5))));
}

#[test]
fn one_far_point_leaves_the_rest_as_well_split() {
    let points = Vec::from_iter(scattered(4000).chain([DVec3::ONE * -1e12]));
    let tree = checked::<Points<DVec3>>(&points);
    let small = tree.leaf_parents.iter().filter(|&&link| tree.bounds_at(link).size().max_element() < 0.3);
    assert!(small.count() > 450);
}

#[test]
fn later_copies_are_left_out() {
    let tree = checked::<Points<DVec3>>(&vec![DVec3::ONE; 1000]);
    assert_eq!(tree.nodes[0].children_for(1), 1);
    assert!((2..8).contains(&tree.nodes[0].children_for(300).count_ones()));
}

#[test]
fn the_ground_hangs_from_the_root_and_a_refit_stays_valid() {
    let small = scattered(3000).map(|at| Triangle::new(at, at + DVec3::X * 0.01, at + DVec3::Y * 0.01));
    let mut triangles = Vec::from_iter(small.chain([Triangle::new(DVec3::ZERO, DVec3::X, DVec3::Z)]));
    let mut tree = checked::<Triangles<f64>>(&triangles);
    let ground = tree.leaves.iter().position(|leaf| leaf.members() == [3000]).expect("a leaf of its own");
    assert_eq!(tree.node(tree.leaf_parents[ground].node).parent, None);

    triangles.reverse();
    tree.fit(&triangles, Engine::new());
    tree.validate(&triangles);
}

#[test]
fn long_segments_that_cross_get_thin_rods_and_a_polyline_gets_none() {
    let slants = [[1.0, 1.0, 1.0], [1.0, -1.0, 1.0], [-1.0, -1.0, 1.0], [1.0, -1.0, -1.0]].map(DVec3::from);
    let crossing =
        scattered(4000).zip(slants.iter().cycle()).map(|(at, &half)| Segment::new(at - half, at + half));
    let tree = checked::<Segments<DVec3>>(&Vec::from_iter(crossing));
    let radius = |link: &Link| tree.discs(link.node).map(|rods| rods.get(link.slot.into()).radius);
    assert!(tree.leaf_parents.iter().all(|link| radius(link).is_some_and(|radius| radius < 0.5)));

    let vertex = |step: u32| DVec3::ONE * f64::from(step);
    let line = Vec::from_iter((0..4000).map(|step| Segment::new(vertex(step), vertex(step + 1))));
    assert!(checked::<Segments<DVec3>>(&line).discs.is_empty());
}
