//! The caller's choices.

use crate::error::{Error, ErrorKind, Result, listed, quoted};
use crate::format::Format;
use crate::points::Space;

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
    pub(crate) skips: bool,
    #[cfg(feature = "las")]
    pub(crate) keeps_records: bool,
    pub(crate) columns: Vec<(Role, String)>,
    pub(crate) read_as: Option<ReadAs>,
    /// Whether the file is read as a dataset, and not as points.
    pub(crate) is_target: bool,
}

/// What a column of a table holds, for [`Options::with_columns`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Plain x.
    X,
    /// Plain y.
    Y,
    /// Plain z.
    Z,
    /// Longitude.
    Lon,
    /// Latitude.
    Lat,
    /// Which line a row is in. If several columns have this role, the first tells the feature and the
    /// others its parts.
    Line,
    /// Where in its line a row comes.
    Order,
    /// A geometry, as WKT or WKB.
    Geometry,
}

impl Role {
    /// Every role.
    pub const ALL: &[Self] =
        &[Self::X, Self::Y, Self::Z, Self::Lon, Self::Lat, Self::Line, Self::Order, Self::Geometry];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["x", "y", "z", "lon", "lat", "line", "order", "geometry"][self as usize]
    }

    /// The role of this [`name`](Self::name), in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|role| role.name().eq_ignore_ascii_case(name.trim()))
    }
}

/// What to make of a file that has more than one reading, for [`Options::with_read_as`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadAs {
    /// Its vertices alone, as a cloud.
    Points,
    /// A table's rows joined into lines, with no warning.
    Lines,
    /// Only the tracks of a GPX file.
    Tracks,
    /// Only the routes of a GPX file.
    Routes,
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
    /// They name table columns, vertex properties, the attributes of a map, or the GPX elements `name`,
    /// `time`, `ele`, `desc`, `cmt`, `sym` and `type`. Case matters only where it tells two columns apart.
    /// In a [`Dataset`](crate::Dataset) they are the [attributes](crate::Features::attributes) of the
    /// features. A [`Target`](crate::Target) keeps no text.
    #[must_use]
    pub fn with_kept_columns(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { keep: columns.into_iter().map(Into::into).collect(), ..self }
    }

    /// Carries each point's whole record along if the file is LAS or LAZ, for
    /// [`Points::las_record`](crate::Points::las_record).
    #[cfg(feature = "las")]
    #[must_use]
    pub fn with_las_records(self, keeps_records: bool) -> Self {
        Self { keeps_records, ..self }
    }

    /// Reads the file as `format`, whatever its name and first bytes suggest.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Skips a row or feature that has no position, and reads a binary STL whose size belies its count. Each
    /// gives a [`Warning`](crate::Warning), so this is for programs that show those.
    ///
    /// ```
    /// use abreast_io::{Options, Points};
    ///
    /// let points = Points::from_reader(&b"x,y\n1,2\nNA,NA\n3,4\n"[..], "a.csv", &Options::new().with_skipping(true))?;
    /// assert_eq!((points.len(), points.row(1), points.rows()), (2, 2, 3));
    /// # Ok::<(), abreast_io::Error>(())
    /// ```
    #[must_use]
    pub fn with_skipping(self, skips: bool) -> Self {
        Self { skips, ..self }
    }

    /// Says which columns of a table hold what. Each is given by its name or by its number, from 1. Other
    /// roles are still told from the header, but with x or y there is no z unless it is given too.
    ///
    /// ```
    /// use abreast_io::{Options, Points, Role};
    ///
    /// let options = Options::new().with_columns([(Role::X, "b"), (Role::Y, "2")]);
    /// assert_eq!(Points::from_reader(&b"id,a,b\n1,2,5\n"[..], "a.csv", &options)?.coordinates(), [5.0, 2.0]);
    /// # Ok::<(), abreast_io::Error>(())
    /// ```
    #[must_use]
    pub fn with_columns(self, columns: impl IntoIterator<Item = (Role, impl Into<String>)>) -> Self {
        Self { columns: columns.into_iter().map(|(role, name)| (role, name.into())).collect(), ..self }
    }

    /// Says what to make of a [`Dataset`](crate::Dataset) or [`Target`](crate::Target).
    #[must_use]
    pub fn with_read_as(self, read_as: ReadAs) -> Self {
        Self { read_as: Some(read_as), ..self }
    }

    /// Whether faces and lines are to be read, and not only their vertices.
    pub(crate) fn wants_shapes(&self) -> bool {
        self.is_target && self.read_as != Some(ReadAs::Points)
    }

    /// Whether a column has been given for any of `roles`.
    pub(crate) fn gives(&self, roles: &[Role]) -> bool {
        self.columns.iter().any(|(role, _)| roles.contains(role))
    }

    pub(crate) fn gives_position(&self) -> bool {
        self.gives(&[Role::X, Role::Y, Role::Lon, Role::Lat])
    }

    /// Finds each column that has been given for `role` among a file's `names`.
    pub(crate) fn given_columns(&self, role: Role, names: &[String]) -> Result<Vec<usize>> {
        let find = |wanted: &str| {
            let number =
                || wanted.strip_prefix("column").unwrap_or(wanted).parse::<usize>().ok()?.checked_sub(1);
            find_column(wanted, names)?
                .or_else(|| number().filter(|&column| column < names.len()))
                .ok_or_else(|| Error::of_columns(no_column(wanted, &format!("for {}", role.name()), names)))
        };
        self.columns.iter().filter(|given| given.0 == role).map(|given| find(given.1.trim())).collect()
    }

    /// The space of a file that holds longitudes and latitudes.
    pub(crate) fn geographic_space(&self) -> Space {
        if self.planar { Space::Xy } else { Space::LonLat }
    }

    /// Finds each column to keep among a file's `names`.
    pub(crate) fn kept_columns(&self, names: &[impl AsRef<str>]) -> Result<Vec<usize>> {
        let unknown =
            |wanted| Error::new(no_column(wanted, "to keep", names)).of_kind(ErrorKind::UnknownColumn);
        self.keep
            .iter()
            .map(|wanted| find_column(wanted.trim(), names)?.ok_or_else(|| unknown(wanted.trim())))
            .collect()
    }
}

fn no_column(wanted: &str, purpose: &str, names: &[impl AsRef<str>]) -> String {
    let choice = if names.is_empty() { "none".to_owned() } else { listed(names) };
    format!("there is no column {} {purpose}; the file has {choice}", quoted(wanted))
}

/// The one of `names` that is `wanted`, exactly or else in any case.
pub(crate) fn find_column(wanted: &str, names: &[impl AsRef<str>]) -> Result<Option<usize>> {
    let matching = |spelling: fn(&str) -> String| -> Vec<usize> {
        let wanted = spelling(wanted);
        (0..names.len()).filter(|&i| spelling(names[i].as_ref()) == wanted).collect()
    };
    let mut found = matching(str::to_owned);
    if found.is_empty() {
        found = matching(str::to_lowercase);
    }
    match found[..] {
        [] | [_] => Ok(found.pop()),
        _ => Err(Error::new(format!("several columns are named {}; rename all but one", quoted(wanted)))),
    }
}
