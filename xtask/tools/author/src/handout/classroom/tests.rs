use super::*;

#[test]
fn weights_keep_their_proportions() {
    assert_eq!(whole_numbers(&[1.0, 0.0, 3.0]), [1, 0, 3]);
    assert_eq!(whole_numbers(&[1.0, 2.5]), [10, 25]);
    assert_eq!(whole_numbers(&[1.0 / 3.0, 1.0]), [333, 1000]);
    assert_eq!(whole_numbers(&[5000.0, 2500.0]), [1000, 500]);
}
