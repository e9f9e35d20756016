//! The set bits of a mask.

/// The positions of the set bits of a mask, from the lowest.
#[derive(Clone, Copy, Debug)]
pub struct SetBits(pub u32);

impl Iterator for SetBits {
    type Item = usize;

    #[cfg_attr(optimized, inline(always))]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let position = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(position)
    }
}

/// For each byte, the positions of its set bits, and then zeros: copying a row takes no branch that could be
/// mispredicted. As bytes, the positions took six instructions to widen.
pub static POSITIONS: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u32;
        }
        at += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::{POSITIONS, SetBits};

    #[test]
    fn the_table_and_the_iterator_list_the_set_bits() {
        assert!(SetBits(0x8000_0012).eq([1, 4, 31]));
        for (byte, row) in (0u32..).zip(&POSITIONS) {
            assert!(SetBits(byte).eq(row[..byte.count_ones() as usize].iter().map(|&bit| bit as usize)));
        }
    }
}
