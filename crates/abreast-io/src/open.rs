//! Reading a whole file.

use std::io::Read;
use std::path::Path;

use crate::dataset::Dataset;
use crate::error::{Error, Result};
use crate::formats::list;
use crate::options::Options;
use crate::points::Points;
use crate::reader::PointReader;
use crate::source::Source;
use crate::target::Target;

impl Points {
    /// Reads all the points of a file. Meshes and polylines give their vertices, so this is also the way
    /// to take any target as a cloud.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is broken or ambiguous.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        PointReader::open(path, options)?.gather()
    }

    /// Like [`open`](Self::open), from a stream; see [`PointReader::from_reader`] for `name`.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn from_reader(reader: impl Read + Send, name: &str, options: &Options) -> Result<Self> {
        PointReader::from_reader(reader, name, options)?.gather()
    }
}

impl Target {
    /// Reads a whole file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is broken or ambiguous, or holds no geometry.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Dataset::open(path, &options.clone().with_kept_columns([""; 0])).map(|dataset| dataset.target)
    }

    /// Like [`open`](Self::open), from a stream; see [`PointReader::from_reader`] for `name`.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn from_reader(reader: impl Read + Send, name: &str, options: &Options) -> Result<Self> {
        Dataset::from_reader(reader, name, &options.clone().with_kept_columns([""; 0]))
            .map(|dataset| dataset.target)
    }
}

impl Dataset {
    /// Reads a whole file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is broken or ambiguous, lacks an attribute to keep, or holds no geometry.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        Source::open(path.as_ref())
            .and_then(|source| read(source, &name, options))
            .map_err(|e| e.in_file(&name))
    }

    /// Like [`open`](Self::open), from a stream; see [`PointReader::from_reader`] for `name`.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn from_reader(reader: impl Read + Send, name: &str, options: &Options) -> Result<Self> {
        read(Source::new(reader, None), name, options).map_err(|e| e.in_file(name))
    }
}

fn read(source: Source<'_>, name: &str, options: &Options) -> Result<Dataset> {
    let options = &Options { is_target: true, ..options.clone() };
    let dataset = list::open(source, name, options)?.into_dataset(options)?;
    if matches!(&dataset.target, Target::Cloud(points) if points.is_empty()) {
        return Err(Error::new("the file holds no geometry"));
    }
    if u32::try_from(dataset.features.len()).is_err() {
        return Err(Error::new("a file holds at most 2^32 features"));
    }
    let warnings = dataset.warnings.into_iter().map(|warning| warning.in_file(name)).collect();
    Ok(Dataset { warnings, name: name.to_owned(), ..dataset })
}
