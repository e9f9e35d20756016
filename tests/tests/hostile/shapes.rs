//! Shapes, poses and limits against a mesh whose own vertices are sound.

use abreast::Error;
use abreast::index::{Clearance, Found, Lists, Neighbors};
use abreast::prelude::*;

use crate::alike::{as_if_alone, assert_alike};
use crate::draw::Draw;

#[derive(Clone, Copy, Debug)]
struct Query {
    capsule: Capsule3,
    motion: Vec3,
    pose: Transform,
    limit: f32,
}

impl Query {
    /// Each number is hostile once in `rarity` times.
    fn new(draw: &mut Draw<'_>, rarity: usize) -> Self {
        let mut number = |usual: Option<f32>| match draw.below(rarity) {
            0 => draw.hostile(),
            _ => usual.unwrap_or_else(|| draw.sound()),
        };
        let [start, end, motion, position] = [(); 4].map(|()| Vec3::from_fn(|_| number(None)));
        let rotation = Quat::from([0.0, 0.6, 0.0, 0.8].map(|part| number(Some(part))));
        let pose = Transform::new(position, rotation, Vec3::from_fn(|_| number(Some(1.0))));
        Self {
            capsule: Capsule::new(Segment::new(start, end), number(None)),
            motion,
            pose,
            limit: number(None).abs(),
        }
    }

    fn ray(&self) -> Ray3 {
        Ray3::new(self.capsule.segment.start, self.motion)
    }
}

fn each<R>(queries: &[Query], part: fn(&Query) -> R) -> Vec<R> {
    queries.iter().map(part).collect()
}

fn listed<I: Clone>(fill: impl FnOnce(&mut Lists<I>) -> Result<(), Error>) -> Result<Vec<Vec<I>>, Error> {
    let mut lists = Lists::new();
    fill(&mut lists)?;
    Ok(lists.iter().map(<[I]>::to_vec).collect())
}

pub fn check(draw: &mut Draw<'_>) {
    let vertices = draw.list(12, Draw::sound_vector::<Vec3>);
    let triangles = draw.list(10, |draw| [(); 3].map(|()| draw.below(12) as u32));
    let mesh = MeshIndex::new(&vertices, &triangles).unwrap();
    let queries = &draw.list(10, |draw| Query::new(draw, 12));
    shapes(&mesh, queries);
    poses(&mesh, queries);
    limits(&mesh, queries);

    let walls =
        SegmentIndex::<Vec2>::from_polylines([draw.list(5, |draw| Vec2::new(draw.sound(), draw.extreme()))])
            .unwrap();
    as_if_alone(&draw.list(10, Draw::any_vector::<Vec2>), &|points, engine| {
        let found = walls.with_normals(walls.nearest(points)).on(engine).to_vec()?;
        found.iter().for_each(|found| assert_eq!(walls.normal(found.element).is_some(), found.is_some()));
        Ok(found)
    });
}

fn shapes(mesh: &MeshIndex, queries: &[Query]) {
    let (capsules, limits) =
        (|all: &[Query]| each(all, |it| it.capsule), |all: &[Query]| each(all, |it| it.limit));
    let touches = as_if_alone(queries, &|all, engine| {
        mesh.first_touch(&capsules(all), &each(all, |it| it.motion)).on(engine).to_vec()
    });
    let within = as_if_alone(queries, &|all, engine| {
        mesh.nearest_to_within(&capsules(all), &limits(all)).on(engine).to_vec()
    });
    for ((query, touch), within) in queries.iter().zip(touches).zip(within) {
        assert_alike(
            mesh.first_touch_one(query.capsule, query.motion),
            touch.is_some().then_some(touch),
            query,
        );
        assert_alike(
            mesh.nearest_to_one(query.capsule, query.limit),
            Some(within).filter(Found::is_some),
            query,
        );
    }
    as_if_alone(queries, &|all, engine| mesh.nearest_to(&capsules(all)).on(engine).to_vec());
    as_if_alone(queries, &|all, engine| listed(|lists| mesh.overlapping(&capsules(all), lists, engine)));
    as_if_alone(queries, &|all, engine| {
        let boxes = each(all, |it| Aabb::around(it.capsule.segment.start, it.motion.abs()));
        listed(|lists| mesh.overlapping(&boxes, lists, engine))
    });
}

fn poses(mesh: &MeshIndex, queries: &[Query]) {
    let (poses, limits) = (|all: &[Query]| each(all, |it| it.pose), |all: &[Query]| each(all, |it| it.limit));
    let nearest = as_if_alone(queries, &|all, engine| mesh.clearance(mesh, &poses(all)).on(engine).to_vec());
    let crossing = mesh.intersects(mesh, &poses(queries)).to_vec().unwrap();
    let within = mesh.clearance_within(mesh, &poses(queries), &limits(queries)).to_vec().unwrap();
    let pairs =
        listed(|lists| mesh.pairs_within(mesh, &poses(queries), &limits(queries), lists, Engine::new()))
            .unwrap();
    for (at, query) in queries.iter().enumerate() {
        let within = Some(within[at]).filter(Clearance::is_some);
        assert_alike(mesh.clearance_one(mesh, query.pose, query.limit), within, query);
        assert_alike(pairs[at].first().copied(), within, query);
        assert_alike(crossing[at], nearest[at].distance == 0.0, query);
    }
}

fn limits(mesh: &MeshIndex, queries: &[Query]) {
    let (points, limits) =
        (|all: &[Query]| each(all, |it| it.ray().origin), |all: &[Query]| each(all, |it| it.limit));
    let (rays, least) =
        (|all: &[Query]| each(all, Query::ray), |all: &[Query]| each(all, |it| it.capsule.radius));
    let found = as_if_alone(queries, &|all, engine| {
        mesh.with_normals(mesh.nearest_within_each(&points(all), &limits(all))).on(engine).to_vec()
    });
    assert!(found.iter().all(|found| mesh.normal(found.element).is_none_or(|normal| normal == found.normal)));
    as_if_alone(queries, &|all, engine| {
        listed(|lists: &mut Neighbors| mesh.within_radius_each(&points(all), &limits(all), lists, engine))
    });
    as_if_alone(queries, &|all, engine| {
        mesh.first_hit_between(&rays(all), &least(all), &limits(all)).on(engine).to_vec()
    });
    as_if_alone(queries, &|all, engine| {
        mesh.any_hit_between(&rays(all), &least(all), &limits(all)).on(engine).to_vec()
    });
    as_if_alone(queries, &|all, engine| {
        listed(|lists| mesh.all_hits(&rays(all), &least(all), &limits(all), lists, engine))
    });
}
