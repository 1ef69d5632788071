//! What exercise 12 is graded on. Each `#[case]` is one test: its name, a list, and
//! that list in middle-first order.
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use std::collections::VecDeque;

use oracle::Random;
use pretty_assertions::assert_eq;
use rstest::rstest;

use super::middle_first;

#[rstest]
#[case::no_items(&[], &[])]
#[case::one_item(&[1], &[1])]
#[case::the_left_half_goes_first(&[1, 2], &[1, 2])]
#[case::the_odd_item_is_in_the_left_half(&[1, 2, 3], &[2, 3, 1])]
#[case::four_items(&[1, 2, 3, 4], &[2, 3, 1, 4])]
#[case::five_items(&[1, 2, 3, 4, 5], &[3, 4, 2, 5, 1])]
#[case::six_items(&[1, 2, 3, 4, 5, 6], &[3, 4, 2, 5, 1, 6])]
#[case::places_matter_and_not_values(&[70, 0, 30], &[0, 30, 70])]
#[case::items_may_repeat(&[8, 5, 5, 8], &[5, 5, 8, 8])]
#[case::items_may_be_large(&[1, usize::MAX, 2], &[usize::MAX, 2, 1])]
fn reorders(#[case] items: &[usize], #[case] expected: &[usize]) {
    assert_eq!(middle_first(items), expected.to_vec());
}

/// The oracle works backwards: it picks the answer, and grows the question from it.
#[test]
fn every_length_up_to_200() {
    let mut random = Random::seeded(12);
    let (mut question, mut answer) = (VecDeque::new(), Vec::new());
    for grow in [VecDeque::push_front, VecDeque::push_back].repeat(100) {
        let item = random.below(1000);
        answer.push(item);
        grow(&mut question, item);
        assert_eq!(middle_first(question.make_contiguous()), answer.clone());
    }
}
