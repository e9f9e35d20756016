//! Orders elements so that each subtree's are together, and each leaf's are in the order of their numbers.

use alloc::vec::Vec;
use core::cmp::Ordering;

use abreast_lanes::Real;

use super::WIDTH;
use crate::Engine;
use crate::index::Kind;
use crate::index::kind::{bounds, nothing};
use crate::math::{PlainVector, Vector};
use crate::shape::Aabb;

/// Fewer elements than this are split faster than a thread wakes.
const ELEMENTS_FOR_THREADS: usize = 4096;

#[derive(Clone, Copy)]
struct Item<V> {
    center: V,
    element: u32,
}

pub(super) fn order<K: Kind>(shapes: &[K::Shape], engine: Engine) -> Vec<u32> {
    let mut items: Vec<_> = (0..)
        .zip(shapes)
        .map(|(element, &shape)| Item { center: bounds::<K>(shape).center(), element })
        .collect();
    split::<K>(&mut items, shapes, engine);
    items.iter().map(|item| item.element).collect()
}

/// Halves the items across their longest axis, at a border between subtrees, down to single leaves.
fn split<K: Kind>(items: &mut [Item<K::Point>], shapes: &[K::Shape], engine: Engine) {
    if items.len() <= WIDTH {
        return items.sort_unstable_by_key(|item| item.element);
    }
    let spread =
        items.iter().fold(nothing(), |spread, item| spread.union(Aabb::new(item.center, item.center)));
    if spread.min == spread.max {
        // Copies of one element then follow each other, lowest number first.
        let bits = |item: &Item<_>| K::corners(shapes[item.element as usize]).flat_map(raw_components);
        items.sort_unstable_by(|a, b| bits(a).cmp(bits(b)).then(a.element.cmp(&b.element)));
        return items.chunks_mut(WIDTH).for_each(|leaf| split::<K>(leaf, shapes, engine));
    }

    let subtree = WIDTH.pow((items.len() - 1).ilog(WIDTH));
    let middle = items.len().div_ceil(subtree) / 2 * subtree;
    let size = spread.size();
    match (0..2).find(|&axis| size.component(axis) == size.max_element()) {
        Some(0) => select::<_, 0>(items, middle),
        Some(_) => select::<_, 1>(items, middle),
        None => select::<_, 2>(items, middle),
    }

    let engine = if items.len() < ELEMENTS_FOR_THREADS { engine.single_threaded() } else { engine };
    let (low, high) = items.split_at_mut(middle);
    engine.join(|| split::<K>(low, shapes, engine), || split::<K>(high, shapes, engine));
}

fn select<V: PlainVector, const AXIS: usize>(items: &mut [Item<V>], middle: usize) {
    items.select_nth_unstable_by(middle, |a, b| {
        a.center.component(AXIS).partial_cmp(&b.center.component(AXIS)).unwrap_or(Ordering::Equal)
    });
}

fn raw_components<V: PlainVector>(point: V) -> impl Iterator<Item = u64> {
    (0..V::DIMENSIONS).map(move |axis| point.component(axis).to_raw())
}
