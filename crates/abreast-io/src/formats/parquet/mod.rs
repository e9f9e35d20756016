//! Parquet and GeoParquet, read a column at a time, without Arrow.

mod column;
mod file;
mod footer;
mod geometry;
mod map;
mod pages;
mod table;

use self::file::File;
use self::geometry::Geometry;
use crate::content::Content;
use crate::error::Result;
use crate::options::Options;
use crate::source::Source;

pub(super) fn open<'a>(source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let file = File::open(source)?;
    match Geometry::find(&file, options)? {
        Some(geometry) => map::open(&file, geometry, options),
        None => table::open(&file, options),
    }
}
