//! Esri's Shapefile: the shapes in a `.shp` file, and the `.shx`, `.dbf`, `.cpg` and `.prj` files beside it.

mod dbf;
mod rings;
mod shape;

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use self::dbf::Dbf;
use crate::content::Content;
use crate::crs::Crs;
use crate::drawing::{Drawing, Map, Records};
use crate::error::{Error, Result, shown};
use crate::options::Options;
use crate::scalar::big_endian;
use crate::source::{LONGEST_LINE, Progress, Source};
use crate::text;

/// The first bytes of a `.shp` file, and of a `.shx` file too.
pub(super) const MAGIC: &[u8] = b"\0\0\x27\x0a";

/// The size of the header of either.
const HEADER: usize = 100;

struct Shapefile {
    shapes: BufReader<File>,
    /// Where `shapes` is, and where its records end.
    position: u64,
    end: u64,
    /// How many bytes of records have been read.
    spent: u64,
    /// An edited shape may be moved to the file's end, and then only the index tells which it is.
    index: Option<Source<'static>>,
    dbf: Option<Dbf>,
    kept: Vec<usize>,
    record: Vec<u8>,
    /// How many have been read.
    count: u64,
    progress: Progress,
}

pub(super) fn open<'a>(mut source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let header = source.peek(HEADER)?;
    if header.len() < HEADER || !header.starts_with(MAGIC) {
        return Err(Error::new("the file does not begin as a Shapefile does"));
    }
    let claimed = 2 * big_endian(&header[24..28]);
    let (path, progress) = (source.path.clone(), source.progress.clone());
    let beside = |extension: &str| path.as_deref().map_or(Ok(None), |path| open_beside(path, extension));
    let text_beside = |extension: &str| {
        let read = |file: Source<'_>| Ok(text::decode(file.into_text()?.peek(LONGEST_LINE)?).into_owned());
        beside(extension)?.map(read).transpose()
    };

    let mut drawing = Drawing::map(false, options);
    if let Some(crs) = text_beside("prj")?.and_then(|wkt| Crs::from_wkt(&wkt)) {
        drawing.declare(crs)?;
    }
    let code_page = text_beside("cpg")?;
    let dbf = beside("dbf")?.map(|file| Dbf::open(file, code_page.as_deref())).transpose()?;
    let kept = match &dbf {
        Some(dbf) => options.kept_columns(&dbf.names)?,
        None => options.kept_columns(&[""; 0]).map_err(|e| e.within("no .dbf file is beside it"))?,
    };
    let mut index = beside("shx")?;
    if let Some(index) = &mut index
        && !index.take(HEADER)?.is_some_and(|header| header.starts_with(MAGIC))
    {
        return Err(Error::new("the .shx file is broken; the shapes can be read without it"));
    }

    let file = source.into_file()?;
    let size = file.metadata().map_err(Error::io)?.len();
    if size < claimed {
        return Err(Error::new(format!(
            "the header claims {claimed} bytes, but the file has {size}; is it cut short?"
        )));
    }
    let shapes = BufReader::new(file);
    let file = Shapefile {
        shapes,
        position: 0,
        end: size,
        spent: 0,
        index,
        dbf,
        kept,
        record: Vec::new(),
        count: 0,
        progress,
    };
    Ok(Map::new(drawing, file).into())
}

/// The file of the same name with another extension, in lower or upper case.
fn open_beside(path: &Path, extension: &str) -> Result<Option<Source<'static>>> {
    let paths = [extension, &extension.to_uppercase()].map(|extension| path.with_extension(extension));
    let found = paths.into_iter().find(|path| path.is_file());
    found
        .map(|path| Source::open(&path).map_err(|e| e.within(format_args!("the .{extension} file"))))
        .transpose()
}

impl Records for Shapefile {
    fn read_more(&mut self, drawing: &mut Drawing) -> Result<bool> {
        let Some(start) = self.next_start()? else {
            return match self.dbf.as_ref().map_or(0, |dbf| dbf.left) {
                0 => Ok(false),
                left => {
                    let (shapes, rows) = (self.count, self.count + left);
                    Err(Error::new(format!(
                        "there are {shapes} shapes, but the .dbf file has {rows} records"
                    )))
                }
            };
        };
        self.read_feature(start, drawing).map_err(|e| e.within(format_args!("shape {}", self.count)))?;
        self.count += 1;
        self.progress.set_share(self.spent + HEADER as u64, self.end);
        Ok(true)
    }
}

impl Shapefile {
    fn next_start(&mut self) -> Result<Option<u64>> {
        Ok(match &mut self.index {
            Some(index) => index.take(8)?.map(|entry| 2 * big_endian(&entry[..4])),
            None => Some(self.position.max(HEADER as u64)).filter(|&start| start + 8 <= self.end),
        })
    }

    fn read_feature(&mut self, start: u64, drawing: &mut Drawing) -> Result<()> {
        self.shapes.seek_relative(start as i64 - self.position as i64).map_err(Error::io)?;
        self.position = start;
        self.read_bytes(8)?;
        self.read_bytes(2 * big_endian(&self.record[4..]))?;
        let is_deleted = self.dbf.as_mut().map_or(Ok(false), Dbf::advance)?;
        if !is_deleted {
            shape::draw(&self.record, drawing)?;
        }
        for (dbf, &field) in self.dbf.iter().cycle().zip(&self.kept) {
            drawing.attributes.push(&dbf.text(field).map_err(|e| e.within(shown(&dbf.names[field])))?);
        }
        drawing.end_feature();
        Ok(())
    }

    /// Makes the next bytes the record. No index can have more read in all than the file holds.
    fn read_bytes(&mut self, count: u64) -> Result<()> {
        (self.position, self.spent) = (self.position + count, self.spent + count);
        if self.position.max(self.spent) > self.end || count > i32::MAX as u64 {
            return Err(Error::new("it runs past the end of the file, or into another shape"));
        }
        self.record.resize(count as usize, 0);
        self.shapes.read_exact(&mut self.record).map_err(Error::io)
    }
}
