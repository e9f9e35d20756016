//! The engine under the kernels: lane operations, layouts in memory, and sinks.

use abreast::batch::Kernel;
use abreast::prelude::*;
use abreast::soa::{Lanes, Rows, Value};

use crate::dice::{Dice, LEN, real};
use crate::ledger::{Ledger, Outcome, batches, values};

/// The operations of [`Float`] that are more than one instruction somewhere.
struct Operations;

impl<T: Scalar> Kernel<(T, T)> for Operations {
    type Output = ((T, T, T, T, T), (T, T, T, T), ((T, T), T, T, T));

    #[inline(always)]
    fn apply<F: Float>(&self, (a, b): (F, F)) -> Lanes<Self::Output, F> {
        (
            (a.min(b), a.max(b), a.clamp(-b, b), a.copysign(b.max(-F::one())), a.div_or_zero(b)),
            (a.abs(), a.sqrt(), a.floor(), a.round_ties_even()),
            (a.sin_cos(), a.atan2(b), a.asin(), a.acos()),
        )
    }
}

pub fn numbers<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    let [a, b] = &ledger.dice().columns(Dice::number::<T>);
    batches! { ledger:
        batch::map(Operations, (a, b));
        batch::of((b, a)).map(Operations);
    }
    Ok(())
}

pub fn memory<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    let (dice, engine) = (&mut ledger.dice(), ledger.engine);
    let [xs, ys, zs] = [(); 3].map(|()| dice.wild(LEN, Dice::number::<T>));
    let (columns, flat) = (Columns::<Vector3<T>>::new([&xs[..], &ys, &zs])?, &xs[..999]);
    let picks = &dice.tame(101, |dice| dice.below(LEN as u32))[..];
    let tagged = &dice.wild(LEN, |dice| (dice.below(9), dice.vector::<Vector3<T>>()))[..];
    let (mut points, normal) = (dice.column(Dice::vector::<Vector3<T>>), dice.vector::<Vector3<T>>());
    let [mut us, mut vs, mut ws] = [(); 3].map(|()| vec![T::ZERO; LEN]);
    let mut output = ColumnsMut::<Vector3<T>>::new([&mut us[..], &mut vs, &mut ws])?;

    batches! { ledger:
        batch::of(Rows::<Vector3<T>>::new(flat)?);
        batch::gather(&points, picks);
        batch::field(tagged, |pair| pair.1);
    }
    values! { ledger:
        (batch::reflect(columns, normal).on(engine).write(&mut output)?, us, vs, ws);
        (batch::update(&mut points, |point| batch::reflect(point, normal).on(engine))?, points);
        // Each width of row has its own shuffles.
        transposed(&dice.column(Dice::vector::<Vector2<T>>), picks, engine)?;
        transposed(&dice.column(Dice::vector::<Vector3<T>>), picks, engine)?;
        transposed(&dice.column(Dice::vector4::<T>), picks, engine)?;
        transposed(&dice.column(Dice::segment::<Vector3<T>>), picks, engine)?;
        transposed(&dice.column(Dice::matrix::<T>), picks, engine)?;
    }
    Ok(())
}

/// The records written to a slice, read back from it, and gathered from it.
fn transposed<R: Value>(records: &Soa<R>, picks: &[u32], engine: Engine) -> Outcome<(Vec<R>, [Soa<R>; 2])> {
    let rows = batch::of(records).on(engine).to_vec()?;
    let read = [batch::of(&rows).on(engine).to_soa()?, batch::gather(&rows, picks).on(engine).to_soa()?];
    Ok((rows, read))
}

pub fn sinks<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    let (dice, engine) = (&mut ledger.dice(), ledger.engine);
    let [a, b] = &dice.columns(Dice::number::<T>);
    let less = &batch::of(a).less_than(b).on(engine).to_soa()?;
    let negative = &batch::of(a).less_than(&Soa::zeroed(LEN)).on(engine).to_soa()?;
    let numbers = a.to_vec();
    let runs = || (0..40).map(|len| &numbers[24 * len..][..len]).chain([&numbers[..]]).map(batch::of);
    let (limit, mut list) = (real::<T>(1.9), vec![7]);

    batches! { ledger:
        batch::of(a).abs();
        batch::of(a).at_most(b);
        batch::of(a).greater_than(b);
        batch::of(a).at_least(b);
        batch::of(less).and(negative);
        batch::of(less).or(negative);
        batch::of(less).and_not(negative);
    }
    values! { ledger:
        batch::of(less).on(engine).to_vec()?;
        batch::of(less).on(engine).indices()?;
        (batch::of(negative).on(engine).append_indices(&mut list)?, list);
        each(runs(), |run| run.on(engine).argmin())?;
        each(runs(), |run| run.on(engine).argmax())?;
        each(runs(), |run| run.less_than(limit).on(engine).count())?;
        each(runs(), |run| run.less_than(-limit).on(engine).any())?;
    }
    Ok(())
}

pub fn arithmetic<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    let (dice, engine) = (&mut ledger.dice(), ledger.engine);
    let ([a, b], t) = (&dice.columns(Dice::vector::<Vector2<T>>), &dice.column(Dice::number::<T>));
    let (wild, tame) = (a.to_vec(), dice.tame(9000, Dice::vector::<Vector2<T>>));
    let runs = || (0..40).map(|len| &wild[24 * len..][..len]).chain([&tame[..]]).map(batch::of);

    batches! { ledger:
        batch::of(t).less_than(T::ONE).select((a + b * t).min(b), (-(a - b) / t).max(a));
    }
    values! { ledger:
        each(runs(), |run| run.on(engine).sum())?;
        each(runs(), |run| run.on(engine).mean())?;
        each(runs(), |run| run.on(engine).bounds())?;
    }
    Ok(())
}

fn each<I: Iterator, R>(runs: I, sink: impl Fn(I::Item) -> Result<R, abreast::Error>) -> Outcome<Vec<R>> {
    Ok(runs.map(sink).collect::<Result<_, _>>()?)
}
