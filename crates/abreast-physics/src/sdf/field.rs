//! A tree of shapes, kept as a list of steps so that nothing recurses.

use alloc::vec;
use alloc::vec::Vec;

use abreast::prelude::*;

use super::leaf::Leaf;
use super::sample::Sample;
use crate::error::{Error, require};

/// The deeper operand of each pair is evaluated first (Sethi and Ullman, 1970), so that `n` values are
/// set aside at once only in a tree of 2^n leaves or more. This many leaves fit in no memory.
const MOST_SET_ASIDE: usize = 40;

/// A solid in 2D or 3D, as the signed distance from its surface.
///
/// A union is exact outside the solid, and an intersection or a difference inside it. On the other side,
/// near a seam, the distance falls short of the true one. So it is safe to step by, but a sphere meets
/// the edge of an intersection as if it were mitred rather than rounded.
///
/// A tree may have any shape and depth. A sample visits every leaf, so bake a large tree into a
/// [`DistanceGrid`](super::DistanceGrid). Clones share their grids.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::sdf::Field;
///
/// let mut pegs = Field::empty();
/// for at in 0..10 {
///     pegs = pegs.union(Field::sphere(Circle::new(Vec2::X * at as f32, 0.25))?);
/// }
/// let sample = pegs.sample(Vec2::new(7.0, 1.0));
/// assert_eq!((sample.distance, sample.gradient), (0.75, Vec2::Y));
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Field<V: PlainVector> {
    steps: Vec<Step<V>>,
    /// The most values that the steps set aside at once.
    depth: usize,
    /// The steepest slope of any grid along an axis, or 0 if there is no grid.
    grid_slope: V::Float,
}

/// What happens to the current value.
#[derive(Clone, Debug)]
enum Step<V: PlainVector> {
    /// It is joined with a leaf, or replaced by it.
    Leaf(Leaf<V>, Option<Join>),
    SetAside,
    /// The last value that was set aside is joined with it.
    TakeBack(Join),
    Complement,
    Grow(V::Float),
}

#[derive(Clone, Copy, Debug)]
enum Join {
    Union,
    Intersection,
    FirstLessSecond,
    SecondLessFirst,
}

