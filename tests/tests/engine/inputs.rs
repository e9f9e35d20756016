//! Every kind of input gives its records, in order, on every backend.

use std::fmt::Debug;

use abreast::batch::Batch;
use abreast::prelude::*;
use abreast::soa::{Element, Rows, Value};

use crate::{Costly, LONGEST, counting, engines, lengths, records};

/// Checks the input that `make` gives for each length, read in order and gathered.
fn assert_reads<R: Value + PartialEq + Debug, B: Batch<Item = R>>(expected: &[R], make: impl Fn(usize) -> B) {
    for (engine, len) in engines().flat_map(|engine| lengths().map(move |len| (engine, len))) {
        let got = batch::map(Costly, make(len)).on(engine).to_soa().unwrap();
        assert_eq!(got.to_vec(), expected[..len], "{engine:?}");

        let indices: Vec<u32> = (0..len).map(|at| (at * at * 7 % LONGEST) as u32).collect();
        let got = batch::gather(make(LONGEST), &indices).map(Costly).on(engine).to_soa().unwrap();
        assert!(got.iter().eq(indices.iter().map(|&at| expected[at as usize])), "{engine:?}, {len} gathered");
    }
}

/// Each count of numbers in a row is transposed by code of its own.
fn slices_of_each_width<T: Scalar>() {
    fn check<R: Value + PartialEq + Debug>(all: Vec<R>) {
        assert_reads(&all, |len| &all[..len]);
    }
    check(counting::<T>(LONGEST));
    check(records::<T, 2, Vector2<T>>(LONGEST));
    check(records::<T, 3, Vector3<T>>(LONGEST));
    check(records::<T, 4, Quaternion<T>>(LONGEST));
    check(records::<T, 6, Segment<Vector3<T>>>(LONGEST));
}

#[test]
fn a_borrow_of_a_reference_reads_the_same() {
    let expected = [Vec2::X, Vec2::Y];
    let (mut list, mut columns) = (expected.to_vec(), Soa::from(&expected));
    let read = [
        batch::of(&&list).to_vec(),
        batch::of(&&mut list).to_vec(),
        batch::of(&&mut list[..]).to_vec(),
        batch::of(&Box::<[_]>::from(expected)).to_vec(),
        batch::of(&&columns).to_vec(),
        batch::of(&&mut columns).to_vec(),
    ];
    read.into_iter().for_each(|read| assert_eq!(read.unwrap(), expected));
    assert_eq!(Soa::from(&list), columns);
}

#[test]
fn slices_of_records_are_transposed() {
    slices_of_each_width::<f32>();
    slices_of_each_width::<f64>();
}

#[test]
fn slices_of_arrays_are_vectors_and_segments() {
    let (points, segments) =
        (records::<f32, 3, [f32; 3]>(LONGEST), records::<f64, 4, [[f64; 2]; 2]>(LONGEST));
    assert_reads(&records::<f32, 3, Vec3>(LONGEST), |len| &points[..len]);
    assert_reads(&records::<f64, 4, DSegment2>(LONGEST), |len| &segments[..len]);
}

#[test]
fn soa_gives_its_records() {
    let all = records::<f32, 6, Ray3>(LONGEST);
    let lists: Vec<_> = (0..=LONGEST).map(|len| Soa::from(&all[..len])).collect();
    assert_reads(&all, |len| &lists[len]);
}

#[test]
fn columns_need_no_alignment_or_padding() {
    let numbers = counting::<f64>(LONGEST + 3);
    let all: Vec<_> = (0..LONGEST).map(|at| DVec2::new(numbers[at + 1], numbers[at + 3])).collect();
    assert_reads(&all, |len| Columns::<DVec2>::new([&numbers[1..][..len], &numbers[3..][..len]]).unwrap());
}

#[test]
fn rows_cut_a_flat_slice() {
    let flat = counting::<f32>(6 * LONGEST);
    assert_reads(&records::<f32, 3, Vec3>(LONGEST), |len| Rows::<Vec3>::new(&flat[..3 * len]).unwrap());
    assert_reads(&records::<f32, 6, Plane>(LONGEST), |len| Rows::<Plane>::new(&flat[..6 * len]).unwrap());
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    pub colour: u8,
    pub velocity: Vec2,
}

impl Element for Ball {
    type Record = Vec2;

    fn to_record(&self) -> Vec2 {
        self.velocity
    }
    fn set_record(&mut self, record: Vec2) {
        self.velocity = record;
    }
}

#[test]
fn users_structs_are_read_as_elements_or_by_field() {
    let all = records::<f32, 2, Vec2>(LONGEST);
    let balls: Vec<_> = all.iter().map(|&velocity| Ball { colour: 8, velocity }).collect();
    assert_reads(&all, |len| &balls[..len]);
    assert_reads(&all, |len| batch::field(&balls[..len], |ball| ball.velocity));
}

#[test]
fn a_gather_can_be_gathered() {
    let mut all = counting::<f32>(LONGEST);
    let (source, backwards): (_, Vec<u32>) = (all.clone(), (0..LONGEST as u32).rev().collect());
    all.reverse();
    assert_reads(&all, |len| batch::gather(&source, &backwards[..len]));
}

#[test]
fn a_chain_gives_the_bits_of_its_steps() {
    let (points, normal, wall) =
        (records::<f32, 2, Vec2>(LONGEST), Vec2::new(0.3, -2.0), Segment2::new(Vec2::X, Vec2::Y));
    let step_by_step = |&point| query::point_segment(query::reflect(point, normal), wall).distance;
    let expected: Vec<_> = points.iter().map(step_by_step).collect();
    assert_reads(&expected, |len| {
        batch::point_segment(batch::reflect(&points[..len], normal), wall).distance()
    });
}

#[test]
fn values_alone_fit_any_output_and_otherwise_count_once() {
    for engine in engines() {
        assert_eq!(batch::of(Vec2::Y).on(engine).to_vec().unwrap(), [Vec2::Y]);
        for len in lengths() {
            let mut output = vec![Vec2::ZERO; len];
            batch::of(Vec2::Y).on(engine).write(&mut output).unwrap();
            assert_eq!(output, vec![Vec2::Y; len]);
        }
    }
}

#[test]
fn users_records_pass_through_users_kernels() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Particle<F> {
        velocity: Vector2<F>,
        mass: F,
    }
    abreast::record!(Particle<T: Scalar> { velocity: Vector2<T>, mass: T });

    struct Push;

    impl batch::Kernel<(Particle<f64>, DVec2)> for Push {
        type Output = Particle<f64>;

        #[inline(always)]
        fn apply<F: Float>(&self, (particle, impulse): (Particle<F>, Vector2<F>)) -> Particle<F> {
            Particle { velocity: particle.velocity + impulse / particle.mass, ..particle }
        }
    }

    let particle = |&mass: &f64| Particle { velocity: DVec2::new(-mass, 0.0), mass };
    let particles: Vec<_> = counting(LONGEST).iter().map(particle).collect();
    let pushed = |p: &Particle<f64>| Particle { velocity: DVec2::new(-p.mass, 1.0 / p.mass), ..*p };
    let expected: Vec<_> = particles.iter().map(pushed).collect();
    assert_reads(&expected, |len| batch::map(Push, (&particles[..len], DVec2::Y)));
}
