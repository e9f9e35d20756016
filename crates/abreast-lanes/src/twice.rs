//! Two registers that act as one.
//!
//! A CPU looks only so far ahead. While it waits on a long chain of operations, it does not see the next
//! packet's. With the instructions of two packets in turn, it works on both chains at once.

use crate::packed::Register;

/// Writes methods that do the same to both registers.
macro_rules! on_both {
    ($($name:ident($($argument:ident),*);)*) => {$(
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $name(self $(, $argument: Self)*) -> Self {
            [self[0].$name($($argument[0]),*), self[1].$name($($argument[1]),*)]
        }
    )*};
}

impl<R: Register> Register for [R; 2] {
    type Scalar = R::Scalar;
    type Twice = Self;

    on_both! {
        add(other); sub(other); mul(other); div(other); sqrt(); min(other); max(other);
        and(other); or(other); xor(other); sub_half_bits(other);
        less(other); less_eq(other); equals(other); select(if_true, if_false);
    }

    #[inline(always)]
    fn splat(value: R::Scalar) -> Self {
        [R::splat(value); 2]
    }

    #[inline(always)]
    fn sign_bits(self) -> u32 {
        self[0].sign_bits() | self[1].sign_bits() << R::LANES
    }

    #[inline(always)]
    fn any(self) -> bool {
        self[0].or(self[1]).any()
    }

    #[inline(always)]
    fn all(self) -> bool {
        self[0].and(self[1]).all()
    }

    #[inline(always)]
    fn load(values: &[R::Scalar]) -> Self {
        let (first, second) = values[..Self::LANES].split_at(R::LANES);
        [R::load(first), R::load(second)]
    }

    #[inline(always)]
    fn store(self, values: &mut [R::Scalar]) {
        let (first, second) = values[..Self::LANES].split_at_mut(R::LANES);
        self[0].store(first);
        self[1].store(second);
    }

    #[inline(always)]
    fn load_rows<const N: usize>(rows: &[R::Scalar]) -> [Self; N] {
        let (first, second) = rows[..N * Self::LANES].split_at(N * R::LANES);
        zip(R::load_rows(first), R::load_rows(second))
    }

    #[inline(always)]
    fn store_rows<const N: usize>(columns: [Self; N], rows: &mut [R::Scalar]) {
        let (first, second) = rows[..N * Self::LANES].split_at_mut(N * R::LANES);
        R::store_rows(halves(&columns, 0), first);
        R::store_rows(halves(&columns, 1), second);
    }

    #[inline(always)]
    fn load_quads(data: &[R::Scalar], start: impl Fn(usize) -> usize) -> [Self; 4] {
        zip(R::load_quads(data, from(0, &start)), R::load_quads(data, from(R::LANES, &start)))
    }

    #[inline(always)]
    fn store_quads(columns: [Self; 4], data: &mut [R::Scalar], start: impl Fn(usize) -> usize) {
        R::store_quads(halves(&columns, 0), data, from(0, &start));
        R::store_quads(halves(&columns, 1), data, from(R::LANES, &start));
    }
}

/// `start`, with the lanes counted from `first`.
#[inline(always)]
fn from(first: usize, start: &impl Fn(usize) -> usize) -> impl Fn(usize) -> usize {
    #[inline(always)]
    move |lane| start(first + lane)
}

#[inline(always)]
fn zip<R: Register, const N: usize>(first: [R; N], second: [R; N]) -> [[R; 2]; N] {
    let mut columns = [[R::zeroed(); 2]; N];
    for at in 0..N {
        columns[at] = [first[at], second[at]];
    }
    columns
}

#[inline(always)]
fn halves<R: Register, const N: usize>(columns: &[[R; 2]; N], half: usize) -> [R; N] {
    let mut halves = [R::zeroed(); N];
    for at in 0..N {
        halves[at] = columns[at][half];
    }
    halves
}
