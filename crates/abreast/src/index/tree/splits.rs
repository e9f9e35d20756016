//! Where to split a group of elements in two.
//!
//! Splits decide speed alone, so they work in `f32`, and are compiled once for every kind of index.

use super::block::WIDTH;

/// An element, placed in a frame where the centers of its group lie from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Item<E> {
    pub(super) center: [f32; 3],
    pub(super) element: u32,
    pub(super) extent: E,
}

/// The size of an element's box.
pub(super) trait Extent: Copy + Default + Send {
    fn new(half_size: [f32; 3]) -> Self;

    /// Reorders more than a leaf of items, whose `centers` differ, and gives the length of the first part.
    fn split(items: &mut [Item<Self>], centers: Bounds) -> usize;
}

/// A box. Its fourth axis is there to fill a vector register.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    min: [f32; 4],
    max: [f32; 4],
}

impl Bounds {
    const EMPTY: Self = Self { min: [f32::INFINITY; 4], max: [f32::NEG_INFINITY; 4] };

    pub(super) fn of_centers<E>(items: &[Item<E>]) -> Self {
        items.iter().fold(Self::EMPTY, |bounds, &Item { center: [x, y, z], .. }| {
            bounds.union(Self { min: [x, y, z, 0.0], max: [x, y, z, 0.0] })
        })
    }

    #[inline]
    fn of(&Item { center: [x, y, z], extent: HalfSize(half), .. }: &Item<HalfSize>) -> Self {
        let mut bounds = Self { min: [x, y, z, 0.0], max: [x, y, z, 0.0] };
        for (axis, half) in half.into_iter().enumerate() {
            bounds.min[axis] -= half.abs();
            bounds.max[axis] += half.abs();
        }
        bounds
    }

    #[inline]
    fn union(mut self, other: Self) -> Self {
        for axis in 0..4 {
            self.min[axis] = if self.min[axis] < other.min[axis] { self.min[axis] } else { other.min[axis] };
            self.max[axis] = if self.max[axis] > other.max[axis] { self.max[axis] } else { other.max[axis] };
        }
        self
    }

    #[inline]
    pub(super) fn side(&self, axis: usize) -> f32 {
        self.max[axis] - self.min[axis]
    }

    pub(super) fn longest_axis(&self) -> usize {
        let longer = usize::from(self.side(1) > self.side(0));
        if self.side(2) > self.side(longer) { 2 } else { longer }
    }

    /// How likely searches are to open the box, times the leaves that `count` elements fill. Rays go by its area.
    /// Searches for distances go by its width too, which also keeps the cells of a flat scene square.
    #[inline]
    fn cost(&self, count: usize) -> f32 {
        let (x, y, z) = (self.side(0), self.side(1), self.side(2));
        (x * y + y * z + z * x + 0.25 * (x * x + y * y + z * z)) * count.div_ceil(WIDTH) as f32
    }
}

/// Moves the items that `is_first` to the front, and counts them. It takes no branch.
fn partition<E: Copy>(items: &mut [Item<E>], is_first: impl Fn(&Item<E>) -> bool) -> usize {
    let mut count = 0;
    for at in 0..items.len() {
        let is_first = is_first(&items[at]);
        items.swap(at, count);
        count += usize::from(is_first);
    }
    count
}

/// Moves the `count` items that are lowest along `axis` to the front.
pub(super) fn select<E: Copy>(items: &mut [Item<E>], axis: usize, count: usize) -> usize {
    /// Up to here, comparing all pairs in vectors beats the mispredicted branches of a selection.
    const FEW: usize = 32;
    // No center is negative, so they order as their bits do.
    let (axis, len) = (axis.min(2), items.len());
    if len > FEW {
        items.select_nth_unstable_by_key(count, |item| item.center[axis].to_bits());
        return count;
    }
    let (mut keys, mut copy) = ([i32::MAX; FEW], [items[0]; FEW]);
    for (at, item) in items.iter().enumerate() {
        keys[at] = (item.center[axis].to_bits() as usize / FEW * FEW + at) as i32;
        copy[at] = *item;
    }
    let mut ranks = [0; FEW];
    for &key in &keys[..len] {
        ranks.iter_mut().zip(keys).for_each(|(rank, other)| *rank += i32::from(key < other));
    }
    ranks.iter().zip(&copy[..len]).for_each(|(&rank, item)| items[rank as usize] = *item);
    count
}

