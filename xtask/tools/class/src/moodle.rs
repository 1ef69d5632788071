//! Moodle: the names in its download, and its grading worksheet in any language.

use anyhow::{Context, Result, ensure};
use maud::html;
use term::text::printable;

use crate::lms::{Import, Origin, ParsedName, Score, Sender, Standing, is_id};
use crate::person::{Person, folded};
use crate::table::{self, Row, Rows, Table, row};

pub const FEEDBACK_ADVICE: &str = "upload moodle.csv first, and then moodle-feedback.zip with \
    \"Upload multiple feedback files in a zip\". In the other order, Moodle skips the grades";
const SETTINGS_ADVICE: &str = "the assignment's settings must have \"Offline grading worksheet\" \
    and \"Feedback files\" switched on";
const OVERWRITE_ADVICE: &str = "Moodle skips everyone who was graded since the worksheet was \
    downloaded. To upload a second time, tick \"Allow updating records that have been modified \
    more recently\"";

/// Around the kit's part of a comment, so that the next run replaces that and keeps the teacher's.
const START: &str = "Automatic feedback:";
const END: &str = "(End of the automatic feedback.)";

/// `Full Name_N_assignsubmission_PLUGIN`, and in a flat download `_FILE` after that.
pub fn parse_name(name: &str) -> Option<ParsedName> {
    let (prefix, plugin) = name.split_once("_assignsubmission_")?;
    let numbered = prefix.rsplit_once('_').filter(|(_, number)| is_id(number));
    let (name, number) = numbered.unwrap_or((prefix, ""));
    let person = Person {
        id: prefix.to_string(),
        name: name.to_string(),
        moodle_id: number.to_string(),
        ..Person::default()
    };
    let origin = numbered.map(|_| Origin::Moodle(prefix.to_string()));
    Some(ParsedName {
        sender: Sender {
            person,
            origin,
            ..Sender::default()
        },
        upload: 0,
        rest: plugin.split_once('_').unwrap_or_default().1.to_string(),
    })
}

/// The name under which Moodle takes a page back for the folder with this prefix.
pub fn feedback_name(prefix: &str) -> String {
    format!("{prefix}_assignsubmission_file_feedback.html")
}

/// The id that [`parse_name`] would give this participant's work.
pub fn id_of(person: &Person) -> String {
    let name = if person.name.is_empty() {
        "Participant"
    } else {
        &person.name
    };
    format!("{name}_{}", person.moodle_id)
}

/// What a column of the gradebook's export is for, if it is headed like `Quiz: NAME (Real)`.
pub fn item_name(heading: &str) -> Option<&str> {
    let (_, name) = heading.split_once(": ")?;
    Some(name.rsplit_once(" (")?.0)
}

/// The columns of a grading worksheet.
#[derive(Debug, Default)]
pub struct Worksheet {
    headings: Vec<String>,
    is_english: bool,
    /// Its cells are like `Participant 17`.
    pub identifier: usize,
    pub name: Option<usize>,
    pub email: Option<usize>,
    pub group: Option<usize>,
    pub status: Option<usize>,
    grade: usize,
    /// The maximum grade, or else a scale with one word on each line.
    maximum: Option<usize>,
    submitted_at: Option<usize>,
    online_text: Option<usize>,
    comments: Option<usize>,
}

impl Worksheet {
    /// `None` if `table` is no worksheet. `senders` are the names on the download's folders.
    pub fn read(table: &Table, senders: &[&str]) -> Result<Option<Worksheet>> {
        let Some(worksheet) =
            Worksheet::by_headings(table)?.or(Worksheet::by_shape(table, senders))
        else {
            return Ok(None);
        };
        for row in &table.rows {
            ensure!(
                worksheet.maximum.is_none()
                    || table::maximum(row.cell(worksheet.maximum)).is_some(),
                "line {} has no number as its maximum grade. If the assignment is graded on a \
                 scale, set its grade type to Point in Moodle, and download the worksheet again",
                row.line
            );
        }
        Ok(Some(worksheet))
    }

    fn by_headings(table: &Table) -> Result<Option<Worksheet>> {
        let graded_at = table.column(&["lastmodifiedgrade"]);
        let (Some(identifier), Some(_)) = (table.column(&["identifier"]), graded_at) else {
            return Ok(None);
        };
        let grade = table.column(&["grade"]);
        Ok(Some(Worksheet {
            headings: table.headings.clone(),
            is_english: true,
            identifier,
            status: table.column(&["status"]),
            grade: grade.context("it has no column Grade. Download the worksheet again")?,
            maximum: table.column(&["maximumgrade", "scale"]),
            submitted_at: table.column(&["lastmodifiedsubmission"]),
            online_text: table.column(&["onlinetext"]),
            comments: table.column(&["feedbackcomments"]),
            ..Worksheet::default()
        }))
    }

