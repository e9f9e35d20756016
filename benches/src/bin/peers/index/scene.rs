//! The meshes and the queries that the jobs share.

use std::f32::consts::{PI, TAU};

use abreast::index::MeshIndex;
use abreast::prelude::*;
use abreast_benches::{Random, Verdict, data_file, sized};
use abreast_io::{Options, Target};

pub type Bunny = std::sync::LazyLock<Mesh>;

pub struct Mesh {
    pub vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    pub index: MeshIndex,
    pub bounds: Aabb3,
}

impl Mesh {
    pub fn new(vertices: Vec<[f32; 3]>, triangles: Vec<[u32; 3]>) -> Self {
        let index = MeshIndex::new(&vertices, &triangles).unwrap();
        Self { bounds: index.bounds().unwrap(), index, vertices, triangles }
    }

    pub fn bunny() -> Self {
        match data_file("data/stanford-bunny.obj").map(|path| Target::open(path, &Options::new()).unwrap()) {
            Some(Target::Mesh(mesh)) => Self::new(
                mesh.vertices.iter().map(|vertex| vertex.map(|x| x as f32)).collect(),
                mesh.triangles,
            ),
            _ => Self::knobbly(70_000),
        }
    }

    /// A closed, bumpy ring of about this many triangles.
    pub fn knobbly(triangles: usize) -> Self {
        let across = (triangles as f32 / 4.0).sqrt() as u32;
        let around = 2 * across;
        let cells = || (0..around).flat_map(|i| (0..across).map(move |j| (i, j)));
        let vertex = |(i, j)| {
            let (u, v) = (i as f32 * TAU / around as f32, j as f32 * TAU / across as f32 - PI);
            let tube = 0.45 + 0.06 * (7.0 * u).sin() * (5.0 * v).cos();
            let from_axis = 1.0 + tube * v.cos();
            [from_axis * u.cos(), from_axis * u.sin(), tube * v.sin()]
        };
        let at = |i: u32, j: u32| i % around * across + j % across;
        let quad =
            |(i, j)| [[at(i, j), at(i + 1, j), at(i + 1, j + 1)], [at(i, j), at(i + 1, j + 1), at(i, j + 1)]];
        Self::new(cells().map(vertex).collect(), cells().flat_map(quad).collect())
    }

    /// The unit square in about this many triangles, raised to a `height` at each x and y.
    pub fn sheet(triangles: usize, height: fn(f32, f32) -> f32) -> Self {
        let cells = sized(triangles / 2).isqrt() as u32;
        let grid = |side: u32| (0..side).flat_map(move |i| (0..side).map(move |j| (i, j)));
        let at = |i, j| i * (cells + 1) + j;
        let quad =
            |(i, j)| [[at(i, j), at(i + 1, j), at(i + 1, j + 1)], [at(i, j), at(i + 1, j + 1), at(i, j + 1)]];
        let places = grid(cells + 1).map(|(i, j)| (i as f32 / cells as f32, j as f32 / cells as f32));
        Self::new(places.map(|(x, y)| [x, y, height(x, y)]).collect(), grid(cells).flat_map(quad).collect())
    }

    pub fn diagonal(&self) -> f32 {
        self.bounds.size().length()
    }

    /// Random vertices, each moved by up to 1% of the diagonal on each axis.
    pub fn near(&self, len: usize) -> Vec<Vec3> {
        Random::new(1).many(len, |random| {
            Vec3::from(self.vertices[random.index(self.vertices.len()) as usize])
                + random.vector() * (0.01 * self.diagonal())
        })
    }

    /// Points anywhere in 1.2 times the box.
    pub fn anywhere(&self, len: usize) -> Vec<Vec3> {
        Random::new(2).many(len, |random| self.bounds.center() + random.vector() * self.bounds.size() * 0.6)
    }
}

/// The points along a Morton curve, for the peer that is handed its queries sorted.
pub fn sorted(points: &[Vec3], bounds: Aabb3) -> Vec<usize> {
    let mut order: Vec<_> = (0..points.len()).collect();
    order.sort_by_cached_key(|&at| {
        let cell = ((points[at] - bounds.center()) / bounds.size().max_element() * 800.0)
            .to_array()
            .map(|x| (x + 512.0) as u32);
        (0..30).map(|bit| (cell[bit % 3] >> (bit / 3) & 1) << bit).sum::<u32>()
    });
    order
}

/// The order of [`sorted`] within the points' own box, and the points in that order.
pub fn along_a_curve(points: &[[f32; 3]]) -> (Vec<usize>, Vec<[f32; 3]>) {
    let vectors: Vec<Vec3> = points.iter().map(|&point| point.into()).collect();
    let bounds = vectors.iter().map(|&point| Aabb::new(point, point)).reduce(Aabb::union).unwrap();
    let order = sorted(&vectors, bounds);
    let points = order.iter().map(|&at| points[at]).collect();
    (order, points)
}

/// Whether no more than the share `strays` of the answers differ by over `tolerance`.
pub fn mostly_agree(
    ours: &[f32],
    peer: impl IntoIterator<Item = f32>,
    tolerance: f32,
    strays: f64,
) -> Verdict {
    let close = ours.iter().zip(peer).filter(|&(&a, b)| a == b || (a - b).abs() <= tolerance).count();
    let apart = ours.len() - close;
    if apart as f64 <= strays * ours.len() as f64 {
        Ok(())
    } else {
        Err(format!("{apart} of {} answers differ", ours.len()))
    }
}
