//! From the output's name to its writer.

use std::path::Path;

use abreast::Engine;
use abreast_io::PointReader;
use anyhow::{Result, bail};

use super::destination::Destination;
use super::geojson::{Framing, GeoJson};
use super::las;
use super::parquet::Parquet;
use super::ply::Ply;
use super::printed::Printed;
use super::table::Table;
use super::writer::Writer;
use crate::layout::Layout;

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Table { separator: u8 },
    GeoJson(Framing),
    Parquet,
    Ply,
    Las { is_compressed: bool },
}

/// The extensions of other formats. Programs would not open CSV under these.
const FOREIGN: &str = "3mf 7z arrow avro bin bz2 dae db dbf duckdb dwg dxf e57 fbx feather fgb gdb geoparquet glb \
    gltf gml gpkg gpx gz h5 hdf5 iges igs ipc jpeg jpg kml kmz mat mbtiles nc npy npz obj ods off orc pcd \
    pdf pickle pkl png ptx rar rds shp shx sqlite step stl stp tar tgz tif tiff topojson vtk vtp vtu wkb wkt \
    xls xlsx xml xyz xz zip zst";

impl Format {
    /// The format that the output's extension asks for.
    pub fn choose(output: Option<&Path>) -> Result<Self> {
        let name =
            output.and_then(Path::file_name).unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        Ok(match name.rsplit_once('.').unwrap_or_default().1 {
            "tsv" => Self::Table { separator: b'\t' },
            "geojson" | "json" => Self::GeoJson(Framing::Collection),
            "geojsonl" | "jsonl" | "ndjson" => Self::GeoJson(Framing::Lines),
            "geojsons" => Self::GeoJson(Framing::Sequence),
            "parquet" | "pq" => Self::Parquet,
            "ply" => Self::Ply,
            "laz" if name.ends_with(".copc.laz") => bail!("cannot write COPC; name the output .laz alone"),
            "las" => Self::Las { is_compressed: false },
            "laz" => Self::Las { is_compressed: true },
            extension if FOREIGN.split(' ').any(|foreign| foreign == extension) => bail!(
                "cannot write a .{extension} file; the output can be .csv, .tsv, .parquet, .geojson, .ply, .las or .laz"
            ),
            _ => Self::Table { separator: b',' },
        })
    }

    /// Whether it copies the records of a LAS file.
    pub fn holds_records(self) -> bool {
        matches!(self, Self::Las { .. })
    }

    /// If `engine` has several threads, the writer may use one more of its own.
    pub fn writer(
        self,
        to: Destination,
        layout: Layout,
        points: &PointReader<'_>,
        engine: Engine,
    ) -> Result<Box<dyn Writer>> {
        Ok(match self {
            Self::Table { separator } => Box::new(Printed::new(Table::new(layout, separator), to, engine)),
            Self::GeoJson(framing) => Box::new(Printed::new(GeoJson::new(layout, framing), to, engine)),
            Self::Parquet => Box::new(Parquet::new(to, layout, engine.threads() > 1)?),
            Self::Ply => Box::new(Ply::new(to, layout)?),
            Self::Las { is_compressed } => las::writer(to, layout, points.las_header(), is_compressed)?,
        })
    }
}
