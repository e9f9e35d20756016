//! Many short texts in one allocation.

/// The cells of a table, row after row.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cells {
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<usize>,
}

impl Cells {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The memory that the cells take.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.ends[..])
    }

    pub fn get(&self, cell: usize) -> &str {
        let start = cell.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.text[start..self.ends[cell]]
    }

    /// The cells of one of `rows` rows. Past the last there are none.
    pub fn row(&self, row: usize, rows: usize) -> impl ExactSizeIterator<Item = &str> {
        let columns = if row < rows { self.len() / rows } else { 0 };
        (0..columns).map(move |column| self.get(row * columns + column))
    }

    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len());
    }

    pub fn append(&mut self, other: &Self) {
        self.ends.extend(other.ends.iter().map(|end| self.text.len() + end));
        self.text.push_str(&other.text);
    }
}
