//! Targets that are lines and polygons.

use std::mem::take;
use std::ops::Range;

use abreast::prelude::*;
use abreast_geo::{Feature, Layer, Model};
use abreast_io::{Features, Polylines};
use anyhow::Result;

use super::question::{Measure, Question, Search, search, vectors};
use crate::names::counted;
use crate::stderr::warn;

pub fn in_space(lines: &Polylines, numbers: &Features, question: Question) -> Result<Search> {
    question.measure.check(Some("lines in 3D have none"))?;
    let vertices = lines.vertices.coordinates().as_chunks::<3>().0;
    let numbered = lines.lines.iter().enumerate().map(|(at, line)| (numbers.of(at), &vertices[line.clone()]));
    let model = Model::from_lines(numbered, question.engine)?;
    Ok(search(move |points| question.ask_model(&model, points)))
}

pub fn on_map(lines: &Polylines, numbers: &Features, question: Question) -> Result<Search> {
    // Where the file declares no polygons, closed lines serve.
    let has_no_polygons = match question.measure {
        Measure::Signed => !lines.is_polygons(),
        Measure::Solid => lines.polygons.is_empty(),
        _ => false,
    };
    let why_no_inside = "not every line is a ring: one that ends where it starts";
    question.measure.check((has_no_polygons && !lines.is_closed()).then_some(why_no_inside))?;

    let all = 0..lines.lines.len();
    let mut polygons = lines.polygons.clone();
    if has_no_polygons {
        polygons = all.clone().map(|line| line..line + 1).collect();
        polygons.dedup_by(|next, last| {
            let is_same = numbers.of(next.start) == numbers.of(last.start);
            last.end += usize::from(is_same);
            is_same
        });
    }
    let layer = build_layer(features(lines, numbers, &polygons), &question)?;
    if let count @ 1.. = layer.shortened_edges() {
        warn(format_args!(
            "{}: taking {} of over 180 degrees the short way, across the antimeridian; give --edges straight to \
             take them as drawn, or --edges geodesic",
            question.target,
            counted(count as u64, "edge")
        ));
    }
    let layer = if question.measure == Measure::Solid { layer.solid() } else { layer };
    if !(has_no_polygons && question.measure == Measure::Signed && polygons.len() > 1) {
        return Ok(search(move |points| question.ask_layer(&layer, points)));
    }

    // For the sign, the closed lines of all features bound a single polygon.
    let whole = build_layer(features(lines, numbers, &[all]), &question)?;
    let unsigned = Question { measure: Measure::Plain, ..question };
    Ok(search(move |points| {
        let holders = whole.containing(points).on(unsigned.engine).to_vec()?;
        let mut rows = unsigned.ask_layer(&layer, points)?;
        let inside = rows.iter_mut().filter(|row| holders[row.point as usize] != u32::MAX);
        inside.for_each(|row| row.distance = 0.0 - row.distance);
        Ok(rows)
    }))
}

/// The file's features, with each of `polygons`, a range of its lines, in the feature of its first.
fn features(lines: &Polylines, numbers: &Features, polygons: &[Range<usize>]) -> Vec<Feature> {
    let vertices = |line: usize| vectors::<DVec2>(&lines.vertices, lines.lines[line].clone()).into_owned();
    let (mut features, mut polygons, mut line) = (Vec::<Feature>::new(), polygons.iter().peekable(), 0);
    while line < lines.lines.len() {
        let number = numbers.of(line) as usize;
        features.resize_with(features.len().max(number + 1), Feature::default);
        let feature = take(&mut features[number]);
        (features[number], line) = match polygons.next_if(|rings| rings.start == line) {
            Some(rings) => (feature.with_polygon(rings.clone().map(vertices)), rings.end),
            None => (feature.with_line(vertices(line)), line + 1),
        };
    }
    features
}

fn build_layer(features: Vec<Feature>, question: &Question) -> Result<Layer> {
    Ok(match question.space.is_geographic() {
        true => Layer::wgs84_on(features, question.edges, question.engine)?,
        false => Layer::planar_on(features, question.engine)?,
    })
}
