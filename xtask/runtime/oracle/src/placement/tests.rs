use super::*;

fn flaws(wanted: AnyPlacement, picture: &str) -> Vec<Flaw> {
    wanted.flaws(&picture.parse().unwrap())
}

#[test]
fn each_flaw_is_found() {
    let (rooks, queens) = (AnyPlacement::of_rooks(2), AnyPlacement::of_queens(2));
    assert_eq!(flaws(rooks, "Q./.Q"), []);
    assert_eq!(flaws(rooks, "Q"), [Flaw::Size(1)]);
    assert_eq!(flaws(rooks, "Q./.."), [Flaw::Pieces(1)]);
    for (picture, line, pair) in [
        ("QQ/..", Line::Row, [(0, 0), (0, 1)]),
        (".Q/.Q", Line::Column, [(0, 1), (1, 1)]),
        ("Q./.Q", Line::Diagonal, [(0, 0), (1, 1)]),
        (".Q/Q.", Line::Antidiagonal, [(0, 1), (1, 0)]),
    ] {
        assert_eq!(flaws(queens, picture), [Flaw::Attack(line, pair)]);
    }
}
