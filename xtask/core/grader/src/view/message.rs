//! Draws a message in [`WIDTH`] columns.

use colored::Colorize;
use term::Label;
use term::text::{WIDTH, indented, labelled, printable, shortened, wrapped};

use super::picture;
use crate::message::{Detail, Excerpt, Message, Picture};

const LONGEST_DETAIL: usize = 800;
/// The labels of details are this wide, so that the values line up.
const DETAIL_INDENT: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Colour {
    None,
    WhereThereIsSome,
}

/// A message with no colour, for a file or a page.
pub fn plain(message: &Message) -> String {
    draw(message, Colour::None)
}

/// A message for standard output, in colour if that has it.
pub fn painted(message: &Message) -> String {
    draw(message, Colour::WhereThereIsSome)
}

/// As [`plain`], for one message after another.
pub fn plain_all(messages: &[Message]) -> String {
    messages.iter().map(plain).collect::<Vec<_>>().join("\n\n")
}

/// As [`painted`], for one message after another.
pub fn painted_all(messages: &[Message]) -> String {
    messages
        .iter()
        .map(painted)
        .collect::<Vec<_>>()
        .join("\n\n")
}

fn draw(message: &Message, colour: Colour) -> String {
    let remark = |label: Label, text: &str| match colour {
        Colour::None => label.plain(text),
        Colour::WhereThereIsSome => label.painted(text),
    };
    let notes = message.notes.iter().map(|note| remark(Label::Note, note));
    let helps = message.helps.iter().map(|help| remark(Label::Help, help));
    let evidence = message
        .evidence
        .iter()
        .enumerate()
        .map(|(index, evidence)| {
            let note = remark(Label::Note, &evidence.says);
            let is_new = |excerpt: &&Excerpt| {
                message.evidence[..index]
                    .iter()
                    .all(|earlier| earlier.excerpt.as_ref() != Some(excerpt))
            };
            match evidence.excerpt.as_ref().filter(is_new) {
                Some(excerpt) if message.pictures.contains(&Picture::Line(excerpt.clone())) => {
                    remark(Label::Note, &format!("on that line, {}", evidence.says))
                }
                Some(excerpt) => {
                    let code = indented(&picture::line(excerpt), picture::INDENT);
                    format!(
                        "{note}\n  --> {}:{}\n{code}",
                        printable(&excerpt.file),
                        excerpt.line
                    )
                }
                None => note,
            }
        });
    let remarks: Vec<String> = evidence.chain(notes).chain(helps).collect();
    let details: Vec<String> = message
        .details
        .iter()
        .map(|detail| draw_detail(detail, colour))
        .collect();

    let mut sections = vec![wrapped(&message.fact)];
    sections.extend(
        message
            .pictures
            .iter()
            .map(|picture| indented(&picture::draw(picture), picture::INDENT)),
    );
    sections.extend(message.quotes.iter().map(|quote| draw_quote(quote, colour)));
    sections.extend([details.join("\n"), remarks.join("\n")]);
    sections.retain(|section| !section.is_empty());
    sections.join("\n\n")
}

/// The compiler starts each of its errors with `error` and perhaps a code.
fn draw_quote(quote: &str, colour: Colour) -> String {
    let lines: Vec<String> = quote.lines().map(fitted_quoted_line).collect();
    let quote = lines.join("\n");
    match quote.split_once(':') {
        Some((label, rest)) if colour != Colour::None && label.starts_with("error") => {
            format!("{}:{rest}", label.red().bold())
        }
        _ => quote,
    }
}

/// The compiler does not wrap its sentences, and a terminal that does takes more rows.
fn fitted_quoted_line(line: &str) -> String {
    let is_code_or_a_place = line
        .trim_start()
        .starts_with(|first: char| first.is_ascii_digit() || first == '-');
    if is_code_or_a_place || line.chars().count() <= WIDTH {
        return line.to_string();
    }
    // The marks under the code must stay where they are.
    let words = line.trim_start_matches(|symbol: char| " |^-+_=".contains(symbol));
    let margin = line.len() - words.len();
    if margin < WIDTH / 2 {
        return labelled(&line[..margin], words);
    }
    let gutter = line.find('|').map_or(0, |bar| bar + 1);
    format!(
        "{}\n{}",
        line[..margin].trim_end(),
        labelled(&format!("{} ", &line[..gutter]), words)
    )
}

fn draw_detail(detail: &Detail, colour: Colour) -> String {
    let (name, text) = match detail {
        Detail::Call(code) => ("call", breakable(code)),
        Detail::Expected(code) => ("expected", breakable(code)),
        Detail::Actual(code) => ("actual", breakable(code)),
        Detail::Panic(words) => ("panic", printable(words)),
    };
    let label = format!("{name:>0$}: ", DETAIL_INDENT - 2);
    let lines = labelled(&label, &text);
    let Some(value) = lines.strip_prefix(&label) else {
        return lines;
    };
    match (detail, colour) {
        (Detail::Call(_), _) | (_, Colour::None) => lines,
        (Detail::Expected(_), _) => format!("{label}{}", value.green()),
        (Detail::Actual(_) | Detail::Panic(_), _) => format!("{label}{}", value.red()),
    }
}

/// A board's picture reads the same with a space after each `/`, so a long one can be
/// broken across lines and still be pasted.
fn breakable(code: &str) -> String {
    if DETAIL_INDENT + code.chars().count() <= WIDTH {
        return code.to_string();
    }
    shortened(
        &code.replace("./", "./ ").replace("Q/", "Q/ "),
        LONGEST_DETAIL,
    )
}
