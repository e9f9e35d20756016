//! A rough order that keeps neighbours together.
//!
//! A search with several stages runs them all on one run of this order before the next. Its scratch memory and
//! its part of the layer then stay in cache, and its queries are as dense as in the whole batch.

use abreast::prelude::*;

/// Bits for each axis.
const BITS: u32 = 7;

/// The points by the Morton order of their cells in a grid over `within`, and the place that each has got.
pub fn sort(points: &[DVec2], within: DAabb2) -> (Vec<DVec2>, Vec<usize>) {
    let inside = points.iter().filter(|&&point| within.contains(point));
    let bounds = inside
        .fold(Aabb::new(within.max, within.min), |bounds, &point| bounds.union(Aabb::new(point, point)));
    let scale = f64::from(1 << BITS) / bounds.size().max_element();
    let spread: [usize; 1 << BITS] =
        std::array::from_fn(|cell| (0..BITS).map(|bit| (cell >> bit & 1) << (2 * bit)).sum());
    let cell = |offset: f64| spread[((offset * scale) as u32).min((1 << BITS) - 1) as usize];
    let mut places = Vec::from_iter(
        points.iter().map(|&point| cell(point.x - bounds.min.x) | cell(point.y - bounds.min.y) << 1),
    );

    let (mut next, mut total) = (vec![0; 1 << (2 * BITS)], 0);
    places.iter().for_each(|&cell| next[cell] += 1);
    for count in &mut next {
        (*count, total) = (total, total + *count);
    }
    let mut sorted = vec![DVec2::ZERO; points.len()];
    for (place, &point) in places.iter_mut().zip(points) {
        let slot = &mut next[*place];
        (*place, sorted[*slot]) = (*slot, point);
        *slot += 1;
    }
    (sorted, places)
}
