//! One implementation of [`Float`] for every kind of SIMD register.
//!
//! A build with debug assertions leaves inlining to the compiler from here down. Without the
//! optimiser every inlined operation takes stack of its own, and a kernel has thousands.

use core::fmt::Debug;
use core::ops::{
    Add, AddAssign, BitAnd, BitOr, BitXor, Div, DivAssign, Mul, MulAssign, Neg, Not, Sub, SubAssign,
};

use crate::{Float, MAX_LANES, Mask, Raw, Real};

/// The instructions that a backend supplies. A comparison sets all the bits of a true lane.
pub(crate) trait Register: bytemuck::Pod + Debug + Send + Sync {
    type Scalar: Real + bytemuck::Pod;
    /// See [`Raw::Twice`].
    type Twice: Register<Scalar = Self::Scalar>;
    const LANES: usize = size_of::<Self>() / size_of::<Self::Scalar>();

    fn splat(value: Self::Scalar) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn div(self, other: Self) -> Self;
    fn sqrt(self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn sub_half_bits(self, other: Self) -> Self;
    fn less(self, other: Self) -> Self;
    fn less_eq(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn select(self, if_true: Self, if_false: Self) -> Self;
    fn sign_bits(self) -> u32;
    fn load(values: &[Self::Scalar]) -> Self;
    fn store(self, values: &mut [Self::Scalar]);

    #[inline(always)]
    fn any(self) -> bool {
        self.sign_bits() != 0
    }

    #[inline(always)]
    fn all(self) -> bool {
        self.sign_bits() == (1 << Self::LANES) - 1
    }

    #[inline(always)]
    fn prefetch(_line: *const i8) {}

    #[inline(always)]
    fn from_fn(mut lane: impl FnMut(usize) -> Self::Scalar) -> Self {
        let mut values = [Self::Scalar::zero(); MAX_LANES];
        for (at, value) in values[..Self::LANES].iter_mut().enumerate() {
            *value = lane(at);
        }
        Self::load(&values)
    }

    #[inline(always)]
    fn lane(self, lane: usize) -> Self::Scalar {
        let mut values = [Self::Scalar::zero(); MAX_LANES];
        self.store(&mut values);
        values[lane % Self::LANES]
    }

    #[inline(always)]
    fn load_rows<const N: usize>(rows: &[Self::Scalar]) -> [Self; N] {
        let rows = &rows[..N * Self::LANES];
        load_by_lane(rows, |lane| lane * N)
    }

    #[inline(always)]
    fn store_rows<const N: usize>(columns: [Self; N], rows: &mut [Self::Scalar]) {
        store_by_lane(columns, &mut rows[..N * Self::LANES], |lane| lane * N);
    }

    #[inline(always)]
    fn load_quads(data: &[Self::Scalar], start: impl Fn(usize) -> usize) -> [Self; 4] {
        load_by_lane(data, start)
    }

    #[inline(always)]
    fn store_quads(columns: [Self; 4], data: &mut [Self::Scalar], start: impl Fn(usize) -> usize) {
        store_by_lane(columns, data, start);
    }
}

/// Transposes one number at a time, and leaves the choice of shuffles to the compiler.
#[inline(always)]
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

#[inline(always)]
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

#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(crate) struct Packed<R>(R);

#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(crate) struct PackedMask<R>(R);

/// Writes methods that forward to the register's, with the inlining that this module describes.
macro_rules! forward {
    ($(fn $name:ident($($argument:tt)*) $(-> $output:ty)? $body:block)*) => {$(
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $name($($argument)*) $(-> $output)? $body
    )*};
}

macro_rules! operator {
    ($type:ident: $($trait:ident $method:ident $instruction:ident $($assign_trait:ident $assign:ident)?),*) => {$(
        impl<R: Register> $trait for $type<R> {
            type Output = Self;
            forward! { fn $method(self, other: Self) -> Self { Self(self.0.$instruction(other.0)) } }
        }
        $(impl<R: Register> $assign_trait for $type<R> {
            forward! { fn $assign(&mut self, other: Self) { self.0 = self.0.$instruction(other.0) } }
        })?
    )*};
}

operator!(Packed: Add add add AddAssign add_assign, Sub sub sub SubAssign sub_assign);
operator!(Packed: Mul mul mul MulAssign mul_assign, Div div div DivAssign div_assign);
operator!(PackedMask: BitAnd bitand and, BitOr bitor or, BitXor bitxor xor);

impl<R: Register> Neg for Packed<R> {
    type Output = Self;
    forward! { fn neg(self) -> Self { self.xor_bits(Self::constant(-0.0)) } }
}

impl<R: Register> Not for PackedMask<R> {
    type Output = Self;
    forward! { fn not(self) -> Self { self ^ Self::splat(true) } }
}

impl<R: Register> crate::mask::Sealed for PackedMask<R> {}

impl<R: Register> Mask for PackedMask<R> {
    forward! {
        fn splat(value: bool) -> Self { Self(R::splat(R::Scalar::from_raw(u64::from(value).wrapping_neg()))) }
        fn bits(self) -> u32 { self.0.sign_bits() }
        fn any(self) -> bool { self.0.any() }
        fn all(self) -> bool { self.0.all() }
    }
}

impl<R: Register> crate::raw::Sealed for Packed<R> {}

impl<R: Register> Raw<R::Scalar> for Packed<R> {
    type Twice = Packed<R::Twice>;

    forward! {
        fn and_bits(self, other: Self) -> Self { Self(self.0.and(other.0)) }
        fn or_bits(self, other: Self) -> Self { Self(self.0.or(other.0)) }
        fn xor_bits(self, other: Self) -> Self { Self(self.0.xor(other.0)) }
        fn sub_half_bits(self, other: Self) -> Self { Self(self.0.sub_half_bits(other.0)) }
        fn load_quads(data: &[R::Scalar], start: impl Fn(usize) -> usize) -> [Self; 4] {
            let [a, b, c, d] = R::load_quads(data, start);
            [Self(a), Self(b), Self(c), Self(d)]
        }
        fn store_quads(columns: [Self; 4], data: &mut [R::Scalar], start: impl Fn(usize) -> usize) {
            let [a, b, c, d] = columns;
            R::store_quads([a.0, b.0, c.0, d.0], data, start);
        }
    }

    #[inline(always)]
    fn prefetch<X>(value: &X) {
        // The value may start late in its first cache line.
        let last = size_of::<X>().saturating_sub(align_of::<X>());
        for line in 0..=last.div_ceil(64) {
            R::prefetch(core::ptr::from_ref(value).cast::<i8>().wrapping_add(last.min(64 * line)));
        }
    }

    #[inline(always)]
    fn load_rows<const N: usize>(rows: &[R::Scalar]) -> [Self; N] {
        let mut columns = [Self(R::zeroed()); N];
        for (column, register) in columns.iter_mut().zip(&R::load_rows::<N>(rows)) {
            column.0 = *register;
        }
        columns
    }

    #[inline(always)]
    fn store_rows<const N: usize>(columns: [Self; N], rows: &mut [R::Scalar]) {
        let mut registers = [R::zeroed(); N];
        for (register, column) in registers.iter_mut().zip(&columns) {
            *register = column.0;
        }
        R::store_rows(registers, rows);
    }
}

impl<R: Register> Float for Packed<R> {
    type Scalar = R::Scalar;
    type Mask = PackedMask<R>;
    const LANES: usize = R::LANES;

    forward! {
        fn splat(value: R::Scalar) -> Self { Self(R::splat(value)) }
        fn constant(value: f64) -> Self { Self::splat(R::Scalar::from_f64(value)) }
        fn from_fn(lane: impl FnMut(usize) -> R::Scalar) -> Self { Self(R::from_fn(lane)) }
        fn load(values: &[R::Scalar]) -> Self { Self(R::load(values)) }
        fn store(self, values: &mut [R::Scalar]) { self.0.store(values) }
        fn lane(self, lane: usize) -> R::Scalar { self.0.lane(lane) }
        fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self { Self(mask.0.select(if_true.0, if_false.0)) }
        fn less(self, other: Self) -> Self::Mask { PackedMask(self.0.less(other.0)) }
        fn less_eq(self, other: Self) -> Self::Mask { PackedMask(self.0.less_eq(other.0)) }
        fn equals(self, other: Self) -> Self::Mask { PackedMask(self.0.equals(other.0)) }
        fn min(self, other: Self) -> Self { Self(self.0.min(other.0)) }
        fn max(self, other: Self) -> Self { Self(self.0.max(other.0)) }
        fn sqrt(self) -> Self { Self(self.0.sqrt()) }
    }
}

/// Implements `load` and `store` for a register that casts to an array.
macro_rules! load_and_store {
    () => {
        #[inline(always)]
        fn load(values: &[Self::Scalar]) -> Self {
            bytemuck::must_cast::<[_; <Self as Register>::LANES], _>(
                *values.first_chunk().expect("a value for each lane"),
            )
        }

        #[inline(always)]
        fn store(self, values: &mut [Self::Scalar]) {
            *values.first_chunk_mut::<{ <Self as Register>::LANES }>().expect("room for each lane") =
                bytemuck::must_cast(self);
        }
    };
}

/// Writes [`Register`] methods as one expression each.
macro_rules! instructions {
    ($($name:ident($this:ident $(, $argument:ident)*) => $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: Self)*) -> Self {
            let $this = self;
            $body
        }
    )*};
}

pub(crate) use {instructions, load_and_store};
