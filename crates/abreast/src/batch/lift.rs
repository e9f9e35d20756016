//! Makes batches of the functions that answer one element.

/// Lifts functions of the module that is named first to batches of the same name. It is no part of the API.
///
/// A signature is written over `T`, a scalar, or `V`, a plain vector. `= path` names another
/// function as the kernel, and the number is its `Kernel::COST`. `latency_bound` sets `Kernel::LATENCY_BOUND`.
/// The calling crate must set `cfg(optimized)`, as this one's build script does.
#[doc(hidden)]
#[macro_export]
macro_rules! __lift {
    (in $module:ident; $(
        $(#[$meta:meta])* $name:ident<$parameter:ident> $arguments:tt -> $output:ty $(= $function:expr)?,
        cost $cost:literal $(, latency_bound $waits:literal)?;
    )+) => {$(
        $crate::__lift!(@bound $parameter $module [$(#[$meta])*] $name $parameter $arguments $output, ($cost $(, $waits)?), $($function)?);
    )+};
    (@bound T $($rest:tt)*) => { $crate::__lift!(@function Scalar $($rest)*); };
    (@bound V $($rest:tt)*) => { $crate::__lift!(@function PlainVector $($rest)*); };
    (@function $bound:ident $module:ident [$($meta:tt)*] $name:ident $parameter:ident $arguments:tt $output:ty, $cost:tt,) => {
        $crate::__lift!(
            @function $bound $module
            [#[doc = concat!("[`", stringify!($module), "::", stringify!($name), "`] for each element.")] #[doc = ""] $($meta)*]
            $name $parameter $arguments $output, $cost, $module::$name
        );
    };
    (
        @function $bound:ident $module:ident [$($meta:tt)*] $name:ident $parameter:ident ($($argument:ident: $type:ty),+)
        $output:ty, ($cost:literal $(, $waits:literal)?), $function:expr
    ) => {
        $($meta)*
        pub fn $name<$parameter: $crate::math::$bound>(
            $($argument: impl $crate::batch::Input<$type>),+
        ) -> $crate::batch::Lazy<impl $crate::batch::Batch<Item = $output>> {
            struct Lifted;

            impl<$parameter: $crate::math::$bound> $crate::batch::Kernel<($($type,)+)> for Lifted {
                type Output = $output;
                const COST: usize = $cost;
                $(const LATENCY_BOUND: bool = $waits;)?

                #[cfg_attr(optimized, inline(always))]
                fn apply<F: $crate::math::Float>(
                    &self,
                    ($($argument,)+): $crate::soa::Lanes<($($type,)+), F>,
                ) -> $crate::soa::Lanes<$output, F> {
                    $function($($argument),+)
                }
            }

            $crate::batch::map(Lifted, ($($argument,)+))
        }
    };
}
