//! Turns pairs of colliders into jobs: pairs of convex parts, grouped by the method that suits them.

use alloc::vec::Vec;
use core::ops::Range;

use abreast::math::{Float, Vector4};

use super::polygons::FEW;
use crate::Error;
use crate::shape::frame::{Frame, epsilon, from_row, to_row};
use crate::shape::store::Part;
use crate::shape::{Collider, Shapes, Space};

/// The colliders, laid out for lanes to gather.
#[derive(Clone, Debug, Default)]
pub(super) struct Placed<V: Space> {
    /// Each with its margin.
    pub(super) positions: Vec<Vector4<V::Float>>,
    pub(super) rotations: Vec<Vector4<V::Float>>,
    /// Empty for a collider that is not finite.
    pub(super) parts: Vec<Range<u32>>,
    pub(super) skipped: Vec<u32>,
}

impl<V: Space> Placed<V> {
    pub(super) fn fill(&mut self, shapes: &Shapes<V>, colliders: &[Collider<V>]) -> Result<(), Error> {
        self.positions.resize(colliders.len(), Vector4::ZERO);
        self.rotations.resize(colliders.len(), Vector4::ZERO);
        self.parts.resize(colliders.len(), 0..0);
        self.skipped.clear();
        let rows = self.positions.iter_mut().zip(&mut self.rotations).zip(&mut self.parts);
        for (index, (collider, ((position, rotation), parts))) in colliders.iter().zip(rows).enumerate() {
            let Some(range) = shapes.part_range(collider.shape) else {
                return Err(Error::NoSuchShape { collider: index });
            };
            *position = to_row(collider.pose.position, collider.margin);
            match collider.pose.unit_rotation() {
                _ if collider.margin < Float::zero() => {
                    return Err(Error::Invalid { what: "margin of a collider", must_be: "0 or more" });
                }
                Some(unit) if collider.pose.position.is_finite() && !collider.margin.is_nan() => {
                    (*rotation, *parts) = (unit, range);
                }
                _ => {
                    *parts = 0..0;
                    self.skipped.push(index as u32);
                }
            }
        }
        Ok(())
    }
}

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
    Huge,
}

impl Kind {
    pub(super) const ALL: [Self; 6] =
        [Self::Balls, Self::Boxes, Self::Tiny, Self::Small, Self::Large, Self::Huge];

    #[inline]
    pub(super) fn of(a: Part, b: Part) -> Self {
        match a.count.max(b.count) as usize {
            1 => Self::Balls,
            _ if a.is_box && b.is_box => Self::Boxes,
            most if most <= 4 => Self::Tiny,
            most if most <= FEW => Self::Small,
            most if most <= 32 => Self::Large,
            _ => Self::Huge,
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
