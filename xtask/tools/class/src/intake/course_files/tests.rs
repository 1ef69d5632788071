use rstest::rstest;

use super::*;

#[rstest]
#[case("03_diagonals.rs", true)]
#[case("03_Diagonals.RS", true)]
#[case("03_diagonals-2.rs", true)]
#[case("03_diagonals-3f2b8c1e-0000-4000-8000-0123456789ab.rs", true)]
#[case("03_diagonals (1).rs.txt", true)]
#[case("my 3-diagonals.rs", true)]
#[case("diagonals-1.rs", true)]
#[case("Ex3Diagonals.rs", true)]
#[case("AntiDiagonals.rs", false)]
#[case("04_antidiagonals.rs", false)]
#[case("04_anti_diagonals.rs", false)]
#[case("13_diagonals.rs", false)]
#[case("03_diagonals.rs.bak", false)]
#[case("03_diagonals.rs~", false)]
#[case("03_diagonals.pdf", false)]
fn renamed_files_are_recognised(#[case] name: &str, #[case] expected: bool) {
    let file = CourseFile {
        name: "03_diagonals.rs".to_string(),
        stub: Source::Missing,
        functions: Vec::new(),
    };
    assert_eq!(file.has_title(name), expected);
}
