//! Input that is the same on every platform: integers, scaled by powers of two.
//!
//! A crate of random numbers would change the hash whenever it changed its generator.

use abreast::soa::Value;
use abreast_physics::prelude::*;
use abreast_physics::shape::Space;

/// The length of a column. It is no multiple of any packet's.
pub const LEN: usize = 1003;

/// So many elements at the start of a column are ordinary, for the paths that whole packets take.
const ORDINARY_HEAD: usize = 64;

/// The integer that stands for 1.
const ONE: i64 = 1 << 60;

/// The kind of numbers in an element. It depends on the position alone, so a kernel's arguments share it.
#[derive(Clone, Copy)]
enum Mood {
    Ordinary,
    /// Zeros and small whole numbers: ties, and shapes that touch, collapse or are parallel.
    Lattice,
    /// Alike in all but the last bits, so that differences cancel.
    Crowded,
    /// Ordinary, times `2^n`: the first `n` in `f32`, and the second in `f64`.
    Scaled(i32, i32),
    /// Each of its own size.
    Mixed,
    /// With NaN, infinities and the ends of the range among them.
    Hostile,
}

/// The first three are those of [`Dice::tame`]. An odd count brings each mood to every lane.
const MOODS: [Mood; 13] = [
    Mood::Ordinary,
    Mood::Lattice,
    Mood::Crowded,
    Mood::Hostile,
    Mood::Scaled(-29, -230),
    Mood::Scaled(29, 230),
    Mood::Lattice,
    Mood::Mixed,
    Mood::Hostile,
    // Squares underflow, squares overflow, and the numbers are subnormal.
    Mood::Scaled(-68, -520),
    Mood::Scaled(63, 511),
    Mood::Scaled(-127, -1022),
    Mood::Hostile,
];

/// SplitMix64's step, which maps words one to one.
pub fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// `value`, rounded to `T`.
pub fn real<T: Scalar>(value: f64) -> T {
    T::from_f64(value)
}

/// A vector, with the ways that it turns.
pub trait Form: Space {
    fn rotation(dice: &mut Dice) -> Self::Rotation;
    fn spin(dice: &mut Dice) -> Self::Spin;
}

impl<T: Scalar> Form for Vector2<T> {
    fn rotation(dice: &mut Dice) -> Self {
        let [cos, sin] = dice.unit();
        Self::new(cos, sin)
    }

    fn spin(dice: &mut Dice) -> T {
        dice.number()
    }
}

impl<T: Scalar> Form for Vector3<T> {
    fn rotation(dice: &mut Dice) -> Quaternion<T> {
        let [x, y, z, w] = dice.unit();
        Quaternion::from_xyzw(x, y, z, w)
    }

    fn spin(dice: &mut Dice) -> Self {
        dice.vector()
    }
}

/// A fixed sequence of numbers. Outside a list they are ordinary.
pub struct Dice {
    throws: u64,
    mood: Mood,
    nan: f64,
}

impl Dice {
    /// Dice that throw this NaN.
    pub fn new(nan: f64) -> Self {
        Self { throws: 0, mood: Mood::Ordinary, nan }
    }

    /// A whole number from 0 up to, but not including, `limit`.
    pub fn below(&mut self, limit: u32) -> u32 {
        (self.word() % u64::from(limit)) as u32
    }

    /// A number that is ordinarily between -2 and 2.
    pub fn number<T: Scalar>(&mut self) -> T {
        let exponent = match self.mood {
            Mood::Scaled(single, _) if size_of::<T>() == 4 => single,
            Mood::Scaled(_, double) => double,
            Mood::Mixed => self.below(41) as i32 - 20,
            _ => 0,
        };
        let whole = self.whole();
        self.finish(whole, exponent + 1)
    }

    /// A number that is not negative.
    pub fn size<T: Scalar>(&mut self) -> T {
        self.number::<T>().abs()
    }

    pub fn vector<V: PlainVector>(&mut self) -> V {
        V::from_fn(|_| self.number())
    }

    pub fn vector4<T: Scalar>(&mut self) -> Vector4<T> {
        Vector4::new(self.number(), self.number(), self.number(), self.number())
    }

    /// Half of these are affine.
    pub fn matrix<T: Scalar>(&mut self) -> Matrix4<T> {
        let mut columns = [(); 4].map(|()| self.vector4());
        if self.below(2) == 0 {
            [columns[0].w, columns[1].w, columns[2].w, columns[3].w] = [T::ZERO, T::ZERO, T::ZERO, T::ONE];
        }
        let [x_axis, y_axis, z_axis, w_axis] = columns;
        Matrix4 { x_axis, y_axis, z_axis, w_axis }
    }

