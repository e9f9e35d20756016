//! Arrays as the arguments of a query.

use std::cell::Cell;
use std::fmt::Display;
use std::ops::Range;

use abreast::__private::{Table, table};
use abreast::batch::{Batch, Input};
use abreast::prelude::*;
use abreast::soa::Value;
use numpy::PyReadonlyArray2;
use numpy::ndarray::{ArrayView2, ArrayViewMut2, Axis};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// `f32` or `f64`.
pub trait Number: Scalar + numpy::Element {}

impl Number for f32 {}
impl Number for f64 {}

/// A query's results, ready to be read.
pub type Results<'a, T> = PyResult<Box<dyn Table<T> + 'a>>;

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn unknown<R>(name: &str) -> PyResult<R> {
    Err(value_error(format_args!("there is no query `{name}` for these arguments")))
}

/// An array of any strides, which lends its rows in C order.
pub struct Source<'a, T> {
    view: ArrayView2<'a, T>,
    /// The rows last asked for, if they do not lie so in `view`.
    gathered: Vec<T>,
}

impl<'a, T: Number> Source<'a, T> {
    pub fn new(view: ArrayView2<'a, T>) -> Self {
        Self { view, gathered: Vec::new() }
    }

    pub fn all(&mut self) -> &[T] {
        self.rows(0..self.view.nrows())
    }

    pub fn rows(&mut self, rows: Range<usize>) -> &[T] {
        let part = self.view.slice_axis_move(Axis(0), rows.into());
        if let Some(numbers) = part.to_slice() {
            return numbers;
        }
        let is_repeated = self.view.strides()[0] == 0;
        if !(is_repeated && self.gathered.len() == part.len()) {
            self.gathered.resize(part.len(), T::ZERO);
            let mut gathered =
                ArrayViewMut2::from_shape(part.dim(), &mut self.gathered).expect("it was resized");
            // Rows are too short to loop over.
            gathered
                .columns_mut()
                .into_iter()
                .zip(part.columns())
                .for_each(|(mut to, from)| to.assign(&from));
        }
        &self.gathered
    }
}

/// An array's numbers in C order, for work that may outlive it.
pub fn copied<T: Number>(array: &PyReadonlyArray2<'_, T>) -> Vec<T> {
    Source::new(array.as_array()).all().to_vec()
}

/// Hands out the arguments in order, all in one layout, so that a query is compiled once for each float type.
pub struct Arguments<'a, T> {
    arrays: &'a [&'a [T]],
    next: Cell<usize>,
    pub engine: Engine,
}

impl<'a, T: Number> Arguments<'a, T> {
    pub fn new(arrays: &'a [&'a [T]]) -> Self {
        Self { arrays, next: Cell::new(0), engine: Engine::new() }
    }

    pub fn results(&self, batch: impl Batch<Item: Record<Scalar = T>> + 'a) -> Results<'a, T> {
        Ok(Box::new(table(batch, self.engine).map_err(value_error)?))
    }

    pub fn next<R: Value<Scalar = T>>(&self) -> Rows<'a, R> {
        let numbers = self.arrays[self.next.replace(self.next.get() + 1)];
        Rows::new(numbers).expect("the package has checked the shapes")
    }
}

/// Shapes, each made of the next few arguments.
macro_rules! shapes {
    ($($name:ident: $shape:ident = $make:ident($($part:ident),+);)+) => {
        impl<'a, T: Number> Arguments<'a, T> {$(
            pub fn $name<V: PlainVector<Float = T>>(&self) -> impl Input<$shape<V>> + use<'a, T, V> {
                batch::$make::<V>($(self.$part()),+)
            }
        )+}
    };
}

shapes! {
    segments: Segment = segment(next, next);
    rays: Ray = ray(next, next);
    lines: Line = line(next, next);
    planes: Plane = plane(next, next);
    triangles: Triangle = triangle(next, next, next);
    aabbs: Aabb = aabb(next, next);
    spheres: Sphere = sphere(next, next);
    capsules: Capsule = capsule(segments, next);
    cones: Cone = cone(next, next, next);
}
