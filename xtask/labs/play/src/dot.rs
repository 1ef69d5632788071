//! A diagram in the language of Graphviz.

use crate::diagram::Diagram;
use crate::nodes::{FALSE, TRUE};
use crate::square::Square;

/// Nearly every node has an edge to `false`. With more nodes than this, Graphviz
/// would take minutes to route those edges, so they are left out.
const MAX_NODES_IN_FULL: usize = 200;

impl Diagram {
    /// How [`Diagram::to_dot`] always starts.
    pub const DOT_HEADER: &str = "// An N-Queens decision diagram, from `cargo xtask play --dot`.";

    /// The diagram for Graphviz: a solid edge for a queen, a dashed one for an empty square.
    pub fn to_dot(&self) -> String {
        let size = self.size();
        let is_in_full = self.nodes().len() <= MAX_NODES_IN_FULL;
        let note = if is_in_full {
            ""
        } else {
            ", not drawn: edges to false"
        };
        let mut lines = vec![
            Diagram::DOT_HEADER.to_owned(),
            "digraph queens {".to_owned(),
            format!(
                r#"  label="{size}x{size}, solutions: {}, nodes: {}\nsolid: a queen, dashed: empty{note}";"#,
                self.solutions(),
                self.nodes().len(),
            ),
            "  labelloc=t; ranksep=0.25; splines=line; outputorder=edgesfirst;".to_owned(),
            "  node [height=0.3, style=filled, fillcolor=white];".to_owned(),
            format!(r#"  {FALSE} [label="false", shape=box];"#),
            format!(r#"  {TRUE} [label="true", shape=box];"#),
        ];
        for (id, node) in self.nodes().iter().enumerate().skip(2).rev() {
            let Square { row, column } = Square::at(node.variable as usize, size);
            lines.push(format!(r#"  {id} [label="{row},{column}"];"#));
            for (child, style) in [(node.high, "solid"), (node.low, "dashed")] {
                if child != FALSE {
                    lines.push(format!("  {id} -> {child} [style={style}];"));
                } else if is_in_full {
                    lines.push(format!(
                        "  {id} -> {child} [style={style}, color=gray85, weight=0];"
                    ));
                }
            }
        }
        lines.push("}\n".to_owned());
        lines.join("\n")
    }
}
