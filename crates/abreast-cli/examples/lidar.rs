//! Times the command from LAZ to LAZ and to Parquet, beside the decoding and encoding alone.
//!
//! `lidar SURVEY.laz FOLDER POINTS` lays copies of a survey side by side until it has so many points, with a mesh of
//! rolling ground through them. It runs the `abreast` that was built with it.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, iter};

use abreast::prelude::*;
use abreast_io::{LasWriter, Options, PointReader, Points};
use anyhow::{Context, Result, bail, ensure};
use parquet::basic::Compression;
use parquet::data_type::DoubleType;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

const ROUNDS: usize = 3;

fn main() -> Result<()> {
    let [survey, folder, count] = &Vec::from_iter(env::args().skip(1))[..] else {
        bail!("usage: lidar SURVEY.laz FOLDER POINTS");
    };
    let (scan, ground) = (Path::new(folder).join("scan.laz"), Path::new(folder).join("ground.obj"));
    fs::create_dir_all(folder)?;
    tile(survey.as_ref(), &scan, count.parse()?)?;
    write_ground(&scan, &ground)?;

    let command = env::current_exe()?.ancestors().nth(2).context("no build folder")?.join("abreast");
    type Copy = fn(&Path, &Path) -> Result<()>;
    for (name, copy) in [("out.laz", copy_to_laz as Copy), ("out.parquet", copy_to_parquet)] {
        let out = Path::new(folder).join(name);
        let mut distance = Command::new(&command);
        distance
            .arg("distance")
            .arg(&scan)
            .arg("--to")
            .arg(&ground)
            .arg("-o")
            .arg(&out)
            .stderr(Stdio::null());
        let [mut alone, mut whole] = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            alone = alone.min(seconds(&out, || copy(&scan, &out))?);
            whole = whole.min(seconds(&out, || {
                ensure!(distance.status()?.success(), "the command failed");
                Ok(())
            })?);
        }
        println!("{name:12} alone {alone:.2} s, the command {whole:.2} s: {:.2} times", whole / alone);
    }
    Ok(())
}

/// How long it takes to `write` a file anew.
fn seconds(file: &Path, write: impl FnOnce() -> Result<()>) -> Result<f64> {
    fs::remove_file(file).ok();
    let started = Instant::now();
    write().map(|()| started.elapsed().as_secs_f64())
}

fn start_copy(from: &Path, to: &Path, dimensions: &[&str]) -> Result<(PointReader<'static>, LasWriter)> {
    let reader = PointReader::open(from, &Options::new().with_las_records(true))?;
    let header = reader.las_header().context("the survey is not LAS")?;
    let writer = LasWriter::new(File::create(to)?, header, dimensions, true)?;
    Ok((reader, writer))
}

fn tile(survey: &Path, scan: &Path, count: usize) -> Result<()> {
    let (_, mut writer) = start_copy(survey, scan, &[])?;
    let points = Points::open(survey, &Options::new().with_las_records(true))?;
    // A record starts with x and y, as whole numbers.
    let whole = |point, axis: usize| i32::from_le_bytes(points.las_record(point).as_chunks().0[axis]);
    let steps = [0, 1].map(|axis| {
        let wholes = || (0..points.len()).map(|point| whole(point, axis));
        wholes().max().unwrap_or(0) - wholes().min().unwrap_or(0)
    });
    let side = (count / points.len().max(1)).isqrt() + 1;
    for (tile, point) in (0..side * side).flat_map(|tile| iter::repeat(tile).zip(0..points.len())).take(count)
    {
        let mut record = points.las_record(point).to_vec();
        for (axis, place) in [tile % side, tile / side].into_iter().enumerate() {
            record.as_chunks_mut().0[axis] = (whole(point, axis) + steps[axis] * place as i32).to_le_bytes();
        }
        writer.push_record(&record, &[])?;
    }
    Ok(writer.finish()?)
}

/// 32,768 triangles, in the lowest quarter of the scan.
fn write_ground(scan: &Path, ground: &Path) -> Result<()> {
    const SIDE: u32 = 129;
    let points = Points::open(scan, &Options::new())?;
    let corners =
        points.as_3d().context("the survey has no heights")?.iter().map(|&point| DVec3::from(point));
    let bounds = corners.map(|point| Aabb::new(point, point)).reduce(Aabb::union).context("no points")?;
    let (mut file, size) = (BufWriter::new(File::create(ground)?), bounds.size());
    for at in 0..SIDE * SIDE {
        let [u, v] = [at % SIDE, at / SIDE].map(|step| f64::from(step) / f64::from(SIDE - 1));
        let height = 0.125 + 0.125 * (20.0 * u).sin() * (17.0 * v).cos();
        let DVec3 { x, y, z } = bounds.min + DVec3::new(u * size.x, v * size.y, height * size.z);
        writeln!(file, "v {x} {y} {z}")?;
    }
    for at in (1..SIDE * (SIDE - 1)).filter(|at| at % SIDE != 0) {
        writeln!(file, "f {at} {} {} {}", at + 1, at + SIDE + 1, at + SIDE)?;
    }
    Ok(file.flush()?)
}

/// The same records as the command writes, with a stand-in for the distance.
fn copy_to_laz(from: &Path, to: &Path) -> Result<()> {
    let (reader, mut writer) = start_copy(from, to, &["distance"])?;
    for block in reader {
        let block = block?;
        for (at, point) in block.as_3d().unwrap_or_default().iter().enumerate() {
            writer.push_record(block.las_record(at), &[point[2] + point[0] * 1e-3])?;
        }
    }
    Ok(writer.finish()?)
}

/// As many columns as the command writes.
fn copy_to_parquet(from: &Path, to: &Path) -> Result<()> {
    let columns = String::from_iter((0..6).map(|column| format!("required double c{column};")));
    let schema = parse_message_type(&format!("message copy {{ {columns} }}"))?;
    let properties =
        WriterProperties::builder().set_compression(Compression::SNAPPY).set_dictionary_enabled(false);
    let mut file = SerializedFileWriter::new(File::create(to)?, schema.into(), properties.build().into())?;
    for block in PointReader::open(from, &Options::new())? {
        let (block, mut group, mut axes) = (block?, file.next_row_group()?, (0..3).cycle());
        while let Some((mut column, axis)) = group.next_column()?.zip(axes.next()) {
            let values = Vec::from_iter(block.coordinates()[axis..].iter().step_by(3).copied());
            column.typed::<DoubleType>().write_batch(&values, None, None)?;
            column.close()?;
        }
        group.close()?;
    }
    Ok(file.close().map(drop)?)
}
