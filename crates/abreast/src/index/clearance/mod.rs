//! One mesh against another, which a pose places.

mod gaps;
mod placement;
mod queries;
mod result;
mod search;

pub use result::Clearance;
