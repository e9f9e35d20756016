//! Greedy edge coloring of a graph: no two edges of one color share a node, so lanes and threads can take
//! them in any order.

/// The colors of the edges at one node.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Palette {
    /// A bit for each of the first [`REUSED_COLORS`].
    taken: u64,
    /// How many colors past those are not free. Only a hub has any, such as a plank under a thousand balls.
    further: u32,
}

/// So many colors are free again once their edge is released.
pub(crate) const REUSED_COLORS: usize = u64::BITS as usize;

/// Gives an edge the first color that is free at both ends. An end that is `None` may be shared.
#[inline]
pub(crate) fn take_color(palettes: &mut [Palette], ends: [Option<u32>; 2]) -> usize {
    let [a, b] = ends.map(|end| end.map_or(Palette::default(), |end| palettes[end as usize]));
    let free = (a.taken | b.taken).trailing_ones();
    let further = if free < u64::BITS { 0 } else { a.further.max(b.further) };
    for end in ends.into_iter().flatten() {
        let palette = &mut palettes[end as usize];
        match 1u64.checked_shl(free) {
            Some(bit) => palette.taken |= bit,
            None => palette.further = further + 1,
        }
    }
    (free + further) as usize
}

/// Frees the color of an edge that is gone.
#[inline]
pub(crate) fn release_color(palettes: &mut [Palette], ends: [Option<u32>; 2], color: usize) {
    if color < REUSED_COLORS {
        ends.into_iter().flatten().for_each(|end| palettes[end as usize].taken &= !(1 << color));
    }
}
