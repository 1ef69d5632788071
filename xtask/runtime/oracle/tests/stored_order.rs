//! The random numbers and the sweeps, as stored fingerprints were recorded on them.

use oracle::sweeps::{
    crowded, every_board, every_choice_of, every_part_of, every_placement, sparse,
};
use oracle::{AnyPlacement, Line, Random};
use queens::Board;

/// How many boards there are, and a checksum that depends on each board and on their order.
fn summary(boards: &[Board]) -> (usize, u32) {
    let text = format!("{boards:?}");
    let checksum = text.bytes().fold(0_u32, |sum, byte| {
        sum.wrapping_mul(31).wrapping_add(byte.into())
    });
    (boards.len(), checksum)
}

#[test]
fn the_random_numbers_are_as_released() {
    let mut random = Random::seeded(1);
    assert_eq!(
        [1000; 4].map(|bound| random.below(bound)),
        [465, 519, 590, 235]
    );
    assert_eq!(random.choose(&[0, 1, 2, 3, 4, 5, 6, 7], 4), [1, 2, 3, 5]);
}

#[test]
fn the_sweeps_are_as_released() {
    assert_eq!(summary(&every_board(3)), (531, 1613456018));
    assert_eq!(summary(&every_choice_of(2, 8)), (4284, 839660678));
    assert_eq!(summary(&every_choice_of(3, 4)), (648, 4229238806));
    assert_eq!(
        Line::ALL.map(|line| summary(&sparse(line))),
        [
            (248, 17644574),
            (248, 3399347156),
            (400, 2396703876),
            (400, 287390784)
        ]
    );
    assert_eq!(
        Line::ALL.map(|line| summary(&crowded(line))),
        [
            (208, 283395815),
            (208, 3200828625),
            (208, 518003682),
            (208, 3849706546)
        ]
    );
    let placements = every_placement(AnyPlacement::of_queens(6));
    assert_eq!(summary(&placements), (4, 1804152022));
    assert_eq!(summary(&every_part_of(&placements)), (253, 3735812134));
}
