//! The input of a broad phase.

use alloc::vec::Vec;

use abreast::batch::{Batch, Lazy};
use abreast::prelude::*;

use crate::error::{Error, require, require_length};
use crate::shape::frame::widen;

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

/// A set of boxes for a [`BroadPhase`](super::BroadPhase). The trait is sealed.
///
/// | Argument | Is |
/// |---|---|
/// | `&[Aabb]`, `&[Aabb; N]`, `&Vec<Aabb>` | Read where it lies |
/// | `&Soa<Aabb>`, or a [`Lazy`] batch of boxes | First written to a buffer that the broad phase keeps |
/// | [`Layered`] | Any of these, with layers. Otherwise each box has [`Layers::ALL`]. |
///
/// ```
/// use abreast_physics::prelude::*;
///
/// let balls = [0.0, 5.0, 1.5].map(|x| Circle::new(Vec2::X * x, 1.0));
/// let boxes = batch::field(&balls, |ball| Aabb::around(ball.center, Vec2::splat(ball.radius)));
/// assert_eq!(BroadPhase::new().within(boxes)?.pairs, [[0, 2]]);
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a set of `Aabb<{V}>`",
    note = "borrow a `Vec`, array or `Soa` of boxes with `&`, or pass other columns through `batch::of`",
    note = "the boxes have the dimension and the precision of the broad phase"
)]
pub trait Boxes<V: PlainVector> {
    /// The boxes in one run of memory, which is `room` unless they lie so already.
    #[doc(hidden)]
    fn read<'a>(self, engine: Engine, room: &'a mut Vec<Aabb<V>>) -> Result<BoxSet<'a, V>, Error>
    where
        Self: 'a;
}

macro_rules! boxes {
    ($([$($generics:tt)*] $type:ty => |$boxes:ident, $engine:tt, $room:tt| $input:expr;)+) => {$(
        impl<V: PlainVector, $($generics)*> Boxes<V> for $type {
            fn read<'a>(self, $engine: Engine, $room: &'a mut Vec<Aabb<V>>) -> Result<BoxSet<'a, V>, Error>
            where
                Self: 'a,
            {
                let $boxes = self;
                $input
            }
        }
    )+};
}

boxes! {
    [] &[Aabb<V>] => |boxes, _, _| BoxSet::new(boxes);
    [] &Vec<Aabb<V>> => |boxes, _, _| BoxSet::new(boxes);
    [const N: usize] &[Aabb<V>; N] => |boxes, _, _| BoxSet::new(boxes);
    [] &Soa<Aabb<V>> => |boxes, engine, room| BoxSet::written(boxes, engine, room);
    [B: Batch<Item = Aabb<V>>] Lazy<B> => |boxes, engine, room| BoxSet::written(boxes, engine, room);
}

/// Boxes, and the [`Layers`] of each.
///
/// ```
/// use abreast_physics::prelude::*;
///
/// let boxes = [Aabb2::new(Vec2::ZERO, Vec2::ONE); 3];
/// let (wall, ball) = (Layers::new(1, 2), Layers::new(2, 1 | 2));
///
/// let mut pairs = BroadPhase::new().within(Layered::new(&boxes, &[wall, wall, ball]))?.pairs.to_vec();
/// pairs.sort();
/// assert_eq!(pairs, [[0, 2], [1, 2]]);
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Layered<'a, B> {
    boxes: B,
    layers: &'a [Layers],
}

impl<'a, B> Layered<'a, B> {
    /// Any [`Boxes`], and as many layers.
    pub fn new(boxes: B, layers: &'a [Layers]) -> Self {
        Self { boxes, layers }
    }
}

impl<V: PlainVector, B: Boxes<V>> Boxes<V> for Layered<'_, B> {
    fn read<'a>(self, engine: Engine, room: &'a mut Vec<Aabb<V>>) -> Result<BoxSet<'a, V>, Error>
    where
        Self: 'a,
    {
        let BoxSet { boxes, .. } = self.boxes.read(engine, room)?;
        require_length(self.layers.len(), "layers", boxes.len())?;
        Ok(BoxSet { boxes, layers: Some(self.layers) })
    }
}

/// A set that has been checked. Other crates cannot name it, which seals [`Boxes`].
#[derive(Clone, Copy, Debug)]
pub struct BoxSet<'a, V> {
    pub(super) boxes: &'a [Aabb<V>],
    pub(super) layers: Option<&'a [Layers]>,
}

impl<'a, V: PlainVector> BoxSet<'a, V> {
    fn new(boxes: &'a [Aabb<V>]) -> Result<Self, Error> {
        require(i32::try_from(boxes.len()).is_ok(), "number of boxes", "less than 2^31")?;
        Ok(Self { boxes, layers: None })
    }

    fn written(
        boxes: impl Batch<Item = Aabb<V>>,
        engine: Engine,
        room: &'a mut Vec<Aabb<V>>,
    ) -> Result<Self, Error> {
        let mut boxes = batch::of(boxes).on(engine);
        room.resize(boxes.checked_len()?, Aabb::new(V::zero(), V::zero()));
        boxes.write(room)?;
        Self::new(room)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn layers_of(self, id: u32) -> Layers {
        self.layers.map_or(Layers::ALL, |layers| layers[id as usize])
    }
}

/// Whether the box is finite, and the right way round.
#[cfg_attr(optimized, inline(always))]
pub(super) fn is_valid<V: PlainVector>(aabb: &Aabb<V>) -> bool {
    let mut valid = true;
    for axis in 0..V::DIMENSIONS {
        let (min, max) = (aabb.min.component(axis), aabb.max.component(axis));
        valid &= (-V::Float::infinity() < min) & (min <= max) & (max < V::Float::infinity());
    }
    valid
}

/// A vector's component, in the precision that cells are counted in.
#[cfg_attr(optimized, inline(always))]
pub(super) fn along<V: PlainVector>(vector: V, axis: usize) -> f64 {
    widen(vector.component(axis))
}
