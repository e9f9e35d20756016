//! Distance constraints, in colors: sets in which no two links share a particle.
//!
//! The links of a color are independent, so lanes and threads can take them in any order. Each is
//! solved by extended position-based dynamics, once in each sub-step (Macklin and others, 2019).

use alloc::vec::Vec;

use abreast::__private::share_each;
use abreast::batch::{Kernel, gather};
use abreast::prelude::*;
use abreast::soa::{Flag, Lanes};

use crate::coloring::{Palette, release_color, take_color};
use crate::error::{Error, require_not_negative};
use crate::picked::Picked;
use crate::sdf::exact::direction_or;

/// Moving this many particles takes longer than waking a thread.
const ENDS_FOR_THREADS: usize = 1 << 17;

/// How a link holds two particles. By default it is a rigid rod, as long as they are apart when it is made.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::particles::{Link, Particle, Particles};
///
/// let mut particles = Particles::new();
/// let hook = particles.add(Particle::new(Vec2::ZERO, 1.0, 0.1))?;
/// let jumper = particles.add(Particle::new(Vec2::X, 70.0, 0.5))?;
/// particles.link(hook, jumper, Link::default().with_length(20.0).with_compliance(0.01).slack())?;
/// assert!(particles.unlink(jumper, hook));
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Link<T = f32> {
    length: Option<T>,
    compliance: T,
    is_slack: bool,
}

impl<T: Scalar> Link<T> {
    /// With this length at rest.
    pub fn with_length(self, length: T) -> Self {
        Self { length: Some(length), ..self }
    }

    /// As a spring that stretches this far for each unit of force, whatever the step.
    pub fn with_compliance(self, compliance: T) -> Self {
        Self { compliance, ..self }
    }

    /// As a string, which pulls but never pushes.
    pub fn slack(self) -> Self {
        Self { is_slack: true, ..self }
    }

