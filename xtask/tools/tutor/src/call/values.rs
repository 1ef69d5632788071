//! Reads arguments as people type them, led by the types in a signature.

use anyhow::{Context, Result, bail, ensure};
use course::Signature;
use grader::explain::drawing::LARGEST_DRAWN;
use grader::explain::text::shortened;
use protocol::Value;
use queens::Board;
use serde_json::Value as Json;

/// One value for each parameter. A size in the place of a board goes to `of_size`.
pub fn read(
    signature: &Signature,
    mut words: &[String],
    of_size: impl Fn(usize) -> Board,
) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for (name, ty) in &signature.parameters {
        let first = words.first();
        let first = first
            .with_context(|| format!("`{name}` is missing (a size alone shows a whole call)"))?;
        let ty = ty.trim_start_matches('&');
        let taken = if ty == "Board" { rows_in(words) } else { 1 };
        values.push(match ty {
            "Board" => Value::Board(board(&words[..taken].join("/"), &of_size)?),
            "str" | "String" => Value::Text(first.clone()),
            _ => literal(ty, first)
                .with_context(|| format!("`{}` cannot be `{name}`, {}", shown(first), kind(ty)))?,
        });
        words = &words[taken..];
    }
    if let Some(extra) = words.first() {
        bail!("`{}` is one word too many", shown(extra));
    }
    Ok(values)
}

/// A whole number, unless it is written like a row: `010`.
pub fn plain_number(word: &str) -> Option<usize> {
    word.parse().ok().filter(|n: &usize| n.to_string() == word)
}

/// How many words make the board. Without quotes, a shell makes a word of each row.
fn rows_in(words: &[String]) -> usize {
    let length = words[0].chars().count();
    let is_bits = |word: &String| word.len() == length && word.chars().all(|c| "01".contains(c));
    let is_row = |word: &&String| word.chars().all(|c| "QqRr.01_-".contains(c));
    match words[0].contains(['/', ' ', '\n']) {
        true => 1,
        false if length > 1 && words.get(..length).is_some_and(|w| w.iter().all(is_bits)) => length,
        false if length == 1 || plain_number(&words[0]).is_some() => 1,
        false => {
            let is_number = |word: &&String| plain_number(word).is_some() && word.len() != length;
            let rest = words[1..].iter().take_while(|word| !is_number(word));
            1 + rest
                .take_while(|word| word.len() == length || is_row(word))
                .count()
        }
    }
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

/// Rust's lists and tuples are JSON once their brackets are square.
fn literal(ty: &str, word: &str) -> Option<Value> {
    if let Some(inner) = ty.strip_prefix("Option<").and_then(|t| t.strip_suffix('>')) {
        let bare = word.strip_prefix("Some(").and_then(|w| w.strip_suffix(')'));
        return Some(Value::Option(match word {
            "None" | "none" => None,
            _ => Some(Box::new(literal(inner, bare.unwrap_or(word))?)),
        }));
    }
    let text = word.replace("vec!", "").replace('&', "");
    let text = text.replace('(', "[").replace(')', "]");
    // A board in a list may go without quotes, as in `[Q./.Q, .Q/Q.]`.
    let boards = text.split([',', '[', ']', '"']).map(str::trim);
    let boards = serde_json::to_string(&Vec::from_iter(boards.filter(|b| !b.is_empty())));
    let attempts = [text.clone(), format!("[{text}]"), boards.ok()?];
    let read = |text: &String| convert(ty, &serde_json::from_str(text).ok()?);
    attempts.iter().find_map(read)
}

fn convert(ty: &str, json: &Json) -> Option<Value> {
    let inside = |open, close| ty.strip_prefix(open)?.strip_suffix(close);
    if let Some(item) = inside("Vec<", ">").or(inside("[", "]")) {
        let items = json.as_array()?.iter().map(|json| convert(item, json));
        return items.collect::<Option<_>>().map(Value::List);
    }
    if let Some(fields) = inside("(", ")") {
        let types = Vec::from_iter(fields.split(',').map(str::trim));
        let fields = json.as_array().filter(|all| all.len() == types.len())?;
        let fields = types.iter().zip(fields).map(|(ty, json)| convert(ty, json));
        return fields.collect::<Option<_>>().map(Value::Tuple);
    }
    let largest = match ty {
        "Board" => return json.as_str()?.parse().ok().map(Value::Board),
        "bool" => return json.as_bool().map(Value::Bool),
        "u8" => u8::MAX.into(),
        "u16" => u16::MAX.into(),
        "u32" => u32::MAX.into(),
        "u64" | "usize" => u64::MAX,
        _ => return None,
    };
    json.as_u64().filter(|&n| n <= largest).map(Value::Number)
}

fn kind(ty: &str) -> String {
    match ty {
        "usize" | "u64" => "which is a whole number from 0".to_string(),
        "bool" => "which is true or false".to_string(),
        _ if ty.contains('[') || ty.contains("Vec<") => {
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
