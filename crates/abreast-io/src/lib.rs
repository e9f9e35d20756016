//! Readers of point, polyline and mesh files, with plain `f64` arrays as the result.
//!
//! | To get | Use | From |
//! |---|---|---|
//! | points, a block at a time | [`PointReader`] | any [`Format`] |
//! | all of a file's points or vertices | [`Points::open`] | any [`Format`] |
//! | a mesh, polylines or a cloud, whichever the file holds | [`Target::open`] | any [`Format`] |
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
//! With the feature `parallel` (on by default), tables are parsed in rayon's current pool.

mod error;
mod format;
mod geojson;
mod gpx;
mod mesh;
mod number;
mod obj;
mod options;
mod ply;
mod points;
mod polylines;
mod reader;
mod source;
mod stl;
mod table;
mod target;
mod text;

pub use error::{Error, ErrorKind};
pub use format::Format;
pub use mesh::Mesh;
pub use options::Options;
pub use points::{Points, Space};
pub use polylines::Polylines;
pub use reader::PointReader;
pub use target::Target;
