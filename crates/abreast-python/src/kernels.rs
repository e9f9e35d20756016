//! The queries that need no index.

use abreast::batch::{Input, Kernel};
use abreast::prelude::*;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::arguments::{Arguments, Number, Results, Source, unknown, value_error};
use crate::direct;
use crate::outputs::{Array, Outputs, SHARE};
use crate::pool::Pool;

/// Runs the query `name` on each row of `arrays`, which are all `float32` or all `float64`.
#[pyfunction]
pub fn run<'py>(
    name: &str,
    dimension: usize,
    arrays: &Bound<'py, PyAny>,
    outputs: &Bound<'py, PyAny>,
    pool: &Pool,
) -> PyResult<()> {
    match arrays.extract::<Vec<PyReadonlyArray2<'py, f64>>>() {
        Ok(doubles) => run_on(name, dimension, &doubles, outputs, pool),
        Err(_) => run_on::<f32>(name, dimension, &arrays.extract::<Vec<_>>()?, outputs, pool),
    }
}

fn run_on<T: Number>(
    name: &str,
    dimension: usize,
    arrays: &[PyReadonlyArray2<'_, T>],
    outputs: &Bound<'_, PyAny>,
    pool: &Pool,
) -> PyResult<()> {
    let py = outputs.py();
    let views = Vec::from_iter(arrays.iter().map(|array| array.as_array()));
    let len = views.first().map_or(0, |view| view.nrows());
    let mut outputs = Array::list(outputs)?;
    let outputs = Outputs::new(&mut outputs, len)?;

    let work = |part: Outputs<'_, T>| {
        let mut sources = Vec::from_iter(views.iter().copied().map(Source::new));
        if let Some(query) = direct::find(name, dimension) {
            return part.in_place(&mut |rows, fields| {
                let arrays = Vec::from_iter(sources.iter_mut().map(|source| source.rows(rows.clone())));
                query(&Arguments::new(&arrays), fields).map_err(value_error)
            });
        }
        part.in_blocks(&mut |rows, block| {
            let arrays = Vec::from_iter(sources.iter_mut().map(|source| source.rows(rows.clone())));
            let arguments = Arguments::new(&arrays);
            let results =
                if dimension == 2 { in_plane(name, &arguments) } else { in_space(name, &arguments) };
            block.read(&*results?, 0..rows.len())
        })
    };
    if len <= SHARE { py.detach(|| work(outputs)) } else { pool.run(py, || outputs.in_shares(&work)) }
}

fn in_plane<'a, T: Number>(name: &str, a: &Arguments<'a, T>) -> Results<'a, T> {
    match name {
        "perp_dot" => a.results(batch::perp_dot::<T>(a.next(), a.next())),
        "ray_segment" => a.results(batch::ray_segment::<T>(a.rays(), a.segments())),
        "signed_angle" => angles(a, batch::signed_angle::<T>(a.next(), a.next())),
        _ => in_either::<T, Vector2<T>>(name, a),
    }
}

