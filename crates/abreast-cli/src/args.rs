//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use abreast::Backend;
use clap::{Args, Parser, ValueEnum};

/// Batch geometry at SIMD speed.
#[derive(Debug, Parser)]
#[command(name = "abreast", version)]
pub enum Command {
    /// Measure from each point to the nearest part of a target
    ///
    /// Writes CSV, in input order: index, distance, nearest_x, nearest_y, in 3D nearest_z, and element,
    /// which is the target's face, segment or point, counted from 0. A summary goes to standard error.
    Distance(Distance),
    /// Time the main queries on each backend of this CPU
    Compare,
}

#[derive(Debug, Args)]
pub struct Distance {
    /// The points: CSV, TSV, XYZ, PLY, GPX, GeoJSON, a mesh's vertices, or - for standard input
    pub points: PathBuf,

    /// What to measure to: a mesh (OBJ, PLY, STL) or lines (GeoJSON, GPX, CSV)
    #[arg(long, value_name = "TARGET")]
    pub to: PathBuf,

    /// Write to a file, not to standard output. FILE.ply gets the points, coloured by distance
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Measure to the target's vertices alone, as a cloud
    #[arg(long = "as", value_name = "KIND")]
    pub read_as: Option<Kind>,

    /// Make distances negative inside the target, which must be a mesh, polygons or closed lines
    #[arg(long)]
    pub signed: bool,

    /// Take longitude and latitude as plain x and y, not as places on the Earth
    #[arg(long)]
    pub planar: bool,

    /// Write only the points at most this far from the target
    #[arg(long, value_name = "D", value_parser = length, allow_negative_numbers = true)]
    pub within: Option<f64>,

    /// Copy these columns of the points to the output, such as name,time
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    pub keep: Vec<String>,

    /// How many threads compute [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count, allow_negative_numbers = true)]
    pub threads: Option<NonZeroUsize>,

    /// scalar, wide128, wide256 or avx2; all give the same result [default: the fastest]
    #[arg(long, value_name = "NAME", value_parser = backend)]
    pub backend: Option<Backend>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Kind {
    Points,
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
