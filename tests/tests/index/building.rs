//! What an index accepts, refuses and costs.

use abreast::Error;
use abreast::index::{MeshIndex, Neighbors, PointIndex, PolygonIndex, SegmentIndex};
use abreast::prelude::*;
use abreast_tests::index::scenes::{Model, jitter, vectors};
use fastrand::Rng;

use crate::{engines, mesh, sized, wires};

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(MeshIndex<f64>, SegmentIndex, PointIndex, PolygonIndex, jobs::Route<Vec3>)>();
};

fn not_finite<T>(result: Result<T, Error>) -> Option<usize> {
    if let Err(Error::NotFinite { index, .. }) = result { Some(index) } else { None }
}

#[test]
fn errors_name_the_first_vertex_that_is_not_finite() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let mut vertices = [Vec3::ONE; 30];
        (vertices[13].y, vertices[20].x) = (bad, bad);
        assert_eq!(not_finite(MeshIndex::new(&vertices[..], &[[0, 1, 2]])), Some(13));
        assert_eq!(not_finite(PointIndex::new(&vertices[..])), Some(13));

        let flat = vertices.map(Vec3::truncate);
        assert_eq!(not_finite(SegmentIndex::from_polylines(flat.chunks(5))), Some(13));
        assert_eq!(not_finite(PolygonIndex::new(flat.chunks(5))), Some(13));
        assert_eq!(not_finite(jobs::Route::new(&flat)), Some(13));
        assert_eq!(not_finite(SegmentIndex::new(&flat.map(|end| Segment::new(Vec2::X, end))[..])), Some(13));
    }
}

#[test]
fn errors_name_the_first_index_out_of_range() {
    let error = MeshIndex::new(&[Vec3::ONE; 4][..], &[[0, 1, 3], [0, 4, 9], [u32::MAX; 3]]).unwrap_err();
    assert!(matches!(error, Error::IndexOutOfRange { position: 1, index: 4, len: 4, .. }), "{error}");
}

#[test]
fn a_refused_refit_changes_nothing() {
    let mut cube = mesh::<f32>(&Model::cube(1));
    let mut vertices = [Vec3::ZERO; 8];
    assert!(matches!(cube.refit(&vertices[1..]), Err(Error::LengthMismatch { expected: 8, found: 7, .. })));
    vertices[6].z = f32::NAN;
    assert_eq!(not_finite(cube.refit(&vertices[..])), Some(6));
    assert_eq!(cube.signed_distance(&[Vec3::ZERO][..]).to_vec().unwrap(), [-1.0]);

    let mut road = SegmentIndex::from_polylines([&[Vec2::ZERO, Vec2::X][..]]).unwrap();
    assert!(matches!(road.refit_polylines([&[Vec2::Y; 3][..]]), Err(Error::LengthMismatch { .. })));
    assert_eq!(road.nearest_one(Vec2::Y, 9.0).unwrap().distance, 1.0);
    road.refit_polylines([&[Vec2::Y; 2][..]]).unwrap();
    assert_eq!(road.nearest_one(Vec2::Y, 9.0).unwrap().distance, 0.0);
}

#[test]
fn no_segment_joins_one_polyline_to_the_next() {
    let lines = [&[Vec2::ZERO, Vec2::X][..], &[], &[Vec2::Y], &[Vec2::ONE, Vec2::X]];
    let expected = [(Vec2::ZERO, Vec2::X), (Vec2::Y, Vec2::Y), (Vec2::ONE, Vec2::X)];
    let index = SegmentIndex::from_polylines(lines).unwrap();
    assert_eq!(index.elements(), expected.map(|(start, end)| Segment::new(start, end)));
}

