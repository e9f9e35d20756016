//! Ropes and cloth.

use core::ops::Range;

use abreast::prelude::*;

use super::{Link, Particle, Particles};
use crate::error::{Error, require};

impl<V: PlainVector> Particles<V> {
    /// Adds a chain of `segments` rigid links, which starts at `first` and spans `reach`. Gives the numbers
    /// of its particles, which are like `first`. See the [module](super) for an example.
    ///
    /// # Errors
    /// As for [`add`](Self::add).
    pub fn add_rope(&mut self, first: Particle<V>, reach: V, segments: u32) -> Result<Range<u32>, Error> {
        self.add_cloth(first, [reach, V::zero()], [segments, 0])
    }

    /// Adds a sheet that has a corner at `first`, and spans two `sides` with so many `cells` along each.
    /// Gives the numbers of its particles, which are like `first` and run along the first side, row by row.
    ///
    /// Each particle has rigid links to its four neighbours, so the sheet shears and folds freely. Add
    /// diagonals with [`link`](Self::link) to stiffen it.
    ///
    /// ```
    /// use abreast::prelude::*;
    /// use abreast_physics::particles::{Particle, Particles};
    ///
    /// let mut particles = Particles::new();
    /// let flag = particles.add_cloth(Particle::new(Vec3::ZERO, 0.01, 0.05), [Vec3::X * 3.0, Vec3::Y * 2.0], [3, 2])?;
    /// assert_eq!((flag, particles.links().count()), (0..12, 17));
    /// assert_eq!(particles.get(11).unwrap().position, Vec3::new(3.0, 2.0, 0.0));
    /// # Ok::<(), abreast_physics::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`add`](Self::add).
    pub fn add_cloth(
        &mut self,
        first: Particle<V>,
        sides: [V; 2],
        cells: [u32; 2],
    ) -> Result<Range<u32>, Error> {
        first.check()?;
        // With this much room, no position or length below overflows and leaves the sheet half made.
        let extent = first.position.abs() + sides[0].abs() + sides[1].abs();
        require((extent * V::Float::constant(4.0)).is_finite(), "span of a rope or cloth", "finite")?;
        self.check_room((u64::from(cells[0]) + 1).saturating_mul(u64::from(cells[1]) + 1))?;

        let start = self.len() as u32;
        let part = |side: usize, at: u32| {
            sides[side] * V::Float::constant(f64::from(at) / f64::from(cells[side].max(1)))
        };
        for row in 0..=cells[1] {
            for column in 0..=cells[0] {
                let position = first.position + (part(0, column) + part(1, row));
                let added = self.add(Particle { position, ..first })?;
                if column > 0 {
                    self.link(added - 1, added, Link::default())?;
                }
                if row > 0 {
                    self.link(added - cells[0] - 1, added, Link::default())?;
                }
            }
        }
        Ok(start..self.len() as u32)
    }
}
