//! Draws a message in [`WIDTH`] columns.

use colored::Colorize;
use term::Label;
use term::text::{WIDTH, indented, labelled, printable, shortened, wrapped, wrapped_within};

use super::picture;
use crate::message::{Detail, Evidence, Excerpt, Message, Picture};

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
    let remarks: Vec<String> = notes.chain(helps).collect();
    let details: Vec<String> = message
        .details
        .iter()
        .map(|detail| draw_detail(detail, colour))
        .collect();

    let mut sections = vec![wrapped(&message.fact)];
    let (lines, sentences): (Vec<&Evidence>, Vec<&Evidence>) = message
        .evidence
        .iter()
        .partition(|evidence| evidence.excerpt.is_some());
    let story = sentences
        .iter()
        .map(|sentence| printable(&sentence.says))
        .collect::<Vec<_>>()
        .join(" ");
    sections.extend(pictures_and_story(&message.pictures, &story));
    sections.extend(message.quotes.iter().map(|quote| draw_quote(quote, colour)));
    sections.extend([details.join("\n"), source_lines(lines), remarks.join("\n")]);
    sections.retain(|section| !section.is_empty());
    sections.join("\n\n")
}

/// The story of the finding stands beside its board, unless a table does.
fn pictures_and_story(pictures: &[Picture], story: &str) -> Vec<String> {
    let (drawn, below) = match pictures {
        [Picture::Board { rows, marks, .. }, Picture::Table(table)] if !rows.is_empty() => (
            vec![picture::beside(rows, marks, |room| {
                picture::table(table, room)
            })],
            story,
        ),
        [Picture::Board { rows, marks, .. }] if !rows.is_empty() && !story.is_empty() => (
            vec![picture::beside(rows, marks, |room| {
                wrapped_within(story, room)
            })],
            "",
        ),
        _ => (pictures.iter().map(picture::draw).collect(), story),
    };
    let drawn = drawn
        .iter()
        .map(|picture| indented(picture, picture::INDENT));
    drawn.chain([wrapped(below)]).collect()
}

/// The student's lines in the order of their file, each with what it did below it.
fn source_lines(mut evidence: Vec<&Evidence>) -> String {
    evidence.sort_by_key(|evidence| {
        evidence
            .excerpt
            .as_ref()
            .map(|excerpt| (&excerpt.file, excerpt.line))
    });
    let quotes: Vec<(&Excerpt, &str)> = evidence
        .iter()
        .filter_map(|evidence| Some((evidence.excerpt.as_ref()?, evidence.says.as_str())))
        .collect();
    let digits = quotes
        .iter()
        .map(|(excerpt, _)| excerpt.line.to_string().len())
        .max()
        .unwrap_or(0);
    let mut lines = Vec::new();
    for (index, (excerpt, says)) in quotes.iter().enumerate() {
        if index == 0 || quotes[index - 1].0.file != excerpt.file {
            lines.push(format!(
                "{:digits$} --> {}:{}",
                "",
                printable(&excerpt.file),
                excerpt.line
            ));
        }
        let label = format!(" {:>digits$} | ", excerpt.line);
        lines.push(labelled(&label, &printable(&excerpt.code)));
        if !says.is_empty() {
            lines.push(labelled(&format!(" {:digits$}     ", ""), &printable(says)));
        }
    }
    lines.join("\n")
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

/// How many lines of it go under a failure.
pub const MAX_PRINTED_LINES: usize = 12;

/// What a student's code printed, set off so that it cannot pass for our own words.
/// With `most_lines`, it is cut to that many, each of the width of a message.
pub fn printed(output: &str, most_lines: Option<usize>) -> String {
    let mut lines = vec!["your code printed:".to_string()];
    for (index, line) in printable(output).lines().enumerate() {
        if Some(index) == most_lines {
            lines.push("(and more)".to_string());
            break;
        }
        let width = if most_lines.is_some() {
            WIDTH - 2
        } else {
            usize::MAX
        };
        lines.push(
            format!("| {}", shortened(line, width))
                .trim_end()
                .to_string(),
        );
    }
    lines.join("\n")
}
