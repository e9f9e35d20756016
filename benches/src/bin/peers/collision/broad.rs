//! The broad phase, on moving boxes: a frame against parry's tree and on two threads, and a box as
//! the scene grows.

use abreast::prelude::*;
use abreast_benches::{Bench, Job, Peer, Random, Side, Verdict, is_smoke, one_thread, sized};
use abreast_physics::broad::BroadPhase;

/// How many others a box overlaps, on average, in a scene that is not clustered.
const OVERLAPS: f32 = 2.5;

/// One call plays so many frames, which is the longest that parry keeps a tree.
const FRAMES: usize = 20;

/// The farthest that a box moves along an axis in a frame. The common box is 0.5 to 1.5 across.
const SPEED: f32 = 0.1;

type Frames<V> = Vec<Vec<Aabb<V>>>;

fn boxes() -> usize {
    sized(100_000)
}

/// Races the grid against parry's tree, which is rebuilt every 10 or 20 frames and refitted between.
macro_rules! against_parry {
    ($job:expr, $parry:ident, $peer:expr, $frames:expr) => {{
        use $parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

        let frames = $frames;
        let mut leaves = vec![Vec::new(); FRAMES];
        for (leaves, boxes) in leaves.iter_mut().zip(&frames) {
            for aabb in boxes {
                let [min, max] = [aabb.min, aabb.max].map(|corner| corner.to_array().into());
                leaves.push($parry::bounding_volume::Aabb::new(min, max));
            }
        }
        // Its other strategy, `Ploc`, is slower here.
        let strategy = BvhBuildStrategy::Binned;
        for period in [10, 20] {
            let (mut tree, mut workspace) = (Bvh::from_leaves(strategy, &leaves[0]), BvhWorkspace::default());
            let mut theirs = Side::new(Vec::new(), |pairs| {
                for (frame, leaves) in leaves.iter().enumerate() {
                    for (id, &leaf) in (0..).zip(leaves) {
                        tree.insert_or_update_partially(leaf, id, 0.0);
                    }
                    if frame % period == 0 {
                        tree.rebuild(&mut workspace, strategy);
                        tree.refit(&mut workspace);
                    } else {
                        // The nodes are still in the order that `refit` gave them, so this is faster.
                        tree.refit_without_opt();
                    }
                    pairs.clear();
                    tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| pairs.push([a, b]));
                }
            });
            let mut ours = play(&frames, one_thread());
            $job.race($peer, FRAMES, &mut ours, &mut theirs, |ours, theirs| same_set(ours, theirs));
        }
    }};
}

pub fn run(bench: &mut Bench) {
    let parry = Peer::new("parry");
    bench.job("broad_2d", |job| {
        against_parry!(job, parry2d, parry.target(3.5), even::<Vec2>(boxes(), FRAMES));
    });
    bench.job("broad_3d", |job| {
        against_parry!(job, parry3d, parry.target(3.0), even::<Vec3>(boxes(), FRAMES));
    });
    bench.job("broad_2d_mixed", |job| against_parry!(job, parry2d, parry.target(2.0), mixed()));
    bench.job("broad_2d_clustered", |job| against_parry!(job, parry2d, parry, clustered()));
    bench.job("broad_2d_two_threads", two_threads::<Vec2>);
    bench.job("broad_3d_two_threads", two_threads::<Vec3>);
    for (name, len) in [("10k", boxes() / 10), ("1m", boxes() * 10)] {
        bench.job(&format!("broad_2d_growth_{name}"), |job| growth::<Vec2>(job, len));
        bench.job(&format!("broad_3d_growth_{name}"), |job| growth::<Vec3>(job, len));
    }
}

/// Runs a grid over the frames, and keeps the pairs of the last.
fn play<V: PlainVector>(frames: &Frames<V>, engine: Engine) -> Side<'_, Vec<[u32; 2]>> {
    let mut grid = BroadPhase::new().on(engine);
    Side::new(Vec::new(), move |pairs| play_on(&mut grid, frames, pairs))
}

fn play_on<V: PlainVector>(grid: &mut BroadPhase<V>, frames: &Frames<V>, pairs: &mut Vec<[u32; 2]>) {
    let (last, others) = frames.split_last().unwrap();
    for boxes in others {
        std::hint::black_box(grid.within(boxes).unwrap());
    }
    grid.within(last).unwrap().pairs.clone_into(pairs);
}

