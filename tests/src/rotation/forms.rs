//! Skinning, and results that are matrices or transforms, as the harness takes them.

use abreast::prelude::*;

use crate::harness::{Answers, Flatten, Form, Kernel, Mode, Precision, Scene};

type Run = fn(&[Vec<f64>], Mode) -> Answers;

pub(super) fn in_both_precisions(
    name: &'static str,
    draw: fn(&mut Scene),
    single: Run,
    double: Run,
) -> Kernel {
    let form = |precision: Precision| Form { precision, dimensions: 3, run: precision.pick(single, double) };
    Kernel { name, draw, forms: Precision::ALL.map(form).into() }
}

/// Flattens each of these as one field that holds all its numbers.
macro_rules! whole {
    ($($type:ty),+) => {$(
        impl<T: Scalar> Flatten for $type {
            fn flatten(&self, name: &'static str, answers: &mut Answers) {
                let (fields, mut numbers) = (Soa::from_iter([*self]), Vec::new());
                while let [number] = fields.column(numbers.len()) {
                    numbers.push(number.to_f64());
                }
                answers.field(name, &numbers);
            }
        }
    )+};
}

whole!(Vector4<T>, Matrix4<T>, Euler<T>, Transform3<T>, (Vector3<T>, T), (Vector3<T>, Vector3<T>));
