//! Finding a geometry in text, without parsing it.

/// Every type of the standard. The first eight have only straight edges, and are read.
pub(super) const KINDS: [&str; 16] = [
    "POINT",
    "LINESTRING",
    "POLYGON",
    "MULTIPOINT",
    "MULTILINESTRING",
    "MULTIPOLYGON",
    "GEOMETRYCOLLECTION",
    "LINEARRING",
    "CIRCULARSTRING",
    "COMPOUNDCURVE",
    "CURVEPOLYGON",
    "MULTICURVE",
    "MULTISURFACE",
    "POLYHEDRALSURFACE",
    "TIN",
    "TRIANGLE",
];

/// The longest geometry in text, or row that holds one, in bytes.
pub(crate) const LONGEST: usize = 64 << 20;

/// The length of the WKT or hexadecimal WKB that starts `text`, if any does. It is all of `text` if the
/// brackets are never closed.
pub(crate) fn length(text: &[u8]) -> Option<usize> {
    if let Some(digits) = hexadecimal(text) {
        return Some(text.len() - without_radix(text).len() + digits.len());
    }
    let (_, body) = tag(split_srid(text).1)?;
    let start = text.len() - body.len();
    if word(body).eq_ignore_ascii_case(b"empty") {
        return Some(start + 5);
    }
    // Labels such as `Point (north)` are none.
    let inside = body.strip_prefix(b"(")?;
    let inside = &inside[inside.iter().position(|&byte| byte != b'(' && !byte.is_ascii_whitespace())?..];
    let is_word = |known: &[u8]| word(inside).eq_ignore_ascii_case(known);
    if !(b"+-.0123456789".contains(&inside[0])
        || is_word(b"nan")
        || is_word(b"empty")
        || tag(inside).is_some())
    {
        return None;
    }
    let mut depth = 0;
    let end = memchr::memchr2_iter(b'(', b')', body).find(|&at| {
        depth += if body[at] == b'(' { 1 } else { -1 };
        depth == 0
    });
    Some(end.map_or(text.len(), |end| start + end + 1))
}

/// Whether a cell is a geometry and nothing else. A label such as `Point (3)` is none.
pub(crate) fn is_geometry(cell: &[u8]) -> bool {
    let is_label =
        memchr::memchr(b'(', cell).is_some_and(|at| !cell[at..].iter().any(u8::is_ascii_whitespace));
    length(cell) == Some(cell.len()) && !is_label
}

/// Whether a geometry is a single point.
pub(crate) fn is_point(text: &[u8]) -> bool {
    match hexadecimal(text) {
        Some(digits) => binary_kind(&bytes_of(&digits[..10])) == Some(1),
        None => tag(split_srid(text).1).is_some_and(|(kind, _)| kind == 0),
    }
}

/// The number of the type of the WKB that starts `bytes`, if any does.
pub(crate) fn binary_kind(bytes: &[u8]) -> Option<u16> {
    // PostGIS marks z, m and a system in the top bits, and the standard adds thousands.
    let ([0, flags, 0, high, low, ..] | [1, low, high, 0, flags, ..]) = *bytes else { return None };
    let code = u16::from_be_bytes([high, low]);
    Some(code % 1000).filter(|kind| (1..=17).contains(kind) && code < 4000 && flags & 0x1f == 0)
}

/// The digits of the WKB that starts `text`, as databases print it.
pub(super) fn hexadecimal(text: &[u8]) -> Option<&[u8]> {
    let text = without_radix(text);
    let digits = &text[..text.iter().take_while(|byte| byte.is_ascii_hexdigit()).count()];
    (digits.len() >= 18 && digits.len().is_multiple_of(2) && binary_kind(&bytes_of(&digits[..10])).is_some())
        .then_some(digits)
}

pub(super) fn bytes_of(digits: &[u8]) -> Vec<u8> {
    let value = |digit: u8| char::from(digit).to_digit(16).unwrap_or(0) as u8;
    digits.as_chunks().0.iter().map(|&[high, low]| value(high) << 4 | value(low)).collect()
}

/// The code in a leading `SRID=4326;`, and the rest.
pub(super) fn split_srid(text: &[u8]) -> (Option<u32>, &[u8]) {
    let split = text.split_at_checked(5).filter(|(key, _)| key.eq_ignore_ascii_case(b"srid=")).and_then(
        |(_, rest)| {
            let (code, rest) = rest.split_at(rest.iter().take(12).position(|&byte| byte == b';')?);
            Some((str::from_utf8(code).ok()?.parse().ok(), rest[1..].trim_ascii_start()))
        },
    );
    split.unwrap_or((None, text))
}

/// Which of the [`KINDS`] starts `text`, and what follows it and any `Z`, `M` or `ZM`.
pub(super) fn tag(text: &[u8]) -> Option<(usize, &[u8])> {
    let is_dimension =
        |word: &[u8]| [&b""[..], b"z", b"m", b"zm"].iter().any(|own| word.eq_ignore_ascii_case(own));
    let name = word(text);
    let kind = KINDS.iter().position(|kind| {
        let split = name.split_at_checked(kind.len());
        split.is_some_and(|(start, end)| start.eq_ignore_ascii_case(kind.as_bytes()) && is_dimension(end))
    })?;
    let rest = text[name.len()..].trim_ascii_start();
    Some((kind, if is_dimension(word(rest)) { rest[word(rest).len()..].trim_ascii_start() } else { rest }))
}

fn word(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()]
}

fn without_radix(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"\\x").or_else(|| text.strip_prefix(b"0x")).unwrap_or(text)
}
