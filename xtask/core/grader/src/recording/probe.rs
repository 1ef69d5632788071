//! A place in the student's code that reports when it is reached, and what stands there.

use std::ops::RangeInclusive;
use std::rc::Rc;

use protocol::Site;

/// When a probe reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeKind {
    /// As a function or a closure begins.
    Enter,
    /// Just before a statement.
    Statement,
    /// Just after a condition, or one side of a `&&` or `||`.
    Test,
    /// As a turn of a loop begins.
    Turn,
    /// As a function or a closure returns.
    Leave,
}

/// What a statement does, besides changing variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effect {
    /// Nothing more.
    #[default]
    None,
    /// It is a `return`, or an expression that ends its function.
    Returns,
    /// It is a `break` or a `continue`.
    Jumps,
    /// It is a call followed by `;`, so its value goes nowhere.
    DropsValue,
    /// It is a `let`.
    Declares,
    /// It is a `for` loop.
    StartsLoop,
}

/// One probe.
#[derive(Debug)]
pub struct Probe {
    /// When it reports.
    pub kind: ProbeKind,
    /// The first line of its code.
    pub site: Site,
    /// The function or closure that it is in.
    pub function: Rc<FunctionInfo>,
    /// For a test, its code on one line. Otherwise empty.
    pub code: String,
    /// The variables and fields that its code names, outside any inner block.
    pub reads: Vec<String>,
    /// Those that its code declares or assigns to.
    pub writes: Vec<String>,
    /// What else its code does.
    pub effect: Effect,
    /// The branches and loops around it in its function, the outermost first.
    pub blocks: Vec<Block>,
}

/// A function or a closure of the student's.
#[derive(Debug, Default)]
pub struct FunctionInfo {
    /// `closure`, for a closure.
    pub name: String,
    /// Whether it is one.
    pub is_closure: bool,
    /// The names of its parameters.
    pub parameters: Vec<String>,
    /// Those of them that are `&mut`.
    pub mutable_references: Vec<String>,
}

/// The body of an `if`, a `match` or a loop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Which of those it is.
    pub kind: BlockKind,
    /// The byte of its keyword, which tells it from every other in its file.
    pub id: usize,
    /// The lines from its keyword to its `{`.
    pub header: RangeInclusive<usize>,
}

/// What decides whether a [`Block`] runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    /// `if` or `match`.
    Branch,
    /// `for`, over something that ends.
    For,
    /// `while`, `loop`, or `for` over a range with no end.
    OpenLoop,
}

impl Probe {
    /// Whether its code names this variable. Of `self.columns`, the field's name counts.
    pub fn names(&self, variable: &str) -> bool {
        self.reads.iter().any(|name| name == last_part(variable))
    }

    /// Whether its code declares this variable, or assigns to it.
    pub fn assigns(&self, variable: &str) -> bool {
        self.writes.iter().any(|name| name == last_part(variable))
    }

    /// The loops around it, the outermost first.
    pub fn loops(&self) -> impl DoubleEndedIterator<Item = &Block> {
        self.blocks
            .iter()
            .filter(|block| block.kind != BlockKind::Branch)
    }
}

/// `columns`, for `self.columns`. A numbered field goes by the name of its owner.
pub(super) fn last_part(variable: &str) -> &str {
    let mut parts = variable.rsplit('.');
    parts
        .find(|part| !part.starts_with(|first: char| first.is_ascii_digit()))
        .unwrap_or(variable)
}
