//! The results of a test, and what they mean: whether a run passes, and why not.
//!
//! A run fails for one of two kinds of reason. One result can fail it, which its [`Standing`] says, or the
//! run as a whole can show too little, which is a [`Shortfall`].

mod known;
mod merge;
mod results;
mod run;
mod shortfall;
mod standing;

pub use known::{KnownFailures, ListLock, ListRefresh, UnaskedCheck};
pub use results::{TableSummary, TestResults};
pub use run::{Role, Run, RunPart};
pub use shortfall::{Evidence, Shortfall};
pub use standing::Standing;
