//! Which road, where along it, and which country: batch queries on the features of a map, in the plane or
//! on the WGS84 ellipsoid.
//!
//! ```
//! use abreast_geo::{Edges, Feature, Layer};
//!
//! let roads = [Feature::line([[0.0, 0.0], [8.0, 0.0]]), Feature::line([[8.0, 0.0], [8.0, 6.0], [2.0, 6.0]])];
//! let found = Layer::planar(roads)?.nearest(&[[7.0, 5.5]]).to_vec()?[0];
//! assert_eq!((found.feature, found.along, found.distance), (1, 7.0, 0.5));
//!
//! let wyoming = Feature::polygon([[[-111.0, 41.0], [-104.0, 41.0], [-104.0, 45.0], [-111.0, 45.0]]]);
//! let states = Layer::wgs84([wyoming], Edges::Straight)?;
//! let fixes = [[-107.5, 41.03], [-107.5, 45.03]];
//! assert_eq!(states.containing(&fixes).to_vec()?, [0, u32::MAX]);
//! assert_eq!(f64::round(states.signed_distance(&fixes).to_vec()?[0]), -3332.0);
//! # Ok::<(), abreast_geo::Error>(())
//! ```
//!
//! A *feature* is one record of a map file: a point, a line or a polygon, or several of them. An *element* is
//! one of their segments or points. Both are counted from 0, in the order in which they were given.
//!
//! A [`Model`] answers the same for features in 3D: lines, or the objects of a mesh.
//!
//! | Cargo feature | Default | Gives |
//! |---|---|---|
//! | `simd`, `parallel`, `std` | on | Those of `abreast`. This crate always needs the standard library. |
//! | `geo-types` | off | [`Feature`]s from the geometries of geo-types 0.7 |

mod boundary;
mod error;
mod feature;
mod found;
#[cfg(feature = "geo-types")]
mod geo_types;
mod globe;
mod layer;
mod lines;
mod locality;
mod map;
mod model;
mod objects;
mod outline;
mod regions;
mod threads;
mod tree;
mod volume;

pub use error::Error;
pub use feature::Feature;
pub use found::{Nearby, OnFeature};
pub use globe::Edges;
pub use layer::Layer;
pub use model::Model;
