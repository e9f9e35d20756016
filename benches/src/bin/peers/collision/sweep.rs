//! Sweeps.

use abreast::prelude::*;
use abreast_benches::{Bench, Job, Peer, Random, Side, Verdict, agree, one_thread};
use abreast_physics::sweep::{self, Impact};

use super::backends::against_avx2;

const LEN: usize = 2000;
const RADIUS: f32 = 0.1;

pub fn run(bench: &mut Bench) {
    bench.job("sweep_segment", circles);
    bench.job("sweep_segment_3d", spheres);
}

/// A job in which both sides find the time and the normal, and we the point too. About half of the
/// sweeps hit. Each of parry's capsules is built beforehand, with the sphere's radius.
macro_rules! job {
    ($name:ident, $parry:ident, $vector:ty, $peer:expr) => {
        fn $name(job: &mut Job) {
            use $parry::query::{Ray, RayCast};

            let sweeps = Random::new(1).many(LEN, sweep::<$vector>);
            let columns = (
                sweeps.iter().map(|sweep| sweep.0).collect::<Soa<_>>(),
                sweeps.iter().map(|sweep| sweep.1).collect::<Soa<_>>(),
                sweeps.iter().map(|sweep| sweep.2).collect::<Soa<_>>(),
            );
            let (spheres, motions, walls) = &columns;
            let ours = |engine| {
                Side::new(Soa::zeroed(LEN), move |out| {
                    let impacts = sweep::batch::sphere_to_segment(spheres, motions, walls, <$vector>::ZERO);
                    impacts.on(engine).write(out).unwrap();
                })
            };

            let vector = |vector: $vector| $parry::math::Vector::from(vector.to_array());
            let pair = |&(sphere, motion, wall): &(Sphere<$vector>, $vector, Segment<$vector>)| {
                let capsule =
                    $parry::shape::Capsule::new(vector(wall.start), vector(wall.end), sphere.radius);
                (Ray::new(vector(sphere.center), vector(motion)), capsule)
            };
            let pairs: Vec<_> = sweeps.iter().map(pair).collect();
            let mut theirs = Side::new(vec![None; LEN], |out| {
                for (hit, (ray, capsule)) in out.iter_mut().zip(&pairs) {
                    *hit = capsule.cast_local_ray_and_get_normal(ray, 1.0, true);
                }
            });
            job.race($peer, LEN, &mut ours(one_thread()), &mut theirs, |ours, theirs| {
                let hit =
                    |hit: $parry::query::RayIntersection| (hit.time_of_impact, hit.normal.to_array().into());
                same_impacts(&sweeps, ours, theirs.iter().map(|found| found.map(hit)).collect())
            });
            against_avx2(job, LEN, ours, |impacts| impacts.iter().collect::<Vec<_>>());
        }
    };
}

job!(circles, parry2d, Vec2, Peer::new("parry").target(8.0));
job!(spheres, parry3d, Vec3, Peer::new("parry"));

/// A sphere that is aimed near a segment.
fn sweep<V: PlainVector<Float = f32>>(random: &mut Random) -> (Sphere<V>, V, Segment<V>) {
    let [center, start, end, scatter] = [(); 4].map(|()| V::from_fn(|_| random.number()));
    let (center, wall) = (center * 2.0, Segment::new(start, end));
    let aim = wall.at(random.fraction()) + scatter * (2.0 * RADIUS);
    (Sphere::new(center, RADIUS), (aim - center) * (2.0 * random.fraction()), wall)
}

/// `theirs` has the time of each hit, and the normal out of the capsule.
fn same_impacts<V: PlainVector<Float = f32>>(
    sweeps: &[(Sphere<V>, V, Segment<V>)],
    ours: &Soa<Impact<V>>,
    theirs: Vec<Option<(f32, V)>>,
) -> Verdict {
    let times = theirs.iter().map(|hit| hit.map_or(f32::INFINITY, |hit| hit.0));
    agree(ours.iter().map(|impact| impact.t), times, 1e-2)?;
    let mut errors = Vec::new();
    for ((impact, hit), (sphere, motion, _)) in ours.iter().zip(theirs).zip(sweeps) {
        // Parry has no normal for a ray that starts inside.
        if let Some((t, outward)) = hit.filter(|hit| hit.0 > 0.0) {
            let point = sphere.center + *motion * t - outward * sphere.radius;
            errors.extend([impact.normal.distance(-outward), impact.point.distance(point)]);
        }
    }
    agree(errors.clone(), vec![0.0; errors.len()], 5e-2)
}
