//! Type equality as a trait, for the sake of error messages.
//!
//! The compiler has fixed words for an associated type that differs. But of two bounds that fail together,
//! it reports only the one that implies the other. So a trait with a message of its own has the equality as
//! its supertrait, and is made to fail with it through [`Same`].

pub trait Same<R> {}

impl<R> Same<R> for R {}
