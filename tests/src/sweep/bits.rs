//! A fixed set of results, to compare among backends and CPUs.

use abreast::prelude::*;
use abreast_physics::particles::{Link, Particle, Particles};
use abreast_physics::sdf::{self, DistanceGrid, Field, Tracing};
use fastrand::Rng;

/// The bits of samples, sweeps and particles in a fixed scene: in 3D `f32`, and then in 2D `f64`.
///
/// They are the same for every engine, on every CPU. None is a NaN.
pub fn field_and_particle_bits(engine: Engine) -> Vec<u64> {
    let single = numbers::<Vec3>(engine).into_iter().map(f64::from);
    let all: Vec<_> = single.chain(numbers::<DVec2>(engine)).collect();
    assert!(!all.iter().any(|number| number.is_nan()));
    all.into_iter().map(f64::to_bits).collect()
}

fn numbers<V: PlainVector>(engine: Engine) -> Vec<V::Float> {
    let (number, mut rng) = (V::Float::constant, Rng::with_seed(1));
    let mut draw = |size: f64| V::from_fn(|_| number(f64::from(rng.i32(-1000..=1000)) / 1000.0 * size));
    let up = V::from_fn(|axis| number(f64::from(axis == 1)));

    let ball = Field::sphere(Sphere::new(draw(0.2), number(0.7))).unwrap();
    let baked = DistanceGrid::bake(
        Aabb::around(V::zero(), V::splat(number(1.0))),
        number(0.3),
        |nodes, distances| sdf::batch::sample(&ball, nodes).distance().on(engine).write(distances),
    );
    let rod = Field::capsule(Capsule::new(Segment::new(draw(2.0), draw(2.0)), number(0.2))).unwrap();
    let pit = Field::aabb(Aabb::around(-up, V::splat(number(0.5)))).unwrap();
    let ground = Field::half_space(Plane::new(-up, up + draw(0.3))).unwrap().difference(pit);
    let field = rod.union(baked.unwrap()).union(ground);

    let (points, motions): (Vec<_>, Vec<_>) = (0..37).map(|_| (draw(2.0), draw(9.0))).unzip();
    let spheres: Vec<_> = points.iter().map(|&point| Sphere::new(point, number(0.1))).collect();
    let tracing = Tracing::default().with_max_steps(24);

    let mut particles = Particles::new().on(engine);
    particles.configure(|settings| settings.sub_steps = 2).unwrap();
    let grain = |position| Particle::new(position, number(0.5), number(0.1));
    particles.add_cloth(grain(up), [draw(2.0), draw(2.0)], [5, 4]).unwrap();
    particles.pin(0, up).unwrap();
    particles.link(3, 27, Link::default().with_compliance(number(0.01)).slack()).unwrap();
    for (&point, &motion) in points.iter().zip(&motions) {
        particles.add(grain(point).with_velocity(motion)).unwrap();
    }
    (0..10).for_each(|_| particles.step(number(0.03), &field).unwrap());

    let samples = sdf::batch::sample(&field, &points).on(engine).to_soa().unwrap();
    let traces = sdf::batch::sweep(&field, &spheres, &motions, tracing).on(engine).to_soa().unwrap();
    [columns(&samples), columns(&traces), columns(particles.as_soa())].concat()
}

fn columns<R: Record>(records: &Soa<R>) -> Vec<R::Scalar> {
    (0..)
        .map(|field| records.column(field))
        .take_while(|column| !column.is_empty())
        .flatten()
        .copied()
        .collect()
}
