//! Whether two sides gave the same answers.

/// `Ok` if the answers agree, and otherwise how they differ.
pub type Verdict = Result<(), String>;

/// Compares two lists of numbers, within `tolerance` times the larger of 1 and the peer's number.
///
/// Equal infinities agree. NaN agrees with nothing, and neither does an empty list.
pub fn agree<T: Into<f64>>(
    ours: impl IntoIterator<Item = T>,
    peer: impl IntoIterator<Item = T>,
    tolerance: f64,
) -> Verdict {
    let ours: Vec<f64> = ours.into_iter().map(Into::into).collect();
    let peer: Vec<f64> = peer.into_iter().map(Into::into).collect();
    if ours.len() != peer.len() || ours.is_empty() {
        return Err(format!("we gave {} numbers and the peer {}", ours.len(), peer.len()));
    }
    let close = |a: f64, b: f64| a == b || (a - b).abs() / b.abs().max(1.0) <= tolerance;
    match (0..ours.len()).find(|&at| !close(ours[at], peer[at])) {
        None => Ok(()),
        Some(at) => Err(format!("number {at} is {} for us and {} for the peer", ours[at], peer[at])),
    }
}

#[cfg(test)]
mod tests {
    use super::agree;

    #[test]
    fn close_numbers_and_equal_misses_agree() {
        assert_eq!(agree([0.0, 1000.0, f32::INFINITY], [1e-4, 1000.5, f32::INFINITY], 1e-3), Ok(()));
    }

    #[test]
    fn a_miss_a_nan_or_a_missing_number_disagrees() {
        for (ours, peer) in [(1.0, 1.1), (1.0, f32::INFINITY), (f32::INFINITY, 1.0), (f32::NAN, f32::NAN)] {
            assert!(agree([ours], [peer], 1e-3).is_err(), "{ours} and {peer}");
        }
        assert!(agree([1.0], [1.0, 2.0], 1e-3).is_err());
        assert!(agree::<f32>([], [], 1e-3).is_err());
    }
}