/// The count nearest to `wanted` at which `len` elements split with no need for one more leaf.
pub(super) fn filling(len: usize, wanted: usize) -> usize {
    let (last, whole) = ((len - 1) % WIDTH + 1, wanted / WIDTH * WIDTH);
    let (below, above) = (whole, whole + last);
    let is_below = below > 0 && (above >= len || wanted - below <= above.saturating_sub(wanted));
    if wanted >= above {
        wanted
    } else if is_below {
        below
    } else {
        above
    }
}

/// Points have no size. They split in the middle of their longest axis, as in a k-d tree.
impl Extent for () {
    #[inline]
    fn new(_: [f32; 3]) {}

    fn split(items: &mut [Item<()>], centers: Bounds) -> usize {
        /// Larger groups split in one pass, which leaves one leaf in a hundred partly vacant.
        const COUNTED: usize = 1024;
        const NODE: usize = WIDTH * WIDTH;
        let (axis, len) = (centers.longest_axis(), items.len());
        if len > COUNTED {
            let middle = (centers.min[axis] + centers.side(axis) * 0.5).min(centers.max[axis].next_down());
            return partition(items, |item| item.center[axis] <= middle);
        }
        select(
            items,
            axis,
            if len > 2 * NODE { (len + NODE) / (2 * NODE) * NODE } else { filling(len, len / 2) },
        )
    }
}

/// Half of each side of a box, and the greatest of those. For a segment, their signs tell which diagonal it is.
#[derive(Clone, Copy, Default)]
pub(super) struct HalfSize([f32; 4]);

/// Boxes split by the surface area heuristic (SAH), over bins (Wald, 2007).
impl Extent for HalfSize {
    #[inline]
    fn new([x, y, z]: [f32; 3]) -> Self {
        Self([x, y, z, x.abs().max(y.abs()).max(z.abs())])
    }

    fn split(items: &mut [Item<Self>], centers: Bounds) -> usize {
        /// Larger groups split where they like, which leaves one slot in fifty vacant.
        const COUNTED: usize = 256;
        /// One more leaf must save this much of the cost.
        const THRIFT: f32 = 0.85;
        let largest = f32::from_bits(items.iter().fold(0, |most, item| item.extent.0[3].to_bits().max(most)));
        let width = centers.side(centers.longest_axis());
        if let Some(count) =
            split_off_giants(items, largest, width).or_else(|| split_by_slant(items, largest, width))
        {
            return count;
        }
        let Some(plane) = Plane::cheapest(items, centers) else {
            return select(items, centers.longest_axis(), filling(items.len(), items.len() / 2));
        };
        let count = plane.partition(items);
        let full = filling(items.len(), count);
        if items.len() > COUNTED || full == count {
            return count;
        }
        let cost = |items: &[Item<Self>], count: usize| {
            let of =
                |part: &[_]| part.iter().map(Bounds::of).fold(Bounds::EMPTY, Bounds::union).cost(part.len());
            of(&items[..count]) + of(&items[count..])
        };
        let free_cost = cost(items, count);
        if full < count {
            select(&mut items[..count], plane.axis, full);
        } else {
            select(&mut items[count..], plane.axis, full - count);
        }
        if free_cost < cost(items, full) * THRIFT { count } else { full }
    }
}

/// Parts the few elements that span much of the group, such as the ground under a town, from the rest.
/// The heuristic looks one split ahead, and would let them swell every box on their way down.
fn split_off_giants(items: &mut [Item<HalfSize>], largest: f32, width: f32) -> Option<usize> {
    const RARITY: usize = 16;
    let is_giant = |item: &Item<HalfSize>| item.extent.0[3] * 4.0 > largest;
    let are_few = || items.iter().filter(|item| is_giant(item)).count() * RARITY <= items.len();
    (largest * 8.0 > width && are_few()).then(|| partition(items, is_giant))
}

