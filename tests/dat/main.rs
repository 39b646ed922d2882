//! Tests through the `dat` binary and the public library, linked as one program.

mod architecture;
mod build;
mod catalog;
mod coverage;
mod docs;
mod embedded;
mod findings;
mod fuzz;
mod import;
mod library;
mod old_formats;
mod output;
mod real_tables;
mod repro;
mod review;
mod runner;
mod seaweed;
mod spark_types;
mod standard;
mod storage;
mod store;
mod support;
mod table_features;
mod usage;
mod validate;
