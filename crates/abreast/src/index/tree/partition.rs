//! Splits elements in two, again and again, until each group fits a leaf.

use alloc::vec;
use alloc::vec::Vec;

use abreast_lanes::Real;

use super::block::WIDTH;
use super::splits::{Bounds, Extent, HalfSize, Item, filling, select};
use crate::Engine;
use crate::index::kind::{Kind, bounds, nothing};
use crate::math::{Float, PlainVector, Vector};
use crate::shape::Aabb;

/// Fewer elements than this are split faster than a thread wakes.
const ELEMENTS_FOR_THREADS: usize = 4096;

/// From this depth on, groups are halved. So no input makes the work grow faster than n log n.
const FREE_DEPTH: u8 = 48;

/// A binary tree over the elements.
pub(super) struct Partition {
    /// The numbers of the elements. Those of each subtree lie together.
    pub(super) order: Vec<u32>,
    /// For each position, the depth of the split just before it, counted from 1, or 0 within a leaf.
    pub(super) cuts: Vec<u8>,
}

impl Partition {
    pub(super) fn new<K: Kind>(shapes: &[K::Shape], engine: Engine) -> Self {
        if const { size_of::<K::Shape>() == size_of::<K::Point>() } {
            of_points(shapes.len(), &|items| place::<K, _>(items, shapes), engine)
        } else {
            of_boxes(shapes.len(), &|items| place::<K, _>(items, shapes), engine)
        }
    }
}

/// Places items in a frame of their own. If their centers coincide, it sorts copies together and is false.
type Placer<'a, E> = &'a (dyn Fn(&mut [Item<E>]) -> bool + Sync);

fn of_points(len: usize, place: Placer<'_, ()>, engine: Engine) -> Partition {
    partition(len, place, engine)
}

fn of_boxes(len: usize, place: Placer<'_, HalfSize>, engine: Engine) -> Partition {
    partition(len, place, engine)
}

fn partition<E: Extent>(len: usize, place: Placer<'_, E>, engine: Engine) -> Partition {
    let unplaced = |element| Item { center: [0.0; 3], element, extent: E::default() };
    let (mut items, mut cuts): (Vec<_>, _) = ((0..len as u32).map(unplaced).collect(), vec![0; len]);
    split(&mut items, &mut cuts, 1, place, engine);
    Partition { order: items.iter().map(|item| item.element).collect(), cuts }
}

fn split<E: Extent>(items: &mut [Item<E>], cuts: &mut [u8], depth: u8, place: Placer<'_, E>, engine: Engine) {
    let len = items.len();
    if len <= WIDTH {
        return;
    }
    let mut centers = Bounds::of_centers(items);
    // The centers may differ by less than `f32` could tell in the frame of a larger group.
    if centers.side(centers.longest_axis()) == 0.0 {
        if !place(items) {
            return halve(cuts, depth);
        }
        centers = Bounds::of_centers(items);
    }
    let count = if depth < FREE_DEPTH {
        E::split(items, centers)
    } else {
        select(items, centers.longest_axis(), filling(len, len / 2))
    };
    cuts[count] = depth;

    let ((low, high), (low_cuts, high_cuts)) = (items.split_at_mut(count), cuts.split_at_mut(count));
    let engine = if len < ELEMENTS_FOR_THREADS { engine.single_threaded() } else { engine };
    engine.join(
        || split(low, low_cuts, depth + 1, place, engine),
        || split(high, high_cuts, depth + 1, place, engine),
    );
}

/// Splits elements in the order that they have.
fn halve(cuts: &mut [u8], depth: u8) {
    if cuts.len() > WIDTH {
        let (low, high) = cuts.split_at_mut(filling(cuts.len(), cuts.len() / 2));
        high[0] = depth;
        halve(low, depth + 1);
        halve(high, depth + 1);
    }
}

/// See [`Placer`].
fn place<K: Kind, E: Extent>(items: &mut [Item<E>], shapes: &[K::Shape]) -> bool {
    /// Costs are squares of sizes, and must not overflow.
    const LARGEST: f64 = 1e9;
    // At a quarter of the scale, no sum or difference overflows.
    let quartered = |item: &Item<E>| {
        let (bounds, quarter) = (bounds::<K>(shapes[item.element as usize]), K::Scalar::constant(0.25));
        (bounds.min * quarter + bounds.max * quarter, bounds.max * quarter - bounds.min * quarter)
    };
    let centers = items.iter().map(quartered).fold(nothing(), |all, (at, _)| all.union(Aabb::new(at, at)));
    let unit = centers.size().max_element();
    if unit == K::Scalar::zero() {
        let bits = |item: &Item<E>| K::corners(shapes[item.element as usize]).flat_map(raw_components);
        items.sort_unstable_by(|a, b| bits(a).cmp(bits(b)).then(a.element.cmp(&b.element)));
        return false;
    }
    let in_frame = |lengths: K::Point| {
        let lengths = (lengths / unit).abs().min(Vector::splat(Float::constant(LARGEST)));
        [0, 1, 2].map(|axis| lengths.component(axis).to_f64() as f32)
    };
    for item in items {
        let (center, half_size) = quartered(item);
        let mut half_size = in_frame(half_size);
        if K::LONG {
            let slant = K::axis(shapes[item.element as usize]);
            let falls = |axis| slant.component(axis) < K::Scalar::zero();
            (1..K::Point::DIMENSIONS)
                .filter(|&axis| falls(axis) != falls(0))
                .for_each(|axis| half_size[axis] *= -1.0);
        }
        (item.center, item.extent) = (in_frame(center - centers.min), E::new(half_size));
    }
    true
}

fn raw_components<V: PlainVector>(point: V) -> impl Iterator<Item = u64> {
    (0..V::DIMENSIONS).map(move |axis| point.component(axis).to_raw())
}
