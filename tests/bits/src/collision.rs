//! Contacts, sweeps, the broad phase and convex pieces.

use abreast_physics::prelude::*;

use crate::dice::{Dice, Form, real};
use crate::ledger::{Ledger, Outcome, batches, values};

pub fn kernels<V: Form>(ledger: &mut Ledger) -> Outcome {
    let dice = &mut ledger.dice();
    let [sphere, other_sphere] = &dice.columns(Dice::sphere::<V>);
    let [capsule, other_capsule] = &dice.columns(Dice::capsule::<V>);
    let [cuboid, other_cuboid] = &dice.columns(Dice::cuboid::<V>);
    let [motion, other_motion] = &dice.columns(Dice::vector::<V>);
    let (segment, plane) = (&dice.column(Dice::segment::<V>), &dice.column(Dice::plane::<V>));
    let (aabb, outline) = (&dice.column(Dice::aabb::<V>), &dice.tame(5, Dice::vector::<V>));

    batches! { ledger:
        contact::batch::sphere_sphere(sphere, other_sphere);
        contact::batch::sphere_capsule(sphere, capsule);
        contact::batch::sphere_cuboid(sphere, cuboid);
        contact::batch::capsule_capsule(capsule, other_capsule);
        contact::batch::capsule_cuboid(capsule, cuboid);
        contact::batch::cuboid_cuboid(cuboid, other_cuboid);
        contact::batch::cuboids_overlap(cuboid, other_cuboid);

        sweep::batch::sphere_to_sphere(sphere, motion, other_sphere, other_motion);
        sweep::batch::sphere_to_segment(sphere, motion, segment, other_motion);
        sweep::batch::sphere_to_capsule(sphere, motion, capsule, other_motion);
        sweep::batch::sphere_to_aabb(sphere, motion, aabb, other_motion);
        sweep::batch::sphere_to_cuboid(sphere, motion, cuboid, other_motion);
        sweep::batch::sphere_to_plane(sphere, motion, plane, other_motion);
        sweep::batch::sphere_to_polygon(sphere, motion, outline, other_motion);
    }
    Ok(())
}

pub fn broad_phase<V: PlainVector>(ledger: &mut Ledger) -> Outcome {
    let (dice, mut grid) = (&mut ledger.dice(), BroadPhase::<V>::new().on(ledger.engine));
    // A few long boxes give the grid several levels.
    let spread = real::<V::Float>(if V::DIMENSIONS == 2 { 40.0 } else { 8.0 });
    let scene = (0..8000).map(|at| {
        let (corner, size) = (dice.vector::<V>() * spread, dice.vector::<V>().abs());
        Aabb::new(corner, corner + size * V::from_fn(|axis| real(if at % 64 == axis { 20.0 } else { 0.75 })))
    });
    let (scene, awkward) = (scene.collect::<Vec<_>>(), dice.wild(200, Dice::aabb::<V>));
    let layers = dice.tame(scene.len(), |dice| Layers::new(1 << dice.below(3), dice.below(8)));

    values! { ledger:
        grid.within(&scene)?;
        grid.within(&awkward)?;
        grid.within(Layered::new(&scene, &layers))?;
        grid.between(&awkward, &scene[..500])?;
    }
    Ok(())
}

/// A ball, a capsule, a box or a hull, which may be rounded.
pub fn convex<V: Form>(dice: &mut Dice) -> Outcome<Convex<V>> {
    let reach = |dice: &mut Dice| dice.vector::<V>() * real::<V::Float>(0.25);
    let radius = dice.size::<V::Float>() * real(0.125) + real(0.125);
    Ok(match dice.below(5) {
        0 => Convex::sphere(radius)?,
        1 => Convex::capsule(reach(dice), reach(dice), radius)?,
        2 => Convex::cuboid(reach(dice).abs() + V::splat(radius))?,
        3 => Convex::hull(&dice.tame(20, reach))?,
        _ => Convex::hull(&dice.tame(5, reach))?.rounded(radius)?,
    })
}

pub fn narrow_phase<V: Form>(ledger: &mut Ledger) -> Outcome {
    const LEN: u32 = 260;
    let (dice, mut shapes, mut ids) = (&mut ledger.dice(), Shapes::<V>::new(), Vec::new());
    for _ in 0..12 {
        ids.push(shapes.add(convex(dice)?));
    }
    ids.push(shapes.add_compound([convex(dice)?, convex(dice)?])?);
    let colliders = dice.wild(LEN as usize, |dice| {
        Collider::new(ids[dice.below(13) as usize], dice.pose()).with_margin(real(f64::from(dice.below(3))))
    });
    let motions = dice.wild(LEN as usize, |dice| Motion::new(dice.vector(), V::spin(dice)));
    // Colliders 13 apart have the same mood.
    let pairs: Vec<_> = (0..LEN).flat_map(|at| [[at, (at + 13) % LEN], [at, dice.below(64)]]).collect();
    let mut narrow = NarrowPhase::new().on(ledger.engine);

    let contacts = narrow.contacts(&shapes, &colliders, &pairs)?.iter();
    values! { ledger:
        contacts.map(|it| (it.pair, it.colliders, it.parts, it.normal, it.points())).collect::<Vec<_>>();
        narrow.distances(&shapes, &colliders, &pairs)?;
        narrow.impacts(&shapes, &colliders, &motions, &pairs)?;
    }
    Ok(())
}

pub fn pieces<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    let dice = &mut ledger.dice();
    let point = |x: u32, y: u32| Vector2::<T>::new(real(x.into()), real(y.into()));
    let mut skyline: Vec<_> = (0..40).map(|x| point(x, 5 + dice.below(6))).collect();
    skyline.extend([point(39, 0), point(0, 0)]);
    let window = [point(3, 1), point(30, 1), point(9, 4)];
    values! { ledger:
        Outline::new(&skyline).with_holes([&window]).convex_pieces()?;
    }
    Ok(())
}
