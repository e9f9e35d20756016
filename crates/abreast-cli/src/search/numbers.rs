//! From the numbers of an index to those of the file.

/// A number for each element. Where all are the elements' own, it takes no memory.
pub struct Numbers(Option<Vec<u32>>);

impl Numbers {
    pub fn new(len: usize, number: impl Fn(usize) -> u32) -> Self {
        Self(
            (0..len)
                .any(|element| number(element) as usize != element)
                .then(|| (0..len).map(number).collect()),
        )
    }

    pub fn of(&self, element: u32) -> u32 {
        self.0.as_ref().map_or(element, |numbers| numbers[element as usize])
    }
}
