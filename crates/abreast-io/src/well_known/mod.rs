//! Geometry as well-known text (WKT) and binary (WKB), with PostGIS's extensions.

#[cfg(feature = "wkt")]
pub(crate) mod draw;
pub(crate) mod scan;

/// Without its parser, WKT is still recognised, lest its numbers pass for a table.
#[cfg(not(feature = "wkt"))]
pub(crate) mod draw {
    use crate::drawing::Drawing;
    use crate::error::{Error, Result};

    pub(crate) fn text(_: &[u8], _: &mut Drawing) -> Result<()> {
        Err(Error::new("the geometry is WKT; this build leaves that format out"))
    }
}
