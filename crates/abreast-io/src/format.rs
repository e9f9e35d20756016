//! The kinds of file.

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
    /// GeoJSON, or a sequence of it: `.geojson`, `.json`, `.geojsons`, `.geojsonl`, `.ndjson`, `.jsonl`.
    GeoJson,
    /// A scanner's rows of text, with lines that count them: `.pts`.
    Pts,
    /// Geomview's Object File Format: `.off`.
    Off,
    /// The Point Cloud Library's format, in text, binary or compressed: `.pcd`.
    Pcd,
    /// Geometries in well-known text, alone or in a column of a table: `.wkt`, `.ewkt`.
    Wkt,
    /// An Esri Shapefile, with the files beside it: `.shp`.
    Shapefile,
    /// Parquet or GeoParquet: `.parquet`, `.geoparquet`.
    Parquet,
    /// LAS or LAZ, COPC included: `.las`, `.laz`.
    Las,
}
