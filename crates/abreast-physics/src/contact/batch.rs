//! The kernels of [`contact`](super), for many pairs.
//!
//! As in [`abreast::batch`], each argument is one value, a column or another batch, and the result is
//! lazy. To follow a list of pairs, [`gather`](abreast::batch::gather) each side. `.overlaps()`,
//! `.separation()`, `.normal()`, `.point_a()` and `.point_b()` pick parts of a [`Contact`].
//!
//! ```
//! use abreast::prelude::*;
//! use abreast_physics::contact::batch::sphere_sphere;
//!
//! let coins: Soa<Circle> = (0..100).map(|i| Circle::new(Vec2::X * i as f32, 0.25)).collect();
//! let player = Circle::new(Vec2::X * 7.5, 0.5);
//! assert_eq!(sphere_sphere(player, &coins).overlaps().indices()?, [7, 8]);
//!
//! let (first, second) = (batch::gather(&coins, &[0, 1]), batch::gather(&coins, &[2, 5]));
//! assert_eq!(sphere_sphere(first, second).separation().to_vec()?, [1.5, 3.5]);
//! # Ok::<(), abreast::Error>(())
//! ```

use abreast::__private::lift;
use abreast::shape::{Capsule, Sphere};
use abreast::soa::Flag;

use super::simple::Contact;
use crate::contact;
use crate::shape::Cuboid;

lift! {
    in contact;

    sphere_sphere<V>(a: Sphere<V>, b: Sphere<V>) -> Contact<V>, cost 50;
    sphere_capsule<V>(a: Sphere<V>, b: Capsule<V>) -> Contact<V>, cost 100;
    sphere_cuboid<V>(a: Sphere<V>, b: Cuboid<V>) -> Contact<V>, cost 120;
    capsule_capsule<V>(a: Capsule<V>, b: Capsule<V>) -> Contact<V>, cost 300;
    capsule_cuboid<V>(a: Capsule<V>, b: Cuboid<V>) -> Contact<V>, cost 2000;
    cuboid_cuboid<V>(a: Cuboid<V>, b: Cuboid<V>) -> Contact<V>, cost 2000;
    cuboids_overlap<V>(a: Cuboid<V>, b: Cuboid<V>) -> Flag<V::Float>, cost 500;
}
