//! Turns adjacent rows into columns, and back, by AVX-512's permutation of two whole registers.

use core::arch::x86_64::__m512i;

use crate::register::Register;

pub(super) trait Permute: Register {
    /// The order in which lane `i` of a result is lane `source(i)` of two registers, set end to end.
    fn order(source: impl Fn(usize) -> usize) -> __m512i;

    fn permute(low: Self, order: __m512i, high: Self) -> Self;
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn load_rows<R: Permute, const N: usize>(rows: &[R::Scalar]) -> [R; N] {
    let (rows, mut registers) = (&rows[..N * R::LANES], [R::zeroed(); N]);
    for at in 0..N {
        registers[at] = R::load(&rows[at * R::LANES..]);
    }
    if const { !N.is_power_of_two() } {
        return collect(registers, const { &orders(R::LANES, true) });
    }
    let (even, odd) = (R::order(|lane| 2 * lane), R::order(|lane| 2 * lane + 1));
    // Each round moves the even numbers to the front, and the odd ones to the back.
    in_rounds(
        registers,
        #[cfg_attr(optimized, inline(always))]
        |registers, at| {
            R::permute(registers[2 * at % N], if at < N / 2 { even } else { odd }, registers[2 * at % N + 1])
        },
    )
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn store_rows<R: Permute, const N: usize>(columns: [R; N], rows: &mut [R::Scalar]) {
    let registers = if const { N.is_power_of_two() } {
        let low = R::order(|lane| lane % 2 * R::LANES + lane / 2);
        let high = R::order(|lane| lane % 2 * R::LANES + (R::LANES + lane) / 2);
        // Each round interleaves the front with the back.
        in_rounds(
            columns,
            #[cfg_attr(optimized, inline(always))]
            |registers, at| {
                R::permute(registers[at / 2], if at % 2 == 0 { low } else { high }, registers[(N + at) / 2])
            },
        )
    } else {
        collect(columns, const { &orders(R::LANES, false) })
    };
    let rows = &mut rows[..N * R::LANES];
    for at in 0..N {
        registers[at].store(&mut rows[at * R::LANES..]);
    }
}

/// Replaces every register, log2 `N` times over.
#[cfg_attr(optimized, inline(always))]
fn in_rounds<R: Permute, const N: usize>(
    mut registers: [R; N],
    next: impl Fn(&[R; N], usize) -> R,
) -> [R; N] {
    for _ in 0..N.ilog2() {
        let before = registers;
        for (at, register) in registers.iter_mut().enumerate() {
            *register = next(&before, at);
        }
    }
    registers
}

/// For each result, the order in which it takes in each register.
type Orders<const N: usize> = [[[u8; 16]; N]; N];

/// The orders that turn rows into columns, or back. Left to the optimiser, they can end up computed in the loop.
const fn orders<const N: usize>(lanes: usize, to_columns: bool) -> Orders<N> {
    let (mut orders, mut step) = ([[[0; 16]; N]; N], 0);
    while step < N * N * lanes {
        let (at, from, lane) = (step / lanes / N, step / lanes % N, step % lanes);
        let number = at * lanes + lane;
        // The lane that is wanted, of all the registers set end to end.
        let source = if to_columns { lane * N + at } else { number % N * lanes + number / N };
        orders[at][from][lane] = match source {
            _ if source / lanes == from => lanes + source % lanes,
            _ if from == 1 => source % lanes,
            _ => lane,
        } as u8;
        step += 1;
    }
    orders
}

#[cfg_attr(optimized, inline(always))]
fn collect<R: Permute, const N: usize>(registers: [R; N], orders: &Orders<N>) -> [R; N] {
    let mut results = [registers[0]; N];
    for at in 0..N {
        for from in 1..N {
            let order = R::order(
                #[cfg_attr(optimized, inline(always))]
                |lane| usize::from(orders[at][from][lane]),
            );
            results[at] = R::permute(results[at], order, registers[from]);
        }
    }
    results
}
