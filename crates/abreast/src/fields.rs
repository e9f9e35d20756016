//! One value for each number of a record: its numbers, its lanes, or the columns that hold them.
//!
//! This would be `[X; N]` if `N` could be a sum of generic constants. Nested tuples stand in. They
//! also need no loop, so after inlining each field is a variable of its own.

/// A fixed number of `X`, counted from 0.
pub trait Fields<X>: Sized + Send + Sync {
    const LEN: usize;

    /// Makes the fields in order, numbering them from `first`.
    fn make_from(first: usize, make: &mut impl FnMut(usize) -> X) -> Self;

    /// Visits the fields in order, numbering them from `first`.
    fn visit_from<'a>(&'a mut self, first: usize, visit: &mut impl FnMut(usize, &'a mut X))
    where
        X: 'a;

    fn get(&self, field: usize) -> &X;

    fn get_mut(&mut self, field: usize) -> &mut X;

    #[cfg_attr(optimized, inline(always))]
    fn make(mut make: impl FnMut(usize) -> X) -> Self {
        Self::make_from(0, &mut make)
    }

    #[cfg_attr(optimized, inline(always))]
    fn visit<'a>(&'a mut self, mut visit: impl FnMut(usize, &'a mut X))
    where
        X: 'a,
    {
        self.visit_from(0, &mut visit);
    }
}

/// A single field.
#[derive(Clone, Copy, Debug)]
pub struct One<X>(pub X);

impl<X: Send + Sync> Fields<X> for One<X> {
    const LEN: usize = 1;

    #[cfg_attr(optimized, inline(always))]
    fn make_from(first: usize, make: &mut impl FnMut(usize) -> X) -> Self {
        Self(make(first))
    }

    #[cfg_attr(optimized, inline(always))]
    fn visit_from<'a>(&'a mut self, first: usize, visit: &mut impl FnMut(usize, &'a mut X))
    where
        X: 'a,
    {
        visit(first, &mut self.0);
    }

    #[cfg_attr(optimized, inline(always))]
    fn get(&self, _: usize) -> &X {
        &self.0
    }

    #[cfg_attr(optimized, inline(always))]
    fn get_mut(&mut self, _: usize) -> &mut X {
        &mut self.0
    }
}

/// Calls a macro for each size of tuple, with a type name and a position for each member.
macro_rules! for_each_tuple {
    ($macro:ident) => {
        $macro!(A 0);
        $macro!(A 0, B 1);
        $macro!(A 0, B 1, C 2);
        $macro!(A 0, B 1, C 2, D 3);
        $macro!(A 0, B 1, C 2, D 3, E 4);
        $macro!(A 0, B 1, C 2, D 3, E 4, G 5);
        $macro!(A 0, B 1, C 2, D 3, E 4, G 5, H 6);
        $macro!(A 0, B 1, C 2, D 3, E 4, G 5, H 6, I 7);
    };
}

pub(crate) use for_each_tuple;

macro_rules! tuple {
    (@get $get:ident, &$($mut:ident)?; $($part:ident $at:tt),+) => {
        #[cfg_attr(optimized, inline(always))]
        fn $get(&$($mut)? self, field: usize) -> &$($mut)? X {
            let mut end = 0;
            $(
                end += $part::LEN;
                if field < end {
                    return self.$at.$get(field + $part::LEN - end);
                }
            )+
            unreachable!("a record has no such field")
        }
    };
    ($($part:ident $at:tt),+) => {
        impl<X, $($part: Fields<X>),+> Fields<X> for ($($part,)+) {
            const LEN: usize = 0 $(+ $part::LEN)+;

            #[cfg_attr(optimized, inline(always))]
            fn make_from(mut next: usize, make: &mut impl FnMut(usize) -> X) -> Self {
                ($({
                    next += $part::LEN;
                    $part::make_from(next - $part::LEN, make)
                },)+)
            }

            #[cfg_attr(optimized, inline(always))]
            fn visit_from<'a>(&'a mut self, mut next: usize, visit: &mut impl FnMut(usize, &'a mut X)) where X: 'a {
                $(
                    next += $part::LEN;
                    self.$at.visit_from(next - $part::LEN, visit);
                )+
            }

            tuple!(@get get, &; $($part $at),+);
            tuple!(@get get_mut, &mut; $($part $at),+);
        }
    };
}

for_each_tuple!(tuple);
