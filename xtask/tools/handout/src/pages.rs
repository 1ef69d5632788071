//! A handout's Markdown: only its own lessons, and no link to anything that it lacks.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::files::{self, Files};

struct Heading {
    level: HeadingLevel,
    title: String,
    start: usize,
}

/// A link or a picture that leads into the course.
pub struct Link {
    /// The file or folder that it leads to.
    pub path: String,
    fragment: Option<String>,
    whole: Range<usize>,
    label: Range<usize>,
}

fn parser(text: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter()
}

fn headings(text: &str) -> Vec<Heading> {
    let mut headings: Vec<Heading> = Vec::new();
    let mut open = None;
    for (event, Range { start, .. }) in parser(text) {
        match (event, &mut open) {
            (Event::Start(Tag::Heading { level, .. }), _) => {
                let title = String::new();
                open = Some(Heading {
                    level,
                    title,
                    start,
                });
            }
            (Event::Text(words) | Event::Code(words), Some(heading)) => heading.title += &words,
            (Event::End(TagEnd::Heading(_)), _) => headings.extend(open.take()),
            _ => {}
        }
    }
    headings
}

/// `COURSE.md` without the lessons of the `withheld` exercises, or a part that has no others.
pub fn without_lessons(text: &str, withheld: &[&str], kept: &[&str]) -> String {
    let headings = headings(text);
    let end_of = |index: usize| {
        let mut later = headings[index + 1..].iter();
        let next = later.find(|next| next.level <= headings[index].level);
        next.map_or(text.len(), |next| next.start)
    };
    let (mut shorter, mut done) = (String::new(), 0);
    for (index, heading) in headings.iter().enumerate() {
        let end = end_of(index);
        let teaches = |ids: &[&str]| {
            let mut inside = headings[index..].iter().take_while(|h| h.start < end);
            inside.any(|h| ids.iter().any(|id| h.title.starts_with(id)))
        };
        if heading.start >= done && teaches(withheld) && !teaches(kept) {
            shorter += &text[done..heading.start];
            done = end;
        }
    }
    format!("{}\n", (shorter + &text[done..]).trim_end())
}

/// The links of the page at `page`, each after those inside it.
pub fn links(page: &str, text: &str) -> Vec<Link> {
    let mut links = Vec::new();
    let mut open = Vec::new();
    let mut previous_end = 0;
    for (event, whole) in parser(text) {
        let mut end = whole.end;
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                end = whole.start + text[whole.start..].find('[').map_or(0, |at| at + 1);
                open.push((dest_url, end));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                if let Some((url, start)) = open.pop()
                    && !url.contains([':', '@'])
                {
                    let (path, fragment) = url.split_once('#').unzip();
                    let path = match path.unwrap_or(&url) {
                        "" => page.to_string(),
                        path => files::resolve(page, &format!("../{path}")),
                    };
                    let (fragment, label) = (fragment.map(String::from), start..previous_end);
                    links.push(Link {
                        path,
                        fragment,
                        whole,
                        label,
                    });
                }
            }
            _ => {}
        }
        previous_end = end;
    }
    links
}

/// Turns each link that would lead nowhere into plain text.
pub fn unlink_absent(files: &mut Files) {
    let pages = Vec::from_iter(files.keys().filter(|path| path.ends_with(".md")).cloned());
    for page in pages {
        let mut text = String::from_utf8_lossy(&files[&page]).into_owned();
        while let Some(dead) = links(&page, &text).iter().find(|l| !leads_on(l, files)) {
            let label = text[dead.label.clone()].to_string();
            text.replace_range(dead.whole.clone(), &label);
        }
        files.insert(page, text.into());
    }
}

fn leads_on(link: &Link, files: &Files) -> bool {
    match (files.get(&link.path), &link.fragment) {
        (Some(page), Some(fragment)) if link.path.ends_with(".md") => {
            let headings = headings(&String::from_utf8_lossy(page));
            headings.iter().any(|h| anchor(&h.title) == *fragment)
        }
        (Some(_), _) => true,
        (None, _) => {
            let folder = format!("{}/", link.path);
            files.keys().any(|path| path.starts_with(&folder))
        }
    }
}

/// The name that GitHub gives a heading.
fn anchor(title: &str) -> String {
    let words = title.to_lowercase().replace(' ', "-");
    words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}

#[cfg(test)]
mod tests;
