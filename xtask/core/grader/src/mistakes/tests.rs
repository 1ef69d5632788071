use super::*;

#[track_caller]
fn check(ours: &str, theirs: &str, expected: bool) {
    let [ours, theirs] = [ours, theirs].map(|words| Fingerprint(words.to_string()));
    assert_eq!(
        (ours.matches(&theirs), theirs.matches(&ours)),
        (expected, expected)
    );
}

#[test]
fn complete_fingerprints_match_when_they_are_equal_and_fail() {
    check("ok a ok", "ok a ok", true);
    check("ok a ok", "ok b ok", false);
    check("ok a ok", "ok a", false);
    check("ok ok", "ok ok", false);
}

#[test]
fn an_unfinished_test_is_passed_over_only_after_three_equal_failures() {
    check("a b c ?", "a b c d", true);
    check("a b ok ?", "a b ok d", false);
    check("a b x ?", "a b c d", false);
}
