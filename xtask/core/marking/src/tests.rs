use oracle::AnyPlacement;

use super::*;

#[test]
fn the_keys_own_bytes_are_no_placement() {
    let mut calls = Calls::default();
    calls.push(vec![Value::Number(4)]);
    let mut test = Test {
        length: 1,
        calls: calls.bytes().to_vec(),
        ..Test::default()
    };
    Expected::Placement(AnyPlacement::of_queens(4)).put(&mut test.expected);
    assert_eq!(mark(&test, &test.expected).answered, 0);
}
