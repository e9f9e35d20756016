//! Aligns a scan with its CAD mesh by iterated closest points (ICP), from point to plane.

use abreast::prelude::*;
use abreast_io::{Options, Target};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../samples");

/// Points further from the mesh than this are taken for clutter.
const REACH: f64 = 2.0;

/// Moves the points by the small turn and shift that bring them nearest to the planes of their nearest
/// triangles. It gives the root mean square of their distances before.
fn step(mesh: &MeshIndex<f64>, points: &mut [DVec3]) -> Result<f64, abreast::Error> {
    let nearest = mesh.with_normals(mesh.nearest_within(&*points, REACH)).to_vec()?;

    // The normal equations of least squares, with the right-hand side as a last column.
    let (mut equations, mut squares, mut count) = ([[0.0; 7]; 6], 0.0, 0.0);
    for (&point, found) in points.iter().zip(&nearest).filter(|(_, found)| found.is_some()) {
        let (normal, lever) = (found.normal, point.cross(found.normal));
        let row =
            [lever.x, lever.y, lever.z, normal.x, normal.y, normal.z, (found.point - point).dot(normal)];
        for (equation, weight) in equations.iter_mut().zip(row) {
            equation.iter_mut().zip(row).for_each(|(sum, term)| *sum += weight * term);
        }
        (squares, count) = (squares + found.distance_squared, count + 1.0);
    }

    let [a, b, c, x, y, z] = solve(equations);
    let (turn, shift) = (DQuat::from_scaled_axis(DVec3::new(a, b, c)), DVec3::new(x, y, z));
    points.iter_mut().for_each(|point| *point = turn * *point + shift);
    Ok(f64::sqrt(squares / count))
}

/// Gauss-Jordan elimination. Normal equations need no pivoting.
fn solve(mut equations: [[f64; 7]; 6]) -> [f64; 6] {
    for column in 0..6 {
        let pivot = equations[column].map(|term| term / equations[column][column]);
        for equation in &mut equations {
            *equation = std::array::from_fn(|at| equation[at] - equation[column] * pivot[at]);
        }
        equations[column] = pivot;
    }
    equations.map(|equation| equation[6])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Target::Mesh(design) = Target::open(format!("{SAMPLES}/knot.obj"), &Options::new())? else {
        return Err("the design has no faces".into());
    };
    let mesh = MeshIndex::new(&design.vertices, &design.triangles)?;

    // A scan of the part, made where it lay a little askew.
    let truth: Vec<_> =
        mesh.elements().iter().step_by(11).map(|face| face.at(DVec3::splat(1.0 / 3.0))).collect();
    let askew = DQuat::from_scaled_axis(DVec3::new(0.02, -0.03, 0.01));
    let mut scan: Vec<_> = truth.iter().map(|&point| askew * point + DVec3::new(0.3, 0.1, -0.2)).collect();

    for round in 0..6 {
        println!("round {round}: {:.6} off", step(&mesh, &mut scan)?);
    }
    assert_eq!(batch::distance(&scan, &truth).less_than(1e-6).count()?, scan.len());
    Ok(())
}
