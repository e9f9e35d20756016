//! LAS and LAZ. Few inputs have a sound header by chance, so each is also laid over a small file.

#![no_main]

use std::sync::LazyLock;
use std::{env, fs, process};

use abreast_io::{Format, LasHeader, LasWriter};

static SOUND: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [false, true].map(|is_compressed| {
        let path = env::temp_dir().join(format!("abreast-fuzz-{}.las", process::id()));
        let header = LasHeader::new([0.0; 3], [9.0; 3], None);
        let mut writer =
            LasWriter::new(fs::File::create(&path).unwrap(), &header, &["name"], is_compressed).unwrap();
        (0..9).map(f64::from).for_each(|step| writer.push_point([step; 3], &[step]).unwrap());
        writer.finish().unwrap();
        let file = fs::read(&path).unwrap();
        fs::remove_file(path).unwrap();
        file
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    abreast_fuzz::read(input, Format::Las);
    abreast_fuzz::read(&abreast_fuzz::damaged(&SOUND[input.len() % 2], input), Format::Las);
});
