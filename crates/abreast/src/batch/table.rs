//! Results with their type erased, for a front that picks its queries at run time.

use core::marker::PhantomData;
use core::ops::Range;

use abreast_lanes::{Backend, NARROW_LANES, Task, dispatch_narrow};

use super::driver::{Packet, Packets, reader};
use super::source::{Number, Plan};
use super::{Batch, Engine};
use crate::Error;
use crate::fields::Fields;
use crate::math::Float;
use crate::soa::{Record, width};

/// Rows of numbers: the fields of a record, in order.
pub trait Table<T>: Sync {
    /// How many numbers a row has.
    fn width(&self) -> usize;

    /// Computes `rows` on the calling thread. Field `i` goes to `columns[i * stride..]`.
    fn read(&self, rows: Range<usize>, columns: &mut [T], stride: usize);
}

/// Checks `batch` and runs its searches. Its kernels are compiled for the narrow lane types alone.
///
/// # Errors
/// Those of the batch's inputs.
pub fn table<B: Batch>(mut batch: B, engine: Engine) -> Result<impl Table<Number<B>>, Error> {
    batch.prepare(Plan::new(engine))?;
    Ok(Prepared { batch, backend: engine.backend() })
}

/// The table whose rows `record` gives.
pub fn table_from_fn<R: Record>(record: impl Fn(usize) -> R::Plain + Sync) -> impl Table<R::Scalar> {
    FromFn::<R, _>(record, PhantomData)
}

struct Prepared<B> {
    batch: B,
    backend: Backend,
}

impl<B: Batch> Table<Number<B>> for Prepared<B> {
    fn width(&self) -> usize {
        width::<B::Item>()
    }

    fn read(&self, rows: Range<usize>, columns: &mut [Number<B>], stride: usize) {
        let backend = if rows.len() < NARROW_LANES { Backend::Scalar } else { self.backend };
        dispatch_narrow(backend, Read { batch: &self.batch, rows, columns, stride });
    }
}

struct Read<'a, B: Batch> {
    batch: &'a B,
    rows: Range<usize>,
    columns: &'a mut [Number<B>],
    stride: usize,
}

impl<B: Batch> Task<Number<B>> for Read<'_, B> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = Number<B>>>(self) {
        let packets = Packets::new::<F>(self.rows.len());
        let read = reader::<B, F>(self.batch, self.rows);
        for Packet { at, .. } in packets {
            B::Item::split::<F>(read(at)).visit(
                #[cfg_attr(optimized, inline(always))]
                |field, lanes| lanes.store(&mut self.columns[field * self.stride + at..]),
            );
        }
    }
}

struct FromFn<R, G>(G, PhantomData<R>);

impl<R: Record, G: Fn(usize) -> R::Plain + Sync> Table<R::Scalar> for FromFn<R, G> {
    fn width(&self) -> usize {
        width::<R>()
    }

    fn read(&self, rows: Range<usize>, columns: &mut [R::Scalar], stride: usize) {
        for (at, row) in rows.enumerate() {
            R::to_fields(self.0(row)).visit(|field, number| columns[field * stride + at] = *number);
        }
    }
}
