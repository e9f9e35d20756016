//! SIMD batch geometry: millions of points, segments, rays or rotations go in, and distances,
//! angles and transforms come out, with the same bits on every CPU.
//!
//! ```
//! use abreast::prelude::*;
//!
//! // One query.
//! let wall = Segment3::new(Vec3::new(0.0, 0.0, 0.0), Vec3::new(1.0, 0.0, 0.0));
//! assert_eq!(query::point_segment(Vec3::new(2.0, 1.0, 0.0), wall).distance, 2f32.sqrt());
//!
//! // Many: the same name in `batch`. Any argument is one value, a column or another batch.
//! let points: Soa<Vec3> = (0..1000).map(|i| Vec3::new(0.5, i as f32, 0.0)).collect();
//! let distances = batch::point_segment(&points, wall).distance().to_vec()?;
//! assert_eq!(distances[7], 7.0);
//! # Ok::<(), abreast::Error>(())
//! ```
//!
//! | Module | Holds |
//! |---|---|
//! | [`math`] | Vectors, quaternions, matrices, transforms and the traits that make code generic over precision and width |
//! | [`shape`] | Segments, rays, planes and their kin |
//! | [`query`] | Each query, for one element |
//! | [`soa`] | Storage in columns, and the layouts that batches read and write |
//! | [`batch`] | Each query, for many elements; sinks; your own kernels |
//! | [`index`] | Nearest-element, inside and ray queries against meshes, polylines and clouds |
//! | [`jobs`] | Ready-made jobs in which elements depend on others: whole sets compared, and hierarchies propagated |
//!
//! # Conventions
//!
//! - Coordinates are right-handed and angles are in radians. Up is +Y and forward is -Z.
//! - Directions, normals and axes need not be of unit length. Rotations are unit quaternions.
//! - Shapes are closed, so touching counts. A collapsed shape acts as the simpler shape.
//! - A miss is `t = +infinity`. A NaN gives NaN, a miss or `false`, for its own element alone.
//! - Finite input gives no NaN while lengths are within 1e-9 to 1e9 in `f32`, or 1e-70 to 1e70 in
//!   `f64`. No input panics.
//! - Error bounds use `u`, the unit roundoff (2^-24 or 2^-53), and `L`, the largest difference
//!   between two coordinates of the input along one axis.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `simd` | on | The wide [`Backend`]s. Without it, the same API runs one lane wide. |
//! | `parallel` | on | Large batches split over rayon's current pool |
//! | `std` | on | CPU detection at run time. Without it, the crate needs only `alloc`. |
//! | `precompiled` | on | The common searches of an [`index`], compiled here and not in each crate that calls them |
//! | `approx` | off | Approximate comparison of vectors and shapes |
//! | `glam` | off | `From` both ways, and glam's vectors, quaternions and matrices in batches, single or in slices |
//! | `glam033` | off | The same for glam 0.33, which Bevy and parry use |
//! | `mint`, `nalgebra` | off | The same for those crates' types |
//! | `serde` | off | Stored forms of vectors, rotations, transforms, shapes and [`Soa`](soa::Soa) |
//!
//! No feature changes a result. `glam` means glam 0.34, `nalgebra` its 0.35, and `approx` and `mint` their
//! 0.5, for good: a later version will get a feature of its own.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod error;
mod fields;

pub mod math;

pub mod shape;

pub mod query;

pub mod soa;

pub mod batch;

pub mod index;

pub mod jobs;

mod interop;

/// What abreast's own crates share. It is no part of the API, and changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use abreast_lanes::bits::{POSITIONS, SetBits};
    pub use abreast_lanes::{NARROW_LANES, dispatch_narrow};

    pub use crate::__lift as lift;
    pub use crate::batch::share::{InPackets, InRows, Split, share, share_each};
    pub use crate::batch::staged::staged;
    pub use crate::batch::table::{Table, table, table_from_fn};
    pub use crate::index::lists::replace_lists;
}

pub use abreast_lanes::Backend;
pub use batch::Engine;
pub use error::Error;

/// Everything that most programs need: `use abreast::prelude::*`.
///
/// `Vec3`, `Quat`, `Mat4` and their kin have the names of glam's types, so `use glam::*` beside this is
/// ambiguous. Import glam's by name, as in `use glam::{Quat, Vec3}`, and they take precedence.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        Backend, Engine, batch,
        index::{MeshIndex, PointIndex, PolygonIndex, SegmentIndex},
        jobs,
        math::*,
        query,
        shape::*,
        soa::{Columns, ColumnsMut, Record, Rows, Soa},
    };
}
