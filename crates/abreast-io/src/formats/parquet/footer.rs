//! A file's footer, checked before the decoder recurses as deep as its schema goes.

use parquet::errors::Result;
use parquet::file::metadata::{FooterTail, ParquetMetaData, ParquetMetaDataReader};
use parquet::file::reader::ChunkReader;

use super::pages::{Input, broken, varint};

const DEEPEST: usize = 100;

// Types in Thrift's compact encoding.
const STOP: u8 = 0;
const TRUE: u8 = 1;
const FALSE: u8 = 2;
const BYTE: u8 = 3;
const I16: u8 = 4;
const I64: u8 = 6;
const BINARY: u8 = 8;
const LIST: u8 = 9;
const STRUCT: u8 = 12;

pub(super) fn read(input: &Input) -> Result<ParquetMetaData> {
    let before = |end: u64, length: usize| {
        let start = end.checked_sub(length as u64).ok_or_else(|| broken("it is longer than the file"))?;
        input.get_bytes(start, length)
    };
    let tail = FooterTail::try_from(&before(input.size, 8)?[..])?;
    if tail.is_encrypted_footer() {
        return Err(broken("it is encrypted"));
    }
    let footer = before(input.size - 8, tail.metadata_length())?;
    match depth(&mut &footer[..]) {
        Some(..=DEEPEST) => ParquetMetaDataReader::decode_metadata(&footer),
        Some(_) => Err(broken(&format!("its columns are nested more than {DEEPEST} deep"))),
        None => Err(broken("its schema cannot be read")),
    }
}

/// How deep the schema goes. It is a list of nodes in which each is followed by its children.
fn depth(bytes: &mut &[u8]) -> Option<usize> {
    const SCHEMA: u64 = 2;
    const CHILDREN: u64 = 5;
    let mut id = 0;
    loop {
        match next_field(bytes, &mut id)? {
            LIST if id == SCHEMA => break,
            kind => skip(bytes, kind, 0)?,
        }
    }
    let nodes = match bytes.split_off_first()? >> 4 {
        15 => varint(bytes)?,
        few => few.into(),
    };
    // For each node above this one, how many of its children are still to come.
    let (mut above, mut deepest) = (Vec::<u64>::new(), 0);
    for _ in 0..nodes {
        let (mut id, mut children) = (0, 0);
        loop {
            match next_field(bytes, &mut id)? {
                STOP => break,
                _ if id == CHILDREN => children = varint(bytes)? / 2,
                kind => skip(bytes, kind, 0)?,
            }
        }
        deepest = deepest.max(above.len());
        above.last_mut().into_iter().for_each(|left| *left -= 1);
        above.push(children);
        while above.pop_if(|left| *left == 0).is_some() {}
    }
    Some(deepest)
}

/// Takes the header of a struct's next field, steps `id` on to it, and returns its type.
fn next_field(bytes: &mut &[u8], id: &mut u64) -> Option<u8> {
    let header = *bytes.split_off_first()?;
    *id = match (header >> 4, header & 15) {
        (_, STOP) => *id,
        (0, _) => varint(bytes)? / 2,
        (step, _) => id.checked_add(step.into())?,
    };
    Some(header & 15)
}

/// Passes over a value, if it is of a type that schemas have.
fn skip(bytes: &mut &[u8], kind: u8, depth: usize) -> Option<()> {
    match kind {
        TRUE | FALSE => Some(()),
        BYTE => bytes.split_off_first().map(drop),
        I16..=I64 => varint(bytes).map(drop),
        BINARY => varint(bytes).and_then(|length| bytes.split_off(..length as usize)).map(drop),
        STRUCT if depth < DEEPEST => loop {
            match next_field(bytes, &mut 0)? {
                STOP => return Some(()),
                kind => skip(bytes, kind, depth + 1)?,
            }
        },
        _ => None,
    }
}
