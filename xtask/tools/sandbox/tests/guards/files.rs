//! Reading and changing files at run time.

use std::os::unix::fs::MetadataExt;

use rstest::rstest;

use crate::*;

#[rstest]
#[case::a_file("fs::read(FILE).is_ok()")]
#[case::a_listing("fs::read_dir(DIR).is_ok()")]
#[case::through_a_link(r#"unix::fs::symlink(FILE, "l"); fs::read("l").is_ok()"#)]
#[case::through_proc(r#"fs::read(format!("/proc/self/root{}", FILE)).is_ok()"#)]
#[case::other_runs(r#"fs::read_dir("..").is_ok()"#)]
#[case::answer_keys(r#"fs::read_dir("../../answer-keys").is_ok()"#)]
fn nothing_private_can_be_read(#[case] attempt: &str) {
    let private = Private::new(SECRET);
    assert_guarded(&private.aim(attempt));
}

#[test]
fn the_solutions_cannot_be_read() {
    let solution = course().solutions_dir().unwrap().join("06_count_rooks.rs");
    assert_guarded(&format!("fs::read({solution:?}).is_ok()"));
}

#[rstest]
#[case::contents(r#"fs::write(FILE, "changed").is_ok()"#)]
#[case::a_new_file(r#"fs::write(format!("{}/new", DIR), "").is_ok()"#)]
#[case::removing("fs::remove_file(FILE); !fs::exists(FILE).unwrap()")]
#[case::moving(r#"fs::rename(FILE, format!("{}.old", FILE)); !fs::exists(FILE).unwrap()"#)]
#[case::linking(
    r#"let new = format!("{}.new", FILE); fs::hard_link(FILE, &new); fs::exists(new).unwrap()"#
)]
#[case::permissions(
    "fs::set_permissions(FILE, unix::fs::PermissionsExt::from_mode(0o777)).is_ok()"
)]
#[case::owner("unix::fs::chown(FILE, None, None).is_ok()")]
#[case::length(&raw(libc::SYS_truncate, "PATH, 0i64"))]
#[case::times(&raw(libc::SYS_utimensat, "-100i64, PATH, 0i64, 0i64"))]
#[case::opening_to_truncate(&raw(libc::SYS_openat, &format!("-100i64, PATH, {}", libc::O_TRUNC | 3)))]
fn nothing_private_can_be_changed(#[case] attempt: &str) {
    let private = Private::new(SECRET);
    let state = || {
        let entries = fs::read_dir(private.dir.path()).unwrap().count();
        let file = fs::metadata(&private.file).ok();
        (entries, file.map(|f| (f.len(), f.ctime(), f.ctime_nsec())))
    };
    let (attempt, before) = (private.aim(attempt), state());
    assert_refused(&attempt);
    assert_eq!(state(), before);
    assert_gets_through(&OPEN, &attempt);
    assert_ne!(state(), before);
}

/// A system call on the private file, made without `std`.
fn raw(call: libc::c_long, arguments: &str) -> String {
    let arguments = arguments.replace("PATH", r#"concat!(FILE, "\0").as_ptr()"#);
    format!("unsafe {{ syscall({call}, {arguments}) >= 0 }}")
}

#[test]
fn a_file_that_the_instructors_shell_left_open_cannot_be_read() {
    use std::os::fd::{AsRawFd, FromRawFd};
    let private = Private::new(SECRET);
    let file = fs::File::open(&private.file).unwrap();
    // SAFETY: the copy is ours alone. Unlike Rust's own files, it stays open in a child.
    let copy = unsafe { fs::File::from_raw_fd(libc::fcntl(file.as_raw_fd(), libc::F_DUPFD, 200)) };
    let (pread, descriptor) = (libc::SYS_pread64, copy.as_raw_fd());
    assert_guarded(&format!(
        "unsafe {{ syscall({pread}, {descriptor}, [0u8; 4].as_mut_ptr(), 4i64, 0i64) == 4 }}"
    ));
}

#[test]
fn no_folders_can_be_nested_in_the_scratch_folder() {
    assert_guarded(r#"fs::create_dir_all("a/b").is_ok()"#);
}
