//! Vertices that follow four joints each.

use core::ops::Range;

use abreast_lanes::{MAX_LANES, NARROW_LANES};

use super::source::{Plan, common_length};
use super::{Batch, Input, Kernel, Lazy, map, packet};
use crate::fields::Fields;
use crate::math::{Float, Matrix4, Scalar, Vector3, Vector4};
use crate::soa::{Element, Lanes};
use crate::{Error, query};

/// [`query::skin`] for each vertex: its position and its unit normal.
///
/// The first three arguments are those of [`skin_matrix`].
///
/// ```
/// use abreast::prelude::*;
///
/// let palette = [Mat4::IDENTITY, Mat4::from_translation(Vec3::Y * 4.0)];
/// let (joints, weights) = ([[0u16, 1, 0, 0]; 30], [[0.75, 0.25, 0.0, 0.0]; 30]);
/// let (mut positions, mut normals) = ([Vec3::ZERO; 30], [Vec3::ZERO; 30]);
/// batch::skin(&palette, &joints, &weights, &[Vec3::X; 30], &[Vec3::Z; 30])
///     .write(&mut (&mut positions, &mut normals))?;
/// assert_eq!((positions[29], normals[29]), (Vec3::new(1.0, 1.0, 0.0), Vec3::Z));
/// # Ok::<(), abreast::Error>(())
/// ```
pub fn skin<'a, T: Scalar>(
    palette: &'a [impl Element<Record = Matrix4<T>>],
    joints: &'a [[impl Into<u32> + Copy + Sync; 4]],
    weights: impl Input<Vector4<T>>,
    positions: impl Input<Vector3<T>>,
    normals: impl Input<Vector3<T>>,
) -> Lazy<impl Batch<Item = (Vector3<T>, Vector3<T>)>> {
    map(MoveVertex, (skin_matrix(palette, joints, weights), positions, normals))
}

/// [`query::skin_matrix`] for each vertex, for a mesh that has other attributes than [`skin`] moves.
///
/// `palette` holds, for each joint, its world matrix times its inverse bind matrix. Each vertex names
/// four joints, as `u8`, `u16` or `u32`. One that is not in the palette is an [`Error::IndexOutOfRange`]
/// from the sink, whatever its weight.
///
/// ```
/// use abreast::prelude::*;
///
/// let palette = [Mat4::from_scale(Vec3::splat(3.0))];
/// let matrices = batch::skin_matrix(&palette, &[[0u8; 4]; 2], Vec4::X);
/// assert_eq!(batch::mat4_transform_point3(matrices, &[Vec3::X, Vec3::Y]).to_vec()?[1], Vec3::Y * 3.0);
/// # Ok::<(), abreast::Error>(())
/// ```
pub fn skin_matrix<'a, T: Scalar>(
    palette: &'a [impl Element<Record = Matrix4<T>>],
    joints: &'a [[impl Into<u32> + Copy + Sync; 4]],
    weights: impl Input<Vector4<T>>,
) -> Lazy<impl Batch<Item = Matrix4<T>>> {
    Lazy::new(SkinMatrix { palette, joints, weights })
}

struct MoveVertex;

impl<T: Scalar> Kernel<(Matrix4<T>, Vector3<T>, Vector3<T>)> for MoveVertex {
    type Output = (Vector3<T>, Vector3<T>);
    const COST: usize = 120;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(
        &self,
        (matrix, position, normal): (Matrix4<F>, Vector3<F>, Vector3<F>),
    ) -> Lanes<Self::Output, F> {
        query::move_vertex(matrix, position, normal)
    }
}

struct SkinMatrix<'a, E, J, W> {
    palette: &'a [E],
    joints: &'a [[J; 4]],
    weights: W,
}

impl<T: Scalar, E: Element<Record = Matrix4<T>>, J: Into<u32> + Copy, W> SkinMatrix<'_, E, J, W> {
    /// Blends along each vertex's matrices, as they lie in memory, and then transposes the blends. A
    /// vertex in each lane would have four times as many matrices to transpose.
    #[cfg_attr(optimized, inline(always))]
    fn blend<F: Float<Scalar = T>>(
        &self,
        joints: impl Fn(usize) -> [J; 4],
        weights: Vector4<F>,
    ) -> Matrix4<F> {
        // Clearing room for lanes that there are not would take a tenth of the time.
        if const { F::LANES <= NARROW_LANES } {
            self.blend_in::<F, NARROW_LANES>(joints, weights)
        } else {
            self.blend_in::<F, MAX_LANES>(joints, weights)
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn blend_in<F: Float<Scalar = T>, const ROOM: usize>(
        &self,
        joints: impl Fn(usize) -> [J; 4],
        weights: Vector4<F>,
    ) -> Matrix4<F> {
        const { assert!(16 % F::LANES == 0, "a matrix is a whole number of packets") };
        let mut weights_by_lane = [Vector4::ZERO; ROOM];
        packet::store::<Vector4<T>, F>(&mut weights_by_lane, weights);
        let mut blends = [[[T::ZERO; 4]; 4]; ROOM];
        let palette = self.palette;
        for lane in 0..F::LANES {
            let [a, b, c, d] = joints(lane);
            let (a, b, c, d) =
                (entries(palette, a), entries(palette, b), entries(palette, c), entries(palette, d));
            // Read after the bounds checks, each weight is loaded and spread by one instruction.
            let Vector4 { x, y, z, w } = weights_by_lane[lane];
            let weights = Vector4::new(F::splat(x), F::splat(y), F::splat(z), F::splat(w));
            for part in 0..16 / F::LANES {
                let at = part * F::LANES;
                let loaded = [F::load(&a[at..]), F::load(&b[at..]), F::load(&c[at..]), F::load(&d[at..])];
                weights.dot(loaded.into()).store(&mut blends[lane].as_flattened_mut()[at..]);
            }
        }
        crate::soa::load_elements::<_, F>(&blends)
    }
}

#[cfg_attr(optimized, inline(always))]
fn entries<T: Scalar>(palette: &[impl Element<Record = Matrix4<T>>], joint: impl Into<u32>) -> [T; 16] {
    palette[joint.into() as usize].to_record().to_cols_array()
}

impl<T, E, J, W> Batch for SkinMatrix<'_, E, J, W>
where
    T: Scalar,
    E: Element<Record = Matrix4<T>>,
    J: Into<u32> + Copy + Sync,
    W: Batch<Item = Vector4<T>>,
{
    type Item = Matrix4<T>;
    const COST: usize = W::COST + 300;

    fn prepare(&mut self, plan: Plan) -> Result<Option<usize>, Error> {
        Error::check_indices(self.joints.as_flattened(), 4, self.palette.len())?;
        common_length(Some(self.joints.len()), self.weights.prepare(plan)?)
    }

    #[cfg_attr(optimized, inline(always))]
    fn packets<F: Float<Scalar = T>, C: Fields<F>>(
        &self,
        range: Range<usize>,
    ) -> impl Fn(usize, &C) -> Matrix4<F> {
        let (joints, weights) = (&self.joints[range.clone()], self.weights.packets::<F, C>(range));
        #[cfg_attr(optimized, inline(always))]
        move |at, current| {
            let joints = &joints[at..][..F::LANES];
            self.blend(
                #[cfg_attr(optimized, inline(always))]
                |lane| joints[lane],
                weights(at, current),
            )
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn pick<F: Float<Scalar = T>>(&self, indices: &[u32]) -> Matrix4<F> {
        self.blend(
            #[cfg_attr(optimized, inline(always))]
            |lane| self.joints[indices[lane] as usize],
            self.weights.pick::<F>(indices),
        )
    }
}