    /// In every language the columns come in one order: identifier, name, other details, status,
    /// group, grade, maximum, whether the grade can be changed, a date, typed text, a date,
    /// comments.
    fn by_shape(table: &Table, senders: &[&str]) -> Option<Worksheet> {
        let (first_row, width) = (table.rows.first()?, table.headings.len());
        let cells = |column: usize| table.rows.iter().map(move |row| row.cell(Some(column)));
        let is_text = |column| cells(column).all(|cell| cell.starts_with(char::is_alphabetic));
        let is_date = |column| cells(column).all(|cell| cell == "-" || has_year(cell));

        let word = first_row.cell(Some(0)).trim_end_matches(char::is_numeric);
        if word.is_empty() || !cells(0).all(|cell| cell.strip_prefix(word).is_some_and(is_id)) {
            return None;
        }
        let graded_at = (0..width).rfind(|&column| is_date(column))?;
        let maximum = (3..graded_at.saturating_sub(1)).rfind(|&column| {
            let first = first_row.cell(Some(column));
            let is_grade = |cell: &str| cell.is_empty() || table::number(cell).is_some();
            let is_points = table::number(first).is_some() && cells(column - 1).all(is_grade);
            let is_shared = cells(column).all(|cell| cell == first);
            (is_points || first.contains('\n')) && is_shared && is_text(column + 1)
        })?;
        let grade = maximum - 1;
        let email = (1..grade).find(|&column| cells(column).all(|cell| cell.contains('@')));
        // Only the download can tell a group's name from any other text.
        let senders: Vec<String> = senders.iter().map(|name| folded(name)).collect();
        let is_sender = |cell: &str| !cell.is_empty() && senders.contains(&folded(cell));
        let group = (2..grade).find(|&column| cells(column).any(is_sender));
        let mut others: Vec<usize> = (1..grade).collect();
        others.retain(|&column| ![email, group].contains(&Some(column)));
        // Under blind marking there is a status, and no name.
        let name = (others.len() > 1).then(|| others.remove(0));
        others.retain(|&column| is_text(column));
        let only_other = (others.len() == 1).then(|| others[0]);
        let submitted_at = (maximum..graded_at).find(|&column| is_date(column));
        Some(Worksheet {
            headings: table.headings.clone(),
            is_english: false,
            identifier: 0,
            name,
            email,
            group,
            status: table.column(&["status"]).or(only_other),
            grade,
            maximum: Some(maximum),
            submitted_at,
            online_text: submitted_at
                .map(|column| column + 1)
                .filter(|column| *column < graded_at),
            comments: (graded_at + 1 < width).then_some(graded_at + 1),
        })
    }

    /// A status is like "Submitted for grading - 2 days 3 hours late - Graded".
    pub fn standing(&self, row: &Row) -> Standing {
        let status = row.cell(self.status);
        let mut standing = Standing {
            grade: row.cell(Some(self.grade)).to_string(),
            maximum: table::number(row.cell(self.maximum)),
            submitted_at: row.cell(self.submitted_at).to_string(),
            has_text: !["", "-"].contains(&row.cell(self.online_text)),
            ..Standing::default()
        };
        let has_work;
        if self.is_english {
            let is_submitted = status.starts_with("Submitted");
            let mut words = status.split(|symbol: char| !symbol.is_alphabetic());
            standing.is_late = words.any(|word| word == "late");
            standing.is_draft = status.starts_with("Draft");
            standing.has_more_time = status.contains("Extension") && !is_submitted;
            has_work = !status.is_empty() && !status.starts_with("No submission");
        } else {
            // After its first part, a date is an extension. A length of time is how late work is.
            let status = status.replace(['–', '—'], "-").replace('\n', " - ");
            let mut parts = status.split(" - ").skip(1);
            let is_submitted = has_year(row.cell(self.submitted_at));
            standing.has_more_time = parts.clone().any(has_year);
            standing.is_late = is_submitted
                && parts.any(|part| part.contains(char::is_numeric) && !has_year(part));
            has_work = is_submitted || self.status.is_none();
        }
        standing.denies_work = !has_work && !status.is_empty();
        if has_work && status.is_empty() {
            standing.sign_of_work = Some("a status that could not be read".to_string());
        } else if has_work {
            standing.sign_of_work = Some(format!("the status \"{status}\""));
        }
        standing
    }

