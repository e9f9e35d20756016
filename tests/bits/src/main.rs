//! Prints a hash of each kernel's, index's and scene's results, and last one hash of them all. It fails
//! if two backends disagree. `docs/platforms.md` tells how it is used.
//!
//! With an argument, it lists instead the numbers of the sections whose names hold that text.

mod collision;
mod dice;
mod fields;
mod indexes;
mod layers;
mod layouts;
mod ledger;
mod queries;
mod shapes;
mod transforms;
mod world;

use std::fmt::Write;
use std::process::ExitCode;
use std::{env, hint, iter, panic};

use abreast::prelude::*;

use dice::{Form, mix};
use ledger::{Ledger, Outcome, Section};

/// CPUs differ in the NaNs that they make, and one batch's NaN is the input of the next. So a NaN's sign and
/// payload must change no number.
const NANS: [f64; 2] = [f64::from_bits(0x7ff8 << 48), f64::from_bits(u64::MAX)];

fn main() -> ExitCode {
    panic::set_hook(Box::new(|panic| show(&format!("{panic}\n"))));
    let mut report = String::new();
    let outcome = compare(env::args().nth(1).as_deref(), &mut report);
    if let Err(error) = &outcome {
        report += &format!("error: {error}\n");
    }
    show(&report);
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Runs every topic on one scalar thread, and then on each backend with threads and another NaN.
fn compare(listed: Option<&str>, report: &mut String) -> Outcome {
    let backends: Vec<_> = Backend::available().map(Backend::name).collect();
    writeln!(report, "{} picks {} of {}", env::consts::ARCH, Engine::new().backend(), backends.join(" "))?;

    let expected = sections(Engine::new().single_threaded().with_backend(Backend::Scalar)?, NANS[0])?;
    for Section { name, words } in &expected {
        match listed {
            None => writeln!(report, "{:016x} {name}", hash(words))?,
            Some(text) if name.contains(text) => {
                for (at, &word) in words.iter().enumerate() {
                    writeln!(report, "{name} {at} {:e}", f64::from_bits(word))?;
                }
            }
            Some(_) => {}
        }
    }

    let mut differences = 0;
    for backend in Backend::available() {
        let found = sections(Engine::new().with_backend(backend)?, NANS[1])?;
        for (found, expected) in iter::zip(found, &expected).filter(|(a, b)| a.words != b.words) {
            let at = iter::zip(&found.words, &expected.words).take_while(|(a, b)| a == b).count();
            writeln!(report, "{backend} differs in {}, from number {at}", found.name)?;
            differences += 1;
        }
    }
    if differences > 0 {
        return Err("the backends disagree".into());
    }
    let hashes: Vec<_> = expected.iter().map(|section| hash(&section.words)).collect();
    Ok(writeln!(report, "{:016x}", hash(&hashes))?)
}

fn sections(engine: Engine, nan: f64) -> Outcome<Vec<Section>> {
    let mut ledger = Ledger::new(engine, nan);
    if cfg!(feature = "sample") {
        ledger.in_space::<Vec3>(queries::in_any_space::<Vec3>)?;
        ledger.in_precision::<f64>(transforms::rotations::<f64>)?;
        ledger.in_precision::<f32>(indexes::meshes::<f32>)?;
        ledger.in_precision::<f32>(world::steps::<f32>)?;
    } else {
        in_precision::<f32>(&mut ledger)?;
        in_precision::<f64>(&mut ledger)?;
        ledger.in_precision::<f64>(layers::maps)?;
        ledger.in_precision::<f32>(shapes::searches)?;
    }
    Ok(ledger.sections)
}

fn in_precision<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    in_space::<Vector2<T>>(ledger)?;
    in_space::<Vector3<T>>(ledger)?;
    let topics = [
        queries::in_one_space::<T>,
        shapes::kernels::<T>,
        transforms::rotations::<T>,
        transforms::matrices::<T>,
        transforms::skeletons::<T>,
        layouts::numbers::<T>,
        layouts::memory::<T>,
        layouts::sinks::<T>,
        indexes::meshes::<T>,
        indexes::polygons::<T>,
        collision::pieces::<T>,
        world::steps::<T>,
        layouts::arithmetic::<T>,
    ];
    topics.into_iter().try_for_each(|topic| ledger.in_precision::<T>(topic))
}

fn in_space<V: Form>(ledger: &mut Ledger) -> Outcome {
    let topics = [
        queries::in_any_space::<V>,
        indexes::clouds::<V>,
        indexes::lines::<V>,
        collision::kernels::<V>,
        collision::broad_phase::<V>,
        collision::narrow_phase::<V>,
        fields::solids::<V>,
    ];
    topics.into_iter().try_for_each(|topic| ledger.in_space::<V>(topic))
}

fn hash(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, word| mix(hash ^ word))
}

fn show(text: &str) {
    if cfg!(target_family = "wasm") {
        // There is no standard output. `run.mjs` finds the text in memory, by bytes that UTF-8 never has.
        let mark = iter::repeat_n(hint::black_box(0xf5), 32);
        hint::black_box(mark.chain(text.bytes()).chain([0]).collect::<Vec<u8>>().leak());
    } else {
        print!("{text}");
    }
}
