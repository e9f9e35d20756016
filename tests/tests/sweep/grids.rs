//! Baked grids.

use abreast::index::{MeshIndex, PolygonIndex};
use abreast::prelude::*;
use abreast_physics::sdf::{self, DistanceGrid, Field};
use fastrand::Rng;

use crate::fields::assert_gradient_is_the_slope;
use crate::{engines, refusal, star, within};

pub fn octahedron() -> MeshIndex<f64> {
    let corners = [DVec3::X, DVec3::Y, -DVec3::X, -DVec3::Y, DVec3::Z, -DVec3::Z].map(|corner| corner * 2.0);
    let faces: Vec<_> = (0..4).flat_map(|at| [[at, (at + 1) % 4, 4], [(at + 1) % 4, at, 5]]).collect();
    MeshIndex::new(&corners, &faces).unwrap()
}

#[test]
fn a_baked_mesh_is_within_half_a_diagonal_and_errs_short_beyond() {
    let (mesh, mut rng) = (octahedron(), Rng::with_seed(1));
    let grid = DistanceGrid::from_mesh(&mesh, 0.3, 0.5).unwrap();
    let (bounds, field) = (grid.bounds(), Field::from(grid));
    let points: Vec<DVec3> = (0..1001).map(|_| within(&mut rng, 4.0)).collect();
    let samples: Vec<_> = points.iter().map(|&point| field.sample(point)).collect();

    let exact = mesh.signed_distance(&points).to_vec().unwrap();
    for ((&point, sample), exact) in points.iter().zip(&samples).zip(exact) {
        let excess = sample.distance - exact;
        assert!(
            if bounds.contains(point) { excess.abs() } else { excess } <= 0.15 * 3f64.sqrt(),
            "{point:?}"
        );
        assert!(sample.distance >= query::point_aabb(point, bounds).distance || bounds.contains(point));
    }
    for engine in engines() {
        assert_eq!(sdf::batch::sample(&field, &points).on(engine).to_vec().unwrap(), samples);
    }
    assert_gradient_is_the_slope(&field, &mut rng);
}

#[test]
fn a_baked_polygon_keeps_its_hole() {
    let mut rng = Rng::with_seed(2);
    let hole = star(&mut rng, 5).iter().map(|&vertex| vertex * 0.25).collect();
    let polygon = PolygonIndex::new([star(&mut rng, 30), hole]).unwrap();
    // More nodes than are baked at a time.
    let field = Field::from(DistanceGrid::from_polygons(&polygon, 0.03, 1.5).unwrap());
    let points: Vec<Vec2> = (0..500).map(|_| within(&mut rng, 2.5)).collect();
    for (&point, exact) in points.iter().zip(polygon.signed_distance(&points).to_vec().unwrap()) {
        assert!((field.sample(point).distance - exact).abs() <= 0.015 * 2f32.sqrt(), "{point:?}");
    }
    assert!(field.sample(Vec2::ZERO).distance > 0.0);
}

#[test]
fn bounds_that_cut_the_solid_leave_the_field_continuous() {
    let ground = Field::half_space(Plane::new(DVec2::ZERO, DVec2::new(1.0, 2.0))).unwrap();
    let grid = DistanceGrid::bake(Aabb::around(DVec2::ZERO, DVec2::ONE), 0.5, |nodes, distances| {
        sdf::batch::sample(&ground, nodes).distance().write(distances)
    });
    let (field, mut rng) = (Field::from(grid.unwrap()), Rng::with_seed(3));
    for _ in 0..2000 {
        let (point, step) = (within::<DVec2>(&mut rng, 1.5), within(&mut rng, 0.1));
        let change = field.sample(point + step).distance - field.sample(point).distance;
        assert!(change.abs() <= field.greatest_change(step) + 1e-12);
    }
    assert_gradient_is_the_slope(&field, &mut rng);
}

#[test]
fn huge_or_invalid_grids_are_refused_before_baking() {
    let mesh = octahedron();
    for cell_size in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e-3, 1e-9, 1e-300] {
        assert!(refusal(DistanceGrid::from_mesh(&mesh, cell_size, 0.0)).contains("cell size"), "{cell_size}");
    }
    assert!(refusal(DistanceGrid::from_mesh(&mesh, 1.0, -1.0)).contains("margin"));
    assert!(
        refusal(DistanceGrid::from_mesh(&MeshIndex::new(&[DVec3::X], &[]).unwrap(), 1.0, 1.0))
            .contains("empty")
    );
    assert!(
        refusal(DistanceGrid::bake(Aabb::new(Vec2::ONE, Vec2::ZERO), 1.0, |_, _| Ok(()))).contains("bounds")
    );
    assert!(
        refusal(DistanceGrid::bake(Aabb::new(Vec2::ZERO, Vec2::ONE), 1.0, |_, _| Ok(())))
            .contains("baked distances")
    );
}

#[test]
fn extreme_points_index_nothing_out_of_range() {
    let field = Field::from(DistanceGrid::from_mesh(&octahedron(), 1.0, 0.0).unwrap());
    for far in [f64::NAN, f64::INFINITY, f64::MIN / 4.0, f64::MAX / 4.0, 2.0] {
        assert_eq!(field.sample(DVec3::splat(far)).distance > 0.0, far.is_finite());
    }
}