impl Join {
    fn swapped(self) -> Self {
        match self {
            Self::FirstLessSecond => Self::SecondLessFirst,
            Self::SecondLessFirst => Self::FirstLessSecond,
            symmetric => symmetric,
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn apply<W: Vector>(self, first: Sample<W>, second: Sample<W>) -> Sample<W> {
        let (first, second) = match self {
            Self::Union => return Sample::select(second.distance.less(first.distance), second, first),
            Self::Intersection => (first, second),
            Self::FirstLessSecond => (first, second.complement()),
            Self::SecondLessFirst => (first.complement(), second),
        };
        Sample::select(second.distance.greater(first.distance), second, first)
    }
}

impl<V: PlainVector> Field<V> {
    pub(super) fn of(leaf: Leaf<V>) -> Self {
        let grid_slope = if let Leaf::Grid(grid) = &leaf { grid.slope() } else { Scalar::ZERO };
        Self { steps: vec![Step::Leaf(leaf, None)], depth: 0, grid_slope }
    }

    /// What is in either solid.
    pub fn union(self, other: impl Into<Self>) -> Self {
        self.join(Join::Union, other.into())
    }

    /// What is in both solids.
    pub fn intersection(self, other: impl Into<Self>) -> Self {
        self.join(Join::Intersection, other.into())
    }

    /// What is in this solid and not in `other`.
    pub fn difference(self, other: impl Into<Self>) -> Self {
        self.join(Join::FirstLessSecond, other.into())
    }

    /// Everything but this solid: a box becomes a room.
    pub fn complement(mut self) -> Self {
        self.steps.push(Step::Complement);
        self
    }

    /// This solid with its surface moved out by `distance`, or in if that is negative.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the distance is not finite.
    pub fn grown(mut self, distance: V::Float) -> Result<Self, Error> {
        require(distance.is_finite(), "distance to grow by", "finite")?;
        self.steps.push(Step::Grow(distance));
        Ok(self)
    }

    fn join(self, join: Join, other: Self) -> Self {
        let swap = (other.depth, other.steps.len()) > (self.depth, self.steps.len());
        let (mut first, join, mut second) =
            if swap { (other, join.swapped(), self) } else { (self, join, other) };
        if let [Step::Leaf(_, with)] = &mut second.steps[..] {
            *with = Some(join);
        } else {
            first.depth = first.depth.max(second.depth + 1);
            first.steps.push(Step::SetAside);
            second.steps.push(Step::TakeBack(join));
        }
        first.steps.append(&mut second.steps);
        first.grid_slope = first.grid_slope.max(second.grid_slope);
        first
    }

    /// The distance and its gradient at `point`. Both are NaN if the point is not finite.
    ///
    /// The point is a `V`, or a `V` over lanes: this is a kernel, which inlines into your own
    /// [`Kernel`](abreast::batch::Kernel) or [`Task`](abreast::batch::Task). It allocates nothing.
    ///
    /// ```
    /// use abreast::{batch::Kernel, prelude::*};
    /// use abreast_physics::sdf::Field;
    ///
    /// struct PushOut<'a>(&'a Field<Vec2>);
    ///
    /// impl Kernel<Vec2> for PushOut<'_> {
    ///     type Output = Vec2;
    ///
    ///     #[inline(always)]
    ///     fn apply<F: Float<Scalar = f32>>(&self, point: Vector2<F>) -> Vector2<F> {
    ///         let sample = self.0.sample(point);
    ///         point - sample.gradient * sample.distance.min(F::zero())
    ///     }
    /// }
    ///
    /// let disc = Field::sphere(Circle::new(Vec2::ZERO, 2.0))?;
    /// assert_eq!(batch::map(PushOut(&disc), &[Vec2::X; 9]).to_vec()?, [Vec2::X * 2.0; 9]);
    /// # Ok::<(), abreast_physics::Error>(())
    /// ```
    #[cfg_attr(optimized, inline(always))]
    pub fn sample<W: Vector<Float: Float<Scalar = V::Float>>>(&self, point: W) -> Sample<W> {
        let nan = W::Float::constant(f64::NAN);
        let unknown = Sample { distance: nan, gradient: W::splat(nan) };
        // Most trees are chains, which set nothing aside and so never pay for clearing the stack.
        let (mut value, mut stack, mut len) = (unknown, None, 0);
        for step in &self.steps {
            match *step {
                Step::Leaf(ref leaf, join) => {
                    let sample = leaf.sample(point);
                    value = match join {
                        Some(join) => join.apply(value, sample),
                        None => sample,
                    };
                }
                Step::SetAside => {
                    stack.get_or_insert_with(cleared)[len] = Some(value);
                    len += 1;
                }
                Step::TakeBack(join) => {
                    len -= 1;
                    value = join.apply(stack.get_or_insert_with(cleared)[len].unwrap_or(unknown), value);
                }
                Step::Complement => value = value.complement(),
                Step::Grow(distance) => value.distance -= Float::splat(distance),
            }
        }
        Sample::select(point.is_finite(), value, unknown)
    }

    /// The most that the distance can change along `motion`, wherever that starts.
    ///
    /// It is the length of the motion, unless the field has a grid, which can be steeper along a diagonal.
    /// A point whose distance exceeds this cannot reach the surface by that motion.
    #[cfg_attr(optimized, inline(always))]
    pub fn greatest_change<W: Vector<Float: Float<Scalar = V::Float>>>(&self, motion: W) -> W::Float {
        motion.abs().dot(W::splat(Float::splat(self.grid_slope))).max(motion.length())
    }
}

#[cfg_attr(optimized, inline(always))]
fn cleared<W: Vector>() -> [Option<Sample<W>>; MOST_SET_ASIDE] {
    [None; MOST_SET_ASIDE]
}
