//! Plain loops over columns, which the compiler vectorises for this CPU's widest registers.

#[cfg(target_arch = "x86_64")]
use std::sync::LazyLock;

use abreast::prelude::*;

#[cfg(target_arch = "x86_64")]
static IS_AVX512_WANTED: LazyLock<bool> =
    LazyLock::new(|| Backend::Avx512.is_available() && crate::one_thread().backend() != Backend::Avx2);

/// Runs `work`, which must be `#[inline(always)]`, under `#[target_feature]` for the widest registers.
/// `peers --backend avx2` holds it to AVX2, as it does us.
#[inline]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
fn at_widest(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
        fn at_avx512(work: impl FnOnce()) {
            work();
        }
        #[target_feature(enable = "avx2,fma")]
        fn at_avx2(work: impl FnOnce()) {
            work();
        }
        if *IS_AVX512_WANTED {
            // SAFETY: the backend is available only where the CPU has these features.
            return unsafe { at_avx512(work) };
        }
        if Backend::Avx2.is_available() {
            // SAFETY: as above.
            return unsafe { at_avx2(work) };
        }
    }
    work();
}

/// The first `N` columns of a list, cut to one length so that the loop has no bounds checks.
#[inline(always)]
fn columns<R: Record<Scalar = f32>, const N: usize>(list: &Soa<R>, len: usize) -> [&[f32]; N] {
    let mut columns: [&[f32]; N] = [&[]; N];
    for (field, column) in columns.iter_mut().enumerate() {
        *column = &list.column(field)[..len];
    }
    columns
}

/// The distance from each point to its segment.
pub fn point_segment(points: &Soa<Vec3>, segments: &Soa<Segment3>, out: &mut [f32]) {
    #[inline(always)]
    fn run([px, py, pz]: [&[f32]; 3], [ax, ay, az, bx, by, bz]: [&[f32]; 6], out: &mut [f32]) {
        for i in 0..out.len() {
            let (ox, oy, oz) = (px[i] - ax[i], py[i] - ay[i], pz[i] - az[i]);
            let (dx, dy, dz) = (bx[i] - ax[i], by[i] - ay[i], bz[i] - az[i]);
            let t = (ox * dx + oy * dy + oz * dz) / (dx * dx + dy * dy + dz * dz);
            let t = if t > 0.0 { t } else { 0.0 };
            let t = if t < 1.0 { t } else { 1.0 };
            let (gx, gy, gz) = (ox - dx * t, oy - dy * t, oz - dz * t);
            out[i] = (gx * gx + gy * gy + gz * gz).sqrt();
        }
    }
    at_widest(
        #[inline(always)]
        || run(columns(points, out.len()), columns(segments, out.len()), out),
    );
}

/// Where each ray meets its plane.
pub fn ray_plane(rays: &Soa<Ray3>, planes: &Soa<Plane<Vec3>>, out: &mut [f32]) {
    #[inline(always)]
    fn run([ox, oy, oz, dx, dy, dz]: [&[f32]; 6], [px, py, pz, nx, ny, nz]: [&[f32]; 6], out: &mut [f32]) {
        for i in 0..out.len() {
            let depth = (px[i] - ox[i]) * nx[i] + (py[i] - oy[i]) * ny[i] + (pz[i] - oz[i]) * nz[i];
            let t = depth / (dx[i] * nx[i] + dy[i] * ny[i] + dz[i] * nz[i]);
            out[i] = if t >= 0.0 { t } else { f32::INFINITY };
        }
    }
    at_widest(
        #[inline(always)]
        || run(columns(rays, out.len()), columns(planes, out.len()), out),
    );
}

/// Each vector mirrored at a normal of any length.
pub fn reflect(vectors: &Soa<Vec3>, normals: &Soa<Vec3>, [x, y, z]: [&mut [f32]; 3]) {
    #[inline(always)]
    fn run(
        [vx, vy, vz]: [&[f32]; 3],
        [nx, ny, nz]: [&[f32]; 3],
        x: &mut [f32],
        y: &mut [f32],
        z: &mut [f32],
    ) {
        for i in 0..x.len() {
            let dot = vx[i] * nx[i] + vy[i] * ny[i] + vz[i] * nz[i];
            let twice = 2.0 * dot / (nx[i] * nx[i] + ny[i] * ny[i] + nz[i] * nz[i]);
            (x[i], y[i], z[i]) = (vx[i] - nx[i] * twice, vy[i] - ny[i] * twice, vz[i] - nz[i] * twice);
        }
    }
    at_widest(
        #[inline(always)]
        || {
            let len = x.len();
            run(columns(vectors, len), columns(normals, len), x, &mut y[..len], &mut z[..len]);
        },
    );
}
