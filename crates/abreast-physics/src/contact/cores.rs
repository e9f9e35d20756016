//! The cores of stored shapes, gathered into lanes.

use alloc::vec::Vec;

use abreast::batch::{MAX_LANES, packet};
use abreast::math::{Float, Scalar, Vector, Vector4};

use super::boxes::OrientedBox;
use super::epa::LoneCore;
use super::gjk::Support;
use super::scene::{Job, Scene};
use crate::shape::Space;
use crate::shape::frame::{Frame, epsilon, from_row};

/// The bytes of a cache line. A packet that straddles two takes twice as long to load.
const LINE: usize = 64;

/// The vector `V` over the lane type `F`.
pub(super) type Wide<V, F> = <V as Vector>::With<F>;

/// One side of a packet of pairs: a part of a collider in each lane.
pub(super) struct Side<V: Space, F: Float> {
    pub(super) colliders: [u32; MAX_LANES],
    pub(super) parts: [u32; MAX_LANES],
    pub(super) position: Wide<V, F>,
    pub(super) rotation: Vector4<F>,
    /// The middle of the part, from `position`, before the rotation.
    pub(super) center: Wide<V, F>,
    pub(super) radius: F,
    pub(super) margin: F,
}

impl<V: Space, F: Float<Scalar = V::Float>> Side<V, F> {
    /// Lanes past the last job repeat it.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn load(scene: &Scene<'_, V>, jobs: &[Job], side: usize) -> Self {
        let (mut colliders, mut parts) = ([0; MAX_LANES], [0; MAX_LANES]);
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

    #[cfg_attr(optimized, inline(always))]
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
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(apart: W, rotations: [Vector4<W::Float>; 2], centers: [W; 2]) -> Self {
        let (a, b) = (Frame::new(W::zero(), rotations[0]), Frame::new(W::zero(), rotations[1]));
        let anchor = a.rotate(centers[0]);
        Self { frames: [a, Frame { origin: apart + (b.rotate(centers[1]) - anchor), ..b }], anchor }
    }
}

/// The vertices of a part in each lane, and the frame that places them.
pub(super) struct Core<'a, V: Space, F: Float> {
    /// For each vertex, a packet of each of the four numbers of its row.
    packets: &'a [V::Float],
    first: [u32; MAX_LANES],
    counts: [u32; MAX_LANES],
    /// The most vertices in any lane. The other lanes repeat their last, which changes no result.
    pub(super) len: usize,
    pub(super) extent: F,
    pub(super) frame: Frame<Wide<V, F>>,
}

impl<'a, V: Space, F: Float<Scalar = V::Float>> Core<'a, V, F> {
    /// How many numbers a vertex has in `packets`.
    const STRIDE: usize = 4 * F::LANES;

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn load_both(
        scene: &Scene<'_, V>,
        [a, b]: [&Side<V, F>; 2],
        frames: [Frame<Wide<V, F>>; 2],
        [room_a, room_b]: &'a mut [Vec<V::Float>; 2],
    ) -> [Self; 2] {
        [Self::load(scene, a, frames[0], room_a), Self::load(scene, b, frames[1], room_b)]
    }

    /// Transposes the vertices into `room`.
    #[cfg_attr(optimized, inline(always))]
    fn load(
        scene: &Scene<'_, V>,
        side: &Side<V, F>,
        frame: Frame<Wide<V, F>>,
        room: &'a mut Vec<V::Float>,
    ) -> Self {
        let (mut first, mut counts) = ([0; MAX_LANES], [0; MAX_LANES]);
        let (mut fewest, mut most) = (u32::MAX, 0);
        for lane in 0..F::LANES {
            let part = scene.shapes.parts[side.parts[lane] as usize];
            (first[lane], counts[lane]) = (part.first, part.count);
            (fewest, most) = (fewest.min(part.count), most.max(part.count));
        }
        let (rows, packets) = (&scene.shapes.vertices[..], aligned(room, most as usize * Self::STRIDE));
        let (shared, rest) = packets.split_at_mut(fewest as usize * Self::STRIDE);
        // Shifting the rows rather than the indices leaves those in registers.
        for (vertex, packets) in shared.chunks_exact_mut(Self::STRIDE).enumerate() {
            store_row(packet::gather::<_, F>(&rows[vertex..], &first), packets);
        }
        for (vertex, packets) in (fewest..).zip(rest.chunks_exact_mut(Self::STRIDE)) {
            let mut indices = [0; MAX_LANES];
            for lane in 0..F::LANES {
                indices[lane] = first[lane] + vertex.min(counts[lane] - 1);
            }
            store_row(packet::gather::<_, F>(rows, &indices), packets);
        }
        let extent = packet::gather::<V::Float, F>(&scene.shapes.extents, &side.parts);
        Self { packets, first, counts, len: most as usize, extent, frame }
    }

