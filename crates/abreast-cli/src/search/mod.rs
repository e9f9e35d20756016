//! From a target to something that finds its nearest point.

mod flat;
mod globe;

use abreast::prelude::*;
use abreast_io::{Points, Space, Target};
use anyhow::{Result, bail};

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
    const MISS: Self = Self { distance: f64::INFINITY, point: [0.0; 3], element: u32::MAX };

    fn new(distance: f64, point: impl Vector<Float = f64>, element: u32) -> Self {
        Self { distance, point: [0, 1, 2].map(|axis| point.component(axis)), element }
    }

    pub fn is_found(&self) -> bool {
        self.distance.is_finite()
    }

    /// Negates the distance if the point is inside. On the boundary it stays 0, not -0.
    fn signed(self, is_inside: bool) -> Self {
        Self { distance: if is_inside { 0.0 - self.distance } else { self.distance }, ..self }
    }
}

/// A target, ready for queries. It gives a hit for each point, in order.
pub type Search = Box<dyn Fn(&Points) -> Result<Vec<Hit>>>;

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

pub fn build(target: Target, settings: Settings) -> Result<Search> {
    if let Some(reason) = why_no_inside(&target, settings.space).filter(|_| settings.signed) {
        bail!("--signed needs an inside, but {reason}");
    }
    match (target, settings.space) {
        (Target::Mesh(mesh), _) => flat::mesh(mesh, settings),
        (Target::Polylines(lines), Space::Xy) if settings.signed => flat::polygons(&lines, settings),
        (Target::Polylines(lines), Space::Xy) => flat::lines::<DVec2>(&lines, settings),
        (Target::Polylines(lines), Space::Xyz) => flat::lines::<DVec3>(&lines, settings),
        (Target::Polylines(lines), Space::LonLat) => globe::lines(&lines, settings),
        (Target::Cloud(points), Space::Xy) => flat::cloud::<DVec2>(&points, settings),
        (Target::Cloud(points), Space::Xyz) => flat::cloud::<DVec3>(&points, settings),
        (Target::Cloud(points), Space::LonLat) => globe::cloud(&points, settings),
        _ => bail!("this kind of target cannot be searched"),
    }
}

fn why_no_inside(target: &Target, space: Space) -> Option<&'static str> {
    match target {
        Target::Polylines(_) if space == Space::Xyz => Some("lines in 3D have none"),
        Target::Polylines(lines) if !lines.is_polygons() && !lines.is_closed() => {
            Some("not every line is a ring: one that ends where it starts")
        }
        Target::Cloud(_) => Some("a cloud of points has none"),
        _ => None,
    }
}

/// The space that both files can be measured in.
pub fn common_space(points: Space, target: &Target, args: &Distance) -> Result<Space> {
    let mut files = [(points, input::name(&args.points)), (target.space(), input::name(&args.to))];
    files.sort_by_key(|(space, _)| (space.is_geographic(), space.dimensions()));
    let [(plain, plain_file), (rich, rich_file)] = files;
    if plain == rich {
        Ok(plain)
    } else if rich.is_geographic() {
        bail!(
            "cannot mix geographic and plain coordinates: {rich_file} has longitude and latitude, but \
             {plain_file} has plain x and y. If those are degrees, name their columns lon and lat; or give \
             --planar to take both as plain"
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
