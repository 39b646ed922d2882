//! The user's limits on the severity of each code.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Code, Severity};
use crate::error::{Error, Result};

/// The lowest and highest severity that the user allows for some codes. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Levels(BTreeMap<Code, (Severity, Severity)>);

impl Levels {
    /// Clamps a code, and those under it that have no limits of their own.
    pub fn set(&mut self, code: Code, lowest: Severity, highest: Severity) -> Result<()> {
        if lowest > highest {
            return Err(Error::usage(format!("the minimum level of {code} is above its maximum")));
        }
        self.0.insert(code, (lowest, highest));
        Ok(())
    }

    /// Whether some info becomes a warning or an error.
    pub(super) fn raises_any(&self) -> bool {
        self.0.values().any(|(lowest, _)| *lowest > Severity::Info)
    }

    /// Brings a severity within the limits of its code, or else of the nearest code above it that has some.
    pub fn clamp(&self, code: Code, severity: Severity) -> Severity {
        for code in std::iter::successors(Some(code), |code| code.parent()) {
            if let Some(&(lowest, highest)) = self.0.get(&code) {
                return severity.clamp(lowest, highest);
            }
        }
        severity
    }
}

#[cfg(test)]
mod tests {
    use super::Levels;
    use crate::diagnostic::Severity::*;
    use crate::diagnostic::codes::{data, log};

    #[test]
    fn the_nearest_limit_applies() {
        let mut levels = Levels::default();
        levels.set(log::GAP, Warning, Error).unwrap();
        levels.set(log::LOG, Info, Info).unwrap();
        assert_eq!(levels.clamp(log::BAD_JSON, Error), Info);
        assert_eq!(levels.clamp(log::GAP, Error), Error);
        assert_eq!(levels.clamp(log::GAP, Info), Warning);
        assert_eq!(levels.clamp(data::MISSING_FILE, Error), Error);
        assert!(levels.set(log::GAP, Error, Info).is_err());
    }
}
