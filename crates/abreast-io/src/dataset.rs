//! A file's geometry, with all else that it says.

use crate::crs::Crs;
use crate::error::Result;
use crate::features::Features;
use crate::points::Points;
use crate::target::Target;
use crate::warning::Warning;

/// A [`Target`] with its features, their attributes, its coordinate system and any warnings.
///
/// ```
/// use abreast_io::{Dataset, Options, Target};
///
/// let file = "road_id,part,name,x,y\n7,0,High Street,0,0\n7,0,,4,0\n7,1,,5,0\n7,1,,9,0\n8,0,Lane,0,1\n8,0,,0,5\n";
/// let roads = Dataset::from_reader(file.as_bytes(), "roads.csv", &Options::new().with_kept_columns(["name"]))?;
/// let Target::Polylines(polylines) = &roads.target else { panic!("a table is read as polylines") };
/// assert_eq!((polylines.lines.len(), roads.features.len()), (3, 2));
/// assert!(roads.features.attributes(roads.features.of(1)).eq(["High Street"]));
/// assert!(roads.crs.is_none() && roads.warnings.is_empty());
/// # Ok::<(), abreast_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dataset {
    /// The geometry.
    pub target: Target,
    /// Which record each part of the geometry is from.
    pub features: Features,
    /// The coordinate system, if the file declares one.
    pub crs: Option<Crs>,
    /// Whether the file is a map, in which z is an extra that may be dropped: GeoJSON, a Shapefile, WKT or
    /// GeoParquet.
    pub is_map: bool,
    /// What was guessed, mended or left out.
    pub warnings: Vec<Warning>,
    /// Whether the format says that edges are straight.
    pub(crate) is_drawn_straight: bool,
    pub(crate) may_be_degrees: bool,
    pub(crate) name: String,
}

/// What a file says beside its geometry.
#[derive(Clone, Default)]
pub(crate) struct About {
    pub crs: Option<Crs>,
    pub is_map: bool,
    pub has_straight_edges: bool,
    /// Whether nothing tells degrees from plain coordinates.
    pub may_be_degrees: bool,
    pub warnings: Vec<Warning>,
}

impl Dataset {
    /// Takes x and y as longitude and latitude, if the file is a map that does not say which they are: WKT, or
    /// a Shapefile with no `.prj`. Returns whether it is.
    ///
    /// # Errors
    ///
    /// If a position is then off the globe. Nothing changes in that case.
    pub fn assume_degrees(&mut self) -> Result<bool> {
        let points = match &mut self.target {
            Target::Polylines(polylines) if self.may_be_degrees => &mut polylines.vertices,
            Target::Cloud(points) if self.may_be_degrees => points,
            _ => return Ok(false),
        };
        points.take_as_degrees().map(|()| true).map_err(|e| e.in_file(&self.name))
    }

    /// Whether, on the Earth, edges are straight in longitude and latitude, as on maps, and not geodesics.
    ///
    /// It is false for GPX, tables of vertices and spherical GeoParquet, and for a map with no polygons whose
    /// edges are all so short that the two ways lie within 6 cm.
    pub fn has_straight_edges(&self) -> bool {
        self.is_drawn_straight && !has_only_short_lines(&self.target)
    }

    pub(crate) fn new(target: Target, features: Features, about: About) -> Self {
        let About { crs, is_map, has_straight_edges, may_be_degrees, warnings } = about;
        Self {
            target,
            features,
            crs,
            is_map,
            is_drawn_straight: has_straight_edges,
            warnings,
            may_be_degrees,
            name: String::new(),
        }
    }

    /// A cloud in which each row is a feature, with its kept text as the attributes.
    pub(crate) fn cloud(mut points: Points, mut about: About) -> Self {
        about.warnings.extend(Warning::no_position(points.skipped()));
        let owners = (0..points.len()).filter(|_| points.skipped() > 0).map(|point| points.row(point) as u32);
        let features = Features::new(points.rows() as usize, owners.collect(), points.take_text_by_row());
        Self::new(Target::Cloud(points), features, about)
    }
}

/// Whether there are no polygons, and each edge runs the same either way, to the six decimals that RFC 7946
/// suggests. Geodesics were never wrong on such a map, so it keeps the distances that were released.
fn has_only_short_lines(target: &Target) -> bool {
    const HALF_A_DIGIT: f64 = 0.5e-6;
    let Target::Polylines(lines) = target else { return false };
    let Some(vertices) = lines.vertices.as_2d().filter(|_| lines.polygons.is_empty()) else { return false };
    lines.segments().all(|[start, end]| {
        let [lon, lat] = [0, 1].map(|axis| (vertices[end][axis] - vertices[start][axis]).abs());
        // The gap in degrees is an eighth of the straight edge's second derivative, taken here at its worst.
        lon.to_radians() * (lon / 2.0 + 2.0 * lat) / 8.0 <= HALF_A_DIGIT
    })
}
