//! The readers' warnings and errors, with the options that cure them.

use abreast_io::{Error, ErrorKind, Warning, WarningKind};
use anyhow::anyhow;

use crate::stderr::warn;

/// One of the two files.
#[derive(Clone, Copy)]
pub enum Input {
    Points,
    Target,
}

impl Input {
    pub fn explain(self, error: Error) -> anyhow::Error {
        let columns = match self {
            Self::Points => "--columns",
            Self::Target => "--to-columns",
        };
        match error.kind() {
            ErrorKind::NotGeographic => anyhow!("{error} (--planar reads plain x and y)"),
            ErrorKind::Columns => {
                anyhow!("{error} ({columns} x=NAME,y=NAME,z=NAME or lon=NAME,lat=NAME says which they are)")
            }
            _ => error.into(),
        }
    }
}

pub fn pass_on(warning: &Warning) {
    let column = warning.column().unwrap_or("NAME");
    let cure = match warning.kind() {
        WarningKind::JoinedRows => {
            "give --as points for a cloud, --as lines if that is right, or --to-columns line=NAME for several lines"
                .to_owned()
        }
        WarningKind::IgnoredHeight => {
            format!("to measure in 3D, give z={column} to --columns for the points, or to --to-columns for the target")
        }
        WarningKind::TrackAndRoute => "give --as tracks or --as routes to measure to one kind".to_owned(),
        WarningKind::PointNumbers => {
            "give x=2,y=3,z=4 or the like to --columns for the points, or to --to-columns for the target".to_owned()
        }
        _ => return warn(warning),
    };
    warn(format_args!("{warning}; {cure}"));
}
