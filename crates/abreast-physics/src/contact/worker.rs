//! Takes a list of pairs through a query, a block of jobs at a time, on one thread or several.

use alloc::vec::Vec;

use abreast::Engine;
use abreast::batch::Task;
use abreast::math::Float;
use abreast::shape::Aabb;

use super::cores::{Core, Side, Wide};
use super::epa::Polytope;
use super::scene::{Bound, Job, Kind, Scene};
use crate::shape::Space;

/// Enough jobs to fill packets of every kind, and few enough for their results to stay in the cache.
const BLOCK: usize = 256;

/// Fewer pairs than this take less time than waking a thread does.
const PAIRS_FOR_A_THREAD: usize = 2048;

/// A question about pairs of convex parts.
pub(super) trait Query<V: Space>: Sync {
    type Answer: Copy + Send;

    /// Parts of two colliders whose bounds are further apart than this need no job.
    fn range(&self, scene: &Scene<'_, V>, colliders: [u32; 2], bounds: &[Vec<Bound<V>>; 2]) -> V::Float;

    /// Answers a packet of jobs, in order. A job need not get an answer.
    fn answer<'a, F: Float<Scalar = V::Float>>(
        &self,
        packet: Packet<'_, 'a, V, F>,
        answers: &mut Answers<Self::Answer>,
    );
}

/// Up to one job for each lane, all of one kind, and room to work on them.
pub(super) struct Packet<'p, 'a, V: Space, F: Float> {
    pub(super) scene: &'p Scene<'a, V>,
    pub(super) kind: Kind,
    pub(super) jobs: &'p [Job],
    pub(super) cores: &'p mut [Core<'a, V, F>; 2],
    pub(super) polytope: &'p mut Polytope,
}

impl<V: Space, F: Float<Scalar = V::Float>> Packet<'_, '_, V, F> {
    /// Loads both cores, and gives their sides and the middle of the first, from the position of its collider.
    #[inline(always)]
    pub(super) fn load(&mut self) -> ([Side<V, F>; 2], Wide<V, F>) {
        let (a, b) = (Side::load(self.scene, self.jobs, 0), Side::load(self.scene, self.jobs, 1));
        let layout = a.layout(&b);
        self.cores[0].load(self.scene, &a, layout.frames[0]);
        self.cores[1].load(self.scene, &b, layout.frames[1]);
        ([a, b], layout.anchor)
    }
}

/// Answers, kept in the order of their jobs whatever the order of the kinds.
#[derive(Clone, Debug)]
pub(super) struct Answers<A> {
    list: Vec<A>,
    /// A place for each job of the block. A block of one kind is in order already, and has none.
    slots: Vec<Option<A>>,
}

impl<A> Answers<A> {
    #[inline(always)]
    pub(super) fn put(&mut self, job: &Job, answer: A) {
        match self.slots.get_mut(job.slot as usize) {
            Some(slot) => *slot = Some(answer),
            None => self.list.push(answer),
        }
    }
}

/// The buffers of one thread.
#[derive(Clone, Debug)]
struct Worker<V: Space, A> {
    jobs: [Vec<Job>; Kind::ALL.len()],
    queued: usize,
    bounds: [Vec<Bound<V>>; 2],
    polytope: Polytope,
    answers: Answers<A>,
}

/// The buffers of every thread, for answers of type `A`.
#[derive(Clone, Debug)]
pub(super) struct Workers<V: Space, A>(Vec<Worker<V, A>>);

impl<V: Space, A> Default for Workers<V, A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V: Space, A: Copy + Send> Workers<V, A> {
    /// The answers in the order of the pairs, and within a pair in the order of the parts.
    pub(super) fn run(
        &mut self,
        engine: Engine,
        scene: &Scene<'_, V>,
        query: &impl Query<V, Answer = A>,
        pairs: &[[u32; 2]],
    ) -> &[A] {
        let threads = match pairs.len() / PAIRS_FOR_A_THREAD {
            0 | 1 => 1,
            most => most.min(engine.threads()),
        };
        self.0.resize_with(threads.max(self.0.len()), Worker::new);
        share(engine, &mut self.0[..threads], pairs, 0, &|worker, pairs, first| {
            worker.run(engine, scene, query, pairs, first);
        });
        let (first, others) = self.0[..threads].split_at_mut(1);
        for other in others {
            first[0].answers.list.extend_from_slice(&other.answers.list);
        }
        &first[0].answers.list
    }
}

