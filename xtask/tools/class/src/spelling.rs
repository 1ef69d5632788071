//! Names, ids and numbers, however people and spreadsheets spell them.

use unicode_normalization::UnicodeNormalization;

/// Only the letters and digits of `text`, in lower case and without accents.
pub fn folded(text: &str) -> String {
    let letters = text.nfkd().filter(|symbol| symbol.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// An id as it was before a spreadsheet took it for a number, and saved `101` as `101.0`.
pub fn without_decimals(id: &str) -> &str {
    match id.split_once(['.', ',']) {
        Some((whole, "0" | "00")) if whole.parse::<u64>().is_ok() => whole,
        _ => id,
    }
}

/// A score, with a point or a comma for its decimals.
pub fn number(cell: &str) -> Option<f64> {
    let number = cell.replace(',', ".").parse::<f64>().ok();
    number.filter(|number| number.is_finite() && *number >= 0.0)
}

/// A browser names a second download `x (1).zip`.
pub fn without_copy_number(id: &str) -> &str {
    id.rsplit_once(" (").map_or(id, |(stem, _)| stem)
}
