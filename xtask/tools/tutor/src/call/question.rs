//! One call of a student's function.

use course::Function;
use grader::explain;
use marking::asked_square;
use oracle::Square;
use protocol::Value;
use queens::Board;

#[derive(Clone)]
pub struct Question<'a> {
    pub function: &'a Function,
    pub arguments: Vec<Value>,
}

impl Question<'_> {
    pub fn board(&self) -> Option<&Board> {
        self.arguments.iter().find_map(Value::board)
    }

    /// For a threat function about one line, a square on that line.
    pub fn square(&self) -> Option<Square> {
        asked_square(self.function.kind.line()?, &self.arguments)
    }

    /// The call in brief: a board that is drawn anyway is only named.
    pub fn title(&self) -> String {
        explain::title(self.function, &self.arguments)
    }
}
