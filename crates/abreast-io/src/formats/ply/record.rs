//! One record of a PLY file's body.

use std::ops::Range;

use super::header::{Encoding, Property};
use crate::error::{Error, Result};
use crate::number::{self, Mark};
use crate::scalar::{Scalar, big_endian, little_endian};
use crate::source::{LONGEST_LINE, Source};
use crate::text;

/// The values of a vertex, a face or any other record, unparsed until they are asked for.
pub(super) struct Record {
    encoding: Encoding,
    /// A copy of the record: words end to end in a text file.
    bytes: Vec<u8>,
    /// Where each value lies in `bytes`, and its type.
    values: Vec<(Range<usize>, Scalar)>,
    /// Which of the `values` each property has: one, or a list without its length.
    properties: Vec<Range<usize>>,
}

impl Record {
    pub fn new(encoding: Encoding) -> Self {
        Self { encoding, bytes: Vec::new(), values: Vec::new(), properties: Vec::new() }
    }

    /// Replaces this record with the next of the file.
    pub fn read(&mut self, source: &mut Source<'_>, properties: &[Property]) -> Result<()> {
        let cut_short = || Error::new("the file ends here, before all that its header claims");
        if self.encoding != Encoding::Ascii {
            return self.fill(properties, |scalar, bytes| {
                bytes.extend(source.take(scalar.size())?.ok_or_else(cut_short)?);
                Ok(())
            });
        }
        loop {
            let (_, line) = source.next_line()?.ok_or_else(cut_short)?;
            if !line.is_empty() {
                let miscount =
                    |how: &str| Error::new(format!("the line has {how} values than the header declares"));
                let mut words = text::words(line);
                self.fill(properties, |_, bytes| {
                    bytes.extend(words.next().ok_or_else(|| miscount("fewer"))?);
                    Ok(())
                })?;
                return words.next().map_or(Ok(()), |_| Err(miscount("more")));
            }
        }
    }

    /// The finite value of a scalar property.
    pub fn scalar(&self, property: usize) -> Result<f64> {
        self.number(self.properties[property].start)
    }

    /// The items of a list of indices.
    pub fn indices(&self, property: usize) -> impl Iterator<Item = Result<usize>> {
        self.properties[property].clone().map(|value| self.whole_number(value))
    }

    /// A property as text, with spaces between the items of a list.
    pub fn text(&self, property: usize) -> String {
        let words = self.values[self.properties[property].clone()].iter().map(|&(ref range, scalar)| {
            let bytes = &self.bytes[range.clone()];
            match self.encoding {
                Encoding::Ascii => text::decode(bytes).into_owned(),
                _ => scalar.text(self.bits(bytes)),
            }
        });
        words.collect::<Vec<_>>().join(" ")
    }

    /// Takes the values of `properties` from `append`, which adds the bytes of one to a buffer.
    fn fill(
        &mut self,
        properties: &[Property],
        mut append: impl FnMut(Scalar, &mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        self.bytes.clear();
        self.values.clear();
        self.properties.clear();
        let mut push = |record: &mut Self, scalar: Scalar| {
            let start = record.bytes.len();
            append(scalar, &mut record.bytes)
                .map(|()| record.values.push((start..record.bytes.len(), scalar)))
        };
        for &Property { scalar, length, .. } in properties {
            let mut count = 1;
            if let Some(length) = length {
                push(self, length)?;
                count = self.whole_number(self.values.len() - 1)?;
            }
            if count > LONGEST_LINE.saturating_sub(self.bytes.len()) {
                return Err(Error::new(format!(
                    "a list of {count} values is past the limit of 1 MiB a record"
                )));
            }
            (0..count).try_for_each(|_| push(self, scalar))?;
            self.properties.push(self.values.len() - count..self.values.len());
        }
        Ok(())
    }

    fn number(&self, value: usize) -> Result<f64> {
        let (ref range, scalar) = self.values[value];
        let bytes = &self.bytes[range.clone()];
        match self.encoding {
            Encoding::Ascii => number::parse(bytes, Mark::Point),
            _ => number::finite(scalar.value(self.bits(bytes))),
        }
    }

    fn whole_number(&self, value: usize) -> Result<usize> {
        let number = self.number(value)?;
        let whole = number as usize;
        if whole as f64 == number {
            Ok(whole)
        } else {
            Err(Error::new(format!("{number:?} is no index or length")))
        }
    }

    fn bits(&self, bytes: &[u8]) -> u64 {
        if self.encoding == Encoding::BigEndian { big_endian(bytes) } else { little_endian(bytes) }
    }
}
