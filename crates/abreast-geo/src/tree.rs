//! A BVH that is searched for distinct features, nearest first, in any metric.
//!
//! The indexes of `abreast` know only Euclidean distance, and would list every element of the nearest feature
//! before they came to the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use abreast::prelude::*;

use crate::found::Hit;
use crate::volume::{Volume, WIDTH};

/// What a tree is built over. An *item* is an element, or a piece of one.
pub trait Items {
    fn volume(&self, item: u32) -> Volume;
}

/// Measures from one point.
pub trait Probe: Items {
    type Point: PlainVector<Float = f64>;

    /// For each volume, a distance that none of its items is under.
    fn least_distances(&self, volumes: &[Volume]) -> [f64; WIDTH];

    /// The nearest point of an item, and a number that orders those whose distances round alike.
    fn measure(&self, item: u32) -> (Hit<Self::Point>, f64);

    /// The same point on the next feature that shares the element, if the tree holds it only once.
    fn twin(&self, _: &Hit<Self::Point>) -> Option<Hit<Self::Point>> {
        None
    }
}

#[derive(Clone)]
pub struct Tree {
    /// The items, with those of each node together.
    order: Vec<u32>,
    /// The root is the last.
    nodes: Vec<Node>,
    /// Once so many features are listed, no more can be found.
    most_features: usize,
}

#[derive(Clone)]
struct Node {
    volume: Volume,
    /// A range of `order` in a leaf, and otherwise of `nodes`.
    children: Range<u32>,
    is_leaf: bool,
}

impl Tree {
    /// The `len` items belong to at most `most_features` features.
    pub fn new(len: usize, most_features: usize, items: &dyn Items) -> Self {
        let mut centers =
            Vec::from_iter((0..len as u32).map(|item| (items.volume(item).bounds.center(), item)));
        let mut nodes = Vec::new();
        if len > 0 {
            let root = build(&mut centers, 0, items, &mut nodes);
            nodes.push(root);
        }
        Self { order: centers.iter().map(|&(_, item)| item).collect(), nodes, most_features }
    }
}

/// Adds the descendants of the node over `centers`, which start at `first` in the order.
fn build(centers: &mut [(DVec3, u32)], first: u32, items: &dyn Items, nodes: &mut Vec<Node>) -> Node {
    if centers.len() <= WIDTH {
        let volumes: [_; WIDTH] = std::array::from_fn(|at| items.volume(centers[at % centers.len()].1));
        return Node {
            volume: Volume::around(&volumes),
            children: first..first + centers.len() as u32,
            is_leaf: true,
        };
    }
    let mut next = first;
    let [[a, b], [c, d]] = halves(centers).map(halves);
    let children = [a, b, c, d].map(|quarter| {
        next += quarter.len() as u32;
        build(quarter, next - quarter.len() as u32, items, nodes)
    });
    let volume = Volume::around(&children.each_ref().map(|child| child.volume));
    let start = nodes.len() as u32;
    nodes.extend(children);
    Node { volume, children: start..nodes.len() as u32, is_leaf: false }
}

/// Splits at the median of the longest axis.
fn halves(centers: &mut [(DVec3, u32)]) -> [&mut [(DVec3, u32)]; 2] {
    let point = |&(center, _): &(DVec3, u32)| Aabb::new(center, center);
    let size = centers.iter().map(point).fold(point(&centers[0]), Aabb::union).size();
    let axis = (0..3).find(|&axis| size.component(axis) == size.max_element()).unwrap_or(0);
    let middle = centers.len() / 2;
    centers.select_nth_unstable_by(middle, |a, b| a.0.component(axis).total_cmp(&b.0.component(axis)));
    centers.split_at_mut(middle).into()
}

/// What waits in a search. At equal distances, whatever could still hide a lower element comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Waiting {
    Node(u32),
    Item { item: u32, feature: u32 },
    Hit { order: u64, element: u32, at: u32 },
}

/// A best-first traversal, and the memory that it uses again for each point.
pub struct Search<'a, V: PlainVector> {
    tree: &'a Tree,
    /// By the bits of the distance, which order as it does.
    queue: BinaryHeap<Reverse<(u64, Waiting)>>,
    measured: Vec<Hit<V>>,
    /// The features that are listed already, in order.
    listed: Vec<u32>,
}

impl<'a, V: PlainVector<Float = f64>> Search<'a, V> {
    pub fn new(tree: &'a Tree) -> Self {
        Self { tree, queue: BinaryHeap::new(), measured: Vec::new(), listed: Vec::new() }
    }

    /// Adds the nearest features that `list` lacks, until it has `k` or the next is beyond `radius`.
    pub fn extend(&mut self, probe: &impl Probe<Point = V>, k: usize, radius: f64, list: &mut Vec<Hit<V>>) {
        self.queue.clear();
        self.measured.clear();
        self.listed.clear();
        self.listed.extend(list.iter().map(|hit| hit.feature));
        self.listed.sort_unstable();
        let root = self.tree.nodes.len().checked_sub(1);
        self.queue.extend(root.map(|root| Reverse((0, Waiting::Node(root as u32)))));

        while list.len() < k.min(self.tree.most_features)
            && let Some(Reverse((_, next))) = self.queue.pop()
        {
            match next {
                Waiting::Node(node) => self.open(&self.tree.nodes[node as usize], probe, radius),
                Waiting::Item { feature, .. } if self.is_listed(feature) => {}
                Waiting::Item { item, .. } => {
                    let (hit, order) = probe.measure(item);
                    self.offer(hit, order.to_bits(), radius);
                }
                Waiting::Hit { order, at, .. } => {
                    let hit = self.measured[at as usize];
                    if let Err(place) = self.listed.binary_search(&hit.feature) {
                        self.listed.insert(place, hit.feature);
                        list.push(hit);
                    }
                    if let Some(twin) = probe.twin(&hit) {
                        self.offer(twin, order, radius);
                    }
                }
            }
        }
    }

    fn is_listed(&self, feature: u32) -> bool {
        self.listed.binary_search(&feature).is_ok()
    }

    fn offer(&mut self, hit: Hit<V>, order: u64, radius: f64) {
        if hit.distance <= radius.min(f64::MAX) {
            let waiting = Waiting::Hit { order, element: hit.element, at: self.measured.len() as u32 };
            self.queue.push(Reverse((hit.distance.to_bits(), waiting)));
            self.measured.push(hit);
        }
    }

    fn open(&mut self, node: &Node, probe: &impl Probe<Point = V>, radius: f64) {
        if self.is_listed(node.volume.feature) {
            return;
        }
        let (mut volumes, mut children) = ([node.volume; WIDTH], [Waiting::Node(0); WIDTH]);
        for (at, child) in node.children.clone().enumerate() {
            (volumes[at], children[at]) = if node.is_leaf {
                let item = self.tree.order[child as usize];
                let volume = probe.volume(item);
                (volume, Waiting::Item { item, feature: volume.feature })
            } else {
                (self.tree.nodes[child as usize].volume, Waiting::Node(child))
            };
        }
        let count = node.children.len();
        for (least, &child) in probe.least_distances(&volumes[..count]).into_iter().zip(&children[..count]) {
            if least <= radius {
                self.queue.push(Reverse((least.abs().to_bits(), child)));
            }
        }
    }
}
