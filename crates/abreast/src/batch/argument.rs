//! The bound on a query's arguments, which words the compiler's complaints.

use super::Batch;
use crate::soa::Same;

/// Any [`Batch`] of `R`, as the argument of a query. It means `Batch<Item = R>`, with a clearer
/// message where that does not hold.
///
/// ```
/// use abreast::{batch::Input, prelude::*};
///
/// fn off_the_floor(velocities: impl Input<Vec3>) -> Result<Vec<Vec3>, abreast::Error> {
///     batch::reflect(velocities, Vec3::Y).to_vec()
/// }
///
/// assert_eq!(off_the_floor(&[[0.0, -1.0, 0.0]])?, [Vec3::Y]);
/// assert_eq!(off_the_floor(Vec3::X)?, [Vec3::X]);
/// # Ok::<(), abreast::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not fit this argument of a batch",
    label = "check its `&`, its precision and its dimension",
    note = "borrow a `Soa`, `Vec` or array with `&`, and pass a single value without it",
    note = "all arguments share one precision (`f32` or `f64`) and one dimension (2D or 3D): this one must give `{R}`",
    note = "to pass one field of another query's result, name it first, as in `.point()`",
    note = "a slice of another type needs its feature (`glam` for 0.34, `glam033`, `mint`, `nalgebra`), `soa::Element` or `batch::field`"
)]
pub trait Input<R>: Batch<Item = R> {}

#[diagnostic::do_not_recommend]
impl<R, B: Batch<Item = R> + Gives<R>> Input<R> for B {}

/// Fails where the `Item` differs: see [`Same`].
pub trait Gives<R> {}

impl<R, B: Batch<Item: Same<R>>> Gives<R> for B {}
