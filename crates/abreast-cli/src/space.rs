//! The coordinates in which the two files can be compared.

use abreast_io::{Dataset, PointReader, Space, Target};
use anyhow::{Result, bail};

use crate::advice::Input;
use crate::args::Distance;
use crate::names::{counted, name};
use crate::stderr::warn;

/// What one file says of its coordinates.
struct Declared {
    file: String,
    space: Space,
    /// The name of its coordinate system.
    crs: Option<String>,
    /// On a map, heights are optional.
    is_map: bool,
}

/// Finds the space of both files. One that does not say whether it is in degrees follows the other.
pub fn common(points: &mut PointReader<'_>, data: &mut Dataset, args: &Distance) -> Result<Space> {
    let (points_file, target_file) = (name(&args.points), name(&args.to));
    if let (Some(ours), Some(theirs)) = (points.crs(), &data.crs)
        && ours.differs_from(theirs)
    {
        bail!(
            "the coordinate systems differ: {points_file} is in {ours}, but {target_file} is in {theirs}. \
             Reproject one of them"
        );
    }
    if points.space().is_geographic() {
        data.assume_degrees().map_err(|error| Input::Target.explain(error))?;
    } else if data.target.space().is_geographic() {
        points.assume_degrees();
    }

    let mut files = [
        Declared {
            file: points_file,
            space: points.space(),
            crs: points.crs().map(ToString::to_string),
            is_map: points.is_map(),
        },
        Declared {
            file: target_file,
            space: data.target.space(),
            crs: data.crs.as_ref().map(ToString::to_string),
            is_map: data.is_map,
        },
    ];
    files.sort_by_key(|file| (file.space.is_geographic(), file.space.dimensions()));
    let [plain, rich] = files;
    if plain.space == rich.space {
        // Only seen from above does a polygon have an inside.
        let is_from_above = data.is_map && (args.planar || args.signed || args.solid);
        let space = if plain.space == Space::Xyz && is_from_above { Space::Xy } else { plain.space };
        if space == Space::Xyz && data.is_map {
            warn_if_flat(&data.target, &name(&args.to));
        }
        return Ok(space);
    } else if rich.space.is_geographic() {
        bail!("cannot mix geographic and plain coordinates: {}", why_not_mixed(&rich, &plain));
    }

    let (flat, high) = (&plain.file, &rich.file);
    if matches!(data.target, Target::Mesh(_)) {
        bail!("{high} is a mesh in 3D, but {flat} has no z");
    } else if !(args.planar || plain.is_map || rich.is_map) {
        bail!("{high} is in 3D, but {flat} has no z; give --planar to measure in x and y alone");
    } else if !(args.planar || rich.is_map) {
        warn(format_args!("{flat} has no z, so that of {high} is ignored; give --planar if that is right"));
    }
    Ok(plain.space)
}

/// Programs fill in a z of 0 where a map has no heights.
fn warn_if_flat(map: &Target, file: &str) {
    let vertices = match map {
        Target::Polylines(lines) => lines.vertices.as_3d(),
        Target::Cloud(points) => points.as_3d(),
        _ => None,
    };
    if let Some(vertices) = vertices.filter(|vertices| vertices.iter().all(|vertex| vertex[2] == 0.0)) {
        let positions = counted(vertices.len() as u64, "position");
        warn(format_args!(
            "{file}: measuring in 3D to {positions} whose z is 0; give --planar to measure in x and y alone"
        ));
    }
}

fn why_not_mixed(geographic: &Declared, plain: &Declared) -> String {
    let (degrees, other) = (&geographic.file, &plain.file);
    let system = geographic.crs.as_ref().map(|crs| format!(" in {crs}")).unwrap_or_default();
    match &plain.crs {
        Some(crs) => format!(
            "{degrees} has longitude and latitude{system}, but {other} is in {crs}. Reproject one of them; or give \
             --planar if both are in that system already"
        ),
        None => format!(
            "{degrees} has longitude and latitude{system}, but {other} has plain x and y. If those are degrees, \
             name their columns lon and lat, in the file or with --columns or --to-columns; or give --planar to \
             take both as plain"
        ),
    }
}
