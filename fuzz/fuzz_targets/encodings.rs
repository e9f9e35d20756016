//! Telling formats and encodings apart. Neither the encoding nor the size of each read changes a result.

#![no_main]

use std::io::{self, Read};

use abreast_fuzz::checked_target;
use abreast_io::{Options, Target};

/// Gives a few bytes at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8], u64);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = self.1 % 7 + 1;
        Read::take(&mut self.0, self.1).read(buffer)
    }
}

fn read(file: impl Read + Send) -> Option<Target> {
    checked_target(Target::from_reader(file, "-", &Options::new()))
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let target = read(file);
    assert_eq!(read(Trickle(file, 0)), target);

    let is_plain = |text: &&str| !text.contains(['\0', '\r', '\u{feff}']) && !text.contains("binary");
    if let Some(text) = str::from_utf8(file).ok().filter(is_plain).filter(|_| target.is_some()) {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for file in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), windows.clone().into()] {
            assert_eq!(read(Trickle(&file, 0)), target);
        }
    }
});
