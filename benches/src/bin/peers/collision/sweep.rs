//! Sweeps.

use abreast::prelude::*;
use abreast_benches::{Bench, Job, Peer, Random, Side, Verdict, agree, one_thread};
use abreast_physics::sweep::{self, Impact};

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
            let engine = one_thread();
            let mut ours = Side::new(Soa::zeroed(LEN), |out| {
                let (spheres, motions, walls) = &columns;
                sweep::batch::sphere_to_segment(spheres, motions, walls, <$vector>::ZERO)
                    .on(engine)
                    .write(out)
                    .unwrap();
            });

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
            job.race($peer, LEN, &mut ours, &mut theirs, |ours, theirs| {
                same_times(ours, theirs.iter().map(|hit| hit.map_or(f32::INFINITY, |hit| hit.time_of_impact)))
            });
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

fn same_times<V: PlainVector<Float = f32>>(
    ours: &Soa<Impact<V>>,
    theirs: impl Iterator<Item = f32>,
) -> Verdict {
    agree(ours.iter().map(|impact| impact.t), theirs, 1e-2)
}
