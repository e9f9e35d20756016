//! Whether the target suits the options, and what to say of it.

use abreast_geo::Edges;
use abreast_io::{Dataset, Space, Target};
use anyhow::{Result, ensure};

use crate::args::{Distance, EdgeKind, Extra, Kind};
use crate::names::{counted, name};
use crate::stderr::warn;

/// Says what the target holds, and warns of what is left out.
pub fn describe(target: &Target, args: &Distance) -> String {
    let count = |count: usize, noun| counted(count as u64, noun);
    match target {
        Target::Mesh(mesh) => count(mesh.faces.last().map_or(0, |&last| last as usize + 1), "face"),
        Target::Polylines(lines) => {
            if lines.skipped_points > 0 {
                let (file, skipped) = (name(&args.to), count(lines.skipped_points, "lone point"));
                warn(format_args!(
                    "{file}: measuring to its lines, and not to its {skipped}; --as points measures to every vertex"
                ));
            }
            // A slip in one row's label cuts a line like this.
            let mut lone = lines.lines.iter().filter(|line| line.len() == 1 && lines.lines.len() > 1);
            if let Some(first) = lone.next() {
                let (file, vertex, lone) = (name(&args.to), first.start, count(1 + lone.count(), "line"));
                warn(format_args!(
                    "{file}: {lone} of a single vertex, from vertex {vertex} on, counted from 0; in a table, \
                     --to-columns line=NAME names the column that tells lines apart"
                ));
            }
            format!("{} in {}", count(lines.segments().count(), "segment"), count(lines.lines.len(), "line"))
        }
        Target::Cloud(points) => count(points.len(), "point"),
        _ => "unknown geometry".to_owned(),
    }
}

/// How the target's edges run on the Earth.
pub fn edges(data: &Dataset, space: Space, args: &Distance) -> Result<Edges> {
    Ok(match args.edges {
        Some(EdgeKind::Straight) => Edges::Straight,
        Some(EdgeKind::Geodesic) => {
            ensure!(
                space.is_geographic(),
                "--edges geodesic needs longitude and latitude, but these are plain x and y"
            );
            Edges::Geodesic
        }
        None if data.has_straight_edges() => Edges::StraightShortWay,
        None => Edges::Geodesic,
    })
}

/// Refuses the options that need lines, if the target has none.
pub fn check_lines(target: &Target, args: &Distance) -> Result<()> {
    if !matches!(target, Target::Polylines(_)) {
        let file = name(&args.to);
        ensure!(!args.with.contains(&Extra::Along), "{file}: --with along needs lines or polygons");
        ensure!(args.read_as != Some(Kind::Lines), "{file}: --as lines needs a table, or a file with lines");
    }
    Ok(())
}

/// No point has more features near it than this.
pub fn most_features(data: &Dataset) -> usize {
    match &data.target {
        Target::Cloud(points) => points.len(),
        _ => data.features.len(),
    }
}
