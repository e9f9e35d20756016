//! Published models and maps, against independent answers and brute force.

use abreast::index::{PolygonIndex, SegmentIndex};
use abreast::prelude::*;
use abreast_io::{Options, Polylines, Target};
use abreast_tests::index::scenes::{Model, jitter, vector, vectors};
use abreast_tests::real_data;
use fastrand::Rng;

use crate::rays::escapes;
use crate::{engines, mesh, signs, sized};

fn open(file: &str) -> Target {
    Target::open(real_data(&format!("data/{file}")), &Options::new()).unwrap()
}

fn model(file: &str) -> Model {
    let Target::Mesh(mesh) = open(file) else { panic!("{file} is a mesh") };
    Model { vertices: mesh.vertices.into_iter().map(DVec3::from).collect(), triangles: mesh.triangles }
}

fn lines<V: PlainVector>(map: &Polylines) -> Vec<Vec<V>> {
    let vertices = map.vertices.as_2d().unwrap();
    let place = |&[x, y]: &[f64; 2]| vector(DVec3::new(x, y, 0.0));
    map.lines.iter().map(|line| vertices[line.clone()].iter().map(place).collect()).collect()
}

fn map(file: &str) -> Polylines {
    let Target::Polylines(map) = open(file) else { panic!("{file} is a map") };
    map
}

/// The points of a table of answers, and their distances, negative where it says that they are inside.
fn answers(name: &str, dimensions: usize) -> (Vec<DVec3>, Vec<f64>) {
    let table = std::fs::read_to_string(real_data(&format!("answers/{name}.csv"))).unwrap();
    let row = |line: &str| {
        let cells: Vec<f64> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
        let sign = if cells.get(dimensions + 1) == Some(&1.0) { -1.0 } else { 1.0 };
        (DVec3::from_fn(|axis| if axis < dimensions { cells[axis] } else { 0.0 }), sign * cells[dimensions])
    };
    table.lines().skip(1).map(row).unzip()
}

fn assert_close<T: Scalar>(name: &str, got: impl IntoIterator<Item = T>, expected: &[f64], tolerance: f64) {
    let got: Vec<_> = got.into_iter().map(|number| number.to_f64()).collect();
    assert_eq!((got.len(), expected.len()), (2000, 2000));
    for (row, (got, expected)) in got.iter().zip(expected).enumerate() {
        let is_right = (got - expected).abs() <= tolerance && (*got < 0.0) == (*expected < 0.0);
        assert!(is_right, "{name}, row {row}: {got} is not {expected}");
    }
}

fn check_mesh_answers<T: Scalar>(epsilon: f64) {
    for (name, file) in [("bunny", "stanford-bunny.obj"), ("fandisk", "fandisk.obj"), ("spot", "spot.obj")] {
        let (model, (points, expected)) = (model(file), answers(name, 3));
        let largest = model.vertices.iter().map(|at| at.abs().max_element()).fold(0.0, f64::max);
        let signed = mesh::<T>(&model).signed_distance(&vectors::<Vector3<T>>(&points)[..]).to_vec().unwrap();
        // The bunny has holes, and its table no signs.
        let got = signed.into_iter().map(|distance| if name == "bunny" { distance.abs() } else { distance });
        assert_close(name, got, &expected, 4.0 * epsilon * largest);
    }
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn mesh_distances_and_signs_match_the_answers() {
    check_mesh_answers::<f64>(f64::EPSILON);
    check_mesh_answers::<f32>(f32::EPSILON.into());
}

fn check_coastline<V: PlainVector>(epsilon: f64) {
    let index = SegmentIndex::<V>::from_polylines(lines::<V>(&map("ne_50m_coastline.geojson"))).unwrap();
    let (points, expected) = answers("coastline", 2);
    let points = &vectors::<V>(&points)[..];
    let found = index.nearest(points).to_vec().unwrap();
    assert_close("coastline", found.iter().map(|found| found.distance), &expected, epsilon * 180.0);

    for (&point, found) in points.iter().zip(&found).step_by(sized(100, 1)) {
        let all = batch::point_segment(point, index.elements()).distance_squared();
        assert_eq!(
            all.argmin().unwrap(),
            Some((found.element as usize, found.distance_squared)),
            "{point:?}"
        );
    }
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn the_coastline_matches_the_answers_and_brute_force() {
    check_coastline::<DVec3>(f64::EPSILON);
    check_coastline::<Vec2>(f32::EPSILON.into());
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn no_ray_escapes_spot() {
    let (spot, (points, distances)) = (model("spot.obj"), answers("spot", 3));
    let (single, double) = (mesh::<f32>(&spot), mesh::<f64>(&spot));
    for (&inside, _) in points.iter().zip(distances).filter(|row| row.1 < 0.0).take(sized(1, 20)) {
        assert_eq!((escapes(&single, inside.cast()), escapes(&double, inside)), (0, 0), "from {inside:?}");
    }
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn scans_and_unwelded_parts_match_the_sum_of_solid_angles() {
    let rng = &mut Rng::with_seed(1);
    for file in [
        "ADIS16480-ascii.stl",
        "angle_block-binary.stl",
        "featuretype-binary.stl",
        "bunny-res2-ascii.ply",
        "cycloidal-binary.ply",
        "stanford-bunny.obj",
    ] {
        let model = model(file);
        let index = mesh::<f32>(&model);
        let size = f64::from(index.bounds().unwrap().size().max_element());
        let near =
            |reach: f64| model.vertices[rng.usize(..model.vertices.len())] + jitter(rng) * (size * reach);
        let points: Vec<_> = [0.002, 0.02, 0.2].into_iter().cycle().take(sized(24, 200)).map(near).collect();
        signs::check(file, &index, &points);
        if !cfg!(debug_assertions) {
            signs::check(file, &mesh::<f64>(&model), &points);
        }
    }
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn countries_hold_their_land_and_no_sea() {
    let world = map("ne_110m_admin_0_countries.geojson");
    let rings = lines::<Vec2>(&world);
    let land = PolygonIndex::from_polygons(world.polygons.iter().map(|range| &rings[range.clone()])).unwrap();
    // Paris, Lesotho (a hole in South Africa), Antarctica, and then the Atlantic and the Caspian Sea.
    let places = [[2.35, 48.85], [28.2, -29.5], [0.0, -85.0], [-30.0, 30.0], [51.0, 42.0]].map(Vec2::from);
    for engine in engines() {
        assert_eq!(land.contains(&places[..]).on(engine).to_vec().unwrap(), [true, true, true, false, false]);
    }
}
