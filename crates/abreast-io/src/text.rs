//! Encodings and line ends.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Which UTF-16 a file that starts with `head` is in, if either.
pub(crate) fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return [UTF_16LE, UTF_16BE].contains(&encoding).then_some(encoding);
    }
    // With no byte-order mark, the sign is that most characters are ASCII beside a zero byte.
    let units = head[..head.len().min(4096)].as_chunks::<2>().0;
    let mostly_ascii = |code: fn([u8; 2]) -> u16| {
        2 * units.iter().filter(|&&unit| (9..127).contains(&code(unit))).count() > units.len()
    };
    if mostly_ascii(u16::from_le_bytes) {
        Some(UTF_16LE)
    } else {
        mostly_ascii(u16::from_be_bytes).then_some(UTF_16BE)
    }
}

/// Whether a file that starts with `head` is something other than text.
pub(crate) fn is_binary(head: &[u8]) -> bool {
    head[..head.len().min(1024)].contains(&0) && utf16(head).is_none()
}

/// Decodes UTF-16, drops a byte-order mark, and ends every line, the last too, with `\n`.
///
/// Other bytes pass as they are. Numbers and separators are ASCII, so only text that is kept or shown needs
/// [`decode`].
pub(crate) fn normalized(reader: impl Read, utf16: Option<&'static Encoding>) -> impl Read {
    let reader =
        DecodeReaderBytesBuilder::new().encoding(utf16).utf8_passthru(true).strip_bom(true).build(reader);
    LineFeeds { reader, last: b'\n', ended: false }
}

/// The start of a file, [`normalized`].
pub(crate) fn of_head(head: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    normalized(head, utf16(head)).read_to_end(&mut text).map_or(Vec::new(), |_| text)
}

/// Reads `bytes` as UTF-8 if they are that, or else as Windows-1252, which covers Latin-1.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// Like [`decode`], with no copy of what is UTF-8 already.
pub(crate) fn into_string(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| decode(error.as_bytes()).into_owned())
}

/// The parts of `line` between blanks.
pub(crate) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// The first word of each line that is neither empty nor a comment.
pub(crate) fn keywords(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').filter_map(|line| words(line).next()).filter(|word| word[0] != b'#')
}

/// How many lines end in `text`.
pub(crate) fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

/// The line, from 1, that holds byte `offset` of `text`.
pub(crate) fn line_at(text: &str, offset: usize) -> u64 {
    1 + count_lines(&text.as_bytes()[..offset.min(text.len().saturating_sub(1))])
}

struct LineFeeds<R> {
    reader: R,
    /// The last byte that `reader` gave.
    last: u8,
    ended: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.ended && !buffer.is_empty() {
            let count = self.reader.read(buffer)?;
            let Some(&last) = buffer[..count].last() else {
                self.ended = true;
                buffer[0] = b'\n';
                return Ok(usize::from(!matches!(self.last, b'\n' | b'\r')));
            };
            let after_return = std::mem::replace(&mut self.last, last) == b'\r';
            let kept = replace_returns(&mut buffer[..count], after_return);
            if kept > 0 {
                return Ok(kept);
            }
        }
        Ok(0)
    }
}

/// Turns CR and CRLF into LF in place, and returns the new length.
fn replace_returns(text: &mut [u8], mut after_return: bool) -> usize {
    let (mut from, mut to) = (0, 0);
    while from < text.len() {
        from += usize::from(after_return && text[from] == b'\n');
        let found = memchr::memchr(b'\r', &text[from..]);
        let end = found.map_or(text.len(), |at| from + at + 1);
        after_return = found.is_some();
        if after_return {
            text[end - 1] = b'\n';
        }
        if from != to {
            text.copy_within(from..end, to);
        }
        (from, to) = (end, to + end - from);
    }
    to
}
