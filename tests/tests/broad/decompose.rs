//! Convex pieces of polygons.

use abreast::prelude::*;
use abreast_io::{Options, Target};
use abreast_physics::decompose::{Outline, OutlineError, Ring};
use abreast_physics::shape::Convex;
use fastrand::Rng;

type Loop = Vec<DVec2>;

fn ring(points: &[[i32; 2]]) -> Loop {
    points.iter().map(|&[x, y]| DVec2::new(x.into(), y.into())).collect()
}

fn square(x: i32, y: i32, side: i32) -> Loop {
    ring(&[[x, y], [x + side, y], [x + side, y + side], [x, y + side]])
}

fn cut(rings: &[Loop]) -> Result<Vec<Loop>, OutlineError> {
    Outline::new(&rings[0]).with_holes(&rings[1..]).convex_pieces()
}

fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
}

fn edges(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn area(ring: &[DVec2]) -> f64 {
    edges(ring).map(|(a, b)| turn(ring[0], a, b)).sum::<f64>() / 2.0
}

fn contains(ring: &[DVec2], point: DVec2) -> bool {
    let crosses = |&(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y) && (turn(a, b, point) > 0.0) == (b.y > a.y)
    };
    edges(ring).filter(crosses).count() % 2 == 1
}

/// Checks that the pieces are convex, keep the area, and cover points of the polygon once and others never.
fn check(rings: &[Loop], pieces: &[Loop], max_vertices: usize) {
    for piece in pieces {
        assert!((3..=max_vertices).contains(&piece.len()), "{piece:?}");
        assert!(Convex::polygon(piece).is_ok(), "{piece:?}");
        // Rounding cannot tell the turn of the thinnest slivers of real outlines.
        let is_left = |a: DVec2, b, c| turn(a, b, c) > -1e-15 * a.distance(b) * a.distance(c);
        assert!(
            edges(piece).all(|(a, b)| piece.iter().all(|&c| c == a || c == b || is_left(a, b, c))),
            "{piece:?}"
        );
    }
    let expected = area(&rings[0]).abs() - rings[1..].iter().map(|hole| area(hole).abs()).sum::<f64>();
    let total: f64 = pieces.iter().map(|piece| area(piece)).sum();
    assert!((total - expected).abs() <= 1e-12 * expected, "an area of {total}, not {expected}");

    let bounds = rings[0].iter().map(|&point| Aabb::new(point, point)).reduce(Aabb::union).unwrap();
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let point = bounds.min + bounds.size() * DVec2::new(rng.f64(), rng.f64());
        let around = |rings: &[Loop]| rings.iter().filter(|ring| contains(ring, point)).count();
        assert_eq!(around(pieces), around(&rings[..1]) - around(&rings[1..]), "{point:?} in {rings:?}");
    }
}

/// Whether no two edges meet, but for neighbours at their shared vertex.
fn is_simple(ring: &[DVec2]) -> bool {
    let mut ring = ring.to_vec();
    ring.dedup();
    ring.truncate(ring.len() - usize::from(ring.first() == ring.last()));
    let sides: Vec<_> = edges(&ring).collect();
    let is_on = |(a, b): (DVec2, DVec2), p: DVec2| turn(a, b, p) == 0.0 && (a - p).dot(b - p) <= 0.0;
    let parts = |(a, b), (c, d)| turn(a, b, c) * turn(a, b, d) < 0.0;
    let meet = |i: usize, j: usize| {
        let (s, t) = (sides[i], sides[j]);
        (parts(s, t) && parts(t, s)) || (j != (i + 1) % sides.len() && is_on(s, t.0))
    };
    sides.len() >= 3 && (0..sides.len()).all(|i| (0..sides.len()).all(|j| i == j || !meet(i, j)))
}

