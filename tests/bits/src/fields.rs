//! Distance fields, and particles among them.

use abreast_physics::prelude::*;

use crate::dice::{Dice, Form, real};
use crate::ledger::{Ledger, Outcome, batches};

pub fn solids<V: Form>(ledger: &mut Ledger) -> Outcome {
    let (dice, engine) = (&mut ledger.dice(), ledger.engine);
    let (up, ball) = (V::from_fn(|axis| real(f64::from(axis == 1))), Sphere::new(V::zero(), real(0.7)));
    let baked =
        DistanceGrid::bake(Aabb::around(V::zero(), V::splat(real(1.0))), real(0.3), |nodes, distances| {
            batch::distance(nodes, up).on(engine).write(distances)
        })?;
    let ground = Field::half_space(Plane::new(-up, up + dice.vector::<V>() * real::<V::Float>(0.1)))?;
    let dome = Field::from(baked).grown(real(0.9))?.intersection(Field::sphere(ball)?);
    let field = &ground
        .difference(Field::aabb(Aabb::around(-up, V::splat(real(0.5))))?)
        .union(dome)
        .union(Field::capsule(dice.capsule())?)
        .union(Field::cuboid(dice.cuboid())?);

    let mut particles = Particles::new().on(engine);
    particles.configure(|settings| (settings.sub_steps, settings.damping) = (2, real(0.1)))?;
    let grain = |position| Particle::new(position, real(0.5), real(0.1));
    particles.add_cloth(grain(up), [dice.vector(), dice.vector()], [5, 4])?;
    particles.add_rope(grain(up + up), dice.vector(), 9)?;
    particles.pin(0, up)?;
    particles.link(3, 33, Link::default().with_compliance(real(0.01)).slack())?;
    for _ in 0..37 {
        particles.add(grain(dice.vector()).with_velocity(dice.vector::<V>() * real::<V::Float>(4.0)))?;
    }
    (0..10).try_for_each(|_| particles.step(real(0.03), field))?;

    let [points, motions] = &dice.columns(Dice::vector::<V>);
    let spheres = &dice.column(Dice::sphere::<V>);
    batches! { ledger:
        sdf::batch::sample(field, points);
        sdf::batch::sweep(field, spheres, motions, Tracing::default().with_max_steps(24));
        batch::of(particles.as_soa());
        particles.positions();
    }
    Ok(())
}
