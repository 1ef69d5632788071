use queens::Board;

pub fn pieces_in_rows(board: &Board, rows: &[usize]) -> Vec<(usize, usize)> {
    super::exercise::pieces_in(board, &|row| rows.contains(&row))
}
