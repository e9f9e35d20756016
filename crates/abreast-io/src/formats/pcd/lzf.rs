//! LZF, which packs the body of a compressed PCD file.

/// What `packed` unpacks to, if that is `size` bytes. Memory grows with the output, which is at most 88 times
/// the input.
pub(super) fn unpack(mut packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut output = Vec::new();
    let next = |packed: &mut &[u8]| packed.split_off_first().map(|&byte| usize::from(byte));
    while let Some(control) = next(&mut packed).filter(|_| output.len() <= size) {
        // The top three bits are the length of a repeat, or zero for bytes that follow as they are.
        let (high, low) = (control >> 5, control & 31);
        if high == 0 {
            output.extend(packed.split_off(..=low)?);
            continue;
        }
        let length = 2 + high + if high == 7 { next(&mut packed)? } else { 0 };
        let start = output.len().checked_sub(1 + (low << 8 | next(&mut packed)?))?;
        // A repeat may run on into what it has just written.
        (start..start + length).for_each(|at| output.push(output[at]));
    }
    (output.len() == size).then_some(output)
}
