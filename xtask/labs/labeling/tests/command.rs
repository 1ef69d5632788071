//! The real program, as a user runs it.

use std::process::Command;

fn labeling(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens-labeling"));
    command
        .arg("labeling")
        .args(arguments.split(' '))
        .env("NO_COLOR", "1");
    command
}

#[track_caller]
fn printed(arguments: &str) -> String {
    let output = labeling(arguments).output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn csv_has_a_line_for_each_size_and_strategy() {
    let csv = printed(
        "--sizes 4,3..5 --strategy midfirst --strategy leftfirst-ff --strategy midfirst --format csv",
    );
    let (header, lines) = csv.split_once('\n').unwrap();
    assert_eq!(header, "n,strategy,cpu_ms,nodes,solution");
    let without_time = |line: &str| {
        let mut fields: Vec<_> = line.split(',').collect();
        assert!(fields.remove(2).parse::<f64>().unwrap() > 0.0);
        fields.join(",")
    };
    let expected = [
        "3,midfirst,5,no solution",
        "3,leftfirst-ff,5,no solution",
        "4,midfirst,5,3 1 4 2",
        "4,leftfirst-ff,8,2 4 1 3",
    ];
    assert_eq!(
        lines.lines().map(without_time).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn the_table_and_the_chart_fit_80_columns() {
    let text = printed("--sizes 4..=6 --chart nodes");
    assert!(
        text.lines().all(|line| line.chars().count() <= 80),
        "{text}"
    );
    let nodes: Vec<_> = text
        .lines()
        .nth(2)
        .unwrap()
        .split_whitespace()
        .step_by(2)
        .collect();
    assert_eq!(nodes, ["4", "8", "5", "8", "5"]);
    assert!(text.contains("Nodes to the first solution") && !text.contains("budget"));
}

#[test]
fn a_search_past_its_budget_is_marked_in_every_format() {
    let hopeless = "--sizes 200 --strategy leftfirst --budget 0.01 --format";
    assert!(printed(&format!("{hopeless} csv")).ends_with(",past budget\n"));
    assert!(printed(&format!("{hopeless} svg")).contains("past its budget"));
    let text = printed(&format!("{hopeless} text"));
    assert_eq!(
        text.lines().nth(2).unwrap().matches('>').count(),
        2,
        "{text}"
    );
    assert!(text.contains("--budget") && text.contains("^ past its budget"));
}

#[test]
fn bad_input_is_refused_with_the_way_out() {
    let cases = [
        ("--sizes -4", "from 1 to 200"),
        ("--sizes 0", "from 1 to 200"),
        ("--sizes eight", "from 1 to 200"),
        ("--sizes 4..=201", "from 1 to 200"),
        ("--sizes 4..99999999999999999999", "from 1 to 200"),
        ("--sizes 9..=4", "smaller size first"),
        ("--budget -1", "above 0"),
        ("--budget NaN", "above 0"),
        ("--budget 1e30", "at most 3600"),
        ("--strategy middle", "midfirst-ff"),
    ];
    for (arguments, help) in cases {
        let finished = testkit::Finished::of(&mut labeling(arguments));
        finished.assert_refused(help);
        assert_eq!(finished.stdout, "");
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = labeling("--sizes 4").stdout(writer).output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}
