//! Shapefiles. Each input is also laid over one of the files of a small map.

#![no_main]

use std::{env, fs, process};

use abreast_fuzz::{checked, checked_target, damaged, read, sample};
use abreast_io::{Dataset, Format, Options};

const PARTS: [&str; 5] = ["shp", "shx", "dbf", "prj", "cpg"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    read(input, Format::Shapefile);
    read(&damaged(&sample("gdal.shp"), input), Format::Shapefile);

    let path = env::temp_dir().join(format!("abreast-fuzz-{}.shp", process::id()));
    for (at, part) in PARTS.iter().enumerate() {
        let damage = if at == input.len() % PARTS.len() { input } else { &[] };
        fs::write(path.with_extension(part), damaged(&sample(&format!("gdal.{part}")), damage)).unwrap();
    }
    let opened = Dataset::open(&path, &Options::new().with_skipping(true).with_kept_columns(["name", "v"]));
    PARTS.iter().for_each(|part| fs::remove_file(path.with_extension(part)).unwrap());
    if let Some(data) = checked(opened) {
        assert!((0..data.features.len() as u32).all(|feature| data.features.attributes(feature).len() == 2));
        checked_target(Ok(data.target));
    }
});