#[rustfmt::skip]
fn in_space<'a, T: Number>(name: &str, a: &Arguments<'a, T>) -> Results<'a, T> {
    match name {
        "cross" => a.results(batch::cross::<T>(a.next(), a.next())),
        "segment_triangle" => a.results(batch::segment_triangle::<T>(a.segments(), a.triangles())),
        "sphere_triangle" => a.results(batch::sphere_triangle::<T>(a.spheres(), a.triangles())),
        "capsule_triangle" => a.results(batch::capsule_triangle::<T>(a.capsules(), a.triangles())),
        "triangle_triangle" => a.results(batch::triangle_triangle::<T>(a.triangles(), a.triangles())),
        "sphere_triangle_touch" => a.results(batch::sphere_triangle_touch::<T>(a.spheres(), a.next(), a.triangles())),
        "capsule_triangle_touch" => a.results(batch::capsule_triangle_touch::<T>(a.capsules(), a.next(), a.triangles())),
        "aabb_overlaps_triangle" => a.results(batch::aabb_overlaps_triangle::<T>(a.aabbs(), a.triangles())),
        "ray_triangle" => a.results(batch::ray_triangle::<T>(a.rays(), a.triangles())),
        "plane_plane_intersection" => a.results(batch::plane_plane_intersection::<T>(a.planes(), a.planes())),
        "signed_angle_about" => angles(a, batch::signed_angle_about::<T>(a.next(), a.next(), a.next())),
        "yaw_toward" => angles(a, batch::yaw_toward::<T>(a.next(), a.next(), a.next(), a.next())),

        "nlerp" => a.results(batch::nlerp::<T>(a.next(), a.next(), a.next())),
        "fast_slerp" => a.results(batch::fast_slerp::<T>(a.next(), a.next(), a.next())),
        "rotate" => a.results(batch::rotate::<T>(a.next(), a.next())),
        "integrate_rotation" => a.results(batch::integrate_rotation::<T>(a.next(), a.next(), a.next())),
        "quat_mul" => a.results(batch::quat_mul::<T>(a.next(), a.next())),
        "quat_conjugate" => a.results(batch::quat_conjugate::<T>(a.next())),
        "quat_inverse" => a.results(batch::quat_inverse::<T>(a.next())),
        "quat_normalize" => a.results(batch::quat_normalize::<T>(a.next())),
        "quat_dot" => a.results(batch::quat_dot::<T>(a.next(), a.next())),
        "quat_length" => a.results(batch::quat_length::<T>(a.next())),
        "quat_angle_between" => a.results(batch::quat_angle_between::<T>(a.next(), a.next())),
        "quat_from_axis_angle" => a.results(batch::quat_from_axis_angle::<T>(a.next(), a.next())),
        "quat_from_scaled_axis" => a.results(batch::quat_from_scaled_axis::<T>(a.next())),
        "quat_from_euler" => a.results(batch::quat_from_euler::<T>(a.next())),
        "quat_from_rotation_arc" => a.results(batch::quat_from_rotation_arc::<T>(a.next(), a.next())),
        "quat_from_mat4" => a.results(batch::quat_from_mat4::<T>(a.next())),
        "quat_look_at" => a.results(batch::quat_look_at::<T>(a.next(), a.next())),
        "quat_to_axis_angle" => a.results(batch::quat_to_axis_angle::<T>(a.next())),
        "quat_to_euler" => a.results(batch::quat_to_euler::<T>(a.next())),
        "mat4_from_quat" => a.results(batch::mat4_from_quat::<T>(a.next())),
        "mat4_from_axis_angle" => a.results(batch::mat4_from_axis_angle::<T>(a.next(), a.next())),
        "mat4_transform_point3" => a.results(batch::mat4_transform_point3::<T>(a.next(), a.next())),
        "mat4_transform_vector3" => a.results(batch::mat4_transform_vector3::<T>(a.next(), a.next())),
        "trs_matrix" => a.results(batch::trs_matrix::<T>(a.next(), a.next(), a.next())),
        "transform_from_mat4" => a.results(batch::transform_from_mat4::<T>(a.next())),
        _ => in_either::<T, Vector3<T>>(name, a),
    }
}

