//! Shapes, laid out for lanes to gather, and the colliders that place them.

use alloc::vec::Vec;
use core::ops::Range;

use abreast::math::{Float, Vector4};
use abreast::shape::Aabb;

use super::convex::Convex;
use super::frame::{epsilon, from_row, perp, tiny, to_row, unit};
use super::pose::{Pose, Space};
use crate::error::Error;

/// Names a shape in the [`Shapes`] that gave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ShapeId {
    slot: u32,
    generation: u32,
}

/// A shape in a pose. See the [module](super) for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Collider<V: Space> {
    /// The shape.
    pub shape: ShapeId,
    /// Where it is.
    pub pose: Pose<V>,
    /// Two colliders count as in contact while the gap between them is at most the sum of their margins.
    /// Give a fast body the distance that it covers in a step. It is not negative, and may be infinite.
    pub margin: V::Float,
}

impl<V: Space> Collider<V> {
    /// A collider with no margin.
    #[inline]
    pub fn new(shape: ShapeId, pose: Pose<V>) -> Self {
        Self { shape, pose, margin: Float::zero() }
    }

    /// This collider, with another margin.
    #[inline]
    pub fn with_margin(self, margin: V::Float) -> Self {
        Self { margin, ..self }
    }
}

/// A convex part, as the narrow phase reads it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    /// Its first row of [`Shapes::vertices`].
    pub(crate) first: u32,
    pub(crate) count: u32,
    pub(crate) is_box: bool,
}

#[derive(Clone, Debug)]
struct Slot<V: Space> {
    generation: u32,
    /// Empty once the shape is removed.
    convex: Vec<Convex<V>>,
    first_part: u32,
    /// See [`Shapes::parts_and_radius`].
    radius: V::Float,
}

/// The shapes of a scene, convex or compound. See the [module](super) for an example.
#[derive(Clone, Debug, Default)]
pub struct Shapes<V: Space> {
    slots: Vec<Slot<V>>,
    free: Vec<u32>,
    /// How many vertices belong to shapes that were removed.
    stale: usize,
    pub(crate) parts: Vec<Part>,
    /// The middle of each part, and its radius.
    pub(crate) centers: Vec<Vector4<V::Float>>,
    /// How far each part's core reaches from its middle.
    pub(crate) extents: Vec<V::Float>,
    /// Each vertex from the middle of its part, so that a part far from its origin keeps its digits.
    /// In 2D the rest of the row is the normal of the edge that starts there.
    pub(crate) vertices: Vec<Vector4<V::Float>>,
}

impl<V: Space> Shapes<V> {
    /// No shapes.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a convex shape.
    pub fn add(&mut self, convex: Convex<V>) -> ShapeId {
        self.insert(convex.into())
    }

    /// Adds the union of convex parts, which may overlap. Results number the parts in this order.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are none.
    pub fn add_compound(&mut self, parts: impl IntoIterator<Item = Convex<V>>) -> Result<ShapeId, Error> {
        let parts: Vec<_> = parts.into_iter().collect();
        if parts.is_empty() {
            return Err(Error::Invalid { what: "number of parts in a compound", must_be: "at least 1" });
        }
        Ok(self.insert(parts))
    }

    /// Removes a shape and returns its parts, or `None` if it is not here. Other ids stay valid.
    pub fn remove(&mut self, shape: ShapeId) -> Option<Vec<Convex<V>>> {
        self.slot(shape)?;
        let slot = &mut self.slots[shape.slot as usize];
        slot.generation = slot.generation.wrapping_add(1);
        let parts = core::mem::take(&mut slot.convex);
        self.free.push(shape.slot);
        self.stale += parts.iter().map(|part| part.vertices().len()).sum::<usize>();
        if 2 * self.stale > self.vertices.len() + self.slots.len() {
            self.repack();
        }
        Some(parts)
    }

    /// The parts of a shape, of which a convex shape has one, or `None` if it is not here.
    #[must_use]
    pub fn get(&self, shape: ShapeId) -> Option<&[Convex<V>]> {
        Some(&self.slot(shape)?.convex)
    }

