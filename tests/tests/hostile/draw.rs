//! Sound and hostile numbers, from a seed or from a fuzzer's bytes.

use abreast::prelude::*;
use fastrand::Rng;

/// Takes its choices from `bytes`, and from a generator once they run out.
pub struct Draw<'a> {
    bytes: &'a [u8],
    rng: Rng,
    /// Sound numbers are whole multiples of a unit. This says where among the supported lengths it lies.
    scale: u8,
    /// They are up to 2^(2 + 7 n) units in size, where n is at most this.
    finest: u8,
}

impl<'a> Draw<'a> {
    pub fn new(bytes: &'a [u8], seed: u64) -> Self {
        let mut draw = Self { bytes, rng: Rng::with_seed(seed), scale: 0, finest: 0 };
        (draw.scale, draw.finest) = (draw.byte(), draw.byte() % 4);
        draw
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or_else(|| self.rng.u8(..))
    }

    /// A whole number below `count`, which is at most 2^16.
    pub fn below(&mut self, count: usize) -> usize {
        let high = if count > 256 { self.byte() } else { 0 };
        usize::from(u16::from_be_bytes([high, self.byte()])) % count
    }

    /// A number on a grid, where ties are common. All differences between them are supported lengths.
    pub fn sound<T: Scalar>(&mut self) -> T {
        let (least, most) = if size_of::<T>() == 4 { (-29, 3) } else { (-232, 205) };
        let unit = 2f64.powi(least + (most - least) * i32::from(self.scale) / 255);
        let first = self.byte();
        let mut units = i32::from(first % 9) - 4;
        for _ in 0..(first / 9 % 4).min(self.finest) {
            units = units * 128 + i32::from(self.byte() / 2);
        }
        T::constant(f64::from(units) * unit)
    }

    /// A number at an edge of the range of floats, or one whose square, cube or fourth power is.
    pub fn extreme<T: Scalar>(&mut self) -> T {
        let (least, most) = (T::MIN_POSITIVE, T::MAX);
        let [a, b, c] = [3.0, 0.5, 0.4].map(T::constant);
        let edges = [most, most * b, least, least / a, least * T::EPSILON, T::ZERO];
        let edge = edges[self.below(edges.len())];
        let number = match self.below(8) {
            0 | 1 => edge.sqrt(),
            2 => edge.sqrt() * c,
            3 => T::constant(edge.to_f64().cbrt()),
            4 => edge.sqrt().sqrt(),
            _ => edge,
        };
        if self.below(2) == 0 { number } else { -number }
    }

    /// NaN, an infinity or an [`extreme`](Self::extreme).
    pub fn hostile<T: Scalar>(&mut self) -> T {
        let special = [f64::NAN, -f64::NAN, f64::INFINITY, f64::NEG_INFINITY].get(self.below(12));
        special.map_or_else(|| self.extreme(), |&number| T::constant(number))
    }

    /// A number that is hostile once in three times.
    pub fn any<T: Scalar>(&mut self) -> T {
        if self.below(3) == 0 { self.hostile() } else { self.sound() }
    }

    pub fn sound_vector<V: PlainVector>(&mut self) -> V {
        V::from_fn(|_| self.sound())
    }

    /// A vector of [`any`](Self::any) numbers, or one that is extreme as a whole.
    pub fn any_vector<V: PlainVector>(&mut self) -> V {
        if self.below(4) == 0 {
            return self.sound_vector::<V>().normalize() * self.extreme::<V::Float>();
        }
        V::from_fn(|_| self.any())
    }

    pub fn list<R>(&mut self, len: usize, mut item: impl FnMut(&mut Self) -> R) -> Vec<R> {
        (0..len).map(|_| item(self)).collect()
    }
}
