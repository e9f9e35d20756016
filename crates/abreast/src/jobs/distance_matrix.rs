//! The distances between all pairs.

use core::ops::Range;

use crate::batch::share::{InRows, share};
use crate::batch::{self, Input};
use crate::math::PlainVector;
use crate::soa::Soa;
use crate::{Engine, Error};

/// The bytes of one tile's points: half of a first-level cache.
const TILE_BYTES: usize = 16 << 10;

/// Fewer entries than this take less time than waking a thread.
const ENTRIES_FOR_THREADS: usize = 1 << 19;

/// Writes the distance from each of `rows` to each of `columns`, row after row.
///
/// The entry at `row * columns.len() + column` has the bits of [`query::distance`](crate::query::distance).
///
/// ```
/// use abreast::prelude::*;
///
/// let mut matrix = [0.0; 6];
/// jobs::distance_matrix(&[Vec2::ZERO, Vec2::X], &[Vec2::X, -Vec2::X, Vec2::X * 4.0], &mut matrix, Engine::new())?;
/// assert_eq!(matrix, [1.0, 1.0, 4.0, 0.0, 2.0, 3.0]);
/// # Ok::<(), abreast::Error>(())
/// ```
///
/// # Errors
/// [`Error::LengthMismatch`] unless `matrix` has one entry for each pair. It is then unchanged.
pub fn distance_matrix<V: PlainVector>(
    rows: impl Input<V>,
    columns: impl Input<V>,
    matrix: &mut [V::Float],
    engine: Engine,
) -> Result<(), Error> {
    let (rows, columns) = (batch::of(rows).on(engine).to_soa()?, batch::of(columns).on(engine).to_soa()?);
    Error::check_lengths(rows.len().saturating_mul(columns.len()), matrix.len())?;
    if matrix.is_empty() {
        return Ok(());
    }
    let longest = (ENTRIES_FOR_THREADS / columns.len()).max(64);
    let fill = |(range, InRows(matrix, _)): (_, InRows<'_, _>)| fill(&rows, range, &columns, matrix, engine);
    share(engine, (0..rows.len(), InRows(matrix, columns.len())), longest, &fill, &Result::and)
}

fn fill<V: PlainVector>(
    rows: &Soa<V>,
    range: Range<usize>,
    columns: &Soa<V>,
    matrix: &mut [V::Float],
    engine: Engine,
) -> Result<(), Error> {
    let width = columns.len();
    // Each tile of columns stays in the cache while all the rows pass over it.
    let tile_len = TILE_BYTES / size_of::<V>();
    for start in (0..width).step_by(tile_len) {
        let span = start..width.min(start + tile_len);
        let tile = columns.as_columns().narrow(span.clone());
        for (point, row) in range.clone().filter_map(|row| rows.get(row)).zip(matrix.chunks_exact_mut(width))
        {
            batch::distance(point, &tile).on(engine).write(&mut row[span.clone()])?;
        }
    }
    Ok(())
}
