//! PTS.

#![no_main]

use abreast_io::Format;

libfuzzer_sys::fuzz_target!(|file: &[u8]| abreast_fuzz::read(file, Format::Pts));
