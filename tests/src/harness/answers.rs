//! Results of any type, as named numbers.

use std::fmt;
use std::ops::{Index, Range};

use abreast::prelude::*;

/// Whether two lists hold the same bits. The payload and sign of a NaN are exempt.
pub fn same_bits(a: &[f64], b: &[f64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan())
}

#[derive(Clone, Debug)]
struct Field {
    name: &'static str,
    span: Range<usize>,
    is_flag: bool,
}

/// The results of a query, a row for each element. A result with no fields is named `value`.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    fields: Vec<Field>,
    numbers: Vec<f64>,
    len: usize,
}

impl Answers {
    /// Adds a row.
    pub fn push(&mut self, result: &dyn Flatten) {
        result.flatten("value", self);
        self.len += 1;
    }

    /// Adds a field to the row that is being flattened.
    pub fn field(&mut self, name: &'static str, numbers: &[f64]) {
        if self.len == 0 {
            let start = self.numbers.len();
            self.fields.push(Field { name, span: start..start + numbers.len(), is_flag: false });
        }
        self.numbers.extend_from_slice(numbers);
    }

    /// The answer for one element.
    pub fn row(&self, at: usize) -> Answer<'_> {
        let width = self.numbers.len() / self.len;
        Answer { fields: &self.fields, numbers: &self.numbers[at * width..][..width] }
    }

    /// The answer for each element.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Answer<'_>> {
        (0..self.len).map(|at| self.row(at))
    }

    /// Overwrites a field of one row, as with a peer's answer.
    pub fn replace(&mut self, at: usize, name: &str, numbers: &[f64]) {
        let (start, span) = (at * self.numbers.len() / self.len, self.row(at).field(name).span.clone());
        self.numbers[start..][span].copy_from_slice(numbers);
    }
}

/// The result for one element. Index it with the name of a field.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    fields: &'a [Field],
    /// All its numbers in order. A flag is 0 or 1.
    pub numbers: &'a [f64],
}

impl Answer<'_> {
    fn field(&self, name: &str) -> &Field {
        let found = self.fields.iter().find(|field| field.name == name);
        found.unwrap_or_else(|| panic!("{self:?} has no field `{name}`"))
    }

    /// The fields that pass for a real result: neither NaN, nor a miss, nor false.
    pub fn real_fields(&self) -> impl Iterator<Item = &'static str> {
        let is_real = |field: &&Field| match &self[field.name] {
            flag if field.is_flag => flag == [1.0],
            numbers => !numbers.iter().any(|x| x.is_nan()) && numbers.iter().any(|&x| x != f64::INFINITY),
        };
        self.fields.iter().filter(is_real).map(|field| field.name)
    }
}

impl Index<&str> for Answer<'_> {
    type Output = [f64];

    fn index(&self, name: &str) -> &[f64] {
        &self.numbers[self.field(name).span.clone()]
    }
}

impl fmt::Debug for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.fields.iter().map(|field| (field.name, &self[field.name]))).finish()
    }
}

/// A result, or a field of one.
pub trait Flatten {
    /// Adds itself under `name`, or each of its fields under their own.
    fn flatten(&self, name: &'static str, answers: &mut Answers);
}

impl Flatten for bool {
    fn flatten(&self, name: &'static str, answers: &mut Answers) {
        answers.field(name, &[f64::from(*self)]);
        if answers.len == 0 {
            answers.fields.last_mut().expect("the field was just added").is_flag = true;
        }
    }
}

macro_rules! numbers {
    ($([$($generics:tt)*] $type:ty => |$value:ident| $numbers:expr;)+) => {$(
        impl<$($generics)*> Flatten for $type {
            fn flatten(&self, name: &'static str, answers: &mut Answers) {
                let $value = *self;
                answers.field(name, &$numbers);
            }
        }
    )+};
}

numbers! {
    [] u32 => |id| [f64::from(id)];
    [] f32 => |x| [f64::from(x)];
    [] f64 => |x| [x];
    [T: Scalar] Vector2<T> => |v| v.to_array().map(T::to_f64);
    [T: Scalar] Vector3<T> => |v| v.to_array().map(T::to_f64);
    [T: Scalar] Quaternion<T> => |q| q.to_array().map(T::to_f64);
}

/// Lists the fields of a result struct over a vector `V` or a number `T`.
macro_rules! fields {
    ($record:ident<V> $fields:tt) => {
        fields!(@ [V: abreast::math::PlainVector<Float: $crate::harness::Flatten> + $crate::harness::Flatten] $record<V> $fields);
    };
    ($record:ident<T> $fields:tt) => {
        fields!(@ [T: abreast::math::Scalar + $crate::harness::Flatten] $record<T> $fields);
    };
    (@ [$($generics:tt)*] $record:ty { $($field:ident),+ }) => {
        impl<$($generics)*> $crate::harness::Flatten for $record {
            fn flatten(&self, _: &'static str, answers: &mut $crate::harness::Answers) {
                $($crate::harness::Flatten::flatten(&self.$field, stringify!($field), answers);)+
            }
        }
    };
}

pub(crate) use fields;
