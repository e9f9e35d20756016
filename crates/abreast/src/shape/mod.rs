//! Shapes, generic over their vector.
//!
//! Programs write the aliases: [`Segment3`] is 3D in `f32`, and [`DSegment2`] is 2D in `f64`.
//! Shapes are closed, and none is checked or normalised when it is made.
//!
//! ```
//! use abreast::prelude::*;
//!
//! let ray = Ray3::new(Vec3::Y, Vec3::new(1.0, -0.5, 0.0));
//! let floor = Plane::new(Vec3::ZERO, Vec3::Y);
//! assert_eq!(ray.at(query::ray_plane(ray, floor)), Vec3::new(2.0, 0.0, 0.0));
//! ```

/// Names a shape in each dimension and precision.
macro_rules! aliases {
    ($shape:ident: $($alias:ident = $vector:ident),+) => {$(
        #[doc = concat!("A [`", stringify!($shape), "`] of [`", stringify!($vector), "`](crate::math::", stringify!($vector), ").")]
        pub type $alias = $shape<crate::math::$vector>;
    )+};
}

mod aabb;
mod capsule;
mod cone;
mod frustum;
mod linear;
mod plane;
mod sphere;
mod triangle;

pub use aabb::*;
pub use capsule::*;
pub use cone::*;
pub use frustum::*;
pub use linear::*;
pub use plane::*;
pub use sphere::*;
pub use triangle::*;
