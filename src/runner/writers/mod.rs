//! Tests writers: asks an engine for a table's operations, and judges what it wrote.

#[cfg(feature = "cli")]
mod attempt;
mod commits;
mod counts;
mod definition;
mod error;
mod feed;
mod history;
mod identity;
mod input;
#[cfg(feature = "cli")]
mod perform;
mod place;
#[cfg(feature = "cli")]
mod plan;
mod preserved;
mod raced;
mod requests;
mod row_ids;
mod script;
#[cfg(feature = "cli")]
mod stage;
mod step;
mod strictness;
mod support;
mod verify;

pub(super) use self::history::{files_of_commit, now_in_millis};
#[cfg(feature = "cli")]
pub use self::perform::ON_DAT;
pub(super) use self::place::TablePlace;
#[cfg(feature = "cli")]
pub use self::plan::{WriterPlan, run_writer};
pub(super) use self::raced::{RacedWrite, RivalsTable, Unprepared, WriteFinding, describe_table};
pub(super) use self::strictness::TableStrictness;
