//! The readers. A new one is a file here, and a row in [`list`].

mod geojson;
mod gpx;
#[cfg(feature = "las")]
mod las;
pub(crate) mod list;
mod obj;
mod off;
#[cfg(feature = "parquet")]
mod parquet;
mod pcd;
mod ply;
mod refused;
#[cfg(feature = "shapefile")]
mod shapefile;
mod stl;
mod table;
mod wkt;
