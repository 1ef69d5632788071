use super::*;

/// Reads `line` for a command with `--size` and `-v`, and describes the result.
fn parse(line: &str) -> String {
    let mut arguments = Arguments::new("draw", line.split_whitespace().map(OsString::from));
    let mut read = || -> Result<String> {
        let (mut size, mut is_verbose) = (8, false);
        while let Some(option) = arguments.next_option()? {
            match option.as_str() {
                "--size" => size = arguments.number(1..=9)?,
                "-v" => is_verbose = true,
                _ => return Err(arguments.unknown_option()),
            }
        }
        Ok(format!(
            "{size} {is_verbose} {:?}",
            arguments.positionals()?
        ))
    };
    read().unwrap_or_else(|error| error.to_string())
}

#[test]
fn options_and_positionals_mix() {
    assert_eq!(parse("a --size 3 b -v"), r#"3 true ["a", "b"]"#);
    assert_eq!(parse("--size=3 -1 help"), r#"3 false ["-1", "help"]"#);
    assert_eq!(parse("-- -v"), r#"8 false ["-v"]"#);
}

#[test]
fn an_error_names_the_option_and_the_next_step() {
    for (line, error) in [
        (
            "--size 0",
            "--size cannot be `0`. Give a whole number from 1 to 9",
        ),
        (
            "--size",
            "--size needs a value. See `cargo xtask draw --help`",
        ),
        (
            "--size --big",
            "--size needs a value. See `cargo xtask draw --help`",
        ),
        (
            "-x",
            "`draw` has no option -x. See `cargo xtask draw --help`",
        ),
        ("a -h", "help was requested"),
    ] {
        assert_eq!(parse(line), error);
    }
}
