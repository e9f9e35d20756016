//! Turns pairs of colliders into jobs: pairs of convex parts, grouped by the method that suits them.

use alloc::vec::Vec;

use abreast::__private::NARROW_LANES;
use abreast::math::Float;

use super::placed::Placed;
use crate::shape::frame::{Frame, epsilon, from_row};
use crate::shape::store::Part;
use crate::shape::{Shapes, Space};

/// Polygons of up to so many vertices try every edge against every vertex.
pub(super) const FEW: usize = 8;

/// What every job reads.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a, V: Space> {
    pub(super) shapes: &'a Shapes<V>,
    pub(super) placed: &'a Placed<V>,
}

/// A pair of convex parts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    /// Its place among the jobs of its block, of all kinds.
    pub(super) slot: u32,
    pub(super) pair: u32,
    pub(super) colliders: [u32; 2],
    /// Counted among the parts of all shapes.
    pub(super) parts: [u32; 2],
}

/// Which jobs share a packet. A packet takes as long as its largest cores do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Balls,
    /// Two boxes in 3D.
    Boxes,
    /// Up to 4 vertices each.
    Tiny,
    /// Up to [`FEW`].
    Small,
    /// Up to 32.
    Large,
    /// Up to 65,536.
    Huge,
    /// These take no lanes, as a copy of the vertices for each would fill the memory.
    Vast,
}

impl Kind {
    pub(super) const ALL: [Self; 7] =
        [Self::Balls, Self::Boxes, Self::Tiny, Self::Small, Self::Large, Self::Huge, Self::Vast];

    /// Whether the contacts of such cores take GJK and EPA, as no short list of axes is sure to part them.
    #[inline]
    pub(super) fn needs_search(self, dimensions: usize) -> bool {
        match self {
            Self::Balls | Self::Boxes => false,
            Self::Tiny | Self::Small => dimensions == 3,
            Self::Large | Self::Huge | Self::Vast => true,
        }
    }

    /// The most lanes that such jobs gain from. Those that are quickly answered spend their time on
    /// gathering, and the largest cores crowd the cache.
    #[inline]
    pub(super) fn most_lanes(self, is_quick: bool) -> usize {
        match self {
            Self::Vast => 1,
            Self::Huge => NARROW_LANES,
            _ if is_quick => NARROW_LANES,
            _ => usize::MAX,
        }
    }

    #[inline]
    pub(super) fn of(a: Part, b: Part) -> Self {
        match a.count.max(b.count) as usize {
            1 => Self::Balls,
            _ if a.is_box && b.is_box => Self::Boxes,
            most if most <= 4 => Self::Tiny,
            most if most <= FEW => Self::Small,
            most if most <= 32 => Self::Large,
            most if most <= 1 << 16 => Self::Huge,
            _ => Self::Vast,
        }
    }
}

/// A ball around a part of a compound, from the first collider of its pair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bound<V: Space> {
    pub(super) part: u32,
    pub(super) center: V,
    pub(super) radius: V::Float,
}

impl<V: Space> Scene<'_, V> {
    /// The numbers of a job's parts within their own shapes.
    #[inline]
    pub(super) fn part_numbers(&self, job: &Job) -> [u32; 2] {
        let number = |side: usize| job.parts[side] - self.placed.parts[job.colliders[side] as usize].start;
        [number(0), number(1)]
    }

    /// The sum of two colliders' margins.
    pub(super) fn margin(&self, colliders: [u32; 2]) -> V::Float {
        self.placed.positions[colliders[0] as usize].w + self.placed.positions[colliders[1] as usize].w
    }

    /// Fills `bounds` for the parts of `collider`, measuring from the collider `origin`.
    pub(super) fn bound_parts(&self, collider: u32, origin: u32, bounds: &mut Vec<Bound<V>>) {
        let position = |collider: u32| from_row::<V>(self.placed.positions[collider as usize]);
        let frame =
            Frame::new(position(collider) - position(origin), self.placed.rotations[collider as usize]);
        bounds.clear();
        bounds.extend(self.placed.parts[collider as usize].clone().map(|part| {
            let row = self.shapes.centers[part as usize];
            let (center, radius) = (from_row::<V>(row), self.shapes.extents[part as usize] + row.w);
            let size = (center.abs() + frame.origin.abs()).max_element() + radius;
            let rounding = size * epsilon::<V::Float>() * Float::constant(16.0);
            Bound { part, center: frame.place(center), radius: radius + rounding }
        }));
    }
}