    pub fn segment<V: PlainVector>(&mut self) -> Segment<V> {
        Segment::new(self.vector(), self.vector())
    }

    pub fn ray<V: PlainVector>(&mut self) -> Ray<V> {
        Ray::new(self.vector(), self.vector())
    }

    pub fn plane<V: PlainVector>(&mut self) -> Plane<V> {
        Plane::new(self.vector(), self.vector())
    }

    pub fn triangle<V: PlainVector>(&mut self) -> Triangle<V> {
        Triangle::new(self.vector(), self.vector(), self.vector())
    }

    pub fn sphere<V: PlainVector>(&mut self) -> Sphere<V> {
        Sphere::new(self.vector(), self.size::<V::Float>() * real(0.5))
    }

    pub fn capsule<V: PlainVector>(&mut self) -> Capsule<V> {
        Capsule::new(self.segment(), self.size::<V::Float>() * real(0.25))
    }

    pub fn aabb<V: PlainVector>(&mut self) -> Aabb<V> {
        let (a, b) = (self.vector::<V>(), self.vector());
        Aabb::new(a.min(b), a.max(b))
    }

    pub fn pose<V: Form>(&mut self) -> Pose<V> {
        Pose::new(self.vector(), V::rotation(self))
    }

    pub fn cuboid<V: Form>(&mut self) -> Cuboid<V> {
        Cuboid::new(self.pose(), V::from_fn(|_| self.size::<V::Float>() * real(0.5)))
    }

    /// [`LEN`] records, in every mood.
    pub fn column<R: Value>(&mut self, mut draw: impl FnMut(&mut Self) -> R) -> Soa<R> {
        self.list(LEN, &MOODS, &mut draw).into_iter().collect()
    }

    /// `N` such columns.
    pub fn columns<R: Value, const N: usize>(&mut self, draw: fn(&mut Self) -> R) -> [Soa<R>; N] {
        [(); N].map(|()| self.column(draw))
    }

    /// Records in every mood.
    pub fn wild<R>(&mut self, len: usize, mut draw: impl FnMut(&mut Self) -> R) -> Vec<R> {
        self.list(len, &MOODS, &mut draw)
    }

    /// Records of finite numbers that are no larger than ordinary ones.
    pub fn tame<R>(&mut self, len: usize, mut draw: impl FnMut(&mut Self) -> R) -> Vec<R> {
        self.list(len, &MOODS[..3], &mut draw)
    }

    fn list<R>(&mut self, len: usize, moods: &[Mood], draw: &mut dyn FnMut(&mut Self) -> R) -> Vec<R> {
        let mut list = Vec::new();
        for at in 0..len {
            self.mood = if at < ORDINARY_HEAD { Mood::Ordinary } else { moods[at % moods.len()] };
            list.push(draw(self));
        }
        self.mood = Mood::Ordinary;
        list
    }

    /// A vector of length 1.
    fn unit<T: Scalar, const N: usize>(&mut self) -> [T; N] {
        let mut wholes = [0; N];
        while wholes == [0; N] {
            wholes = wholes.map(|_| i128::from(self.whole()));
        }
        let length = wholes.iter().map(|whole| whole * whole).sum::<i128>().isqrt();
        wholes.map(|whole| self.finish((whole * i128::from(ONE) / length) as i64, 0))
    }

    fn word(&mut self) -> u64 {
        self.throws += 1;
        mix(self.throws)
    }

    /// A number between `-ONE` and `ONE`.
    fn whole(&mut self) -> i64 {
        let any = self.word() as i64 >> 3;
        match self.mood {
            Mood::Lattice => [-ONE / 2, 0, 0, ONE / 2, ONE / 2, ONE][self.below(6) as usize],
            Mood::Crowded => ONE / 2 + (any >> [12, 21, 49][self.below(3) as usize]),
            _ => any,
        }
    }

    /// `whole / ONE * 2^exponent`, unless the mood is hostile.
    fn finish<T: Scalar>(&mut self, whole: i64, exponent: i32) -> T {
        let sign = if self.below(2) == 0 { T::ONE } else { -T::ONE };
        if matches!(self.mood, Mood::Hostile) && self.below(8) == 0 {
            let least = T::MIN_POSITIVE * T::EPSILON;
            let ends = [T::infinity(), T::infinity(), T::MAX, T::MIN_POSITIVE, least, T::ZERO];
            return ends.get(self.below(7) as usize).map_or(real(self.nan), |&end| end * sign);
        }
        let power = f64::from_bits(((1023 + exponent) as u64) << 52);
        if whole == 0 { T::ZERO * sign } else { real(whole as f64 / ONE as f64 * power) }
    }
}
