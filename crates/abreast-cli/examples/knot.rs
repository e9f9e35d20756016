//! Makes up a part and a scan of it: `knot.obj`, a tube tied in a trefoil, and `scan.xyz`, points on a copy
//! that is warped and has dents and bulges.
//!
//! `cargo run --release -p abreast-cli --example knot -- FOLDER SIDES POINTS`, where the tube has `SIDES` faces round it.

use std::f64::consts::TAU;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use abreast::prelude::*;
use anyhow::{Result, bail, ensure};

const TUBE_RADIUS: f64 = 4.6;

/// The point at `radius` from the tube's middle, so many turns along it and round it.
fn tube(along: f64, round: f64, radius: f64) -> DVec3 {
    let middle = |t: f64| {
        DVec3::new(t.sin() + 2.0 * (2.0 * t).sin(), t.cos() - 2.0 * (2.0 * t).cos(), -(3.0 * t).sin()) * 10.0
    };
    let t = along * TAU;
    let forward = (middle(t + 1e-4) - middle(t - 1e-4)).normalize();
    let side = forward.cross(DVec3::Z).normalize();
    let (sin, cos) = (round * TAU).sin_cos();
    middle(t) + (side * cos + forward.cross(side) * sin) * radius
}

fn write_mesh(path: &Path, sides: usize) -> Result<()> {
    let rings = 8 * sides;
    let corners = || (0..rings).flat_map(|ring| (0..sides).map(move |side| (ring, side)));
    let number = |ring, side| 1 + ring % rings * sides + side % sides;
    let mut file = BufWriter::new(File::create(path)?);
    for (ring, side) in corners() {
        let DVec3 { x, y, z } = tube(ring as f64 / rings as f64, side as f64 / sides as f64, TUBE_RADIUS);
        writeln!(file, "v {x:.3} {y:.3} {z:.3}")?;
    }
    for (i, j) in corners() {
        writeln!(
            file,
            "f {} {} {} {}",
            number(i, j),
            number(i, j + 1),
            number(i + 1, j + 1),
            number(i + 1, j)
        )?;
    }
    Ok(file.flush()?)
}

fn write_scan(path: &Path, points: usize) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut flaw = |i| (tube(random.f64(), random.f64(), TUBE_RADIUS), if i % 2 == 0 { 0.6 } else { -0.6 });
    let flaws: Vec<_> = (0..36).map(&mut flaw).collect();
    let mut file = BufWriter::new(File::create(path)?);
    for point in 0..points {
        // Steps of the golden ratio cover the tube without gaps.
        let (along, round) = (point as f64 / points as f64, point as f64 * (1.25f64.sqrt() - 0.5));
        let ideal = tube(along, round, TUBE_RADIUS);
        let bump =
            |&(centre, height): &(DVec3, f64)| height * (-(ideal - centre).length_squared() / 12.0).exp();
        let error = 0.15 * (2.0 * along * TAU).sin() + flaws.iter().map(bump).sum::<f64>();
        let DVec3 { x, y, z } = tube(along, round, TUBE_RADIUS + error);
        writeln!(file, "{x:.3} {y:.3} {z:.3}")?;
    }
    Ok(file.flush()?)
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [folder, sides, points] = &arguments[..] else { bail!("expected FOLDER SIDES POINTS") };
    let (folder, sides, points) = (Path::new(folder), sides.parse()?, points.parse()?);
    ensure!(sides >= 3, "a tube needs 3 sides or more");
    fs::create_dir_all(folder)?;
    write_mesh(&folder.join("knot.obj"), sides)?;
    write_scan(&folder.join("scan.xyz"), points)
}
