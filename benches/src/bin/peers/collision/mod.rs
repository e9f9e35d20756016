//! Collision detection, against parry.

mod backends;
mod broad;
mod narrow;
mod sweep;

pub fn run(bench: &mut abreast_benches::Bench) {
    broad::run(bench);
    narrow::run(bench);
    sweep::run(bench);
}
