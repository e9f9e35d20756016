//! The Point Cloud Library's PCD: text, binary and compressed.

mod header;
mod lzf;

use self::header::{Encoding, Field, Header};
use crate::content::Content;
use crate::error::{Error, Result};
use crate::number::{self, Mark};
use crate::options::{Options, find_column};
use crate::points::{Points, Space};
use crate::scalar::{Scalar, little_endian};
use crate::source::{HEAD, Source};
use crate::stream::{BLOCK_BYTES, BLOCK_POINTS, Blocks, Stream};
use crate::text;

struct Pcd<'a> {
    source: Source<'a>,
    layout: Layout,
    /// The body of a compressed file.
    unpacked: Vec<u8>,
    /// How many points have been read.
    read: u64,
}

struct Layout {
    header: Header,
    /// Where each field starts within a point, and then where the last ends: in words of text, or in bytes.
    starts: Vec<usize>,
    /// Which of the fields are x, y and perhaps z.
    axes: Vec<usize>,
    kept: Vec<usize>,
    skips: bool,
}

/// Whether `text`, in lower case, starts as a header does.
pub(super) fn begins(text: &[u8]) -> bool {
    let keywords: Vec<_> = text::keywords(text).take(12).collect();
    matches!(keywords[..], [b"version" | b"fields" | b"columns", ..]) && keywords.contains(&&b"data"[..])
}

pub(super) fn open<'a>(mut source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let head = source.peek(HEAD)?.to_ascii_lowercase();
    let is_binary = head.split(|&byte| byte == b'\n').map(text::words).any(|mut words| {
        words.next() == Some(b"data") && words.next().is_some_and(|word| word.starts_with(b"binary"))
    });
    if !is_binary {
        source = source.into_text()?;
    }
    let mut header = Header::read(&mut source)?;
    if is_binary == (header.encoding == Encoding::Ascii) {
        return Err(Error::new("a binary PCD needs an ASCII header of under 64 KiB, with line feeds"));
    }
    let unpacked = match header.encoding {
        Encoding::Compressed if header.points > 0 => unpack(&mut source, &mut header)?,
        _ => Vec::new(),
    };
    let layout = Layout::new(header, options)?;
    Ok(Content::Cloud(Stream::new(layout.space(), Pcd { source, layout, unpacked, read: 0 })))
}

fn unpack(source: &mut Source<'_>, header: &mut Header) -> Result<Vec<u8>> {
    let mut next_size = || source.take(4)?.map(little_endian).ok_or_else(cut_short);
    let (packed, size) = (next_size()?, next_size()?);
    let fits = |header: &Header| {
        header.points.checked_mul(header.fields.iter().map(Field::size).sum::<usize>() as u64) == Some(size)
    };
    // Padding is left out of the body, though some programs leave it in the header.
    if !fits(header) {
        header.fields.retain(|field| field.name != "_");
    }
    if !fits(header) {
        let points = header.points;
        return Err(Error::new(format!("the body claims {size} bytes, which do not make {points} points")));
    }
    let packed = source.take(packed as usize)?.ok_or_else(cut_short)?;
    lzf::unpack(packed, size as usize).ok_or_else(|| Error::new("the compressed body is broken"))
}

impl Blocks for Pcd<'_> {
    fn next_block(&mut self) -> Result<Option<Points>> {
        let mut points = Points::new(self.layout.space());
        while points.rows() < BLOCK_POINTS as u64 && points.text().bytes() < BLOCK_BYTES {
            if self.read == self.layout.header.points {
                self.check_end()?;
                break;
            }
            self.read_point(&mut points).map_err(|e| match self.layout.header.encoding {
                Encoding::Ascii => e.at(self.source.line),
                _ => e.within(format_args!("point {}", self.read)),
            })?;
            self.read += 1;
        }
        Ok((points.rows() > 0).then_some(points))
    }
}

