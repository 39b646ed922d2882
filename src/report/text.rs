//! Small pieces of text for people.

pub use crate::text::{count, one_line};
