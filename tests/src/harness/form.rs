//! A kernel in each precision and dimension, behind plain function pointers.

use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use abreast::batch::{Batch, Lazy};
use abreast::prelude::*;
use abreast::soa::{Lanes, Record};

use super::{Answers, Flatten, Scene};

/// `f32` or `f64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// `f32`.
    F32,
    /// `f64`.
    F64,
}

impl Precision {
    /// Both.
    pub const ALL: [Self; 2] = [Self::F32, Self::F64];

    /// One of two values.
    pub fn pick<T>(self, for_f32: T, for_f64: T) -> T {
        if self == Self::F32 { for_f32 } else { for_f64 }
    }

    /// `u`, the largest relative error of one rounding.
    pub fn roundoff(self) -> f64 {
        self.pick(f32::EPSILON.into(), f64::EPSILON) / 2.0
    }

    /// The nearest number of this precision.
    pub fn round(self, value: f64) -> f64 {
        self.pick((value as f32).into(), value)
    }

    /// The smallest positive normal number, and the largest finite one.
    pub fn normal_range(self) -> (f64, f64) {
        self.pick((f32::MIN_POSITIVE.into(), f32::MAX.into()), (f64::MIN_POSITIVE, f64::MAX))
    }

    /// The powers of two that span the supported lengths: 1e-9 to 1e9, or 1e-70 to 1e70.
    pub fn supported_exponents(self) -> RangeInclusive<i32> {
        self.pick(-29..=28, -232..=231)
    }
}

impl fmt::Display for Precision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pick("f32", "f64"))
    }
}

/// Which of a query's two functions to call.
#[derive(Clone, Copy, Debug)]
pub enum Mode {
    /// The one in `query`, for each element.
    Single,
    /// The one in `batch`. If the engine has threads, they share any batch of more than 64 elements.
    Batched(Engine),
}

impl Mode {
    /// Batched, on one thread of each backend.
    pub fn backends() -> impl Iterator<Item = Self> {
        let on = |backend| Engine::new().single_threaded().with_backend(backend).expect("it is available");
        Backend::available().map(on).map(Self::Batched)
    }

    /// Single, and then batched on each backend.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Single].into_iter().chain(Self::backends())
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Single => f.write_str("single"),
            Self::Batched(engine) => write!(f, "batched on {}", engine.backend()),
        }
    }
}

/// A query in one precision and dimension.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// Its precision.
    pub precision: Precision,
    /// 2 or 3.
    pub dimensions: usize,
    /// Answers rows of input, each with the numbers of all arguments in order.
    pub run: fn(&[Vec<f64>], Mode) -> Answers,
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}D {}", self.dimensions, self.precision)
    }
}

/// A query in all its forms.
#[derive(Debug)]
pub struct Kernel {
    pub(crate) name: &'static str,
    pub(crate) forms: Vec<Form>,
    pub(crate) draw: fn(&mut Scene),
}

/// Cuts rows of numbers into a list for each argument.
pub(crate) struct Arguments<'a> {
    rows: &'a [Vec<f64>],
    taken: usize,
}

impl<'a> Arguments<'a> {
    pub(crate) fn new(rows: &'a [Vec<f64>]) -> Self {
        Self { rows, taken: 0 }
    }

    pub(crate) fn take<R: Record>(&mut self) -> Soa<R> {
        fn fill<T: Scalar>(column: &mut [T], rows: &[Vec<f64>], at: usize) {
            column.iter_mut().zip(rows).for_each(|(number, row)| *number = T::from_f64(row[at]));
        }

        let (mut list, mut field) = (Soa::<R>::zeroed(self.rows.len()), 0);
        while !list.column(field).is_empty() {
            fill(list.column_mut(field), self.rows, self.taken + field);
            field += 1;
        }
        self.taken += field;
        list
    }

    pub(crate) fn finish(self) {
        assert!(
            self.rows.iter().all(|row| row.len() == self.taken),
            "the query takes {} numbers",
            self.taken
        );
    }
}

