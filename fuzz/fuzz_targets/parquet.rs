//! Parquet and GeoParquet. Each input is also laid over a small file.

#![no_main]

use abreast_fuzz::{damaged, read, sample};
use abreast_io::Format;

const SOUND: [&str; 8] = [
    "duckdb-decimals",
    "duckdb-geometry",
    "geopandas-points",
    "geopandas-polygons",
    "pandas-wkb",
    "polars",
    "pyarrow-deltas",
    "pyarrow-halves",
];

// The reader turns the decoder's panics into errors, which libFuzzer's hook would forestall. Others still abort.
libfuzzer_sys::fuzz_target!(init: drop(std::panic::take_hook()), |input: &[u8]| {
    read(input, Format::Parquet);
    read(&damaged(&sample(&format!("{}.parquet", SOUND[input.len() % SOUND.len()])), input), Format::Parquet);
});
