use super::*;

#[test]
fn every_way_of_typing_a_board_gives_the_same_board() {
    for picture in [
        "Q./.Q",
        "q. .R",
        "10\r\n01\r\n",
        "\n  Q .\n  . Q",
        "Q . / . Q/",
    ] {
        assert_eq!(picture.parse::<Board>().unwrap().to_string(), "Q.\n.Q");
    }
    assert_eq!("".parse(), Ok(Board::new(0)));
}

#[test]
fn a_bad_picture_names_the_row() {
    let error = |picture: &str| picture.parse::<Board>().unwrap_err().to_string();
    assert!(error("Q../.Q/...").starts_with("row 1 has length 2"));
    assert!(error("Q./.Q./...").starts_with("row 0 has length 2"));
    assert!(error("Q../...").starts_with("this is 2×3"));
    assert!(error("Q./.x").starts_with("row 1 has 'x' in column 1"));
}