/// Changes nothing, but claims so much work that threads share the shortest batch of type `B`.
struct Costly<B>(PhantomData<fn(B)>);

impl<B: Batch> batch::Kernel<B::Item> for Costly<B> {
    type Output = B::Item;
    const COST: usize = 1 << 24;
    const LATENCY_BOUND: bool = B::LATENCY_BOUND;

    #[inline(always)]
    fn apply<F: Float>(&self, lanes: Lanes<B::Item, F>) -> Lanes<B::Item, F> {
        lanes
    }
}

/// The same batch in the same lanes, but shared among threads however short it is.
pub fn costly<B: Batch>(batch: Lazy<B>) -> Lazy<impl Batch<Item = B::Item>> {
    fn in_lanes_of<B: Batch, C: Batch>(costly: Lazy<C>) -> Lazy<C> {
        const { assert!(B::LATENCY_BOUND == C::LATENCY_BOUND, "the tests would miss the path of two registers") };
        costly
    }
    in_lanes_of::<B, _>(batch.map(Costly::<B>(PhantomData)))
}

/// The results of `batch` or of `single`, whichever `mode` asks for.
pub(crate) fn answers<R: Record<Plain: Flatten>>(
    len: usize,
    mode: Mode,
    batch: Lazy<impl Batch<Item = R>>,
    single: impl Fn(usize) -> R::Plain,
) -> Answers {
    let mut answers = Answers::default();
    match mode {
        Mode::Single => (0..len).for_each(|at| answers.push(&single(at))),
        Mode::Batched(engine) => {
            let results = costly(batch).on(engine).to_soa().unwrap();
            results.as_columns().iter().for_each(|result| answers.push(&result));
        }
    }
    answers
}

/// Makes the [`Kernel`] of a function of `batch`.
///
/// `<V>` is for a query over any vector, and `<T, 2>` or `<T, 3>` for one over a number, in that
/// dimension. The batch of a method, which is in 3D, names it after `=`. Each argument names the
/// method of [`Scene`] that draws it.
macro_rules! kernel {
    ($name:ident<V> $arguments:tt) => {
        kernel!(@ $name $arguments abreast::query::$name,
            [abreast::math::Vec2, F32, 2] [abreast::math::Vec3, F32, 3]
            [abreast::math::DVec2, F64, 2] [abreast::math::DVec3, F64, 3])
    };
    ($name:ident<T, $dimensions:literal> $arguments:tt) => {
        kernel!(@ $name $arguments abreast::query::$name, [f32, F32, $dimensions] [f64, F64, $dimensions])
    };
    ($name:ident $arguments:tt = $single:expr) => {
        kernel!(@ $name $arguments $single, [f32, F32, 3] [f64, F64, 3])
    };
    (@ $name:ident $arguments:tt $single:expr, $([$parameter:ty, $precision:ident, $dimensions:literal])+) => {
        $crate::harness::Kernel {
            name: stringify!($name),
            draw: kernel!(@draw $arguments),
            forms: vec![$($crate::harness::Form {
                precision: $crate::harness::Precision::$precision,
                dimensions: $dimensions,
                run: kernel!(@run $name, $single, $parameter, $arguments),
            }),+],
        }
    };
    (@draw ($($argument:ident: $kind:ident),+)) => {
        |scene| { $(scene.$kind();)+ }
    };
    (@run $name:ident, $single:expr, $parameter:ty, ($($argument:ident: $kind:ident),+)) => {
        |rows, mode| {
            let mut arguments = $crate::harness::Arguments::new(rows);
            $(let $argument = arguments.take();)+
            let batch = abreast::batch::$name::<$parameter>($(&$argument),+);
            arguments.finish();
            $crate::harness::answers(rows.len(), mode, batch, |at| $single($($argument.get(at).unwrap()),+))
        }
    };
}

pub(crate) use kernel;