/// Gives each worker an equal run of the pairs, and the number of the first of them.
fn share<W: Send>(
    engine: Engine,
    workers: &mut [W],
    pairs: &[[u32; 2]],
    first: usize,
    work: &(impl Fn(&mut W, &[[u32; 2]], usize) + Sync),
) {
    if let [worker] = workers {
        return work(worker, pairs, first);
    }
    let half = workers.len() / 2;
    let (early, late) = pairs.split_at(pairs.len() / workers.len() * half);
    let (left, right) = workers.split_at_mut(half);
    engine.join(
        || share(engine, left, early, first, work),
        || share(engine, right, late, first + early.len(), work),
    );
}

impl<V: Space, A: Copy + Send> Worker<V, A> {
    fn new() -> Self {
        Self {
            jobs: core::array::from_fn(|_| Vec::with_capacity(BLOCK)),
            queued: 0,
            bounds: Default::default(),
            polytope: Polytope::default(),
            answers: Answers { list: Vec::new(), slots: Vec::with_capacity(BLOCK) },
        }
    }

    fn run<Q: Query<V, Answer = A>>(
        &mut self,
        engine: Engine,
        scene: &Scene<'_, V>,
        query: &Q,
        pairs: &[[u32; 2]],
        first: usize,
    ) {
        self.answers.list.clear();
        let mut bounds = core::mem::take(&mut self.bounds);
        for (pair, &colliders) in (first as u32..).zip(pairs) {
            let job = |parts| Job { slot: 0, pair, colliders, parts };
            let [a, b] = colliders.map(|collider| &scene.placed.parts[collider as usize]);
            if a.len() == 1 && b.len() == 1 {
                self.queue(engine, scene, query, job([a.start, b.start]));
            } else if !a.is_empty() && !b.is_empty() {
                scene.bound_parts(colliders[0], colliders[0], &mut bounds[0]);
                scene.bound_parts(colliders[1], colliders[0], &mut bounds[1]);
                let range = query.range(scene, colliders, &bounds);
                near_parts(&mut bounds, range, |parts| self.queue(engine, scene, query, job(parts)));
            }
        }
        self.bounds = bounds;
        self.flush(engine, scene, query);
    }

    #[inline(always)]
    fn queue(&mut self, engine: Engine, scene: &Scene<'_, V>, query: &impl Query<V, Answer = A>, job: Job) {
        let [a, b] = job.parts.map(|part| scene.shapes.parts[part as usize]);
        self.jobs[Kind::of(a, b) as usize].push(Job { slot: self.queued as u32, ..job });
        self.queued += 1;
        if self.queued == BLOCK {
            self.flush(engine, scene, query);
        }
    }

    #[inline(never)]
    fn flush<Q: Query<V, Answer = A>>(&mut self, engine: Engine, scene: &Scene<'_, V>, query: &Q) {
        let queued = core::mem::take(&mut self.queued);
        if self.jobs.iter().all(|jobs| jobs.len() < queued) {
            self.answers.slots.resize(queued, None);
        }
        engine.run(Block { worker: self, scene, query });
        self.answers.list.extend(self.answers.slots.drain(..).flatten());
        self.jobs.iter_mut().for_each(Vec::clear);
    }
}

/// Visits the pairs of parts whose bounds are within `range`, in order.
fn near_parts<V: Space>(bounds: &mut [Vec<Bound<V>>; 2], range: V::Float, mut visit: impl FnMut([u32; 2])) {
    // Most parts of a large compound are far from all of the other shape.
    let around = |bound: &Bound<V>, more| Aabb::around(bound.center, V::splat(bound.radius + more));
    for side in 0..2 {
        let Some(other) = bounds[1 - side].iter().map(|bound| around(bound, range)).reduce(Aabb::union)
        else {
            return;
        };
        bounds[side].retain(|bound| around(bound, Float::zero()).overlaps(other));
    }
    for a in &bounds[0] {
        for b in &bounds[1] {
            let reach = a.radius + b.radius + range;
            if a.center.distance_squared(b.center) <= reach * reach {
                visit([a.part, b.part]);
            }
        }
    }
}

struct Block<'w, 'a, V: Space, Q: Query<V>> {
    worker: &'w mut Worker<V, Q::Answer>,
    scene: &'w Scene<'a, V>,
    query: &'w Q,
}

impl<V: Space, Q: Query<V>> Task<V::Float> for Block<'_, '_, V, Q> {
    type Output = ();

    #[inline(always)]
    fn run<F: Float<Scalar = V::Float>>(self) {
        let (Worker { jobs, answers, polytope, .. }, scene) = (self.worker, self.scene);
        let cores = &mut [Core::<V, F>::new(scene), Core::new(scene)];
        for kind in Kind::ALL {
            for jobs in jobs[kind as usize].chunks(F::LANES) {
                self.query.answer(Packet { scene, kind, jobs, cores, polytope }, answers);
            }
        }
    }
}