/// Parts elements that differ more in their slant than in their place, as long segments that cross do. Their
/// boxes are alike, so the heuristic would mix them, and no rod around them would be thin.
fn split_by_slant(items: &mut [Item<HalfSize>], largest: f32, width: f32) -> Option<usize> {
    if largest * 2.0 <= width {
        return None;
    }
    let slants =
        items.iter().map(|item| Bounds { min: item.extent.0, max: item.extent.0 }).reduce(Bounds::union)?;
    let axis = slants.longest_axis();
    (slants.side(axis) > width).then(|| {
        let middle = slants.min[axis] + slants.side(axis) * 0.5;
        let below = items.iter().filter(|item| item.extent.0[axis] < middle).count();
        let count = filling(items.len(), below.clamp(1, items.len() - 1));
        items.select_nth_unstable_by(count, |a, b| a.extent.0[axis].total_cmp(&b.extent.0[axis]));
        count
    })
}

const MOST_BINS: usize = 16;

/// A border between two bins along an axis.
struct Plane {
    axis: usize,
    origin: f32,
    bins_per_unit: f32,
    /// How many bins lie before it.
    bins: usize,
}

impl Plane {
    fn cheapest(items: &[Item<HalfSize>], centers: Bounds) -> Option<Self> {
        /// A larger group is judged by about this many of its elements.
        const SAMPLES: usize = 128;
        let (bins, step) = ((items.len() / 3).min(MOST_BINS), items.len().div_ceil(SAMPLES) | 1);
        let longest = centers.side(centers.longest_axis());
        let mut best = (f32::INFINITY, None);
        for axis in (0..3).filter(|&axis| centers.side(axis) * 4.0 > longest) {
            let bins_per_unit = (bins as f32 - 0.01) / centers.side(axis);
            let plane = Self { axis, origin: centers.min[axis], bins_per_unit, bins: 0 };
            let mut contents = [(Bounds::EMPTY, 0); MOST_BINS];
            for item in items.iter().step_by(step) {
                let (bounds, count) = &mut contents[(plane.depth(item) as usize).min(bins - 1)];
                (*bounds, *count) = (bounds.union(Bounds::of(item)), *count + step);
            }
            let (mut costs, mut after) = ([0.0; MOST_BINS], (Bounds::EMPTY, 0));
            for bin in (1..bins).rev() {
                after = (after.0.union(contents[bin].0), after.1 + contents[bin].1);
                costs[bin] = after.0.cost(after.1);
            }
            let mut before = (Bounds::EMPTY, 0);
            for bin in 1..bins {
                before = (before.0.union(contents[bin - 1].0), before.1 + contents[bin - 1].1);
                // It is NaN if a side is empty.
                let cost = before.0.cost(before.1) + costs[bin];
                if cost < best.0 {
                    best = (cost, Some(Self { bins: bin, ..plane }));
                }
            }
        }
        // A group can be so narrow that its bins overflow.
        best.1.filter(|plane| plane.bins_per_unit.is_finite())
    }

    /// How many bins deep an item's center lies.
    #[inline]
    fn depth(&self, item: &Item<HalfSize>) -> f32 {
        (item.center[self.axis.min(2)] - self.origin) * self.bins_per_unit
    }

    fn partition(&self, items: &mut [Item<HalfSize>]) -> usize {
        partition(items, |item| self.depth(item) < self.bins as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::{WIDTH, filling};

    #[test]
    fn a_filling_split_is_near_and_needs_no_more_leaves() {
        for len in WIDTH + 1..80 {
            for wanted in 1..len {
                let count = filling(len, wanted);
                assert!((1..len).contains(&count) && count.abs_diff(wanted) < WIDTH, "{wanted} of {len}");
                assert_eq!(count.div_ceil(WIDTH) + (len - count).div_ceil(WIDTH), len.div_ceil(WIDTH));
            }
        }
    }
}
