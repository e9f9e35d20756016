//! Points in memory.

use std::ops::Range;

use crate::cells::Cells;
use crate::error::{Error, ErrorKind, Result};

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

/// Points in file order, with the text of any columns that
/// [`Options::with_kept_columns`](crate::Options::with_kept_columns) asked for.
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
    /// The record of each point of a LAS file, if those are kept.
    records: Vec<u8>,
    /// Every kept cell, point by point.
    text: Cells,
    /// For each run of skipped rows, how many points come before it, and how many rows have been skipped by
    /// its end.
    gaps: Vec<(usize, u64)>,
}

impl Points {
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

    /// The kept text of point `index`, in the order in which it was asked for, without the
    /// file's quoting. A value that the point lacks is empty. Past the last point there are no values.
    pub fn kept(&self, index: usize) -> impl ExactSizeIterator<Item = &str> {
        self.text.row(index, self.len())
    }

    /// The record of point `index` as a LAS file has it. It is empty past the last point, and without
    /// [`Options::with_las_records`](crate::Options::with_las_records). See [`LasWriter`](crate::LasWriter) for an
    /// example.
    #[cfg(feature = "las")]
    #[inline]
    pub fn las_record(&self, index: usize) -> &[u8] {
        self.records.chunks_exact(self.record_len().max(1)).nth(index).unwrap_or_default()
    }

    /// The place of point `index` among the rows that these points were read from, counting those that were
    /// [skipped](crate::Options::with_skipping).
    #[inline]
    pub fn row(&self, index: usize) -> u64 {
        let gaps = self.gaps.partition_point(|&(before, _)| before <= index);
        index as u64 + self.gaps[..gaps].last().map_or(0, |&(_, skipped)| skipped)
    }

    /// The number of rows that these points were read from, counting those that were skipped.
    pub fn rows(&self) -> u64 {
        self.len() as u64 + self.skipped()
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
        if self.record_len() != other.record_len() && !self.is_empty() && !other.is_empty() {
            return mismatch("the points' LAS records differ in length".to_owned());
        }
        self.records.extend(&other.records);
        let (len, skipped) = (self.len(), self.skipped());
        other.gaps.iter().for_each(|&(before, total)| self.end_gap(len + before, skipped + total));
        self.coordinates.extend(&other.coordinates);
        self.text.append(&other.text);
        Ok(())
    }

    pub(crate) fn new(space: Space) -> Self {
        Self { space, coordinates: Vec::new(), records: Vec::new(), text: Cells::default(), gaps: Vec::new() }
    }

    #[inline]
    fn record_len(&self) -> usize {
        self.records.len() / self.len().max(1)
    }

    #[cfg(feature = "las")]
    pub(crate) fn set_records(&mut self, records: Vec<u8>) {
        self.records = records;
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

    /// Adds a point or, with `skips`, skips one that is missing. Returns whether it was added.
    #[inline]
    pub(crate) fn push_or_skip(&mut self, position: Result<[f64; 3]>, skips: bool) -> Result<bool> {
        match position {
            Err(error) if skips && error.is_missing() => {
                self.skip(1);
                Ok(false)
            }
            position => self.push(position?).map(|()| true),
        }
    }

    /// Counts rows that have no position.
    pub(crate) fn skip(&mut self, rows: u64) {
        self.end_gap(self.len(), self.skipped() + rows);
    }

    pub(crate) fn skipped(&self) -> u64 {
        self.gaps.last().map_or(0, |&(_, skipped)| skipped)
    }

    fn end_gap(&mut self, before: usize, skipped: u64) {
        self.gaps.pop_if(|last| last.0 == before);
        self.gaps.push((before, skipped));
    }

    /// Only for as long as there are no points.
    pub(crate) fn set_space(&mut self, space: Space) {
        debug_assert!(self.is_empty());
        self.space = space;
    }

    /// Leaves points in three dimensions with x and y.
    #[cfg(any(feature = "shapefile", feature = "wkt"))]
    pub(crate) fn drop_z(&mut self) {
        self.coordinates = self.coordinates.as_chunks().0.iter().flat_map(|&[x, y, _]| [x, y]).collect();
        self.space = Space::Xy;
    }

    /// Takes x and y as longitude and latitude, and drops z.
    pub(crate) fn take_as_degrees(&mut self) -> Result<()> {
        let mut degrees = Self::new(Space::LonLat);
        (0..self.len())
            .map(|index| self.point(index))
            .try_for_each(|point| degrees.push([point[0], point[1], 0.0]))?;
        (self.space, self.coordinates) = (degrees.space, degrees.coordinates);
        Ok(())
    }

    /// Every kept cell, point by point.
    pub(crate) fn text(&self) -> &Cells {
        &self.text
    }

    /// Adds the next kept cell. Every point must get the same number of them.
    pub(crate) fn push_text(&mut self, cell: &str) {
        self.text.push(cell);
    }

    /// Takes out the kept cells, with empty ones for each skipped row.
    pub(crate) fn take_text_by_row(&mut self) -> Cells {
        let width = self.kept(0).len() as u64;
        let text = std::mem::take(&mut self.text);
        if self.gaps.is_empty() {
            return text;
        }
        let mut cells = Cells::default();
        for index in 0..=self.len() {
            (cells.len() as u64..self.row(index) * width).for_each(|_| cells.push(""));
            text.row(index, self.len()).for_each(|cell| cells.push(cell));
        }
        cells
    }

    /// Adds the coordinates of a point of `other`.
    pub(crate) fn copy_point(&mut self, other: &Self, index: usize) {
        self.coordinates.extend(other.point(index));
    }

    /// Some of the points, with their text and the skipped rows before each, and after the very last.
    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        let mut slice = Self::new(self.space);
        let dimensions = self.space.dimensions();
        slice.coordinates.extend(&self.coordinates[range.start * dimensions..range.end * dimensions]);
        if self.text.len() > 0 {
            range.clone().flat_map(|index| self.kept(index)).for_each(|cell| slice.push_text(cell));
        }
        let (earlier, later) = self.gaps.split_at(self.gaps.partition_point(|gap| gap.0 < range.start));
        let skipped = earlier.last().map_or(0, |gap| gap.1);
        let within = later.iter().take_while(|gap| gap.0 < range.end || range.end == self.len());
        slice.gaps.extend(within.map(|gap| (gap.0 - range.start, gap.1 - skipped)));
        slice
    }
}

#[cold]
fn off_the_globe(name: &str, value: f64, limit: u32) -> Error {
    let cause = format!("{name} {value:?} is outside -{limit} to {limit}; are the axes swapped, or planar?");
    Error::new(cause).of_kind(ErrorKind::NotGeographic)
}
