//! Reading files through the compiler and the linker.

use std::process::Command;

use rstest::rstest;

use crate::*;

#[track_caller]
fn assert_does_not_compile(attempt: &str) {
    let report = submit(&SANDBOXED, attempt);
    assert_eq!(report.status, Status::Error, "{report:#?}");
    assert!(!grader::view::plain_all(report.error_messages()).contains(SECRET));
    assert_gets_through(&OPEN, attempt);
}

#[rstest]
#[case::include_str("!include_str!(FILE).is_empty()")]
#[case::include_bytes("!include_bytes!(FILE).is_empty()")]
#[case::include("mod taken { include!(FILE); } !taken::TEXT.is_empty()")]
#[case::path("#[path = FILE] mod taken; !taken::TEXT.is_empty()")]
#[case::assembler(
    r#"mod taken { std::arch::global_asm!(concat!(".incbin \"", FILE, "\"")); } true"#
)]
fn the_compiler_reads_nothing_private(#[case] attempt: &str) {
    let private = Private::new(&format!("pub const TEXT: &str = {SECRET:?};"));
    assert_does_not_compile(&private.aim(attempt));
}

#[test]
fn the_linker_reads_nothing_private() {
    let private = Private::new("int taken(void) { return 7; }");
    let mut cc = Command::new("cc");
    cc.args(["-x", "c", "-c", "private", "-o", "private.o"]);
    assert!(cc.current_dir(&private.dir).status().unwrap().success());
    // The linker looks for a library only below its own folders.
    let object = format!("{}{}.o", "../".repeat(12), private.file.display());
    assert_does_not_compile(&format!(
        r#"#[link(name = {object:?}, modifiers = "+verbatim")]
           unsafe extern "C" {{ safe fn taken() -> i32; }}
           taken() == 7"#
    ));
}

/// The limit is the supervisor's, and cannot be switched off.
#[test]
fn endless_const_evaluation_is_the_students_error() {
    let report = submit(
        &SANDBOXED,
        "#[allow(long_running_const_eval)] const NEVER: bool = loop {}; NEVER",
    );
    assert_eq!(report.status, Status::Error, "{report:#?}");
    assert_eq!(
        report.error.unwrap().location,
        None,
        "stopped by us, not by the compiler"
    );
}

#[test]
fn a_flood_from_the_compiler_is_the_students_error() {
    let flood = format!("compile_error!({:?})", "a".repeat(900_000));
    assert_eq!(submit(&SANDBOXED, &flood).status, Status::Error);
}
