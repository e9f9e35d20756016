//! The caller's choices.

use crate::error::{Error, ErrorKind, Result, listed, quoted};
use crate::{Format, Space};

/// How to read a file. The defaults detect the format, respect geographic coordinates and keep no text.
///
/// ```
/// use abreast_io::{Format, Options, Points, Space};
///
/// let options = Options::new().with_format(Format::Table).with_planar(true).with_kept_columns(["name"]);
/// let wells = Points::from_reader(&b"name,lon,lat\nold,500,700\n"[..], "wells.json", &options)?;
/// assert_eq!((wells.space(), wells.coordinates()), (Space::Xy, &[500.0, 700.0][..]));
/// assert!(wells.kept(0).eq(["old"]));
/// # Ok::<(), abreast_io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) planar: bool,
    pub(crate) keep: Vec<String>,
    pub(crate) format: Option<Format>,
}

impl Options {
    /// The defaults.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes longitude and latitude as plain x and y, of any size: [`Space::LonLat`] becomes [`Space::Xy`].
    #[must_use]
    pub fn with_planar(self, planar: bool) -> Self {
        Self { planar, ..self }
    }

    /// Carries the text of these columns along with each point, for [`Points::kept`](crate::Points::kept).
    ///
    /// They name table columns, PLY vertex properties, GeoJSON properties, or the GPX elements `name`,
    /// `time`, `ele`, `desc`, `cmt`, `sym` and `type`. Case matters only where it tells two columns apart.
    /// A [`Target`](crate::Target) keeps no text.
    #[must_use]
    pub fn with_kept_columns(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { keep: columns.into_iter().map(Into::into).collect(), ..self }
    }

    /// Reads the file as `format`, whatever its name and first bytes suggest.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// The space of a file that holds longitudes and latitudes.
    pub(crate) fn geographic_space(&self) -> Space {
        if self.planar { Space::Xy } else { Space::LonLat }
    }

    /// Finds each column to keep among a file's `names`.
    pub(crate) fn kept_columns(&self, names: &[impl AsRef<str>]) -> Result<Vec<usize>> {
        self.keep.iter().map(|wanted| find_column(wanted.trim(), names)).collect()
    }
}

fn find_column(wanted: &str, names: &[impl AsRef<str>]) -> Result<usize> {
    let matching = |spelling: fn(&str) -> String| -> Vec<usize> {
        let wanted = spelling(wanted);
        (0..names.len()).filter(|&i| spelling(names[i].as_ref()) == wanted).collect()
    };
    let mut found = matching(str::to_owned);
    if found.is_empty() {
        found = matching(str::to_lowercase);
    }
    match found[..] {
        [column] => Ok(column),
        [] => {
            let choice = if names.is_empty() { "none".to_owned() } else { listed(names) };
            let cause = format!("there is no column {} to keep; the file has {choice}", quoted(wanted));
            Err(Error::new(cause).of_kind(ErrorKind::UnknownColumn))
        }
        _ => Err(Error::new(format!("several columns are named {}; rename all but one", quoted(wanted)))),
    }
}
