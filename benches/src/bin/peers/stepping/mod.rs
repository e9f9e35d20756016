//! Whole steps of settled scenes, against rapier and Box2D, and against our own other settings.
//!
//! The times are for one step. The peers run without continuous detection, and ours is always on.
//! `benches/measure avx2` races the peers' AVX2 builds.

mod box2d;
mod ours;
mod rapier;
mod scene;

use std::cell::LazyCell;

use abreast::Engine;
use abreast_benches::{Bench, Job, Peer, Side, Verdict, agree};

use self::box2d::Box2d;
use self::ours::Ours;
use self::rapier::Rapier;
use self::scene::{Scene, Simulation};

/// The steps of a round. With only one, the best round would leave out work that is done now and then.
const STEPS: usize = 10;

pub fn run(bench: &mut Bench) {
    jobs(bench, "circles", &Scene::circles(), [1.8, 1.3]);
    jobs(bench, "pyramid", &Scene::pyramid(), [1.3, 1.0]);
}

fn jobs(bench: &mut Bench, name: &str, scene: &Scene, [rapier, box2d]: [f64; 2]) {
    let ours = LazyCell::new(|| Ours::settled(scene));
    bench.job(name, |job| {
        race(job, Peer::new("rapier").target(rapier), ours.clone(), Rapier::settled(scene), 0.02);
        race(job, Peer::new("box2d").target(box2d), ours.clone(), Box2d::settled(scene), 0.02);
    });
    bench.job(&format!("{name}_sub_steps"), |job| {
        for (peer, sub_steps) in [("sub_steps_1", 1), ("sub_steps_2", 2), ("sub_steps_8", 8)] {
            // Fewer sub-steps make softer contacts, and so a lower pile.
            race(job, Peer::new(peer), ours.clone(), ours.clone().with_sub_steps(sub_steps), 0.1);
        }
    });
    bench.job(&format!("{name}_two_threads"), |job| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let threaded = ours.clone().on(Engine::new());
        let mut threaded = Side::new(threaded, |ours| pool.install(|| ours.run(STEPS)));
        job.race(Peer::new("one_thread"), STEPS, &mut threaded, &mut side(ours.clone()), |a, b| {
            agree(a.heights(), b.heights(), 0.0)
        });
    });
}

fn side<'a, S: Simulation + 'a>(simulation: S) -> Side<'a, S> {
    Side::new(simulation, |simulation| simulation.run(STEPS))
}

fn race(job: &mut Job, peer: Peer, ours: Ours, theirs: impl Simulation, tolerance: f64) {
    job.race(peer, STEPS, &mut side(ours), &mut side(theirs), |ours, theirs| alike(ours, theirs, tolerance));
}

/// Whether two piles have the same heights, rank by rank. Single bodies go their own ways.
fn alike(ours: &impl Simulation, theirs: &impl Simulation, tolerance: f64) -> Verdict {
    let [ours, theirs] = [ours.heights(), theirs.heights()].map(|mut heights| {
        heights.sort_by(f32::total_cmp);
        [0, 25, 50, 75, 99].map(|percent| heights[heights.len() * percent / 100])
    });
    // As parts of the height of the peer's pile.
    agree(ours.map(|height| height / theirs[4]), theirs.map(|height| height / theirs[4]), tolerance)
}
