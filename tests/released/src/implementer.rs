//! What no signature shows: the traits that programs implement, with no more items than 0.1.0 asked for,
//! and its macros.

use abreast::batch::{Kernel, Task};
use abreast::prelude::*;
use abreast::soa::{Element, Lanes};

#[derive(Clone, Copy)]
struct Particle<F> {
    position: Vector3<F>,
    mass: F,
}

abreast::record!(Particle<T: Scalar> { position: Vector3<T>, mass: T });

#[derive(Clone, Copy)]
struct Pair<V> {
    first: V,
    second: V,
}

abreast::record!(Pair<V: PlainVector> { first: V, second: V, });

struct Weigh;

impl Kernel<Particle<f32>> for Weigh {
    type Output = f32;
    const COST: usize = 1;

    fn apply<F: Float<Scalar = f32>>(&self, particle: Lanes<Particle<f32>, F>) -> F {
        particle.mass
    }
}

impl<T: Scalar> Task<T> for Weigh {
    type Output = usize;

    fn run<F: Float<Scalar = T>>(self) -> usize {
        F::LANES
    }
}

struct Velocity(Vec3);

impl Element for Velocity {
    type Record = Vec3;

    fn to_record(&self) -> Vec3 {
        self.0
    }
    fn set_record(&mut self, record: Vec3) {
        self.0 = record;
    }
}

fn kernels_and_elements(particles: &Soa<Particle<f32>>, velocities: &mut [Velocity]) {
    let _: Result<Vec<f32>, abreast::Error> = batch::map(Weigh, particles).to_vec();
    let _ = batch::update(velocities, |velocity| batch::reflect(velocity, Vec3::Y));
}

/// The bounds of inputs and outputs are hidden, so each kind of them is tried.
fn inputs_and_outputs(mut vec: Vec<Vec3>, mut soa: Soa<Vec3>, theirs: &mut [glam::Vec3A]) {
    let _ = batch::reflect(&vec, Vec3::Y).write(&mut soa);
    let _ = batch::reflect(&soa, Vec3::Y).write(&mut vec);
    let _ = batch::reflect(&vec[..], glam::Vec3::Y).write(theirs);
    let _ = batch::reflect(&[[0.0f32; 3]; 2], &[mint::Vector3::from(Vec3::Y); 2]).write(&mut [Vec3::Y; 2]);
    let _ = batch::reflect(batch::reflect(&soa, &*theirs), Vec3::Y).write(&mut vec[..]);
}

/// A returned `impl Trait` shows its automatic traits.
fn batches_cross_threads(mesh: &MeshIndex, points: &[Vec3], segment: Segment3) {
    fn crosses(_: impl Send + Sync) {}
    crosses(batch::point_segment(points, segment).distance());
    crosses(mesh.nearest(points));
    crosses(mesh.signed_distance(points));
    crosses(mesh.contains(points));
}
