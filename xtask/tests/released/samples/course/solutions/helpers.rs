//! Your own place for code that several exercises share. It may stay empty.
//!
//! Write `pub fn name(...)` here, and call it as `crate::helpers::name(...)`.
//! This file may use `queens::Board` and `crate::threats::*` too.
