//! Two registers that act as one.
//!
//! A CPU looks only so far ahead. While it waits on a long chain of operations, it does not see the next
//! packet's. With the instructions of two packets in turn, it works on both chains at once.

use crate::register::{Bitwise, MaskRegister, Register};

/// Writes methods that do the same to both registers. They give the type that is named first.
macro_rules! on_both {
    ($output:ty: $($name:ident($($argument:ident),*);)*) => {$(
        #[cfg_attr(any(debug_assertions, not(optimized)), inline)]
        #[cfg_attr(all(optimized, not(debug_assertions)), inline(always))]
        fn $name(self $(, $argument: Self)*) -> $output {
            [self[0].$name($($argument[0]),*), self[1].$name($($argument[1]),*)]
        }
    )*};
}

impl<B: Bitwise> Bitwise for [B; 2] {
    on_both! { Self: and(other); or(other); xor(other); }
}

impl<M: MaskRegister> MaskRegister for [M; 2] {
    const WIDTH: usize = 2 * M::WIDTH;

    #[cfg_attr(optimized, inline(always))]
    fn filled(value: bool) -> Self {
        [M::filled(value); 2]
    }

    #[cfg_attr(optimized, inline(always))]
    fn bits(self) -> u32 {
        self[0].bits() | self[1].bits() << M::WIDTH
    }

    #[cfg_attr(optimized, inline(always))]
    fn any(self) -> bool {
        self[0].or(self[1]).any()
    }

    #[cfg_attr(optimized, inline(always))]
    fn all(self) -> bool {
        self[0].and(self[1]).all()
    }
}

impl<R: Register> Register for [R; 2] {
    type Scalar = R::Scalar;
    type Mask = [R::Mask; 2];
    type Twice = Self;
    type Narrow = R::Narrow;

    on_both! { Self: add(other); sub(other); mul(other); div(other); sqrt(); min(other); max(other); sub_half_bits(other); }
    on_both! { Self::Mask: less(other); less_eq(other); equals(other); }

    #[cfg_attr(any(debug_assertions, not(optimized)), inline)]
    #[cfg_attr(all(optimized, not(debug_assertions)), inline(always))]
    fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self {
        [R::select(mask[0], if_true[0], if_false[0]), R::select(mask[1], if_true[1], if_false[1])]
    }

    #[cfg_attr(optimized, inline(always))]
    fn splat(value: R::Scalar) -> Self {
        [R::splat(value); 2]
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(values: &[R::Scalar]) -> Self {
        let (first, second) = values[..Self::LANES].split_at(R::LANES);
        [R::load(first), R::load(second)]
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, values: &mut [R::Scalar]) {
        let (first, second) = values[..Self::LANES].split_at_mut(R::LANES);
        self[0].store(first);
        self[1].store(second);
    }

    #[cfg_attr(optimized, inline(always))]
    fn load_rows<const N: usize>(rows: &[R::Scalar]) -> [Self; N] {
        let (first, second) = rows[..N * Self::LANES].split_at(N * R::LANES);
        zip(R::load_rows(first), R::load_rows(second))
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_rows<const N: usize>(columns: [Self; N], rows: &mut [R::Scalar]) {
        let (first, second) = rows[..N * Self::LANES].split_at_mut(N * R::LANES);
        R::store_rows(halves(&columns, 0), first);
        R::store_rows(halves(&columns, 1), second);
    }

    #[cfg_attr(optimized, inline(always))]
    fn load_quads(data: &[R::Scalar], start: impl Fn(usize) -> usize) -> [Self; 4] {
        zip(R::load_quads(data, from(0, &start)), R::load_quads(data, from(R::LANES, &start)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_quads(columns: [Self; 4], data: &mut [R::Scalar], start: impl Fn(usize) -> usize) {
        R::store_quads(halves(&columns, 0), data, from(0, &start));
        R::store_quads(halves(&columns, 1), data, from(R::LANES, &start));
    }
}

/// `start`, with the lanes counted from `first`.
#[cfg_attr(optimized, inline(always))]
fn from(first: usize, start: &impl Fn(usize) -> usize) -> impl Fn(usize) -> usize {
    #[cfg_attr(optimized, inline(always))]
    move |lane| start(first + lane)
}

#[cfg_attr(optimized, inline(always))]
fn zip<R: Register, const N: usize>(first: [R; N], second: [R; N]) -> [[R; 2]; N] {
    let mut columns = [[R::zeroed(); 2]; N];
    for at in 0..N {
        columns[at] = [first[at], second[at]];
    }
    columns
}

#[cfg_attr(optimized, inline(always))]
fn halves<R: Register, const N: usize>(columns: &[[R; 2]; N], half: usize) -> [R; N] {
    let mut halves = [R::zeroed(); N];
    for at in 0..N {
        halves[at] = columns[at][half];
    }
    halves
}
