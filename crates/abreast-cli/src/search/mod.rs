//! From a target to something that finds its nearest point.

mod flat;
mod globe;

use std::ops::Range;

use abreast::Engine;
use abreast_io::{Points, Polylines, Space, Target};
use anyhow::{Result, bail};

use self::globe::Globe;
use crate::args::Distance;
use crate::summary::counted;
use crate::{input, tell};

/// The part of the target that is nearest to one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Infinite if the target is out of reach.
    pub distance: f64,
    /// In two dimensions, z is 0.
    pub point: [f64; 3],
    /// The file's own face, segment or point.
    pub element: u32,
}

impl Hit {
    pub const MISS: Self = Self { distance: f64::INFINITY, point: [0.0; 3], element: u32::MAX };

    pub fn is_found(&self) -> bool {
        self.distance.is_finite()
    }

    /// Negates the distance if the point is inside. On the boundary it stays 0, not -0.
    fn signed(self, is_inside: bool) -> Self {
        Self { distance: if is_inside { 0.0 - self.distance } else { self.distance }, ..self }
    }
}

/// A target, ready for queries.
pub trait Search {
    /// A hit for each point, in order.
    fn nearest(&self, points: &Points) -> Result<Vec<Hit>>;
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub engine: Engine,
    /// The space that distances are measured in.
    pub space: Space,
    /// The greatest distance that counts as a hit.
    pub reach: f64,
    /// Whether distances inside the target are negative.
    pub signed: bool,
}

pub fn build(target: Target, settings: Settings) -> Result<Box<dyn Search>> {
    use abreast::math::{DVec2, DVec3};
    let polygons = match &target {
        _ if !settings.signed => None,
        Target::Polylines(lines) if settings.space.is_geographic() => Some(polygons(lines)?),
        _ => bail!("--signed needs polygons in longitude and latitude"),
    };
    Ok(match (target, settings.space) {
        (Target::Polylines(lines), Space::Xy) => Box::new(flat::Lines::<DVec2>::new(&lines, settings)),
        (Target::Polylines(lines), Space::Xyz) => Box::new(flat::Lines::<DVec3>::new(&lines, settings)),
        (Target::Polylines(lines), _) => Box::new(Globe::of_lines(&lines, polygons.as_deref(), settings)?),
        (Target::Cloud(points), Space::LonLat) => Box::new(Globe::of_cloud(&points, settings)?),
        _ => bail!("the target must be lines"),
    })
}

/// The lines that bound each polygon. Closed lines of no declared polygon all bound one.
fn polygons(lines: &Polylines) -> Result<Vec<Range<usize>>> {
    if lines.is_polygons() {
        Ok(lines.polygons.clone())
    } else if lines.is_closed() {
        Ok(Vec::from_iter(Some(0..lines.lines.len())))
    } else {
        bail!("--signed needs an inside, but not every line is a ring: one that ends where it starts")
    }
}

/// The space that both files can be measured in.
pub fn common_space(points: Space, target: &Target, args: &Distance) -> Result<Space> {
    let mut files = [(points, input::name(&args.points)), (target.space(), input::name(&args.to))];
    files.sort_by_key(|(space, _)| (space.is_geographic(), space.dimension()));
    let [(plain, plain_file), (rich, rich_file)] = files;
    if plain == rich {
        Ok(plain)
    } else if rich.is_geographic() {
        bail!(
            "cannot mix geographic and plain coordinates: {rich_file} has longitude and latitude, but \
             {plain_file} has x and y; name its columns lon and lat, or give --planar to take both as plain"
        )
    } else if matches!(target, Target::Mesh(_)) {
        bail!("{rich_file} is a mesh in 3D, but {plain_file} has no z")
    } else if args.planar {
        tell(format_args!("warning: {plain_file} has no z, so that of {rich_file} is ignored"));
        Ok(plain)
    } else {
        bail!("{rich_file} is in 3D, but {plain_file} has no z; give --planar to measure in x and y alone")
    }
}

/// Says what the target holds, and warns of what is left out.
pub fn describe(target: &Target, args: &Distance) -> String {
    let count = |count: usize, noun| counted(count as u64, noun);
    match target {
        Target::Mesh(mesh) => count(mesh.faces.last().map_or(0, |&last| last as usize + 1), "face"),
        Target::Polylines(lines) => {
            if lines.skipped_points > 0 {
                let (file, skipped) = (input::name(&args.to), count(lines.skipped_points, "lone point"));
                tell(format_args!("warning: {file}: measuring to its lines, and not to its {skipped}"));
            }
            // A slip in one row's label cuts a line like this.
            if let Some(lone) = lines.lines.iter().find(|line| line.len() == 1 && lines.lines.len() > 1) {
                let (file, vertex) = (input::name(&args.to), lone.start);
                tell(format_args!("warning: {file}: vertex {vertex}, counted from 0, is a line by itself"));
            }
            format!("{} in {}", count(lines.segments().count(), "segment"), count(lines.lines.len(), "line"))
        }
        Target::Cloud(points) => count(points.len(), "point"),
        _ => "unknown geometry".to_owned(),
    }
}
