//! The search of one query, with a child or an element in each lane.

use super::probe::{Probe, reach};
use super::stack::Stack;
use crate::index::Kind;
use crate::index::tree::{Tree, WIDTH, across};
use crate::math::{Float, Scalar};

/// Keeps the best of the elements that a search measures.
pub(in crate::index) trait Collector<T> {
    /// How many it keeps, at most.
    fn capacity(&self) -> usize;
    /// The greatest measure that it would still take.
    fn limit(&self) -> T;
    fn offer(&mut self, measure: T, label: T, position: u32);
}

/// The one best element, and the lowest of equals.
pub(super) struct Best<T> {
    pub(super) measure: T,
    pub(super) label: T,
    pub(super) position: Option<u32>,
}

impl<T: Scalar> Best<T> {
    #[inline(always)]
    pub(super) fn within(limit: T) -> Self {
        Self { measure: limit, label: T::infinity(), position: None }
    }
}

impl<T: Scalar> Collector<T> for Best<T> {
    #[inline(always)]
    fn capacity(&self) -> usize {
        1
    }

    #[inline(always)]
    fn limit(&self) -> T {
        self.measure
    }

    #[inline(always)]
    fn offer(&mut self, measure: T, label: T, position: u32) {
        let better = (measure < self.measure) | (measure == self.measure) & (label < self.label);
        self.measure = T::select(better, measure, self.measure);
        self.label = T::select(better, label, self.label);
        self.position = core::hint::select_unpredictable(better, Some(position), self.position);
    }
}

/// `state` holds the query in every lane.
#[inline(always)]
pub(in crate::index) fn search<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>>(
    tree: &Tree<K>,
    state: &P::State<F>,
    seed: Option<u32>,
    stack: &mut Stack<K::Scalar>,
    found: &mut impl Collector<K::Scalar>,
) {
    let mut farthest = reach(found.limit());
    stack.start(tree.top(), seed, Scalar::ZERO);
    while let Some((mut visit, bound)) = stack.pop() {
        if bound > farthest {
            continue;
        }
        loop {
            let (level, index) = visit.place();
            if level == 0 {
                let (leaf, limit) = (&tree.leaves[index], F::splat(found.limit()));
                let (measures, slots) = across(
                    #[inline(always)]
                    |first| {
                        let measure = P::measure::<F>(state, leaf.elements.load::<F>(first));
                        (measure, measure.less_eq(limit))
                    },
                );
                for slot in slots.among(tree.filled(index)) {
                    found.offer(measures.0[slot], leaf.labels.0[slot], (index * WIDTH + slot) as u32);
                    if P::TAKES_FIRST {
                        return;
                    }
                }
                farthest = reach(found.limit());
                break;
            }

            let node = tree.node(level, index);
            let discs = if K::FLAT && P::IS_DISTANCE { tree.discs.get(level) } else { None };
            let (bounds, children) = across(
                #[inline(always)]
                |first| {
                    let mut bound = P::box_bound::<F>(state, node.boxes.load::<F>(first));
                    if let Some(discs) = discs {
                        bound = P::disc_bound::<F>(state, discs[index].load::<F>(first)).max(bound);
                    }
                    (bound, bound.less_eq(F::splat(farthest)))
                },
            );
            let mut children = children.among(node.children_for(found.capacity()) & !visit.done as u8);
            let Some(mut nearest) = children.next() else { break };
            let floor = stack.len();
            for child in children {
                let closer = bounds.0[child] < bounds.0[nearest];
                let later = core::hint::select_unpredictable(closer, nearest, child);
                nearest = core::hint::select_unpredictable(closer, child, nearest);
                stack.insert(floor, visit.child(later), bounds.0[later]);
            }
            visit = visit.child(nearest);
        }
    }
}
