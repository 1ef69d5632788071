//! Drives the real `queens-tutor` on throwaway copies of the course.

mod growth;
mod quiz;
mod trace;
mod try_it;
mod unit_tests;
#[cfg(unix)]
mod watch;

const TUTOR: &str = env!("CARGO_BIN_EXE_queens-tutor");
