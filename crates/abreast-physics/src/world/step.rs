//! The stages of a step.

use abreast::prelude::*;

use super::bvh::Bvh;
use super::events::Event;
use super::solver::Tuning;
use super::state::World;
use super::touch::Scene;
use crate::error::{Error, require};

/// Fewer contacts than this are solved faster than threads can meet twice a sub-step.
const TOUCHES_FOR_THREADS: usize = 4800;

impl<T: Scalar> World<T> {
    /// Moves time on by `seconds`. Keep that the same from step to step, as a [`Clock`](crate::Clock) does.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless it is from a nanosecond to a million seconds.
    pub fn step(&mut self, seconds: T) -> Result<(), Error> {
        require(
            (T::constant(1e-9)..=T::constant(1e6)).contains(&seconds),
            "time step",
            "from 1e-9 to 1e6 seconds",
        )?;
        if self.graph.layout.first_slots.len() > 1 && self.graph.touch_count() >= TOUCHES_FOR_THREADS {
            // Entering the pool once keeps its threads awake from one stage to the next.
            let engine = self.engine;
            engine.join(|| self.step_on(engine, seconds), || ()).0
        } else {
            self.step_on(self.engine.single_threaded(), seconds)
        }
    }

    /// What happened in the last step. See [`Event`] for an example.
    #[must_use]
    pub fn events(&self) -> &[Event<T>] {
        &self.events.list
    }

    fn step_on(&mut self, engine: Engine, seconds: T) -> Result<(), Error> {
        self.find_contacts(engine, seconds)?;

        let Self { settings, bodies, pieces, graph, solver, guard, events, sensors, islands, .. } = self;
        let tuning = Tuning {
            sub_steps: settings.sub_steps,
            h: seconds / T::constant(settings.sub_steps.into()),
            gravity: settings.gravity,
            push_speed: settings.push_speed,
            bounce_speed: settings.bounce_speed,
            max_restitution: settings.max_restitution,
        };
        solver.solve(bodies, graph, tuning, engine);
        guard.is_restless.resize(bodies.awake.len(), false);
        let outcome = |place: usize| solver.outcome(graph.layout.slots[place]);
        bodies.take_outcomes(outcome, [tuning.h, settings.contact_margin], &mut guard.is_restless, engine);
        guard.hold_back(bodies, pieces);
        let has_crossed_bounds = bodies.travel(settings.bounds, engine);

        events.report_touches(bodies, pieces, graph);
        if has_crossed_bounds {
            events.report_leavers(bodies, settings.bounds);
        }
        sensors.report(bodies, pieces, &mut events.list);
        if settings.can_sleep {
            islands.settle(bodies, pieces, graph, settings, seconds);
        }
        Ok(())
    }

    /// An island that is touched wakes at once, and then its own contacts are needed too.
    fn find_contacts(&mut self, engine: Engine, seconds: T) -> Result<(), Error> {
        let Self { settings, bodies, pieces, pairing, graph, .. } = self;
        [&mut pieces.fixed, &mut pieces.moving, &mut pieces.sensors].into_iter().for_each(Bvh::age);
        loop {
            graph.arrange(bodies, pieces, self.engine);
            pieces.place(bodies, settings, seconds, engine);
            graph.add_pairs(pairing.find_new(pieces)?, pieces);
            graph.update(&Scene { bodies, pieces, settings }, engine)?;
            pieces.finish_refitting();
            for id in graph.groups.iter_mut().flat_map(|group| group.notes.disturbed.drain(..)) {
                bodies.wake(pieces.list[id as usize].row as usize);
            }
            if !bodies.is_awake_stale {
                return Ok(());
            }
        }
    }
}
