//! What `try` and `trace` share: from the student's arguments to one call of their function.

mod comparison;
mod examples;
mod expected;
mod function_call;
mod literal;
mod own_function;
mod pasted;
mod program;
mod request;
mod values;

pub use comparison::{Comparison, Judgement};
pub use function_call::FunctionCall;
pub use own_function::OwnFunction;
pub use program::StudentCode;
pub use request::{FROM_THE_TESTS, Request};
pub use values::is_value;
