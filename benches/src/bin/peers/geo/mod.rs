//! Map layers, on Natural Earth. Queries come in random order, in `f64`.

mod countries;
mod globe;
mod map;

use abreast_benches::Bench;

pub fn run(bench: &mut Bench) {
    bench.job("countries", countries::race);
    globe::run(bench);
}
