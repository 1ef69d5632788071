//! The direct construction gives the textbook's diagram, node for node.

mod textbook;

use biodivine_lib_bdd::{Bdd, BddVariable};
use queens_play::{Diagram, FALSE, Square, TRUE};

/// Pairs off the nodes of both diagrams, from the roots down.
#[track_caller]
fn assert_same(ours: &Diagram, theirs: &Bdd) {
    // biodivine-lib-bdd stores "false" without the other terminal.
    assert_eq!(ours.nodes().len(), theirs.size().max(2));
    let mut partners = vec![None; ours.nodes().len()];
    let mut pairs = vec![(ours.root(), theirs.root_pointer())];
    while let Some((id, pointer)) = pairs.pop() {
        assert_eq!(id == FALSE, pointer.is_zero());
        assert_eq!(id == TRUE, pointer.is_one());
        match partners[id as usize].replace(pointer) {
            Some(partner) => assert_eq!(partner, pointer),
            None if pointer.is_terminal() => {}
            None => {
                let node = ours.nodes()[id as usize];
                assert_eq!(node.variable as usize, theirs.var_of(pointer).to_index());
                pairs.push((node.low, theirs.low_link_of(pointer)));
                pairs.push((node.high, theirs.high_link_of(pointer)));
            }
        }
    }
}

#[test]
fn the_diagram_and_each_restriction_equal_the_textbooks() {
    for size in 0..=8 {
        let (ours, theirs) = (Diagram::build(size), textbook::in_biodivine(size));
        assert_same(&ours, &theirs);
        for queen in Square::all(size) {
            let variable = BddVariable::from_index(queen.index(size));
            assert_same(&ours.restrict(&[queen]), &theirs.var_select(variable, true));
        }
    }
}

#[test]
fn queens_that_attack_each_other_leave_no_solution() {
    let queens = [Square::new(0, 0), Square::new(3, 3)];
    assert_eq!(Diagram::build(8).restrict(&queens).solutions(), 0);
}

#[test]
fn the_drawing_has_the_one_question_of_the_smallest_board() {
    let dot = Diagram::build(1).to_dot();
    for part in [
        "2 [label=\"0,0\"]",
        "2 -> 1 [style=solid",
        "2 -> 0 [style=dashed",
    ] {
        assert!(dot.contains(part), "no {part} in {dot}");
    }
}

#[test]
fn a_large_drawing_says_that_it_leaves_out_the_edges_to_false() {
    let dot = Diagram::build(8).to_dot();
    assert!(dot.contains("not drawn: edges to false") && !dot.contains("-> 0 "));
}
