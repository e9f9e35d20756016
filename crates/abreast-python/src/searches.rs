//! The queries of each kind of index.

use std::any::Any;
use std::convert::identity;

use abreast::__private::{Table, table_from_fn};
use abreast::index::kinds::{Hittable, Kind};
use abreast::index::{Found, Index, Lists, Neighbor};
use abreast::prelude::*;
use abreast::soa::{Id, Value};
use pyo3::prelude::*;

use crate::arguments::{Arguments, Number, Results, unknown, value_error};

/// A query, and those of its arguments that are not arrays.
#[derive(Clone, Copy)]
pub struct Question<'a, T> {
    pub name: &'a str,
    /// The greatest distance or `t`.
    pub limit: T,
    /// The most items in a list.
    pub k: usize,
    /// The second mesh.
    pub other: Option<&'a dyn Searchable<T>>,
}

/// A list for each query: where each starts and the last ends, and their items.
pub struct Listed<T> {
    pub offsets: Vec<usize>,
    pub items: Box<dyn Table<T> + Send>,
}

impl<T: Number> Listed<T> {
    /// `item` makes a record of each of the items that `offsets` counts.
    pub fn new<R: Record<Scalar = T>>(
        offsets: Vec<usize>,
        item: impl Fn(usize) -> R::Plain + Send + Sync + 'static,
    ) -> Self {
        Self { offsets, items: Box::new(table_from_fn::<R>(item)) }
    }

    /// A single list, for what is asked of the index as a whole.
    pub fn one<R: Value<Scalar = T>>(items: Vec<R>) -> Self {
        Self::new::<R>(vec![0, items.len()], move |at| items[at])
    }

    /// The lists that `search` fills, with a `record` for each item.
    pub fn filled<R: Record<Scalar = T>, I: Copy + Send + Sync + 'static>(
        search: impl FnOnce(&mut Lists<I>) -> Result<(), abreast::Error>,
        record: impl Fn(I) -> R::Plain + Send + Sync + 'static,
    ) -> PyResult<Self> {
        let mut lists = Lists::new();
        search(&mut lists).map_err(value_error)?;
        Ok(Self::new::<R>(lists.offsets().to_vec(), move |at| record(lists.items()[at])))
    }
}

pub trait Searchable<T: Number>: Any + Send + Sync {
    /// Answers a question that has one result for each query.
    fn search<'a>(&'a self, question: Question<'a, T>, a: &Arguments<'a, T>) -> Results<'a, T>;

    /// Answers a question that has a list for each.
    fn list(&self, question: Question<'_, T>, a: &Arguments<'_, T>) -> PyResult<Listed<T>>;

    /// A copy whose vertices have moved. Other threads may be searching this one.
    fn moved(&self, _: &Arguments<'_, T>) -> Built<T> {
        unknown("refit")
    }
}

pub type Built<T> = PyResult<Box<dyn Searchable<T>>>;

pub fn built<T: Number>(index: Result<impl Searchable<T>, abreast::Error>) -> Built<T> {
    Ok(Box::new(index.map_err(value_error)?))
}

impl<T: Number, V: PlainVector<Float = T>> Searchable<T> for PointIndex<V> {
    fn search<'a>(&'a self, question: Question<'a, T>, a: &Arguments<'a, T>) -> Results<'a, T> {
        nearest(self, question, a)
    }

    fn list(&self, question: Question<'_, T>, a: &Arguments<'_, T>) -> PyResult<Listed<T>> {
        neighbors(self, question, a)
    }

    fn moved(&self, a: &Arguments<'_, T>) -> Built<T> {
        let mut index = self.clone();
        built(index.refit(a.next()).map(|()| index))
    }
}

impl<T: Number, V: PlainVector<Float = T>> Searchable<T> for SegmentIndex<V> {
    fn search<'a>(&'a self, question: Question<'a, T>, a: &Arguments<'a, T>) -> Results<'a, T> {
        match (question.name, planar(self)) {
            ("first_touch", _) => a.results(self.first_touch(a.spheres(), a.next())),
            (_, Some(planar)) => cast(planar, question, a),
            (_, None) => nearest(self, question, a),
        }
    }

    fn list(&self, question: Question<'_, T>, a: &Arguments<'_, T>) -> PyResult<Listed<T>> {
        match (question.name, planar(self)) {
            ("normals", Some(planar)) => {
                Ok(Listed::one((0..).map_while(|element| planar.normal(element)).collect()))
            }
            (_, Some(planar)) => hits(planar, question, a),
            (_, None) => neighbors(self, question, a),
        }
    }

    fn moved(&self, a: &Arguments<'_, T>) -> Built<T> {
        let mut index = self.clone();
        built(index.refit(a.next()).map(|()| index))
    }
}

impl<T: Number> Searchable<T> for PolygonIndex<T> {
    fn search<'a>(&'a self, question: Question<'a, T>, a: &Arguments<'a, T>) -> Results<'a, T> {
        match question.name {
            "contains" => a.results(self.contains(a.next())),
            "signed_nearest" => a.results(self.signed_nearest_within(a.next(), question.limit)),
            _ => (**self).search(question, a),
        }
    }

    fn list(&self, question: Question<'_, T>, a: &Arguments<'_, T>) -> PyResult<Listed<T>> {
        (**self).list(question, a)
    }
}

/// Rays hit segments in 2D alone.
fn planar<T: Number>(index: &dyn Any) -> Option<&SegmentIndex<Vector2<T>>> {
    index.downcast_ref()
}

pub fn cast<'a, T: Number, K: Hittable<Scalar = T>>(
    index: &'a Index<K>,
    question: Question<'a, T>,
    a: &Arguments<'a, T>,
) -> Results<'a, T> {
    match question.name {
        "first_hit" => a.results(index.first_hit_within(a.rays(), question.limit)),
        "first_hit_between" => a.results(index.first_hit_between(a.rays(), a.next(), a.next())),
        "any_hit" => a.results(index.any_hit(a.rays(), question.limit)),
        _ => nearest(index, question, a),
    }
}

fn nearest<'a, T: Number, K: Kind<Scalar = T>>(
    index: &'a Index<K>,
    question: Question<'a, T>,
    a: &Arguments<'a, T>,
) -> Results<'a, T> {
    match question.name {
        "nearest" => a.results(index.nearest_within(a.next(), question.limit)),
        name => unknown(name),
    }
}

pub fn hits<T: Number, K: Hittable<Scalar = T>>(
    index: &Index<K>,
    question: Question<'_, T>,
    a: &Arguments<'_, T>,
) -> PyResult<Listed<T>> {
    match question.name {
        "all_hits" => Listed::filled::<Found<K::Hit>, _>(
            |hits| index.all_hits(a.rays(), a.next(), a.next(), hits, a.engine),
            identity,
        ),
        _ => neighbors(index, question, a),
    }
}

fn neighbors<T: Number, K: Kind<Scalar = T>>(
    index: &Index<K>,
    Question { name, limit, k, .. }: Question<'_, T>,
    a: &Arguments<'_, T>,
) -> PyResult<Listed<T>> {
    let record = |neighbor: Neighbor<T>| (neighbor.element, neighbor.distance);
    match name {
        "k_nearest" => Listed::filled::<(Id<T>, T), _>(
            |lists| index.k_nearest_within(a.next(), k, limit, lists, a.engine),
            record,
        ),
        "within_radius" => Listed::filled::<(Id<T>, T), _>(
            |lists| index.within_radius_each(a.next(), a.next(), lists, a.engine),
            record,
        ),
        _ => unknown(name),
    }
}
