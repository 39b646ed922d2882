//! The user's limits on the severity of each code.

use std::collections::BTreeMap;

use crate::diagnostic::{Code, Severity};
use crate::error::{Error, Result};

#[derive(Clone, Debug, Default)]
pub struct Levels(BTreeMap<Code, (Severity, Severity)>);

impl Levels {
    /// Clamps a code, and those under it that have no limits of their own.
    pub fn set(&mut self, code: Code, lowest: Severity, highest: Severity) -> Result<()> {
        if lowest > highest {
            return Err(Error(format!("the minimum level of {code} is above its maximum")));
        }
        self.0.insert(code, (lowest, highest));
        Ok(())
    }

    pub fn clamp(&self, code: Code, severity: Severity) -> Severity {
        let nearest =
            std::iter::successors(Some(code), |code| code.parent()).find_map(|code| self.0.get(&code));
        nearest.map_or(severity, |(lowest, highest)| severity.clamp(*lowest, *highest))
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