    /// Moodle numbers a team's folder too, and that number can be some participant's.
    pub fn is_own_folder(&self, sender: &Person, member: &Person, row: &Row) -> bool {
        // Under blind marking a folder is `Participant_17`, even if the worksheet has names.
        folded(&sender.id) == folded(row.cell(Some(self.identifier)))
            || folded(&sender.name).contains(&folded(&member.name))
    }

    /// The instructor's own rows, with each grade scaled to its maximum.
    fn filled_in(&self, scores: &[Score]) -> Rows {
        let mut listed: Vec<_> = scores
            .iter()
            .filter_map(|score| Some((score.row?, score)))
            .collect();
        listed.sort_by_key(|(row, _)| row.line);
        let mut rows = vec![self.headings.clone()];
        for (row, score) in listed {
            let mut cells = row.cells.clone();
            cells.resize(self.headings.len(), String::new());
            let maximum = row.cell(self.maximum);
            let points = table::number(maximum).map_or(score.points, |most| score.out_of(most));
            // Moodle reads numbers as it writes them, in the teacher's language.
            let has_comma = maximum.rfind(',') > maximum.rfind('.');
            cells[self.grade] = points
                .to_string()
                .replace('.', if has_comma { "," } else { "." });
            if let Some(column) = self.comments {
                cells[column] = with_feedback(&cells[column], &score.comment);
            }
            rows.push(cells);
        }
        rows
    }
}

fn has_year(text: &str) -> bool {
    let mut numbers = text.split(|symbol: char| !symbol.is_numeric());
    numbers.any(|number| number.chars().count() == 4)
}

/// A `comment` is HTML, and `feedback` is text.
fn with_feedback(comment: &str, feedback: &str) -> String {
    let escaped = html! { (printable(feedback)) }.into_string();
    let ours = format!("{START} {}<br>{END}", escaped.replace('\n', "<br>"));
    let earlier = comment
        .split_once(START)
        .and_then(|(before, rest)| Some((before, rest.rsplit_once(END)?.1)));
    match earlier {
        Some((before, after)) => format!("{before}{ours}{after}"),
        None if comment.trim().is_empty() => ours,
        None => format!("{comment}<br>{ours}"),
    }
}

/// `moodle.csv`: a grading worksheet, or else a file for the gradebook's import.
pub fn import(
    worksheet: Option<&Worksheet>,
    title: &str,
    maximum: f64,
    scores: &[Score],
) -> Import {
    let has_participants = scores
        .iter()
        .any(|score| !score.person.moodle_id.is_empty());
    let rows = match worksheet {
        Some(worksheet) => worksheet.filled_in(scores),
        None if has_participants => new_worksheet(scores),
        None => for_the_gradebook(title, scores),
    };
    let scale = if worksheet.is_some_and(|worksheet| worksheet.maximum.is_some()) {
        format!("moodle.csv is your worksheet, scaled from {maximum} to its maximum")
    } else {
        format!(
            "moodle.csv assumes a maximum grade of {maximum}, and no teams. Otherwise, give the \
             grading worksheet as --roster"
        )
    };
    let mut advice = vec![
        scale,
        SETTINGS_ADVICE.to_string(),
        OVERWRITE_ADVICE.to_string(),
    ];
    if worksheet.is_some_and(|worksheet| !worksheet.is_english && worksheet.status.is_some()) {
        let how = "the worksheet is not in English, so work counts as late if its status gives a \
                   length of time. Check the column `late` in grades.csv";
        advice.push(how.to_string());
    }
    // Moodle takes in the comments as they stand, so nothing may be put in front of the teacher's.
    let verbatim = worksheet.and_then(|worksheet| worksheet.comments);
    Import {
        rows,
        verbatim,
        advice,
    }
}

/// The columns that "Upload grading worksheet" needs. Comments would replace the teacher's unseen.
fn new_worksheet(scores: &[Score]) -> Rows {
    let mut rows = vec![row([
        "Identifier",
        "Full name",
        "Grade",
        "Last modified (grade)",
    ])];
    for Score { person, points, .. } in scores {
        if !person.moodle_id.is_empty() {
            let identifier = format!("Participant {}", person.moodle_id);
            rows.push(row([&identifier, person.label(), &points.to_string(), "-"]));
        }
    }
    rows
}

/// The gradebook's own import asks what column names the student.
fn for_the_gradebook(title: &str, scores: &[Score]) -> Rows {
    let mut rows = vec![row([
        "ID number",
        "Username",
        "Email address",
        "Full name",
        title,
    ])];
    for Score { person, points, .. } in scores {
        let (id, name, points) = (person.school_id(), person.label(), points.to_string());
        rows.push(row([id, &person.login, &person.email, name, &points]));
    }
    rows
}

#[cfg(test)]
mod tests;
