//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use abreast::Backend;
use abreast_io::Role;
use clap::{Args, Parser, ValueEnum};

/// Batch geometry at SIMD speed.
#[derive(Debug, Parser)]
#[command(name = "abreast", version)]
pub enum Command {
    /// Measure from each point to the nearest part of a target
    ///
    /// Writes CSV, in input order: index, distance, nearest_x, nearest_y, in 3D nearest_z, and element,
    /// which is the target's face, segment or point, counted from 0. A summary goes to standard error.
    Distance(Box<Distance>),
    /// Time the main queries on each backend of this CPU
    Compare,
}

#[derive(Debug, Args)]
pub struct Distance {
    /// The points: a table (CSV, XYZ, Parquet), a cloud (LAS, LAZ, PLY, PCD), a map, a mesh's vertices, or - for standard input
    pub points: PathBuf,

    /// What to measure to: a mesh (OBJ, PLY, STL, OFF), a map (GeoJSON, Shapefile, GPX, WKT), a table of lines, or a cloud
    #[arg(long, value_name = "TARGET")]
    pub to: PathBuf,

    /// Write to a file, not to standard output: .csv, .tsv, .parquet, .geojson, .las, .laz, or .ply for coloured points
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Name the points' columns, such as x=east,y=north. The roles are x, y, z, lon, lat and geometry
    #[arg(long, value_name = "ROLE=NAME", value_delimiter = ',', value_parser = column)]
    pub columns: Vec<(Role, String)>,

    /// Name the target's columns. Besides those roles, line tells lines apart, and order sorts their vertices
    #[arg(long, value_name = "ROLE=NAME", value_delimiter = ',', value_parser = column)]
    pub to_columns: Vec<(Role, String)>,

    /// What to take the target as
    #[arg(long = "as", value_name = "KIND")]
    pub read_as: Option<Kind>,

    /// Make distances negative inside the target, which must be a mesh, polygons or closed lines
    #[arg(long, conflicts_with = "k")]
    pub signed: bool,

    /// Put a point inside a polygon or closed mesh at distance 0 from the feature that holds it
    #[arg(long, conflicts_with = "signed")]
    pub solid: bool,

    /// Make distances positive where the nearest faces point and negative behind them: for open sheets
    #[arg(long, conflicts_with_all = ["signed", "solid", "k"])]
    pub side: bool,

    /// Write a row for each of the N nearest features (of a cloud, points), with the column rank
    #[arg(short, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub k: Option<NonZeroUsize>,

    /// Add columns about the nearest feature: feature (its number), along (the place on it), or its attributes
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', value_parser = extra)]
    pub with: Vec<Extra>,

    /// How an edge runs between two positions on the Earth [default: straight on maps, where that matters; else geodesic]
    #[arg(long, value_name = "KIND")]
    pub edges: Option<EdgeKind>,

    /// Take longitude and latitude as plain x and y, not as places on the Earth
    #[arg(long)]
    pub planar: bool,

    /// Write only the points at most this far from the target
    #[arg(long, value_name = "D", value_parser = length, allow_negative_numbers = true)]
    pub within: Option<f64>,

    /// Write only the points more than this far from the target
    #[arg(long, value_name = "D", value_parser = length, allow_negative_numbers = true)]
    pub beyond: Option<f64>,

    /// Also write the summary as JSON, with the RMS and the Hausdorff distance
    #[arg(long, value_name = "FILE.json")]
    pub summary: Option<PathBuf>,

    /// Copy these columns of the points to the output, such as name,time
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    pub keep: Vec<String>,

    /// How many threads compute [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count, allow_negative_numbers = true)]
    pub threads: Option<NonZeroUsize>,

    /// scalar, wide128, wide256, avx2 or avx512; all give the same result [default: the widest that this CPU has]
    #[arg(long, value_name = "NAME", value_parser = backend)]
    pub backend: Option<Backend>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Kind {
    /// Its vertices alone, as a cloud
    Points,
    /// A table's rows, joined in order
    Lines,
    /// Only the tracks of a GPX file
    Tracks,
    /// Only the routes of a GPX file
    Routes,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum EdgeKind {
    /// In longitude and latitude, as drawn on a flat map
    Straight,
    /// The shortest way
    Geodesic,
}

/// A column about the nearest feature.
#[derive(Clone, Debug, PartialEq)]
pub enum Extra {
    Feature,
    Along,
    Attribute(String),
}

impl Distance {
    /// The attributes that `--with` names, in order.
    pub fn attributes(&self) -> impl Iterator<Item = &str> {
        self.with.iter().filter_map(|extra| match extra {
            Extra::Attribute(name) => Some(name.as_str()),
            _ => None,
        })
    }
}

fn extra(name: &str) -> Result<Extra, &'static str> {
    match name.trim() {
        "" => Err("expected feature, along or an attribute's name"),
        "feature" => Ok(Extra::Feature),
        "along" => Ok(Extra::Along),
        name => Ok(Extra::Attribute(name.to_owned())),
    }
}

fn column(text: &str) -> Result<(Role, String), String> {
    let (role, name) = text.split_once('=').unwrap_or_default();
    match Role::from_name(role) {
        Some(role) if !name.trim().is_empty() => Ok((role, name.trim().to_owned())),
        _ => {
            let roles = Vec::from_iter(Role::ALL.iter().map(|role| role.name()));
            Err(format!("expected ROLE=NAME, where ROLE is one of {}", roles.join(", ")))
        }
    }
}

fn count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}

fn length(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&length| length >= 0.0).ok_or("expected a number, 0 or more, with no unit")
}

fn thread_count(text: &str) -> Result<NonZeroUsize, String> {
    const MOST: usize = 1024;
    let count = text.parse::<NonZeroUsize>().ok().filter(|count| count.get() <= MOST);
    count.ok_or_else(|| format!("expected a whole number from 1 to {MOST}"))
}

fn backend(name: &str) -> Result<Backend, String> {
    Backend::from_name(name).filter(|backend| backend.is_available()).ok_or_else(|| {
        let names: Vec<_> = Backend::available().map(Backend::name).collect();
        format!("this CPU and build have {}", names.join(", "))
    })
}
