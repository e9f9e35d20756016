//! The ready-made jobs match plain loops.

use abreast::Error;
use abreast::prelude::*;
use fastrand::Rng;

use crate::{in_cube, on_lattice};

fn engines() -> impl Iterator<Item = Engine> {
    Backend::available().map(|backend| Engine::new().with_backend(backend).unwrap())
}

fn nearest<V: PlainVector>() {
    let mut rng = Rng::with_seed(8);
    for len in (0..=17).chain([500]) {
        // On a lattice, ties are common.
        let (point, mut candidates) = (V::zero(), vec![V::splat(Float::constant(f64::NAN)); len]);
        candidates.iter_mut().skip(1).for_each(|candidate| *candidate = on_lattice(&mut rng, 3));
        let squares =
            candidates.iter().map(|candidate| candidate.distance_squared(point)).enumerate().skip(1);
        let expected = squares.reduce(|best, next| if next.1 < best.1 { next } else { best });
        for engine in engines() {
            assert_eq!(jobs::nearest_point(point, &candidates, engine), Ok(expected), "{engine:?}");
        }
    }
}

#[test]
fn nearest_point_is_the_first_of_the_nearest_and_never_nan() {
    nearest::<Vec3>();
    nearest::<DVec2>();
}

#[test]
fn all_within_a_radius_are_listed_in_order() {
    let mut rng = Rng::with_seed(9);
    let points: Vec<Vec2> = (0..300).map(|_| on_lattice(&mut rng, 6)).collect();
    let expected: Vec<_> = (0..300).filter(|&at| points[at as usize].length() <= 5.0).collect();
    for engine in engines() {
        assert_eq!(batch::within_radius(&points, Vec2::ZERO, 5.0).on(engine).indices().unwrap(), expected);
    }
}

fn assert_matrix<V: PlainVector>(rows: usize, columns: usize, engine: Engine) {
    let mut rng = Rng::with_seed(10);
    let [rows, columns] = [rows, columns].map(|len| (0..len).map(|_| in_cube(&mut rng)).collect::<Vec<V>>());
    let mut matrix = vec![Float::infinity(); rows.len() * columns.len()];
    jobs::distance_matrix(&rows, &columns, &mut matrix, engine).unwrap();
    let expected =
        rows.iter().flat_map(|&row| columns.iter().map(move |&column| query::distance(row, column)));
    assert!(matrix.into_iter().eq(expected), "{} by {} on {engine:?}", rows.len(), columns.len());
}

#[test]
fn the_distance_matrix_has_the_bits_of_each_distance() {
    for engine in engines() {
        for (rows, columns) in [(0, 0), (0, 5), (5, 0), (1, 1), (9, 17), (3, 2_051)] {
            assert_matrix::<Vec3>(rows, columns, engine);
            assert_matrix::<DVec2>(rows, columns, engine);
        }
    }
    // Enough for threads, and for a second tile.
    assert_matrix::<Vec3>(385, 1_367, Engine::new());
}

#[test]
fn a_matrix_of_the_wrong_size_is_left_as_it_is() {
    let mut matrix = [7.0; 5];
    let error = jobs::distance_matrix(&vec![Vec3::X; 2], &vec![Vec3::Y; 3], &mut matrix, Engine::new());
    assert!(matches!(error, Err(Error::LengthMismatch { expected: 6, found: 5, .. })));
    assert_eq!(matrix, [7.0; 5]);
}