fn star(rng: &mut Rng, center: DVec2, radius: f64, len: u32) -> Loop {
    let vertex = |at| {
        let (sin, cos) = (std::f64::consts::TAU * f64::from(at) / f64::from(len)).sin_cos();
        center + DVec2::new(cos, sin) * (radius * (0.6 + 0.4 * rng.f64()))
    };
    (0..len).map(vertex).collect()
}

#[test]
fn pieces_are_convex_and_cover_the_polygon_in_any_winding_closed_or_not() {
    let mut rng = Rng::with_seed(2);
    for round in 0..60 {
        let mut rings = vec![star(&mut rng, DVec2::ZERO, 10.0, 8 + round)];
        rings.extend([-2.5, 0.0, 2.5].map(|x| star(&mut rng, DVec2::X * x, 1.0, 3 + round % 9)));
        for ring in &mut rings {
            if rng.bool() {
                ring.reverse();
            }
            ring.extend(rng.bool().then_some(ring[0]));
        }
        check(&rings, &cut(&rings).unwrap(), 8);
        for most in [3, 4, usize::MAX] {
            let outline = Outline::new(&rings[0]).with_holes(&rings[1..]).with_max_vertices(most);
            check(&rings, &outline.convex_pieces().unwrap(), most);
        }
    }
}

#[test]
fn a_convex_outline_stays_whole_and_loses_its_filler() {
    let padded = ring(&[[1, 0], [2, 0], [2, 0], [3, 0], [3, 1], [3, 3], [0, 3], [0, 2], [0, 0], [1, 0]]);
    let octagon = ring(&[[1, 0], [2, 0], [3, 1], [3, 2], [2, 3], [1, 3], [0, 2], [0, 1]]);
    for (outline, corners) in [(padded, 4), (octagon, 8)] {
        assert_eq!(cut(&[outline]).unwrap().iter().map(Vec::len).collect::<Vec<_>>(), [corners]);
    }
}

#[test]
fn rings_on_a_lattice_are_cut_if_simple_and_reported_if_not() {
    let (mut rng, mut valid, mut with_holes) = (Rng::with_seed(3), 0, 0);
    let mut draw =
        |most| ring(&(0..rng.usize(3..=most)).map(|_| [rng.i32(0..6), rng.i32(0..6)]).collect::<Vec<_>>());
    for _ in 0..3000 {
        let rings = [draw(8)];
        let pieces = cut(&rings);
        assert_eq!(pieces.is_ok(), is_simple(&rings[0]), "{rings:?}: {pieces:?}");
        for piece in
            pieces.iter().inspect(|pieces| check(&rings, pieces, 8)).inspect(|_| valid += 1).flatten()
        {
            assert!(edges(piece).zip(piece.iter().cycle().skip(2)).all(|((a, b), &c)| turn(a, b, c) > 0.0));
        }
        let rings = [square(0, 0, 5), draw(4), draw(3)];
        if let Ok(pieces) = cut(&rings) {
            check(&rings, &pieces, 8);
            with_holes += 1;
        }
    }
    assert!(valid > 500 && with_holes > 100, "{valid} and {with_holes}");
}

#[test]
fn rings_may_touch_at_points() {
    let rings =
        [square(0, 0, 8), ring(&[[0, 4], [2, 2], [4, 4]]), square(4, 4, 2), ring(&[[6, 5], [8, 8], [7, 4]])];
    check(&rings, &cut(&rings).unwrap(), 8);
}

#[test]
fn scale_and_precision_do_not_change_the_pieces() {
    let outline = ring(&[[0, 0], [5, 0], [5, 4], [3, 1], [2, 5], [1, 2], [-1, 3]]);
    let expected = cut(std::slice::from_ref(&outline)).unwrap();
    for scale in [5e-324, 2f64.powi(-140), 2f64.powi(120), 2f64.powi(1021)] {
        let scaled = |ring: &Loop| ring.iter().map(|&vertex| vertex * scale).collect::<Loop>();
        assert_eq!(cut(&[scaled(&outline)]).unwrap(), expected.iter().map(scaled).collect::<Vec<_>>());
    }
    let single = |ring: &Loop| ring.iter().map(|v| Vec2::new(v.x as f32, v.y as f32)).collect::<Vec<_>>();
    assert_eq!(Outline::new(&single(&outline)).convex_pieces(), Ok(expected.iter().map(single).collect()));
}

