use rstest::rstest;

use super::*;

fn outline(source: &str) -> String {
    let describe = |own: &OwnType| match &own.shape {
        Shape::Opaque => format!("{} is opaque", own.name),
        Shape::Alias(ty) => format!("{} = {ty}", own.name),
        Shape::Constructors(all) => {
            let fields = |constructor: &Constructor| -> String {
                constructor
                    .fields
                    .iter()
                    .map(|(name, ty)| format!(" {name}:{ty}"))
                    .collect()
            };
            let all: Vec<_> = all
                .iter()
                .map(|constructor| constructor.path.clone() + &fields(constructor))
                .collect();
            all.join(", ")
        }
    };
    defined_in(source)
        .iter()
        .map(describe)
        .collect::<Vec<_>>()
        .join("; ")
}

#[rstest]
#[case(
    "#[derive(Debug)] pub enum E { /** a, b */ A, #[default] B = 2, C(char, i8), D { x: Vec<(u8, u8)>, } }",
    "E::A, E::B, E::C 0:char 1:i8, E::D x:Vec<(u8, u8)>"
)]
#[case(
    "use a::{b, c}; pub struct S { pub x: i32, // y\n } pub struct T(pub S); pub struct U;",
    "S x:i32; T 0:S; U"
)]
#[case(
    "pub type P = Result<u8, ()>; fn f() { pub struct Inner; }",
    "P = Result<u8, ()>"
)]
#[case(
    "pub struct S { x: i32 } pub enum G<T> { A(T) } struct Private;",
    "S is opaque; G is opaque"
)]
#[case("pub enum E { A(", "")]
fn public_types_are_read(#[case] source: &str, #[case] expected: &str) {
    assert_eq!(outline(source), expected);
}
