//! Features on the WGS84 ellipsoid. Each module uses only those before it.

mod ellipsoid;

mod geodesic;

mod curve;

mod edges;

mod seams;

mod pieces;

mod polygons;

mod search;

pub use edges::Edges;
pub use ellipsoid::{MAP, on_map};
pub use search::Globe;
