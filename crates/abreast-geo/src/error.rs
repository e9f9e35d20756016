//! What can go wrong.

use std::fmt;

/// Why a layer or a model could not be built.
///
/// ```
/// use abreast_geo::{Edges, Error, Feature, Layer};
///
/// let error = Layer::wgs84([Feature::point([500_000.0, 4_100_000.0])], Edges::Straight).unwrap_err();
/// assert!(matches!(error, Error::NotOnEarth { feature: 0, .. }));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A coordinate is infinite or NaN.
    #[non_exhaustive]
    NotFinite {
        /// The first feature that has one.
        feature: usize,
    },
    /// A latitude is beyond ±90, or a longitude beyond ±360.
    #[non_exhaustive]
    NotOnEarth {
        /// The first feature that has one.
        feature: usize,
        /// The longitude and latitude.
        position: [f64; 2],
    },
    /// The elements of a [`Model`](crate::Model) and the numbers of their features differ in count.
    #[non_exhaustive]
    Unnumbered {
        /// How many elements there are.
        elements: usize,
        /// How many numbers there are.
        numbers: usize,
    },
    /// `abreast` refused a batch or an index. With this, `?` serves for a layer's queries too.
    Engine(abreast::Error),
}

impl From<abreast::Error> for Error {
    fn from(error: abreast::Error) -> Self {
        Self::Engine(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite { feature } => {
                write!(f, "feature {feature} has a coordinate that is infinite or NaN")
            }
            Self::NotOnEarth { feature, position: [lon, lat] } => {
                write!(
                    f,
                    "feature {feature} has the position {lon}, {lat}, which is no longitude and latitude"
                )
            }
            Self::Unnumbered { elements, numbers } => {
                write!(f, "there are {elements} elements, but {numbers} numbers of features")
            }
            Self::Engine(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
