//! Seeded meshes and query points, in `f64` and 3D. [`vectors`] turns them into the type under test.

use std::collections::BTreeMap;

use abreast::prelude::*;
use fastrand::Rng;

/// `point`, rounded, and without its z if `V` has none.
pub fn vector<V: PlainVector>(point: DVec3) -> V {
    V::from_fn(|axis| Float::constant(point.component(axis)))
}

/// The [`vector`] of each point.
pub fn vectors<V: PlainVector>(points: &[DVec3]) -> Vec<V> {
    points.iter().map(|&point| vector(point)).collect()
}

/// A point of the cube from -1 to 1.
pub fn jitter(rng: &mut Rng) -> DVec3 {
    DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 2.0 - DVec3::ONE
}

/// The points whose coordinates are whole numbers from `-reach` to `reach`.
pub fn lattice(reach: i32) -> Vec<DVec3> {
    let steps = || (-reach..=reach).map(f64::from);
    steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| DVec3::new(x, y, z)))).collect()
}

/// Query points: on the vertices, midway between them, around them, far off, and in tight clusters,
/// which an index searches as packets.
pub fn probes(vertices: &[DVec3], count: usize, rng: &mut Rng) -> Vec<DVec3> {
    let mut points = Vec::new();
    while points.len() < count {
        let [a, b] = [(); 2].map(|()| vertices[rng.usize(..vertices.len())]);
        let size = a.distance(b);
        points.extend([a, (a + b) * 0.5]);
        points
            .extend([1e-6, 0.01, 0.1, 0.3, 1.0, 3.0, 1e3, 1e6].map(|reach| a + jitter(rng) * (size * reach)));
        let center = b + jitter(rng) * (size * rng.f64() * rng.f64());
        points.extend((0..15).map(|_| center + jitter(rng) * (size * 0.03)));
    }
    points.truncate(count);
    points
}

/// A triangle mesh.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Its vertices.
    pub vertices: Vec<DVec3>,
    /// Indices into them.
    pub triangles: Vec<[u32; 3]>,
}

impl Model {
    /// The closed cube from -1 to 1, with `cells` squares along each edge. The last two sides face along z.
    pub fn cube(cells: u32) -> Self {
        let (mut model, mut numbers) = (Self::default(), BTreeMap::new());
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 0), (axis, cells)]) {
            for (u, v) in (0..cells * cells).map(|cell| (cell / cells, cell % cells)) {
                let [a, b, c, d] = [(u, v), (u + 1, v), (u + 1, v + 1), (u, v + 1)].map(|(u, v)| {
                    let mut place = [side, u, v];
                    place.rotate_right(axis);
                    *numbers.entry(place).or_insert_with(|| {
                        model
                            .vertices
                            .push(place.map(|step| f64::from(2 * step) / f64::from(cells) - 1.0).into());
                        model.vertices.len() as u32 - 1
                    })
                });
                model.triangles.extend(if side == 0 {
                    [[a, c, b], [a, d, c]]
                } else {
                    [[a, b, c], [a, c, d]]
                });
            }
        }
        model
    }

    /// The square from -1 to 1 in the plane z = 0, which faces up.
    pub fn sheet(cells: u32) -> Self {
        let mut top = Self::cube(cells).moved(|at| at - DVec3::Z);
        top.triangles.drain(..top.triangles.len() / 6 * 5);
        top
    }

    /// A closed, dented ball about the origin, of `12 cells²` triangles.
    pub fn blob(cells: u32) -> Self {
        Self::cube(cells).moved(|at| at.normalize() * (1.0 + 0.4 * at.x * at.y * at.z - 0.3 * at.x * at.x))
    }

    /// Triangles that share no vertex.
    pub fn loose(triangles: impl IntoIterator<Item = [DVec3; 3]>) -> Self {
        let vertices: Vec<_> = triangles.into_iter().flatten().collect();
        let triangles = (0..vertices.len() as u32).step_by(3).map(|a| [a, a + 1, a + 2]).collect();
        Self { vertices, triangles }
    }

    /// The corners of each triangle.
    pub fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles.iter().map(|corners| corners.map(|corner| self.vertices[corner as usize]))
    }

    /// This mesh with each vertex moved.
    pub fn moved(&self, to: impl FnMut(DVec3) -> DVec3) -> Self {
        Self { vertices: self.vertices.iter().copied().map(to).collect(), triangles: self.triangles.clone() }
    }
}

/// Meshes on which pruning or tie-breaking goes wrong, by name.
pub fn awkward(rng: &mut Rng) -> Vec<(&'static str, Model)> {
    let blob = Model::blob(3);
    let mut soup = |shape: fn(DVec3, DVec3, DVec3) -> [DVec3; 3]| {
        Model::loose((0..75).map(|_| shape(jitter(rng), jitter(rng), jitter(rng))))
    };
    let huge = [DVec3::new(-1e6, -1e6, 0.1), DVec3::new(1e6, -1e6, 0.2), DVec3::new(0.0, 1e6, 0.3)];
    vec![
        ("far off", blob.moved(|at| at + DVec3::new(1e5, -3e4, 7e4))),
        ("tiny", blob.moved(|at| at * 1e-8)),
        ("vast", blob.moved(|at| at * 1e9)),
        ("cube", Model::cube(2)),
        ("flat", Model::cube(3).moved(|at| DVec3::new(at.x, at.y, 0.0))),
        ("tangle", soup(|a, b, c| [a, b, c])),
        ("slivers", soup(|a, b, c| [a, a + b, a + b * 0.4 + c * 1e-6])),
        ("collapsed", soup(|a, b, c| if c.x > 0.0 { [a, a, a] } else { [a, a + b * 0.25, a] })),
        ("huge among small", Model::loose(blob.corners().chain([huge]))),
        ("copies", Model::loose((0..30).flat_map(|_| blob.corners().step_by(25)))),
        ("one triangle", Model::loose(blob.corners().take(1))),
        ("blob", blob),
    ]
}

/// Scenes in which the first edge of each triangle is long, and runs along a diagonal or through one point.
pub fn bundles(rng: &mut Rng) -> Vec<(&'static str, Model)> {
    let mut bundle = |spread: f64, slant: fn(DVec3) -> DVec3| {
        Model::loose((0..150).map(|_| {
            let (middle, half) = (jitter(rng) * spread, slant(jitter(rng)) + jitter(rng) * (0.01 * spread));
            [middle - half, middle + half, middle]
        }))
    };
    let crossing = bundle(0.3, |any| DVec3::from_fn(|axis| any.component(axis).signum()));
    vec![
        ("parallel", bundle(0.5, |_| DVec3::ONE)),
        ("hair", bundle(1e-4, |_| DVec3::new(1.0, -0.7, 0.4))),
        ("star", bundle(0.0, |any| any)),
        ("far off", crossing.moved(|at| at + DVec3::new(1e4, -3e3, 7e3))),
        ("tiny", crossing.moved(|at| at * 1e-8)),
        ("crossing", crossing),
    ]
}
