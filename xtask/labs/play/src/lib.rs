//! Given some queens, which squares can still be part of a solution?
//!
//! A [`Survey`] is the answer. It comes from a [`Diagram`] of all the solutions,
//! which can also count them, or on a board too big for that from a [`SurveySearch`].
//!
//! ```
//! use queens_play::{Diagram, Square, State};
//!
//! let survey = Diagram::build(5).survey(&[Square::new(0, 1)]);
//! assert_eq!(survey.solutions(), Some(2));
//! assert_eq!(survey.state(Square::new(1, 3)), State::Viable);
//! assert_eq!(survey.state(Square::new(2, 4)), State::DeadEnd);
//! ```

mod build;
mod diagram;
mod dot;
mod nodes;
mod partial;
mod search;
mod square;
mod survey;

pub use diagram::Diagram;
pub use nodes::{FALSE, Node, NodeId, TRUE};
pub use search::SurveySearch;
pub use square::Square;
pub use survey::{State, Survey};
