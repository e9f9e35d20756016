//! Turns frame times into a number of fixed steps.

use core::time::Duration;

use abreast::math::Scalar;

use crate::error::{Error, require_positive};

/// Says how many fixed steps each frame is due, so that results do not depend on the frame rate.
///
/// `T` is the precision of the world that it steps. The time that is left over is kept in `f64`.
///
/// ```
/// use core::time::Duration;
/// use abreast_physics::Clock;
///
/// let mut clock: Clock = Clock::default();
/// assert_eq!(clock.advance(Duration::from_millis(25)), 1);
/// assert!((clock.fraction() - 0.5).abs() < 1e-6);
///
/// // After a stall it gives up on what it cannot catch up with.
/// assert_eq!(clock.advance(Duration::from_secs(60)), 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock<T = f32> {
    step: T,
    max_steps: u32,
    /// The time that has passed and has not been stepped, in steps.
    behind: f64,
}

/// A frame time is rounded to nanoseconds or to an `f32`, so 60 frames of 1/60 s can add up to a hair
/// under 60 steps. A step is due this part of itself early, and the difference is carried over.
const EARLY: f64 = 1e-3;

impl<T: Scalar> Clock<T> {
    /// A clock with steps of this many seconds, and at most 8 of them in a frame.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless the step is positive and finite.
    pub fn new(step: T) -> Result<Self, Error> {
        require_positive(step, "time step")?;
        Ok(Self { step, max_steps: 8, behind: 0.0 })
    }

    /// This clock, with another cap on the steps of one frame, of at least 1. Time beyond the cap is
    /// dropped: the simulation slows down, rather than falling ever further behind.
    #[must_use]
    pub fn with_max_steps(self, max_steps: u32) -> Self {
        Self { max_steps: max_steps.max(1), ..self }
    }

    /// The length of a step in seconds.
    #[must_use]
    pub fn step(&self) -> T {
        self.step
    }

    /// Takes in the time that a frame took, and gives the number of steps to run.
    #[must_use = "the steps are due now"]
    pub fn advance(&mut self, frame: Duration) -> u32 {
        let behind = self.behind + frame.as_secs_f64() / self.step.to_f64();
        let due = (behind + EARLY) as u32;
        self.behind =
            if behind + EARLY >= f64::from(self.max_steps) + 1.0 { 0.0 } else { behind - f64::from(due) };
        due.min(self.max_steps)
    }

    /// How far the present is into the next step, from 0 to 1. Draw each body that far from its
    /// place before the last step to its place after it.
    #[must_use]
    pub fn fraction(&self) -> T {
        T::constant(self.behind.max(0.0))
    }
}

impl<T: Scalar> Default for Clock<T> {
    /// Steps of 1/60 s.
    fn default() -> Self {
        Self { step: T::constant(1.0 / 60.0), max_steps: 8, behind: 0.0 }
    }
}
