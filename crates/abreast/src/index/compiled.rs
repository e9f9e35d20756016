//! Compiles a generic function in this crate, for the types that most programs use.
//!
//! A generic function is compiled in each crate that calls it: again after every edit, and in a debug build
//! without the optimiser. Compiling every search here instead would slow every program's first build.

use core::any::Any;

use super::kind::Kind;

/// Defines a function with one type parameter. With the feature `precompiled`, a call for a type that is listed goes
/// to a copy in this crate, and instantiates nothing.
macro_rules! compiled {
    (@tag Scalar $type:ty) => { size_of::<$type>() };
    (@tag $bound:ident $type:ty) => { $crate::index::compiled::tag::<$type>() };
    (
        for [$($common:ty),*]:
        $(#[$meta:meta])*
        $visibility:vis fn $name:ident<$param:ident: $bound:ident>($($argument:ident: $type:ty),* $(,)?) $(-> $output:ty)? $body:block
    ) => {
        $(#[$meta])*
        #[inline]
        $visibility fn $name<$param: $bound>($($argument: $type),*) $(-> $output)? {
            fn generic<$param: $bound>($($argument: $type),*) $(-> $output)? $body

            struct Pointer<$param: $bound>(fn($($type),*) $(-> $output)?);

            let function = $(if const {
                cfg!(feature = "precompiled") && compiled!(@tag $bound $param) == compiled!(@tag $bound $common)
            } {
                #[cfg(feature = "precompiled")]
                static COMPILED: Pointer<$common> = Pointer(generic::<$common>);
                #[cfg(not(feature = "precompiled"))]
                static COMPILED: () = ();
                $crate::index::compiled::same::<Pointer<$param>>(&COMPILED).0
            } else)* {
                Pointer::<$param>(generic::<$param>).0
            };
            function($($argument),*)
        }
    };
}

pub(super) use compiled;

/// A number that differs among kinds. Unlike their `TypeId`s, these can be compared at compile time.
pub(super) const fn tag<K: Kind>() -> usize {
    size_of::<K::Shape>() << 16 | size_of::<K::Point>() << 8 | size_of::<K::Scalar>()
}

#[inline]
pub(super) fn same<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("types with one tag are the same")
}
