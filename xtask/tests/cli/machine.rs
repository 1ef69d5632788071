//! A fault of the machine is never the student's.

use std::fs;

use rstest::rstest;
use testkit::{Checkout, Finished, files_under};

use crate::command;

const COUNT: &str = "exercises/06_count_rooks.rs";

#[cfg(unix)]
const SIGQUIT: i32 = 3;
#[cfg(unix)]
const SIGKILL: i32 = 9;
#[cfg(unix)]
const SIGSTOP: i32 = if cfg!(target_os = "linux") { 19 } else { 17 };

fn check(checkout: &Checkout) -> Finished {
    Finished::of(command(checkout, "check 6").env("QUEENS_CACHE", checkout.path("cache")))
}

#[rstest]
#[case::cut_in_half(|bytes: &mut Vec<u8>| bytes.truncate(bytes.len() / 2))]
#[case::zeroed(|bytes: &mut Vec<u8>| bytes.fill(0))]
fn a_damaged_cache_changes_no_verdict(#[case] damage: fn(&mut Vec<u8>)) {
    let checkout = Checkout::fresh();
    assert_eq!(check(checkout.solve("06_count_rooks")).status, 0);
    let damage_the_cache = |is_chosen: &dyn Fn(&str) -> bool| {
        let cache = checkout.path("cache");
        for name in files_under(&cache)
            .into_iter()
            .filter(|name| is_chosen(name))
        {
            let mut bytes = fs::read(cache.join(&name)).unwrap();
            damage(&mut bytes);
            fs::write(cache.join(&name), bytes).unwrap();
        }
    };
    damage_the_cache(&|name| !name.ends_with("inventory") && !name.starts_with("answer-keys"));
    assert_eq!(check(&checkout).status, 0);

    damage_the_cache(&|name| name.starts_with("answer-keys"));
    checkout.write(
        COUNT,
        "pub fn count_rooks(n: usize) -> u64 { (1..=n.min(7) as u64).product() }",
    );
    check(&checkout).assert_says(1, "count_rooks(8) returned 5040");
}

#[cfg(unix)]
#[rstest]
#[case::once("!marked", 0)]
#[case::every_time("true", 2)]
fn a_test_that_is_signalled_is_run_again_and_never_blamed(
    #[case] when: &str,
    #[case] status: i32,
    #[values(SIGKILL, SIGQUIT, SIGSTOP)] signal: i32,
) {
    let checkout = Checkout::fresh();
    let mark = checkout.path("was killed");
    let code = format!(
        "unsafe extern \"C\" {{ safe fn raise(signal: i32) -> i32; safe fn signal(number: i32, handler: usize); }}
        pub fn count_rooks(n: usize) -> u64 {{
            let marked = n != 3 || std::fs::File::create_new({mark:?}).is_err();
            signal({signal}, 0); // A shell has its background jobs ignore SIGQUIT.
            if {when} {{ raise({signal}); }}
            (1..=n as u64).product()
        }}"
    );
    let finished = Finished::of(&mut command(checkout.write(COUNT, code), "check 6"));
    assert_eq!(finished.status, status, "{finished:?}");
}

#[cfg(target_os = "linux")]
#[rstest]
#[case::a_thread(
    "std::thread::Builder::new().stack_size(1 << 50).spawn(|| {}).unwrap();",
    "`ulimit -u`"
)]
#[case::a_file(r#"std::fs::write("/dev/full", "scratch").unwrap();"#, "disk is full")]
fn what_the_system_refuses_is_no_failure(#[case] statement: &str, #[case] cause: &str) {
    let checkout = Checkout::fresh();
    checkout.fill(
        "06_count_rooks",
        &format!("{statement} (1..=n as u64).product()"),
    );
    Finished::of(&mut command(&checkout, "check 6")).assert_refused(cause);
}

