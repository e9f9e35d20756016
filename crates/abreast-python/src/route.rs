//! The queries of routes.

use abreast::batch::Kernel;
use abreast::index::Found;
use abreast::jobs::{Deviation, Route};
use abreast::prelude::*;
use abreast::soa::{Id, Lanes};
use pyo3::prelude::*;

use crate::arguments::{Arguments, Number, Results};
use crate::searches::{Listed, Question, Searchable};

impl<T: Number, V: PlainVector<Float = T>> Searchable<T> for Route<V> {
    fn search<'a>(&'a self, _: Question<'a, T>, a: &Arguments<'a, T>) -> Results<'a, T> {
        a.results(batch::map(InRadians, self.deviation(a.next())))
    }

    fn list(&self, _: Question<'_, T>, _: &Arguments<'_, T>) -> PyResult<Listed<T>> {
        Ok(Listed::one::<T>(vec![self.length()]))
    }
}

struct InRadians;

impl<T: Number, V: PlainVector<Float = T>> Kernel<Found<Deviation<V>>> for InRadians {
    type Output = (Id<T>, T, V, T, T);

    #[inline(always)]
    fn apply<F: Float<Scalar = T>>(
        &self,
        (element, off): Lanes<Found<Deviation<V>>, F>,
    ) -> Lanes<Self::Output, F> {
        (
            element,
            off.distance,
            off.point,
            off.along,
            F::select(off.distance.less(F::infinity()), off.angle.radians(), F::infinity()),
        )
    }
}
