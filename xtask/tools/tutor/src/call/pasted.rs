//! Reads a call pasted from a failure, such as `has_row_threat(&"QQ/..".parse().unwrap(), 0)`.

use grader::message::LARGEST_DRAWN;

/// A function's name, and each argument as it would be typed on a command line.
#[derive(Debug, PartialEq)]
pub struct Pasted {
    pub function: String,
    pub arguments: Vec<String>,
}

/// `None` if `words` are no call. A shell may have split them, and eaten their quotes.
pub fn read(words: &[String]) -> Option<Pasted> {
    let text = words.join(" ");
    let text = text
        .trim()
        .trim_start_matches("call:")
        .trim()
        .trim_end_matches(';');
    let (function, rest) = text.split_once('(')?;
    let is_name = function.starts_with(char::is_lowercase)
        && function
            .chars()
            .all(|symbol| symbol.is_alphanumeric() || symbol == '_');
    let arguments = split_at_commas(rest.strip_suffix(')')?)
        .into_iter()
        .map(plain)
        .collect();
    is_name.then(|| Pasted {
        function: function.to_string(),
        arguments,
    })
}

/// Commas inside brackets or quotes do not count.
fn split_at_commas(text: &str) -> Vec<&str> {
    let (mut depth, mut is_quoted) = (0, false);
    let parts = text.split(|symbol| {
        match symbol {
            '"' => is_quoted = !is_quoted,
            '(' | '[' | '{' if !is_quoted => depth += 1,
            ')' | ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        symbol == ',' && depth == 0 && !is_quoted
    });
    parts.filter(|part| !part.trim().is_empty()).collect()
}

fn plain(argument: &str) -> String {
    let argument = argument
        .replace(".parse().unwrap()", "")
        .replace(".into()", "");
    let argument = argument.trim().trim_start_matches('&');
    let size = argument
        .strip_prefix("Board::new(")
        .and_then(|rest| rest.strip_suffix(')')?.parse::<usize>().ok());
    match size {
        Some(size @ 1..=LARGEST_DRAWN) => vec![".".repeat(size); size].join("/"),
        Some(size) => size.to_string(),
        None => argument.trim_matches('"').to_string(),
    }
}
