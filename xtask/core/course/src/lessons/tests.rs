use super::*;

fn section<'a>(page: &'a str, title: &str) -> &'a str {
    let found = sections(page)
        .into_iter()
        .find(|section| section.title == title);
    &page[found.unwrap().range]
}

#[test]
fn a_heading_inside_a_code_block_ends_no_lesson() {
    for block in [
        "```text\n## no\n```\n",
        "~~~\n### no\n```\n~~~\n",
        "````\n```\n# no\n````\n",
    ] {
        let lesson = format!("### 01_a\n{block}#### Deeper\n");
        assert_eq!(section(&format!("{lesson}### 02_b\n"), "01_a"), lesson);
    }
}

#[test]
fn a_part_holds_its_lessons_and_ends_at_an_underlined_heading() {
    let page = "## One\n### 01_a\ntext\n\n---\n\nTwo\n---\n";
    assert_eq!(section(page, "One"), "## One\n### 01_a\ntext\n\n---\n\n");
    assert_eq!(section(page, "Two"), "Two\n---\n");
}
