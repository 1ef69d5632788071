//! Small helpers for text that people read.

/// Messages are shown indented by two, in 80 columns.
pub const WIDTH: usize = 78;
const NO_BREAK_SPACE: &str = "\u{a0}";
/// Longer code could not fit on one line after a label.
const LONGEST_UNBROKEN_CODE: usize = WIDTH - 13;

/// `text` broken into lines, the first after `label` and the rest lined up under it.
pub fn labelled(label: &str, text: &str) -> String {
    fill(label, text, WIDTH)
}

fn fill(label: &str, text: &str, width: usize) -> String {
    let indent = " ".repeat(label.chars().count());
    let options = textwrap::Options::new(width)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(label)
        .subsequent_indent(&indent);
    textwrap::fill(&with_squares_unbroken(&with_code_unbroken(text)), options)
        .replace(NO_BREAK_SPACE, " ")
}

/// A command in backticks must stay on one line, so that it can be copied.
fn with_code_unbroken(text: &str) -> String {
    let mut pieces = Vec::new();
    for (index, piece) in text.split('`').enumerate() {
        let is_code = index % 2 == 1;
        if is_code && piece.len() <= LONGEST_UNBROKEN_CODE {
            pieces.push(piece.replace(' ', NO_BREAK_SPACE));
        } else {
            pieces.push(piece.to_string());
        }
    }
    pieces.join("`")
}

/// A square such as `(1, 2)` is hard to read on two lines.
fn with_squares_unbroken(text: &str) -> String {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let mut joined = String::new();
    for piece in text.split_inclusive(", ") {
        let before = piece
            .strip_suffix(", ")
            .filter(|before| before.ends_with(is_digit));
        match before {
            Some(before) if before.trim_end_matches(is_digit).ends_with('(') => {
                joined += &format!("{before},{NO_BREAK_SPACE}")
            }
            _ => joined += piece,
        }
    }
    joined
}

/// `text` broken into lines.
pub fn wrapped(text: &str) -> String {
    labelled("", text)
}

/// `text` broken into lines of at most `width` columns.
pub fn wrapped_within(text: &str, width: usize) -> String {
    fill("", text, width)
}

/// The rows that `text` takes in a window this wide. Colour codes take no room.
pub fn folded(text: &str, width: usize) -> Vec<String> {
    let mut rows = Vec::new();
    for line in text.lines() {
        let line = textwrap::core::Word::from(line);
        if line.is_empty() {
            rows.push(String::new());
        }
        rows.extend(line.break_apart(width).map(|row| row.word.to_string()));
    }
    rows
}

/// The columns that one line takes. Colour codes take none.
pub fn width(line: &str) -> usize {
    textwrap::core::display_width(line)
}

/// `text` with every line that is not empty moved right.
pub fn indented(text: &str, columns: usize) -> String {
    textwrap::indent(text, &" ".repeat(columns))
}

/// `text` with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for symbol in text.chars() {
        let reorders_text = matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match symbol {
            '\n' => shown.push('\n'),
            '\t' => shown.push_str("    "),
            _ if symbol.is_control() || reorders_text => shown.extend(symbol.escape_default()),
            _ => shown.push(symbol),
        }
    }
    shown
}

/// `text` as an XML 1.0 element or attribute can hold it, which is without control characters.
pub fn xml_escaped(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('"', "&quot;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// At most `most` characters of `text`, ending in `…` if it was longer.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_string();
    }
    let kept: String = text.chars().take(most.saturating_sub(1)).collect();
    kept + "…"
}

/// "1 piece", "2 pieces".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "1", "1 and 2", "1, 2 and 3".
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    joined(items, "and")
}

/// "1", "1 or 2", "1, 2 or 3".
pub(crate) fn alternatives(items: impl IntoIterator<Item = impl ToString>) -> String {
    joined(items, "or")
}

fn joined(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// The first few of `names`, and how many more there are.
pub fn some_of(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 5;
    let shown: Vec<&str> = names.iter().take(SHOWN).map(AsRef::as_ref).collect();
    match names.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The one of the `known` words that `word` is most like, if it is much like any.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let similarity = |other: &str| {
        let is_prefix = word.len() >= 3 && other.starts_with(word);
        strsim::normalized_damerau_levenshtein(word, other).max(if is_prefix { 0.7 } else { 0.0 })
    };
    known
        .into_iter()
        .filter(|other| similarity(other) >= 0.5)
        .min_by(|a, b| similarity(b).total_cmp(&similarity(a)))
}

/// `text` with a capital letter first.
pub fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    first.to_uppercase() + rest
}

/// `text` with a capital letter first, and a full stop unless it ends a sentence already.
pub fn sentence(text: &str) -> String {
    let stop = if text.ends_with(['.', '?', '!']) {
        ""
    } else {
        "."
    };
    capitalised(text) + stop
}

#[cfg(test)]
mod tests;
