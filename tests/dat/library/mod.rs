//! `delta_dat::testing`, as another crate's tests use it.

mod acceptance;
mod changes;
mod large_answers;
mod levels;
mod matchers;
mod pipelines;
mod steps;
