//! Targets that are meshes.

use abreast::prelude::*;
use abreast_geo::Model;
use abreast_io::{Features, Mesh};
use anyhow::Result;

use super::numbers::Numbers;
use super::question::{self, Measure, Question, Search};
use crate::names::counted;
use crate::stderr::warn;

pub fn search(mesh: Mesh, features: &Features, question: Question) -> Result<Search> {
    let Mesh { vertices, triangles, faces, .. } = mesh;
    let triangle = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|corner| DVec3::from(vertices[corner as usize]));
        Triangle::new(a, b, c)
    };
    let shapes = Vec::from_iter(triangles.iter().map(triangle));
    // The index is built when all else is freed.
    drop((vertices, triangles));
    let faces = Numbers::new(shapes.len(), move |triangle| faces[triangle]);
    let index = MeshIndex::from_triangles(shapes, question.engine)?;
    if let Measure::Signed | Measure::Solid = question.measure
        && let count @ 1.. = index.open_edges()
    {
        warn(format_args!(
            "{}: the mesh is not closed, so {} guesses its inside across {}; for a sheet, give --side instead",
            question.target,
            question.measure.option(),
            counted(count as u64, "open edge")
        ));
    }

    let features = (0..index.len() as u32).map(|triangle| features.of(faces.of(triangle) as usize)).collect();
    let model = Model::from_mesh(index, features)?;
    let model = if question.measure == Measure::Solid { model.solid() } else { model };
    Ok(question::search(move |points| {
        let mut rows = question.ask_model(&model, points)?;
        rows.iter_mut().for_each(|row| row.element = faces.of(row.element));
        Ok(rows)
    }))
}
