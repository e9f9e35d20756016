//! The inside of polygons, against integer arithmetic.

use abreast::index::PolygonIndex;
use abreast::prelude::*;
use fastrand::Rng;

use crate::{engines, sized};

type Ring = Vec<[i32; 2]>;

fn place([x, y]: [i32; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

fn places(rings: &[Ring]) -> Vec<Vec<Vec2>> {
    rings.iter().map(|ring| ring.iter().copied().map(place).collect()).collect()
}

/// Whether the point is on an edge, or a ray straight up from it crosses an odd number.
fn holds(rings: &[Ring], [x, y]: [i32; 2]) -> bool {
    let mut inside = false;
    for (a, b) in rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1))) {
        let ([ax, ay], [bx, by]) = ([a[0] - x, a[1] - y], [b[0] - x, b[1] - y]);
        let turn = ax * by - ay * bx;
        if turn == 0 && ax * bx + ay * by <= 0 {
            return true;
        }
        inside ^= (ax < 0) != (bx < 0) && (turn > 0) == (bx < 0);
    }
    inside
}

fn check(index: &PolygonIndex, holds: impl Fn([i32; 2]) -> bool) {
    let grid: Vec<_> = (-11..=11).flat_map(|x| (-11..=11).map(move |y| [x, y])).collect();
    let points = &grid.iter().copied().map(place).collect::<Vec<_>>()[..];
    let nearest = index.nearest(points).to_vec().unwrap();
    for engine in engines() {
        let inside = index.contains(points).on(engine).to_vec().unwrap();
        let signed = index.signed_distance(points).on(engine).to_vec().unwrap();
        for (at, &point) in grid.iter().enumerate() {
            assert_eq!(inside[at], holds(point), "{point:?} in {:?}, {engine:?}", index.elements());
            assert_eq!(signed[at], nearest[at].distance * if inside[at] { -1.0 } else { 1.0 });
        }
    }
}

#[test]
fn tangled_rings_count_by_parity_and_hold_their_edges() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..sized(4, 300) {
        let mut ring = |len| (0..len).map(|_| [rng.i32(-11..=11), rng.i32(-11..=11)]).collect::<Ring>();
        let rings = [ring(3 + round % 40), ring(7), ring(round % 3)];
        check(&PolygonIndex::new(places(&rings)).unwrap(), |point| holds(&rings, point));
    }
}

#[test]
fn polygons_with_holes_unite_whichever_way_their_rings_run() {
    let diamond = |x: i32, r: i32| vec![[x + r, 0], [x, r], [x - r, 0], [x, -r]];
    for turned in [0b0000, 0b0101, 0b0110, 0b1111] {
        let mut rings = [diamond(-3, 7), diamond(-3, 3), diamond(3, 7), diamond(4, 2)];
        rings
            .iter_mut()
            .enumerate()
            .filter(|(at, _)| turned >> at & 1 == 1)
            .for_each(|(_, ring)| ring.reverse());
        let index = PolygonIndex::from_polygons(rings.chunks(2).map(places)).unwrap();
        check(&index, |point| rings.chunks(2).any(|polygon| holds(polygon, point)));
    }
}

#[test]
fn a_point_on_a_long_slanted_edge_is_inside() {
    for apex in [[-50, 50], [50, -50]] {
        let rings = [vec![[-41, -41], [53, 53], apex]];
        let index = PolygonIndex::new(places(&rings)).unwrap();
        let is_rounded = |at| index.nearest_one(place([at, at]), 1.0).unwrap().distance > 0.0;
        assert!((-11..=11).any(is_rounded), "no distance is rounded, so this proves little");
        check(&index, |point| holds(&rings, point));
    }
}

#[test]
fn a_ring_gets_a_closing_edge_only_if_it_lacks_one() {
    let rings = [vec![[0, 0], [4, 0], [0, 4]], vec![[0, 0], [4, 0], [0, 4], [0, 0]]];
    let index = PolygonIndex::new(places(&rings)).unwrap();
    assert_eq!(index.elements()[..3], index.elements()[3..]);
}

#[test]
fn no_rings_hold_nothing() {
    check(&PolygonIndex::new(places(&[])).unwrap(), |_| false);
}
