//! From a distance to a colour.

use crate::summary::Report;

/// Colours for distances. It ends at a percentile, so that a few outliers do not flatten the rest.
pub struct Scale {
    pub name: &'static str,
    pub low: f64,
    pub high: f64,
    colours: [[u8; 3]; 255],
}

impl Scale {
    pub fn new(report: &Report) -> Self {
        let Some(distances) = &report.distances else { return Self::viridis(0.0) };
        let usual = distances.percentile(95).max(-distances.percentile(5));
        let high = if usual > 0.0 { usual } else { distances.max.max(-distances.min) };
        if distances.min < 0.0 {
            let colours =
                std::array::from_fn(|i| colorous::RED_BLUE.eval_rational(254 - i, 255).into_array());
            Self { name: "blue through white to red", low: -high, high, colours }
        } else {
            Self::viridis(high)
        }
    }

    fn viridis(high: f64) -> Self {
        let colours = std::array::from_fn(|i| colorous::VIRIDIS.eval_rational(i, 255).into_array());
        Self { name: "viridis", low: 0.0, high, colours }
    }

    pub fn colour(&self, distance: f64) -> [u8; 3] {
        // The cast takes what is below the scale, and the NaN of an empty scale, to 0.
        let step = (distance - self.low) / (self.high - self.low) * self.colours.len() as f64;
        self.colours[(step as usize).min(self.colours.len() - 1)]
    }
}
