//! Particles, the world and its clock.

use std::time::Duration;

use abreast_physics::prelude::*;

use crate::draw::{Draw, Drawn};
use crate::{bits, each_seed, engines};

/// Calm particles take turns with wild ones, and only the wild ones are linked to one another.
fn particles<V: Drawn>(seed: u64) {
    let run = |engine, has_wild: bool| {
        let (mut draw, mut particles) = (Draw::new(seed), Particles::<V>::new().on(engine));
        let field = draw.start(seed % 2 == 1).field();
        draw.accepted(|draw| {
            particles.configure(|it| {
                (it.gravity, it.damping, it.friction) = (draw.vector(), draw.size(), draw.size());
                it.sub_steps = 2;
            })
        });
        let times = [(); 3].map(|()| draw.size::<V::Float>());
        let mut wild = Draw::new(!seed);
        let grain = |draw: &mut Draw| {
            Particle::new(draw.vector(), draw.size(), draw.size()).with_velocity(draw.vector())
        };
        let mut calm = Vec::new();
        for _ in 0..5 {
            calm.push(particles.add(grain(draw.start(false))).unwrap());
            if has_wild {
                let rope =
                    wild.start(true).accepted(|draw| particles.add_rope(grain(draw), draw.vector(), 2));
                let link =
                    |draw: &mut Draw| Link::default().with_length(draw.size()).with_compliance(draw.size());
                wild.accepted(|draw| particles.link(rope.start, rope.end - 1, link(draw)));
            }
        }
        let stepped = times.map(|time| particles.step(time, &field).is_ok());
        for it in particles.as_soa().iter() {
            assert!(it.position.is_finite() && it.velocity.is_finite(), "seed {seed}: {it:?}");
        }
        let calm: Vec<_> = calm.into_iter().map(|index| particles.get(index)).collect();
        (bits((stepped, calm)), bits(particles.as_soa()))
    };
    let first = engines().next().unwrap();
    let expected = (run(first, false).0, run(first, true).1);
    engines().for_each(|engine| assert_eq!(run(engine, true), expected, "seed {seed}, {engine:?}"));
}

#[test]
fn particles_stay_finite_and_disturb_none_that_is_not_linked_to_them() {
    each_seed(40, particles::<Vec3>);
    each_seed(40, particles::<DVec2>);
}

fn moving<T: Scalar>(draw: &mut Draw, body: Body<T>) -> Body<T> {
    let body = body.with_angle(draw.number()).with_velocity(draw.vector()).with_spin(draw.number());
    body.with_mass(draw.size()).with_friction(draw.size()).with_damping(draw.size(), draw.size())
}

fn states<T: Scalar>(world: &World<T>) -> String {
    bits(
        world
            .handles()
            .iter()
            .map(|&body| (world.state(body), world.pose_at(body, T::ZERO)))
            .collect::<Vec<_>>(),
    )
}

