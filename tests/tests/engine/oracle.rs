//! The arithmetic that judges the queries is itself good to 30 digits.

use abreast_tests::exact::{Dd, Dd3};

fn assert_close(got: Dd, exact: Dd) {
    assert!((got - exact).size() <= 1e-30 * exact.size(), "{got:?} is not {exact:?}");
}

#[test]
fn arithmetic_keeps_what_f64_loses() {
    assert_eq!((Dd::ONE + 1e-25 - 1.0).to_f64(), 1e-25);
    assert_close(Dd::ONE / 3.0 * 3.0, Dd::ONE);
    assert_close(Dd::new(2.0).sqrt() * Dd::new(8.0).sqrt(), Dd::new(4.0));
    for scale in [2f64.powi(-800), 2f64.powi(800)] {
        assert_close(Dd3::new(&[2.0 * scale, -3.0 * scale, 6.0 * scale]).length(), Dd::new(7.0 * scale));
    }
}

#[test]
fn trigonometry_gives_known_values() {
    assert_close((Dd::PI / 6.0).sin_cos().0, Dd::new(0.5));
    assert_close((Dd::PI * -4.0 / 3.0).sin_cos().1, Dd::new(-0.5));
    // Machin's formula.
    assert_close(Dd::ONE.atan2(Dd::new(5.0)) * 16.0 - Dd::ONE.atan2(Dd::new(239.0)) * 4.0, Dd::PI);
}
