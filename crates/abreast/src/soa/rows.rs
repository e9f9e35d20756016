//! Records that lie one after another in a flat slice of numbers.

use super::record::{assemble, width};
use super::{Record, Value};
use crate::Error;
use crate::fields::Fields;
use crate::math::Float;

/// A flat slice of numbers read as records, row after row: an `n` by 3 array from NumPy as `Vec3`.
///
/// ```
/// use abreast::prelude::*;
///
/// let flat = [1.0, 1.0, 0.0, 2.0, 2.0, 0.0];
/// let bounced = batch::reflect(Rows::<Vec3>::new(&flat)?, Vec3::Y).to_vec()?;
/// assert_eq!(bounced[1], Vec3::new(2.0, -2.0, 0.0));
/// # Ok::<(), abreast::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a, R: Record> {
    numbers: &'a [R::Scalar],
}

impl<'a, R: Value> Rows<'a, R> {
    /// Reads `numbers` as rows, each with the fields of `R` in order.
    ///
    /// # Errors
    /// [`Error::PartialRow`] if some numbers are left over.
    pub fn new(numbers: &'a [R::Scalar]) -> Result<Self, Error> {
        let (len, row) = (numbers.len(), width::<R>());
        if len.is_multiple_of(row) { Ok(Self { numbers }) } else { Err(Error::PartialRow { len, row }) }
    }

    pub(crate) fn len(self) -> usize {
        self.numbers.len() / width::<R>()
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn load<F: Float<Scalar = R::Scalar>>(self, at: usize) -> R::Lanes<F> {
        load_rows::<R, F>(&self.numbers[at * width::<R>()..][..F::LANES * width::<R>()], width::<R>())
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn gather<F: Float<Scalar = R::Scalar>>(self, indices: &[u32]) -> R::Lanes<F> {
        if width::<R>() >= 4 {
            return gather_rows::<R, F>(self.numbers, width::<R>(), indices);
        }
        assemble::<R, F>(
            #[cfg_attr(optimized, inline(always))]
            |field| {
                F::from_fn(
                    #[cfg_attr(optimized, inline(always))]
                    |lane| self.numbers[indices[lane] as usize * width::<R>() + field],
                )
            },
        )
    }
}

/// Reads a row for each lane. The rows start `stride` numbers apart.
#[cfg_attr(optimized, inline(always))]
pub(super) fn load_rows<R: Record, F: Float<Scalar = R::Scalar>>(
    numbers: &[R::Scalar],
    stride: usize,
) -> R::Lanes<F> {
    match stride {
        1 => assemble::<R, F>(
            #[cfg_attr(optimized, inline(always))]
            |_| F::load(numbers),
        ),
        2 => from_array::<R, F, 2>(F::load_rows(numbers)),
        3 => from_array::<R, F, 3>(F::load_rows(numbers)),
        4 if const { width::<R>() <= 4 } => from_array::<R, F, 4>(F::load_rows(numbers)),
        _ => load_by_quads::<R, F>(
            numbers,
            stride,
            #[cfg_attr(optimized, inline(always))]
            |lane| lane * stride,
        ),
    }
}

/// Reads the row that each lane's index names. Rows have at least four numbers.
#[cfg_attr(optimized, inline(always))]
pub(super) fn gather_rows<R: Record, F: Float<Scalar = R::Scalar>>(
    numbers: &[R::Scalar],
    stride: usize,
    indices: &[u32],
) -> R::Lanes<F> {
    let indices = &indices[..F::LANES];
    load_by_quads::<R, F>(
        numbers,
        stride,
        #[cfg_attr(optimized, inline(always))]
        |lane| indices[lane] as usize * stride,
    )
}

#[cfg_attr(optimized, inline(always))]
fn from_array<R: Record, F: Float, const N: usize>(fields: [F; N]) -> R::Lanes<F> {
    assemble::<R, F>(
        #[cfg_attr(optimized, inline(always))]
        |field| fields[field],
    )
}

/// Where the four numbers around a field start. The last four of a row overlap the ones before.
#[cfg_attr(optimized, inline(always))]
fn quad_start(field: usize, stride: usize) -> usize {
    (field & !3).min(stride - 4)
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn load_by_quads<R: Record, F: Float<Scalar = R::Scalar>>(
    numbers: &[R::Scalar],
    stride: usize,
    row_start: impl Fn(usize) -> usize,
) -> R::Lanes<F> {
    let mut quad = [F::zero(); 4];
    assemble::<R, F>(
        #[cfg_attr(optimized, inline(always))]
        |field| {
            let first = quad_start(field, stride);
            if field % 4 == 0 {
                quad = F::load_quads(
                    numbers,
                    #[cfg_attr(optimized, inline(always))]
                    |lane| row_start(lane) + first,
                );
            }
            quad[field - first]
        },
    )
}

/// Writes a row for each lane. Where rows are longer than the record, its last field pads them.
#[cfg_attr(optimized, inline(always))]
pub(super) fn store_rows<R: Record, F: Float<Scalar = R::Scalar>>(
    fields: &R::Fields<F>,
    numbers: &mut [R::Scalar],
    stride: usize,
) {
    match stride {
        1 => fields.get(0).store(numbers),
        2 => F::store_rows([padded(fields, 0), padded(fields, 1)], numbers),
        3 => F::store_rows([padded(fields, 0), padded(fields, 1), padded(fields, 2)], numbers),
        4 if const { width::<R>() <= 4 } => F::store_rows(quad(fields, 0), numbers),
        _ => store_by_quads::<R, F>(
            fields,
            numbers,
            stride,
            #[cfg_attr(optimized, inline(always))]
            |lane| lane * stride,
        ),
    }
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn store_by_quads<R: Record, F: Float<Scalar = R::Scalar>>(
    fields: &R::Fields<F>,
    numbers: &mut [R::Scalar],
    stride: usize,
    row_start: impl Fn(usize) -> usize,
) {
    let _: R::Fields<()> = Fields::make(
        #[cfg_attr(optimized, inline(always))]
        |field| {
            if field % 4 == 0 {
                let at = quad_start(field, stride);
                F::store_quads(
                    quad(fields, at),
                    numbers,
                    #[cfg_attr(optimized, inline(always))]
                    |lane| row_start(lane) + at,
                );
            }
        },
    );
}

#[cfg_attr(optimized, inline(always))]
fn padded<F: Float, L: Fields<F>>(fields: &L, field: usize) -> F {
    *fields.get(field.min(L::LEN - 1))
}

#[cfg_attr(optimized, inline(always))]
fn quad<F: Float>(fields: &impl Fields<F>, at: usize) -> [F; 4] {
    [padded(fields, at), padded(fields, at + 1), padded(fields, at + 2), padded(fields, at + 3)]
}
