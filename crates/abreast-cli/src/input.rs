//! Opening the two files, and reading points ahead of the search.

use std::io;
use std::sync::mpsc;
use std::time::Duration;
use std::{iter, thread};

use abreast_io::{Dataset, Options, PointReader, Points, ReadAs, Target, Warning, WarningKind};
use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::advice::{self, Input};
use crate::args::{Distance, Kind};
use crate::names::{STDIN, is_standard, name};
use crate::row::PointChunk;

/// Squares and products of larger coordinates could overflow.
const LARGEST_COORDINATE: f64 = 1e60;

/// With `records`, the points of a LAS file bring their whole records along.
pub fn open_points(args: &Distance, records: bool) -> Result<PointReader<'static>> {
    ensure!(
        !(is_standard(&args.points) && is_standard(&args.to)),
        "the points and the target cannot both come from standard input"
    );
    let options = options(args).with_columns(args.columns.clone()).with_kept_columns(&args.keep);
    let options = options.with_las_records(records);
    let reader = if is_standard(&args.points) {
        PointReader::from_reader(io::stdin(), STDIN, &options)
    } else {
        PointReader::open(&args.points, &options)
    };
    let reader = reader.map_err(|error| Input::Points.explain(error))?;
    reader.warnings().iter().filter(|warning| is_about_header(warning)).for_each(advice::pass_on);
    Ok(reader)
}

pub fn read_target(args: &Distance) -> Result<Dataset> {
    let mut options =
        options(args).with_columns(args.to_columns.clone()).with_kept_columns(args.attributes());
    if let Some(kind) = args.read_as {
        options = options.with_read_as(match kind {
            Kind::Points => ReadAs::Points,
            Kind::Lines => ReadAs::Lines,
            Kind::Tracks => ReadAs::Tracks,
            Kind::Routes => ReadAs::Routes,
        });
    }
    let data = if is_standard(&args.to) {
        Dataset::from_reader(io::stdin(), STDIN, &options)
    } else {
        Dataset::open(&args.to, &options)
    };
    let data = data.map_err(|error| Input::Target.explain(error))?;
    data.warnings.iter().for_each(advice::pass_on);
    let coordinates = match &data.target {
        Target::Mesh(mesh) => mesh.vertices.as_flattened(),
        Target::Polylines(polylines) => polylines.vertices.coordinates(),
        Target::Cloud(points) => points.coordinates(),
        _ => &[],
    };
    ensure!(!coordinates.is_empty(), "{}: the file holds no points", name(&args.to));
    check_size(coordinates, &name(&args.to), |at| (at / data.target.space().dimensions()) as u64)?;
    Ok(data)
}

fn options(args: &Distance) -> Options {
    Options::new().with_planar(args.planar).with_skipping(true)
}

/// Such a warning comes at once, as it may explain a refusal. The others wait for their counts.
fn is_about_header(warning: &Warning) -> bool {
    warning.kind() == WarningKind::IgnoredHeight
}

/// `index` gives the point of a coordinate.
fn check_size(coordinates: &[f64], file: &str, index: impl Fn(usize) -> u64) -> Result<()> {
    coordinates.iter().position(|value| value.abs() > LARGEST_COORDINATE).map_or(Ok(()), |at| {
        let (index, value) = (index(at), coordinates[at]);
        Err(anyhow!(
            "{file}: point {index}, counted from 0: {value:e} is past the limit of {LARGEST_COORDINATE:e}"
        ))
    })
}

/// What comes of reading on.
pub enum Read {
    Chunk(Box<PointChunk>),
    /// The last item, with the warnings that have not been given.
    End(Vec<Warning>),
}

pub fn chunks(reader: PointReader<'static>, file: String) -> impl Iterator<Item = Result<Read>> + Send {
    let (mut reader, mut first) = (Some(reader), 0);
    let mut next = move || {
        let Some(open) = &mut reader else { return Ok(None) };
        let Some(points) = gather(open).map_err(|error| Input::Points.explain(error))? else {
            let warnings = reader.take().into_iter().flat_map(|reader| reader.warnings());
            return Ok(Some(Read::End(warnings.filter(|warning| !is_about_header(warning)).collect())));
        };
        check_size(points.coordinates(), &file, |at| first + points.row(at / points.space().dimensions()))?;
        let chunk = PointChunk { first, bytes_read: open.bytes_read(), points };
        first += chunk.points.rows();
        Ok(Some(Read::Chunk(Box::new(chunk))))
    };
    iter::from_fn(move || next().transpose())
}

/// Joins the reader's blocks into a chunk: the more queries an index sorts, the more they share.
fn gather(reader: &mut PointReader<'_>) -> Result<Option<Points>, abreast_io::Error> {
    // On its way to the output a point takes some 400 bytes, beside the target's index.
    const ENOUGH_POINTS: usize = 1 << 17;
    // This bounds the kept text of long rows.
    const MOST_PARTS: usize = 8;

    let Some(mut points) = reader.next().transpose()? else { return Ok(None) };
    for _ in 1..MOST_PARTS {
        let Some(more) = (points.len() < ENOUGH_POINTS).then(|| reader.next()).flatten() else { break };
        points.append(&more?)?;
    }
    Ok(Some(points))
}

/// Runs `items` one step ahead, on a thread of its own.
///
/// The thread is joined only at the end of the items: before that it may be waiting on a silent pipe.
pub fn ahead<T: Send + 'static>(
    mut items: impl Iterator<Item = T> + Send + 'static,
) -> impl Iterator<Item = T> {
    let (sender, receiver) = mpsc::sync_channel(0);
    let mut worker = Some(thread::spawn(move || items.try_for_each(|item| sender.send(item)).is_ok()));
    iter::from_fn(move || {
        receiver.recv().ok().or_else(|| {
            // A panic must not pass for the end of the file.
            worker.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            None
        })
    })
}

/// A bar over the bytes of the points. It shows only on a terminal, and clears itself when dropped.
pub fn progress_bar(total_bytes: Option<u64>) -> ProgressBar {
    let (bar, template) = match total_bytes {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {percent:>3}%  {msg}, {elapsed}"),
        None => (ProgressBar::no_length(), "{spinner} {msg}, {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear).with_message("0 points");
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
