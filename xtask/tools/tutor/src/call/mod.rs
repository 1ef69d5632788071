//! What `try` and `trace` share: from the student's words to one call of their function.

mod examples;
mod program;
mod request;
mod trial;
mod truth;
mod values;

pub use program::Subject;
pub use request::{BORROWED, Question, Request};
pub use trial::{Outcome, Trial};
pub use truth::Truth;
