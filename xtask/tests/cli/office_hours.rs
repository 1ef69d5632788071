//! One student's work, straight from what was handed in.

use testkit::Checkout;

use crate::xtask;

#[test]
fn check_trace_and_diff_take_a_zip_or_one_student_of_a_class() {
    let checkout = Checkout::fresh();
    checkout.fill("06_count_rooks", "n as u64 + 40");
    assert_eq!(
        xtask(&checkout, "submit class/doejane_11_500_work.zip").status,
        0
    );
    let solution = checkout.read("solutions/06_count_rooks.rs");
    checkout.write("class/doejohn_12_501_06_count_rooks-1.rs", solution);
    checkout.solve("06_count_rooks");

    for whose in [
        "class/doejane_11_500_work.zip",
        "class --student Jane",
        "class --student 11",
    ] {
        let run = |command: &str| xtask(&checkout, &format!("{command} --exercises {whose}"));
        run("check 6").assert_says(1, "count_rooks(1) returned 41");
        run("trace 6 2").assert_says(0, "42");
        run("diff 6 --text-only").assert_says(1, "n as u64 + 40");
    }
    assert_eq!(
        xtask(&checkout, "check 6 --exercises class --student john").status,
        0
    );
    xtask(&checkout, "check 6 --exercises class --student doe")
        .assert_refused("could be any of doejane_11, doejohn_12");
    xtask(&checkout, "check 6 --exercises class --student x")
        .assert_refused("no submission here is from `x`");
    xtask(&checkout, "check 6 --student jane").assert_refused("needs the class's download");
}
