//! Whole steps of settled scenes, against rapier and Box2D, and against our own other settings.
//!
//! The times are for one step. The peers run without continuous detection, and ours is always on.
//! `benches/measure avx2` races the peers' AVX2 builds.

mod box2d;
mod rapier;
mod scene;
#[allow(dead_code, reason = "the timed scenes need only a part of it")]
#[path = "../../../../../tests/tests/scenes/simulation.rs"]
mod simulation;

use std::cell::LazyCell;

use abreast::Engine;
use abreast_benches::{Bench, Job, Peer, Side, agree, is_smoke, one_thread, sized};
use abreast_physics::world::{World, WorldSettings};

use self::box2d::Box2d;
use self::rapier::Rapier;
use self::scene::Scene;
use self::simulation::Simulation;

/// The steps of a round. With only one, the best round would leave out work that is done now and then.
const STEPS: usize = 10;

pub fn run(bench: &mut Bench) {
    let two_threads = || Peer::new("one_thread");
    jobs(bench, "circles", &Scene::circles(sized(10_000)), [1.8, 2.0], two_threads().target(1.5));
    jobs(bench, "pyramid", &Scene::pyramid(if is_smoke() { 5 } else { 50 }), [1.3, 1.5], two_threads());
    bench.job("idle_terrain", |job| {
        let (bare, tiled) = (Scene::pyramid(10), Scene::pyramid(10).with_tiles(sized(100_000)));
        race(job, Peer::new("no_terrain").target(0.9), &bare, settled(&tiled), settled(&bare), 0.0);
    });
}

fn jobs(bench: &mut Bench, name: &str, scene: &Scene, [rapier, box2d]: [f64; 2], two_threads: Peer) {
    let ours = LazyCell::new(|| settled(scene));
    let with = |change: &dyn Fn(&mut WorldSettings)| {
        let mut world = ours.clone();
        world.configure(change).unwrap();
        world
    };
    bench.job(name, |job| {
        race(job, Peer::new("rapier").target(rapier), scene, ours.clone(), scene.settled::<Rapier>(), 0.02);
        race(job, Peer::new("box2d").target(box2d), scene, ours.clone(), scene.settled::<Box2d>(), 0.02);
    });
    bench.job(&format!("{name}_sub_steps"), |job| {
        for (peer, sub_steps) in [("sub_steps_1", 1), ("sub_steps_2", 2), ("sub_steps_8", 8)] {
            // Fewer sub-steps make softer contacts, and so a lower pile.
            race(job, Peer::new(peer), scene, ours.clone(), with(&|it| it.sub_steps = sub_steps), 0.1);
        }
    });
    bench.job(&format!("{name}_asleep"), |job| {
        let mut asleep = with(&|it| it.can_sleep = true);
        asleep.run(600);
        race(job, Peer::new("awake"), scene, asleep, ours.clone(), 0.02);
    });
    bench.job(&format!("{name}_two_threads"), |job| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let mut threaded = Side::new(ours.clone().on(Engine::new()), |ours| pool.install(|| ours.run(STEPS)));
        job.race(two_threads, STEPS, &mut threaded, &mut side(ours.clone()), |a, b| {
            agree(scene.heights(a), scene.heights(b), 0.0)
        });
    });
}

fn settled(scene: &Scene) -> World {
    scene.settled::<World>().on(one_thread())
}

fn side<'a, S: Simulation + 'a>(simulation: S) -> Side<'a, S> {
    Side::new(simulation, |simulation| simulation.run(STEPS))
}

/// Two piles agree if they have the same heights, rank by rank. Single bodies go their own ways.
fn race(job: &mut Job, peer: Peer, scene: &Scene, ours: World, theirs: impl Simulation, tolerance: f64) {
    job.race(peer, STEPS, &mut side(ours), &mut side(theirs), |ours, theirs| {
        let [ours, theirs] = [scene.heights(ours), scene.heights(theirs)].map(|mut heights| {
            heights.sort_by(f32::total_cmp);
            [0, 25, 50, 75, 99].map(|percent| heights[heights.len() * percent / 100])
        });
        // As parts of the height of the peer's pile.
        agree(ours.map(|height| height / theirs[4]), theirs.map(|height| height / theirs[4]), tolerance)
    });
}
