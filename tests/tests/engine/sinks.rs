//! Every sink, on every backend.

use std::fmt::Debug;

use abreast::prelude::*;
use abreast::soa::Value;

use crate::inputs::Ball;
use crate::{Costly, LONGEST, counting, engines, lengths, records};

fn for_each_run(mut check: impl FnMut(Engine, usize)) {
    engines().for_each(|engine| lengths().for_each(|len| check(engine, len)));
}

fn slices_of_each_width<T: Scalar>() {
    fn check<R: Value + PartialEq + Debug>(all: Vec<R>) {
        let (list, untouched) = (Soa::from(&all[..]), all[LONGEST - 1]);
        for_each_run(|engine, len| {
            let mut output = vec![untouched; len + 2];
            let input = list.as_columns().slice(0..len).unwrap();
            batch::map(Costly, input).on(engine).write(&mut output[1..=len]).unwrap();
            assert_eq!(output, [&[untouched], &all[..len], &[untouched]].concat(), "{engine:?}");
        });
    }
    check(counting::<T>(LONGEST));
    check(records::<T, 2, Vector2<T>>(LONGEST));
    check(records::<T, 3, Vector3<T>>(LONGEST));
    check(records::<T, 4, Quaternion<T>>(LONGEST));
    check(records::<T, 6, Segment<Vector3<T>>>(LONGEST));
}

#[test]
fn write_fills_a_slice_and_nothing_around_it() {
    slices_of_each_width::<f32>();
    slices_of_each_width::<f64>();
}

#[test]
fn every_kind_of_output_gets_the_same_records() {
    let all = records::<f32, 2, Vec2>(LONGEST);
    for_each_run(|engine, len| {
        let (expected, batch) = (&all[..len], || batch::map(Costly, &all[..len]).on(engine));
        assert_eq!(batch().to_vec().unwrap(), expected);

        let mut list = Soa::zeroed(len);
        batch().write(&mut list).unwrap();
        assert_eq!((list.to_vec(), &list), (expected.to_vec(), &batch().to_soa().unwrap()));

        let (mut x, mut y) = (vec![0.0; len], vec![0.0; len]);
        batch().write(&mut ColumnsMut::<Vec2>::new([&mut x, &mut y]).unwrap()).unwrap();
        assert_eq!((&x[..], &y[..]), (list.column(0), list.column(1)));

        let mut arrays = vec![[0.0f32; 2]; len].into_boxed_slice();
        batch().write(&mut arrays).unwrap();
        assert!(arrays.iter().map(|&array| Vec2::from(array)).eq(&list));

        let mut balls = vec![Ball { colour: 8, velocity: Vec2::ZERO }; len];
        batch().write(&mut balls).unwrap();
        assert!(balls.into_iter().eq(list.iter().map(|velocity| Ball { colour: 8, velocity })));
    });
}

/// Reflecting twice would restore an element, so one that the last packet repeats would show.
#[test]
fn update_changes_each_element_once() {
    let all = records::<f64, 3, DVec3>(LONGEST);
    for_each_run(|engine, len| {
        let expected: Vec<_> = all[..len].iter().map(|v| DVec3::new(v.x, -v.y, v.z)).collect();
        let (mut structs, mut list) = (all[..len].to_vec(), Soa::from(&all[..len]));
        let bounce = |current| batch::reflect(current, DVec3::Y).map(Costly).on(engine);
        batch::update(&mut structs, bounce).unwrap();
        batch::update(&mut list, bounce).unwrap();
        assert_eq!((&structs, &list.to_vec()), (&expected, &expected), "{engine:?}");
    });
}

#[test]
fn conditions_match_a_plain_filter() {
    let mut rng = fastrand::Rng::with_seed(3);
    for_each_run(|engine, len| {
        let pool = [0.0, 1.0, 2.0, 3.0, f32::NAN, f32::INFINITY];
        let numbers: Vec<f32> = (0..len).map(|_| pool[rng.usize(..pool.len())]).collect();
        let of = || batch::of(&numbers).on(engine);
        let filter = |test: fn(f32) -> bool| {
            (0..len as u32).filter(|&at| test(numbers[at as usize])).collect::<Vec<_>>()
        };

        let between = || of().at_least(1.0).and(of().less_than(3.0)).map(Costly);
        let expected = filter(|x| x == 1.0 || x == 2.0);
        assert_eq!(between().indices().unwrap(), expected);
        assert_eq!(
            (between().count().unwrap(), between().any().unwrap()),
            (expected.len(), !expected.is_empty())
        );
        assert!(between().to_vec().unwrap().into_iter().eq((0..len as u32).map(|at| expected.contains(&at))));

        let mut kept = vec![77];
        of().at_most(0.0)
            .or(of().greater_than(2.0))
            .and_not(of().greater_than(3.0))
            .append_indices(&mut kept)
            .unwrap();
        assert_eq!(kept, [vec![77], filter(|x| x == 0.0 || x == 3.0)].concat());
    });
}

#[test]
fn any_finds_a_lone_element_and_indices_lists_them_all() {
    for_each_run(|engine, len| {
        let numbers = counting::<f64>(len);
        let from = |least| batch::of(&numbers).at_least(least).map(Costly).on(engine);
        assert_eq!(
            (from(len as f64).any().unwrap(), from(len as f64 + 1.0).any().unwrap()),
            (len > 0, false)
        );
        assert!(from(0.0).indices().unwrap().into_iter().eq(0..len as u32));
    });
}

#[test]
fn extremes_take_the_first_of_equals_and_never_nan_or_a_miss() {
    let mut rng = fastrand::Rng::with_seed(4);
    let pool = [f32::NAN, f32::INFINITY, 0.0, -0.0, 5.0, -5.0];
    for kinds in [1, 2, 4, 6] {
        for_each_run(|engine, len| {
            let numbers: Vec<f32> = (0..len).map(|_| pool[rng.usize(..kinds)]).collect();
            let finite = || numbers.iter().copied().enumerate().filter(|(_, x)| x.is_finite());
            let least = finite().reduce(|best, next| if next.1 < best.1 { next } else { best });
            let greatest = finite().reduce(|best, next| if next.1 > best.1 { next } else { best });
            let batch = || batch::map(Costly, &numbers).on(engine);
            // As text, the two zeros differ.
            let got = format!("{:?}", (batch().argmin().unwrap(), batch().argmax().unwrap()));
            assert_eq!(got, format!("{:?}", (least, greatest)), "{engine:?}: {numbers:?}");
        });
    }
}

#[test]
fn extremes_are_found_at_every_position() {
    for_each_run(|engine, len| {
        for at in (0..len).filter(|at| len < LONGEST || at % 30 == 0) {
            let mut numbers = vec![1.0f64; len];
            numbers[at] = -2.0;
            assert_eq!(batch::map(Costly, &numbers).on(engine).argmin().unwrap(), Some((at, -2.0)));
        }
    });
}

#[test]
fn argmin_is_exact_past_the_whole_numbers_of_f32() {
    let at = (1 << 24) + 9;
    let mut numbers = vec![0.0f32; at + 20];
    numbers[at..at + 2].fill(-1.0);
    // Unoptimised, each pass takes seconds. One thread has the largest offsets.
    let is_worth_it = |engine: &Engine| !cfg!(debug_assertions) || *engine == Engine::new().single_threaded();
    for engine in engines().filter(is_worth_it) {
        assert_eq!(batch::of(&numbers).on(engine).argmin().unwrap(), Some((at, -1.0)));
    }
}
