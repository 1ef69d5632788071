//! The real program with no terminal: `--moves`, JSON, `--dot` and line mode.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use testkit::Finished;

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens-play"));
    command.arg("play").args(arguments);
    command
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Finished {
    Finished::with_input(&mut command(arguments), input)
}

#[track_caller]
fn position(size: &str, moves: &str, status: i32) -> Value {
    let run = run(&[size, "--moves", moves, "--format", "json"], "");
    assert_eq!(run.status, status, "{}", run.stderr);
    serde_json::from_str(&run.stdout).unwrap()
}

/// Line mode must end on the same board as these `--moves`.
#[track_caller]
fn assert_ends_on(script: &str, moves: &str) {
    let (played, expected) = (run(&["5"], script), run(&["5", "--moves", moves], ""));
    assert_eq!(played.status, 0, "{}", played.stderr);
    assert!(
        played.stdout.ends_with(&expected.stdout),
        "{}",
        played.stdout
    );
}

#[test]
fn json_follows_the_contract() {
    assert_eq!(
        position("5", "0,1", 0),
        json!({"version": 1, "size": 5, "placed": [[0, 1]], "forced": [], "solutions": 2,
               "viable": [[1, 3], [1, 4], [2, 0], [2, 2], [3, 0], [3, 2], [4, 3], [4, 4]],
               "undecided": [], "refused": null})
    );
}

#[test]
fn the_last_solution_is_forced_and_can_still_be_played_out() {
    let solved = position("5", "(0, 1) (2, 0)", 0);
    assert_eq!(solved["forced"], json!([[1, 3], [3, 2], [4, 4]]));
    assert_eq!(solved["viable"], json!([]));
    assert_eq!(position("5", "0,1 2,0 1,3 3,2 4,4", 0)["forced"], json!([]));
}

#[test]
fn a_refused_move_says_why_and_ends_the_moves() {
    for (square, reason, message) in [
        ("0,1", "occupied", "(0, 1) already has a queen."),
        (
            "0,4",
            "attacked",
            "The queen on (0, 1) attacks (0, 4) along its row.",
        ),
        (
            "3,1",
            "attacked",
            "The queen on (0, 1) attacks (3, 1) along its column.",
        ),
        (
            "2,3",
            "attacked",
            "The queen on (0, 1) attacks (2, 3) along a diagonal.",
        ),
        (
            "2,4",
            "dead_end",
            "Nothing attacks (2, 4), but no solution passes through it.",
        ),
    ] {
        let position = position("5", &format!("0,1 {square} 2,0"), 1);
        assert_eq!(position["placed"], json!([[0, 1]]));
        assert_eq!(position["refused"]["reason"], reason);
        assert_eq!(position["refused"]["message"], message);
    }
}

#[test]
fn the_smallest_boards_are_explained() {
    for (size, solutions, explanation) in [
        ("0", 1, "the empty board is its one solution"),
        ("1", 1, "its queen is forced"),
        ("2", 0, "No solution"),
        ("3", 0, "No solution"),
    ] {
        assert_eq!(position(size, "", 0)["solutions"], solutions);
        assert!(run(&[size], "").stdout.contains(explanation));
    }
    assert!(
        run(&["3"], "finish")
            .stderr
            .contains("no solution to finish")
    );
}

#[test]
fn a_big_board_has_viable_squares_but_no_count() {
    let big = position("32", "0,0", 0);
    assert_eq!(big["solutions"], Value::Null);
    assert_eq!(big["viable"].as_array().unwrap().len(), 31 * 30);
    assert_eq!(
        position("32", "0,0 31,31", 1)["refused"]["attacker"],
        json!([0, 0])
    );
    assert!(run(&["32"], "0,0\nfinish").stdout.contains("Solved"));
}

