//! A handout's Markdown: only its own lessons, and no link to anything that it lacks.

use std::ops::Range;

use course::lessons;
use packing::handout::Files;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::tree;

/// A link or a picture that leads into the course.
pub struct Link {
    /// The file or folder that it leads to.
    pub path: String,
    fragment: Option<String>,
    whole: Range<usize>,
    label: Range<usize>,
}

/// `COURSE.md` without the lessons of the `withheld` exercises, or a part that has no others.
pub fn without_lessons(text: &str, withheld: &[&str], kept: &[&str]) -> String {
    let sections = lessons::sections(text);
    let (mut shorter, mut done) = (String::new(), 0);
    for section in &sections {
        let teaches = |ids: &[&str]| {
            let mut inside = sections.iter().filter(|other| section.contains(other));
            inside.any(|other| ids.iter().any(|id| other.is_lesson_of(id)))
        };
        if section.range.start >= done && teaches(withheld) && !teaches(kept) {
            shorter += &text[done..section.range.start];
            done = section.range.end;
        }
    }
    format!("{}\n", (shorter + &text[done..]).trim_end())
}

/// A page without each passage from `<!-- needs: NAME -->` to `<!-- end -->` that needs
/// something `absent`.
pub fn without_passages(text: &str, absent: &[&str]) -> String {
    let (mut shorter, mut is_left_out) = (String::new(), false);
    for line in text.split_inclusive('\n') {
        if let Some(needs) = line.strip_prefix("<!-- needs:") {
            is_left_out = needs.split_whitespace().any(|name| absent.contains(&name));
        }
        let is_second_blank = line == "\n" && shorter.ends_with("\n\n");
        if !is_left_out && !is_second_blank {
            shorter += line;
        }
        is_left_out &= line.trim_end() != "<!-- end -->";
    }
    format!("{}\n", shorter.trim_end())
}

/// The links of the page at `page`, each after those inside it.
pub fn links(page: &str, text: &str) -> Vec<Link> {
    let mut links = Vec::new();
    let mut open = Vec::new();
    let mut previous_end = 0;
    for (event, whole) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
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
                        path => tree::resolve(page, &format!("../{path}")),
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
    let pages: Vec<_> = files
        .keys()
        .filter(|path| path.ends_with(".md"))
        .cloned()
        .collect();
    for page in pages {
        let mut text = files::decode(&files[&page]);
        while let Some(dead) = links(&page, &text)
            .iter()
            .find(|link| !is_live(link, files))
        {
            let label = text[dead.label.clone()].to_string();
            text.replace_range(dead.whole.clone(), &label);
        }
        files.insert(page, text.into());
    }
}

fn is_live(link: &Link, files: &Files) -> bool {
    match (files.get(&link.path), &link.fragment) {
        (Some(page), Some(fragment)) if link.path.ends_with(".md") => {
            let page = files::decode(page);
            lessons::sections(&page)
                .iter()
                .any(|section| anchor(section.title) == *fragment)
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
    words.replace(
        |symbol: char| !symbol.is_alphanumeric() && !"-_".contains(symbol),
        "",
    )
}

#[cfg(test)]
mod tests;
