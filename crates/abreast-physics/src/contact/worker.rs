//! Takes a list of pairs through a query, a block of jobs at a time, on one thread or several.

use alloc::vec::Vec;
use core::mem;

use abreast::Engine;
use abreast::batch::Task;
use abreast::math::Float;
use abreast::shape::Aabb;

use super::cores::{Core, Side, Wide};
use super::epa::{Depths, Overlap};
use super::lanes::run_pairs;
use super::scene::{Bound, Job, Kind, Scene};
use super::touch::Axis;
use crate::shape::Space;
use crate::threads::share_among;

/// Enough jobs to fill packets of every kind, and few enough for their results to stay in the cache.
const BLOCK: usize = 256;

/// Fewer pairs than this take less time than waking a thread does.
const PAIRS_FOR_A_THREAD: usize = 2048;

/// A question about pairs of convex parts.
pub(super) trait Query<V: Space>: Sync {
    type Answer: Copy + Send;

    /// Whether [`answer`](Self::answer) postpones the jobs whose cores a search finds to meet.
    const POSTPONES: bool = false;

    fn pair_of(answer: &Self::Answer) -> u32;

    /// Whether a job of this kind takes less time to answer than to load.
    fn is_quick(kind: Kind) -> bool {
        kind == Kind::Balls
    }

    /// Settles the pairs that need no job, and appends the numbers of the others to `rest`. The pairs come
    /// with the number of the first.
    fn sift(
        _: Engine,
        _: &Scene<'_, V>,
        (first, pairs): (u32, &[[u32; 2]]),
        _answers: &mut Vec<Self::Answer>,
        rest: &mut Vec<u32>,
    ) {
        rest.extend(first..first + pairs.len() as u32);
    }

    /// Parts of two colliders whose bounds are further apart than this need no job.
    fn range(&self, scene: &Scene<'_, V>, colliders: [u32; 2], bounds: &[Vec<Bound<V>>; 2]) -> V::Float;

    /// Answers a packet of jobs, in order. A job need not get an answer.
    fn answer<F: Float<Scalar = V::Float>>(&self, packet: Packet<'_, V>, answers: &mut Answers<Self::Answer>);
}

/// Up to one job for each lane, all of one kind, and room to work on them.
pub(super) struct Packet<'p, V: Space> {
    pub(super) scene: &'p Scene<'p, V>,
    pub(super) kind: Kind,
    pub(super) jobs: &'p [Job],
    /// For the vertices of the two cores.
    pub(super) rooms: &'p mut [Vec<V::Float>; 2],
    /// For jobs that were postponed, their axes of least overlap.
    pub(super) depths: Option<&'p [Axis<V>]>,
    pub(super) postponed: &'p mut Postponed<V>,
}

/// Jobs that come up again once the depths of their overlaps are known.
#[derive(Clone, Debug, Default)]
pub(super) struct Postponed<V: Space> {
    pub(super) jobs: Vec<Job>,
    pub(super) overlaps: Vec<Overlap<V>>,
}

/// The two sides of a packet, their cores, and the middle of the first, from the position of its collider.
type Loaded<'p, V, F> = ([Side<V, F>; 2], [Core<'p, V, F>; 2], Wide<V, F>);

impl<'p, V: Space> Packet<'p, V> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn load<F: Float<Scalar = V::Float>>(self) -> Loaded<'p, V, F> {
        let (a, b) = (Side::load(self.scene, self.jobs, 0), Side::load(self.scene, self.jobs, 1));
        let layout = a.layout(&b);
        let cores = Core::load_both(self.scene, [&a, &b], layout.frames, self.rooms);
        ([a, b], cores, layout.anchor)
    }
}

/// Answers, kept in the order of their jobs whatever the order of the kinds.
#[derive(Clone, Debug)]
pub(super) struct Answers<A> {
    list: Vec<A>,
    /// A place for each job of the block. There are none if the jobs are answered in order.
    slots: Vec<Option<A>>,
}

