//! A PCD file's header.

use std::collections::HashMap;

use crate::error::{Error, Result, quoted};
use crate::scalar::Scalar;
use crate::source::{LONGEST_LINE, Source};
use crate::text;

/// How many lines a header may have.
const MOST_LINES: u64 = 10_000;

const KEYWORDS: [&str; 10] =
    ["VERSION", "FIELDS", "SIZE", "TYPE", "COUNT", "WIDTH", "HEIGHT", "VIEWPOINT", "POINTS", "DATA"];

pub(super) struct Header {
    pub fields: Vec<Field>,
    pub points: u64,
    pub encoding: Encoding,
}

pub(super) struct Field {
    /// `_` for padding.
    pub name: String,
    pub scalar: Scalar,
    /// How many values each point has of it.
    pub count: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Ascii,
    Binary,
    /// All values of one field after all of another, packed with LZF.
    Compressed,
}

/// The number and the words of the line of each keyword.
struct Entries(HashMap<&'static str, (u64, Vec<String>)>);

impl Header {
    pub fn read(source: &mut Source<'_>) -> Result<Self> {
        let entries = Entries::read(source)?;
        let encoding = match &*entries.words("DATA").concat().to_ascii_lowercase() {
            "ascii" => Encoding::Ascii,
            "binary" => Encoding::Binary,
            "binary_compressed" => Encoding::Compressed,
            _ => return Err(entries.invalid("DATA", "must be ascii, binary or binary_compressed")),
        };
        let grid = entries.number("WIDTH")?.zip(entries.number("HEIGHT")?.or(Some(1)));
        let points = entries.number("POINTS")?.or(grid.map(|(width, height)| width.saturating_mul(height)));
        let points = points.ok_or_else(|| entries.invalid("POINTS", "is missing"))?;
        Ok(Self { fields: entries.fields()?, points, encoding })
    }
}

impl Field {
    /// In bytes, for each point.
    pub fn size(&self) -> usize {
        self.scalar.size() * self.count
    }
}

impl Entries {
    fn read(source: &mut Source<'_>) -> Result<Self> {
        let mut entries = HashMap::new();
        while let Some((number, line)) = source.next_line()?.filter(|&(number, _)| number <= MOST_LINES) {
            let mut words = text::words(line).map(|word| text::decode(word).into_owned());
            let Some(first) = words.next().filter(|word| !word.starts_with('#')) else { continue };
            let first = first.to_ascii_uppercase().replace("COLUMNS", "FIELDS");
            let keyword = KEYWORDS.into_iter().find(|&keyword| keyword == first);
            let invalid = || Error::new(format!("{} is not valid in a PCD header", quoted(line))).at(number);
            entries.insert(keyword.ok_or_else(invalid)?, (number, words.collect()));
            if first == "DATA" {
                return Ok(Self(entries));
            }
        }
        Err(Error::new(format!("there is no `DATA` in the first {MOST_LINES} lines")).at(source.line))
    }

    fn fields(&self) -> Result<Vec<Field>> {
        let names = self.words("FIELDS");
        // The first versions had only single floats.
        let each = |keyword: &str, default: &str| match self.words(keyword) {
            [] => Ok(vec![default.to_owned(); names.len()]),
            words if words.len() == names.len() => Ok(words.to_vec()),
            _ => Err(self.invalid(keyword, "must have a value for each of the `FIELDS`")),
        };
        let (sizes, types, counts) = (each("SIZE", "4")?, each("TYPE", "F")?, each("COUNT", "1")?);
        let (mut fields, mut room) = (Vec::new(), LONGEST_LINE);
        for (at, name) in names.iter().enumerate() {
            let scalar = match (&*types[at].to_ascii_uppercase(), &*sizes[at]) {
                ("I", "1") => Scalar::I8,
                ("U", "1") => Scalar::U8,
                ("I", "2") => Scalar::I16,
                ("U", "2") => Scalar::U16,
                ("I", "4") => Scalar::I32,
                ("U", "4") => Scalar::U32,
                ("I", "8") => Scalar::I64,
                ("U", "8") => Scalar::U64,
                ("F", "4") => Scalar::F32,
                ("F", "8") => Scalar::F64,
                _ => {
                    return Err(
                        self.invalid("TYPE", &format!("and `SIZE` of {} are no number's", quoted(name)))
                    );
                }
            };
            let count = counts[at].parse().ok().filter(|&count| count <= room / scalar.size());
            let count = count.ok_or_else(|| self.invalid("COUNT", "must be whole, within 1 MiB a point"))?;
            room -= count * scalar.size();
            fields.push(Field { name: name.clone(), scalar, count });
        }
        Ok(fields)
    }

    fn words(&self, keyword: &str) -> &[String] {
        self.0.get(keyword).map_or(&[], |(_, words)| words)
    }

    fn number(&self, keyword: &str) -> Result<Option<u64>> {
        let parse = |word: &String| word.parse().map_err(|_| self.invalid(keyword, "must be a whole number"));
        self.words(keyword).first().map(parse).transpose()
    }

    fn invalid(&self, keyword: &str, cause: &str) -> Error {
        let error = Error::new(format!("the header's `{keyword}` {cause}"));
        self.0.get(keyword).into_iter().fold(error, |error, &(line, _)| error.at(line))
    }
}
