//! A built suite on disk: the format of its files, and how it is opened and found whole.

pub mod format;
pub mod read;
pub mod records;
