//! Reads arguments as people type them, led by the types in a signature.

use anyhow::{Context, Result, bail, ensure};
use course::{OwnType, Parameter, Signature, Type};
use grader::message::LARGEST_DRAWN;
use protocol::Value;
use queens::Board;
use term::text::shortened;

use super::literal;

/// One value for each parameter. A size in the place of a board goes to `of_size`.
pub fn read(
    signature: &Signature,
    own_types: &[OwnType],
    mut arguments: &[String],
    of_size: impl Fn(usize) -> Board,
) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for Parameter { name, ty } in &signature.parameters {
        let first = arguments.first();
        let first = first.with_context(|| format!("`{name}` is missing"))?;
        let ty = ty.dereferenced();
        let taken = if *ty == Type::Board {
            rows_in(arguments)
        } else {
            1
        };
        values.push(match ty {
            Type::Board => Value::Board(board(&arguments[..taken].join("/"), &of_size)?),
            Type::String | Type::Str | Type::StaticStr => Value::Text(first.clone()),
            // A shell eats the quotes of a lone character.
            Type::Char if first.chars().count() == 1 => Value::Char(first.parse()?),
            _ => spellings(first)
                .iter()
                .find_map(|text| literal::read(text, ty, own_types))
                .with_context(|| {
                    format!("`{}` cannot be `{name}`, {}", shown(first), description(ty))
                })?,
        });
        arguments = &arguments[taken..];
    }
    if let Some(extra) = arguments.first() {
        bail!("there are too many values: delete `{}`", shown(extra));
    }
    Ok(values)
}

/// Whether an argument is a value although it starts with a dash, as the board `--Q/Q--/---` does.
pub fn is_value(argument: &str) -> bool {
    let name = argument.trim_start_matches('-');
    !name.starts_with(|first: char| first.is_ascii_alphabetic() && !"QqRr".contains(first))
}

/// A whole number, unless it is written like a row: `010`.
pub fn plain_number(word: &str) -> Option<usize> {
    word.parse().ok().filter(|n: &usize| n.to_string() == word)
}

/// How many arguments make the board. Without quotes, a shell makes one of each row.
fn rows_in(arguments: &[String]) -> usize {
    let length = arguments[0].chars().count();
    let is_bits =
        |word: &String| word.len() == length && word.chars().all(|symbol| "01".contains(symbol));
    let is_row = |word: &&String| word.chars().all(|symbol| "QqRr.01_-".contains(symbol));
    if arguments[0].contains(['/', ' ', '\n']) {
        return 1;
    }
    if length > 1
        && arguments
            .get(..length)
            .is_some_and(|rows| rows.iter().all(is_bits))
    {
        return length;
    }
    if length == 1 || plain_number(&arguments[0]).is_some() {
        return 1;
    }
    let is_number = |word: &&String| plain_number(word).is_some() && word.len() != length;
    let rest = arguments[1..].iter().take_while(|word| !is_number(word));
    1 + rest
        .take_while(|word| word.len() == length || is_row(word))
        .count()
}

fn board(text: &str, of_size: impl Fn(usize) -> Board) -> Result<Board> {
    let check = |size| {
        let most = LARGEST_DRAWN;
        ensure!(size <= most, "use a board of at most {most}×{most}");
        Ok(size)
    };
    if let Some(size) = plain_number(text) {
        return Ok(of_size(check(size)?));
    }
    // Inside quotes, a shell leaves `\n` as two characters.
    let board = text.replace("\\n", "\n").parse::<Board>();
    let board = board.with_context(|| format!("`{}` is not a board", shown(text)))?;
    check(board.size())?;
    Ok(board)
}

/// The Rust that a word may stand for: a list may go without its brackets, and a board in a list
/// without its quotes, as in `[Q./.Q, .Q/Q.]`.
fn spellings(word: &str) -> [String; 3] {
    let bare = word.replace("vec!", "").replace('&', "");
    let boards = bare.split([',', '[', ']', '(', ')', '"']).map(str::trim);
    let boards: Vec<&str> = boards.filter(|board| !board.is_empty()).collect();
    [word.to_string(), format!("[{word}]"), format!("{boards:?}")]
}

fn description(ty: &Type) -> String {
    match ty {
        Type::Usize | Type::Unsigned(64) => "which must be 0, 1, 2 and so on".to_string(),
        Type::Bool => "which is true or false".to_string(),
        _ if ty.has_list() => {
            format!("which is a {ty}. Write a list in quotes, with [ ] and commas")
        }
        _ => format!("which is a {ty}"),
    }
}

fn shown(word: &str) -> String {
    shortened(&word.replace('\n', "/"), 30)
}

#[cfg(test)]
mod tests;
