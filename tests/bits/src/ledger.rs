//! Results, hashed section by section.

use std::any::type_name;
use std::error::Error;
use std::fmt::Debug;

use abreast::batch::{Batch, Lazy};
use abreast::prelude::*;
use abreast::soa::Record;

use crate::dice::Dice;

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The results of one expression.
pub struct Section {
    /// The expression without its spaces, and then its dimension and precision.
    pub name: String,
    /// Their bits as `f64`, with all NaNs made alike.
    pub words: Vec<u64>,
}

/// The sections of one engine.
pub struct Ledger {
    pub engine: Engine,
    pub sections: Vec<Section>,
    form: String,
    nan: f64,
}

impl Ledger {
    /// A ledger whose input holds this NaN.
    pub fn new(engine: Engine, nan: f64) -> Self {
        Self { engine, sections: Vec::new(), form: String::new(), nan }
    }

    /// The input of a topic, from its start.
    pub fn dice(&self) -> Dice {
        Dice::new(self.nan)
    }

    /// Enters a topic that is written for the vector `V`.
    pub fn in_space<V: PlainVector>(&mut self, topic: fn(&mut Self) -> Outcome) -> Outcome {
        self.form = format!("{} {}D", type_name::<V::Float>(), V::DIMENSIONS);
        topic(self)
    }

    /// Enters a topic that is written for the number `T`.
    pub fn in_precision<T: Scalar>(&mut self, topic: fn(&mut Self) -> Outcome) -> Outcome {
        self.form = type_name::<T>().to_owned();
        topic(self)
    }

    /// Runs a batch, and enters every field of its results.
    pub fn batch<B: Batch>(&mut self, expression: &str, batch: Lazy<B>) -> Outcome {
        self.columns(expression, &batch.on(self.engine).to_soa()?)
    }

    #[inline(never)]
    fn columns<R: Record>(&mut self, expression: &str, records: &Soa<R>) -> Outcome {
        let columns = (0..).map(|field| records.column(field)).take_while(|column| !column.is_empty());
        self.numbers(expression, &columns.collect::<Vec<_>>().concat())
    }

    /// Enters the numbers and truths in the text of `value`, which tells all floats apart. The names of
    /// types and fields are left out.
    pub fn value(&mut self, expression: &str, value: &dyn Debug) -> Outcome {
        let text = format!("{value:?}");
        let tokens = text.split(|c: char| !c.is_alphanumeric() && !".-_".contains(c));
        let numbers = tokens.filter_map(|token| token.parse().or(token.parse::<bool>().map(f64::from)).ok());
        self.numbers::<f64>(expression, &numbers.collect::<Vec<_>>())
    }

    #[inline(never)]
    fn numbers<T: Scalar>(&mut self, expression: &str, numbers: &[T]) -> Outcome {
        let name = format!("{} {}", expression.split_whitespace().collect::<String>(), self.form);
        let word = |number: &T| if number.is_nan() { u64::MAX } else { number.to_f64().to_bits() };
        let words: Vec<_> = numbers.iter().map(word).collect();

        let mut plain = words.iter().filter(|&&word| f64::from_bits(word).is_finite());
        let first = plain.next();
        if plain.all(|word| Some(word) == first) {
            return Err(format!("{name} proves nothing: it has no two finite results that differ").into());
        }
        self.sections.push(Section { name, words });
        Ok(())
    }
}

/// Enters each batch, under its own text.
macro_rules! batches {
    ($ledger:ident: $($batch:expr;)+) => { $($ledger.batch(stringify!($batch), $batch)?;)+ };
}

/// Enters each value, under its own text.
macro_rules! values {
    ($ledger:ident: $($value:expr;)+) => { $($ledger.value(stringify!($value), &$value)?;)+ };
}

pub(crate) use {batches, values};
