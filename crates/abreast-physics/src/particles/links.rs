//! Distance constraints, in colours: sets in which no two links share a particle.
//!
//! The links of a colour are independent, so lanes and threads can take them in any order. Each is
//! solved by extended position-based dynamics, once in each sub-step (Macklin and others, 2019).

use alloc::vec::Vec;

use abreast::batch::{Kernel, gather};
use abreast::prelude::*;
use abreast::soa::{Flag, Lanes};

use crate::error::{Error, require_not_negative};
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
    colours: Vec<Colour<V>>,
    /// For each particle.
    taken: Vec<Taken>,
}

/// The colours of one particle's links.
#[derive(Clone, Copy, Debug, Default)]
struct Taken {
    /// A bit for each of the first 64.
    first: u64,
    /// How many more may be taken. Only the hub of very many links has any.
    further: usize,
}

#[derive(Clone, Debug)]
struct Colour<V: PlainVector> {
    firsts: Vec<u32>,
    seconds: Vec<u32>,
    springs: Soa<Spring<V::Float>>,
    /// How far each link moves a first particle of unit mass.
    pulls: Vec<V>,
    /// In the order of the particles, so that threads can divide them. Empty after a change.
    ends: Vec<End>,
}

#[derive(Clone, Copy, Debug)]
struct End {
    particle: u32,
    /// Twice the link's place in its colour, plus 1 for its second particle.
    slot: u32,
}

impl<V: PlainVector> Default for Links<V> {
    fn default() -> Self {
        Self { colours: Vec::new(), taken: Vec::new() }
    }
}

impl<V: PlainVector> Links<V> {
    pub(super) fn add_particle(&mut self) {
        self.taken.push(Taken::default());
    }

    /// Gives the link the first colour that is free at both ends.
    pub(super) fn add(&mut self, a: u32, b: u32, spring: Spring<V::Float>) {
        let (at_a, at_b) = (self.taken[a as usize], self.taken[b as usize]);
        let free = (at_a.first | at_b.first).trailing_ones();
        let further = if free < u64::BITS { 0 } else { at_a.further.max(at_b.further) };
        for end in [a, b] {
            let taken = &mut self.taken[end as usize];
            match 1u64.checked_shl(free) {
                Some(bit) => taken.first |= bit,
                None => taken.further = further + 1,
            }
        }

        let at = free as usize + further;
        if at == self.colours.len() {
            let (firsts, seconds, springs, pulls, ends) = Default::default();
            self.colours.push(Colour { firsts, seconds, springs, pulls, ends });
        }
        let colour = &mut self.colours[at];
        colour.firsts.push(a);
        colour.seconds.push(b);
        colour.springs.push(spring);
        colour.pulls.push(V::zero());
        colour.ends.clear();
        colour.ends.reserve(2 * colour.firsts.len());
    }

    pub(super) fn remove(&mut self, a: u32, b: u32) -> bool {
        let mut found = false;
        for (number, colour) in (0..).zip(&mut self.colours) {
            let Some(at) = colour.iter().position(|ends| ends == [a, b] || ends == [b, a]) else { continue };
            colour.firsts.swap_remove(at);
            colour.seconds.swap_remove(at);
            colour.springs.swap_remove(at);
            colour.pulls.pop();
            colour.ends.clear();
            for end in [a, b] {
                self.taken[end as usize].first &= !1u64.checked_shl(number).unwrap_or(0);
            }
            found = true;
        }
        found
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = [u32; 2]> {
        self.colours.iter().flat_map(Colour::iter)
    }

    /// Moves `positions` towards the length of each link, for a sub-step that lasts `time`.
    pub(super) fn solve(
        &mut self,
        positions: &mut [V],
        weights: &[V::Float],
        time: V::Float,
        engine: Engine,
    ) -> Result<(), Error> {
        for colour in &mut self.colours {
            colour.sort_ends();
            let ends = |indices| gather((&*positions, weights), indices);
            let links = (ends(&colour.firsts), ends(&colour.seconds), &colour.springs);
            let pull = Pull { per_time_squared: V::Float::ONE / (time * time) };
            batch::map::<_, Pull<V>>(pull, links).on(engine).write(&mut colour.pulls)?;
            colour.apply(&colour.ends, positions, 0, weights, engine);
        }
        Ok(())
    }
}

impl<V: PlainVector> Colour<V> {
    fn iter(&self) -> impl Iterator<Item = [u32; 2]> {
        self.firsts.iter().zip(&self.seconds).map(|(&a, &b)| [a, b])
    }

    fn sort_ends(&mut self) {
        if self.ends.is_empty() {
            let particles = self.firsts.iter().zip(&self.seconds).flat_map(|(&a, &b)| [a, b]);
            self.ends.extend(particles.zip(0..).map(|(particle, slot)| End { particle, slot }));
            self.ends.sort_unstable_by_key(|end| end.particle);
        }
    }

    /// Moves the particles at `ends`. `positions` starts with the particle numbered `first`.
    fn apply(&self, ends: &[End], positions: &mut [V], first: usize, weights: &[V::Float], engine: Engine) {
        if ends.len() > ENDS_FOR_THREADS {
            let (low_ends, high_ends) = ends.split_at(ends.len() / 2);
            let middle = high_ends[0].particle as usize;
            let (low, high) = positions.split_at_mut(middle - first);
            engine.join(
                || self.apply(low_ends, low, first, weights, engine),
                || self.apply(high_ends, high, middle, weights, engine),
            );
            return;
        }
        let signs = [V::Float::ONE, -V::Float::ONE];
        for end in ends {
            let (particle, slot) = (end.particle as usize, end.slot as usize);
            let weight = weights[particle];
            // A pinned particle stays put even if the pull has overflowed.
            if weight > Scalar::ZERO {
                positions[particle - first] += self.pulls[slot / 2] * (weight * signs[slot % 2]);
            }
        }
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

    #[inline(always)]
    fn apply<F: Float<Scalar = V::Float>>(&self, link: Lanes<Loaded<V, V::Float>, F>) -> V::With<F> {
        let ((a, weight_a), (b, weight_b), spring) = link;
        let stretch = (b - a).length() - spring.length;
        let stretch = F::select(spring.is_slack, stretch.max(F::zero()), stretch);
        let give = weight_a + weight_b + spring.compliance * F::splat(self.per_time_squared);
        direction_or(b - a, Vector::zero()) * stretch.div_or_zero(give)
    }
}
