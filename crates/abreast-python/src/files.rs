//! Files as arrays.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use abreast_io::{Dataset, ErrorKind, Options, Polylines, ReadAs, Role, Target, Warning, WarningKind};
use numpy::{IntoPyArray, ToPyArray};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::value_error;
use crate::layer::{HOLE, LINE, SHELL};
use crate::pool::Pool;

/// The options of `abreast.open`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    read_as: Option<String>,
    columns: HashMap<String, String>,
    keep: Vec<String>,
    geographic: Option<bool>,
}

impl Reading {
    fn options(&self) -> PyResult<Options> {
        let role = |(role, name): (&String, &String)| match Role::from_name(role) {
            Some(role) => Ok((role, name.clone())),
            None => Err(value_error(format_args!(
                "columns: `{role}` is none of {}",
                Vec::from_iter(Role::ALL.iter().map(|role| role.name())).join(", ")
            ))),
        };
        let options = Options::new()
            .with_skipping(true)
            .with_planar(self.geographic == Some(false))
            .with_kept_columns(&self.keep)
            .with_columns(self.columns.iter().map(role).collect::<PyResult<Vec<_>>>()?);
        Ok(match self.read_as.as_deref() {
            None => options,
            Some("points") => options.with_read_as(ReadAs::Points),
            Some("lines") => options.with_read_as(ReadAs::Lines),
            Some("tracks") => options.with_read_as(ReadAs::Tracks),
            Some("routes") => options.with_read_as(ReadAs::Routes),
            Some(other) => {
                return Err(value_error(format_args!(
                    "read_as: `{other}` is none of points, lines, tracks, routes"
                )));
            }
        })
    }
}

/// What a file holds, under the names that `_files.py` reads.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    reading: Reading,
    pool: &Pool,
) -> PyResult<Bound<'py, PyDict>> {
    let (options, is_geographic) = (reading.options()?, reading.geographic == Some(true));
    let data = pool.run_until_signal(py, move || open(&path, &options, is_geographic).map_err(advised))?;
    let Dataset { target, features, crs, .. } = &data;

    let file = PyDict::new(py);
    let mut warnings = Vec::from_iter(data.warnings.iter().map(advice));
    match target {
        Target::Mesh(mesh) => {
            let owners = Vec::from_iter(mesh.faces.iter().map(|&face| features.of(face as usize)));
            file.set_item("vertices", mesh.vertices.as_flattened().to_pyarray(py))?;
            file.set_item("triangles", mesh.triangles.as_flattened().to_pyarray(py))?;
            file.set_item("faces", mesh.faces.to_pyarray(py))?;
            file.set_item("features", owners.into_pyarray(py))?;
        }
        Target::Polylines(lines) => {
            let parts = roles(lines).into_iter().zip(&lines.lines).enumerate();
            let parts =
                parts.flat_map(|(at, (role, line))| [features.of(at) as usize, role, line.start, line.end]);
            file.set_item("vertices", lines.vertices.coordinates().to_pyarray(py))?;
            file.set_item("parts", Vec::from_iter(parts).into_pyarray(py))?;
            file.set_item("is_closed", lines.polygons.is_empty() && lines.is_closed())?;
            if let count @ 1.. = lines.skipped_points {
                warnings.push(format!("{count} of the file's points lie on no line, and are left out"));
            }
        }
        Target::Cloud(points) => {
            file.set_item("vertices", points.coordinates().to_pyarray(py))?;
            file.set_item(
                "features",
                Vec::from_iter((0..points.len()).map(|at| features.of(at))).into_pyarray(py),
            )?;
        }
        _ => return Err(value_error("the file holds geometry of an unknown kind")),
    }
    let attributes =
        Vec::from_iter((0..features.len() as u32).flat_map(|feature| features.attributes(feature)));
    let crs = crs
        .as_ref()
        .and_then(|crs| crs.epsg().map(|code| format!("EPSG:{code}")).or(crs.wkt().map(str::to_owned)));
    file.set_item("count", features.len())?;
    file.set_item("attributes", attributes)?;
    file.set_item("crs", crs)?;
    file.set_item("dimension", target.space().dimensions())?;
    file.set_item("is_geographic", target.space().is_geographic())?;
    file.set_item("is_map", data.is_map)?;
    file.set_item("has_straight_edges", data.has_straight_edges())?;
    file.set_item("warnings", warnings)?;
    Ok(file)
}

fn open(path: &Path, options: &Options, is_geographic: bool) -> Result<Dataset, abreast_io::Error> {
    let mut data = Dataset::open(path, options)?;
    if is_geographic {
        data.assume_degrees()?;
    }
    Ok(data)
}

fn roles(lines: &Polylines) -> Vec<usize> {
    let mut roles = vec![LINE; lines.lines.len()];
    for rings in &lines.polygons {
        roles[rings.clone()].fill(HOLE);
        roles[rings.start] = SHELL;
    }
    roles
}

fn advised(error: abreast_io::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io(kind) => io::Error::new(kind, error.to_string()).into(),
        ErrorKind::NotGeographic => {
            value_error(format_args!("{error} (geographic=False reads plain x and y)"))
        }
        ErrorKind::Columns => value_error(format_args!("{error} (columns= names them)")),
        _ => value_error(error),
    }
}

fn advice(warning: &Warning) -> String {
    match warning.kind() {
        WarningKind::JoinedRows => {
            format!("{warning}; give read_as='points' or 'lines', or columns={{'line': NAME}}")
        }
        WarningKind::IgnoredHeight => format!("{warning}; give columns={{'z': NAME}} to use it"),
        WarningKind::PointNumbers => format!("{warning}; columns= names the coordinates"),
        WarningKind::TrackAndRoute => format!("{warning}; give read_as='tracks' or 'routes'"),
        _ => warning.to_string(),
    }
}