    /// The same row of every lane.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn row(&self, vertex: usize) -> Vector4<F> {
        load_row(&self.packets[vertex * Self::STRIDE..][..Self::STRIDE])
    }

    /// The number of each lane's last vertex.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn last(&self) -> F {
        F::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |lane| Float::constant(f64::from(self.counts[lane] as i32 - 1)),
        )
    }

    /// The core as a box, if it is one: the last vertex is then the highest corner.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn as_box(&self) -> OrientedBox<Wide<V, F>> {
        OrientedBox { frame: self.frame, half_size: from_row(self.row(7)) }
    }

    /// The rounding of a point of either core.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn tolerance(&self, other: &Self) -> F {
        (other.frame.origin.abs().max_element() + self.extent + other.extent) * epsilon::<F>()
    }

    /// The core in one lane.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn lane(&self, lane: usize) -> LoneCore<V> {
        let Frame { origin, axes: [x, y, z] } = self.frame;
        let frame = Frame {
            origin: packet::lane::<V, F>(origin, lane),
            axes: [
                packet::lane::<V, F>(x, lane),
                packet::lane::<V, F>(y, lane),
                packet::lane::<V, F>(z, lane),
            ],
        };
        LoneCore { vertices: self.first[lane]..self.first[lane] + self.counts[lane], frame }
    }
}

impl<V: Space, F: Float<Scalar = V::Float>> Support<Wide<V, F>> for Core<'_, V, F> {
    #[cfg_attr(optimized, inline(always))]
    fn middle(&self) -> Wide<V, F> {
        self.frame.origin
    }

    #[cfg_attr(optimized, inline(always))]
    fn support(&self, direction: Wide<V, F>) -> Wide<V, F> {
        let direction = self.frame.unrotate(direction);
        let mut best: Wide<V, F> = from_row(self.row(0));
        let mut furthest = best.dot(direction);
        for packets in self.packets[Self::STRIDE..].chunks_exact(Self::STRIDE) {
            let point: Wide<V, F> = from_row(load_row::<F>(packets));
            let along = point.dot(direction);
            best = Vector::select(along.greater(furthest), point, best);
            furthest = along.max(furthest);
        }
        self.frame.place(best)
    }
}

/// `len` numbers of `room`, from the start of a cache line.
#[cfg_attr(optimized, inline(always))]
fn aligned<T: Scalar>(room: &mut Vec<T>, len: usize) -> &mut [T] {
    let spare = LINE / size_of::<T>();
    if room.len() < len + spare {
        room.resize(len + spare, T::ZERO);
    }
    let start = room.as_ptr().align_offset(LINE).min(spare);
    &mut room[start..start + len]
}

#[cfg_attr(optimized, inline(always))]
fn load_row<F: Float>(packets: &[F::Scalar]) -> Vector4<F> {
    let [y, z, w] = [F::LANES, 2 * F::LANES, 3 * F::LANES];
    Vector4::new(F::load(packets), F::load(&packets[y..]), F::load(&packets[z..]), F::load(&packets[w..]))
}

#[cfg_attr(optimized, inline(always))]
fn store_row<F: Float>(row: Vector4<F>, packets: &mut [F::Scalar]) {
    row.x.store(packets);
    row.y.store(&mut packets[F::LANES..]);
    row.z.store(&mut packets[2 * F::LANES..]);
    row.w.store(&mut packets[3 * F::LANES..]);
}
