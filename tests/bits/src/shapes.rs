//! Shapes against triangles and meshes.

use abreast::index::Lists;
use abreast::prelude::*;

use crate::dice::Dice;
use crate::indexes::ring;
use crate::ledger::{Ledger, Outcome, batches, values};

pub fn kernels<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    let dice = &mut ledger.dice();
    let [triangle, other] = &dice.columns(Dice::triangle::<Vector3<T>>);
    let (segment, aabb) = (&dice.column(Dice::segment::<Vector3<T>>), &dice.column(Dice::aabb::<Vector3<T>>));
    let (sphere, capsule) =
        (&dice.column(Dice::sphere::<Vector3<T>>), &dice.column(Dice::capsule::<Vector3<T>>));
    let motion = &dice.column(Dice::vector::<Vector3<T>>);

    batches! { ledger:
        batch::segment_triangle(segment, triangle);
        batch::sphere_triangle(sphere, triangle);
        batch::capsule_triangle(capsule, triangle);
        batch::triangle_triangle(other, triangle);
        batch::sphere_triangle_touch(sphere, motion, triangle);
        batch::capsule_triangle_touch(capsule, motion, triangle);
        batch::aabb_overlaps_triangle(aabb, triangle);
    }
    Ok(())
}

/// The results are those of the kernels above, so one precision shows that the searches pick alike.
pub fn searches(ledger: &mut Ledger) -> Outcome {
    let (dice, engine, (vertices, triangles)) = (&mut ledger.dice(), ledger.engine, ring::<f32>());
    let (mesh, part) = (MeshIndex::new(&vertices, &triangles)?, MeshIndex::new(&vertices, &triangles[..40])?);
    let walls = SegmentIndex::from_polylines([dice.tame(30, Dice::vector::<Vec2>)])?;
    let capsules = &dice.wild(60, |dice| Capsule::new(dice.segment::<Vec3>(), dice.size::<f32>() * 0.1));
    let (points, rays) = (&dice.wild(60, Dice::vector::<Vec3>), &dice.wild(60, Dice::ray::<Vec3>));
    let (limits, flat) = (&dice.wild(60, Dice::size::<f32>), &dice.wild(60, Dice::vector::<Vec2>));
    let poses = &dice.wild(12, |dice| {
        Transform::new(dice.vector::<Vec3>() * 2.0, Quat::from_scaled_axis(dice.vector()), Vec3::ONE)
    });

    batches! { ledger:
        mesh.first_touch(capsules, points);
        mesh.nearest_to(capsules);
        mesh.nearest_to_within(capsules, limits);
        mesh.clearance(&part, poses);
        mesh.clearance_within(&part, poses, 0.5);
        mesh.intersects(&part, poses);
        mesh.with_normals(mesh.nearest_within_each(points, limits));
        walls.with_normals(walls.nearest(flat));
        mesh.first_hit_between(rays, 0.25, limits);
        mesh.any_hit_between(rays, 0.25, limits);
    }
    let (touched, pairs, near, hits) = &mut (Lists::new(), Lists::new(), Lists::new(), Lists::new());
    values! { ledger:
        (mesh.overlapping(capsules, touched, engine)?, &touched);
        (mesh.pairs_within(&part, poses, 0.02, pairs, engine)?, &pairs);
        (mesh.within_radius_each(points, batch::of(limits) * 0.2, near, engine)?, &near);
        (mesh.all_hits(rays, 0.25, limits, hits, engine)?, &hits);
    }
    Ok(())
}
