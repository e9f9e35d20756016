//! Users' text as a cell that a spreadsheet shows and does not run.

/// Adds `text` to a row, with an apostrophe before what could be a formula, and in quotes where needed.
pub fn push_cell(row: &mut Vec<u8>, text: &str) {
    // Whichever separator we use, a spreadsheet may split at the others, and so start a cell mid-text.
    let is_quoted = text.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\n' | b'\r'));
    row.extend(is_quoted.then_some(b'"'));
    row.extend(could_run(text).then_some(b'\''));
    for part in text.split_inclusive('"') {
        row.extend_from_slice(part.as_bytes());
        row.extend(part.ends_with('"').then_some(b'"'));
    }
    row.extend(is_quoted.then_some(b'"'));
}

fn could_run(text: &str) -> bool {
    // East Asian spreadsheets take the full-width signs too.
    const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let visible = text.trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
    text.starts_with(['\t', '\r']) || (visible.starts_with(SIGNS) && !is_number(visible))
}

/// Whether `text` is one number, with a decimal point or comma.
fn is_number(text: &str) -> bool {
    let parses = |text: &str| text.trim_end().parse().is_ok_and(f64::is_finite);
    parses(text) || parses(&text.replacen(',', ".", 1))
}

#[cfg(test)]
mod tests {
    fn cell(text: &str) -> String {
        let mut row = Vec::new();
        super::push_cell(&mut row, text);
        String::from_utf8(row).unwrap()
    }

    #[test]
    fn formulas_become_text() {
        for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", "  =A1", "＝A1", "-inf", "-1e3-A1"] {
            assert_eq!(cell(formula), format!("'{formula}"));
        }
        assert_eq!(cell("=T(\"a\")"), "\"'=T(\"\"a\"\")\"");
        assert_eq!(cell("\tA1"), "\"'\tA1\"");
    }

    #[test]
    fn numbers_and_words_stay_as_they_are() {
        for plain in ["-12.5", "+3", "-1e-3", "-.5", "007", "a=b", "Žiri", ""] {
            assert_eq!(cell(plain), plain);
        }
        assert_eq!(cell("-12,5"), "\"-12,5\"");
        assert_eq!(cell("a;b\nc"), "\"a;b\nc\"");
    }
}
