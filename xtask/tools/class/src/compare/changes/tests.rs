use super::*;

#[test]
fn each_step_starts_where_the_last_one_ended() {
    let mut random = oracle::Random::seeded(3);
    let mut list = || {
        (0..random.below(9))
            .map(|_| random.below(3))
            .collect::<Vec<_>>()
    };
    for _ in 0..2000 {
        let (old, new) = (list(), list());
        let mut at = (0, 0);
        for step in between(&old, &new) {
            let (here, there) = (step.old_range(), step.new_range());
            assert_eq!((here.start, there.start), at, "{old:?} {new:?}");
            at = (here.end, there.end);
        }
        assert_eq!(at, (old.len(), new.len()));
    }
}
