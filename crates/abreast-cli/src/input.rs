//! Opening the two files, and reading points ahead of the search.

use std::io;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;
use std::{iter, thread};

use abreast_io::{ErrorKind, Options, PointReader, Points, Target};
use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::args::{Distance, Kind};

const STDIN: &str = "standard input";

/// Squares and products of larger coordinates could overflow.
const LARGEST_COORDINATE: f64 = 1e60;

/// Whether `path` stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call an input.
pub fn name(path: &Path) -> String {
    if is_standard(path) { STDIN.to_owned() } else { path.display().to_string() }
}

pub fn open_points(args: &Distance) -> Result<PointReader<'static>> {
    ensure!(
        !(is_standard(&args.points) && is_standard(&args.to)),
        "the points and the target cannot both come from standard input"
    );
    let options = Options::new().with_planar(args.planar).with_kept_columns(&args.keep);
    let reader = if is_standard(&args.points) {
        PointReader::from_reader(io::stdin(), STDIN, &options)
    } else {
        PointReader::open(&args.points, &options)
    };
    reader.map_err(advise)
}

pub fn read_target(args: &Distance) -> Result<Target> {
    let options = Options::new().with_planar(args.planar);
    let target = match (args.read_as, is_standard(&args.to)) {
        (Some(Kind::Points), true) => Points::from_reader(io::stdin(), STDIN, &options).map(Target::Cloud),
        (Some(Kind::Points), false) => Points::open(&args.to, &options).map(Target::Cloud),
        (None, true) => Target::from_reader(io::stdin(), STDIN, &options),
        (None, false) => Target::open(&args.to, &options),
    };
    let target = target.map_err(advise)?;
    let coordinates = match &target {
        Target::Mesh(mesh) => mesh.vertices.as_flattened(),
        Target::Polylines(polylines) => polylines.vertices.coordinates(),
        Target::Cloud(points) => points.coordinates(),
        _ => &[],
    };
    ensure!(!coordinates.is_empty(), "{}: the file holds no points", name(&args.to));
    check_size(coordinates, target.space().dimensions(), 0, &name(&args.to))?;
    Ok(target)
}

fn advise(error: abreast_io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::NotGeographic => anyhow!("{error} (--planar reads plain x and y)"),
        _ => error.into(),
    }
}

fn check_size(coordinates: &[f64], dimension: usize, first: u64, file: &str) -> Result<()> {
    coordinates.iter().position(|value| value.abs() > LARGEST_COORDINATE).map_or(Ok(()), |at| {
        let (index, value) = (first + (at / dimension) as u64, coordinates[at]);
        Err(anyhow!(
            "{file}: point {index}, counted from 0: {value:e} is past the limit of {LARGEST_COORDINATE:e}"
        ))
    })
}

/// Points that are searched together.
pub struct Block {
    pub points: Points,
    /// The index in the file of the first.
    pub first: u64,
    /// How many bytes of the file lie before the next block.
    pub bytes_read: u64,
}

/// Joins the reader's blocks into larger ones: the more queries an index sorts, the more they share.
pub fn blocks(mut reader: PointReader<'static>, file: String) -> impl Iterator<Item = Result<Block>> + Send {
    const ENOUGH_POINTS: usize = 1 << 19;
    // This bounds the kept text of long rows.
    const MOST_PARTS: usize = 8;

    let mut first = 0;
    let mut next = move || {
        let Some(mut points) = reader.next().transpose().map_err(advise)? else { return Ok(None) };
        for _ in 1..MOST_PARTS {
            let Some(more) = (points.len() < ENOUGH_POINTS).then(|| reader.next()).flatten() else { break };
            points.append(&more.map_err(advise)?)?;
        }
        check_size(points.coordinates(), points.space().dimensions(), first, &file)?;
        let block = Block { first, bytes_read: reader.bytes_read(), points };
        first += block.points.len() as u64;
        Ok(Some(block))
    };
    iter::from_fn(move || next().transpose())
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
