//! A stepped scene.

use abreast_physics::prelude::*;

use crate::collision::convex;
use crate::dice::real;
use crate::ledger::{Ledger, Outcome, values};

/// A second of a heap of every kind of body, on every kind of terrain, with some bullets. A heap is
/// chaotic, so one wrong bit spreads.
pub fn steps<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    let (dice, mut world) = (&mut ledger.dice(), World::<T>::new().on(ledger.engine));
    let point = |x: f64, y: f64| Vector2::<T>::new(real(x), real(y));
    world.enclose(Aabb::new(point(-1.0, -1.0), point(9.0, 9.0)))?;
    world.add(Body::polyline(&[point(-1.0, 0.0), point(4.0, -0.9), point(9.0, -0.2)]))?;
    world.add(Body::field(Field::sphere(Sphere::new(point(6.0, 0.0), T::ONE))?))?;
    world.add(Body::kinematic(Convex::cuboid(point(1.5, 0.15))?).at(point(2.0, 2.0)).with_spin(T::ONE))?;
    world.add(Body::fixed(Convex::cuboid(point(2.0, 0.5))?).at(point(4.0, 1.0)).sensor())?;
    world.configure(|settings| settings.can_sleep = true)?;
    for at in 0..60 {
        let parts = (0..1 + u32::from(at % 7 == 0)).map(|_| convex(dice)).collect::<Outcome<Vec<_>>>()?;
        let speed = real::<T>(if at % 29 == 0 { 100.0 } else { 0.5 });
        let body = Body::dynamic(parts).at(point(f64::from(at % 9), f64::from(at / 9 + 1)));
        let body = body.with_velocity(dice.vector::<Vector2<T>>() * speed).with_spin(dice.number());
        world.add(body.with_restitution(dice.size::<T>() * real(0.25)).with_events())?;
    }

    let mut events = Vec::new();
    for _ in 0..60 {
        world.step(real(1.0 / 60.0))?;
        events.extend_from_slice(world.events());
    }
    let points: Vec<_> =
        (0..40).map(|_| point(4.0, 4.0) + dice.vector::<Vector2<T>>() * real::<T>(4.0)).collect();
    let motions: Vec<_> = points.iter().map(|_| dice.vector::<Vector2<T>>()).collect();
    let rays: Vec<_> = points.iter().zip(&motions).map(|(&point, &motion)| Ray::new(point, motion)).collect();
    let poses: Vec<_> = points.iter().map(|&point| Pose::at(point)).collect();
    let boxes: Vec<_> = rays.iter().map(|ray| Aabb::around(ray.origin, ray.direction.abs())).collect();
    let (query, shape) = (world.query().with_sensors(), convex(dice)?);
    values! { ledger:
        (world.positions(), world.angles(), world.velocities(), world.spins());
        events;
        query.cast_rays(&rays, T::infinity());
        query.cast_shapes(&shape, &poses, &motions)?;
        (query.overlap_points(&points), query.overlap_boxes(&boxes));
    }
    Ok(())
}
