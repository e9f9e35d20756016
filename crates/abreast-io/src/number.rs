//! Numbers as people write them.

use crate::error::{Error, Result, quoted};
use crate::text;

/// The character that a file puts before the decimals.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mark {
    Point,
    Comma,
}

impl Mark {
    pub fn char(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

/// Reads a finite number from a file whose decimal mark is `mark`.
///
/// Any other spelling is taken if it has one reading only, as `1,5` and `1,234.5` do, but `1,234` does not.
#[inline]
pub(crate) fn parse(bytes: &[u8], mark: Mark) -> Result<f64> {
    let plain = match mark {
        Mark::Point => fast_float2::parse(bytes).ok(),
        Mark::Comma => parse_with_comma(bytes),
    };
    plain.filter(|value| value.is_finite()).map_or_else(|| parse_unusual(bytes, mark), Ok)
}

/// Reads the three numbers that follow a mesh file's keyword for a vertex.
pub(crate) fn parse_vertex<'a>(words: &mut impl Iterator<Item = &'a [u8]>) -> Result<[f64; 3]> {
    let mut next =
        || parse(words.next().ok_or_else(|| Error::new("a vertex needs three coordinates"))?, Mark::Point);
    Ok([next()?, next()?, next()?])
}

/// Checks a number from a binary file.
#[inline]
pub(crate) fn finite(value: f64) -> Result<f64> {
    match value {
        _ if value.is_finite() => Ok(value),
        _ if value.is_nan() => Err(Error::missing("NaN is not a finite number")),
        _ => Err(Error::new(format!("{value} is not a finite number"))),
    }
}

/// Checks a position from a binary file.
#[inline]
pub(crate) fn position([x, y, z]: [f64; 3]) -> Result<[f64; 3]> {
    Ok([finite(x)?, finite(y)?, finite(z)?])
}

/// Whether `bytes` are empty, or are one of the ways in which programs write that a value is missing.
pub(crate) fn is_missing(bytes: &[u8]) -> bool {
    const SPELLINGS: [&str; 14] =
        ["", "na", "n/a", "#n/a", "<na>", "null", "<null>", "none", "nil", "missing", "\\n", "-", ".", "?"];
    let bytes = bytes.trim_ascii();
    is_nan(bytes)
        || after_spreadsheet_error(bytes).is_some_and(<[u8]>::is_empty)
        || SPELLINGS.iter().any(|word| bytes.eq_ignore_ascii_case(word.as_bytes()))
}

/// The rest of `text`, if it starts with what a spreadsheet writes for a formula that failed.
pub(crate) fn after_spreadsheet_error(text: &[u8]) -> Option<&[u8]> {
    const ERRORS: &str = "N/A VALUE! DIV/0! REF! NUM! NAME? NULL! ERROR! CALC! SPILL! NV WERT! ZAHL! BEZUG! \
                          VALEUR! VALOR! VALORE! N/D";
    let rest = text.strip_prefix(b"#")?;
    let mut rests = ERRORS.split(' ').filter_map(|word| rest.strip_prefix(word.as_bytes()));
    rests.find(|rest| !rest.first().is_some_and(u8::is_ascii_alphanumeric))
}

pub(crate) fn is_nan(bytes: &[u8]) -> bool {
    let bytes = bytes.trim_ascii();
    let unsigned = bytes.strip_prefix(b"-").unwrap_or(bytes);
    ["nan", "nan(ind)", "1.#qnan", "1.#ind"].iter().any(|word| unsigned.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether `bytes` spell a number in any way, be it ambiguous or not finite.
pub(crate) fn is_number(bytes: &[u8]) -> bool {
    [Mark::Point, Mark::Comma].into_iter().any(|mark| read(&text::decode(bytes), mark).is_some())
}

/// Whether `bytes` spell a number with `mark` as the decimal mark, and no number otherwise.
pub(crate) fn proves(bytes: &[u8], mark: Mark) -> bool {
    let text = text::decode(bytes);
    read(&text, mark).is_some() && read(&text, mark.other()).is_none()
}

fn parse_with_comma(bytes: &[u8]) -> Option<f64> {
    let mut swapped = [0; 32];
    let swapped = swapped.get_mut(..bytes.len())?;
    for (to, &from) in swapped.iter_mut().zip(bytes) {
        *to = if matches!(from, b',' | b'.') { from ^ b',' ^ b'.' } else { from };
    }
    fast_float2::parse(swapped).ok()
}

#[cold]
fn parse_unusual(bytes: &[u8], mark: Mark) -> Result<f64> {
    let text = text::decode(bytes);
    let value = match (read(&text, mark), read(&text, mark.other())) {
        // With the file's own mark absent, the other one could set off thousands or decimals.
        (Some(whole), Some(fraction)) if whole != fraction && text.contains(mark.other().char()) => {
            let cause = format!("{} could be {whole} or {fraction}; write it as one of these", quoted(bytes));
            return Err(Error::new(cause));
        }
        (own, other) => own.or(other),
    };
    let cause = match value {
        Some(value) if value.is_finite() => return Ok(value),
        Some(_) => format!("{} is not a finite number", quoted(bytes)),
        None if text.trim().is_empty() => "the value is missing".to_owned(),
        None => format!("{} is not a number", quoted(bytes)),
    };
    Err(if is_missing(text.trim().as_bytes()) { Error::missing(cause) } else { Error::new(cause) })
}

/// Reads `text` with `mark` before the decimals. The other mark, a space or `'` may group thousands.
fn read(text: &str, mark: Mark) -> Option<f64> {
    let mut text = text.trim().replace('\u{2212}', "-");
    // Fortran's exponent. With neither a mark before it nor a sign after it, as in `12d30`, it is none.
    if let Some(at) = text.find(['D', 'd'])
        && (text[..at].contains(mark.char()) || text[at + 1..].starts_with(['+', '-']))
    {
        text.replace_range(at..=at, "e");
    }
    let (whole, decimals) = text.split_once(mark.char()).unwrap_or((&text, ""));
    let groups: Vec<_> = whole.split([mark.other().char(), ' ', '\u{a0}', '\u{202f}', '\'']).collect();
    if let [first, rest @ ..] = &groups[..]
        && !rest.is_empty()
    {
        let first = first.trim_start_matches(['+', '-']);
        let digits =
            groups[1..].iter().chain([&first]).all(|group| group.bytes().all(|b| b.is_ascii_digit()));
        let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
        if !(digits && leads && rest.iter().all(|group| group.len() == 3)) {
            return None;
        }
    }
    let point = if whole.len() < text.len() { "." } else { "" };
    fast_float2::parse([&groups.concat(), point, decimals].concat()).ok()
}
