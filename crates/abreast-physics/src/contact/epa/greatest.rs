//! The place of the greatest number in a column, found a packet at a time and with no branch.

use abreast::__private::NARROW_LANES;
use abreast::math::Float;

/// The most lanes of `f64` that a narrow task gets.
pub(super) const WIDEST: usize = NARROW_LANES / 2;

/// 0, 1, 2 and so on.
#[cfg_attr(optimized, inline(always))]
pub(super) fn lane_numbers<F: Float<Scalar = f64>>() -> F {
    F::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |lane| lane as f64,
    )
}

/// The greatest number that each lane was offered, and its place. NaN is passed over.
pub(super) struct Greatest<F> {
    values: F,
    places: F,
    next_places: F,
}

impl<F: Float<Scalar = f64>> Greatest<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new() -> Self {
        Self { values: -F::infinity(), places: F::zero(), next_places: lane_numbers() }
    }

    /// Takes the next packet of the column.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn offer(&mut self, values: F) {
        self.places = F::select(values.greater(self.values), self.next_places, self.places);
        self.values = values.max(self.values);
        self.next_places += F::splat(F::LANES as f64);
    }

    /// The first place of the greatest, and its value. With none above minus infinity, the place is 0.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn first(&self) -> (usize, f64) {
        let value = -least_lane(-self.values);
        let place = least_lane(F::select(self.values.equals(F::splat(value)), self.places, F::infinity()));
        // Adding 2^52 leaves a whole number in the low bits, without the checks of a cast.
        ((place + 1.0 / f64::EPSILON).to_bits() as u32 as usize, value)
    }
}

#[cfg_attr(optimized, inline(always))]
fn least_lane<F: Float<Scalar = f64>>(lanes: F) -> f64 {
    const { assert!(F::LANES <= WIDEST && WIDEST == 4) };
    let mut numbers = [0.0; WIDEST];
    lanes.store(&mut numbers);
    for half in [2, 1] {
        for at in 0..if half < F::LANES { half } else { 0 } {
            numbers[at] = Float::min(numbers[at], numbers[at + half]);
        }
    }
    numbers[0]
}
