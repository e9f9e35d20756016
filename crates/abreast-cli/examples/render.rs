//! Draws a dense, coloured PLY cloud from above, as a PNG with a clear background.
//!
//! `cargo run --release -p abreast-cli --example render -- CLOUD.ply PICTURE.png`

use std::fs::File;

use abreast::prelude::*;
use abreast_io::{Options, Points};
use anyhow::{Context, Result, bail};

/// The picture's width and height.
const SIZE: usize = 420;

/// Points that lie within so many pixels of depth are taken for one surface.
const THICKNESS: f64 = 8.0;

/// The points of the top surface within one pixel.
#[derive(Clone, Copy, Default)]
struct Pixel {
    count: f64,
    position_sum: DVec3,
    colour_sum: DVec3,
}

impl Pixel {
    fn position(&self) -> Option<DVec3> {
        (self.count > 0.0).then(|| self.position_sum / self.count)
    }
}

fn splat(cloud: &Points) -> Result<Vec<Pixel>> {
    let points = || cloud.coordinates().as_chunks().0.iter().map(|&point| DVec3::from_array(point));
    let (low, high) = points().reduce(Vector::min).zip(points().reduce(Vector::max)).context("no points")?;
    let scale = (SIZE - 8) as f64 / (high - low).truncate().max_element();
    let in_pixels =
        || points().map(|point| (point - (low + high) * 0.5) * scale + DVec3::splat(SIZE as f64 / 2.0));
    let index = |point: DVec3| (SIZE - 1 - point.y as usize) * SIZE + point.x as usize;

    let mut top = vec![f64::MIN; SIZE * SIZE];
    in_pixels().for_each(|point| top[index(point)] = top[index(point)].max(point.z));
    let mut pixels = vec![Pixel::default(); SIZE * SIZE];
    for (row, point) in in_pixels().enumerate().filter(|&(_, point)| point.z > top[index(point)] - THICKNESS)
    {
        let colour = cloud.kept(row).map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let pixel = &mut pixels[index(point)];
        pixel.count += 1.0;
        pixel.position_sum += point;
        pixel.colour_sum += DVec3::from_fn(|channel| colour[channel]);
    }
    Ok(pixels)
}

/// Lights a pixel by the slope between its neighbours. A rim, which lacks some, is dark.
fn shade(pixels: &[Pixel], index: usize) -> [u8; 4] {
    let pixel = pixels[index];
    let Some(here) = pixel.position() else { return [0; 4] };
    let neighbour = |offset: isize| {
        let there = pixels.get(index.checked_add_signed(offset)?)?.position()?;
        (there.z > here.z - 2.0 * THICKNESS).then_some(if there.z < here.z + THICKNESS {
            there
        } else {
            here
        })
    };
    let across = |offset: isize| Some(neighbour(offset)? - neighbour(-offset)?);
    let normal = across(1).zip(across(-(SIZE as isize))).and_then(|(x, y)| x.cross(y).try_normalize());
    let lit = normal.map_or(0.0, |normal| normal.dot(DVec3::new(-0.3, 0.4, 0.866)).max(0.0));
    let colour = pixel.colour_sum / pixel.count * (0.45 + 0.55 * lit);
    [colour.x as u8, colour.y as u8, colour.z as u8, u8::MAX]
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [cloud, picture] = &arguments[..] else { bail!("expected CLOUD.ply PICTURE.png") };
    let pixels = splat(&Points::open(cloud, &Options::new().with_kept_columns(["red", "green", "blue"]))?)?;
    let bytes: Vec<_> = (0..pixels.len()).flat_map(|index| shade(&pixels, index)).collect();
    let mut encoder = png::Encoder::new(File::create(picture)?, SIZE as u32, SIZE as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    Ok(writer.finish()?)
}
