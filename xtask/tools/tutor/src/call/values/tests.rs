use grader::explain::rust_text::{self, Style};

use super::*;

fn call(parameters: &str, arguments: &[&str]) -> String {
    let signature = Signature::try_from(format!("fn f({parameters}) -> bool")).unwrap();
    let arguments: Vec<_> = arguments.iter().map(|word| word.to_string()).collect();
    match read(&signature, &[], &arguments, Board::new) {
        Ok(values) => rust_text::call(&signature, &values, Style::Pasteable)
            .replace(".parse().unwrap()", "")
            .replace(".into()", ""),
        Err(error) => format!("{error:#}"),
    }
}

#[test]
fn a_board_is_told_from_the_numbers_after_it() {
    let read = |arguments| call("board: &Board, row: usize", arguments);
    for arguments in [
        &["Q./.Q", "1"][..],
        &["q. .R", "1"],
        &["Q.", ".Q", "1"],
        &["10", "01", "1"],
        &["10\n01", "1"],
        &["Q.\\n.Q", "1"],
    ] {
        assert_eq!(read(arguments), "f(&\"Q./.Q\", 1)");
    }
    assert_eq!(read(&["10", "1"]), "f(&Board::new(10), 1)");
    assert_eq!(read(&["1", "0"]), "f(&Board::new(1), 0)");
    assert!(read(&["Q..", ".Q", "...", "1"]).contains("row 1 has length 2"));
}

#[test]
fn lists_and_tuples_are_read_as_rust_writes_them_or_bare() {
    assert_eq!(call("a: &[usize]", &["1,2"]), "f(&[1, 2])");
    assert_eq!(call("a: &[usize]", &["7"]), "f(&[7])");
    assert_eq!(
        call(
            "a: Vec<Vec<u8>>, b: (usize, bool)",
            &["vec![[1], []]", "(2, true)"]
        ),
        "f(vec![vec![1], vec![]], (2, true))"
    );
    assert_eq!(
        call("a: Option<u8>, b: Option<u8>", &["None", "2"]),
        "f(None, Some(2))"
    );
    assert_eq!(call("a: &[Board]", &["Q./.Q,Q"]), "f(&[\"Q./.Q\", \"Q\"])");
    assert!(call("a: u8", &["256"]).starts_with("`256` cannot be `a`"));
}
