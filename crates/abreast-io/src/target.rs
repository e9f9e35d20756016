//! Geometry to measure against.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use crate::error::{Error, Result};
use crate::source::Source;
use crate::{Format, Mesh, Options, Points, Polylines, Space, geojson, gpx, obj, ply, stl, table};

/// The geometry that a file holds. It is never empty.
///
/// To take any file as a cloud, use [`Points::open`] instead.
///
/// ```
/// use abreast_io::{Options, Target};
///
/// let square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
/// let Target::Mesh(mesh) = Target::from_reader(square.as_bytes(), "square.obj", &Options::new())? else {
///     panic!("the file has a face");
/// };
/// assert_eq!(mesh.triangles, [[0, 1, 2], [0, 2, 3]]);
/// assert_eq!(mesh.faces, [0, 0]);
/// # Ok::<(), abreast_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// The faces of an OBJ, PLY or STL file.
    Mesh(Mesh),
    /// GeoJSON lines and polygons, GPX tracks and routes, the rows of a table, or the `l` lines of an OBJ
    /// file with no faces.
    Polylines(Polylines),
    /// The points of an OBJ, PLY, GeoJSON or GPX file that has neither faces nor lines.
    Cloud(Points),
}

impl Target {
    /// Reads a whole file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is broken or ambiguous, or holds no geometry.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        Source::open(path.as_ref())
            .and_then(|source| read(source, &name, options))
            .map_err(|e| e.in_file(&name))
    }

    /// Like [`open`](Self::open), from a stream; see
    /// [`PointReader::from_reader`](crate::PointReader::from_reader) for `name`.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn from_reader(reader: impl Read + Send, name: &str, options: &Options) -> Result<Self> {
        read(Source::new(reader, None), name, options).map_err(|e| e.in_file(name))
    }

    /// What the coordinates mean.
    pub fn space(&self) -> Space {
        match self {
            Self::Mesh(_) => Space::Xyz,
            Self::Polylines(polylines) => polylines.vertices.space(),
            Self::Cloud(points) => points.space(),
        }
    }
}

fn read(mut source: Source<'_>, name: &str, options: &Options) -> Result<Target> {
    let options = &Options { keep: Vec::new(), ..options.clone() };
    let target = match Format::choose(&mut source, name, options)? {
        Format::Table => table::read_lines(source, options)?.into_target(),
        Format::Gpx => gpx::read(source, options)?.into_target(),
        Format::GeoJson => geojson::read(source, options)?.into_target(),
        Format::Obj => obj::read(source)?.into_target(),
        Format::Stl => stl::read(source)?.into_target(),
        Format::Ply => ply::read_target(source)?,
    };
    match target {
        Target::Cloud(points) if points.is_empty() => Err(Error::new("the file holds no geometry")),
        target => Ok(target),
    }
}

/// Every point of a file, in order, and the lines drawn through some of them.
pub(crate) struct Drawing {
    pub points: Points,
    lines: Vec<Range<usize>>,
    polygons: Vec<Range<usize>>,
}

impl Drawing {
    pub fn new(points: Points) -> Self {
        Self { points, lines: Vec::new(), polygons: Vec::new() }
    }

    /// Joins some points into a line, if there are any.
    pub fn add_line(&mut self, points: Range<usize>) {
        if !points.is_empty() {
            self.lines.push(points);
        }
    }

    /// Adds an outer ring and its holes, none of them empty.
    pub fn add_polygon(&mut self, rings: Vec<Range<usize>>) {
        if !rings.is_empty() {
            self.polygons.push(self.lines.len()..self.lines.len() + rings.len());
            self.lines.extend(rings);
        }
    }

    fn into_target(self) -> Target {
        if self.lines.is_empty() {
            return Target::Cloud(self.points);
        }
        let mut polylines = Polylines::new(Points::new(self.points.space()));
        polylines.skipped_points = self.points.len() - self.lines.iter().map(Range::len).sum::<usize>();
        let mut is_ring = vec![false; self.lines.len()];
        self.polygons.iter().for_each(|rings| is_ring[rings.clone()].fill(true));
        for (line, is_ring) in self.lines.into_iter().zip(is_ring) {
            let start = polylines.vertices.len();
            polylines.vertices.extend_from(&self.points, line.clone());
            if is_ring && self.points.point(line.start) != self.points.point(line.end - 1) {
                polylines.vertices.extend_from(&self.points, line.start..line.start + 1);
            }
            polylines.lines.push(start..polylines.vertices.len());
        }
        Target::Polylines(Polylines { polygons: self.polygons, ..polylines })
    }
}
