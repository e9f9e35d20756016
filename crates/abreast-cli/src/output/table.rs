//! CSV and TSV.

use super::printed::Printer;
use super::text::push_cell;
use crate::layout::{Cell, Layout, Named};
use crate::row::{PointChunk, Row};

pub struct Table {
    separator: u8,
    layout: Layout,
    /// The columns after the usual ones.
    asked: Vec<Named>,
}

impl Table {
    pub fn new(layout: Layout, separator: u8) -> Self {
        Self { separator, asked: layout.all().split_off(layout.usual().len()), layout }
    }
}

impl Printer for Table {
    fn head(&self) -> Vec<u8> {
        let mut header = Vec::new();
        for (name, _) in self.layout.all() {
            push_cell(&mut header, &name);
            header.push(self.separator);
        }
        header.pop();
        header.push(b'\n');
        header
    }

    fn print(&self, chunk: &PointChunk, rows: &[Row], _: bool) -> Vec<u8> {
        let dimension = self.layout.space.dimensions();
        let mut text = Vec::with_capacity(rows.len() * 24 * (dimension + 2));
        let (mut integers, mut floats) = (<[itoa::Buffer; 2]>::default(), <[zmij::Buffer; 4]>::default());
        for row in rows {
            // All are formatted before any is copied: reading digits straight after their stores stalls.
            let ([whole, element], [real, x, y, z]) = (&mut integers, &mut floats);
            let index = whole.format(chunk.index(row));
            let cells = [
                real.format_finite(row.distance),
                x.format_finite(row.nearest[0]),
                y.format_finite(row.nearest[1]),
                if dimension == 3 { z.format_finite(row.nearest[2]) } else { "" },
                element.format(row.element),
            ];
            text.extend_from_slice(index.as_bytes());
            for cell in cells.into_iter().filter(|cell| !cell.is_empty()) {
                text.push(self.separator);
                text.extend_from_slice(cell.as_bytes());
            }
            for &(_, column) in &self.asked {
                text.push(self.separator);
                match self.layout.cell(column, chunk, row) {
                    Cell::Whole(number) => text.extend_from_slice(whole.format(number).as_bytes()),
                    Cell::Real(number) => text.extend_from_slice(real.format_finite(number).as_bytes()),
                    Cell::Text(cell) => push_cell(&mut text, cell),
                }
            }
            text.push(b'\n');
        }
        text
    }
}
