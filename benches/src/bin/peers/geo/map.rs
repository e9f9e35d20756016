//! Natural Earth's countries and coastline, or stand-ins for them.

use std::f64::consts::TAU;

use abreast_benches::{Random, data_file};
use serde_json::Value;

pub type Line = Vec<[f64; 2]>;

/// A position anywhere on a flat map of the world.
pub fn anywhere(random: &mut Random) -> [f64; 2] {
    [f64::from(random.number()) * 180.0, f64::from(random.number()) * 90.0]
}

/// The rings of each polygon of each country.
pub fn countries() -> Vec<Vec<Vec<Line>>> {
    read("data/ne_110m_admin_0_countries.geojson")
        .unwrap_or_else(|| blobs(180, 60, 8.0).into_iter().map(|ring| vec![vec![ring]]).collect())
}

pub fn coast() -> Vec<Line> {
    read("data/ne_50m_coastline.geojson")
        .map_or_else(|| blobs(100, 600, 8.0), |lines: Vec<Vec<Line>>| lines.concat())
}

/// The coordinates of each feature's parts.
fn read<T: FromJson>(name: &str) -> Option<Vec<Vec<T>>> {
    let file: Value = serde_json::from_slice(&std::fs::read(data_file(name)?).unwrap()).unwrap();
    let parts = |feature: &Value| {
        let Value::Object(geometry) = &feature["geometry"] else { return Vec::new() };
        match geometry["type"].as_str().unwrap().starts_with("Multi") {
            true => FromJson::from_json(&geometry["coordinates"]),
            false => vec![T::from_json(&geometry["coordinates"])],
        }
    };
    Some(file["features"].as_array().unwrap().iter().map(parts).collect())
}

trait FromJson {
    fn from_json(value: &Value) -> Self;
}

impl FromJson for [f64; 2] {
    fn from_json(value: &Value) -> Self {
        [0, 1].map(|axis| value[axis].as_f64().unwrap())
    }
}

impl<T: FromJson> FromJson for Vec<T> {
    fn from_json(value: &Value) -> Self {
        value.as_array().unwrap().iter().map(T::from_json).collect()
    }
}

/// Closed, wavy rings.
fn blobs(count: usize, corners: u32, radius: f64) -> Vec<Line> {
    Random::new(3).many(count, |random| {
        let ([lon, lat], phase) = (anywhere(random), f64::from(random.fraction()) * TAU);
        let corner = |corner: u32| {
            let angle = f64::from(corner % corners) / f64::from(corners) * TAU;
            let reach = radius * (0.8 + 0.2 * (7.0 * angle + phase).sin());
            [lon * 0.9 + reach * angle.cos(), lat * 0.8 + reach * angle.sin()]
        };
        (0..=corners).map(corner).collect()
    })
}
