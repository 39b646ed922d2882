//! Diagnostic codes. They form a tree: 1203 is under 1200, which is under 1000, which is under 0000.

use std::fmt;

use super::Severity;

/// A kind of diagnostic, and what `dat explain` says of it.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CodeInfo {
    pub number: u16,
    /// The usual severity. A code that only groups others has that of its worst child.
    pub severity: Severity,
    pub title: &'static str,
    pub rule: &'static str,
    pub why: &'static str,
    pub mend: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(&'static CodeInfo);

/// Declares a constant for each code, and `ALL`, which lists them.
macro_rules! codes {
    ($($name:ident = $number:literal $severity:ident $title:literal, rule: $rule:literal, why: $why:literal, mend: $mend:literal;)*) => {
        $(pub const $name: $crate::diagnostic::Code = $crate::diagnostic::codes::Code(&$crate::diagnostic::codes::CodeInfo {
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
        [root::ALL, spec::ALL, log::ALL, metadata::ALL, files::ALL, upkeep::ALL, features::ALL, data::ALL]
            .into_iter()
            .flatten()
            .copied()
    }

    pub fn find(number: u16) -> Option<Code> {
        Self::all().find(|code| code.number == number)
    }

    /// The nearest code above this one. Only 0000 has none.
    pub fn parent(self) -> Option<Code> {
        [10, 100, 1000, 10_000]
            .into_iter()
            .map(|unit| self.number / unit * unit)
            .filter(|number| *number != self.number)
            .find_map(Self::find)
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
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().ok().and_then(Self::find).ok_or_else(|| format!("there is no diagnostic code `{text}`"))
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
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
