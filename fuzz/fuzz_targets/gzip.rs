//! gzip. Packing changes no result, and damage to the packed file is harmless.

#![no_main]

use std::io::Read;

use abreast_fuzz::{checked_target, damaged};
use abreast_io::{Options, Target};
use flate2::{Compression, read::GzEncoder};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let read = |file: &[u8]| checked_target(Target::from_reader(file, "-", &Options::new()));
    let mut packed = Vec::new();
    GzEncoder::new(input, Compression::fast()).read_to_end(&mut packed).unwrap();
    let plain = read(input);
    assert!(read(&packed) == plain || input.starts_with(b"\x1f\x8b"));
    read(&damaged(&packed, input));
});
