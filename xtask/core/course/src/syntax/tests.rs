use super::*;

#[test]
fn comments_strings_and_longer_names_mention_nothing() {
    assert!(!mentions(
        "// helpers\n\"helpers\" my_helpers /* helpers */",
        "helpers"
    ));
    assert!(mentions("use crate::{helpers as h", "helpers"));
}

#[test]
fn functions_are_found_in_code_that_does_not_compile() {
    let source = "// fn no() {}\npub fn a(f: fn()) {\n    fn b() { \"}\" }\n}\nfn c( {";
    let found: Vec<_> = functions(source)
        .into_iter()
        .map(|f| {
            (
                f.name,
                f.line,
                f.is_public,
                f.is_top_level,
                f.body.map(|body| &source[body]),
            )
        })
        .collect();
    assert_eq!(
        found,
        [
            ("a", 2, true, true, Some("{\n    fn b() { \"}\" }\n}")),
            ("b", 3, false, false, Some("{ \"}\" }")),
            ("c", 5, false, true, None),
        ]
    );
}

#[test]
fn only_a_file_that_exports_a_macro_has_any() {
    assert_eq!(
        exported_macros("#[macro_export] macro_rules! two { () => { 2 } }"),
        ["two"]
    );
    assert!(exported_macros("macro_rules! two { () => { 2 } }").is_empty());
}

#[test]
fn an_open_bracket_spoils_only_its_own_item() {
    let source = "use a::{b, c};\nconst A: [u8; 2] = [0; 2];\nfn f() { g(( }\nfn g() {}";
    let found: Vec<_> = items(source)
        .unwrap()
        .into_iter()
        .map(|item| &source[item])
        .collect();
    assert_eq!(found, source.lines().collect::<Vec<_>>());
    assert_eq!(items("fn f() { if true { }"), None);
    assert_eq!(items("fn f() { } }"), None);
}
