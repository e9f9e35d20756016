//! Every kind of index, in `f32` and `f64`: the property test of `tests/tests/hostile`, steered by bytes.

#![no_main]

#[path = "../../tests/tests/hostile/alike.rs"]
mod alike;
#[path = "../../tests/tests/hostile/draw.rs"]
mod draw;
#[path = "../../tests/tests/hostile/indexes.rs"]
mod indexes;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [seed, choices @ ..] = bytes else { return };
    let check = if seed % 2 == 0 { indexes::check::<f32> } else { indexes::check::<f64> };
    check(&mut draw::Draw::new(choices, (*seed).into()));
});
