//! Runs tasks on the registers that the CPU was found to have.

use core::arch::x86_64::{__m256, __m256d, __m512, __m512d};

use super::level::{HasAvx2, HasAvx512};
use crate::Task;
use crate::packed::Packed;
use crate::register::Register;

macro_rules! runs {
    ($proof:ident: $($run:ident $scalar:ident $register:ident),+) => {
        impl $proof {$(
            /// Inlined, this would have the whole task compiled again in each unit of code that calls it.
            #[inline(never)]
            pub(crate) fn $run<K: Task<$scalar>>(self, task: K) -> K::Output {
                self.enter(
                    #[inline(always)]
                    || run_aligned::<$register, K>(task),
                )
            }
        )+}
    };
}

runs!(HasAvx2: run_f32 f32 __m256, run_f64 f64 __m256d);
runs!(HasAvx512: run_f32 f32 __m512, run_f64 f64 __m512d);

/// Runs `task` in a frame that is aligned for whole registers.
///
/// Left alone, the compiler spills them to a stack that is aligned to 16 bytes. Whether a spill
/// straddles a cache line or a page is then decided by where the stack happens to start.
#[inline(always)]
fn run_aligned<R: Register, K: Task<R::Scalar>>(task: K) -> K::Output {
    let aligned = core::mem::MaybeUninit::<R>::uninit();
    core::hint::black_box(&aligned);
    task.run::<Packed<R>>()
}