#[test]
fn errors_name_the_ring_and_the_fault() {
    let outer = || square(0, 0, 9);
    let faults = [
        (vec![vec![]], "the outer ring needs three vertices that are not in line"),
        (vec![outer(), ring(&[[1, 1], [3, 3], [2, 2]])], "hole 0 needs three vertices that are not in line"),
        (vec![outer(), vec![DVec2::ONE, DVec2::splat(f64::NAN)]], "vertex 1 of hole 0 is infinite or NaN"),
        (
            vec![outer(), square(5, 5, 1), ring(&[[1, 1], [1, 1], [3, 3], [3, 1], [1, 3]])],
            "hole 1 crosses or touches itself on the edge from vertex 3",
        ),
        (vec![outer(), square(8, 3, 2)], "hole 0 crosses or runs along the outer ring"),
        (vec![outer(), square(0, 3, 2)], "hole 0 crosses or runs along the outer ring"),
        (vec![outer(), square(1, 1, 2), square(2, 2, 2)], "hole 1 overlaps or runs along hole 0"),
        (vec![outer(), square(2, 2, 1), square(1, 1, 5)], "hole 1 overlaps or runs along hole 0"),
        (vec![outer(), square(20, 0, 1)], "hole 0 is not inside the outer ring"),
        (vec![outer(), square(-1, -1, 20)], "hole 0 is not inside the outer ring"),
    ];
    for (rings, message) in faults {
        assert_eq!(cut(&rings).unwrap_err().to_string(), message);
    }
    assert_eq!(
        Outline::new(&outer()).with_max_vertices(2).convex_pieces(),
        Err(OutlineError::MaxVerticesTooLow)
    );
}

#[test]
#[ignore = "needs real data"]
fn countries_keep_their_area_or_are_reported() {
    let file = abreast_tests::real_data("data/ne_110m_admin_0_countries.geojson");
    let Target::Polylines(map) = Target::open(file, &Options::new()).unwrap() else { panic!("no polygons") };
    let vertices = map.vertices.as_2d().unwrap();
    let vertex = |at: usize| DVec2::new(vertices[at][0], vertices[at][1]);
    let (mut refused, mut count) = (0, 0);
    for polygon in &map.polygons {
        let rings: Vec<Loop> =
            map.lines[polygon.clone()].iter().map(|line| line.clone().map(vertex).collect()).collect();
        match cut(&rings) {
            Ok(pieces) => {
                check(&rings, &pieces, 8);
                count += pieces.len();
                let single = |ring: &Loop| ring.iter().map(|v| Vec2::new(v.x as f32, v.y as f32)).collect();
                let rounded: Vec<Vec<_>> = rings.iter().map(single).collect();
                match Outline::new(&rounded[0]).with_holes(&rounded[1..]).convex_pieces() {
                    Ok(pieces) => assert!(pieces.iter().all(|piece| Convex::polygon(piece).is_ok())),
                    // Rounding collapses a speck of North Korea, and folds a sliver of Russia.
                    Err(error) => {
                        let widened = rounded[0].iter().map(|v| DVec2::new(v.x.into(), v.y.into()));
                        assert!(!is_simple(&widened.collect::<Loop>()), "{error}");
                    }
                }
            }
            Err(error) => {
                println!("{error}: {:?}", rings[0][0]);
                assert!(matches!(error, OutlineError::SelfIntersection { ring: Ring::Outer, .. }));
                assert!(!is_simple(&rings[0]), "{error}");
                refused += 1;
            }
        }
    }
    println!("{} polygons, {refused} refused, {count} pieces", map.polygons.len());
    assert!(map.polygons.len() > 280 && (1..=2).contains(&refused));
}
