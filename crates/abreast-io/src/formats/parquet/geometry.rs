//! Finding the column of geometry, and what the file says of it.

use parquet::basic::{LogicalType, Type};
use serde_json::Value;

use super::file::File;
use crate::columns;
use crate::crs::Crs;
use crate::error::{Error, Result, quoted};
use crate::names::Axes;
use crate::options::{Options, Role};
use crate::well_known::scan;

pub(super) struct Geometry {
    /// One of WKB or WKT, or those of x, y and perhaps z.
    pub leaves: Vec<usize>,
    /// For the latter, what their lists make.
    pub nesting: Option<Nesting>,
    pub crs: Option<Crs>,
    /// Whether the standard's default holds, which is longitude and latitude.
    pub is_in_default: bool,
    pub has_straight_edges: bool,
}

/// What GeoArrow's lists of positions stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nesting {
    Points,
    Lines,
    Polygons,
}

impl Geometry {
    /// `None` if columns of coordinates place the rows.
    pub fn find(file: &File, options: &Options) -> Result<Option<Self>> {
        let geo = file.value_of("geo").map_or(Ok(Value::Null), serde_json::from_str);
        let geo = geo.map_err(|_| Error::new("the GeoParquet metadata is not valid JSON"))?;
        // Some programs pass the metadata on when they drop the column.
        let has_column = |name: &&str| file.leaves().iter().any(|leaf| leaf.path().parts()[0] == *name);
        let given =
            options.columns.iter().find(|(role, _)| *role == Role::Geometry).map(|(_, name)| name.trim());
        let name = match given.or(geo["primary_column"].as_str()).filter(has_column) {
            _ if options.gives_position() => return Ok(None),
            Some(name) => name,
            None => match undeclared(file, options)? {
                Some(column) => &file.names[column],
                None => return Ok(None),
            },
        };

        let about = &geo["columns"][name];
        let nesting = match &*about["encoding"].as_str().unwrap_or("wkb").to_ascii_lowercase() {
            "wkb" | "wkt" => None,
            "point" | "multipoint" => Some(Nesting::Points),
            "linestring" | "multilinestring" => Some(Nesting::Lines),
            "polygon" | "multipolygon" => Some(Nesting::Polygons),
            other => {
                return Err(Error::new(format!("the geometry's encoding, {}, is unknown", quoted(other))));
            }
        };
        let leaves = leaves(file, name, nesting.is_some()).ok_or_else(|| {
            Error::of_columns(format!("column {} holds no geometry that can be read", quoted(name)))
        })?;

        // No `crs` means the default, and a null one that the system is unknown.
        let named = |crs: &Option<String>| {
            crs.as_deref().filter(|crs| !crs.is_empty()).map(|crs| named_system(crs, file))
        };
        let (crs, has_straight_edges) = match file.leaves()[leaves[0]].logical_type_ref() {
            _ if about.is_object() => (
                about.get("crs").map(Crs::from_json),
                about["edges"].as_str().is_none_or(|edges| edges == "planar"),
            ),
            Some(LogicalType::Geometry(geometry)) => (named(&geometry.crs), true),
            Some(LogicalType::Geography(geography)) => (named(&geography.crs), false),
            _ => (Some(None), true),
        };
        Ok(Some(Self {
            leaves,
            nesting,
            is_in_default: crs.is_none(),
            crs: crs.flatten(),
            has_straight_edges,
        }))
    }
}

/// The column of geometry of a file with no GeoParquet metadata, by its type or else by its first value.
fn undeclared(file: &File, options: &Options) -> Result<Option<usize>> {
    let schema = |column: usize| &file.leaves()[file.flat[column]];
    let is_typed = |&column: &usize| {
        matches!(
            schema(column).logical_type_ref(),
            Some(LogicalType::Geometry(_) | LogicalType::Geography(_))
        )
    };
    let mut candidates: Vec<_> = (0..file.names.len()).filter(is_typed).collect();
    let has_axes = Axes::find(&file.names).is_complete();
    if candidates.is_empty() && (!has_axes || options.wants_shapes()) {
        for column in
            (0..file.names.len()).filter(|&column| schema(column).physical_type() == Type::BYTE_ARRAY)
        {
            let mut batches = file.batches([file.flat[column]]);
            let rows = batches.advance()?;
            let first =
                (0..rows).find_map(|row| batches.columns[0].bytes(row).filter(|value| !value.is_empty()));
            let is_point = first.and_then(|value| match scan::binary_kind(value) {
                None => scan::is_geometry(value).then(|| scan::is_point(value)),
                Some(kind) => Some(kind == 1),
            });
            candidates.extend(is_point.filter(|&is_point| !(has_axes && is_point)).map(|_| column));
        }
    }
    let is_there = !candidates.is_empty() || options.gives(&[Role::Geometry]);
    is_there.then(|| columns::geometry(&file.names, &candidates, options)).transpose()
}

fn leaves(file: &File, name: &str, is_nested: bool) -> Option<Vec<usize>> {
    let all = file.leaves();
    if !is_nested {
        let leaf = file.flat[file.names.iter().position(|own| own == name)?];
        return (all[leaf].physical_type() == Type::BYTE_ARRAY).then(|| vec![leaf]);
    }
    let axis = |axis: &str| {
        all.iter().position(|leaf| {
            leaf.path().parts()[0] == name && leaf.name() == axis && leaf.physical_type() == Type::DOUBLE
        })
    };
    Some([axis("x")?, axis("y")?].into_iter().chain(axis("z")).collect())
}

/// Reads the `crs` of Parquet's own types: PROJJSON, the key that holds some, or a code.
fn named_system(crs: &str, file: &File) -> Option<Crs> {
    let crs = crs.strip_prefix("projjson:").and_then(|key| file.value_of(key)).unwrap_or(crs);
    match crs.strip_prefix("srid:") {
        Some(code) => code.parse().ok().filter(|&code| code > 0).map(Crs::from_epsg),
        None => Crs::from_json(&serde_json::from_str(crs).unwrap_or_else(|_| crs.into())),
    }
}