impl Pcd<'_> {
    fn read_point(&mut self, points: &mut Points) -> Result<()> {
        let layout @ Layout { header, starts, .. } = &self.layout;
        match header.encoding {
            Encoding::Ascii => loop {
                let (_, line) = self.source.next_line()?.ok_or_else(cut_short)?;
                if !line.is_empty() && !line.starts_with(b"#") {
                    return layout.add_text(&Vec::from_iter(text::words(line)), points);
                }
            },
            Encoding::Binary => {
                let record = self.source.take(starts[header.fields.len()])?.ok_or_else(cut_short)?;
                layout.add_binary(|field| &record[starts[field]..starts[field + 1]], points)
            }
            Encoding::Compressed => {
                let bytes = |field: usize| {
                    let size = header.fields[field].size();
                    &self.unpacked[header.points as usize * starts[field] + self.read as usize * size..]
                        [..size]
                };
                layout.add_binary(bytes, points)
            }
        }
    }

    /// Binary files are padded with zeros to a whole page.
    fn check_end(&mut self) -> Result<()> {
        loop {
            let rest = self.source.peek(HEAD)?;
            if rest.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
                let claimed = self.layout.header.points;
                return Err(Error::new(format!(
                    "the file holds more than the {claimed} points that it claims"
                )));
            }
            match rest.len() {
                0 => return Ok(()),
                length => self.source.consume(length),
            }
        }
    }
}

impl Layout {
    fn new(mut header: Header, options: &Options) -> Result<Self> {
        let is_text = header.encoding == Encoding::Ascii;
        header.fields.retain(|field| field.count > 0 && !(is_text && field.name == "_"));
        let mut starts = vec![0];
        for field in &header.fields {
            starts.push(starts[starts.len() - 1] + if is_text { field.count } else { field.size() });
        }
        let names: Vec<_> = header.fields.iter().map(|field| &field.name).collect();
        let require = |name: &str| {
            find_column(name, &names)?.ok_or_else(|| Error::new(format!("the header has no field `{name}`")))
        };
        let mut axes = vec![require("x")?, require("y")?];
        axes.extend(find_column("z", &names)?);
        Ok(Self { kept: options.kept_columns(&names)?, header, starts, axes, skips: options.skips })
    }

    fn space(&self) -> Space {
        if self.axes.len() == 3 { Space::Xyz } else { Space::Xy }
    }

    fn add_text(&self, words: &[&[u8]], points: &mut Points) -> Result<()> {
        let (found, expected) = (words.len(), self.starts[self.header.fields.len()]);
        if found != expected {
            return Err(Error::new(format!("expected {expected} values, but the line has {found}")));
        }
        let of = |field: usize| &words[self.starts[field]..self.starts[field + 1]];
        if self.add_position(|field| number::parse(of(field)[0], Mark::Point), points)? {
            self.kept.iter().for_each(|&field| points.push_text(&text::decode(&of(field).join(&b' '))));
        }
        Ok(())
    }

    fn add_binary<'a>(&self, bytes: impl Fn(usize) -> &'a [u8], points: &mut Points) -> Result<()> {
        let value = |field: usize| {
            let scalar = self.header.fields[field].scalar;
            number::finite(scalar.value(little_endian(&bytes(field)[..scalar.size()])))
        };
        if self.add_position(value, points)? {
            for &field in &self.kept {
                // A colour is three bytes in the bits of a float. In text, PCL too writes them as an integer.
                let scalar = match &self.header.fields[field] {
                    Field { name, scalar: Scalar::F32, .. } if name == "rgb" || name == "rgba" => Scalar::U32,
                    field => field.scalar,
                };
                let values =
                    bytes(field).chunks(scalar.size()).map(|value| scalar.text(little_endian(value)));
                points.push_text(&Vec::from_iter(values).join(" "));
            }
        }
        Ok(())
    }

    /// Returns whether the point has a position.
    fn add_position(&self, value: impl Fn(usize) -> Result<f64>, points: &mut Points) -> Result<bool> {
        let axis = |axis: usize| self.axes.get(axis).map_or(Ok(0.0), |&field| value(field));
        points.push_or_skip(axis(0).and_then(|x| Ok([x, axis(1)?, axis(2)?])), self.skips)
    }
}

fn cut_short() -> Error {
    Error::new("the file ends here, before all that its header claims")
}
