//! A whole class in groups, and one student beside another.

use testkit::Checkout;

use crate::diff;

const FORMULA: &str = "pub fn count_rooks(n: usize) -> u64 { (1..=n as u64).product() }";

/// Three who search, two who never remove a rook, and one with a formula.
fn class() -> Checkout {
    let checkout = Checkout::fresh();
    let search = checkout.read("solutions/06_count_rooks.rs");
    let forgetful = search.replace("board.remove(row, column);", "");
    for (name, code) in [
        ("ann", search.clone()),
        ("bob", search.replace("board", "grid")),
        ("cy", search.replace("row == board", "row >= board")),
        ("di", forgetful.replace("count_from", "go")),
        ("ed", forgetful),
        ("flo", format!("{FORMULA} // <script>")),
    ] {
        checkout.write(&format!("class/{name}/06_count_rooks.rs"), code);
    }
    checkout
}

#[test]
fn groups_come_largest_first_and_the_odd_answer_last() {
    let checkout = class();
    let groups = diff(&checkout, "6 --exercises class");
    groups.assert_says(0, "6 answers, 4 right. 2 groups, and 1 answer unlike");
    let places = ["3  ✓ right", "2  ✗ wrong", "flo  ✓ right", "ann = bob, cy"];
    let places = places.map(|words| groups.stdout.find(words));
    assert!(places[0].is_some() && places.is_sorted(), "{groups:#?}");
    assert_eq!(groups.stdout.matches('⚑').count(), 1);
    groups.assert_says(0, "the same wrong code from di");

    diff(&checkout, "6 --exercises class --html page.html").assert_says(0, "Wrote page.html");
    let page = checkout.read("page.html");
    assert!(page.contains("<ins>board.remove(row, column);</ins>"));
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
}

#[test]
fn one_student_is_set_beside_another() {
    let checkout = class();
    let beside = |name| {
        let words = format!("6 --exercises class --student ann --against {name}");
        diff(&checkout, &words)
    };
    beside("bob").assert_says(1, "is the same as bob, but for names");
    beside("cy").assert_says(1, "is near cy");
    beside("flo").assert_says(1, "is not near flo");
    beside("zed").assert_says(2, "no submission here is from `zed`");
}

#[test]
fn long_and_unusual_right_code_is_one_flag_for_all_who_share_it() {
    let checkout = class();
    let subsets = "pub fn count_rooks(n: usize) -> u64 {
        let mut ways = vec![0_u64; 1 << n];
        ways[0] = 1;
        for taken in 0..ways.len() {
            let free: Vec<usize> = (0..n).filter(|bit| taken & (1 << bit) == 0).collect();
            for bit in free.into_iter().rev() {
                ways[taken | (1 << bit)] += ways[taken];
            }
        }
        ways.last().copied().unwrap_or_default()
    }";
    for name in ["gil", "hal", "ivy"] {
        let code = subsets.replace("ways", name);
        checkout.write(&format!("class/{name}/06_count_rooks.rs"), code);
    }
    let groups = diff(&checkout, "6 --exercises class");
    assert_eq!(
        groups.stdout.matches("unusual right code from gil").count(),
        1
    );
}
