use super::*;

#[test]
fn commas_and_arrows_inside_a_type_do_not_split_it() {
    let text = "fn go(at: &[(u8, u8)], ok: impl Fn(&Board, usize) -> bool) -> Vec<(u8, u8)>";
    let signature = parse(text).unwrap();
    assert_eq!(signature.parameter_names(), ["at", "ok"]);
    let pair = Type::Tuple(vec![Type::Unsigned(8); 2]);
    assert_eq!(signature.returns, Type::Vec(Box::new(pair)));
    assert!(signature.parameters[0].ty.has_list() && signature.parameters[1].ty.has_board());
    assert_eq!(signature.to_string(), text);
}

#[test]
fn half_a_signature_is_refused() {
    for text in ["go(n: usize) -> u64", "fn go(n) -> u64", "fn go(n: usize"] {
        assert_eq!(parse(text), None);
    }
}
