//! `abreast distance`: chunks of points flow from the reader through the search to the output.

use std::path::Path;
use std::time::Instant;

use abreast::Engine;
use abreast_io::{Dataset, Space};
use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;

use crate::args::Distance;
use crate::input::{self, Read};
use crate::layout::Layout;
use crate::names::{counted, name};
use crate::output::{Destination, Format, Writer};
use crate::row::PointChunk;
use crate::search::{self, Measure, Question, Search};
use crate::stderr::tell;
use crate::summary::Summary;
use crate::{advice, space, target, threads};

/// No more rows than this are held at once, however many each point has.
const MOST_ROWS: usize = 1 << 20;

pub fn run(args: &Distance) -> Result<()> {
    let started = Instant::now();
    if let Some((beyond, within)) = args.beyond.zip(args.within) {
        ensure!(
            beyond < within,
            "no distance is both beyond {beyond} and within {within}; swap them for a band"
        );
    }
    threads::start(args.threads)?;
    let engine = args.backend.map_or(Ok(Engine::new()), |backend| Engine::new().with_backend(backend))?;

    // Whatever can fail quickly comes before the target, which may take long to read.
    let format = Format::choose(args.output.as_deref())?;
    let mut reader = input::open_points(args, format.holds_records())?;
    let inputs = [&*args.points, &*args.to];
    let destination = Destination::open(args.output.as_deref(), &inputs)?;
    let mut summary_file =
        args.summary.as_deref().map(|path| open_summary(path, &destination, &inputs)).transpose()?;
    let shows_progress = !destination.is_terminal();
    let mut data = input::read_target(args)?;

    let space = space::common(&mut reader, &mut data, args)?;
    let question = question(args, &data, space, engine)?;
    let points_at_once = (MOST_ROWS / question.k.unwrap_or(1)).max(1);
    let described = target::describe(&data.target, args);
    let search = search::build(data.target, &data.features, question).with_context(|| name(&args.to))?;

    let layout = Layout::new(args, space, reader.crs().cloned().or(data.crs), data.features);
    let summary = Summary::new(&layout, args.beyond, args.within);
    let writer = format.writer(destination, layout, &reader, engine)?;
    let mut flow = Flow { search, points_at_once, summary, writer, args };

    let bar = shows_progress.then(|| input::progress_bar(reader.total_bytes()));
    let reads = input::chunks(reader, name(&args.points));
    let reads: Box<dyn Iterator<Item = _>> =
        if engine.threads() > 1 { Box::new(input::ahead(reads)) } else { Box::new(reads) };
    let mut warnings = Vec::new();
    for read in reads {
        match read? {
            Read::Chunk(chunk) => {
                flow.answer(&chunk)?;
                if let Some(bar) = &bar {
                    bar.set_position(chunk.bytes_read);
                    bar.set_message(format!("{} points", HumanCount(flow.summary.points())));
                }
            }
            Read::End(last) => warnings = last,
        }
    }
    let report = flow.summary.finish();
    summary_file.as_mut().map_or(Ok(()), |file| file.write(report.to_json().as_bytes()))?;
    flow.writer.finish(&report)?;
    summary_file.map_or(Ok(()), Destination::commit)?;
    drop(bar);
    warnings.iter().for_each(advice::pass_on);

    let seconds = started.elapsed().as_secs_f64();
    let threads = counted(engine.threads() as u64, "thread");
    tell(format_args!(
        "target   {described}\n{report}backend  {}, {threads}, {seconds:.2} s",
        engine.backend()
    ));
    Ok(())
}

fn question(args: &Distance, data: &Dataset, space: Space, engine: Engine) -> Result<Question> {
    target::check_lines(&data.target, args)?;
    let flags = [(args.signed, Measure::Signed), (args.solid, Measure::Solid), (args.side, Measure::Side)];
    Ok(Question {
        engine,
        space,
        edges: target::edges(data, space, args)?,
        measure: flags
            .into_iter()
            .find(|&(is_given, _)| is_given)
            .map_or(Measure::Plain, |(_, measure)| measure),
        reach: args.within.unwrap_or(f64::INFINITY),
        k: args.k.map(|k| k.get().min(target::most_features(data))),
        target: name(&args.to),
    })
}

fn open_summary(path: &Path, output: &Destination, inputs: &[&Path]) -> Result<Destination> {
    let summary = Destination::open(Some(path), inputs)?;
    ensure!(
        !summary.is_same_as(output),
        "the summary and the rows cannot go to the same place; give -o another file"
    );
    Ok(summary)
}

/// The way from a chunk to the output.
struct Flow<'a> {
    search: Search,
    points_at_once: usize,
    summary: Summary,
    writer: Box<dyn Writer>,
    args: &'a Distance,
}

impl Flow<'_> {
    fn answer(&mut self, chunk: &PointChunk) -> Result<()> {
        let (len, args) = (chunk.points.len(), self.args);
        for start in (0..len).step_by(self.points_at_once) {
            let range = start..len.min(start + self.points_at_once);
            let mut rows = (self.search)(&chunk.points, range.clone())?;
            ensure!(
                args.within.is_some() || rows.len() >= range.len(),
                "{}: it covers the whole Earth, and has no boundary to measure to; --solid tells which feature holds each point",
                name(&args.to)
            );
            if let Some(beyond) = args.beyond {
                rows.retain(|row| row.distance.abs() > beyond);
            }
            self.summary.add(range.len(), &rows);
            self.writer.write(chunk, &rows)?;
        }
        Ok(())
    }
}
