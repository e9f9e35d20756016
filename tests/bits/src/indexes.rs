//! Each kind of index with each of its queries, and the jobs that compare sets.

use abreast::index::kinds::Kind;
use abreast::index::{Index, Neighbors};
use abreast::jobs::Route;
use abreast_physics::prelude::*;

use crate::dice::{Dice, Form, real};
use crate::ledger::{Ledger, Outcome, batches, values};

/// The steps around a [`diamond`].
const STEPS: u32 = 16;

/// A point on the square whose corners are 1 from the origin, along the axes.
fn diamond(step: u32) -> [f64; 2] {
    let wave = |step: u32| f64::from((step % STEPS).abs_diff(STEPS / 2)) / f64::from(STEPS / 4) - 1.0;
    [wave(step), wave(step + 3 * STEPS / 4)]
}

/// A closed ring of flat sides, on which many triangles tie.
pub fn ring<T: Scalar>() -> (Vec<Vector3<T>>, Vec<[u32; 3]>) {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for (i, j) in (0..STEPS * STEPS).map(|at| (at / STEPS, at % STEPS)) {
        let ([x, y], [out, z]) = (diamond(i), diamond(j));
        vertices.push(Vector3::new(real(x * (1.25 + out * 0.75)), real(y * (1.25 + out * 0.75)), real(z)));
        let [a, b, c, d] =
            [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(|(i, j)| i % STEPS * STEPS + j % STEPS);
        triangles.extend([[a, b, c], [a, c, d]]);
    }
    (vertices, triangles)
}

fn shaken<V: PlainVector>(points: &[V], dice: &mut Dice) -> Vec<V> {
    points.iter().map(|&point| point + dice.vector::<V>() * real::<V::Float>(0.02)).collect()
}

/// Points of every mood, which are searched singly, and a cluster, which is searched in packets.
fn probes<V: PlainVector>(dice: &mut Dice) -> Soa<V> {
    let cluster = shaken(&[V::splat(real(0.75)); 200], dice);
    dice.wild(400, Dice::vector).into_iter().chain(cluster).collect()
}

/// The queries that all indexes have.
fn nearest<K: Kind>(ledger: &mut Ledger, index: &Index<K>, points: &Soa<K::Point>) -> Outcome
where
    K::Closest: std::fmt::Debug,
{
    let (engine, reach, near) = (ledger.engine, real::<K::Scalar>(0.2), &mut Neighbors::new());
    batches! { ledger:
        index.nearest(points);
        index.nearest_within(points, reach);
    }
    values! { ledger:
        points.iter().take(99).map(|point| index.nearest_one(point, reach)).collect::<Vec<_>>();
        (index.k_nearest(points, 5, near, engine)?, &near);
        (index.within_radius(points, reach, near, engine)?, &near);
        (index.k_nearest_within(points, 3, reach, near, engine)?, &near);
    }
    Ok(())
}

pub fn clouds<V: PlainVector>(ledger: &mut Ledger) -> Outcome {
    let (dice, engine) = (&mut ledger.dice(), ledger.engine);
    let (cloud, points) = (dice.tame(150, Dice::vector::<V>), &probes::<V>(dice));
    let mut index = PointIndex::new(&cloud)?;
    nearest(ledger, &index, points)?;
    index.refit(&shaken(&cloud, dice))?;

    let mut matrix = vec![real(0.0); 11 * points.len()];
    batches! { ledger:
        index.nearest(points).element();
    }
    values! { ledger:
        jobs::nearest_point(cloud[0], points, engine)?;
        (jobs::distance_matrix(&cloud[..11], points, &mut matrix, engine)?, matrix);
    }
    Ok(())
}

pub fn lines<V: Form>(ledger: &mut Ledger) -> Outcome {
    let dice = &mut ledger.dice();
    let (waypoints, points) = (dice.tame(100, Dice::vector::<V>), &probes::<V>(dice));
    let (mut index, route) = (SegmentIndex::from_polylines([&waypoints])?, Route::new(&waypoints)?);
    nearest(ledger, &index, points)?;
    index.refit_polylines([shaken(&waypoints, dice)])?;

    let balls = &dice.column(|dice| Sphere::new(dice.vector::<V>(), dice.size::<V::Float>() * real(0.03)));
    let motions = &dice.column(Dice::vector::<V>);
    batches! { ledger:
        route.deviation(points);
        index.first_touch(balls, motions);
        sweep::batch::sphere_to_scene(balls, motions, &index);
    }
    Ok(())
}

pub fn meshes<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    let (dice, (vertices, triangles)) = (&mut ledger.dice(), ring::<T>());
    let (points, rays) = (&probes::<Vector3<T>>(dice), &dice.column(Dice::ray::<Vector3<T>>));
    let (closed, mut open) =
        (MeshIndex::new(&vertices, &triangles)?, MeshIndex::new(&vertices, &triangles[70..])?);
    open.refit(&shaken(&vertices, dice))?;
    let tangle = MeshIndex::new(&dice.tame(256, Dice::vector::<Vector3<T>>), &triangles[..150])?;

    for mesh in [&closed, &open, &tangle] {
        nearest(ledger, mesh, points)?;
        batches! { ledger:
            mesh.contains(points);
            mesh.signed_distance(points);
            mesh.signed_nearest(points);
            mesh.signed_nearest_within(points, real(0.2));
            mesh.side_distance(points);
            mesh.side_nearest(points);
            mesh.side_nearest_within(points, real(0.2));
            mesh.first_hit(rays);
            mesh.first_hit_within(rays, T::ONE);
            mesh.any_hit(rays, T::ONE);
        }
    }
    let baked = DistanceGrid::from_mesh(&closed, real(0.5), real(0.25))?.into();
    batches! { ledger:
        sdf::batch::sample(&baked, points);
    }
    Ok(())
}

pub fn polygons<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    let dice = &mut ledger.dice();
    let (points, rays) = (&probes::<Vector2<T>>(dice), &dice.column(Dice::ray::<Vector2<T>>));
    let outer: Vec<_> =
        (0..STEPS).map(diamond).map(|[x, y]| Vector2::new(real(x * 2.0), real(y * 2.0))).collect();
    let hole = shaken(&outer.iter().map(|&point| point * real::<T>(0.4)).collect::<Vec<_>>(), dice);
    let (frame, tangle) = (PolygonIndex::<T>::new([outer, hole])?, dice.tame(90, Dice::vector::<Vector2<T>>));

    for polygon in [&frame, &PolygonIndex::new([tangle])?] {
        batches! { ledger:
            polygon.contains(points);
            polygon.signed_distance(points);
            polygon.signed_nearest(points);
            polygon.signed_nearest_within(points, real(0.2));
            polygon.first_hit(rays);
            polygon.first_hit_within(rays, T::ONE);
            polygon.any_hit(rays, T::ONE);
        }
    }
    let baked = DistanceGrid::from_polygons(&frame, real(0.25), real(0.25))?.into();
    batches! { ledger:
        sdf::batch::sample(&baked, points);
    }
    Ok(())
}
