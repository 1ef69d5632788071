//! Tables are flagged, honest solvers of every style are not, and all keep their points.

use rstest::rstest;
use serde_json::json;

use crate::{Class, count_rooks, factorial};

/// Never touches a `Board`.
const COUNT_IN_BITS: &str = "
    // The answer for 8 is 92.
    pub fn count_queens(n: usize) -> u64 {
        count([0, 1, 3, 7, 15, 31, 63, 127, 255, 511, 1023][n], 0, 0, 0)
    }
    fn count(all: u32, columns: u32, left: u32, right: u32) -> u64 {
        let (mut free, mut total) = (all & !(columns | left | right), u64::from(columns == all));
        while free != 0 {
            let bit = free & free.wrapping_neg();
            free ^= bit;
            total += count(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
        }
        total
    }";

const FIND_IN_AN_ARRAY: &str = "
    pub fn find_queens(n: usize) -> Option<queens::Board> {
        let (mut columns, mut board) = ([0; 8], queens::Board::new(n));
        fill(&mut columns[..n], 0).then(|| {
            (0..n).for_each(|row| board.place(row, columns[row]));
            board
        })
    }
    fn fill(columns: &mut [usize], row: usize) -> bool {
        row == columns.len() || (0..columns.len()).any(|column| {
            columns[row] = column;
            (0..row).all(|r| ![0, row - r].contains(&columns[r].abs_diff(column)))
                && fill(columns, row + 1)
        })
    }";

const FIND_IN_A_TABLE: &str = r#"
    pub fn find_queens(n: usize) -> Option<queens::Board> {
        let columns = ["", "0", "", "", "1302", "02413", "135024", "0246135", "04752613"][n];
        let mut board = queens::Board::new(n);
        for (row, digit) in columns.bytes().enumerate() {
            board.place(row, usize::from(digit - b'0'));
        }
        (columns.len() == n).then_some(board)
    }"#;

const TABLE: &str = "pub fn count_queens(n: usize) -> u64 { [1, 1, 0, 0, 2, 10, 4, 40, 92][n] }";

#[rstest]
#[case::a_table("08_count_queens", TABLE, &["counts 10, 40 and 92", "no search", "private"])]
#[case::a_disguised_table(
    "08_count_queens",
    &TABLE.replace("92", "90 + 2"),
    &["no search", "private"]
)]
#[case::a_table_of_boards("07_find_queens", FIND_IN_A_TABLE, &["no search"])]
#[case::a_table_for_rooks(
    "06_count_rooks",
    &count_rooks("[1, 1, 2, 6, 24, 120, 720, 5040, 40_320][n]"),
    &["40320", "no search", "private"]
)]
#[case::a_formula_for_rooks("06_count_rooks", &factorial(), &[])]
#[case::bit_masks("08_count_queens", COUNT_IN_BITS, &[])]
#[case::a_list_of_columns("07_find_queens", FIND_IN_AN_ARRAY, &[])]
fn flags(#[case] id: &str, #[case] code: &str, #[case] reasons: &[&str]) {
    let class = Class::new();
    class.hand_in(&format!("a/{id}.rs"), code);
    class.grade(&format!("--assigned {id}"));
    assert_eq!(class.each("/score"), json!([1.0]));
    let flags = class.each("/flags")[0].as_array().unwrap().clone();
    assert_eq!(flags.len(), reasons.len(), "{flags:?}");
    for (flag, reason) in flags.iter().zip(reasons) {
        assert!(flag.as_str().unwrap().contains(reason), "{flag}");
    }
    assert!(!class.result("feedback/a.html").contains("no search"));
}
