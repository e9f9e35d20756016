//! `abreast distance`: blocks of points flow from the reader through the search to the output.

use std::time::Instant;

use abreast::Engine;
use anyhow::{Context, Result};
use indicatif::HumanCount;

use crate::args::Distance;
use crate::output::{self, Destination};
use crate::search::{self, Settings};
use crate::summary::{Summary, counted};
use crate::{input, tell, threads};

pub fn run(args: &Distance) -> Result<()> {
    let started = Instant::now();
    threads::start(args.threads)?;
    let engine = args.backend.map_or(Ok(Engine::new()), |backend| Engine::new().with_backend(backend))?;
    let overlap = engine.threads() > 1;

    // Whatever can fail quickly comes before the target, which may take long to read.
    let format = output::Format::choose(args)?;
    let reader = input::open_points(args)?;
    let destination = Destination::open(args.output.as_deref(), &[&args.points, &args.to])?;
    let shows_progress = !destination.is_terminal();
    let target = input::read_target(args)?;

    let space = search::common_space(reader.space(), &target, args)?;
    let described = search::describe(&target, args);
    let bar = shows_progress.then(|| input::progress_bar(reader.total_bytes()));
    let reach = args.within.unwrap_or(f64::INFINITY);
    let settings = Settings { engine, space, reach, signed: args.signed };
    let search = search::build(target, settings).with_context(|| input::name(&args.to))?;

    let mut writer = format.writer(destination, space, &args.keep, overlap)?;
    let mut summary = Summary::new(space, args.within);
    let blocks = input::blocks(reader, input::name(&args.points));
    let blocks: Box<dyn Iterator<Item = _>> =
        if overlap { Box::new(input::ahead(blocks)) } else { Box::new(blocks) };
    for block in blocks {
        let block = block?;
        let hits = search(&block.points)?;
        summary.add(&hits);
        writer.write(&block, &hits)?;
        if let Some(bar) = &bar {
            bar.set_position(block.bytes_read);
            bar.set_message(format!("{} points", HumanCount(summary.points())));
        }
    }
    let report = summary.finish();
    writer.finish(&report)?;
    drop(bar);

    let seconds = started.elapsed().as_secs_f64();
    let threads = counted(engine.threads() as u64, "thread");
    tell(format_args!(
        "target   {described}\n{report}backend  {}, {threads}, {seconds:.2} s",
        engine.backend()
    ));
    Ok(())
}
