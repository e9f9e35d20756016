//! How data lies in memory.
//!
//! | Layout | As input | As output | Cost |
//! |---|---|---|---|
//! | Columns that you own | `&`[`Soa`] | `&mut Soa` | The fastest |
//! | Columns in separate slices | [`Columns`] | [`ColumnsMut`] | About the same |
//! | A slice, array or `Vec` of [`Element`]s, such as `f32`, `Vec3` or `[f32; 3]` | `&points` | `&mut points` | A transposition in registers |
//! | A flat slice of numbers, row after row | [`Rows`] | | The same |
//!
//! None of these is copied, and none needs alignment or padding.

mod columns;
mod element;
mod output;
mod record;
mod records;
mod rows;
mod same;
mod tuple_record;
mod vec;

pub(crate) use tuple_record::tuple_record;

pub use columns::{Columns, ColumnsMut};
pub use element::Element;
pub use output::Output;
pub use record::{Flag, Id, Lanes, Record, Value};
pub use rows::Rows;
pub use vec::{Iter, Soa};

#[cfg(any(feature = "glam", feature = "glam033", feature = "nalgebra"))]
pub(crate) use element::same_layout;
pub(crate) use element::{
    Slot, from_each_lane, gather_elements, in_lane, load_elements, load_spaced, store_spaced,
};
pub(crate) use output::{Seal, Target};
pub(crate) use record::{assemble, from_one, splat, to_one, width, zeroed};
pub(crate) use same::Same;
