//! Seeded angles, matrices and transforms that are awkward on purpose.

use std::array::from_fn;
use std::f64::consts::{FRAC_PI_2, PI};

use abreast::prelude::*;

use super::exact::{affine, axes, four};
use crate::exact::{Dd, Dd3};
use crate::harness::Scene;

impl Scene {
    pub(super) fn push_all(&mut self, numbers: &[f64]) {
        numbers.iter().for_each(|&number| _ = self.push(number));
    }

    /// What `draw` gives, with nothing added to the row.
    pub(super) fn aside<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let (len, drawn) = (self.row.len(), draw(self));
        self.row.truncate(len);
        drawn
    }

    /// Draws an angle within two turns, often near a whole number of quarter turns.
    pub(super) fn turn(&mut self) -> f64 {
        let near_square = f64::from(self.rng.i32(-4..=4)) * FRAC_PI_2 + self.slight() * self.signed();
        let angle = if self.is_awkward() { near_square } else { 4.0 * PI * self.signed() };
        self.push(angle)
    }

    pub(super) fn euler(&mut self) -> DEuler {
        Euler { pitch: self.turn(), yaw: self.turn(), roll: self.turn() }
    }

    /// Draws a unit quaternion, which is often near a pole of its Euler angles.
    pub(super) fn attitude(&mut self) {
        if self.one_in(3) {
            self.rotation();
            return;
        }
        let angles = self.aside(Self::euler);
        let rotation = super::exact::from_euler([angles.pitch, angles.yaw, angles.roll].map(Dd::new));
        self.push_all(&rotation.map(Dd::to_f64));
    }

    /// Draws four numbers of one supported size.
    pub(super) fn quad(&mut self) {
        let size = self.magnitude();
        let numbers: [f64; 4] = from_fn(|_| self.signed() * size);
        self.push_all(&numbers);
    }

    /// Draws positive factors for three axes, which are alike as often as not.
    pub(super) fn stretch(&mut self) -> DVec3 {
        let (even, is_even) = (self.factor(), self.one_in(2));
        DVec3::from_fn(|_| {
            let factor = if is_even { even } else { self.factor() };
            self.push(factor)
        })
    }

    pub(super) fn factor(&mut self) -> f64 {
        self.magnitude() * (1.25 + self.signed() / 4.0)
    }

    pub(super) fn transform(&mut self) -> DTransform {
        DTransform::new(self.point(), self.rotation(), self.stretch())
    }

    /// Draws the matrix of a transform, rounded once. Its scale is `scale`, times what is drawn.
    pub(super) fn placement_times(&mut self, scale: DVec3) {
        let transform = self.aside(Self::transform);
        let (axes, scale) =
            (axes(four(&transform.rotation.to_array())), (transform.scale * scale).to_array());
        let matrix = affine(from_fn(|at| axes[at] * scale[at]), Dd3::new(&transform.position.to_array()));
        self.push_all(matrix.map(|column| column.map(Dd::to_f64)).as_flattened());
    }

    /// Draws the matrix of a transform that may mirror or flatten.
    pub(super) fn placement(&mut self) {
        let signs = DVec3::from_fn(|_| [0.0, -1.0, 1.0][self.rng.u8(..12).min(2) as usize]);
        self.placement_times(signs);
    }

    /// Draws a camera's projection times its view.
    pub(super) fn camera(&mut self) -> DMat4 {
        let (near, eye) = (0.01 + self.signed().abs(), self.in_cube() * 1000.0);
        let far = if self.one_in(3) { f64::INFINITY } else { near + 1.0 + 1000.0 * self.signed().abs() };
        let view = DMat4::look_at(eye, eye + self.heading(), DVec3::Y);
        let matrix = DMat4::perspective(1.5 + self.signed(), 1.5 + self.signed(), near, far) * view;
        self.push_all(&matrix.to_cols_array());
        matrix
    }

    /// Draws a transform's matrix, a camera's, or a full one that may be near a lower rank.
    pub(super) fn matrix(&mut self) {
        match self.rng.u8(..8) {
            0..3 => return self.placement(),
            3 => {
                self.camera();
                return;
            }
            _ => {}
        }
        let mut columns = [DVec4::ZERO; 4];
        for at in 0..4 {
            let free = DVec4::from(from_fn(|_| self.signed()));
            columns[at] = match self.rng.u8(..4) {
                0 if at > 0 && self.is_awkward() => columns[0] * 2.0,
                1 if at > 1 && self.is_awkward() => columns[0] - columns[1] + free * self.slight(),
                _ => free,
            };
        }
        let [a, b, c, d] = columns.map(|column| column * self.magnitude());
        let matrix = DMat4::from_cols(a, b, c, d);
        let matrix = if self.one_in(2) { matrix.transpose() } else { matrix };
        self.push_all(&matrix.to_cols_array());
    }
}