fn same_set(ours: &[[u32; 2]], theirs: &[[u32; 2]]) -> Verdict {
    let (mut ours, mut theirs) =
        (ours.to_vec(), theirs.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect::<Vec<_>>());
    ours.sort_unstable();
    theirs.sort_unstable();
    if ours == theirs && !ours.is_empty() {
        Ok(())
    } else {
        Err(format!("our {} pairs are not its {}", ours.len(), theirs.len()))
    }
}

fn two_threads<V: PlainVector<Float = f32>>(job: &mut Job) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let (frames, mut grid) = (even::<V>(boxes(), FRAMES), BroadPhase::new());
    let mut threaded = Side::new(Vec::new(), |pairs| pool.install(|| play_on(&mut grid, &frames, pairs)));
    job.race(Peer::new("one_thread"), FRAMES, &mut threaded, &mut play(&frames, one_thread()), |two, one| {
        if two == one { Ok(()) } else { Err("the pairs or their order differ".into()) }
    });
}

/// Races scenes of `len` boxes against those of the usual number, over as many boxes in all.
fn growth<V: PlainVector<Float = f32>>(job: &mut Job, len: usize) {
    let total = boxes() * FRAMES;
    let (ours, usual) = (even::<V>(len, total / len), even::<V>(boxes(), FRAMES));
    let (mut ours, mut usual) = (play(&ours, one_thread()), play(&usual, one_thread()));
    // The scenes differ, so the check is that their boxes have about as many overlaps. A tiny scene is mostly rim.
    let tolerance = if is_smoke() { 0.6 } else { 0.25 };
    job.race(Peer::new("ours_100k"), total, &mut ours, &mut usual, |ours, usual| {
        abreast_benches::agree(
            [ours.len() as f64 / len as f64],
            [usual.len() as f64 / boxes() as f64],
            tolerance,
        )
    });
}

/// Boxes in no order, each from its centre at the first frame and its scale.
fn moving<V: PlainVector<Float = f32>>(
    len: usize,
    frames: usize,
    mut place: impl FnMut(&mut Random, usize) -> (V, f32),
) -> Frames<V> {
    let mut random = Random::new(1);
    let body = |at| {
        let (center, scale) = place(&mut random, at);
        let half_size = V::from_fn(|_| 0.5 + 0.25 * random.number()) * scale;
        (center, half_size, V::from_fn(|_| SPEED * random.number()))
    };
    let bodies: Vec<_> = (0..len).map(body).collect();
    let frame = |frame| {
        let aabb =
            |&(center, half, velocity): &(V, V, V)| Aabb::around(center + velocity * frame as f32, half);
        bodies.iter().map(aabb).collect()
    };
    // The motion repeats, or a long run would thin the scene out.
    (0..frames).map(|at| frame(at % FRAMES)).collect()
}

fn even<V: PlainVector<Float = f32>>(len: usize, frames: usize) -> Frames<V> {
    // Two boxes overlap if their centres are within 1, on average, along each axis.
    let reach = (len as f32 / OVERLAPS).powf(1.0 / V::DIMENSIONS as f32);
    moving(len, frames, |random, _| (V::from_fn(|_| reach * random.number()), 1.0))
}

/// One box in a hundred is 30 times as wide, in a world that is wider to keep the number of overlaps.
fn mixed() -> Frames<Vec2> {
    let mean_area = 0.99 * 0.99 + 2.0 * 0.99 * 0.01 * 15.5 * 15.5 + 0.01 * 0.01 * 30.0 * 30.0;
    let reach = (boxes() as f32 * mean_area / OVERLAPS).sqrt();
    moving(boxes(), FRAMES, |random, at| {
        (Vec2::from_fn(|_| reach * random.number()), if at % 100 == 0 { 30.0 } else { 1.0 })
    })
}

/// A hundred clusters, densest at their middles, strewn over a world 200,000 boxes wide.
fn clustered() -> Frames<Vec2> {
    let middles = Random::new(2).many(100, |random| Vec2::from_fn(|_| 1e5 * random.number()));
    moving(boxes(), FRAMES, |random, _| {
        let offset = Vec2::from_fn(|_| 8.0 * (random.number() + random.number() + random.number()));
        (middles[random.index(middles.len()) as usize] + offset, 1.0)
    })
}
