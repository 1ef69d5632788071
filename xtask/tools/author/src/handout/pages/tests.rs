use super::*;

#[test]
fn a_part_goes_with_its_last_lesson() {
    let text = "# C\n## One\n### 01_a: x\n### 02_b\n```\n## code\n```\n\
                ## Two\nintro\n### 03_c\n### A lab\n## End\n";
    let shorter = without_lessons(text, &["02_b", "03_c"], &["01_a"]);
    assert_eq!(shorter, "# C\n## One\n### 01_a: x\n## End\n");
}

#[test]
fn only_dead_links_become_text() {
    let live = "[a](../src) [b](#my-title) [c](https://example.org) `[d](no)`\n# My: title\n";
    let page = format!("[*e* `f`](no.md) [![g](no.svg)](no.md) [h](#gone) {live}");
    let mut files = Files::from([
        ("docs/page.md".into(), page.into()),
        ("src/lib.rs".into(), Vec::new()),
    ]);
    unlink_absent(&mut files);
    let text = String::from_utf8_lossy(&files["docs/page.md"]);
    assert_eq!(text, format!("*e* `f` g h {live}"));
}