#[test]
fn an_empty_index_finds_nothing() {
    let (empty, points) = (mesh::<f32>(&Model::default()), &[Vec3::ZERO; 9][..]);
    let rays = &[Ray::new(Vec3::ZERO, Vec3::X); 9][..];
    assert!(empty.is_empty() && empty.bounds().is_none());
    assert_eq!(empty.nearest_one(points[0], f32::INFINITY), None);
    assert_eq!(empty.first_hit_one(rays[0], f32::INFINITY), None);
    for engine in engines() {
        assert!(empty.nearest(points).on(engine).to_vec().unwrap().iter().all(|found| !found.is_some()));
        assert!(empty.first_hit(rays).on(engine).to_vec().unwrap().iter().all(|found| !found.is_some()));
        assert_eq!(empty.signed_distance(points).on(engine).to_vec().unwrap(), [f32::INFINITY; 9]);
        assert_eq!(empty.contains(points).on(engine).to_vec().unwrap(), [false; 9]);
        let mut neighbors = Neighbors::new();
        empty.k_nearest(points, 3, &mut neighbors, engine).unwrap();
        assert_eq!(neighbors.offsets(), [0; 10]);
    }
}

#[test]
fn an_empty_batch_gives_no_results() {
    let (cube, points) = (mesh::<f32>(&Model::cube(1)), &[Vec3::ZERO; 0][..]);
    assert!(cube.nearest(points).to_vec().unwrap().is_empty());
    let mut neighbors = Neighbors::new();
    cube.k_nearest(points, 3, &mut neighbors, Engine::new()).unwrap();
    assert!(neighbors.is_empty());
}

/// A search that visited every copy would make this run for hours.
#[test]
fn among_many_duplicates_the_first_are_found() {
    let (copies, rng) = (sized(5_000, 1_000_000), &mut Rng::with_seed(1));
    let points: Vec<_> = (0..copies / 10).map(|_| jitter(rng)).collect();
    let points = &vectors::<Vec3>(&points)[..];

    let stack = MeshIndex::new(&[Vec3::X, Vec3::Y, Vec3::Z][..], &vec![[0, 1, 2]; copies]).unwrap();
    assert!(stack.nearest(points).to_vec().unwrap().iter().all(|found| found.element == 0));
    let rays: Vec<_> = points.iter().map(|point| Ray::new(Vec3::ZERO, point.abs())).collect();
    assert!(stack.first_hit(&rays[..]).to_vec().unwrap().iter().all(|found| found.element == 0));

    let two_places: Vec<_> = (0..copies).map(|copy| [Vec3::X, -Vec3::X][copy % 2]).collect();
    let mut neighbors = Neighbors::new();
    PointIndex::new(&two_places[..]).unwrap().k_nearest(points, 3, &mut neighbors, Engine::new()).unwrap();
    for (point, list) in points.iter().zip(neighbors.iter()).filter(|(point, _)| point.x.abs() > 1e-3) {
        let first = u32::from(point.x < 0.0);
        assert!(list.iter().map(|near| near.element).eq([first, first + 2, first + 4]), "{list:?}");
    }
}

#[test]
fn a_mesh_takes_at_most_200_bytes_a_triangle_and_25_an_open_edge() {
    let welded = Model::blob(sized(12, 80) as u32);
    let rng = &mut Rng::with_seed(2);
    let soup = Model::loose(welded.corners()).moved(|at| at + jitter(rng) * 1e-4);
    for model in [welded, soup] {
        let index = mesh::<f32>(&model);
        assert!(index.memory() <= 200 * index.len(), "{} bytes before any inside test", index.memory());
        assert_eq!(index.contains(&[Vec3::ZERO][..]).to_vec().unwrap(), [true]);
        let mut copy = None;
        let held = allocation_counter::measure(|| copy = Some(index.clone())).bytes_current as usize;
        assert!(
            held <= 200 * index.len() + 25 * index.open_edges(),
            "{held} bytes for {} triangles",
            index.len()
        );
        assert!(index.memory().abs_diff(held) < held / 100, "{} reported, {held} held", index.memory());
    }
}

#[test]
fn single_queries_allocate_nothing() {
    let (blob, walls) = (mesh::<f32>(&Model::blob(4)), wires::<Vec2>(&Model::blob(4)));
    let allocations = allocation_counter::measure(|| {
        assert!(blob.nearest_one(Vec3::ONE, f32::INFINITY).is_some());
        assert!(blob.first_hit_one(Ray::new(Vec3::ZERO, Vec3::ONE), f32::INFINITY).is_some());
        assert!(walls.first_touch_one(Sphere::new(Vec2::X * 5.0, 0.5), Vec2::X * -9.0).is_some());
    });
    assert_eq!(allocations.count_total, 0);
}
