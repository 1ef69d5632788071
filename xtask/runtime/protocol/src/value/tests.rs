use super::*;
use crate::ToValue;

fn sample() -> Value {
    let board: Board = "Q./.Q".parse().unwrap();
    (vec![Some(board), None], u64::MAX, (true, "é".to_string())).to_value()
}

#[test]
fn the_bytes_are_those_that_stored_fingerprints_hash() {
    let mut bytes = Vec::new();
    sample().put(&mut bytes);
    Value::Bool(false).put(&mut bytes);
    let boards: &[u8] = &[7, 2, 6, 4, 2, 2, 0, 0, 1, 1, 5];
    let number: &[u8] = &[2, 255, 255, 255, 255, 255, 255, 255, 255, 255, 1];
    let pair: &[u8] = &[8, 2, 1, 3, 2, 0xc3, 0xa9];
    assert_eq!(bytes, [&[8, 3], boards, number, pair, &[0]].concat());
}

#[test]
fn a_value_comes_back_whole_or_not_at_all() {
    let mut bytes = Vec::new();
    sample().put(&mut bytes);
    assert_eq!(Value::take(&mut Reader::new(&bytes)), Some(sample()));
    for length in 0..bytes.len() {
        assert_eq!(Value::take(&mut Reader::new(&bytes[..length])), None);
    }
}

#[test]
fn huge_deep_and_impossible_values_are_refused() {
    let huge = [0xff, 0xff, 0xff, 0x7f, 0];
    for bytes in [
        [&[BOARD][..], &huge].concat(),
        [&[LIST][..], &huge].concat(),
        [vec![SOME; 100], vec![TRUE]].concat(),
        vec![BOARD, 2, 1, 2, 0],
    ] {
        assert_eq!(Value::take(&mut Reader::new(&bytes)), None);
    }
}
