//! Degrees with minutes, seconds or a letter for the hemisphere.

use crate::error::{Error, Result, quoted};
use crate::number::{self, Mark};
use crate::text;

/// What may follow the degrees, the minutes and the seconds, besides blanks. Longer signs come first.
const SIGNS: [&[&str]; 3] = [
    &["°", "º", "˚", "degrees", "deg", "d", "*", ":", "-"],
    &["'", "′", "’", "´", "min", "m", ":", "-"],
    &["\"\"", "\"", "″", "”", "''", "′′", "’’", "´´", "sec"],
];

/// The letters of the positive and the negative hemisphere, for longitude and for latitude.
const HEMISPHERES: [[char; 2]; 2] = [['e', 'w'], ['n', 's']];

/// Reads a longitude (`axis` 0) or a latitude (1), in any notation.
pub(crate) fn parse(bytes: &[u8], mark: Mark, axis: usize) -> Result<f64> {
    number::parse(bytes, mark).or_else(|error| match read(bytes).ok_or(error)? {
        (degrees, None) => Ok(degrees),
        (degrees, Some(letter)) => in_hemisphere(degrees, letter, axis).ok_or_else(|| {
            Error::new(format!("{} is no {}", quoted(bytes), ["longitude", "latitude"][axis]))
        }),
    })
}

/// Whether `bytes` spell a number, or an angle in any notation.
pub(crate) fn is_angle(bytes: &[u8]) -> bool {
    number::is_number(bytes) || read(bytes).is_some()
}

/// Signs `degrees` by the first letter of a hemisphere. `None` if that is of the other axis, or at odds with
/// a minus sign.
pub(crate) fn in_hemisphere(degrees: f64, letter: char, axis: usize) -> Option<f64> {
    match HEMISPHERES[axis].iter().position(|&own| own == letter.to_ascii_lowercase())? {
        0 => (degrees >= 0.0).then_some(degrees),
        _ => Some(-degrees.abs()),
    }
}

/// The degrees, and the letter that goes with them.
fn read(bytes: &[u8]) -> Option<(f64, Option<char>)> {
    let text = text::decode(bytes).to_lowercase().replace(',', ".").replace('\u{2212}', "-");
    let text =
        ["north", "south", "east", "west"].iter().fold(text, |text, word| text.replace(word, &word[..1]));
    let text = text.trim();
    let is_letter = |c: char| HEMISPHERES.as_flattened().contains(&c);
    // In `12d30m15s` the last letter is for seconds.
    let spells_seconds = text.contains('m') && !text.contains("min");
    let (letter, text) = match (text.strip_prefix(is_letter), text.strip_suffix(is_letter)) {
        (Some(rest), _) => (text.chars().next(), rest),
        (_, Some(rest))
            if !(spells_seconds && text.ends_with('s') && rest.ends_with(|c: char| c.is_ascii_digit())) =>
        {
            (text.chars().next_back(), rest)
        }
        _ => (None, text),
    };
    let text = text.trim();
    let text = text.strip_suffix('s').filter(|_| spells_seconds).unwrap_or(text);
    let (sign, mut rest) =
        text.strip_prefix('-').map_or((1.0, text.trim_start_matches('+')), |rest| (-1.0, rest));
    // Without a letter, `12-10-30` is more likely a date.
    if letter.is_none() && rest.contains('-') {
        return None;
    }

    let spaced = letter.and_then(|letter| spaced(rest, letter));
    rest = spaced.as_deref().unwrap_or(rest);

    let (mut degrees, mut unit) = (0.0, 1.0);
    for signs in SIGNS {
        let (digits, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len()));
        let value: f64 =
            digits.parse().ok().filter(|&value| value < if unit == 1.0 { 1e6 } else { 60.0 + 1e-9 })?;
        (degrees, unit) = (degrees + value / unit, unit * 60.0);
        let after = after.trim_start();
        rest = signs.iter().find_map(|sign| after.strip_prefix(sign)).unwrap_or(after).trim_start();
        if rest.is_empty() {
            return Some((sign * degrees, letter));
        }
        if digits.contains('.') {
            break;
        }
    }
    None
}

/// Sets apart digits that are run together, as receivers and aviation have them: `4807.038N`, `0113100E`.
fn spaced(number: &str, letter: char) -> Option<String> {
    let width = if HEMISPHERES[0].contains(&letter) { 3 } else { 2 };
    let whole = number.find('.').unwrap_or(number.len());
    let is_digits = number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    match whole.checked_sub(width).filter(|_| is_digits)? {
        2 => Some([&number[..width], &number[width..]].join(" ")),
        4 => Some([&number[..width], &number[width..width + 2], &number[width + 2..]].join(" ")),
        _ => None,
    }
}