#[test]
fn with_no_patience_squares_stay_undecided_but_moves_are_still_judged() {
    let hurried = run(&["20", "--patience", "0", "--format", "json"], "");
    let position: Value = serde_json::from_str(&hurried.stdout).unwrap();
    assert_eq!(position["undecided"].as_array().unwrap().len(), 20 * 20);
    assert_eq!(position["viable"], json!([]));

    let played = run(&["20", "--patience", "0"], "0,0\n1,1\n1,2\nfinish");
    assert!(played.stderr.contains("(0, 0) attacks (1, 1)"));
    for news in ["400 undecided", "Placed a queen on (1, 2)", "Solved"] {
        assert!(played.stdout.contains(news), "{}", played.stdout);
    }
}

#[test]
fn bad_input_gets_a_clear_error() {
    for (arguments, cause) in [
        (&["65"][..], "from 0 to 64"),
        (&["-1"], "from 0 to 64"),
        (&["5", "--patience", "-1"], "such as 5"),
        (&["eight"], "from 0 to 64"),
        (&["5", "--moves", "0,5"], "from 0 to 4"),
        (&["0", "--moves", "0,0"], "no squares"),
        (&["5", "--moves", "-1,0"], "\"-1,0\" is not a square"),
        (
            &["5", "--moves", "\x1b[2J"],
            "\"\\u{1b}[2J\" is not a square",
        ),
        (&["9", "--dot", "nine.dot"], "up to 8"),
        (&["4", "--dot", "no/such/folder.dot"], "cannot write"),
    ] {
        let run = run(arguments, "");
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{arguments:?}");
        run.assert_refused(cause);
    }
}

#[test]
fn line_mode_takes_back_undoes_redoes_restarts_and_finishes() {
    assert_ends_on("0,1\n2,0\ntake 0,1", "2,0");
    assert_ends_on("0,1\n\n2,0\nundo", "0,1");
    assert_ends_on("0,1 2,0\nundo\nundo\nredo", "0,1");
    assert_ends_on("0,1\r2,0\rundo\r", "0,1");
    assert_ends_on("0,1\nrestart", "");
    assert_ends_on("0,1\nrestart\nundo\nquit\n2,0", "0,1");
    assert_ends_on("0,1\nfinish", "0,1 1,3 2,0 3,2 4,4");
    assert_ends_on("0,1\nfinish\nundo", "0,1");
}

#[test]
fn line_mode_plays_on_after_a_bad_line_and_tells_by_its_status() {
    for (script, status, cause) in [
        ("0,1\nundo\n0,2\nredo", 1, "nothing to redo"),
        ("undo", 1, "nothing to undo"),
        ("take 1,1", 1, "no queen to take back"),
        ("0,1 2,0\ntake 4,4", 1, "is forced"),
        ("castle", 2, "not a square"),
    ] {
        let run = run(&["5"], format!("{script}\nrestart\n4,4"));
        assert_eq!(run.status, status, "{script}");
        assert!(run.stderr.contains(cause), "{}", run.stderr);
        assert!(run.stdout.contains("Placed a queen on (4, 4)."));
    }
    assert!(run(&["5"], "0".repeat(100_000)).stderr.contains("too long"));
}

#[test]
fn line_mode_counts_the_solutions_on_each_square() {
    assert!(
        run(&["8"], "counts")
            .stdout
            .contains(" 0  4  8 16 18 18 16  8  4\n")
    );
}

#[test]
fn moves_saved_on_windows_play_the_same() {
    let text = "\u{FEFF}0,1\r\n2,0\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for saved in [
        Vec::from(text),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        let played = run(&["5"], saved);
        assert_eq!(
            (played.status, played.stdout),
            (0, run(&["5"], "0,1\n2,0").stdout)
        );
    }
}

#[test]
fn dot_replaces_its_own_file_but_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("four.dot");
    let write = |moves| {
        run(
            &["4", "--moves", moves, "--dot", path.to_str().unwrap()],
            "",
        )
        .status
    };
    let content = || fs::read_to_string(&path).unwrap();

    assert_eq!(write(""), 0);
    assert_eq!(content().matches(" -> ").count(), 2 * 29);
    assert_eq!(write("0,1"), 0);
    assert_eq!(content().matches(" -> ").count(), 2 * 16);
    fs::write(&path, "my notes").unwrap();
    assert_eq!((write(""), content().as_str()), (2, "my notes"));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(&["8"])
        .stdin(Stdio::null())
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &[][..])
    );
}