impl<A> Answers<A> {
    #[cfg_attr(optimized, inline(always))]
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
    postponed: Postponed<V>,
    depths: Depths<V>,
    rooms: [Vec<V::Float>; 2],
    /// The pairs that sifting has left.
    rest: Vec<u32>,
    /// To the jobs of those.
    answers: Answers<A>,
    /// To all of its pairs.
    all: Vec<A>,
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
    ) -> &mut [A] {
        let threads = match pairs.len() / PAIRS_FOR_A_THREAD {
            0 | 1 => 1,
            most => most.min(engine.threads()),
        };
        self.0.resize_with(threads.max(self.0.len()), Worker::new);
        share_among(engine, 0..pairs.len(), 1, &mut self.0[..threads], |stretch, worker| {
            worker.run(engine, scene, query, &pairs[stretch.clone()], stretch.start);
        });
        let (first, others) = self.0[..threads].split_at_mut(1);
        for other in others {
            first[0].all.extend_from_slice(&other.all);
        }
        &mut first[0].all
    }
}

impl<V: Space, A: Copy + Send> Worker<V, A> {
    fn new() -> Self {
        Self {
            jobs: core::array::from_fn(|_| Vec::with_capacity(BLOCK)),
            queued: 0,
            bounds: Default::default(),
            postponed: Postponed::default(),
            depths: Depths::default(),
            rooms: Default::default(),
            rest: Vec::new(),
            all: Vec::new(),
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
        self.all.clear();
        let (mut bounds, mut rest) = (mem::take(&mut self.bounds), mem::take(&mut self.rest));
        Q::sift(engine, scene, (first as u32, pairs), &mut self.all, &mut rest);
        for pair in rest.drain(..) {
            let colliders = pairs[pair as usize - first];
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
        (self.bounds, self.rest) = (bounds, rest);
        if self.queued > 0 {
            self.flush(engine, scene, query);
        }
        merge(&mut self.all, &self.answers.list, Q::pair_of);
    }

    #[cfg_attr(optimized, inline(always))]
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
        let queued = mem::take(&mut self.queued);
        let only_kind = Kind::ALL.into_iter().find(|&kind| self.jobs[kind as usize].len() == queued);
        if only_kind.is_none_or(|kind| Q::POSTPONES && kind.needs_search(V::DIMENSIONS)) {
            self.answers.slots.resize(queued, None);
        }
        let Self { jobs, rooms, answers, postponed, .. } = self;
        for (kind, jobs) in Kind::ALL.into_iter().zip(jobs).filter(|(_, jobs)| !jobs.is_empty()) {
            let most_lanes = kind.most_lanes(Q::is_quick(kind));
            let packets = Packets { scene, query, kind, jobs, rooms, depths: None, postponed, answers };
            run_pairs(engine, jobs.len().min(most_lanes), packets);
            jobs.clear();
            if Q::POSTPONES && !postponed.jobs.is_empty() {
                jobs.append(&mut postponed.jobs);
                let depths = Some(self.depths.find(engine, &scene.shapes.vertices, &postponed.overlaps));
                let packets = Packets { scene, query, kind, jobs, rooms, depths, postponed, answers };
                run_pairs(engine, jobs.len().min(most_lanes), packets);
                jobs.clear();
                postponed.overlaps.clear();
            }
        }
        self.answers.list.extend(self.answers.slots.drain(..).flatten());
    }
}

/// Merges `others` into `list`. Both are in the order of their keys, and share none.
fn merge<A: Copy>(list: &mut Vec<A>, others: &[A], key: impl Fn(&A) -> u32) {
    let mut kept = list.len();
    list.extend_from_slice(others);
    if kept == 0 {
        return;
    }
    for (before, other) in others.iter().enumerate().rev() {
        while kept > 0 && key(&list[kept - 1]) > key(other) {
            list[kept + before] = list[kept - 1];
            kept -= 1;
        }
        list[kept + before] = *other;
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

/// Jobs of one kind, to be answered a packet at a time. The fields are those of a [`Packet`].
struct Packets<'p, V: Space, Q: Query<V>> {
    scene: &'p Scene<'p, V>,
    query: &'p Q,
    kind: Kind,
    jobs: &'p [Job],
    rooms: &'p mut [Vec<V::Float>; 2],
    depths: Option<&'p [Axis<V>]>,
    postponed: &'p mut Postponed<V>,
    answers: &'p mut Answers<Q::Answer>,
}

impl<V: Space, Q: Query<V>> Task<V::Float> for Packets<'_, V, Q> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = V::Float>>(self) {
        let Self { scene, query, kind, jobs, rooms, depths, postponed, answers } = self;
        for (at, jobs) in jobs.chunks(F::LANES).enumerate() {
            let depths = depths.map(|depths| &depths[at * F::LANES..]);
            query.answer::<F>(Packet { scene, kind, jobs, rooms, depths, postponed }, answers);
        }
    }
}
