//! Finds what the CPU has, and runs code that needs it.

#![expect(unsafe_code)]

/// Evaluates an expression of intrinsics over the listed variables, at the level that is named first.
///
/// `Float::splat` has no argument to carry a proof, so this takes none. Its body is checked as safe code.
macro_rules! intrinsics {
    (Sse2 $($rest:tt)+) => { intrinsics!("sse2" $($rest)+) };
    (Avx2 $($rest:tt)+) => { intrinsics!("avx2" $($rest)+) };
    (Avx512 $($rest:tt)+) => { intrinsics!("avx512f,avx512dq" $($rest)+) };
    ($features:literal |$($argument:ident: $type:ty),*| -> $output:ty $body:block) => {{
        #[inline]
        #[target_feature(enable = $features)]
        fn at_level($($argument: $type),*) -> $output { $body }

        #[allow(unsafe_code)]
        // SAFETY: `Sse2` is used only where the build has it. The other levels are used by `Register`s alone, which
        // are private, and are instantiated only in `run`, inside `enter` of their level or of a higher one.
        let output = unsafe { at_level($($argument),*) };
        output
    }};
}

macro_rules! level {
    ($(#[$meta:meta])* $name:ident: $($feature:tt)+) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name(());

        impl $name {
            /// Without `std`, nothing is detected that the program was not compiled for.
            #[inline]
            pub(crate) fn detect() -> Option<Self> {
                #[cfg(feature = "std")]
                static IS_THERE: std::sync::LazyLock<bool> =
                    std::sync::LazyLock::new(|| $(std::is_x86_feature_detected!($feature))&&+);
                #[cfg(not(feature = "std"))]
                static IS_THERE: &bool = &false;

                (cfg!(all($(target_feature = $feature),+)) || *IS_THERE).then_some(Self(()))
            }

            /// Runs `work`, which gets these instructions if it is `#[inline(always)]`.
            #[inline(always)]
            pub(super) fn enter<T>(self, work: impl FnOnce() -> T) -> T {
                #[inline]
                $(#[target_feature(enable = $feature)])+
                fn enabled<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }

                // SAFETY: only `detect` makes `self`, and it found each of these features.
                unsafe { enabled(work) }
            }
        }
    };
}

level! {
    /// Proof that this CPU has AVX2 and the rest of x86-64-v3.
    HasAvx2: "avx2" "bmi1" "bmi2" "f16c" "fma" "lzcnt" "movbe" "popcnt"
}

level! {
    /// Proof that this CPU has AVX-512 as x86-64-v4 defines it.
    HasAvx512: "avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl" "bmi1" "bmi2" "lzcnt" "movbe" "popcnt"
}

#[cfg(test)]
mod tests {
    use core::arch::x86_64::*;

    use super::{HasAvx2, HasAvx512};

    #[test]
    fn each_level_that_is_found_runs_its_instructions() {
        if let Some(cpu) = HasAvx2::detect() {
            let x = -1.0;
            let signs =
                cpu.enter(|| intrinsics!(Avx2 |x: f32| -> i32 { _mm256_movemask_ps(_mm256_set1_ps(x)) }));
            assert_eq!(signs, 0xff);
        }
        if let Some(cpu) = HasAvx512::detect() {
            let x = -1;
            let signs = cpu
                .enter(|| intrinsics!(Avx512 |x: i32| -> u16 { _mm512_movepi32_mask(_mm512_set1_epi32(x)) }));
            assert_eq!((signs, HasAvx2::detect().is_some()), (0xffff, true));
        }
    }
}
