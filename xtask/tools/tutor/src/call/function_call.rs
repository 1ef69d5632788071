//! One call of a student's function.

use course::Function;
use grader::explain;
use marking::asked_square;
use oracle::Square;
use protocol::Value;
use queens::Board;

use super::own_function::SUFFIX;

#[derive(Clone)]
pub struct FunctionCall<'a> {
    pub function: &'a Function,
    pub arguments: Vec<Value>,
}

impl FunctionCall<'_> {
    pub fn board(&self) -> Option<&Board> {
        self.arguments.iter().find_map(Value::board)
    }

    /// For a threat function about one line, a square on that line.
    pub fn square(&self) -> Option<Square> {
        asked_square(self.function.kind.line()?, &self.arguments)
    }

    /// The call in brief: a board that is drawn anyway is only named.
    pub fn title(&self) -> String {
        explain::title(&self.function_as_written(), &self.arguments)
    }

    /// Whether it calls a function that no exercise asks for.
    pub fn is_of_own_function(&self) -> bool {
        self.function.name().ends_with(SUFFIX)
    }

    /// The function under the student's name for it, and not under its wrapper's.
    pub fn function_as_written(&self) -> Function {
        let mut function = self.function.clone();
        function.signature.name = self.function.name().trim_end_matches(SUFFIX).to_string();
        function
    }
}
