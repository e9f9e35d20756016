//! Telling formats apart.

use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};
use crate::source::{HEAD, Source};
use crate::{Options, stl, text};

/// A kind of file. It is told from the extension, in any case, or else from the first bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Rows of text with any separator: `.csv`, `.tsv`, `.xyz`.
    Table,
    /// Stanford PLY, text or binary: `.ply`.
    Ply,
    /// Wavefront OBJ: `.obj`.
    Obj,
    /// STL, text or binary: `.stl`.
    Stl,
    /// GPS exchange format: `.gpx`.
    Gpx,
    /// GeoJSON: `.geojson`, `.json`.
    GeoJson,
}

/// How the binary files begin that people are likely to try.
const UNSUPPORTED: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "a workbook; save it as CSV"),
    (b"\x1f\x8b", "compressed with gzip; unpack it"),
    (b"glTF\x02", "binary glTF; export it as OBJ, PLY or STL"),
    (b"LASF", "LAS; export it as PLY or XYZ"),
    (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
];

impl Format {
    pub(crate) fn choose(source: &mut Source<'_>, name: &str, options: &Options) -> Result<Self> {
        let size = source.progress.total;
        let head = source.peek(HEAD)?;
        if head.is_empty() {
            return Err(Error::new("the file is empty"));
        }
        if let Some((_, what)) = UNSUPPORTED.iter().find(|(magic, _)| head.starts_with(magic)) {
            return Err(Error::new(format!("the file is {what}")));
        }
        options.format.or_else(|| Self::from_extension(name)).or_else(|| Self::sniff(head, size)).ok_or_else(
            || Error::new("the format is unknown; CSV, TSV, XYZ, PLY, OBJ, STL, GPX and GeoJSON can be read"),
        )
    }

    fn from_extension(name: &str) -> Option<Self> {
        match Path::new(name).extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "csv" | "tsv" | "xyz" => Some(Self::Table),
            "ply" => Some(Self::Ply),
            "obj" => Some(Self::Obj),
            "stl" => Some(Self::Stl),
            "gpx" => Some(Self::Gpx),
            "geojson" | "json" => Some(Self::GeoJson),
            _ => None,
        }
    }

    fn sniff(head: &[u8], size: Option<u64>) -> Option<Self> {
        let mut start = Vec::new();
        text::normalized(head, text::utf16(head)).read_to_end(&mut start).ok()?;
        start.make_ascii_lowercase();
        let lines =
            || start.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
        let keywords = || lines().filter_map(|line| text::words(line).next()).filter(|word| word[0] != b'#');
        let compact: Vec<u8> = text::words(&start).flatten().copied().take(2).collect();

        if lines().next() == Some(b"ply") {
            Some(Self::Ply)
        } else if text::is_binary(head) {
            // Binary STL has no signature but its size, which a stream does not tell.
            (size.is_none() || stl::claimed_size(head) == size).then_some(Self::Stl)
        } else if keywords().take(2).eq([&b"solid"[..], b"facet"]) {
            Some(Self::Stl)
        } else if matches!(&compact[..], b"{\"" | b"[{") {
            Some(Self::GeoJson)
        } else if compact.starts_with(b"<") {
            Some(Self::Gpx)
        } else if keywords()
            .find(|word| !matches!(*word, b"mtllib" | b"usemtl" | b"o" | b"g" | b"s"))
            .is_some_and(|word| matches!(word, b"v" | b"vn" | b"vt"))
        {
            Some(Self::Obj)
        } else {
            Some(Self::Table)
        }
    }
}