fn wild_world<T: Scalar>(seed: u64) {
    let run = |engine| {
        let (mut draw, mut world) = (Draw::new(seed), World::<T>::new().on(engine));
        draw.start(true).accepted(|draw| world.enclose(draw.aabb()));
        draw.accepted(|draw| {
            world.configure(|it| {
                (it.gravity, it.bounds, it.can_sleep) = (draw.vector(), draw.aabb(), seed % 2 == 1);
                (it.sleep_speed, it.sleep_time) = (draw.size(), T::ZERO);
                (it.bounce_speed, it.push_speed, it.contact_margin) = (draw.size(), draw.size(), draw.size());
            })
        });
        for kind in 0..8 {
            draw.start(true).accepted(|draw| {
                let (parts, position) = (draw.parts(), draw.vector());
                let body = match kind {
                    0 => Body::field(draw.field()),
                    1 => Body::polyline(&draw.vectors::<Vector2<T>>(4)),
                    2 => Body::fixed(parts).with_angle(draw.number()),
                    3 => moving(draw, Body::kinematic(parts)),
                    4 => moving(draw, Body::dynamic(parts)).sensor(),
                    _ => moving(draw, Body::dynamic(parts)).with_gravity_scale(draw.number()),
                };
                world.add(body.at(position).with_restitution(T::constant(0.5)).with_events())
            });
        }
        let mut log = String::new();
        for _ in 0..3 {
            let body = world.handles()[draw.rng.usize(..world.len())];
            log += &bits(world.apply_impulse(body, draw.vector(), draw.vector()));
            log += &bits(world.set_pose(body, draw.vector(), draw.number()));
            log += &bits(world.set_force(body, draw.vector(), draw.number()));
            let (before, seconds) = (states(&world), draw.size::<T>() * T::constant(0.02));
            let stepped = world.step(seconds);
            let is_valid = seconds > T::constant(1e-6) && seconds < T::ONE;
            assert!(
                if is_valid { stepped.is_ok() } else { states(&world) == before },
                "seed {seed}: {stepped:?}"
            );
            log += &(bits(world.events()) + &states(&world));
        }
        let (query, shape) = (world.query().with_sensors(), draw.parts::<Vector2<T>>().remove(0));
        log += &bits(query.cast_ray(Ray::new(draw.vector(), draw.vector()), draw.size()));
        log += &bits(query.cast_shape(&shape, Pose::new(draw.vector(), draw.vector()), draw.vector()));
        log += &bits((query.overlap_points(&[draw.vector()]), query.overlap_boxes(&[draw.aabb()])));
        log
    };
    let logs: Vec<_> = engines().map(run).collect();
    assert!(logs.iter().all(|log| *log == logs[0]), "seed {seed}");
}

#[test]
fn a_world_steps_whatever_it_has_accepted_with_the_same_bits_on_every_backend() {
    each_seed(30, wild_world::<f32>);
    each_seed(30, wild_world::<f64>);
}

/// A ball rolls on a ledge, far from wild bodies that lie on a floor and on one another.
fn neighbours<T: Scalar>(seed: u64) {
    let (number, vector) = (T::constant, |x, y| DVec2::new(x, y).cast::<T>());
    let run = |engine, wild_bodies| {
        let (mut draw, mut world) = (Draw::new(seed), World::<T>::new().on(engine));
        let (ledge, slab) = (vector(301.0, 713.0), Convex::cuboid(vector(4.0, 1.0)).unwrap());
        let floor = if seed % 2 == 1 { Body::kinematic(slab.clone()) } else { Body::fixed(slab.clone()) };
        world.add(Body::fixed(slab).at(ledge - vector(0.0, 2.0))).unwrap();
        world.add(floor.at(vector(0.0, -2.0))).unwrap();
        let ball = Body::dynamic(Convex::sphere(T::ONE).unwrap()).at(ledge).with_velocity(vector(1.0, 0.0));
        let ball = world.add(ball).unwrap();
        for _ in 0..wild_bodies {
            draw.accepted(|draw| {
                let body = Body::dynamic(draw.start(false).parts()).at(draw.vector());
                world.add(moving(draw.start(true), body))
            });
        }
        (0..4).for_each(|_| world.step(number(0.02)).unwrap());
        bits(world.state(ball))
    };
    engines().for_each(|engine| assert_eq!(run(engine, 5), run(engine, 0), "seed {seed}, {engine:?}"));
}

#[test]
fn a_body_that_overflows_disturbs_none_that_it_does_not_touch() {
    each_seed(30, neighbours::<f32>);
    each_seed(30, neighbours::<f64>);
}

#[test]
fn a_clock_keeps_its_fraction_from_0_to_1() {
    each_seed(200, |seed| {
        let mut draw = Draw::new(seed);
        let max_steps = [1, 8, u32::MAX][seed as usize % 3];
        let mut clock =
            draw.start(true).accepted(|draw| Clock::<f64>::new(draw.size())).with_max_steps(max_steps);
        for frame in [Duration::ZERO, Duration::MAX, Duration::from_nanos(1), Duration::from_secs(1)] {
            assert!(
                clock.advance(frame) <= max_steps && (0.0..=1.0).contains(&clock.fraction()),
                "{clock:?}"
            );
        }
    });
}