fn in_either<'a, T: Number, V: PlainVector<Float = T>>(name: &str, a: &Arguments<'a, T>) -> Results<'a, T> {
    match name {
        "dot" => a.results(batch::dot::<V>(a.next(), a.next())),
        "length" => a.results(batch::length::<V>(a.next())),
        "length_squared" => a.results(batch::length_squared::<V>(a.next())),
        "distance" => a.results(batch::distance::<V>(a.next(), a.next())),
        "distance_squared" => a.results(batch::distance_squared::<V>(a.next(), a.next())),
        "normalize" => a.results(batch::normalize::<V>(a.next())),
        "fast_normalize" => a.results(batch::fast_normalize::<V>(a.next())),
        "project" => a.results(batch::project::<V>(a.next(), a.next())),
        "reject" => a.results(batch::reject::<V>(a.next(), a.next())),
        "scalar_projection" => a.results(batch::scalar_projection::<V>(a.next(), a.next())),
        "reflect" => a.results(batch::reflect::<V>(a.next(), a.next())),
        "refract" => a.results(batch::refract::<V>(a.next(), a.next(), a.next())),

        "point_point" => a.results(batch::point_point::<V>(a.next(), a.next())),
        "point_line" => a.results(batch::point_line::<V>(a.next(), a.lines())),
        "point_ray" => a.results(batch::point_ray::<V>(a.next(), a.rays())),
        "point_plane" => a.results(batch::point_plane::<V>(a.next(), a.planes())),
        "point_triangle" => a.results(batch::point_triangle::<V>(a.next(), a.triangles())),
        "point_aabb" => a.results(batch::point_aabb::<V>(a.next(), a.aabbs())),
        "point_sphere" => a.results(batch::point_sphere::<V>(a.next(), a.spheres())),
        "line_line" => a.results(batch::line_line::<V>(a.lines(), a.lines())),
        "line_ray" => a.results(batch::line_ray::<V>(a.lines(), a.rays())),
        "line_segment" => a.results(batch::line_segment::<V>(a.lines(), a.segments())),
        "line_plane" => a.results(batch::line_plane::<V>(a.lines(), a.planes())),
        "ray_ray" => a.results(batch::ray_ray::<V>(a.rays(), a.rays())),
        "segment_ray" => a.results(batch::segment_ray::<V>(a.segments(), a.rays())),
        "segment_segment" => a.results(batch::segment_segment::<V>(a.segments(), a.segments())),
        "segment_plane" => a.results(batch::segment_plane::<V>(a.segments(), a.planes())),
        "plane_plane" => a.results(batch::plane_plane::<V>(a.planes(), a.planes())),

        "ray_plane" => a.results(batch::ray_plane::<V>(a.rays(), a.planes())),
        "ray_sphere" => a.results(batch::ray_sphere::<V>(a.rays(), a.spheres())),
        "ray_capsule" => a.results(batch::ray_capsule::<V>(a.rays(), a.capsules())),
        "ray_aabb" => a.results(batch::ray_aabb::<V>(a.rays(), a.aabbs())),
        "line_line_intersection" => a.results(batch::line_line_intersection::<V>(a.lines(), a.lines())),
        "in_cone" => a.results(batch::in_cone::<V>(a.next(), a.cones())),
        "within_radius" => a.results(batch::within_radius::<V>(a.next(), a.next(), a.next())),

        "angle" => angles(a, batch::angle::<V>(a.next(), a.next())),
        "fast_angle" => a.results(batch::fast_angle::<V>(a.next(), a.next())),
        "incidence_angle" => angles(a, batch::incidence_angle::<V>(a.next(), a.next())),
        "line_line_angle" => angles(a, batch::line_line_angle::<V>(a.lines(), a.lines())),
        "line_plane_angle" => angles(a, batch::line_plane_angle::<V>(a.lines(), a.planes())),
        "plane_plane_angle" => angles(a, batch::plane_plane_angle::<V>(a.planes(), a.planes())),
        _ => unknown(name),
    }
}

/// Each angle as its radians, degrees, cosine and sine.
fn angles<'a, T: Number>(arguments: &Arguments<'a, T>, angles: impl Input<Angle<T>> + 'a) -> Results<'a, T> {
    struct Forms;

    impl<T: Number> Kernel<Angle<T>> for Forms {
        type Output = (T, T, T, T);

        #[inline(always)]
        fn apply<F: Float>(&self, angle: Angle<F>) -> (F, F, F, F) {
            (angle.radians(), angle.degrees(), angle.cos(), angle.sin())
        }
    }

    arguments.results(batch::map(Forms, angles))
}
