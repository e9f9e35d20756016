//! Formats that are known and not read. They are refused by name, lest some of their numbers pass for a table.

use memchr::memmem;

use crate::error::{Error, Result};
use crate::text;

const AS_CLOUD: &str = "export it as LAZ, PLY or XYZ";
const AS_MESH: &str = "export it as OBJ, PLY or STL";
const AS_MAP: &str = "export it as GeoJSON, GeoParquet or a Shapefile";
const AS_TRACK: &str = "export it as GPX";
const UNPACK: &str = "unpack it";
const NOT_BUILT: &str = "this build leaves that format out";

/// The name, extensions, first bytes and cure of each. Of several that start alike, the general one is last.
const REFUSED: &[(&str, &[&str], &[u8], &str)] = &[
    ("E57", &["e57"], b"ASTM-E57", AS_CLOUD),
    ("PTX", &["ptx"], b"", AS_CLOUD),
    ("binary glTF (GLB)", &["glb"], b"glTF\x02", AS_MESH),
    ("glTF", &["gltf"], b"", AS_MESH),
    ("3MF", &["3mf"], b"PK\x03\x04", AS_MESH),
    ("STEP", &["step", "stp", "ifc"], b"ISO-10303-21", AS_MESH),
    ("IGES", &["iges", "igs"], b"", AS_MESH),
    ("FBX", &["fbx"], b"Kaydara FBX", AS_MESH),
    ("COLLADA", &["dae"], b"", AS_MESH),
    ("VRML or X3D", &["wrl", "x3d"], b"#VRML", AS_MESH),
    ("VTK", &["vtk", "vtp", "vtu"], b"# vtk DataFile", AS_MESH),
    ("Gmsh", &["msh"], b"$MeshFormat", AS_MESH),
    ("DXF or DWG", &["dxf", "dwg"], b"", "export it as GeoJSON, OBJ or STL"),
    ("GeoPackage or SQLite", &["gpkg", "sqlite"], b"SQLite format 3\0", AS_MAP),
    ("KML", &["kml"], b"", AS_MAP),
    ("KMZ (zipped KML)", &["kmz"], b"PK\x03\x04", AS_MAP),
    ("GML", &["gml"], b"", AS_MAP),
    ("FlatGeobuf", &["fgb"], b"fgb\x03", AS_MAP),
    ("TopoJSON", &["topojson"], b"", AS_MAP),
    ("MapInfo", &["mif"], b"", AS_MAP),
    ("OpenStreetMap", &["osm", "pbf"], b"", AS_MAP),
    ("TCX", &["tcx"], b"", AS_TRACK),
    ("FIT", &["fit"], b"", AS_TRACK),
    ("NMEA", &["nmea"], b"", AS_TRACK),
    ("TIFF", &["tif", "tiff"], b"II*\0", "export it as XYZ"),
    ("a grid of Esri's or Surfer's", &["grd"], b"", "export it as XYZ"),
    ("NumPy", &["npy"], b"\x93NUMPY", "save it as CSV or Parquet"),
    ("HDF5 or NetCDF", &["h5", "hdf5", "nc"], b"\x89HDF", "save it as CSV or Parquet"),
    ("Arrow", &["arrow", "feather"], b"ARROW1", "save it as Parquet"),
    ("a part of a Shapefile", &["dbf", "shx", "prj", "cpg"], b"", "name the .shp file"),
    ("a zip archive or a workbook", &[], b"PK\x03\x04", "unpack it, or save it as CSV"),
    ("a workbook", &[], b"\xd0\xcf\x11\xe0", "save it as CSV"),
    ("UTF-32", &[], b"\xff\xfe\0\0", "save it as UTF-8"),
    ("compressed with gzip", &[], b"\x1f\x8b", UNPACK),
    ("compressed with Zstandard", &["zst"], b"\x28\xb5\x2f\xfd", UNPACK),
    ("compressed with xz", &["xz"], b"\xfd7zXZ", UNPACK),
    ("compressed with bzip2", &["bz2"], b"BZh91AY", UNPACK),
    ("a 7z archive", &["7z"], b"7z\xbc\xaf", UNPACK),
    ("LAS", &["las", "laz"], b"LASF", NOT_BUILT),
    ("Parquet", &["parquet"], b"PAR1\x15", NOT_BUILT),
    ("a Shapefile", &["shp"], b"\0\0\x27\x0a", NOT_BUILT),
];

fn refuse(row: Option<&(&str, &[&str], &[u8], &str)>) -> Result<()> {
    row.map_or(Ok(()), |(name, _, _, cure)| Err(Error::new(format!("the file is {name}; {cure}"))))
}

pub(super) fn by_magic(head: &[u8], extension: &str) -> Result<()> {
    let mut rows = REFUSED.iter().filter(|row| !row.2.is_empty() && head.starts_with(row.2));
    refuse(rows.clone().find(|row| row.1.contains(&extension)).or_else(|| rows.next_back()))
}

pub(super) fn by_name(extension: &str) -> Result<()> {
    refuse(REFUSED.iter().find(|row| row.1.contains(&extension)))
}

/// `text` is the file's start, in lower case.
pub(super) fn by_text(text: &[u8]) -> Result<()> {
    // PTX has two counts, a position and three axes, then a matrix.
    let widths = text.split(|&byte| byte == b'\n').map(|line| text::words(line).count());
    let has = |part: &[u8]| memmem::find(text, part).is_some();
    by_name(match text::words(text).take(3).collect::<Vec<_>>()[..] {
        _ if widths.take(10).eq([1, 1, 3, 3, 3, 3, 4, 4, 4, 4]) => "ptx",
        [[b'<', ..], ..] if has(b"<kml") && !has(b"<gpx") => "kml",
        [[b'{', ..], ..] if has(b"\"asset\"") && has(b"\"accessors\"") && !has(b"\"feature") => "gltf",
        [b"0", b"section", ..] => "dxf",
        [b"ncols", _, b"nrows"] | [b"dsaa", ..] => "grd",
        [[b'$', b'g', _, b'a'..=b'z', _, _, b',', ..], ..] => "nmea",
        _ => "",
    })
}
