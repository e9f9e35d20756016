//! The input of a grid.

use abreast::prelude::*;

use crate::Error;

/// Which layers a box is on, and which it pairs with: a bit for each of 32 layers.
///
/// Two boxes pair only if each is on a layer that the other pairs with.
///
/// ```
/// use abreast_physics::broad::Layers;
///
/// const SCENERY: Layers = Layers::new(0b01, 0b10);
/// const BODY: Layers = Layers::new(0b10, 0b11);
///
/// assert!(BODY.allows(BODY) && BODY.allows(SCENERY));
/// assert!(!SCENERY.allows(SCENERY));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layers {
    /// The layers that the box is on.
    pub member_of: u32,
    /// The layers that it pairs with.
    pub pairs_with: u32,
}

impl Layers {
    /// On every layer, and pairing with every layer. This is the default.
    pub const ALL: Self = Self::new(u32::MAX, u32::MAX);

    /// On no layer, and so in no pair.
    pub const NONE: Self = Self::new(0, 0);

    /// The layers that a box is on, and those that it pairs with.
    #[inline]
    #[must_use]
    pub const fn new(member_of: u32, pairs_with: u32) -> Self {
        Self { member_of, pairs_with }
    }

    /// Whether boxes with these layers may pair.
    #[inline]
    #[must_use]
    pub const fn allows(self, other: Self) -> bool {
        (self.member_of & other.pairs_with != 0) & (other.member_of & self.pairs_with != 0)
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self::new(self.member_of | other.member_of, self.pairs_with | other.pairs_with)
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::ALL
    }
}

/// A set of boxes for a [`Grid`](super::Grid). A borrowed slice, array or `Vec` converts to one
/// whose boxes have [`Layers::ALL`].
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::broad::{Boxes, Grid, Layers};
///
/// let boxes = [Aabb2::new(Vec2::ZERO, Vec2::ONE); 3];
/// let (wall, ball) = (Layers::new(1, 2), Layers::new(2, 1 | 2));
///
/// let mut pairs = Grid::new().within(Boxes::layered(&boxes, &[wall, wall, ball]))?.pairs.to_vec();
/// pairs.sort();
/// assert_eq!(pairs, [[0, 2], [1, 2]]);
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Boxes<'a, V = Vec3> {
    pub(super) boxes: &'a [Aabb<V>],
    pub(super) layers: Option<&'a [Layers]>,
}

impl<'a, V: PlainVector> Boxes<'a, V> {
    /// Boxes, and the layers of each.
    #[must_use]
    pub fn layered(boxes: &'a [Aabb<V>], layers: &'a [Layers]) -> Self {
        Self { boxes, layers: Some(layers) }
    }

    pub(super) fn checked(self) -> Result<Self, Error> {
        if let Some(layers) = self.layers.filter(|layers| layers.len() != self.boxes.len()) {
            // Only a batch can make the error that names both lengths.
            batch::of((batch::field(self.boxes, |_| 0f32), batch::field(layers, |_| 0f32))).to_soa()?;
        }
        match i32::try_from(self.boxes.len()) {
            Ok(_) => Ok(self),
            Err(_) => Err(Error::Invalid { what: "number of boxes", must_be: "less than 2^31" }),
        }
    }

    #[inline(always)]
    pub(super) fn layers_of(self, id: u32) -> Layers {
        self.layers.map_or(Layers::ALL, |layers| layers[id as usize])
    }
}

impl<'a, V: PlainVector, S: AsRef<[Aabb<V>]> + ?Sized> From<&'a S> for Boxes<'a, V> {
    fn from(boxes: &'a S) -> Self {
        Self { boxes: boxes.as_ref(), layers: None }
    }
}

/// Whether the box is finite, and the right way round.
#[inline(always)]
pub(super) fn is_valid<V: PlainVector>(aabb: &Aabb<V>) -> bool {
    let mut valid = true;
    for axis in 0..V::DIMENSIONS {
        let (min, max) = (aabb.min.component(axis), aabb.max.component(axis));
        valid &= (-V::Float::infinity() < min) & (min <= max) & (max < V::Float::infinity());
    }
    valid
}

/// A vector's component, in the precision that cells are counted in.
#[inline(always)]
pub(super) fn along<V: PlainVector>(vector: V, axis: usize) -> f64 {
    widen(vector.component(axis))
}

#[inline(always)]
pub(super) fn widen<T: Scalar>(number: T) -> f64 {
    number.to_f64()
}
