//! Runs a compiled exercise: one call, one test, or all the tests of each function.

mod call_failure;
mod process;
mod program;
mod results;
mod scheduler;
mod test_run;
mod unit_tests;

pub(crate) use call_failure::PanicKind;
pub use call_failure::{CallFailure, Cause};
pub use program::{CallOutcome, Program};
pub(crate) use results::{ENOUGH_FAILURES, FunctionResults, TestOutcome, is_fingerprinted};
pub(crate) use scheduler::TestScheduler;
pub(crate) use test_run::{FailingCall, TestRun};
pub use unit_tests::UnitTestRun;
