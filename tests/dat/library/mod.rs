//! `delta_dat::testing`, as another crate's tests use it.

mod acceptance;
mod large_answers;
mod levels;
mod matchers;
mod steps;
