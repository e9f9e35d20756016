//! What was guessed, mended or left out.

use std::fmt;

/// Something that the user of a file should hear of, although it could be read. It prints as a whole
/// message, with the file's name.
///
/// ```
/// use abreast_io::{Options, PointReader, WarningKind};
///
/// let reader = PointReader::from_reader(&b"x,y,Height\n1,2,3\n"[..], "a.csv", &Options::new())?;
/// let warning = &reader.warnings()[0];
/// assert_eq!(warning.to_string(), "a.csv: 1 column, `Height`, looks like a height but is ignored");
/// assert_eq!((warning.kind(), warning.column()), (WarningKind::IgnoredHeight, Some("Height")));
/// # Ok::<(), abreast_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    kind: WarningKind,
    file: String,
    cause: String,
    column: Option<String>,
}

/// The kinds of [`Warning`], so that a program can add advice in terms of its own options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// Rows or features with no position were [skipped](crate::Options::with_skipping).
    NoPosition,
    /// A table's rows were joined, with no column to say so. [`ReadAs`](crate::ReadAs) or a
    /// [`Role::Line`](crate::Role::Line) settles it.
    JoinedRows,
    /// A column looks like a height, but is not z. [`Role::Z`](crate::Role::Z) makes it count.
    IgnoredHeight,
    /// A first column was taken as x, but may number the points. [Roles](crate::Role) settle it.
    PointNumbers,
    /// A GPX file's tracks and routes both count. [`ReadAs`](crate::ReadAs) picks one sort.
    TrackAndRoute,
    /// Lines were skipped as comments, but would do as rows.
    CommentedRow,
    /// A count in the file is wrong, and what the file holds was read.
    Repaired,
}

impl Warning {
    /// The kind of doubt.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The column that it is about, if any, in a form that is fit to show.
    pub fn column(&self) -> Option<&str> {
        self.column.as_deref()
    }

    pub(crate) fn new(kind: WarningKind, cause: String) -> Self {
        Self { kind, file: String::new(), cause, column: None }
    }

    /// The warning for `count` skipped rows, if there are any.
    pub(crate) fn no_position(count: u64) -> Option<Self> {
        let rows = if count == 1 { "row or feature" } else { "rows or features" };
        (count > 0)
            .then(|| Self::new(WarningKind::NoPosition, format!("skipping {count} {rows} with no position")))
    }

    pub(crate) fn about(self, column: String) -> Self {
        Self { column: Some(column), ..self }
    }

    pub(crate) fn in_file(self, file: &str) -> Self {
        Self { file: file.to_owned(), ..self }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.cause)
    }
}

/// A count with its noun: `1 track`, `2 routes`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
