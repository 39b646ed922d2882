//! Diagnostic codes. They form a tree: 1203 is under 1200, which is under 1000, which is under 0000.

use std::fmt;

use super::Severity;
use crate::error::{Error, Result};

/// What `dat explain` says of a code.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct CodeInfo {
    /// The code's number, which is shown with four digits.
    pub number: u16,
    /// The usual severity. A code that only groups others has that of its worst child.
    pub severity: Severity,
    /// A few words that name it.
    pub title: &'static str,
    /// The rule that was broken.
    pub rule: &'static str,
    /// Why the rule matters.
    pub why: &'static str,
    /// What to do about it.
    pub mend: &'static str,
}

/// A kind of diagnostic. It dereferences to its number, its usual severity and its explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Code(&'static CodeInfo);

/// Declares a constant for each code, and `ALL`, which lists them.
macro_rules! codes {
    ($($name:ident = $number:literal $severity:ident $title:literal, rule: $rule:literal, why: $why:literal, mend: $mend:literal;)*) => {
        $(#[doc = $rule]
        pub const $name: $crate::diagnostic::Code = $crate::diagnostic::codes::Code(&$crate::diagnostic::codes::CodeInfo {
            number: $number,
            severity: $crate::diagnostic::Severity::$severity,
            title: $title,
            rule: $rule,
            why: $why,
            mend: $mend,
        });)*
        pub(super) const ALL: &[$crate::diagnostic::Code] = &[$($name),*];
    };
}

pub mod data;
pub mod features;
pub mod files;
pub mod log;
pub mod metadata;
pub mod spec;
pub mod upkeep;

mod root {
    codes! {
        ROOT = 0 Error "any diagnostic",
            rule: "Every code is under this one.",
            why: "A level set here applies to every code that has none of its own.",
            mend: "See the code of the diagnostic itself.";
    }
}

impl Code {
    /// Every code, in order.
    pub fn all() -> impl Iterator<Item = Code> {
        let groups = [
            root::ALL,
            spec::ALL,
            log::ALL,
            metadata::ALL,
            files::ALL,
            upkeep::ALL,
            features::ALL,
            data::ALL,
        ];
        groups.into_iter().flatten().copied()
    }

    /// The code that has this number, if there is one.
    pub fn find(number: u16) -> Option<Code> {
        Self::all().find(|code| code.number == number)
    }

    /// The nearest code above this one. Only 0000 has none.
    pub fn parent(self) -> Option<Code> {
        // Each round sets one more of the last digits to zero.
        for unit in [10, 100, 1000, 10_000] {
            let number = self.number / unit * unit;
            if number != self.number
                && let Some(parent) = Self::find(number)
            {
                return Some(parent);
            }
        }
        None
    }

    /// Whether the code is one of these, or under one.
    pub(crate) fn is_under_any(self, codes: &[Code]) -> bool {
        codes.iter().any(|above| {
            // A code that groups others ends in as many zeros as they have digits of their own.
            let unit = [10_000, 1000, 100, 10].into_iter().find(|unit| above.number % unit == 0).unwrap_or(1);
            self.number / unit == above.number / unit
        })
    }
}

// The number says which code it is, so its long texts need not be hashed.
impl std::hash::Hash for Code {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl std::ops::Deref for Code {
    type Target = CodeInfo;

    fn deref(&self) -> &CodeInfo {
        self.0
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.number)
    }
}

impl std::str::FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let code = text.parse().ok().and_then(Self::find);
        code.ok_or_else(|| Error::usage(format!("there is no diagnostic code `{text}`")))
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Code {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl schemars::JsonSchema for Code {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Code".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "pattern": "^[0-9]{4}$"})
    }
}
