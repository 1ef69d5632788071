//! A fault of the machine holds a score, and is never stored.

use serde_json::json;
use testkit::Finished;

use crate::{Class, count_rooks, factorial};

#[cfg(target_os = "linux")]
#[test]
fn whatever_fails_a_score_is_true_or_held() {
    let class = Class::new();
    let mut machine = testkit::FaultyMachine::new(&class.0, 14);
    let answers = [factorial(), count_rooks("(1..=n.min(7) as u64).product()")];
    let true_scores = json!([1.0, 0.0]);
    let (mut held, mut given) = (0, 0);
    for round in 0..16 {
        for (student, answer) in answers.iter().enumerate() {
            class.hand_in(
                &format!("s{student}/06_count_rooks.rs"),
                format!("{answer} // {round}"),
            );
        }
        machine.sabotage();
        let troubled = Finished::of(machine.host(&mut class.sandboxed("--assigned 6")));
        if troubled.status == 0 {
            for student in 0..answers.len() {
                if class.each("/held")[student] == true {
                    held += 1;
                } else {
                    given += 1;
                    assert_eq!(
                        class.each("/score")[student],
                        true_scores[student],
                        "round {round}"
                    );
                    assert_ne!(class.each("/exercises/0/status")[student], "error");
                }
            }
        } else {
            troubled.assert_refused("try again");
        }

        machine.mend();
        machine.damage_a_file_in("out/.store");
        machine.damage_a_file_in("machine/cache/answer-keys");
        let sound = Finished::of(machine.host(&mut class.sandboxed("--assigned 6")));
        assert_eq!(sound.status, 0, "{sound:#?}");
        assert_eq!(class.each("/held"), json!([false, false]));
        assert_eq!(class.each("/score"), true_scores, "round {round}");
        assert_eq!(
            class.each("/exercises/0/status"),
            json!(["passed", "failed"])
        );
    }
    assert!(held > 0 && given > 0, "{held} held, {given} given");
}

#[test]
fn a_fresh_run_neither_reads_nor_fills_the_cache() {
    let class = Class::new();
    class.hand_in("a/01_rows.rs", class.solution("01_rows"));
    let cache = class.0.path("cache");
    let finished = Finished::of(
        class
            .command("--assigned 1 --fresh")
            .env("QUEENS_CACHE", &cache),
    );
    assert_eq!(finished.status, 0, "{finished:#?}");
    assert_eq!(class.each("/score"), json!([1.0]));
    assert_eq!(testkit::files_under(&cache), [""; 0]);
}
