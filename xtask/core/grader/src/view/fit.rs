//! Makes a failure fit on a screen, by leaving out what matters least.

use term::text::{WIDTH, shortened};

use super::message::{MAX_PRINTED_LINES, painted, plain, printed};
use crate::message::{Detail, Message, Picture};

const MIN_PRINTED_LINES: usize = 3;

struct Draft<'a> {
    message: Message,
    output: Option<&'a str>,
    printed_lines: usize,
    has_blank_lines: bool,
}

/// Each leaves one thing out, and says whether there was one. The cheapest loss comes first.
const CUTS: &[fn(&mut Draft) -> bool] = &[
    |draft| draft.drop_empty_quoted_line(),
    |draft| draft.drop_compilers_note(),
    |draft| std::mem::take(&mut draft.has_blank_lines),
    |draft| draft.drop_printed_line(MIN_PRINTED_LINES),
    |draft| draft.drop_counts(),
    |draft| draft.shorten_detail(),
    |draft| draft.drop_note(1),
    |draft| draft.drop_large_board(),
    |draft| draft.drop_compilers_help(),
    |draft| draft.drop_quoted_line(),
    |draft| draft.drop_remark(2),
    |draft| draft.drop_printed_line(1),
    |draft| draft.message.pictures.len() > 1 && draft.message.pictures.pop().is_some(),
    |draft| draft.drop_remark(1),
    |draft| draft.message.evidence.len() > 2 && draft.message.evidence.pop().is_some(),
    |draft| draft.message.pictures.pop().is_some(),
];

/// A message and what the student's code printed, in at most `height` lines if that can be done.
pub(super) fn fitted(message: &Message, output: Option<&str>, height: usize) -> String {
    let mut draft = Draft {
        message: message.clone(),
        output,
        printed_lines: MAX_PRINTED_LINES,
        has_blank_lines: true,
    };
    for cut in CUTS {
        while draft.rows() > height && cut(&mut draft) {}
    }
    draft.text()
}

impl Draft<'_> {
    fn text(&self) -> String {
        let mut text = painted(&self.message);
        if let Some(output) = self.output {
            text += &format!("\n\n{}", printed(output, Some(self.printed_lines)));
        }
        if self.has_blank_lines {
            text
        } else {
            text.replace("\n\n", "\n")
        }
    }

    /// A terminal takes several rows for a long line of quoted code.
    fn rows(&self) -> usize {
        let message = plain(&self.message);
        let extra_rows = |line: &str| line.chars().count().saturating_sub(1) / WIDTH;
        self.text().lines().count() + message.lines().map(extra_rows).sum::<usize>()
    }

    fn drop_note(&mut self, kept: usize) -> bool {
        self.message.notes.len() > kept && self.message.notes.pop().is_some()
    }

    fn drop_printed_line(&mut self, kept: usize) -> bool {
        let can_drop = self.printed_lines > kept;
        self.printed_lines -= usize::from(can_drop);
        can_drop
    }

    fn drop_counts(&mut self) -> bool {
        self.message
            .pictures
            .pop_if(|picture| matches!(picture, Picture::Counts(_)))
            .is_some()
    }

    /// Leaves the least telling line that has a remark without it.
    fn drop_remark(&mut self, kept: usize) -> bool {
        let lines = self
            .message
            .evidence
            .iter_mut()
            .filter(|evidence| evidence.excerpt.is_some());
        let last = lines.skip(kept).filter(|line| !line.says.is_empty()).last();
        last.map(|line| line.says.clear()).is_some()
    }

    fn shorten_detail(&mut self) -> bool {
        const ONE_LINE: usize = WIDTH - 11;
        let texts = self.message.details.iter_mut().map(|detail| match detail {
            Detail::Call(text)
            | Detail::Expected(text)
            | Detail::Actual(text)
            | Detail::Panic(text) => text,
        });
        let longest = texts
            .filter(|text| text.chars().count() > 2 * ONE_LINE)
            .max_by_key(|text| text.len());
        longest
            .map(|text| *text = shortened(text, ONE_LINE))
            .is_some()
    }

    /// The compiler sets its parts off with lines that hold only `|`.
    fn drop_empty_quoted_line(&mut self) -> bool {
        let Some(quote) = self.message.quotes.first_mut() else {
            return false;
        };
        let mut lines: Vec<&str> = quote.lines().collect();
        let empty = lines
            .iter()
            .rposition(|line| ["|", "||"].contains(&line.replace(' ', "").as_str()));
        if let Some(index) = empty {
            lines.remove(index);
        }
        *quote = lines.join("\n");
        empty.is_some()
    }

    /// A `note:` part of an error. Its `help:` parts show edits, and are worth more.
    fn drop_compilers_note(&mut self) -> bool {
        let Some(quote) = self.message.quotes.first_mut() else {
            return false;
        };
        let mut lines: Vec<&str> = quote.lines().collect();
        let starts_with = |line: &str, labels: &[&str]| {
            labels
                .iter()
                .any(|label| line.trim_start().starts_with(label))
        };
        let Some(start) = lines
            .iter()
            .rposition(|line| starts_with(line, &["note:", "= note:", "= help: the trait"]))
        else {
            return false;
        };
        let length = lines[start + 1..]
            .iter()
            .take_while(|line| !starts_with(line, &["help:", "= "]))
            .count();
        lines.drain(start..=start + length);
        *quote = lines.join("\n");
        true
    }

    /// Half of a suggestion is of no use.
    fn drop_compilers_help(&mut self) -> bool {
        let Some(quote) = self.message.quotes.first_mut() else {
            return false;
        };
        quote
            .rfind("\nhelp:")
            .map(|start| quote.truncate(start))
            .is_some()
    }

    fn drop_quoted_line(&mut self) -> bool {
        const MIN_QUOTED_LINES: usize = 6;
        let Some(quote) = self.message.quotes.first_mut() else {
            return false;
        };
        let lines: Vec<&str> = quote.lines().collect();
        let can_drop = lines.len() > MIN_QUOTED_LINES;
        if can_drop {
            *quote = format!(
                "{}\n(cut short: `--all` shows the rest)",
                lines[..lines.len() - 2].join("\n")
            );
        }
        can_drop
    }

    fn drop_large_board(&mut self) -> bool {
        const LARGEST_KEPT: usize = 8;
        for picture in &mut self.message.pictures {
            if let Picture::Board { rows, caption, .. } = picture
                && rows.len() > LARGEST_KEPT
            {
                *picture = Picture::Code(format!("(a {0}×{0} board: {caption})", rows.len()));
                return true;
            }
        }
        false
    }
}
