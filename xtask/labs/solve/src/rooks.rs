//! Counting rooks needs no search: a placement is a permutation of the columns.

/// The largest size whose count fits in a `u128`.
pub const MAX_SIZE: usize = 34;

/// How many placements of `size` rooks there are: `size` factorial.
///
/// # Panics
/// If `size` is over [`MAX_SIZE`].
pub fn count(size: usize) -> u128 {
    assert!(size <= MAX_SIZE, "{size}! does not fit in 128 bits");
    (1..=size as u128).product()
}

/// The same, with turned and flipped copies counted once.
///
/// By Burnside's lemma that is the mean, over the eight symmetries, of how many
/// placements each leaves unchanged. Flipping the rows or the columns leaves none.
///
/// # Panics
/// If `size` is over [`MAX_SIZE`].
pub fn count_unique(size: usize) -> u128 {
    if size <= 1 {
        return 1;
    }
    (count(size) + half_turn(size) + 2 * quarter_turn(size) + 2 * diagonal_flip(size)) / 8
}

/// The top rook takes any column but a middle one, and fixes the bottom rook.
fn half_turn(size: usize) -> u128 {
    match size {
        0 | 1 => 1,
        _ => (size - size % 2) as u128 * half_turn(size - 2),
    }
}

/// The top rook takes any column but a corner or middle one, and fixes three more.
fn quarter_turn(size: usize) -> u128 {
    match size {
        0 | 1 => 1,
        2 | 3 => 0,
        _ => (size - size % 2 - 2) as u128 * quarter_turn(size - 4),
    }
}

/// The top rook stands on the diagonal, or elsewhere and fixes its mirror image.
fn diagonal_flip(size: usize) -> u128 {
    let (mut smaller, mut count) = (1, 1);
    for other_columns in 1..size as u128 {
        (smaller, count) = (count, count + other_columns * smaller);
    }
    count
}
