//! Rules that describe many unsupported checks at once.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;

/// Says that the checks that need all of these things are unsupported. It is written `read+timestamp`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SupportRule(pub BTreeSet<String>);

impl SupportRule {
    /// `None` if a name is missing, as in `read+`.
    pub fn parse(text: &str) -> Option<Self> {
        let needs: BTreeSet<_> = text.split('+').map(|need| need.trim().to_owned()).collect();
        if needs.contains("") { None } else { Some(Self(needs)) }
    }

    /// Whether a check with these needs has all that the rule names.
    pub fn covers(&self, needs: &BTreeSet<String>) -> bool {
        self.0.is_subset(needs)
    }
}

impl fmt::Display for SupportRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.iter().join("+"))
    }
}
