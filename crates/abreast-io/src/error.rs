//! What went wrong, and where.

use std::{fmt, io};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file could not be read. It prints as a whole message for the user: file, line and cause.
///
/// ```
/// use abreast_io::{ErrorKind, Options, Points};
///
/// let error = Points::from_reader(&b"x,y\n1,2\n3,\n"[..], "a.csv", &Options::new()).unwrap_err();
/// assert_eq!(error.to_string(), "a.csv, line 3: column y: the value is missing");
/// assert_eq!((error.kind(), error.line()), (ErrorKind::Content, Some(3)));
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    file: String,
    line: Option<u64>,
    cause: String,
    /// Whether the cause is a position that is empty, NaN or the like.
    is_missing: bool,
}

/// The kinds of [`Error`], so that a program can add advice in terms of its own options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not open or read the file.
    Io(io::ErrorKind),
    /// The content is broken, ambiguous or past a limit.
    Content,
    /// The coordinates cannot be taken as longitude and latitude, but would be read with
    /// [`Options::with_planar`](crate::Options::with_planar).
    NotGeographic,
    /// A column [to keep](crate::Options::with_kept_columns) is not in the file.
    UnknownColumn,
    /// The points given to [`Points::append`](crate::Points::append) are of another sort.
    Mismatch,
    /// It is not clear which columns hold the position or tell lines apart.
    /// [`Options::with_columns`](crate::Options::with_columns) can say.
    Columns,
}

impl Error {
    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line at fault, counted from 1. `None` for binary data and for the file as a whole.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self {
            kind: ErrorKind::Content,
            file: String::new(),
            line: None,
            cause: cause.to_string(),
            is_missing: false,
        }
    }

    pub(crate) fn of_columns(cause: impl fmt::Display) -> Self {
        Self::new(cause).of_kind(ErrorKind::Columns)
    }

    /// For a value that says that there is no position.
    pub(crate) fn missing(cause: impl fmt::Display) -> Self {
        Self { is_missing: true, ..Self::new(cause) }
    }

    pub(crate) fn is_missing(&self) -> bool {
        self.is_missing
    }

    pub(crate) fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Sets the line, unless one is known already.
    pub(crate) fn at(self, line: u64) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// Moves the line down, for a piece of text that starts after `lines` others.
    pub(crate) fn below(self, lines: u64) -> Self {
        Self { line: self.line.map(|line| line + lines), ..self }
    }

    /// Names the part of the file at fault, such as a column.
    pub(crate) fn within(self, part: impl fmt::Display) -> Self {
        Self { cause: format!("{part}: {}", self.cause), ..self }
    }

    pub(crate) fn in_file(self, file: &str) -> Self {
        Self { file: file.to_owned(), ..self }
    }

    pub(crate) fn io(error: io::Error) -> Self {
        Self::new(&error).of_kind(ErrorKind::Io(error.kind()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.cause),
            None if self.file.is_empty() => f.write_str(&self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// A file's text as a message may show it: shortened, and with no control character to upset a terminal.
pub(crate) fn shown(text: &str) -> String {
    shortened(text, 60)
}

/// Like [`shown`], for the message of a parser, which may repeat any amount of the file.
pub(crate) fn relayed(message: impl fmt::Display) -> String {
    shortened(&message.to_string(), 200)
}

/// A file's text, [`shown`] in quotes.
pub(crate) fn quoted(bytes: impl AsRef<[u8]>) -> String {
    format!("`{}`", shown(&crate::text::decode(bytes.as_ref())))
}

fn shortened(text: &str, longest: usize) -> String {
    let ellipsis = if text.chars().nth(longest).is_some() { "..." } else { "" };
    let start = text.chars().take(longest).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    start.chain(ellipsis.chars()).collect()
}

/// Lists column names for a message.
pub(crate) fn listed(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 100;
    let mut shown: Vec<_> = names.iter().take(MOST).map(|name| quoted(name.as_ref())).collect();
    if names.len() > MOST {
        shown.push(format!("and {} more", names.len() - MOST));
    }
    shown.join(", ")
}