    /// The box around a collider and its margin, for a broad phase, or `None` if its shape is not here.
    ///
    /// It is a few roundings wider than exact, so that no contact is lost. A pose that is not finite
    /// gives a box that is not finite.
    #[must_use]
    pub fn bounds(&self, collider: &Collider<V>) -> Option<Aabb<V>> {
        let frame = collider.pose.frame();
        let around = |part: &Convex<V>| {
            let corners = part.vertices().iter().map(|&vertex| frame.rotate(vertex));
            let radius = V::splat(part.radius() + collider.margin);
            corners.map(|corner| Aabb::around(corner, radius)).reduce(Aabb::union)
        };
        let local = self.get(collider.shape)?.iter().filter_map(around).reduce(Aabb::union)?;
        let reach = local.max.max(-local.min).max_element() * Float::constant(8.0);
        let slack = (frame.origin.abs() + V::splat(reach)) * epsilon::<V::Float>();
        Some(Aabb::new(frame.origin + (local.min - slack), frame.origin + (local.max + slack)))
    }

    /// Where the parts of a shape are in `parts`, and its radius if it is a ball around the origin. For
    /// another shape the radius is that of such a ball that holds it, and negated.
    #[inline]
    pub(crate) fn parts_and_radius(&self, shape: ShapeId) -> Option<(Range<u32>, V::Float)> {
        self.slot(shape)
            .map(|slot| (slot.first_part..slot.first_part + slot.convex.len() as u32, slot.radius))
    }

    /// How far a part's core reaches from the origin of its shape, at most.
    pub(crate) fn reach(&self, part: usize) -> V::Float {
        from_row::<V>(self.centers[part]).length() + self.extents[part]
    }

    #[inline]
    fn slot(&self, shape: ShapeId) -> Option<&Slot<V>> {
        let slot = self.slots.get(shape.slot as usize)?;
        (slot.generation == shape.generation && !slot.convex.is_empty()).then_some(slot)
    }

    fn insert(&mut self, convex: Vec<Convex<V>>) -> ShapeId {
        let (first_part, radius) = (self.pack(&convex), signed_radius(&convex));
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, convex: Vec::new(), first_part, radius });
            self.slots.len() as u32 - 1
        });
        let generation = self.slots[slot as usize].generation;
        self.slots[slot as usize] = Slot { generation, convex, first_part, radius };
        ShapeId { slot, generation }
    }

    fn repack(&mut self) {
        let mut packed = Self { free: core::mem::take(&mut self.free), ..Self::default() };
        for slot in self.slots.drain(..) {
            let first_part = packed.pack(&slot.convex);
            packed.slots.push(Slot { first_part, ..slot });
        }
        *self = packed;
    }

    /// Appends the rows of some parts, and returns the number of the first.
    fn pack(&mut self, parts: &[Convex<V>]) -> u32 {
        let first_part = self.parts.len() as u32;
        for part in parts {
            let vertices = part.vertices();
            let corners = vertices.iter().map(|&vertex| Aabb::new(vertex, vertex));
            let center = corners.reduce(Aabb::union).map_or(V::zero(), Aabb::center);
            let extent =
                vertices.iter().map(|vertex| vertex.distance(center)).fold(Float::zero(), Float::max);
            let (first, count) = (self.vertices.len() as u32, vertices.len() as u32);
            self.parts.push(Part { first, count, is_box: part.is_box() });
            self.centers.push(to_row(center, part.radius()));
            self.extents.push(extent);
            for (&vertex, &next) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
                let mut row = to_row(vertex - center, Float::zero());
                if V::DIMENSIONS == 2 {
                    // Any direction is a normal of a lone point.
                    let normal = perp(vertex - next).try_normalize().unwrap_or(unit(1));
                    (row.z, row.w) = (normal.component(0), normal.component(1));
                }
                self.vertices.push(row);
            }
        }
        first_part
    }
}

fn signed_radius<V: Space>(parts: &[Convex<V>]) -> V::Float {
    match parts {
        [ball] if ball.vertices() == [V::zero()] => ball.radius(),
        _ => {
            let reaches =
                parts.iter().flat_map(|part| part.vertices().iter().map(|at| at.length() + part.radius()));
            -reaches.fold(tiny(), Float::max)
        }
    }
}
