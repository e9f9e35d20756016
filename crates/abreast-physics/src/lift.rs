//! Makes batches of kernels.

/// Gives each function of the parent module, which is named first, a namesake for batches.
///
/// The number is its [`Kernel::COST`](abreast::batch::Kernel::COST).
macro_rules! lift {
    ($parent:ident: $($name:ident($($argument:ident: $type:ty),+) -> $output:ty, cost $cost:literal;)+) => {$(
        #[doc = concat!("[`", stringify!($parent), "::", stringify!($name), "`](super::", stringify!($name), ") for each pair.")]
        pub fn $name<V: PlainVector>(
            $($argument: impl Input<$type>),+
        ) -> Lazy<impl Batch<Item = $output>> {
            struct Lifted;

            impl<V: PlainVector> Kernel<($($type,)+)> for Lifted {
                type Output = $output;
                const COST: usize = $cost;

                #[inline(always)]
                fn apply<F: Float>(&self, ($($argument,)+): Lanes<($($type,)+), F>) -> Lanes<$output, F> {
                    super::$name($($argument),+)
                }
            }

            map(Lifted, ($($argument,)+))
        }
    )+};
}

pub(crate) use lift;
