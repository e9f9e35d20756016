//! The input and the timing that both programs share.

use std::time::Instant;

const SIDE: u32 = 100;
const QUERIES: u32 = 20_000;
const STACK: usize = 256 << 10;

/// Rolling ground, and points above it.
pub struct Scene {
    pub vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    pub points: Vec<[f32; 3]>,
}

/// Runs `job` on a small stack. Prints its best time in seconds, and the sums that it gives.
pub fn run(job: fn(&Scene) -> [f32; 2]) {
    let ground = |x: f32, z: f32| -> f32 { (x * 0.2).sin() * (z * 0.3).cos() };
    let corners = (0..SIDE * SIDE).map(|at| ((at / SIDE) as f32, (at % SIDE) as f32));
    let cells = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE != SIDE - 1);
    let spread = |at: u32, step: f64| -> f32 { 1.0 + (f64::from(at) * step).fract() as f32 * 97.0 };
    let scene = Scene {
        vertices: corners.map(|(x, z)| [x, ground(x, z), z]).collect(),
        triangles: cells.flat_map(|at| [[at, at + 1, at + SIDE], [at + 1, at + SIDE + 1, at + SIDE]]).collect(),
        points: (0..QUERIES).map(|at| [spread(at, 0.754_877_666), 2.0, spread(at, 0.569_840_291)]).collect(),
    };
    let rounds = move || {
        let round = |_| {
            let start = Instant::now();
            let sums = job(&scene);
            (start.elapsed(), sums)
        };
        (0..5).map(round).min_by_key(|&(time, _)| time).expect("five rounds")
    };
    let thread = std::thread::Builder::new().stack_size(STACK).spawn(rounds).expect("a thread");
    let (time, [gaps, drops]) = thread.join().expect("the job ends");
    println!("{:.4} {gaps:.0} {drops:.0}", time.as_secs_f64());
}
