//! The results of a test, and what they mean: whether a run passes, and why not.
//!
//! A run fails for one of two kinds of reason. One result can fail it, which its [`Standing`] says, or the
//! run as a whole can show too little, which is a [`Shortfall`].

#[cfg(feature = "cli")]
mod causes;
#[cfg(feature = "cli")]
mod comparison;
mod known;
#[cfg(feature = "cli")]
mod merge;
#[cfg(feature = "cli")]
mod results;
mod role;
#[cfg(feature = "cli")]
mod run;
mod shortfall;
#[cfg(feature = "cli")]
mod standard;
mod standing;

#[cfg(feature = "cli")]
pub use causes::{Cause, gist, title_of_failures};
#[cfg(feature = "cli")]
pub use comparison::{ChangedCheck, Comparison};
pub use known::KnownFailures;
#[cfg(feature = "cli")]
pub use known::{ListLock, ListRefresh, UnaskedCheck};
#[cfg(feature = "cli")]
pub use results::{TableSummary, TestResults};
pub use role::{Role, TableStore};
#[cfg(feature = "cli")]
pub use run::{Run, RunPart};
pub use shortfall::{Evidence, Shortfall};
#[cfg(feature = "cli")]
pub use standard::{is_standard_table, mark_failures_of_spark};
pub use standing::Standing;
