use super::*;

#[test]
fn placing_and_removing_twice_is_the_same_as_once() {
    let mut board = Board::new(9);
    board.place(8, 8);
    board.place(8, 8);
    assert_eq!(board.pieces().count(), 1);
    board.remove(8, 8);
    board.remove(8, 8);
    assert_eq!(board, Board::new(9));
}

#[test]
fn pieces_come_in_reading_order_and_borrow_nothing() {
    let mut board = Board::new(16);
    for (row, column) in [(15, 15), (0, 3), (4, 0), (0, 1)] {
        board.place(row, column);
    }
    let pieces = board.pieces();
    board.remove(4, 0);
    assert!(pieces.eq([(0, 1), (0, 3), (4, 0), (15, 15)]));
}

#[test]
#[should_panic(expected = "square (0, 4) is off the board: rows and columns go from 0 to 3")]
fn a_column_past_the_edge_does_not_wrap_into_the_next_row() {
    Board::new(4).is_occupied(0, 4);
}
