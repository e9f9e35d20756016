//! The table of formats, and the choice among them.

use std::path::Path;

use super::{geojson, gpx, obj, off, pcd, ply, refused, stl, table, wkt};
use crate::content::Content;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::options::{Options, ReadAs};
use crate::source::{HEAD, Source};
use crate::text;

struct Row {
    format: Format,
    name: &'static str,
    extensions: &'static [&'static str],
    sign: Sign,
    /// Whether [`Options::with_columns`] means anything.
    has_columns: bool,
    open: for<'a> fn(Source<'a>, &Options) -> Result<Content<'a>>,
}

/// How a file's start tells its format.
enum Sign {
    /// These first bytes, which overrule the extension.
    #[cfg_attr(not(any(feature = "las", feature = "parquet", feature = "shapefile")), expect(dead_code))]
    Magic(&'static [u8]),
    /// A test, for when the extension says nothing.
    Test(fn(&Head<'_>) -> bool),
    None,
}

/// The start of a file.
struct Head<'a> {
    bytes: &'a [u8],
    /// The same as text, in lower case.
    text: Vec<u8>,
    is_binary: bool,
    /// Of the whole file.
    size: Option<u64>,
}

/// In the order in which their signs are tried.
const FORMATS: &[Row] = &[
    #[cfg(feature = "las")]
    Row {
        format: Format::Las,
        name: "LAS, LAZ",
        extensions: &["las", "laz"],
        sign: Sign::Magic(b"LASF"),
        has_columns: false,
        open: super::las::open,
    },
    #[cfg(feature = "parquet")]
    Row {
        format: Format::Parquet,
        name: "Parquet",
        extensions: &["parquet", "geoparquet"],
        sign: Sign::Magic(b"PAR1\x15"),
        has_columns: true,
        open: super::parquet::open,
    },
    #[cfg(feature = "shapefile")]
    Row {
        format: Format::Shapefile,
        name: "Shapefile",
        extensions: &["shp"],
        sign: Sign::Magic(super::shapefile::MAGIC),
        has_columns: false,
        open: super::shapefile::open,
    },
    Row {
        format: Format::Pcd,
        name: "PCD",
        extensions: &["pcd"],
        sign: Sign::Test(|head| pcd::begins(&head.text)),
        has_columns: false,
        open: pcd::open,
    },
    Row {
        format: Format::Off,
        name: "OFF",
        extensions: &["off", "coff", "noff"],
        sign: Sign::Test(|head| off::begins(&head.text)),
        has_columns: false,
        open: off::open,
    },
    Row {
        format: Format::Ply,
        name: "PLY",
        extensions: &["ply"],
        sign: Sign::Test(|head| {
            head.text.trim_ascii_start().split(|&byte| byte == b'\n').next().map(<[u8]>::trim_ascii)
                == Some(b"ply")
        }),
        has_columns: false,
        open: ply::open,
    },
    Row {
        format: Format::Stl,
        name: "STL",
        extensions: &["stl"],
        // Binary STL has no signature but its size, which a stream does not tell.
        sign: Sign::Test(|head| match head.is_binary {
            true => head.size.is_none_or(|size| stl::has_size(head.bytes, size)),
            false => text::keywords(&head.text).take(2).eq([&b"solid"[..], b"facet"]),
        }),
        has_columns: false,
        open: stl::open,
    },
    Row {
        format: Format::GeoJson,
        name: "GeoJSON",
        extensions: &[
            "geojson",
            "json",
            "geojsons",
            "geojsonl",
            "geojsonseq",
            "ndjson",
            "jsonl",
            "ndgeojson",
        ],
        sign: Sign::Test(|head| !head.is_binary && geojson::begins(&head.text)),
        has_columns: false,
        open: geojson::open,
    },
    Row {
        format: Format::Gpx,
        name: "GPX",
        extensions: &["gpx"],
        sign: Sign::Test(|head| !head.is_binary && head.text.trim_ascii_start().starts_with(b"<")),
        has_columns: false,
        open: gpx::open,
    },
    Row {
        format: Format::Obj,
        name: "OBJ",
        extensions: &["obj"],
        sign: Sign::Test(|head| !head.is_binary && obj::begins(&head.text)),
        has_columns: false,
        open: obj::open,
    },
    Row {
        format: Format::Pts,
        name: "PTS",
        extensions: &["pts"],
        sign: Sign::None,
        has_columns: true,
        open: table::open_pts,
    },
    Row {
        format: Format::Table,
        name: "CSV, TSV, XYZ",
        extensions: &["csv", "tsv", "xyz"],
        sign: Sign::Test(|head| !head.is_binary),
        has_columns: true,
        open: open_lines,
    },
    Row {
        format: Format::Wkt,
        name: "WKT",
        extensions: &["wkt", "ewkt"],
        sign: Sign::None,
        has_columns: true,
        open: open_lines,
    },
];

/// People save WKT alone as `.csv`, and a table that has some as `.wkt`.
fn open_lines<'a>(mut source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let is_wkt = options.columns.is_empty() && wkt::begins(&text::of_head(source.peek(HEAD)?));
    if is_wkt { wkt::open(source, options) } else { table::open(source, options) }
}

/// Hands a file to the reader of its format.
pub(crate) fn open<'a>(mut source: Source<'a>, name: &str, options: &Options) -> Result<Content<'a>> {
    let name = name.to_ascii_lowercase();
    #[cfg(feature = "gzip")]
    if source.peek(2)? == b"\x1f\x8b" {
        source = source.gunzip();
    }
    let extension =
        Path::new(name.strip_suffix(".gz").unwrap_or(&name)).extension().and_then(|end| end.to_str());
    let row = choose(&mut source, extension.unwrap_or_default(), options)?;
    if !row.has_columns && !options.columns.is_empty() {
        return Err(Error::new(format!("the file is {}, which has no columns to choose", row.name)));
    }
    if matches!(options.read_as, Some(ReadAs::Tracks | ReadAs::Routes)) && row.format != Format::Gpx {
        return Err(Error::new("only GPX has tracks and routes to choose from"));
    }
    (row.open)(source, options)
}

fn choose(source: &mut Source<'_>, extension: &str, options: &Options) -> Result<&'static Row> {
    let size = source.size;
    let bytes = source.peek(HEAD)?;
    if bytes.is_empty() {
        return Err(Error::new("the file is empty"));
    }
    // The index of a Shapefile starts just as the shapes do.
    if extension == "shx" {
        refused::by_name(extension)?;
    }
    let find = |is_it: &dyn Fn(&Row) -> bool| FORMATS.iter().find(|row| is_it(row));
    if let Some(row) = find(&|row| matches!(row.sign, Sign::Magic(magic) if bytes.starts_with(magic))) {
        return Ok(row);
    }
    refused::by_magic(bytes, extension)?;
    if let Some(format) = options.format {
        return find(&|row| row.format == format)
            .ok_or_else(|| Error::new(format!("this build does not read {format:?}")));
    }
    let text = text::of_head(bytes).to_ascii_lowercase();
    refused::by_text(&text)?;
    if let Some(row) = find(&|row| row.extensions.contains(&extension)) {
        return Ok(row);
    }

    let head = Head { bytes, text, is_binary: text::is_binary(bytes), size };
    refused::by_name(extension)?;
    find(&|row| matches!(row.sign, Sign::Test(test) if test(&head))).ok_or_else(|| {
        let names: Vec<_> = FORMATS.iter().map(|row| row.name).collect();
        Error::new(format!("the format is unknown; these can be read: {}", names.join(", ")))
    })
}
