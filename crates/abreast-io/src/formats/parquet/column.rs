//! The values of one column, for a batch of rows.

use std::borrow::Cow;

use chrono::DateTime;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::column::reader::ColumnReader;
use parquet::data_type::{ByteArray, FixedLenByteArray, Int96};
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor};

use crate::scalar::{Scalar, little_endian};
use crate::text;

pub(super) struct Column {
    pub schema: ColumnDescPtr,
    meaning: Meaning,
    values: Values,
    /// For each entry, which of the `values` it has. In a column with no lists, the entries are the rows.
    slots: Vec<Option<u32>>,
    /// For each entry of a column of lists, how many of the lists around it go on from the one before.
    pub repetitions: Vec<i16>,
}

enum Values {
    Integers(Vec<i64>),
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
    Bytes(Vec<ByteArray>),
}

/// What the stored values stand for.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Plain,
    Boolean,
    /// With the number of bits.
    Unsigned(u32),
    /// With the number of decimals.
    Decimal(i32),
    Half,
    Uuid,
    Date,
    /// With the nanoseconds in a unit.
    Time(i64),
    /// Likewise, and whether it is in UTC.
    Timestamp(i64, bool),
}

impl Column {
    pub fn new(schema: ColumnDescPtr) -> Self {
        let (meaning, values) = (meaning(&schema), Values::Integers(Vec::new()));
        Self { schema, meaning, values, slots: Vec::new(), repetitions: Vec::new() }
    }

    /// Replaces the values with those of the next `rows`, and returns how many rows there were.
    pub fn read(&mut self, reader: &mut ColumnReader, rows: usize) -> parquet::errors::Result<usize> {
        let mut definitions = Vec::new();
        let counts;
        self.repetitions.clear();
        // Each type has its own reader, with nothing in common to be generic over.
        macro_rules! read {
            ($reader:ident, $convert:expr) => {{
                let mut values = Vec::new();
                counts = $reader.read_records(
                    rows,
                    Some(&mut definitions),
                    Some(&mut self.repetitions),
                    &mut values,
                )?;
                values.into_iter().map($convert).collect()
            }};
        }
        self.values = match reader {
            ColumnReader::BoolColumnReader(reader) => Values::Integers(read!(reader, i64::from)),
            ColumnReader::Int32ColumnReader(reader) => Values::Integers(read!(reader, i64::from)),
            ColumnReader::Int64ColumnReader(reader) => Values::Integers(read!(reader, i64::from)),
            ColumnReader::Int96ColumnReader(reader) => {
                Values::Integers(read!(reader, |time: Int96| time.to_micros()))
            }
            ColumnReader::FloatColumnReader(reader) => Values::Singles(read!(reader, f32::from)),
            ColumnReader::DoubleColumnReader(reader) => Values::Doubles(read!(reader, f64::from)),
            ColumnReader::ByteArrayColumnReader(reader) => Values::Bytes(read!(reader, ByteArray::from)),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                Values::Bytes(read!(reader, <FixedLenByteArray>::into))
            }
        };
        let (rows, values, entries) = counts;
        let (defined, mut slots) = (self.schema.max_def_level(), 0..values as u32);
        let slot = |entry| {
            if definitions.get(entry).is_none_or(|&level| level == defined) { slots.next() } else { None }
        };
        self.slots = (0..entries).map(slot).collect();
        Ok(rows)
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// How long the strings are in all.
    pub fn size(&self) -> u64 {
        let Values::Bytes(values) = &self.values else { return 0 };
        values.iter().map(|value| value.len() as u64).sum()
    }

    /// The value of an entry, if the column is of plain numbers. A null is NaN.
    #[inline]
    pub fn number(&self, entry: usize) -> Option<f64> {
        let Some(slot) = self.slot(entry) else { return Some(f64::NAN) };
        match (&self.values, self.meaning) {
            (Values::Doubles(values), _) => Some(values[slot]),
            (Values::Singles(values), _) => Some(values[slot].into()),
            (Values::Integers(values), Meaning::Plain) => Some(values[slot] as f64),
            _ => None,
        }
    }

    /// The value of an entry, if it is a string or binary.
    pub fn bytes(&self, entry: usize) -> Option<&[u8]> {
        let Values::Bytes(values) = &self.values else { return None };
        self.slot(entry).map(|slot| values[slot].data())
    }

