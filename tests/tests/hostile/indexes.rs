//! Builds an index of some kind, and asks it everything. The fuzz target `index` runs this too.

use std::fmt::Debug;

use abreast::Error;
use abreast::index::kinds::{Hittable, Kind};
use abreast::index::{Found, Index, MeshIndex, Neighbors, PointIndex, PolygonIndex, SegmentIndex};
use abreast::prelude::*;

use crate::alike::{as_if_alone, assert_alike};
use crate::draw::Draw;

/// More than two packets.
const QUERIES: usize = 18;

pub fn check<T: Scalar>(draw: &mut Draw<'_>) {
    match draw.below(8) {
        0 => cloud::<Vector2<T>>(draw),
        1 => cloud::<Vector3<T>>(draw),
        2 => wires::<Vector3<T>>(draw, |_, _| {}),
        3 => wires::<Vector2<T>>(draw, |scene, index| {
            scene.rays(index, |ray, segment| query::ray_segment(ray, segment).t);
        }),
        4 => polygons::<T>(draw),
        _ => mesh::<T>(draw),
    }
}

type Search<'a, V, T> = dyn Fn(&[V], &mut Neighbors<T>, Engine) -> Result<(), Error> + 'a;

struct Scene<V: PlainVector> {
    /// The vertices to build from, and those to refit to.
    poses: [Vec<V>; 2],
    /// Whether the vertices are sound, so that brute force must agree on each sound query.
    is_sound: bool,
    queries: Vec<Query<V>>,
    /// The greatest distance or `t`.
    limit: V::Float,
    k: usize,
}

/// A point, a ray or a moving ball.
#[derive(Clone, Copy, Debug)]
struct Query<V: PlainVector> {
    ray: Ray<V>,
    radius: V::Float,
    is_sound: bool,
}

