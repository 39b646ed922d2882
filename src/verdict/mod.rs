//! The results of a test, and what they mean: whether a run passes, and why not.

pub use crate::report::Report as TestResults;
