//! The step of `portable`, line for line, on eight boards at once.

use std::arch::x86_64::*;

use super::search::{Pile, Row, Step};

const LANES: usize = 8;

/// This step, if the processor has the instructions for it.
pub fn detect() -> Option<Step> {
    if !(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")) {
        return None;
    }
    // SAFETY: both features that `step` needs were just detected.
    Some(|pile, start, below, next| unsafe { step(pile, start, below, next) })
}

#[target_feature(enable = "avx2,popcnt")]
fn step(pile: &mut Pile, start: usize, below: &mut Pile, next: Row) {
    let one = _mm256_set1_epi32(1);
    let allowed = _mm256_set1_epi32(next.allowed.cast_signed());
    let distance = _mm256_set1_epi32(next.distance.cast_signed());
    let (mut kept, mut added, len) = (start, below.len, pile.len);
    for index in (start..len).step_by(LANES) {
        // The last vector may reach past the last board.
        let boards = u8::MAX >> (index + LANES).saturating_sub(len);

        let [columns, diagonals, antidiagonals, untried] = load(pile, index);
        let rest = _mm256_and_si256(untried, _mm256_sub_epi32(untried, one));
        let queen = _mm256_xor_si256(untried, rest);
        let old = [columns, diagonals, antidiagonals, rest];
        kept = keep_alive(pile, kept, old, boards);

        let columns = _mm256_or_si256(columns, queen);
        let diagonals = _mm256_sllv_epi32(_mm256_or_si256(diagonals, queen), distance);
        let antidiagonals = _mm256_srlv_epi32(_mm256_or_si256(antidiagonals, queen), distance);
        let attacked = _mm256_or_si256(columns, _mm256_or_si256(diagonals, antidiagonals));
        let safe = _mm256_andnot_si256(attacked, allowed);
        let new = [columns, diagonals, antidiagonals, safe];
        added = keep_alive(below, added, new, boards);
    }
    (pile.len, below.len) = (kept, added);
}

#[target_feature(enable = "avx2")]
fn load(pile: &Pile, index: usize) -> [__m256i; 4] {
    pile.masks.each_ref().map(|masks| vector(&masks[index..]))
}

/// Writes all the lanes at `end`, the boards with a square to try first, and
/// returns the end of those. `boards` has a bit for each lane that holds one.
#[target_feature(enable = "avx2,popcnt")]
fn keep_alive(pile: &mut Pile, end: usize, vectors: [__m256i; 4], boards: u8) -> usize {
    let [.., untried] = vectors;
    let dead = _mm256_cmpeq_epi32(untried, _mm256_setzero_si256());
    let alive = boards & !(_mm256_movemask_ps(_mm256_castsi256_ps(dead)) as u8);
    let order = vector(&CHOSEN_FIRST[usize::from(alive)]);
    for (masks, vector) in pile.masks.iter_mut().zip(vectors) {
        let target = &mut masks[end..][..LANES];
        let packed = _mm256_permutevar8x32_epi32(vector, order);
        // SAFETY: `target` is one vector long, and this store needs no alignment.
        unsafe { _mm256_storeu_si256(target.as_mut_ptr().cast(), packed) };
    }
    end + alive.count_ones() as usize
}

#[target_feature(enable = "avx2")]
fn vector(values: &[u32]) -> __m256i {
    let source = &values[..LANES];
    // SAFETY: `source` is one vector long, and this load needs no alignment.
    unsafe { _mm256_loadu_si256(source.as_ptr().cast()) }
}

/// For each set of lanes, as bits, the order that moves them to the front.
static CHOSEN_FIRST: [[u32; LANES]; 1 << LANES] = {
    let mut orders = [[0; LANES]; 1 << LANES];
    let mut set = 0;
    while set < orders.len() {
        let (mut lanes, mut place) = (set, 0);
        while lanes != 0 {
            orders[set][place] = lanes.trailing_zeros();
            lanes &= lanes - 1;
            place += 1;
        }
        set += 1;
    }
    orders
};
