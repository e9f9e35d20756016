//! A PLY file's header.

use crate::error::{Error, Result, quoted};
use crate::scalar::Scalar;
use crate::source::Source;
use crate::text;

/// How many lines a header may have.
const MOST_LINES: u64 = 10_000;

pub(super) struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
}

/// A run of like records, such as the vertices.
pub(super) struct Element {
    /// In lower case.
    pub name: String,
    pub count: usize,
    pub properties: Vec<Property>,
    /// The header's line that declares it.
    pub line: u64,
}

pub(super) struct Property {
    pub name: String,
    /// The type of the value, or of each item of a list.
    pub scalar: Scalar,
    /// The type of a list's length.
    pub length: Option<Scalar>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Ascii,
    LittleEndian,
    BigEndian,
}

impl Header {
    pub fn read(source: &mut Source<'_>) -> Result<Self> {
        if !source.next_line()?.is_some_and(|(_, line)| line.eq_ignore_ascii_case(b"ply")) {
            return Err(Error::new("the file does not begin with `ply`").at(1));
        }
        let (mut encoding, mut elements) = (None, Vec::<Element>::new());
        while let Some((number, line)) = source.next_line()?.filter(|&(number, _)| number <= MOST_LINES) {
            let invalid = || Error::new(format!("{} is not valid in a PLY header", quoted(line))).at(number);
            let property = |name: &str, scalar: &str, length: Option<&str>| {
                let named = |name| scalar_named(name).ok_or_else(invalid);
                Ok(Property {
                    name: name.to_owned(),
                    scalar: named(scalar)?,
                    length: length.map(named).transpose()?,
                })
            };
            match text::decode(line).split_whitespace().collect::<Vec<_>>()[..] {
                [] | ["comment" | "obj_info", ..] => {}
                ["format", "ascii", _] => encoding = Some(Encoding::Ascii),
                ["format", "binary_little_endian", _] => encoding = Some(Encoding::LittleEndian),
                ["format", "binary_big_endian", _] => encoding = Some(Encoding::BigEndian),
                ["element", name, count] => {
                    let (name, count) = (name.to_lowercase(), count.parse().map_err(|_| invalid())?);
                    if elements.iter().any(|earlier| earlier.name == name) {
                        return Err(
                            Error::new(format!("element {} is declared twice", quoted(name))).at(number)
                        );
                    }
                    elements.push(Element { name, count, properties: Vec::new(), line: number });
                }
                ["property", "list", length, item, name] => {
                    elements.last_mut().ok_or_else(invalid)?.properties.push(property(
                        name,
                        item,
                        Some(length),
                    )?);
                }
                ["property", scalar, name] => {
                    elements.last_mut().ok_or_else(invalid)?.properties.push(property(name, scalar, None)?);
                }
                ["end_header"] => {
                    let encoding =
                        encoding.ok_or_else(|| Error::new("the header has no `format`").at(number))?;
                    let header = Self { encoding, elements };
                    return header.check_counts(source.size).map(|()| header);
                }
                _ => return Err(invalid()),
            }
        }
        Err(Error::new(format!("there is no `end_header` in the first {MOST_LINES} lines")).at(source.line))
    }

    /// Refuses counts that a file of `size` bytes cannot hold, even with the shortest records.
    fn check_counts(&self, size: Option<u64>) -> Result<()> {
        let shortest = |property: &Property| match self.encoding {
            Encoding::Ascii => 2,
            _ => property.length.unwrap_or(property.scalar).size() as u128,
        };
        let mut needed = 0;
        for Element { name, count, properties, line } in &self.elements {
            let fail = |cause: &str| {
                Err(Error::new(format!("{count} of element {} {cause}", quoted(name))).at(*line))
            };
            if *count > 0 && properties.is_empty() {
                return fail("have no properties");
            }
            needed += *count as u128 * properties.iter().map(shortest).sum::<u128>();
            if let Some(size) = size.filter(|&size| needed > size.into()) {
                return fail(&format!("are more than a file of {size} bytes can hold; is it cut short?"));
            }
        }
        Ok(())
    }
}

impl Element {
    /// The index of the list, or of the scalar, that has one of `names`.
    pub fn find(&self, names: &[&str], list: bool) -> Result<Option<usize>> {
        let mut found = self.properties.iter().enumerate().filter(|(_, property)| {
            property.length.is_some() == list
                && names.iter().any(|name| name.eq_ignore_ascii_case(&property.name))
        });
        match (found.next(), found.next()) {
            (_, Some(_)) => {
                Err(Error::new(format!("property `{}` is declared twice", names[0])).at(self.line))
            }
            (first, None) => Ok(first.map(|(index, _)| index)),
        }
    }

    /// Like [`find`](Self::find), for a property that must be there.
    pub fn require(&self, names: &[&str], list: bool) -> Result<usize> {
        let missing =
            || Error::new(format!("element `{}` has no property `{}`", self.name, names[0])).at(self.line);
        self.find(names, list)?.ok_or_else(missing)
    }
}

fn scalar_named(name: &str) -> Option<Scalar> {
    match name {
        "char" | "int8" => Some(Scalar::I8),
        "uchar" | "uint8" | "bool" => Some(Scalar::U8),
        "short" | "int16" => Some(Scalar::I16),
        "ushort" | "uint16" => Some(Scalar::U16),
        "int" | "int32" => Some(Scalar::I32),
        "uint" | "uint32" => Some(Scalar::U32),
        "long" | "int64" => Some(Scalar::I64),
        "ulong" | "uint64" => Some(Scalar::U64),
        "half" | "float16" => Some(Scalar::F16),
        "float" | "float32" => Some(Scalar::F32),
        "double" | "float64" => Some(Scalar::F64),
        _ => None,
    }
}
