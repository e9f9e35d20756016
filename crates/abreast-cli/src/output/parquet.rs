//! Parquet, with the columns of the table.

use std::fs::File;
use std::sync::Arc;

use anyhow::Result;
use parquet::basic::{Compression, ConvertedType, Encoding, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::destination::Destination;
use super::outlet::{Outlet, Sink};
use super::writer::Writer;
use crate::layout::{Cell, Column, Layout};
use crate::row::{PointChunk, Row};
use crate::summary::Report;

/// A row group ends at so many rows, or bytes of text.
const GROUP_ROWS: usize = 1 << 17;
const GROUP_TEXT: usize = 1 << 26;

/// So many rows stay in cache while each column is taken from them.
const RUN: usize = 512;

pub struct Parquet {
    layout: Layout,
    columns: Vec<Column>,
    next: Group,
    outlet: Outlet<Encoder>,
}

/// A row group.
struct Group {
    columns: Vec<Values>,
    rows: usize,
    text: usize,
}

enum Values {
    Wholes(Vec<i64>),
    Reals(Vec<f64>),
    Texts(Vec<ByteArray>),
}

struct Encoder {
    destination: Destination,
    file: SerializedFileWriter<File>,
}

fn type_of(column: Column) -> Physical {
    match column {
        Column::Index | Column::Element | Column::Rank | Column::Feature => Physical::INT64,
        Column::Distance | Column::Nearest(_) | Column::Along => Physical::DOUBLE,
        Column::Attribute(_) | Column::Kept(_) => Physical::BYTE_ARRAY,
    }
}

impl Parquet {
    pub fn new(destination: Destination, layout: Layout, overlap: bool) -> Result<Self> {
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_dictionary_enabled(false);
        let (mut fields, mut columns) = (Vec::new(), Vec::new());
        for (name, column) in layout.all() {
            let mut field = Type::primitive_type_builder(&name, type_of(column));
            let path = name.as_str().into();
            match type_of(column) {
                Physical::INT64 => {
                    properties = properties.set_column_encoding(path, Encoding::DELTA_BINARY_PACKED);
                }
                Physical::BYTE_ARRAY => {
                    field = field.with_converted_type(ConvertedType::UTF8);
                    properties = properties.set_column_dictionary_enabled(path, true);
                }
                _ => {}
            }
            fields.push(Arc::new(field.with_repetition(Repetition::REQUIRED).build()?));
            columns.push(column);
        }
        let schema = Arc::new(Type::group_type_builder("schema").with_fields(fields).build()?);
        let file = SerializedFileWriter::new(destination.handle()?, schema, Arc::new(properties.build()));
        let outlet = Outlet::new(Encoder { file: destination.explain(file)?, destination }, overlap);
        Ok(Self { layout, next: Group::new(&columns), columns, outlet })
    }

    fn end_group(&mut self) -> Result<()> {
        self.outlet.send(std::mem::replace(&mut self.next, Group::new(&self.columns)))
    }
}

impl Writer for Parquet {
    fn write(&mut self, chunk: &PointChunk, rows: &[Row]) -> Result<()> {
        for rows in rows.chunks(RUN) {
            for (&column, values) in self.columns.iter().zip(&mut self.next.columns) {
                for row in rows {
                    match (&mut *values, self.layout.cell(column, chunk, row)) {
                        (Values::Wholes(wholes), Cell::Whole(number)) => wholes.push(number as i64),
                        (Values::Reals(reals), Cell::Real(number)) => reals.push(number),
                        (Values::Texts(texts), Cell::Text(text)) => {
                            texts.push(text.into());
                            self.next.text += text.len();
                        }
                        _ => unreachable!("a column's cells have its type"),
                    }
                }
            }
            self.next.rows += rows.len();
            if self.next.rows >= GROUP_ROWS || self.next.text >= GROUP_TEXT {
                self.end_group()?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: &Report) -> Result<()> {
        if self.next.rows > 0 {
            self.end_group()?;
        }
        let Encoder { destination, file } = self.outlet.close()?;
        destination.explain(file.close())?;
        destination.commit()
    }
}

impl Group {
    fn new(columns: &[Column]) -> Self {
        let values = |&column| match type_of(column) {
            Physical::INT64 => Values::Wholes(Vec::with_capacity(GROUP_ROWS + RUN)),
            Physical::DOUBLE => Values::Reals(Vec::with_capacity(GROUP_ROWS + RUN)),
            _ => Values::Texts(Vec::new()),
        };
        Self { columns: columns.iter().map(values).collect(), rows: 0, text: 0 }
    }

    fn encode(self, file: &mut SerializedFileWriter<File>) -> Result<(), ParquetError> {
        let mut group = file.next_row_group()?;
        for values in self.columns {
            let mut column = group.next_column()?.expect("the schema has each column");
            match values {
                Values::Wholes(wholes) => column.typed::<Int64Type>().write_batch(&wholes, None, None),
                Values::Reals(reals) => column.typed::<DoubleType>().write_batch(&reals, None, None),
                Values::Texts(texts) => column.typed::<ByteArrayType>().write_batch(&texts, None, None),
            }?;
            column.close()?;
        }
        group.close().map(drop)
    }
}

impl Sink for Encoder {
    type Item = Group;

    fn take(&mut self, group: Group) -> Result<()> {
        self.destination.explain(group.encode(&mut self.file))
    }
}
