//! The two roles in which an engine is tested.

use serde::{Deserialize, Serialize};

/// What an engine is tested as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Reader,
    Writer,
}
