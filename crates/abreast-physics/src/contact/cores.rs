//! The cores of stored shapes, gathered into lanes.

use abreast::batch::packet;
use abreast::math::{DVec3, Float, Vector, Vector4};

use super::boxes::Block;
use super::gjk::Support;
use super::scene::{Job, Scene};
use crate::shape::Space;
use crate::shape::frame::{Frame, epsilon, from_row, to_3d, widen};

/// The most lanes that a task gets. Arrays with room for the wider packets of a kernel would cost time.
pub(super) const TASK_LANES: usize = 8;

/// So many vertices of a core are transposed once. Any more are gathered each time they are read.
const KEPT: usize = 32;

/// The vector `V` over the lane type `F`.
pub(super) type Wide<V, F> = <V as Vector>::With<F>;

/// One side of a packet of pairs: a part of a collider in each lane.
pub(super) struct Side<V: Space, F: Float> {
    pub(super) colliders: [u32; TASK_LANES],
    pub(super) parts: [u32; TASK_LANES],
    pub(super) position: Wide<V, F>,
    pub(super) rotation: Vector4<F>,
    /// The middle of the part, from `position`, before the rotation.
    pub(super) center: Wide<V, F>,
    pub(super) radius: F,
    pub(super) margin: F,
}

impl<V: Space, F: Float<Scalar = V::Float>> Side<V, F> {
    /// Lanes past the last job repeat it.
    #[inline(always)]
    pub(super) fn load(scene: &Scene<'_, V>, jobs: &[Job], side: usize) -> Self {
        const { assert!(F::LANES <= TASK_LANES) };
        let (mut colliders, mut parts) = ([0; TASK_LANES], [0; TASK_LANES]);
        for lane in 0..F::LANES {
            let job = &jobs[lane.min(jobs.len() - 1)];
            (colliders[lane], parts[lane]) = (job.colliders[side], job.parts[side]);
        }
        let position = packet::gather::<_, F>(&scene.placed.positions, &colliders);
        let center = packet::gather::<_, F>(&scene.shapes.centers, &parts);
        Self {
            colliders,
            parts,
            position: from_row(position),
            rotation: packet::gather::<_, F>(&scene.placed.rotations, &colliders),
            center: from_row(center),
            radius: center.w,
            margin: position.w,
        }
    }

    #[inline(always)]
    pub(super) fn layout(&self, other: &Self) -> Layout<Wide<V, F>> {
        Layout::new(
            other.position - self.position,
            [self.rotation, other.rotation],
            [self.center, other.center],
        )
    }
}

/// Where two parts are, along the world's axes but from the middle of the first.
pub(super) struct Layout<W: Vector> {
    pub(super) frames: [Frame<W>; 2],
    /// The middle of the first part, from the position of its collider.
    pub(super) anchor: W,
}

impl<W: Vector> Layout<W> {
    /// `apart` goes from the first collider to the second.
    #[inline(always)]
    pub(super) fn new(apart: W, rotations: [Vector4<W::Float>; 2], centers: [W; 2]) -> Self {
        let (a, b) = (Frame::new(W::zero(), rotations[0]), Frame::new(W::zero(), rotations[1]));
        let anchor = a.rotate(centers[0]);
        Self { frames: [a, Frame { origin: apart + (b.rotate(centers[1]) - anchor), ..b }], anchor }
    }
}

/// The vertices of a part in each lane, and the frame that places them.
pub(super) struct Core<'a, V: Space, F: Float> {
    rows: &'a [Vector4<V::Float>],
    first: [u32; TASK_LANES],
    counts: [u32; TASK_LANES],
    kept: [Vector4<F>; KEPT],
    /// The most vertices in any lane. The other lanes repeat their last, which changes no result.
    pub(super) len: usize,
    pub(super) extent: F,
    pub(super) frame: Frame<Wide<V, F>>,
}

impl<'a, V: Space, F: Float<Scalar = V::Float>> Core<'a, V, F> {
    /// Room for a core, which [`load`](Self::load) fills.
    #[inline(always)]
    pub(super) fn new(scene: &Scene<'a, V>) -> Self {
        let (zero, nowhere) = (F::zero(), Wide::<V, F>::zero());
        Self {
            rows: &scene.shapes.vertices,
            first: [0; TASK_LANES],
            counts: [1; TASK_LANES],
            kept: [Vector4::new(zero, zero, zero, zero); KEPT],
            len: 0,
            extent: zero,
            frame: Frame { origin: nowhere, axes: [nowhere; 3] },
        }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, scene: &Scene<'a, V>, side: &Side<V, F>, frame: Frame<Wide<V, F>>) {
        (self.len, self.frame) = (0, frame);
        for lane in 0..F::LANES {
            let part = scene.shapes.parts[side.parts[lane] as usize];
            (self.first[lane], self.counts[lane]) = (part.first, part.count);
            self.len = self.len.max(part.count as usize);
        }
        self.extent = packet::gather::<V::Float, F>(&scene.shapes.extents, &side.parts);
        let fewest =
            self.counts[..F::LANES].iter().fold(KEPT as u32, |fewest, &count| fewest.min(count)) as usize;
        // Shifting the rows rather than the indices leaves those in registers.
        for vertex in 0..fewest {
            self.kept[vertex] = packet::gather::<_, F>(&self.rows[vertex..], &self.first);
        }
        for vertex in fewest..self.len.min(KEPT) {
            self.kept[vertex] = self.gather(vertex);
        }
    }

