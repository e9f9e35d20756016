//! What a backend supplies: a register of numbers, and one of masks.

use core::fmt::Debug;

use crate::bits::POSITIONS;
use crate::{Float, MAX_LANES, Real};

/// What numbers and masks have in common.
pub(crate) trait Bitwise: Copy + Debug + Send + Sync + 'static {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
}

/// A truth value for each lane: all the bits of a lane in a vector, or one bit of a mask register.
pub(crate) trait MaskRegister: Bitwise {
    const WIDTH: usize;

    fn filled(value: bool) -> Self;
    fn bits(self) -> u32;

    #[cfg_attr(optimized, inline(always))]
    fn any(self) -> bool {
        self.bits() != 0
    }

    #[cfg_attr(optimized, inline(always))]
    fn all(self) -> bool {
        self.bits() == (1 << Self::WIDTH) - 1
    }
}

/// The instructions that a backend supplies.
pub(crate) trait Register: Bitwise + bytemuck::Pod {
    type Scalar: Real + bytemuck::Pod;
    type Mask: MaskRegister;
    /// See [`Raw::Twice`].
    type Twice: Register<Scalar = Self::Scalar>;
    /// See [`Raw::Narrow`].
    type Narrow: Register<Scalar = Self::Scalar>;
    const LANES: usize = size_of::<Self>() / size_of::<Self::Scalar>();

    fn splat(value: Self::Scalar) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn div(self, other: Self) -> Self;
    fn sqrt(self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn sub_half_bits(self, other: Self) -> Self;
    fn less(self, other: Self) -> Self::Mask;
    fn less_eq(self, other: Self) -> Self::Mask;
    fn equals(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;
    fn load(values: &[Self::Scalar]) -> Self;
    fn store(self, values: &mut [Self::Scalar]);

    #[cfg_attr(optimized, inline(always))]
    fn prefetch(_line: *const i8) {}

    #[cfg_attr(optimized, inline(always))]
    fn from_fn(mut lane: impl FnMut(usize) -> Self::Scalar) -> Self {
        let mut values = [Self::Scalar::zero(); MAX_LANES];
        for (at, value) in values[..Self::LANES].iter_mut().enumerate() {
            *value = lane(at);
        }
        Self::load(&values)
    }

    #[cfg_attr(optimized, inline(always))]
    fn lane(self, lane: usize) -> Self::Scalar {
        let mut values = [Self::Scalar::zero(); MAX_LANES];
        self.store(&mut values);
        values[lane % Self::LANES]
    }

    #[cfg_attr(optimized, inline(always))]
    fn list_lanes(bits: u16, first: u32, list: &mut [u32]) {
        let mut filled = 0;
        for (start, &byte) in [0, 8].into_iter().zip(&bits.to_le_bytes()[..Self::LANES.div_ceil(8)]) {
            // A branch on each bit would be mispredicted. So write them all, and keep what counts.
            for (index, lane) in
                list[filled..][..Self::LANES.min(8)].iter_mut().zip(POSITIONS[usize::from(byte)])
            {
                *index = first.wrapping_add(start + lane);
            }
            filled += byte.count_ones() as usize;
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn load_rows<const N: usize>(rows: &[Self::Scalar]) -> [Self; N] {
        let rows = &rows[..N * Self::LANES];
        load_by_lane(rows, |lane| lane * N)
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_rows<const N: usize>(columns: [Self; N], rows: &mut [Self::Scalar]) {
        store_by_lane(columns, &mut rows[..N * Self::LANES], |lane| lane * N);
    }

    #[cfg_attr(optimized, inline(always))]
    fn load_quads(data: &[Self::Scalar], start: impl Fn(usize) -> usize) -> [Self; 4] {
        load_by_lane(data, start)
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_quads(columns: [Self; 4], data: &mut [Self::Scalar], start: impl Fn(usize) -> usize) {
        store_by_lane(columns, data, start);
    }
}

/// Transposes one number at a time, and leaves the choice of shuffles to the compiler.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn load_by_lane<R: Register, const N: usize>(
    data: &[R::Scalar],
    start: impl Fn(usize) -> usize,
) -> [R; N] {
    let mut values = [[R::Scalar::zero(); MAX_LANES]; N];
    for lane in 0..R::LANES {
        for (column, value) in values.iter_mut().zip(&data[start(lane)..][..N]) {
            column[lane] = *value;
        }
    }
    let mut columns = [R::zeroed(); N];
    for (column, values) in columns.iter_mut().zip(&values) {
        *column = R::load(values);
    }
    columns
}

#[cfg_attr(optimized, inline(always))]
pub(crate) fn store_by_lane<R: Register, const N: usize>(
    columns: [R; N],
    data: &mut [R::Scalar],
    start: impl Fn(usize) -> usize,
) {
    for lane in 0..R::LANES {
        for (value, column) in data[start(lane)..][..N].iter_mut().zip(&columns) {
            *value = column.lane(lane);
        }
    }
}

/// Implements `load` and `store` for a register that casts to an array.
macro_rules! load_and_store {
    () => {
        #[cfg_attr(optimized, inline(always))]
        fn load(values: &[Self::Scalar]) -> Self {
            bytemuck::must_cast::<[_; <Self as Register>::LANES], _>(
                *values.first_chunk().expect("a value for each lane"),
            )
        }

        #[cfg_attr(optimized, inline(always))]
        fn store(self, values: &mut [Self::Scalar]) {
            *values.first_chunk_mut::<{ <Self as Register>::LANES }>().expect("room for each lane") =
                bytemuck::must_cast(self);
        }
    };
}

/// Writes methods of a register as one expression each. They give the type that is named first.
macro_rules! instructions {
    ($output:ty: $($name:ident($this:ident $(, $argument:ident)*) => $body:expr;)*) => {$(
        #[cfg_attr(optimized, inline(always))]
        fn $name(self $(, $argument: Self)*) -> $output {
            let $this = self;
            $body
        }
    )*};
}

pub(crate) use {instructions, load_and_store};
