//! `abreast compare`: each query on each backend.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use abreast::prelude::*;
use anyhow::Result;

use crate::stderr::warn;

/// Few enough to stay in cache, so that the table shows arithmetic and not memory.
const ELEMENTS: usize = 2000;

/// Backends take turns, so that a busy moment does not fall on one alone.
const ROUNDS: usize = 8;
const TURN: Duration = Duration::from_millis(4);

pub fn run() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut vector = move || Vec3::from_fn(|_| random.f32() * 2.0 - 1.0);
    let points = column(&mut vector);
    let normals = column(&mut vector);
    let segments = column(|| Segment3::new(vector(), vector()));
    let rays = column(|| Ray3::new(vector(), vector()));
    let planes = column(|| Plane::new(vector(), vector()));
    let triangles = column(|| Triangle::new(vector(), vector(), vector()));
    let others = column(|| Segment3::new(vector(), vector()));
    let boxes = column(|| Aabb::new(-vector().abs(), vector().abs()));
    let spheres = column(|| Sphere::new(vector(), 0.5));
    let mut rotation = || {
        let (axis, w) = (vector().normalize(), vector().x);
        let [x, y, z] = (axis * (1.0 - w * w).sqrt()).to_array();
        Quat::from_xyzw(x, y, z, w)
    };
    let (from, to) = (column(&mut rotation), column(&mut rotation));

    let mut numbers = vec![0.0; ELEMENTS];
    let (mut vectors, mut rotations) = (points.clone(), from.clone());

    let mut table = Table::start()?;
    table.row("point_segment", &mut |on| {
        batch::point_segment(&points, &segments).distance().on(on).write(&mut numbers)
    })?;
    table.row("point_triangle", &mut |on| {
        batch::point_triangle(&points, &triangles).distance().on(on).write(&mut numbers)
    })?;
    table.row("segment_segment", &mut |on| {
        batch::segment_segment(&segments, &others).distance().on(on).write(&mut numbers)
    })?;
    table.row("ray_plane", &mut |on| batch::ray_plane(&rays, &planes).on(on).write(&mut numbers))?;
    table.row("ray_sphere", &mut |on| batch::ray_sphere(&rays, &spheres).t().on(on).write(&mut numbers))?;
    table.row("ray_aabb", &mut |on| batch::ray_aabb(&rays, &boxes).t().on(on).write(&mut numbers))?;
    table.row("ray_triangle", &mut |on| {
        batch::ray_triangle(&rays, &triangles).t().on(on).write(&mut numbers)
    })?;
    table.row("angle", &mut |on| batch::angle(&points, &normals).radians().on(on).write(&mut numbers))?;
    table.row("normalize", &mut |on| batch::normalize(&points).on(on).write(&mut vectors))?;
    table.row("reflect", &mut |on| batch::reflect(&points, &normals).on(on).write(&mut vectors))?;
    table.row("slerp", &mut |on| batch::slerp(&from, &to, 0.3).on(on).write(&mut rotations))?;
    Ok(())
}

fn column<R: Record<Plain = R>>(make: impl FnMut() -> R) -> Soa<R> {
    std::iter::repeat_with(make).take(ELEMENTS).collect()
}

struct Table {
    /// One for each backend. The first is the scalar one.
    engines: Vec<Engine>,
    out: io::Stdout,
}

impl Table {
    fn start() -> Result<Self> {
        let engine = |backend| Engine::new().single_threaded().with_backend(backend);
        let engines = Backend::available().map(engine).collect::<Result<_, _>>()?;
        let mut out = io::stdout();
        writeln!(out, "Time per element and gain over scalar: {ELEMENTS} elements, f32, one thread.")?;
        writeln!(out, "The default backend here is {}.\n", Backend::best())?;
        if cfg!(debug_assertions) {
            warn("this is a debug build; build with --release for times that mean something");
        }
        write!(out, "{:16}", "query")?;
        Backend::available().try_for_each(|backend| write!(out, "{backend:>17}"))?;
        writeln!(out)?;
        Ok(Self { engines, out })
    }

    fn row(&mut self, name: &str, job: &mut dyn FnMut(Engine) -> Result<(), abreast::Error>) -> Result<()> {
        let mut best = vec![Duration::MAX; self.engines.len()];
        for _ in 0..ROUNDS {
            for (best, &engine) in best.iter_mut().zip(&self.engines) {
                let (started, mut runs) = (Instant::now(), 0);
                while runs == 0 || started.elapsed() < TURN {
                    black_box(&mut *job)(engine)?;
                    runs += 1;
                }
                *best = (started.elapsed() / runs).min(*best);
            }
        }
        write!(self.out, "{name:16}")?;
        for time in &best {
            let nanoseconds = time.as_secs_f64() * 1e9 / ELEMENTS as f64;
            write!(self.out, "{nanoseconds:8.2} ns{:5.1}x", best[0].div_duration_f64(*time))?;
        }
        Ok(writeln!(self.out)?)
    }
}
