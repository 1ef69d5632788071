//! The compiler's warnings that can explain a wrong answer.

/// One of them. Those that are most often the fault itself come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Warning {
    UnconditionalRecursion,
    UnusedMustUse,
    PathStatements,
    UnusedComparisons,
    UnreachableCode,
    UnusedAssignments,
    UnusedVariables,
    UnusedMut,
}

impl Warning {
    /// Each with the name of its lint.
    pub(super) const ALL: [(Warning, &str); 8] = [
        (Warning::UnconditionalRecursion, "unconditional_recursion"),
        (Warning::UnusedMustUse, "unused_must_use"),
        (Warning::PathStatements, "path_statements"),
        (Warning::UnusedComparisons, "unused_comparisons"),
        (Warning::UnreachableCode, "unreachable_code"),
        (Warning::UnusedAssignments, "unused_assignments"),
        (Warning::UnusedVariables, "unused_variables"),
        (Warning::UnusedMut, "unused_mut"),
    ];

    pub(crate) fn named(lint: &str) -> Option<Warning> {
        Warning::ALL
            .into_iter()
            .find(|(_, name)| *name == lint)
            .map(|(warning, _)| warning)
    }
}
