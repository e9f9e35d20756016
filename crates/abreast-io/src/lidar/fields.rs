//! Where a point's record keeps each of its values.

use std::fmt::Write;

use las::point::Format;

/// One value of a record.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    at: usize,
    kind: Kind,
    /// What it is multiplied by, and what is added then.
    scaling: Option<[f64; 2]>,
}

#[derive(Clone, Copy)]
enum Kind {
    Bits { shift: u8, count: u8 },
    Unsigned(usize),
    Signed(usize),
    Single,
    Double,
}

/// The types of extra dimensions, by their code less one.
const KINDS: [Kind; 10] = {
    use Kind::*;
    [
        Unsigned(1),
        Signed(1),
        Unsigned(2),
        Signed(2),
        Unsigned(4),
        Signed(4),
        Unsigned(8),
        Signed(8),
        Single,
        Double,
    ]
};

impl Kind {
    fn size(self) -> usize {
        match self {
            Self::Bits { .. } => 1,
            Self::Unsigned(size) | Self::Signed(size) => size,
            Self::Single => 4,
            Self::Double => 8,
        }
    }
}

impl Field {
    /// Adds the value in `record` to `text`.
    pub fn print(&self, record: &[u8], text: &mut String) {
        let (size, mut bytes) = (self.kind.size(), [0; 8]);
        bytes[..size].copy_from_slice(&record[self.at..][..size]);
        let (bits, spare) = (u64::from_le_bytes(bytes), 64 - 8 * size);
        let (whole, real) = match self.kind {
            Kind::Bits { shift, count } => (Some(i128::from(bits >> shift & ((1 << count) - 1))), 0.0),
            Kind::Unsigned(_) => (Some(bits.into()), 0.0),
            Kind::Signed(_) => (Some(((bits << spare) as i64 >> spare).into()), 0.0),
            Kind::Single => (None, f32::from_bits(bits as u32).into()),
            Kind::Double => (None, f64::from_bits(bits)),
        };
        let printed = match (whole, self.scaling) {
            (Some(whole), None) => write!(text, "{whole}"),
            (None, None) => write!(text, "{real:?}"),
            (_, Some([scale, offset])) => {
                write!(text, "{:?}", whole.map_or(real, |whole| whole as f64) * scale + offset)
            }
        };
        printed.expect("a string takes any text");
    }
}

/// The fields that `format` defines. `scalings` are those of x, y and z.
pub fn standard(format: Format, scalings: [[f64; 2]; 3]) -> Vec<Field> {
    use Kind::{Bits, Double, Signed, Unsigned};
    let field = |name: &str, at, kind, scaling| Field { name: name.to_owned(), at, kind, scaling };
    let bits = |shift, count| Bits { shift, count };
    let axes = ["x", "y", "z"].into_iter().zip(scalings).enumerate();
    let mut fields =
        Vec::from_iter(axes.map(|(axis, (name, by))| field(name, 4 * axis, Signed(4), Some(by))));
    // Each has one place in the formats up to 5, and another in the later ones.
    for (name, places) in [
        ("intensity", [(12, Unsigned(2)); 2]),
        ("return_number", [(14, bits(0, 3)), (14, bits(0, 4))]),
        ("number_of_returns", [(14, bits(3, 3)), (14, bits(4, 4))]),
        ("classification", [(15, bits(0, 5)), (16, Unsigned(1))]),
        ("withheld", [(15, bits(7, 1)), (15, bits(2, 1))]),
        ("user_data", [(17, Unsigned(1)); 2]),
        ("point_source_id", [(18, Unsigned(2)), (20, Unsigned(2))]),
    ] {
        let (at, kind) = places[usize::from(format.is_extended)];
        fields.push(field(name, at, kind, None));
    }
    let (angle, mut at) = match format.is_extended {
        false => (field("scan_angle", 16, Signed(1), None), 20),
        true => (field("scan_angle", 18, Signed(2), Some([0.006, 0.0])), 22),
    };
    fields.push(angle);
    let colours = ["red", "green", "blue"].map(|name| (name, Unsigned(2), format.has_color));
    let optional = [("gps_time", Double, format.has_gps_time)].into_iter().chain(colours);
    for (name, kind, _) in optional.chain([("nir", Unsigned(2), format.has_nir)]).filter(|field| field.2) {
        fields.push(field(name, at, kind, None));
        at += kind.size();
    }
    fields
}

/// The description of an extra dimension, as the file has it.
#[derive(Clone, Copy)]
pub struct Extra(pub [u8; 192]);

impl Extra {
    pub const LONGEST_NAME: usize = 32;

    pub fn double(name: &str) -> Self {
        Self::new(10, 0, name)
    }

    /// Bytes of no known type.
    pub fn bytes(count: u8, name: &str) -> Self {
        Self::new(0, count, name)
    }

    fn new(code: u8, options: u8, name: &str) -> Self {
        let mut extra = Self([0; 192]);
        extra.0[2..4].copy_from_slice(&[code, options]);
        extra.rename(name);
        extra
    }

    pub fn name(&self) -> String {
        text(&self.0[4..][..Self::LONGEST_NAME])
    }

    pub fn rename(&mut self, name: &str) {
        self.0[4..][..Self::LONGEST_NAME].copy_from_slice(&padded::<{ Self::LONGEST_NAME }>(name));
    }

    /// The bytes that it takes in a record. Codes above 10 are pairs and triples.
    pub fn size(&self) -> usize {
        match usize::from(self.0[2]).checked_sub(1) {
            None => self.0[3].into(),
            Some(code) => KINDS[code % 10].size() * (1 + code / 10),
        }
    }

    /// Its field, if it is a single number, which is `at` that byte of a record.
    pub fn field(&self, at: usize) -> Option<Field> {
        let kind = *KINDS.get(usize::from(self.0[2]).checked_sub(1)?)?;
        let given =
            |bit: u8, at: usize| (self.0[3] >> bit & 1 == 1).then(|| self.0[at..].first_chunk().copied())?;
        let (scale, offset) = (given(3, 112).map(f64::from_le_bytes), given(4, 136).map(f64::from_le_bytes));
        let scaling = scale.or(offset).map(|_| [scale.unwrap_or(1.0), offset.unwrap_or(0.0)]);
        Some(Field { name: self.name(), at, kind, scaling })
    }
}

/// The text before the first zero.
pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).trim().to_owned()
}

/// As much of `text` as fits, and then zeros.
pub fn padded<const N: usize>(text: &str) -> [u8; N] {
    std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(0))
}
