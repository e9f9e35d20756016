//! Compares a scan with its CAD mesh: how much is out of tolerance, and on which face the worst point lies.

use abreast::prelude::*;
use abreast_io::{Options, Points, Target};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../samples");
const TOLERANCE: f64 = 0.25;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scan = Points::open(format!("{SAMPLES}/scan.xyz"), &Options::new())?;
    let points = scan.as_3d().ok_or("the scan has no z")?;
    let Target::Mesh(design) = Target::open(format!("{SAMPLES}/knot.obj"), &Options::new())? else {
        return Err("the design has no faces".into());
    };

    // Search once, and keep the results as columns to ask several things of them.
    let mesh = MeshIndex::new(&design.vertices, &design.triangles)?;
    let found = mesh.signed_nearest(points).to_soa()?;
    let errors = || batch::of(&found).distance();

    let (dents, bulges) =
        (errors().less_than(-TOLERANCE).count()?, errors().greater_than(TOLERANCE).count()?);
    let (worst, error) = errors().abs().argmax()?.ok_or("the scan is empty")?;
    let triangle = found.get(worst).ok_or("no such point")?.element as usize;
    println!("of {} points, {dents} are too low and {bulges} too high", points.len());
    println!("point {worst} is {error:.3} off face {}", design.faces[triangle]);

    // Trying every triangle gives the same.
    let each = batch::point_triangle(DVec3::from(points[worst]), mesh.elements()).distance();
    assert_eq!(each.argmin()?, Some((triangle, error)));
    assert!(dents > 0 && bulges > 0);
    Ok(())
}
