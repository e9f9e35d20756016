//! From a target to something that finds its nearest point.

mod flat;

use abreast::Engine;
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
    pub const MISS: Self = Self { distance: f64::INFINITY, point: [0.0; 3], element: u32::MAX };

    pub fn is_found(&self) -> bool {
        self.distance.is_finite()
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
}

pub fn build(target: Target, settings: Settings) -> Result<Box<dyn Search>> {
    use abreast::math::{DVec2, DVec3};
    Ok(match (target, settings.space) {
        (Target::Polylines(lines), Space::Xy) => Box::new(flat::Lines::<DVec2>::new(&lines, settings)),
        (Target::Polylines(lines), Space::Xyz) => Box::new(flat::Lines::<DVec3>::new(&lines, settings)),
        (Target::Polylines(_), _) => bail!("longitude and latitude need --planar"),
        _ => bail!("the target must be lines"),
    })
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
            format!("{} in {}", count(lines.segments().count(), "segment"), count(lines.lines.len(), "line"))
        }
        Target::Cloud(points) => count(points.len(), "point"),
        _ => "unknown geometry".to_owned(),
    }
}