    #[inline(always)]
    fn gather(&self, vertex: usize) -> Vector4<F> {
        let mut rows = [0; TASK_LANES];
        for (lane, row) in rows.iter_mut().enumerate() {
            *row = self.first[lane] + (vertex as u32).min(self.counts[lane] - 1);
        }
        packet::gather::<_, F>(self.rows, &rows)
    }

    /// The same row of every lane.
    #[inline(always)]
    pub(super) fn row(&self, vertex: usize) -> Vector4<F> {
        if vertex < KEPT { self.kept[vertex] } else { self.gather(vertex) }
    }

    /// The rows before, at and after a vertex of each lane's own, and the number of the one before.
    #[inline(always)]
    pub(super) fn rows_around(&self, vertex: F) -> ([Vector4<F>; 3], F) {
        let (mut rows, mut before) = ([[0; TASK_LANES]; 3], [V::Float::zero(); TASK_LANES]);
        for lane in 0..F::LANES {
            let (first, last) = (self.first[lane], self.counts[lane] - 1);
            let at = widen(vertex.lane(lane)) as u32;
            let previous = if at == 0 { last } else { at - 1 };
            rows[0][lane] = first + previous;
            rows[1][lane] = first + at;
            rows[2][lane] = first + if at == last { 0 } else { at + 1 };
            before[lane] = Float::constant(previous.into());
        }
        let rows = [
            packet::gather::<_, F>(self.rows, &rows[0]),
            packet::gather::<_, F>(self.rows, &rows[1]),
            packet::gather::<_, F>(self.rows, &rows[2]),
        ];
        (rows, F::load(&before))
    }

    /// The core as a box, if it is one: the last vertex is then the highest corner.
    #[inline(always)]
    pub(super) fn block(&self) -> Block<Wide<V, F>> {
        Block { frame: self.frame, half_size: from_row(self.row(7)) }
    }

    /// The rounding of a point of either core.
    #[inline(always)]
    pub(super) fn tolerance(&self, other: &Self) -> F {
        (other.frame.origin.abs().max_element() + self.extent + other.extent) * epsilon::<F>()
    }

    /// The core in one lane.
    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> LoneCore<'a, V> {
        let Frame { origin, axes: [x, y, z] } = self.frame;
        let frame = Frame {
            origin: wide(packet::lane::<V, F>(origin, lane)),
            axes: [
                wide(packet::lane::<V, F>(x, lane)),
                wide(packet::lane::<V, F>(y, lane)),
                wide(packet::lane::<V, F>(z, lane)),
            ],
        };
        LoneCore { rows: &self.rows[self.first[lane] as usize..][..self.counts[lane] as usize], frame }
    }
}

impl<V: Space, F: Float<Scalar = V::Float>> Support<Wide<V, F>> for Core<'_, V, F> {
    #[inline(always)]
    fn middle(&self) -> Wide<V, F> {
        self.frame.origin
    }

    #[inline(always)]
    fn support(&self, direction: Wide<V, F>) -> Wide<V, F> {
        let direction = self.frame.unrotate(direction);
        let mut best: Wide<V, F> = from_row(self.kept[0]);
        let mut furthest = best.dot(direction);
        for vertex in 1..self.len {
            let point: Wide<V, F> = from_row(self.row(vertex));
            let along = point.dot(direction);
            best = Vector::select(along.greater(furthest), point, best);
            furthest = along.max(furthest);
        }
        self.frame.place(best)
    }
}

/// The core of one part, in 3D and `f64` whatever `V` is.
pub(super) struct LoneCore<'a, V: Space> {
    pub(super) rows: &'a [Vector4<V::Float>],
    frame: Frame<DVec3>,
}

impl<V: Space> LoneCore<'_, V> {
    pub(super) fn support(&self, direction: DVec3) -> DVec3 {
        let direction = self.frame.unrotate(direction);
        let (mut best, mut furthest) = (0, f64::NEG_INFINITY);
        for (vertex, &row) in self.rows.iter().enumerate() {
            let along = wide(from_row::<V>(row)).dot(direction);
            best = core::hint::select_unpredictable(along > furthest, vertex, best);
            furthest = Float::max(along, furthest);
        }
        self.frame.place(wide(from_row::<V>(self.rows[best])))
    }
}

fn wide<V: Space>(vector: V) -> DVec3 {
    to_3d(vector).cast()
}
