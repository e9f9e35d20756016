//! The kernels of [`contact`](super), for many pairs.
//!
//! As in [`abreast::batch`], each argument is one value, a column or another batch, and the result is
//! lazy. To follow a list of pairs, [`gather`](abreast::batch::gather) each side.
//!
//! ```
//! use abreast::prelude::*;
//! use abreast_physics::contact::batch::{ContactParts, sphere_sphere};
//!
//! let coins: Soa<Circle> = (0..100).map(|i| Circle::new(Vec2::X * i as f32, 0.25)).collect();
//! let player = Circle::new(Vec2::X * 7.5, 0.5);
//! assert_eq!(sphere_sphere(player, &coins).overlaps().indices()?, [7, 8]);
//!
//! let (first, second) = (batch::gather(&coins, &[0, 1]), batch::gather(&coins, &[2, 5]));
//! assert_eq!(sphere_sphere(first, second).separation().to_vec()?, [1.5, 3.5]);
//! # Ok::<(), abreast::Error>(())
//! ```

use abreast::batch::{Batch, Kernel, Lazy, map};
use abreast::math::{Float, PlainVector};
use abreast::shape::{Capsule, Sphere};
use abreast::soa::{Flag, Lanes};

use super::Contact;
use crate::shape::Cuboid;

/// Defines a kernel from one expression.
macro_rules! kernel {
    ($name:ident, cost $cost:literal, |$input:tt: $type:ty| -> $output:ty { $body:expr }) => {
        struct $name;

        impl<V: PlainVector> Kernel<$type> for $name {
            type Output = $output;
            const COST: usize = $cost;

            #[inline(always)]
            fn apply<F: Float>(&self, $input: Lanes<$type, F>) -> Lanes<$output, F> {
                $body
            }
        }
    };
}

macro_rules! lift {
    ($($name:ident($a:ident, $b:ident) -> $output:ty, cost $cost:literal;)+) => {$(
        #[doc = concat!("[`contact::", stringify!($name), "`](super::", stringify!($name), ") for each pair.")]
        pub fn $name<V: PlainVector>(
            a: impl Batch<Item = $a<V>>,
            b: impl Batch<Item = $b<V>>,
        ) -> Lazy<impl Batch<Item = $output>> {
            kernel!(Lifted, cost $cost, |(a, b): ($a<V>, $b<V>)| -> $output { super::$name(a, b) });
            map(Lifted, (a, b))
        }
    )+};
}

lift! {
    sphere_sphere(Sphere, Sphere) -> Contact<V>, cost 50;
    sphere_capsule(Sphere, Capsule) -> Contact<V>, cost 100;
    sphere_cuboid(Sphere, Cuboid) -> Contact<V>, cost 120;
    capsule_capsule(Capsule, Capsule) -> Contact<V>, cost 300;
    capsule_cuboid(Capsule, Cuboid) -> Contact<V>, cost 2000;
    cuboid_cuboid(Cuboid, Cuboid) -> Contact<V>, cost 2000;
    cuboids_overlap(Cuboid, Cuboid) -> Flag<V::Float>, cost 500;
}

mod sealed {
    pub trait Sealed {}

    impl<B> Sealed for abreast::batch::Lazy<B> {}
}

/// One part of each [`Contact`] in a batch. What only the other parts need is never computed.
///
/// The trait is sealed. See the [module](self) for an example.
pub trait ContactParts<V: PlainVector>: sealed::Sealed {
    /// The separation of each pair.
    fn separation(self) -> Lazy<impl Batch<Item = V::Float>>;

    /// The normal of each pair.
    fn normal(self) -> Lazy<impl Batch<Item = V>>;

    /// Whether each pair overlaps or touches.
    fn overlaps(self) -> Lazy<impl Batch<Item = Flag<V::Float>>>;
}

impl<V: PlainVector, B: Batch<Item = Contact<V>>> ContactParts<V> for Lazy<B> {
    fn separation(self) -> Lazy<impl Batch<Item = V::Float>> {
        kernel!(Pick, cost 0, |contact: Contact<V>| -> V::Float { contact.separation });
        self.map(Pick)
    }

    fn normal(self) -> Lazy<impl Batch<Item = V>> {
        kernel!(Pick, cost 0, |contact: Contact<V>| -> V { contact.normal });
        self.map(Pick)
    }

    fn overlaps(self) -> Lazy<impl Batch<Item = Flag<V::Float>>> {
        kernel!(Pick, cost 1, |contact: Contact<V>| -> Flag<V::Float> { contact.overlaps() });
        self.map(Pick)
    }
}