    /// An entry as text. A null is empty, times are in ISO 8601, and binary is in hexadecimal.
    pub fn text(&self, entry: usize) -> Cow<'_, str> {
        let Some(slot) = self.slot(entry) else { return "".into() };
        match &self.values {
            Values::Integers(values) => integer_text(values[slot], self.meaning).into(),
            Values::Singles(values) => values[slot].to_string().into(),
            Values::Doubles(values) => values[slot].to_string().into(),
            Values::Bytes(values) => bytes_text(values[slot].data(), self.meaning),
        }
    }

    #[inline]
    fn slot(&self, entry: usize) -> Option<usize> {
        self.slots.get(entry).copied().flatten().map(|slot| slot as usize)
    }
}

fn meaning(schema: &ColumnDescriptor) -> Meaning {
    use parquet::basic::Type::{BOOLEAN, INT96};
    let nanoseconds = |unit: &TimeUnit| match unit {
        TimeUnit::MILLIS => 1_000_000,
        TimeUnit::MICROS => 1000,
        TimeUnit::NANOS => 1,
    };
    match (schema.logical_type_ref(), schema.converted_type()) {
        _ if schema.physical_type() == BOOLEAN => Meaning::Boolean,
        _ if schema.physical_type() == INT96 => Meaning::Timestamp(1000, false),
        (Some(LogicalType::Float16), _) => Meaning::Half,
        (Some(LogicalType::Uuid), _) => Meaning::Uuid,
        (Some(LogicalType::Time(time)), _) => Meaning::Time(nanoseconds(&time.unit)),
        (Some(LogicalType::Timestamp(time)), _) => {
            Meaning::Timestamp(nanoseconds(&time.unit), time.is_adjusted_to_u_t_c)
        }
        (_, ConvertedType::TIME_MILLIS) => Meaning::Time(1_000_000),
        (_, ConvertedType::TIME_MICROS) => Meaning::Time(1000),
        (_, ConvertedType::TIMESTAMP_MILLIS) => Meaning::Timestamp(1_000_000, true),
        (_, ConvertedType::TIMESTAMP_MICROS) => Meaning::Timestamp(1000, true),
        (_, ConvertedType::DATE) => Meaning::Date,
        (_, ConvertedType::DECIMAL) => Meaning::Decimal(schema.type_scale()),
        (_, ConvertedType::UINT_32) => Meaning::Unsigned(32),
        (_, ConvertedType::UINT_64) => Meaning::Unsigned(64),
        _ => Meaning::Plain,
    }
}

fn integer_text(value: i64, meaning: Meaning) -> String {
    const SECOND: i64 = 1_000_000_000;
    let moment = |unit: i64| {
        let per_second = SECOND / unit;
        DateTime::from_timestamp(value.div_euclid(per_second), (value.rem_euclid(per_second) * unit) as u32)
    };
    let text = match meaning {
        Meaning::Boolean => Some((value != 0).to_string()),
        Meaning::Unsigned(bits) => Some((value as u64 & u64::MAX >> (64 - bits)).to_string()),
        Meaning::Decimal(decimals) => Some(decimal_text(value.into(), decimals)),
        Meaning::Date => {
            DateTime::from_timestamp(value.saturating_mul(86_400), 0).map(|day| day.date_naive().to_string())
        }
        Meaning::Time(unit) => moment(unit).map(|moment| moment.time().to_string()),
        Meaning::Timestamp(unit, is_utc) => moment(unit).map(|moment| {
            format!("{}T{}{}", moment.date_naive(), moment.time(), if is_utc { "Z" } else { "" })
        }),
        _ => None,
    };
    text.unwrap_or_else(|| value.to_string())
}

fn bytes_text(bytes: &[u8], meaning: Meaning) -> Cow<'_, str> {
    let hexadecimal = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    match (meaning, bytes) {
        (Meaning::Decimal(decimals), &[first, ref rest @ ..]) => {
            let value = rest.iter().try_fold(i128::from(first as i8), |value, &byte| {
                Some(value.checked_mul(256)? | i128::from(byte))
            });
            value
                .map_or_else(|| format!("0x{}", hexadecimal(bytes)), |value| decimal_text(value, decimals))
                .into()
        }
        (Meaning::Half, [_, _]) => Scalar::F16.text(little_endian(bytes)).into(),
        (Meaning::Uuid, _) if bytes.len() == 16 => {
            [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hexadecimal(&bytes[part])).join("-").into()
        }
        _ if bytes.contains(&0) => hexadecimal(bytes).into(),
        _ => text::decode(bytes),
    }
}

fn decimal_text(value: i128, decimals: i32) -> String {
    let decimals @ 1..=80 = decimals as usize else {
        return if decimals == 0 { value.to_string() } else { format!("{value}e{}", -i64::from(decimals)) };
    };
    let digits = format!("{:01$}", value.unsigned_abs(), decimals + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    format!("{}{whole}.{fraction}", if value < 0 { "-" } else { "" })
}
