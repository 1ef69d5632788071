use super::*;

#[test]
fn a_command_is_never_broken_across_lines() {
    let text = format!("{} `cargo xtask check 3`", "word ".repeat(12).trim_end());
    let wrapped = labelled("help: ", &text);
    assert_eq!(wrapped.lines().last(), Some("      `cargo xtask check 3`"));
}

#[test]
fn long_lines_fold_and_colour_takes_no_room() {
    let rows = folded("\x1b[1mabc\x1b[0mde\n\nfgh", 3);
    assert_eq!(rows, ["\x1b[1mabc\x1b[0m", "de", "", "fgh"]);
}

#[test]
fn a_users_text_stays_text() {
    assert_eq!(printable("a\x1b[2J\u{202e}\n"), "a\\u{1b}[2J\\u{202e}\n");
    assert_eq!(xml_escaped("<\"&\0>"), "&lt;&quot;&amp;\\u{0}&gt;");
}
