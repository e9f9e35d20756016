//! Methods and their results, as the harness takes them.

use abreast::prelude::*;
use abreast::soa::Record;

use crate::harness::{Answers, Flatten, Form, Kernel, Mode, Precision, Scene};

/// Makes the [`Kernel`] of a batch whose single form is a method. Arguments are as for `kernel!`.
macro_rules! method {
    ($name:ident($($argument:ident: $kind:ident),+) = $single:expr) => {{
        fn run<T: abreast::math::Scalar + $crate::harness::Flatten>(rows: &[Vec<f64>], mode: $crate::harness::Mode) -> $crate::harness::Answers {
            let mut arguments = $crate::harness::Arguments::new(rows);
            $(let $argument = arguments.take();)+
            let batch = abreast::batch::$name::<T>($(&$argument),+);
            arguments.finish();
            super::forms::answers(rows.len(), mode, batch, |at| $single($($argument.get(at).unwrap()),+))
        }
        super::forms::in_both_precisions(stringify!($name), |scene| { $(scene.$kind();)+ }, run::<f32>, run::<f64>)
    }};
}

pub(super) use method;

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

/// The results of `batch` or of `single`, whichever `mode` asks for.
pub(super) fn answers<R: Record<Plain: Flatten>>(
    len: usize,
    mode: Mode,
    batch: batch::Lazy<impl batch::Batch<Item = R>>,
    single: impl Fn(usize) -> R::Plain,
) -> Answers {
    let mut answers = Answers::default();
    if let Mode::Batched(engine) = mode {
        let results = batch.map(crate::harness::Costly).on(engine).to_soa().unwrap();
        (0..results.len()).for_each(|at| answers.push(&results.as_columns().get(at).unwrap()));
    } else {
        (0..len).for_each(|at| answers.push(&single(at)));
    }
    answers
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
