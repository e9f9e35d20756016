//! The narrow phase, against brute force and against itself.

mod impacts;
mod kernels;
mod manifolds;
mod oracle;
mod running;
mod scenes;
mod shapes;
mod truth;

/// Makes a test of each generic function for each kind of vector.
macro_rules! in_every_space {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            use abreast::prelude::*;

            #[test]
            fn f32_2d() {
                super::$test::<Vec2>();
            }
            #[test]
            fn f32_3d() {
                super::$test::<Vec3>();
            }
            #[test]
            fn f64_2d() {
                super::$test::<DVec2>();
            }
            #[test]
            fn f64_3d() {
                super::$test::<DVec3>();
            }
        }
    )+};
}

use in_every_space;
