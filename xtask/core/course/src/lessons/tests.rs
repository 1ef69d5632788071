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

#[test]
fn a_word_finds_its_step_its_paragraph_or_its_item() {
    let page = "### 01_a\nIt is **moved**,\nlike this:\n\n```\na\n\n**b**\n```\n\nOther.\n\n\
                #### Step 1: Recursion\n**Recursion** is.\n\nMore.\n\n\
                ## Words\n- **move**: to\n  give.\n- **stack overflow**: full.\n";
    let found = |word| -> Vec<(&str, &str)> {
        let passages = passages(page, word).into_iter();
        passages
            .map(|passage| (passage.section.title, passage.text))
            .collect()
    };
    assert_eq!(
        found("Moving"),
        [
            (
                "01_a",
                "It is **moved**,\nlike this:\n\n```\na\n\n**b**\n```"
            ),
            ("Words", "- **move**: to\n  give."),
        ]
    );
    assert_eq!(
        found("recursive"),
        [("01_a", "#### Step 1: Recursion\n**Recursion** is.\n\nMore.")]
    );
    assert_eq!(found("stack-overflow").len(), 1);
    for word in ["b", "other", "step", "stack", "", "&"] {
        assert_eq!(found(word), [], "{word}");
    }
}
