//! The types of number in a binary record.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
}

impl Scalar {
    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    /// The number that has these `bits`.
    #[inline]
    pub fn value(self, bits: u64) -> f64 {
        match self {
            Self::I8 => (bits as i8).into(),
            Self::I16 => (bits as i16).into(),
            Self::I32 => (bits as i32).into(),
            Self::U8 | Self::U16 | Self::U32 => (bits as u32).into(),
            Self::I64 => bits as i64 as f64,
            Self::U64 => bits as f64,
            Self::F16 => {
                // With its bits in a single's places, only the exponent's bias is off.
                let bits = bits as u32;
                let special = if bits & 0x7c00 == 0x7c00 { 0x7f80_0000 } else { 0 };
                let single = f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13 | special);
                f64::from(single) * (1u128 << 112) as f64
            }
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits),
        }
    }

    /// The same as text, exactly.
    pub fn text(self, bits: u64) -> String {
        match self {
            // Widened, 0.1 would print with seventeen digits.
            Self::F32 => f32::from_bits(bits as u32).to_string(),
            Self::I64 => (bits as i64).to_string(),
            Self::U64 => bits.to_string(),
            _ => self.value(bits).to_string(),
        }
    }
}

/// The bits of up to eight bytes, lowest first.
#[inline]
pub(crate) fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// The bits of up to eight bytes, highest first.
#[inline]
pub(crate) fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}
