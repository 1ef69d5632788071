//! Small helpers for text that people read.

/// Messages are shown indented by two, in 80 columns.
pub const WIDTH: usize = 78;
/// A space at which no line is broken.
const GLUE: &str = "\u{a0}";

/// `text` broken into lines, the first after `label` and the rest lined up under it.
pub fn labelled(label: &str, text: &str) -> String {
    let indent = " ".repeat(label.chars().count());
    let options = textwrap::Options::new(WIDTH)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(label)
        .subsequent_indent(&indent);
    textwrap::fill(&with_code_unbroken(text), options).replace(GLUE, " ")
}

/// A command in backticks must stay on one line, so that it can be copied.
fn with_code_unbroken(text: &str) -> String {
    let glue = |(index, piece): (usize, &str)| match index % 2 == 1 && piece.len() < WIDTH - 12 {
        true => piece.replace(' ', GLUE),
        false => piece.to_string(),
    };
    Vec::from_iter(text.split('`').enumerate().map(glue)).join("`")
}

/// `text` broken into lines.
pub fn wrapped(text: &str) -> String {
    labelled("", text)
}

/// `text` with every line that is not empty moved right.
pub fn indented(text: &str, columns: usize) -> String {
    textwrap::indent(text, &" ".repeat(columns))
}

/// `text` with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::new();
    for symbol in text.chars() {
        match symbol {
            '\n' => shown.push('\n'),
            '\t' => shown.push_str("    "),
            _ if symbol.is_control() || reorders(symbol) => shown.extend(symbol.escape_default()),
            _ => shown.push(symbol),
        }
    }
    shown
}

/// At most `most` characters of `text`, ending in `…` if it was longer.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().count() > most {
        true => text
            .chars()
            .take(most.saturating_sub(1))
            .chain(['…'])
            .collect(),
        false => text.to_string(),
    }
}

/// "1 piece", "2 pieces".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "1", "1 and 2", "1, 2 and 3".
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
