//! Local files that are never lost or left behind: whole replacements, guarded destinations, scratch folders.

mod copy;
#[cfg(feature = "cli")]
mod destination;
mod links;
mod replace;
mod scratch;
mod times;
mod watchdog;

pub use copy::copy_content;
#[cfg(feature = "cli")]
pub use destination::{check_destination, check_replaces_own_kind, outside_built_suites};
pub use links::{in_real_folder, real_path};
pub use replace::replace;
#[cfg(feature = "cli")]
pub use replace::{create_new, replace_with};
pub use scratch::ScratchFolder;
pub use times::set_time;
pub use watchdog::Watchdog;
