//! One value of each type that has a stored form.

/// Calls `$each(name, value)` for each type, with fields that `$number` makes from 1, 2, 3 and so on.
macro_rules! each_sample {
    ($each:expr, $number:expr) => {{
        use abreast::prelude::*;

        let [x, y, z, w, radius] = [1, 2, 3, 4, 5].map($number);
        let (a, b) = (Vector2::new(x, y), Vector2::new(z, w));
        let (c, d) = (Vector3::new(x, y, z), Vector4::new(x, y, z, w));
        let (e, f, g) = (Vector4::new(y, z, w, x), Vector4::new(z, w, x, y), Vector4::new(w, x, y, z));
        $each("Vector2", a);
        $each("Vector3", c);
        $each("Vector4", d);
        $each("Quaternion", Quaternion::from_vec4(d));
        $each("Euler", Euler { pitch: x, yaw: y, roll: z });
        $each("Matrix4", Matrix4::from_cols(d, e, f, g));
        $each("Transform3", Transform3::new(c, Quaternion::from_vec4(e), f.truncate()));
        $each("Frustum", Frustum { left: d, right: e, bottom: f, top: g, near: -d, far: -e });
        $each("Segment", Segment::new(a, b));
        $each("Ray", Ray::new(a, b));
        $each("Line", Line::new(a, b));
        $each("Plane", Plane::new(a, b));
        $each("Aabb", Aabb::new(-c, c));
        $each("Triangle", Triangle::new(a, b, -a));
        $each("Sphere", Sphere::new(a, radius));
        $each("Capsule", Capsule { segment: Segment::new(a, b), radius });
        $each("Cone", Cone::new(a, b, Float::one()).with_range(radius));
        $each("Cone-without-range", Cone::new(a, b, Float::one()));
        $each("Soa", Soa::from_iter([a, b]));
    }};
}

pub(crate) use each_sample;
