//! The attributes in a `.dbf` file.
//!
//! Read directly, since `dbase` rounds long integers to floats, and refuses a record over any one bad value.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::error::{Error, Result};
use crate::scalar::little_endian;
use crate::source::Source;
use crate::text;

/// The size of the header's start, and of each field's entry in it.
const ENTRY: usize = 32;

/// The upper halves of the code pages of DOS, which `encoding_rs` lacks.
const DOS_437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                       └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";
const DOS_850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
                       └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";

pub(super) struct Dbf {
    source: Source<'static>,
    pub names: Vec<String>,
    /// The letter of each field's type, and where it lies in a record.
    fields: Vec<(u8, Range<usize>)>,
    charset: Charset,
    /// The current record.
    record: Vec<u8>,
    /// How many more the header claims.
    pub left: u64,
}

enum Charset {
    /// UTF-8 or else Windows-1252. Files that claim either are often the other.
    Usual,
    Declared(&'static Encoding),
    Dos(&'static str),
    /// One that there is no table of, with its name.
    Unknown(String),
}

impl Dbf {
    /// `code_page` is the text of the `.cpg` file, which overrules the header.
    pub fn open(mut source: Source<'static>, code_page: Option<&str>) -> Result<Self> {
        let broken = || Error::new("the header of the .dbf file is broken");
        let start = source.peek(ENTRY)?.get(..ENTRY).ok_or_else(broken)?;
        let [left, length, size] = [4..8, 8..10, 10..12].map(|bytes| little_endian(&start[bytes]));
        let code_page = code_page.map(str::trim).filter(|name| !name.is_empty());
        let charset = Charset::named(code_page.unwrap_or(code_page_of(start[29])));

        let entries =
            source.take(length as usize)?.and_then(|header| header.get(ENTRY..)).ok_or_else(broken)?;
        // A record starts with its mark of deletion.
        let (mut names, mut fields, mut end) = (Vec::new(), Vec::new(), 1);
        for entry in entries.as_chunks::<ENTRY>().0.iter().take_while(|entry| entry[0] != b'\r') {
            let name = entry[..11].split(|&byte| byte == 0).next().unwrap_or_default().trim_ascii();
            names.push(charset.decode(name).unwrap_or_else(|_| text::decode(name)).into_owned());
            let start = end;
            end += usize::from(entry[16]);
            fields.push((entry[11], start..end));
        }
        if end > size as usize {
            return Err(broken());
        }
        Ok(Self { source, names, fields, charset, record: vec![0; size as usize], left })
    }

    /// Moves on to the next record, and returns whether it is marked as deleted.
    pub fn advance(&mut self) -> Result<bool> {
        let record = self.source.take(self.record.len())?.filter(|_| self.left > 0);
        self.record
            .copy_from_slice(record.ok_or_else(|| Error::new("the .dbf file ends before the shapes do"))?);
        self.left -= 1;
        Ok(self.record[0] == b'*')
    }

    /// A value of the current record, as other programs show it.
    pub fn text(&self, field: usize) -> Result<Cow<'_, str>> {
        let (kind, bytes) = (self.fields[field].0, &self.record[self.fields[field].1.clone()]);
        match (kind, bytes.len()) {
            (b'I', 4) => return Ok((little_endian(bytes) as i32).to_string().into()),
            (b'B' | b'O', 8) => return Ok(f64::from_bits(little_endian(bytes)).to_string().into()),
            _ => {}
        }
        let bytes = bytes.split(|&byte| byte == 0).next().unwrap_or_default().trim_ascii();
        Ok(match (kind, bytes) {
            (b'N' | b'F', [b'*', ..]) | (b'D', b"00000000") | (b'L', b"?") => "".into(),
            (b'N' | b'F', _) if bytes.contains(&b'.') && !bytes.iter().any(u8::is_ascii_alphabetic) => {
                let trimmed = text::decode(bytes).trim_end_matches('0').trim_end_matches('.').to_owned();
                if matches!(&*trimmed, "" | "-") { "0".into() } else { trimmed.into() }
            }
            (b'D', [_, _, _, _, _, _, _, _]) if bytes.iter().all(u8::is_ascii_digit) => {
                [&bytes[..4], &bytes[4..6], &bytes[6..]].map(text::decode).join("-").into()
            }
            (b'L', b"T" | b"t" | b"Y" | b"y") => "true".into(),
            (b'L', b"F" | b"f" | b"N" | b"n") => "false".into(),
            _ => self.charset.decode(bytes)?,
        })
    }
}

impl Charset {
    /// From a name such as `UTF-8`, `1251`, `ANSI 1250`, `CP936` or `88592`.
    fn named(name: &str) -> Self {
        let digits = name.replace(|c: char| !c.is_ascii_digit(), "");
        let label = match &*digits {
            "437" => return Self::Dos(DOS_437),
            "850" => return Self::Dos(DOS_850),
            "" | "65001" => "utf-8".to_owned(),
            "866" => "ibm866".to_owned(),
            "932" => "shift_jis".to_owned(),
            "936" => "gbk".to_owned(),
            "950" => "big5".to_owned(),
            _ => match digits.strip_prefix("8859").or_else(|| digits.strip_prefix("2859")) {
                Some(part) => format!("iso-8859-{part}"),
                None => format!("windows-{digits}"),
            },
        };
        let encoding = [name, &label].into_iter().find_map(|label| Encoding::for_label(label.as_bytes()));
        match encoding.map(Encoding::output_encoding) {
            Some(encoding) if encoding == UTF_8 || encoding == WINDOWS_1252 => Self::Usual,
            Some(encoding) => Self::Declared(encoding),
            None => Self::Unknown(crate::error::quoted(name)),
        }
    }

    fn decode<'a>(&self, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
        match self {
            _ if bytes.is_ascii() => Ok(text::decode(bytes)),
            // A value is cut to its field's width, even within a letter.
            Self::Usual => Ok(match str::from_utf8(bytes) {
                Err(error) if error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii() => {
                    text::decode(&bytes[..error.valid_up_to()])
                }
                _ => text::decode(bytes),
            }),
            Self::Declared(encoding) => Ok(encoding.decode_without_bom_handling(bytes).0),
            Self::Dos(upper) => {
                let letter = |byte: u8| byte.checked_sub(128).and_then(|at| upper.chars().nth(at.into()));
                Ok(bytes.iter().map(|&byte| letter(byte).unwrap_or(byte.into())).collect())
            }
            Self::Unknown(name) => {
                Err(Error::new(format!("the code page {name} is not read; save it as UTF-8")))
            }
        }
    }
}

/// The code page that a header's language byte stands for.
fn code_page_of(language: u8) -> &'static str {
    match language {
        0x01 | 0x09 | 0x0b | 0x0d | 0x0f | 0x11 | 0x15 | 0x18 | 0x19 | 0x1b => "437",
        0x02 | 0x0a | 0x0e | 0x10 | 0x12 | 0x14 | 0x16 | 0x1a | 0x1d | 0x25 | 0x37 => "850",
        0x1f | 0x22 | 0x23 | 0x40 | 0x64 | 0x87 => "852",
        0x26 | 0x65 => "866",
        0x50 | 0x7c => "874",
        0x13 | 0x7b => "932",
        0x4d | 0x7a => "936",
        0x4e | 0x79 => "949",
        0x4f | 0x78 => "950",
        0xc8 => "1250",
        0xc9 => "1251",
        0xcb => "1253",
        0xca => "1254",
        0x7d => "1255",
        0x7e => "1256",
        0xcc => "1257",
        _ => "",
    }
}