    /// This link, between particles that are `distance` apart.
    pub(super) fn at_rest(self, distance: T) -> Result<Spring<T>, Error> {
        let Self { length, compliance, is_slack } = self;
        let length = length.unwrap_or(distance);
        require_not_negative(length, "length of a link")?;
        require_not_negative(compliance, "compliance")?;
        Ok(Spring { length, compliance, is_slack })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Spring<F: Float> {
    length: F,
    compliance: F,
    is_slack: F::Mask,
}

abreast::record!(Spring<T: Scalar> { length: T, compliance: T, is_slack: Flag<T> });

#[derive(Clone, Debug)]
pub(super) struct Links<V: PlainVector> {
    colors: Vec<Color<V>>,
    /// For each particle.
    palettes: Vec<Palette>,
}

#[derive(Clone, Debug)]
struct Color<V: PlainVector> {
    firsts: Vec<u32>,
    seconds: Vec<u32>,
    springs: Soa<Spring<V::Float>>,
    /// How far each link moves a first particle of unit mass.
    pulls: Vec<V>,
    /// The particles at the ends of the links, in order, so that threads can divide them.
    particles: Vec<u32>,
    /// For each of those: twice its link's place in the color, plus 1 if it is the link's second. Empty
    /// after a change.
    ends: Vec<u32>,
}

impl<V: PlainVector> Default for Links<V> {
    fn default() -> Self {
        Self { colors: Vec::new(), palettes: Vec::new() }
    }
}

impl<V: PlainVector> Links<V> {
    pub(super) fn add_particle(&mut self) {
        self.palettes.push(Palette::default());
    }

    /// Gives the link the first color that is free at both ends.
    pub(super) fn add(&mut self, a: u32, b: u32, spring: Spring<V::Float>) {
        let at = take_color(&mut self.palettes, [Some(a), Some(b)]);
        if at == self.colors.len() {
            let (firsts, seconds, springs, pulls, particles, ends) = Default::default();
            self.colors.push(Color { firsts, seconds, springs, pulls, particles, ends });
        }
        let color = &mut self.colors[at];
        color.firsts.push(a);
        color.seconds.push(b);
        color.springs.push(spring);
        color.pulls.push(V::zero());
        color.ends.clear();
        color.ends.reserve(2 * color.firsts.len());
        color.particles.resize(2 * color.firsts.len(), 0);
    }

    pub(super) fn remove(&mut self, a: u32, b: u32) -> bool {
        let mut found = false;
        for (number, color) in (0..).zip(&mut self.colors) {
            let Some(at) = color.iter().position(|ends| ends == [a, b] || ends == [b, a]) else { continue };
            color.firsts.swap_remove(at);
            color.seconds.swap_remove(at);
            color.springs.swap_remove(at);
            color.pulls.pop();
            color.ends.clear();
            release_color(&mut self.palettes, [Some(a), Some(b)], number);
            found = true;
        }
        found
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = [u32; 2]> {
        self.colors.iter().flat_map(Color::iter)
    }

    /// Moves `positions` towards the length of each link, for a sub-step that lasts `time`.
    pub(super) fn solve(
        &mut self,
        positions: &mut [V],
        weights: &[V::Float],
        time: V::Float,
        engine: Engine,
    ) -> Result<(), Error> {
        for color in &mut self.colors {
            color.sort_ends();
            let ends = |indices| gather((&*positions, weights), indices);
            let links = (ends(&color.firsts), ends(&color.seconds), &color.springs);
            let pull = Pull { per_time_squared: V::Float::ONE / (time * time) };
            batch::map::<_, Pull<V>>(pull, links).on(engine).write(&mut color.pulls)?;
            color.apply(positions, weights, engine);
        }
        Ok(())
    }
}

impl<V: PlainVector> Color<V> {
    fn iter(&self) -> impl Iterator<Item = [u32; 2]> {
        self.firsts.iter().zip(&self.seconds).map(|(&a, &b)| [a, b])
    }

    fn sort_ends(&mut self) {
        if self.ends.is_empty() {
            let particle = |&end: &u32| [&self.firsts, &self.seconds][end as usize % 2][end as usize / 2];
            self.ends.extend(0..2 * self.firsts.len() as u32);
            self.ends.sort_unstable_by_key(particle);
            self.particles.clear();
            self.particles.extend(self.ends.iter().map(particle));
        }
    }

    /// Moves the particles at the ends of the links.
    fn apply(&self, positions: &mut [V], weights: &[V::Float], engine: Engine) {
        let signs = [V::Float::ONE, -V::Float::ONE];
        let work = (Picked::new(&self.particles, positions), &self.ends[..]);
        share_each(engine, work, ENDS_FOR_THREADS, |(positions, ends)| {
            for ((particle, at), &end) in positions.rows().zip(ends) {
                let (weight, end) = (weights[particle], end as usize);
                // A pinned particle stays put even if the pull has overflowed.
                if weight > Scalar::ZERO {
                    positions.table[at] += self.pulls[end / 2] * (weight * signs[end % 2]);
                }
            }
        });
    }
}

struct Pull<V: Vector> {
    per_time_squared: V::Float,
}

/// The position and weight at each end of a link, and its spring.
type Loaded<V, T> = ((V, T), (V, T), Spring<T>);

impl<V: PlainVector> Kernel<Loaded<V, V::Float>> for Pull<V> {
    type Output = V;
    const COST: usize = 200;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float<Scalar = V::Float>>(&self, link: Lanes<Loaded<V, V::Float>, F>) -> V::With<F> {
        let ((a, weight_a), (b, weight_b), spring) = link;
        let stretch = (b - a).length() - spring.length;
        let stretch = F::select(spring.is_slack, stretch.max(F::zero()), stretch);
        let give = weight_a + weight_b + spring.compliance * F::splat(self.per_time_squared);
        direction_or(b - a, Vector::zero()) * stretch.div_or_zero(give)
    }
}