impl<V: PlainVector> Scene<V> {
    fn new(draw: &mut Draw<'_>) -> Self {
        let most = [4, 12, 90, 600][draw.below(4)];
        let (len, k) = (draw.below(most), [0, 1, 3, 9, usize::MAX][draw.below(5)]);
        let limit = [Float::infinity(), Scalar::ONE, draw.sound::<V::Float>().abs(), draw.hostile()];
        let (limit, rarity) = (limit[draw.below(4)], [0, 0, 0, 1, 3, 40][draw.below(6)]);
        let mut queries = draw.list(QUERIES, |draw| {
            let is_sound = draw.below(3) > 0;
            let mut vector = || if is_sound { draw.sound_vector::<V>() } else { draw.any_vector() };
            Query { ray: Ray::new(vector(), vector()), radius: vector().component(0), is_sound }
        });
        let number = |draw: &mut Draw<'_>| {
            if rarity > 0 && draw.below(rarity) == 0 { draw.extreme() } else { draw.sound() }
        };
        let mut poses = [(); 2].map(|()| draw.list(len, |draw| V::from_fn(|_| number(draw))));
        if len > 0 {
            // Rays that are aimed at a vertex graze boxes and edges.
            for query in queries.iter_mut().step_by(2) {
                query.ray.direction = poses[0][draw.below(len)] - query.ray.origin;
                if !query.is_sound {
                    query.ray.direction = query.ray.direction.normalize() * draw.extreme::<V::Float>();
                }
            }
            if draw.below(8) == 0 {
                poses[draw.below(2)][draw.below(len)] = draw.any_vector::<V>() * V::Float::infinity();
            }
        }
        Self { poses, is_sound: rarity == 0, queries, limit, k }
    }

    /// The result of a build or a refit, which must be refused if and only if a vertex is not finite.
    fn built<I>(&self, pose: usize, result: Result<I, Error>) -> Option<I> {
        let is_finite = self.poses[pose].iter().all(|vertex| vertex.is_finite());
        assert!(matches!((&result, is_finite), (Ok(_), true) | (Err(Error::NotFinite { .. }), false)));
        result.ok()
    }

    fn points(&self) -> Vec<V> {
        self.queries.iter().map(|query| query.ray.origin).collect()
    }

    /// Brute force: each element with a finite measure, least first. `None` outside the supported range.
    fn ranked<S: Copy>(
        &self,
        query: &Query<V>,
        shapes: &[S],
        measure: impl Fn(S) -> V::Float,
    ) -> Option<Vec<(u32, V::Float)>> {
        (self.is_sound && query.is_sound).then(|| {
            let mut all: Vec<_> = (0..).zip(shapes.iter().map(|&shape| measure(shape))).collect();
            all.sort_by(|a, b| a.1.partial_cmp(&b.1).expect("sound input gives no NaN"));
            all.retain(|(_, measure)| measure.is_finite());
            all
        })
    }

    fn nearest<K: Kind<Scalar = V::Float, Point = V, Closest: Debug + PartialEq>>(
        &self,
        index: &Index<K>,
        distance_squared: fn(V, K::Shape) -> V::Float,
    ) {
        let Self { limit, k, .. } = *self;
        let points = &self.points();
        let lists = |search: &Search<'_, V, V::Float>| {
            as_if_alone(points, &|points, engine| {
                let mut neighbors = Neighbors::new();
                search(points, &mut neighbors, engine)?;
                let pairs =
                    neighbors.iter().map(|list| list.iter().map(|near| (near.element, near.distance)));
                Ok(pairs.map(Vec::from_iter).collect())
            })
        };
        let nearest = as_if_alone(points, &|points, engine| index.nearest(points).on(engine).to_vec());
        let within =
            as_if_alone(points, &|points, engine| index.nearest_within(points, limit).on(engine).to_vec());
        let lists = [
            (k, Float::infinity(), lists(&|points, out, engine| index.k_nearest(points, k, out, engine))),
            (
                usize::MAX,
                limit,
                lists(&|points, out, engine| index.within_radius(points, limit, out, engine)),
            ),
            (k, limit, lists(&|points, out, engine| index.k_nearest_within(points, k, limit, out, engine))),
        ];

        for (at, (query, &point)) in self.queries.iter().zip(points).enumerate() {
            assert_alike(index.nearest_one(point, limit), some(within[at]), query);
            assert!(point.is_finite() || !nearest[at].is_some(), "{query:?}");
            let ranked = self.ranked(query, index.elements(), |shape| distance_squared(point, shape));
            let Some(ranked) = ranked else { continue };
            let up_to = |limit| {
                ranked
                    .iter()
                    .map(|&(element, square)| (element, square.sqrt()))
                    .filter(move |near| near.1 <= limit)
            };
            assert_alike(element(nearest[at]), ranked.first().map(|near| near.0), query);
            assert_alike(element(within[at]), up_to(limit).next().map(|near| near.0), (query, limit));
            for (k, limit, lists) in &lists {
                assert_alike(&lists[at], &up_to(*limit).take(*k).collect(), (query, k, limit));
            }
        }
    }

    fn rays<K: Hittable<Scalar = V::Float, Point = V, Hit: Debug + PartialEq>>(
        &self,
        index: &Index<K>,
        t: fn(Ray<V>, K::Shape) -> V::Float,
    ) {
        let (limit, rays) = (self.limit, &self.queries.iter().map(|query| query.ray).collect::<Vec<_>>());
        let first = as_if_alone(rays, &|rays, engine| index.first_hit(rays).on(engine).to_vec());
        let within =
            as_if_alone(rays, &|rays, engine| index.first_hit_within(rays, limit).on(engine).to_vec());
        let any = as_if_alone(rays, &|rays, engine| index.any_hit(rays, limit).on(engine).to_vec());
        for (at, (query, &ray)) in self.queries.iter().zip(rays).enumerate() {
            assert_alike(index.first_hit_one(ray, limit), some(within[at]), query);
            assert_alike(any[at], within[at].is_some(), query);
            assert!(ray.origin.is_finite() && ray.direction.is_finite() || !first[at].is_some(), "{query:?}");
            let Some(ranked) = self.ranked(query, index.elements(), |shape| t(ray, shape)) else { continue };
            assert_alike(element(first[at]), ranked.first().map(|hit| hit.0), query);
            let expected = ranked.first().filter(|hit| hit.1 <= limit).map(|hit| hit.0);
            assert_alike(element(within[at]), expected, (query, limit));
        }
    }

    fn sweeps(&self, index: &SegmentIndex<V>) {
        let ball = |query: &Query<V>| Sphere::new(query.ray.origin, query.radius);
        let touched = as_if_alone(&self.queries, &|queries, engine| {
            let (balls, motions): (Vec<_>, Vec<_>) =
                queries.iter().map(|query| (ball(query), query.ray.direction)).unzip();
            index.first_touch(&balls, &motions).on(engine).to_vec()
        });
        for (query, touched) in self.queries.iter().zip(touched) {
            assert_alike(index.first_touch_one(ball(query), query.ray.direction), some(touched), query);
            let t = |segment| query::ray_capsule(query.ray, Capsule::new(segment, query.radius.abs())).t;
            let Some(ranked) = self.ranked(query, index.elements(), t) else { continue };
            let expected = ranked.first().filter(|hit| hit.1 <= Scalar::ONE).map(|hit| hit.0);
            assert_alike(element(touched), expected, query);
        }
    }

    /// The inside test and the signed distance agree with each other, and with the plain distance.
    fn sides(
        &self,
        inside: Vec<bool>,
        signed: Vec<V::Float>,
        within: Vec<V::Float>,
        distances: Vec<V::Float>,
    ) {
        for (at, (query, distance)) in self.queries.iter().zip(distances).enumerate() {
            assert_alike(signed[at].abs(), distance, query);
            let expected = if distance <= self.limit { signed[at] } else { Float::infinity() };
            assert_alike(within[at], expected, (query, self.limit));
            // Deep inside a huge solid, the surface is too far away to be found.
            if self.is_sound || distance.is_finite() {
                assert_alike(inside[at], signed[at] <= Scalar::ZERO, query);
            }
            assert!(query.ray.origin.is_finite() || !inside[at], "{query:?}");
        }
    }
}

