//! An index of any kind and precision, as a Python object.

use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::arguments::{Arguments, Number, Source, copied};
use crate::kinds::build;
use crate::outputs::{Array, Outputs};
use crate::pool::Pool;
use crate::searches::{Listed, Question, Searchable};

/// One of two types: for `f32`, or for `f64`.
enum Precision<Single, Double> {
    Single(Single),
    Double(Double),
}

/// Evaluates the same expression for either precision.
macro_rules! either {
    ($precision:expr, $value:pat => $body:expr) => {
        match $precision {
            Precision::Single($value) => $body,
            Precision::Double($value) => $body,
        }
    };
}

/// A value that has a form for each precision.
trait Wrap: Number {
    fn index(index: Shared<Self>) -> Index;
    fn lists(lists: Listed<Self>) -> Lists;
    fn searchable(index: &Index) -> Option<&dyn Searchable<Self>>;
}

macro_rules! wrap {
    ($($number:ident: $variant:ident),+) => {$(
        impl Wrap for $number {
            fn index(index: Shared<Self>) -> Index {
                Index(Precision::$variant(index))
            }

            fn lists(lists: Listed<Self>) -> Lists {
                Lists(Precision::$variant(lists))
            }

            fn searchable(index: &Index) -> Option<&dyn Searchable<Self>> {
                if let Precision::$variant(index) = &index.0 { Some(&**index) } else { None }
            }
        }
    )+};
}

wrap!(f32: Single, f64: Double);

type Shared<T> = Arc<dyn Searchable<T>>;

/// The arguments of a query that are not arrays: its name, its limit, its `k`, and a second mesh.
type Asked = (String, f64, usize, Option<Py<Index>>);

#[pyclass(frozen, module = "abreast._native")]
pub struct Index(Precision<Shared<f32>, Shared<f64>>);

impl Index {
    pub fn from_layer(layer: abreast_geo::Layer) -> Self {
        f64::index(Arc::new(layer))
    }
}

#[pymethods]
impl Index {
    /// `arrays` starts with the vertices. [`build`] says what else each kind takes.
    #[new]
    fn new(
        kind: String,
        arrays: &Bound<'_, PyAny>,
        indices: Vec<PyReadonlyArray1<'_, u32>>,
        pool: &Pool,
    ) -> PyResult<Self> {
        let indices = Vec::from_iter(indices.iter().map(|array| array.as_array().to_vec()));
        match arrays.extract::<Vec<PyReadonlyArray2<'_, f64>>>() {
            Ok(doubles) => new(arrays.py(), kind, &doubles, indices, pool),
            Err(_) => new::<f32>(arrays.py(), kind, &arrays.extract::<Vec<_>>()?, indices, pool),
        }
    }

    fn moved(&self, vertices: &Bound<'_, PyAny>, pool: &Pool) -> PyResult<Self> {
        either!(&self.0, index => moved(Arc::clone(index), &vertices.extract()?, pool))
    }

    fn search(
        this: Py<Self>,
        py: Python<'_>,
        asked: Asked,
        arrays: Py<PyAny>,
        outputs: Py<PyAny>,
        pool: &Pool,
    ) -> PyResult<()> {
        pool.run_attached(py, move |py| {
            either!(&this.get().0, index => search(&**index, &asked, arrays.bind(py), outputs.bind(py)))
        })
    }

    fn list(this: Py<Self>, py: Python<'_>, asked: Asked, arrays: Py<PyAny>, pool: &Pool) -> PyResult<Lists> {
        pool.run_attached(
            py,
            move |py| either!(&this.get().0, index => list(&**index, &asked, arrays.bind(py))),
        )
    }
}

/// A list for each query.
#[pyclass(frozen, module = "abreast._native")]
pub struct Lists(Precision<Listed<f32>, Listed<f64>>);

#[pymethods]
impl Lists {
    fn offsets<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<usize>> {
        either!(&self.0, lists => PyArray1::from_slice(py, &lists.offsets))
    }

    /// Copies the items of all lists.
    fn write(&self, outputs: &Bound<'_, PyAny>, pool: &Pool) -> PyResult<()> {
        let py = outputs.py();
        either!(&self.0, Listed { offsets, items } => {
            let mut outputs = Array::list(outputs)?;
            let outputs = Outputs::new(&mut outputs, offsets.last().copied().unwrap_or(0))?;
            pool.run(py, || outputs.fill(&**items))
        })
    }
}

fn new<T: Wrap>(
    py: Python<'_>,
    kind: String,
    arrays: &[PyReadonlyArray2<'_, T>],
    indices: Vec<Vec<u32>>,
    pool: &Pool,
) -> PyResult<Index> {
    let dimension = arrays.first().map_or(0, |vertices| vertices.shape()[1]);
    let arrays = Vec::from_iter(arrays.iter().map(copied));
    let index = pool.run_until_signal(py, move || {
        build(&kind, dimension, &Vec::from_iter(arrays.iter().map(Vec::as_slice)), &indices)
    })?;
    Ok(T::index(index.into()))
}

fn moved<T: Wrap>(index: Shared<T>, vertices: &PyReadonlyArray2<'_, T>, pool: &Pool) -> PyResult<Index> {
    let (py, vertices) = (vertices.py(), copied(vertices));
    Ok(T::index(pool.run_until_signal(py, move || index.moved(&Arguments::new(&[&vertices])))?.into()))
}

fn search<T: Wrap>(
    index: &dyn Searchable<T>,
    asked: &Asked,
    arrays: &Bound<'_, PyAny>,
    outputs: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let mut outputs = Array::list(outputs)?;
    let outputs = Outputs::new(&mut outputs, arrays.get_item(0)?.len()?)?;
    ask(asked, arrays, |question, arguments| outputs.fill(&*index.search(question, arguments)?))
}

fn list<T: Wrap>(index: &dyn Searchable<T>, asked: &Asked, arrays: &Bound<'_, PyAny>) -> PyResult<Lists> {
    ask(asked, arrays, |question, arguments| index.list(question, arguments)).map(T::lists)
}

/// Runs `answer` without the GIL, with the rows of each array in C order.
fn ask<T: Wrap, R: Send>(
    (name, limit, k, other): &Asked,
    arrays: &Bound<'_, PyAny>,
    answer: impl FnOnce(Question<'_, T>, &Arguments<'_, T>) -> PyResult<R> + Send,
) -> PyResult<R> {
    let other = other.as_ref().and_then(|other| T::searchable(other.get()));
    let question = Question { name, limit: T::from_f64(*limit), k: *k, other };
    let borrowed: Vec<PyReadonlyArray2<'_, T>> = arrays.extract()?;
    let mut sources = Vec::from_iter(borrowed.iter().map(|array| Source::new(array.as_array())));
    arrays
        .py()
        .detach(|| answer(question, &Arguments::new(&Vec::from_iter(sources.iter_mut().map(Source::all)))))
}
