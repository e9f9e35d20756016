//! Checks colliders, and lays them out for lanes to gather.

use alloc::vec::Vec;
use core::ops::Range;

use abreast::math::{Float, Vector4};

use crate::error::Error;
use crate::shape::frame::to_row;
use crate::shape::{Collider, Shapes, Space};

/// A row for each collider.
#[derive(Clone, Debug, Default)]
pub(super) struct Placed<V: Space> {
    /// Each with its margin.
    pub(super) positions: Vec<Vector4<V::Float>>,
    pub(super) rotations: Vec<Vector4<V::Float>>,
    /// Empty for a collider that is skipped.
    pub(super) parts: Vec<Range<u32>>,
    /// The radius of a ball around its position. For another shape, minus the radius of such a ball
    /// that holds it. NaN for a collider that is skipped.
    pub(super) radii: Vec<V::Float>,
    /// The indices of the colliders that are not finite.
    pub(super) skipped: Vec<u32>,
}

impl<V: Space> Placed<V> {
    /// Fills a row for each collider, which comes with its index.
    pub(super) fn fill<'a>(
        &mut self,
        shapes: &Shapes<V>,
        colliders: impl ExactSizeIterator<Item = (usize, &'a Collider<V>)>,
    ) -> Result<(), Error> {
        let len = colliders.len();
        self.positions.resize(len, Vector4::ZERO);
        self.rotations.resize(len, Vector4::ZERO);
        self.parts.resize(len, 0..0);
        self.radii.resize(len, Float::zero());
        self.skipped.clear();
        let rows =
            self.positions.iter_mut().zip(&mut self.rotations).zip(&mut self.parts).zip(&mut self.radii);
        for ((index, &collider), (((position, rotation), parts), radius)) in colliders.zip(rows) {
            let Some(shape) = shapes.parts_and_radius(collider.shape) else {
                return Err(Error::NoSuchShape { collider: index });
            };
            *position = to_row(collider.pose.position, collider.margin);
            // Zero times a number that is not finite is NaN, so one comparison checks them all.
            let is_sound = collider.pose.position.dot(V::zero()) + collider.margin >= Float::zero();
            match collider.pose.unit_rotation() {
                Some(unit) if is_sound => (*rotation, (*parts, *radius)) = (unit, shape),
                _ if collider.margin < Float::zero() => {
                    return Err(Error::Invalid { what: "margin of a collider", must_be: "0 or more" });
                }
                _ => {
                    (*parts, *radius) = (0..0, Float::constant(f64::NAN));
                    self.skipped.push(index as u32);
                }
            }
        }
        Ok(())
    }

    /// Leaves each skipped collider in the list once, in rising order.
    pub(super) fn sort_skipped(&mut self) {
        self.skipped.sort_unstable();
        self.skipped.dedup();
    }
}