impl<V: PlainVector> Drop for Scene<V> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!(
                "The vertices are {}: {:?}",
                if self.is_sound { "sound" } else { "extreme" },
                self.poses
            );
        }
    }
}

fn some<R>(found: Found<R>) -> Option<Found<R>> {
    found.is_some().then_some(found)
}

fn element<R>(found: Found<R>) -> Option<u32> {
    some(found).map(|found| found.element)
}

fn cloud<V: PlainVector>(draw: &mut Draw<'_>) {
    let scene = Scene::<V>::new(draw);
    let index = match draw.below(2) {
        0 => PointIndex::new(&scene.poses[0]),
        _ => PointIndex::from_points(scene.poses[0].clone(), Engine::new()),
    };
    let Some(mut index) = scene.built(0, index) else { return };
    if draw.below(3) == 0 {
        scene.built(1, index.refit(&scene.poses[1]));
    }
    assert_eq!(index.bounds().is_none(), index.is_empty());
    scene.nearest(&index, |point, other| query::point_point(point, other).distance_squared);
}

fn wires<V: PlainVector>(draw: &mut Draw<'_>, more: fn(&Scene<V>, &SegmentIndex<V>)) {
    let (scene, length) = (Scene::<V>::new(draw), 1 + draw.below(9));
    let lines = |pose: usize| scene.poses[pose].chunks(length);
    let Some(mut index) = scene.built(0, SegmentIndex::from_polylines(lines(0))) else { return };
    if draw.below(3) == 0 {
        scene.built(1, index.refit_polylines(lines(1)));
    }
    scene.nearest(&index, |point, segment| query::point_segment(point, segment).distance_squared);
    scene.sweeps(&index);
    more(&scene, &index);
}

fn polygons<T: Scalar>(draw: &mut Draw<'_>) {
    let (scene, length) = (Scene::<Vector2<T>>::new(draw), 1 + draw.below(9));
    let (vertices, points) = (&scene.poses[0], &scene.points());
    let index = match draw.below(2) {
        0 => PolygonIndex::new(vertices.chunks(length)),
        _ => PolygonIndex::from_polygons(vertices.chunks(2 * length).map(|rings| rings.chunks(length))),
    };
    let Some(index) = scene.built(0, index) else { return };
    scene.sides(
        as_if_alone(points, &|points, engine| index.contains(points).on(engine).to_vec()),
        as_if_alone(points, &|points, engine| index.signed_distance(points).on(engine).to_vec()),
        as_if_alone(points, &|points, engine| {
            index.signed_nearest_within(points, scene.limit).distance().on(engine).to_vec()
        }),
        index.nearest(points).distance().to_vec().unwrap(),
    );
}

fn mesh<T: Scalar>(draw: &mut Draw<'_>) {
    let scene = Scene::<Vector3<T>>::new(draw);
    let (len, points) = (scene.poses[0].len(), &scene.points());
    // Tetrahedra that may share corners, less some faces: closed, with holes, or a soup.
    let solids = draw.list(len.div_ceil(4), |draw| [(); 4].map(|()| draw.below(len) as u32));
    let faces = |[a, b, c, d]: [u32; 4]| [[a, c, b], [a, b, d], [a, d, c], [b, c, d]];
    let holes = [0, 8, 128][draw.below(3)];
    let triangles: Vec<_> = solids.into_iter().flat_map(faces).filter(|_| draw.byte() >= holes).collect();

    let Some(mut index) = scene.built(0, MeshIndex::new(&scene.poses[0], &triangles)) else { return };
    match draw.below(3) {
        0 => _ = scene.built(1, index.refit(&scene.poses[1])),
        1 => index = MeshIndex::from_triangles(index.elements().to_vec(), Engine::new()).unwrap(),
        _ => {}
    }
    scene.nearest(&index, |point, triangle| query::point_triangle(point, triangle).distance_squared);
    scene.rays(&index, |ray, triangle| query::ray_triangle(ray, triangle).t);
    assert!(index.is_closed() || (3..=3 * index.len()).contains(&index.open_edges()));
    let sides = as_if_alone(points, &|points, engine| index.side_distance(points).on(engine).to_vec());
    for (side, distance) in sides.into_iter().zip(index.nearest(points).distance().to_vec().unwrap()) {
        assert_alike(side.abs(), distance, points);
    }
    scene.sides(
        as_if_alone(points, &|points, engine| index.contains(points).on(engine).to_vec()),
        as_if_alone(points, &|points, engine| index.signed_distance(points).on(engine).to_vec()),
        as_if_alone(points, &|points, engine| {
            index.signed_nearest_within(points, scene.limit).distance().on(engine).to_vec()
        }),
        index.nearest(points).distance().to_vec().unwrap(),
    );
}
