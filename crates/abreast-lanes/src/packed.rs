//! One implementation of [`Float`] for every kind of SIMD register.
//!
//! A build with debug assertions leaves inlining to the compiler from here down, even if this crate is optimised:
//! the caller's, where kernels are compiled, may not be. There every inlined operation would take stack of
//! its own, and a kernel has thousands. These functions are so small that an optimiser inlines them unasked.

use core::ops::{
    Add, AddAssign, BitAnd, BitOr, BitXor, Div, DivAssign, Mul, MulAssign, Neg, Not, Sub, SubAssign,
};

use crate::register::{MaskRegister, Register};
use crate::{Float, MAX_LANES, Mask, Raw, Real, trig};

#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(crate) struct Packed<R>(R);

#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(crate) struct PackedMask<M>(M);

/// Writes methods that forward to the register's, with the inlining that this module describes.
macro_rules! forward {
    ($(fn $name:ident($($argument:tt)*) $(-> $output:ty)? $body:block)*) => {$(
        #[cfg_attr(any(debug_assertions, not(optimized)), inline)]
        #[cfg_attr(all(optimized, not(debug_assertions)), inline(always))]
        fn $name($($argument)*) $(-> $output)? $body
    )*};
}

macro_rules! operator {
    ($type:ident of $register:ident: $($trait:ident $method:ident $instruction:ident $($assign_trait:ident $assign:ident)?),*) => {$(
        impl<R: $register> $trait for $type<R> {
            type Output = Self;
            forward! { fn $method(self, other: Self) -> Self { Self(self.0.$instruction(other.0)) } }
        }
        $(impl<R: $register> $assign_trait for $type<R> {
            forward! { fn $assign(&mut self, other: Self) { self.0 = self.0.$instruction(other.0) } }
        })?
    )*};
}

operator!(Packed of Register: Add add add AddAssign add_assign, Sub sub sub SubAssign sub_assign);
operator!(Packed of Register: Mul mul mul MulAssign mul_assign, Div div div DivAssign div_assign);
operator!(PackedMask of MaskRegister: BitAnd bitand and, BitOr bitor or, BitXor bitxor xor);

impl<R: Register> Neg for Packed<R> {
    type Output = Self;
    forward! { fn neg(self) -> Self { self.xor_bits(Self::constant(-0.0)) } }
}

impl<M: MaskRegister> Not for PackedMask<M> {
    type Output = Self;
    forward! { fn not(self) -> Self { self ^ Self::splat(true) } }
}

impl<M: MaskRegister> crate::mask::Sealed for PackedMask<M> {}

impl<M: MaskRegister> Mask for PackedMask<M> {
    forward! {
        fn splat(value: bool) -> Self { Self(M::filled(value)) }
        fn bits(self) -> u32 { self.0.bits() }
        fn any(self) -> bool { self.0.any() }
        fn all(self) -> bool { self.0.all() }
    }
}

impl<R: Register> crate::float::Sealed for Packed<R> {}

impl<R: Register> Raw<R::Scalar> for Packed<R> {
    type Twice = Packed<R::Twice>;
    type Narrow = Packed<R::Narrow>;

    forward! {
        fn and_bits(self, other: Self) -> Self { Self(self.0.and(other.0)) }
        fn or_bits(self, other: Self) -> Self { Self(self.0.or(other.0)) }
        fn xor_bits(self, other: Self) -> Self { Self(self.0.xor(other.0)) }
        fn sub_half_bits(self, other: Self) -> Self { Self(self.0.sub_half_bits(other.0)) }
        fn list_lanes(bits: u16, first: u32, list: &mut [u32]) { R::list_lanes(bits, first, list); }
        fn load_quads(data: &[R::Scalar], start: impl Fn(usize) -> usize) -> [Self; 4] {
            let [a, b, c, d] = R::load_quads(data, start);
            [Self(a), Self(b), Self(c), Self(d)]
        }
        fn store_quads(columns: [Self; 4], data: &mut [R::Scalar], start: impl Fn(usize) -> usize) {
            let [a, b, c, d] = columns;
            R::store_quads([a.0, b.0, c.0, d.0], data, start);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn prefetch<X>(value: &X) {
        // An index's leaves and discs are aligned to half a cache line, so they can reach into one more.
        let last = size_of::<X>().saturating_sub(align_of::<X>());
        for line in 0..=last.div_ceil(64) {
            R::prefetch(core::ptr::from_ref(value).cast::<i8>().wrapping_add(last.min(64 * line)));
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn load_rows<const N: usize>(rows: &[R::Scalar]) -> [Self; N] {
        let mut columns = [Self(R::zeroed()); N];
        for (column, register) in columns.iter_mut().zip(&R::load_rows::<N>(rows)) {
            column.0 = *register;
        }
        columns
    }

    #[cfg_attr(optimized, inline(always))]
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
    type Mask = PackedMask<R::Mask>;
    const LANES: usize = {
        assert!(R::LANES <= MAX_LANES && R::LANES == R::Mask::WIDTH);
        R::LANES
    };

    forward! {
        fn splat(value: R::Scalar) -> Self { Self(R::splat(value)) }
        fn constant(value: f64) -> Self { Self::splat(R::Scalar::from_f64(value)) }
        fn from_fn(lane: impl FnMut(usize) -> R::Scalar) -> Self { Self(R::from_fn(lane)) }
        fn load(values: &[R::Scalar]) -> Self { Self(R::load(values)) }
        fn store(self, values: &mut [R::Scalar]) { self.0.store(values) }
        fn lane(self, lane: usize) -> R::Scalar { self.0.lane(lane) }
        fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self { Self(R::select(mask.0, if_true.0, if_false.0)) }
        fn less(self, other: Self) -> Self::Mask { PackedMask(self.0.less(other.0)) }
        fn less_eq(self, other: Self) -> Self::Mask { PackedMask(self.0.less_eq(other.0)) }
        fn equals(self, other: Self) -> Self::Mask { PackedMask(self.0.equals(other.0)) }
        fn min(self, other: Self) -> Self { Self(self.0.min(other.0)) }
        fn max(self, other: Self) -> Self { Self(self.0.max(other.0)) }
        fn sqrt(self) -> Self { Self(self.0.sqrt()) }
    }

    trig::methods!();
}
