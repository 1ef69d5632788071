//! The sections of `COURSE.md`.

use std::ops::Range;

/// A heading of a Markdown page, with all that is under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section<'a> {
    /// 1 for `#`, 2 for `##`, and so on.
    pub level: usize,
    /// The heading's text.
    pub title: &'a str,
    /// The bytes from the heading to the next one that is not deeper.
    pub range: Range<usize>,
}

impl Section<'_> {
    /// Whether it is the lesson of the exercise with this id.
    pub fn is_lesson_of(&self, id: &str) -> bool {
        self.level == 3 && self.title.starts_with(id)
    }

    /// Whether `other` is this section or one inside it.
    pub fn contains(&self, other: &Section) -> bool {
        self.range.contains(&other.range.start)
    }
}

/// One line of a Markdown page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    /// A heading's level and text.
    Heading(usize, &'a str),
    /// The start or the end of a code block.
    Fence,
    /// A line inside a code block.
    Code(&'a str),
    /// Any other line.
    Prose(&'a str),
}

/// Each line of a page, with its first byte. A `#` inside a code block starts no heading.
pub fn lines(page: &str) -> Vec<(usize, Line<'_>)> {
    let mut lines: Vec<(usize, Line)> = Vec::new();
    let mut open_fence: Option<&str> = None;
    let mut start = 0;
    for whole in page.split_inclusive('\n') {
        let text = whole.trim_end_matches('\n');
        let line = match (open_fence, fence(text)) {
            (Some(open), Some(close)) if close.starts_with(open) && close == text.trim() => {
                open_fence = None;
                Line::Fence
            }
            (Some(_), _) => Line::Code(text),
            (None, Some(open)) => {
                open_fence = Some(open);
                Line::Fence
            }
            (None, None) => heading(text).unwrap_or(Line::Prose(text)),
        };
        if let Some(level) = underline_level(text)
            && let Some((_, above)) = lines.last_mut()
            && let Line::Prose(title) = *above
            && title.starts_with(char::is_alphanumeric)
        {
            *above = Line::Heading(level, title.trim());
        } else {
            lines.push((start, line));
        }
        start += whole.len();
    }
    lines
}

/// Every section of a page, in order.
pub fn sections(page: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for (start, line) in lines(page) {
        let Line::Heading(level, title) = line else {
            continue;
        };
        for earlier in sections.iter_mut().filter(|earlier| earlier.level >= level) {
            earlier.range.end = earlier.range.end.min(start);
        }
        let range = start..page.len();
        sections.push(Section {
            level,
            title,
            range,
        });
    }
    sections
}

/// The first section that holds no lesson and has each word of `name`, such as `own-tests`,
/// in its heading.
pub fn topic<'a>(page: &'a str, name: &str) -> Option<&'a str> {
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|symbol: char| !symbol.is_alphabetic());
        words.map(str::to_lowercase).collect()
    };
    let all = sections(page);
    let is_topic = |section: &&Section| {
        let title = words(section.title);
        section.level == 2
            && all.iter().filter(|other| section.contains(other)).count() == 1
            && words(name)
                .iter()
                .all(|word| !word.is_empty() && title.contains(word))
    };
    Some(&page[all.iter().find(is_topic)?.range.clone()])
}

/// A part of a page that explains a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage<'a> {
    /// The lesson or the topic that it is in.
    pub section: Section<'a>,
    /// A paragraph, an item of a list, or one step of a lesson.
    pub text: &'a str,
}

/// Where a page explains `word`: each step of a lesson that has it in its heading, and each other
/// paragraph that has it in bold. `borrow` also finds `borrows`.
pub fn passages<'a>(page: &'a str, word: &str) -> Vec<Passage<'a>> {
    let wanted = stems(word);
    if wanted.is_empty() {
        return Vec::new();
    }
    let all = sections(page);
    let mut ranges = Vec::new();
    for step in all.iter().filter(|section| section.level > 3) {
        let (_, subject) = step.title.split_once(':').unwrap_or(("", step.title));
        if stems(subject) == wanted {
            ranges.push(step.range.clone());
        }
    }
    for paragraph in paragraphs(page) {
        let text = &page[paragraph.clone()];
        let prose = text.split_once("```").map_or(text, |(prose, _)| prose);
        let mut bold_terms = prose.split("**").skip(1).step_by(2);
        let is_in_a_step = ranges.iter().any(|range| range.contains(&paragraph.start));
        if !is_in_a_step && bold_terms.any(|term| stems(term) == wanted) {
            ranges.push(paragraph);
        }
    }
    ranges.sort_by_key(|range| range.start);

    let mut passages = Vec::new();
    for range in ranges {
        let is_around =
            |section: &&Section| section.level <= 3 && section.range.contains(&range.start);
        if let Some(section) = all.iter().rfind(is_around) {
            passages.push(Passage {
                section: section.clone(),
                text: page[range].trim_end(),
            });
        }
    }
    passages
}

/// The bytes of each paragraph and of each item of a list. A paragraph that ends with a colon
/// includes the code block that follows it.
fn paragraphs(page: &str) -> Vec<Range<usize>> {
    let mut paragraphs: Vec<Range<usize>> = Vec::new();
    for (start, line) in lines(page) {
        let end = page[start..]
            .find('\n')
            .map_or(page.len(), |length| start + length + 1);
        let continues_the_last = paragraphs.last().is_some_and(|last| {
            let is_next_line = last.end == start;
            match line {
                Line::Prose(text) => is_next_line && !text.starts_with("- "),
                Line::Fence => is_next_line || page[last.clone()].trim_end().ends_with(':'),
                Line::Code(_) => is_next_line,
                Line::Heading(..) => false,
            }
        });
        match (line, paragraphs.last_mut()) {
            (Line::Prose(text), _) if text.trim().is_empty() => {}
            (_, Some(last)) if continues_the_last => last.end = end,
            (Line::Prose(_), _) => paragraphs.push(start..end),
            _ => {}
        }
    }
    paragraphs
}

/// The words of `text` without their endings, so that `move`, `moved` and `moving` are equal.
fn stems(text: &str) -> Vec<String> {
    const ENDINGS: [&str; 7] = ["ing", "ion", "ive", "ed", "es", "e", "s"];
    let mut stems = Vec::new();
    for word in text
        .to_lowercase()
        .split(|symbol: char| !symbol.is_alphanumeric())
    {
        let stem = ENDINGS.iter().find_map(|ending| word.strip_suffix(ending));
        if !word.is_empty() {
            stems.push(stem.unwrap_or(word).to_string());
        }
    }
    stems
}

/// The three or more backticks or tildes that a line starts with.
fn fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let symbol = line
        .chars()
        .next()
        .filter(|symbol| "`~".contains(*symbol))?;
    let length = line.len() - line.trim_start_matches(symbol).len();
    (length >= 3).then(|| &line[..length])
}

fn heading(line: &str) -> Option<Line<'_>> {
    let (hashes, title) = line.split_once(' ')?;
    let is_heading = (1..=6).contains(&hashes.len()) && hashes.bytes().all(|byte| byte == b'#');
    is_heading.then(|| Line::Heading(hashes.len(), title.trim()))
}

/// Markdown's other way to write a heading: `===` or `---` under it.
fn underline_level(line: &str) -> Option<usize> {
    let line = line.trim_end();
    let is_all = |symbol| !line.is_empty() && line.chars().all(|other| other == symbol);
    ['=', '-']
        .into_iter()
        .position(is_all)
        .map(|index| index + 1)
}

#[cfg(test)]
mod tests;
