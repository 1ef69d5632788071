#[test]
fn only_numbers_in_working_code_count() {
    let source = r#"
        /// 10
        fn f() -> [u64; 3] { /* 11 */ debug_assert!(g("12") == 13); [40_320u64, 0x5c, 7] }
        #[cfg(test)]
        mod tests { const N: u64 = 14; }
        const AFTER: u64 = 5;
    "#;
    assert_eq!(super::numbers(source), [3, 5, 7, 92, 40320].into());
}
