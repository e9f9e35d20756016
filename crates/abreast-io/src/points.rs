//! Points in memory.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use crate::error::{Error, ErrorKind, Result};
use crate::{Options, PointReader};

/// What a file's coordinates mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Space {
    /// Plain x and y.
    Xy,
    /// Plain x, y and z.
    Xyz,
    /// Longitude (-360 to 360), then latitude (-90 to 90), in degrees. Elevation is dropped.
    LonLat,
}

impl Space {
    /// The number of coordinates of a point: 2 or 3.
    pub fn dimensions(self) -> usize {
        if self == Self::Xyz { 3 } else { 2 }
    }

    /// Whether the coordinates are longitude and latitude.
    pub fn is_geographic(self) -> bool {
        self == Self::LonLat
    }
}

/// Points in file order, with the text of any columns that [`Options::with_kept_columns`] asked for.
///
/// ```
/// use abreast_io::{Options, Points};
///
/// let triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
/// let cloud = Points::from_reader(triangle.as_bytes(), "triangle.obj", &Options::new())?;
/// assert_eq!(cloud.as_3d().unwrap()[2], [0.0, 1.0, 0.0]);
/// # Ok::<(), abreast_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Points {
    space: Space,
    coordinates: Vec<f64>,
    /// Every kept cell, point by point, end to end.
    text: String,
    /// Where each cell ends in `text`.
    text_ends: Vec<usize>,
}

impl Points {
    /// Reads all the points of a file. Meshes and polylines give their vertices, so this is also the way
    /// to take any target as a cloud.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is broken or ambiguous.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Self::gather(PointReader::open(path, options)?)
    }

    /// Like [`open`](Self::open), from a stream; see [`PointReader::from_reader`] for `name`.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn from_reader(reader: impl Read + Send, name: &str, options: &Options) -> Result<Self> {
        Self::gather(PointReader::from_reader(reader, name, options)?)
    }

    /// What the coordinates mean.
    pub fn space(&self) -> Space {
        self.space
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.coordinates.len() / self.space.dimensions()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.coordinates.is_empty()
    }

    /// All coordinates, point after point.
    pub fn coordinates(&self) -> &[f64] {
        &self.coordinates
    }

    /// The points as `[x, y]` or `[longitude, latitude]`, if they have two dimensions.
    pub fn as_2d(&self) -> Option<&[[f64; 2]]> {
        (self.space.dimensions() == 2).then(|| self.coordinates.as_chunks().0)
    }

    /// The points as `[x, y, z]`, if they have three dimensions.
    pub fn as_3d(&self) -> Option<&[[f64; 3]]> {
        (self.space.dimensions() == 3).then(|| self.coordinates.as_chunks().0)
    }

    /// The kept text of point `index`, in the order given to [`Options::with_kept_columns`], without the
    /// file's quoting. A value that the point lacks is empty. Past the last point there are no values.
    pub fn kept(&self, index: usize) -> impl ExactSizeIterator<Item = &str> {
        let columns = if index < self.len() { self.text_ends.len() / self.len() } else { 0 };
        (0..columns).map(move |column| self.cell(index * columns + column))
    }

    /// Adds the points of another block or file, with their text.
    ///
    /// ```
    /// use abreast_io::{ErrorKind, Options, Points};
    ///
    /// let read = |file: &str| Points::from_reader(file.as_bytes(), "a.csv", &Options::new());
    /// let mut all = read("x,y\n1,2\n")?;
    /// all.append(&read("y,x\n4,3\n")?)?;
    /// assert_eq!(all.append(&read("lon,lat\n5,6\n")?).unwrap_err().kind(), ErrorKind::Mismatch);
    /// assert_eq!(all.coordinates(), [1.0, 2.0, 3.0, 4.0]);
    /// # Ok::<(), abreast_io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the two differ in their space or in their number of kept columns. Nothing is added then.
    pub fn append(&mut self, other: &Self) -> Result<()> {
        let mismatch = |cause: String| Err(Error::new(cause).of_kind(ErrorKind::Mismatch));
        if self.space != other.space {
            return mismatch(format!("points in {:?} cannot follow points in {:?}", other.space, self.space));
        }
        let (ours, theirs) = (self.kept(0).len(), other.kept(0).len());
        if ours != theirs && !self.is_empty() && !other.is_empty() {
            return mismatch(format!("points with {theirs} kept columns cannot follow points with {ours}"));
        }
        self.coordinates.extend(&other.coordinates);
        self.text_ends.extend(other.text_ends.iter().map(|end| self.text.len() + end));
        self.text.push_str(&other.text);
        Ok(())
    }

    pub(crate) fn new(space: Space) -> Self {
        Self { space, coordinates: Vec::new(), text: String::new(), text_ends: Vec::new() }
    }

    pub(crate) fn from_3d(points: Vec<[f64; 3]>) -> Self {
        Self { coordinates: points.into_flattened(), ..Self::new(Space::Xyz) }
    }

    pub(crate) fn point(&self, index: usize) -> &[f64] {
        &self.coordinates[index * self.space.dimensions()..][..self.space.dimensions()]
    }

    /// Adds a finite point, without its z in two dimensions.
    #[inline]
    pub(crate) fn push(&mut self, [x, y, z]: [f64; 3]) -> Result<()> {
        match self.space {
            Space::Xyz => self.coordinates.extend([x, y, z]),
            Space::LonLat if y.abs() > 90.0 => return Err(off_the_globe("latitude", y, 90)),
            Space::LonLat if x.abs() > 360.0 => return Err(off_the_globe("longitude", x, 360)),
            Space::Xy | Space::LonLat => self.coordinates.extend([x, y]),
        }
        Ok(())
    }

    /// A kept cell, counted through all points.
    pub(crate) fn cell(&self, cell: usize) -> &str {
        let start = cell.checked_sub(1).map_or(0, |previous| self.text_ends[previous]);
        &self.text[start..self.text_ends[cell]]
    }

    /// The bytes of all kept cells.
    pub(crate) fn text_len(&self) -> usize {
        self.text.len()
    }

    /// Adds the next kept cell. Every point must get the same number of them.
    pub(crate) fn push_text(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.text_ends.push(self.text.len());
    }

    /// Adds the points `range` of `other`, with their text.
    pub(crate) fn extend_from(&mut self, other: &Self, range: Range<usize>) {
        let dimension = self.space.dimensions();
        self.coordinates.extend(&other.coordinates[range.start * dimension..range.end * dimension]);
        if !other.text_ends.is_empty() {
            range.flat_map(|index| other.kept(index)).for_each(|cell| self.push_text(cell));
        }
    }

    pub(crate) fn without_text(self) -> Self {
        Self { coordinates: self.coordinates, ..Self::new(self.space) }
    }

    fn gather(reader: PointReader<'_>) -> Result<Self> {
        let mut all = Self::new(reader.space());
        for block in reader {
            all.append(&block?)?;
        }
        Ok(all)
    }
}

#[cold]
fn off_the_globe(name: &str, value: f64, limit: u32) -> Error {
    let cause = format!("{name} {value:?} is outside -{limit} to {limit}; are the axes swapped, or planar?");
    Error::new(cause).of_kind(ErrorKind::NotGeographic)
}
