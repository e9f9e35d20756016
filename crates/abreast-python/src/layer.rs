//! Map layers.

use std::mem::take;

use abreast::index::Found;
use abreast_geo::{Edges, Feature, Layer, Nearby, OnFeature};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::arguments::{Arguments, Results, copied, unknown, value_error};
use crate::index::Index;
use crate::kinds::part;
use crate::pool::Pool;
use crate::searches::{Listed, Question, Searchable};

// The roles of parts, as in `_outline.py`. A point is a line of one vertex.
pub const LINE: usize = 0;
pub const SHELL: usize = 1;
pub const HOLE: usize = 2;

/// Indexes `count` features, and tells how many edges it took the short way round.
///
/// A row of `parts` holds a part's feature, its role, and where its vertices start and end. Without `edges`, the
/// layer is planar.
#[pyfunction]
pub fn layer(
    vertices: PyReadonlyArray2<'_, f64>,
    parts: PyReadonlyArray2<'_, usize>,
    count: usize,
    edges: Option<&str>,
    solid: bool,
    pool: &Pool,
) -> PyResult<(Index, usize)> {
    let edges = edges.map(|edges| match edges {
        "straight" => Edges::Straight,
        "geodesic" => Edges::Geodesic,
        _ => Edges::StraightShortWay,
    });
    let (py, vertices, parts) = (vertices.py(), copied(&vertices), parts.as_slice()?.to_vec());
    let layer = pool.run_until_signal(py, move || {
        let features = features(vertices.as_chunks().0, parts.as_chunks().0, count)?;
        let layer = match edges {
            Some(edges) => Layer::wgs84(features, edges),
            None => Layer::planar(features),
        };
        layer.map_err(value_error)
    })?;
    let shortened = layer.shortened_edges();
    Ok((Index::from_layer(if solid { layer.solid() } else { layer }), shortened))
}

fn features(vertices: &[[f64; 2]], parts: &[[usize; 4]], count: usize) -> PyResult<Vec<Feature>> {
    let line = |&[.., start, end]: &[usize; 4]| Ok(part(vertices, start..end)?.iter().copied());
    let mut features = vec![Feature::default(); count];
    for rings in parts.chunk_by(|_, &[_, role, ..]| role == HOLE) {
        let [number, role, ..] = rings[0];
        let feature = features.get_mut(number).ok_or_else(|| value_error("a part has no feature"))?;
        *feature = if role == SHELL {
            take(feature).with_polygon(rings.iter().map(line).collect::<PyResult<Vec<_>>>()?)
        } else {
            take(feature).with_line(line(&rings[0])?)
        };
    }
    Ok(features)
}

impl Searchable<f64> for Layer {
    fn search<'a>(&'a self, question: Question<'a, f64>, a: &Arguments<'a, f64>) -> Results<'a, f64> {
        match question.name {
            "nearest" => a.results(self.nearest_within::<f64>(a.next(), question.limit)),
            "signed_nearest" => a.results(self.signed_nearest_within::<f64>(a.next(), question.limit)),
            "containing" => a.results(self.containing::<f64>(a.next())),
            name => unknown(name),
        }
    }

    fn list(&self, question: Question<'_, f64>, a: &Arguments<'_, f64>) -> PyResult<Listed<f64>> {
        let mut lists = Nearby::new();
        self.k_nearest_within::<f64>(a.next(), question.k, question.limit, &mut lists, a.engine)
            .map_err(value_error)?;
        Ok(Listed::new::<Found<OnFeature>>(lists.offsets().to_vec(), move |at| lists.items()[at]))
    }
}
