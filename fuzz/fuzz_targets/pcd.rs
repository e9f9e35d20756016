//! PCD. Each input is also taken as a body in each encoding.

#![no_main]

use abreast_io::Format;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    abreast_fuzz::read(input, Format::Pcd);
    let header = b"FIELDS x y z name\nSIZE 4 8 2 1\nTYPE F F I U\nCOUNT 1 1 1 2\nPOINTS 2\nDATA ";
    let sizes = [input.len() as u32, 32].map(u32::to_le_bytes).concat();
    for start in [&b"ascii\n"[..], b"binary\n", &[b"binary_compressed\n", &sizes[..]].concat()] {
        abreast_fuzz::read(&[header, start, input].concat(), Format::Pcd);
    }
});
