//! Readers of point, polyline and mesh files, with plain `f64` arrays as the result.
//!
//! | To get | Use | From |
//! |---|---|---|
//! | points, a block at a time | [`PointReader`] | any [`Format`] |
//! | all of a file's points or vertices | [`Points::open`] | any [`Format`] |
//! | a mesh, polylines or a cloud, whichever the file holds | [`Target::open`] | any [`Format`] |
//! | the same with features, attributes, coordinate system and warnings | [`Dataset::open`] | any [`Format`] |
//!
//! Each has a `from_reader` twin for standard input and other streams.
//!
//! Files are read as people save them: in UTF-8, UTF-16 or Latin-1, with any line ends, and for tables
//! with any usual separator, decimal commas, titles and comments. What is broken or ambiguous gives an
//! [`Error`] with the file, line and cause. Every coordinate returned is finite, and every index is in range.
//!
//! ```
//! use abreast_io::{Options, PointReader, Space};
//!
//! let file = "Survey of the north field\nName;Lat;Lon\nwell;45,5;14,25\ngate;45,75;14,5\n";
//! let options = Options::new().with_kept_columns(["name"]);
//! let reader = PointReader::from_reader(file.as_bytes(), "survey.csv", &options)?;
//! assert_eq!(reader.space(), Space::LonLat);
//!
//! for block in reader {
//!     let block = block?;
//!     assert_eq!(block.as_2d().unwrap(), [[14.25, 45.5], [14.5, 45.75]]);
//!     assert!(block.kept(1).eq(["gate"]));
//! }
//! # Ok::<(), abreast_io::Error>(())
//! ```
//!
//! All features are on by default. With `parallel`, tables are parsed in rayon's current pool. Without `gzip`,
//! `las`, `parquet`, `shapefile` or `wkt`, a file of that format is refused by name.

mod angle;
mod cells;
mod columns;
mod content;
mod crs;
mod dataset;
mod drawing;
mod epsg;
mod error;
mod features;
mod format;
mod formats;
mod join;
mod labels;
#[cfg(feature = "las")]
mod lidar;
mod mesh;
mod names;
mod number;
mod open;
mod options;
#[cfg(any(feature = "las", feature = "parquet"))]
mod panics;
mod points;
mod polylines;
mod reader;
mod scalar;
mod source;
mod stream;
mod surface;
mod target;
mod text;
mod warning;
mod well_known;

pub use crs::Crs;
pub use dataset::Dataset;
pub use error::{Error, ErrorKind};
pub use features::Features;
pub use format::Format;
#[cfg(feature = "las")]
pub use lidar::{header::LasHeader, write::LasWriter};
pub use mesh::Mesh;
pub use options::{Options, ReadAs, Role};
pub use points::{Points, Space};
pub use polylines::Polylines;
pub use reader::PointReader;
pub use target::Target;
pub use warning::{Warning, WarningKind};