#[cfg(target_os = "linux")]
#[test]
fn a_low_limit_on_processes_is_named() {
    use std::os::unix::fs::MetadataExt;

    let checkout = Checkout::fresh();
    // The limit does not bind root, so root takes another real id and gives up its privileges.
    let mut words = vec![
        "prlimit",
        "--nproc=8",
        env!("CARGO_BIN_EXE_xtask"),
        "check",
        "6",
    ];
    if checkout.root().metadata().unwrap().uid() == 0 {
        let options = [
            "setpriv",
            "--ruid=65533",
            "--bounding-set=-sys_admin,-sys_resource",
        ];
        words.splice(..0, options);
    }
    Finished::of(checkout.command(words[0]).args(&words[1..])).assert_refused("`ulimit -u`");
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_linker_is_no_compile_error_and_is_not_remembered() {
    let checkout = Checkout::fresh();
    assert_eq!(check(checkout.solve("06_count_rooks")).status, 0);
    let mut without_tools = command(checkout.edit(COUNT, "return 1", "return (1)"), "check 6");
    let finished = Finished::of(
        without_tools
            .env("PATH", checkout.path("no tools"))
            .env("QUEENS_CACHE", checkout.path("cache")),
    );
    assert_eq!(finished.status, 2, "{finished:?}");
    assert!(finished.stderr.contains("linker"), "{finished:?}");
    assert_eq!(check(&checkout).status, 0);
}

#[test]
fn a_link_error_of_the_students_own_is_theirs() {
    let checkout = Checkout::fresh();
    let code = "unsafe extern \"C\" { safe fn no_such_symbol() -> u64; }
        pub fn count_rooks(_: usize) -> u64 { no_such_symbol() }";
    Finished::of(&mut command(checkout.write(COUNT, code), "check 6"))
        .assert_says(1, "does not compile");
}

#[cfg(target_os = "linux")]
#[test]
fn whatever_fails_a_verdict_is_true_or_absent() {
    let checkout = Checkout::fresh();
    let mut machine = testkit::FaultyMachine::new(&checkout, 14);
    let bodies = [
        "(1..=n as u64).product()",
        "(1..=n.min(7) as u64).product()",
        "n",
    ];
    let check = |machine: &testkit::FaultyMachine, round: usize| {
        let body = bodies[round % bodies.len()];
        let code = format!("pub fn count_rooks(n: usize) -> u64 {{ {body} }}\n// {round}\n");
        checkout.write("theirs/06_count_rooks.rs", code);
        let words = "check 6 --exercises theirs --format json";
        Finished::of(machine.host(&mut command(&checkout, words)))
    };
    let true_reports = [0, 1, 2].map(|round| check(&machine, round).json());
    let (mut refused, mut given) = (0, 0);
    for round in 3..45 {
        let true_report = &true_reports[round % bodies.len()];
        machine.sabotage();
        let troubled = check(&machine, round);
        if troubled.status == 2 {
            troubled.assert_refused("try again");
            refused += 1;
        } else {
            assert_eq!(&troubled.json(), true_report, "round {round}");
            given += 1;
        }

        machine.mend();
        machine.damage_a_file_in(match round % 15 {
            0 => "machine/cache/libraries",
            1..4 => "machine/cache/answer-keys",
            _ => "machine/cache/verdicts",
        });
        assert_eq!(&check(&machine, round).json(), true_report, "round {round}");
    }
    assert!(refused > 0 && given > 0, "{refused} refused, {given} given");
}

#[rstest]
#[case::all_of_it(&["cache"])]
#[case::its_entries(&["cache/libraries", "cache/answer-keys", "cache/verdicts"])]
fn a_cache_that_cannot_be_written_costs_only_time(#[case] in_the_way: &[&str]) {
    let checkout = Checkout::fresh();
    for name in in_the_way {
        checkout.write(name, "a file, where a folder should be");
    }
    assert_eq!(check(checkout.solve("06_count_rooks")).status, 0);
}

#[cfg(target_os = "linux")]
#[rstest]
fn a_report_that_cannot_be_written_is_status_2(
    #[values("text", "json", "junit", "github")] format: &str,
) {
    let checkout = Checkout::fresh();
    let mut check = command(&checkout, &format!("check 6 --format {format}"));
    let full_disk = fs::File::create("/dev/full").unwrap();
    Finished::of(check.stdout(full_disk)).assert_refused("the output cannot be written");
}

#[cfg(unix)]
fn script(checkout: &Checkout, name: &str, body: &str) -> std::path::PathBuf {
    use std::os::unix::fs::PermissionsExt;

    let path = checkout
        .write(name, format!("#!/bin/sh\n{body}\n"))
        .path(name);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

#[cfg(target_os = "linux")]
#[test]
fn the_wait_for_a_scan_of_a_new_program_is_not_the_students_sleep() {
    let checkout = Checkout::fresh().impatient();
    // The first test to start waits, for longer than the limit, until the scan lets go of a pipe.
    let scan = checkout.path("scan");
    assert_eq!(
        Finished::of(std::process::Command::new("mkfifo").arg(&scan)).status,
        0
    );
    let launcher = script(
        &checkout,
        "launcher",
        r#"while [ $# -gt 0 ] && [ "$1" != -- ]; do shift; done
        [ $# = 0 ] && exit; shift; set -C
        [ -e calls ] && true 2>/dev/null >"${0%/*}/scanned" && read -r _ <"${0%/*}/scan"
        exec "$@""#,
    );
    std::thread::spawn(move || {
        let _held = fs::File::create(scan).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(2500));
    });
    checkout.write(
        "theirs/06_count_rooks.rs",
        "pub fn count_rooks(n: usize) -> u64 { (1..=n as u64).product() }",
    );
    let mut check = command(&checkout, "check 6 --exercises theirs");
    Finished::of(check.env("QUEENS_LAUNCHER", launcher)).assert_says(0, "06_count_rooks");
    assert!(checkout.path("scanned").exists());
}

#[cfg(unix)]
#[test]
fn the_first_check_fetches_the_crates_of_the_other_commands() {
    let checkout = Checkout::fresh();
    let cargo = script(&checkout, "cargo", r#"echo "$1" >>"${0%/*}/calls""#);
    for _ in 0..2 {
        let mut check = command(&checkout, "check 6");
        check
            .env("CARGO", &cargo)
            .env("CARGO_HOME", checkout.path("home"));
        assert_eq!(Finished::of(&mut check).status, 1);
    }
    assert_eq!(checkout.read("calls"), "fetch\n");
}
