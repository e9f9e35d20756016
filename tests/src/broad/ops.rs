//! The ops of `cases/broad.jsonl`.

use abreast::prelude::*;
use abreast_physics::broad::{BroadPhase, cell_of};

use crate::cases::{Op, Outcome, Run, numbers};
use crate::harness::Mode;

type Form = fn(&Run) -> Outcome;

pub(super) fn ops() -> Vec<Op> {
    vec![
        Op::new("grid_cell", |run| {
            let forms = [[cell::<Vec2>, cell::<DVec2>], [cell::<Vec3>, cell::<DVec3>]];
            in_form(run, run.numbers(&["p"]).len(), forms)
        }),
        Op::new("grid_pairs", |run| {
            let forms = [[pairs::<Vec2>, pairs::<DVec2>], [pairs::<Vec3>, pairs::<DVec3>]];
            in_form(run, run.input["boxes"][0][0].as_array().map_or(3, Vec::len), forms)
        }),
    ]
}

fn in_form(run: &Run, dimensions: usize, forms: [[Form; 2]; 2]) -> Outcome {
    let [single, double] = forms[dimensions - 2];
    run.precision.pick(single, double)(run)
}

fn vector<V: PlainVector>(numbers: &[f64]) -> V {
    V::from_fn(|axis| Float::constant(numbers[axis]))
}

fn size<T: Scalar>(run: &Run) -> T {
    T::constant(numbers(&run.input["cell"])[0])
}

fn cell<V: PlainVector>(run: &Run) -> Outcome {
    let index = cell_of(vector::<V>(&run.numbers(&["p"])), size(run));
    Outcome::default().with_exact("index", &index[..V::DIMENSIONS])
}

fn pairs<V: PlainVector>(run: &Run) -> Outcome {
    let corners: Vec<V> = run.numbers(&["boxes"]).chunks(V::DIMENSIONS).map(vector).collect();
    let boxes: Vec<_> = corners.chunks(2).map(|corners| Aabb::new(corners[0], corners[1])).collect();
    let mut grid = match run.mode {
        Mode::Single => BroadPhase::new(),
        Mode::Batched(engine) => BroadPhase::with_cell_size(size(run)).expect("a valid case").on(engine),
    };
    let mut pairs = grid.within(&boxes).expect("a valid case").pairs.to_vec();
    pairs.sort_unstable();
    Outcome::default().with_exact("pairs", &pairs.into_iter().flatten().map(f64::from).collect::<Vec<_>>())
}
