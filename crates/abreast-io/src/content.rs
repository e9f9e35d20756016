//! What a format makes of a file.

use crate::dataset::Dataset;
use crate::drawing::Map;
use crate::error::{Error, Result};
use crate::options::{Options, ReadAs};
use crate::stream::Stream;
use crate::surface::Surface;

/// An opened file. Each sort can be had as points or as a dataset.
pub(crate) enum Content<'a> {
    Cloud(Stream<'a>),
    Map(Box<Map<'a>>),
    Surface(Box<Surface>),
    /// Only for a caller who [wants shapes](Options::wants_shapes).
    Shapes(Box<Dataset>),
}

impl<'a> Content<'a> {
    pub fn into_stream(self, options: &Options) -> Result<Stream<'a>> {
        match self {
            Self::Cloud(stream) => Ok(stream),
            Self::Map(map) => map.into_stream(),
            Self::Surface(surface) => surface.into_stream(options),
            Self::Shapes(_) => Err(Error::new("the file cannot be read as points")),
        }
    }

    pub fn into_dataset(self, options: &Options) -> Result<Dataset> {
        match self {
            Self::Map(map) => map.into_dataset(options.read_as),
            Self::Surface(surface) if options.read_as != Some(ReadAs::Points) => {
                surface.into_dataset(options)
            }
            Self::Shapes(dataset) => Ok(*dataset),
            points => points.into_stream(options)?.into_cloud(),
        }
    }
}

impl<'a> From<Map<'a>> for Content<'a> {
    fn from(map: Map<'a>) -> Self {
        Self::Map(Box::new(map))
    }
}

impl From<Surface> for Content<'_> {
    fn from(surface: Surface) -> Self {
        Self::Surface(Box::new(surface))
    }
}

impl From<Dataset> for Content<'_> {
    fn from(dataset: Dataset) -> Self {
        Self::Shapes(Box::new(dataset))
    }
}
