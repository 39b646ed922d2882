//! What an engine says of itself, and the names that it may use for that.

use serde::{Deserialize, Serialize};

use super::EngineOp;
use super::catalog::{CATALOG_NAMES, STATIC_CATALOG, UNITY_CATALOG};
use super::write_options::WRITE_OPTIONS;
use crate::compare::Allowance;
use crate::diagnostic::suggest;
use crate::error::{Error, Result};
use crate::protocol::features;
use crate::protocol::features::named::{self, split_ending};

/// The feature that the standard suite makes up.
pub(crate) const MADE_UP_FEATURE: &str = "futureFeature";

/// The name of dat's object store in a greeting and on the command line.
pub(crate) const S3_STORE: &str = "s3";

/// What an engine says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Greeting {
    /// The engine's name, for reports and lists of known failures.
    pub name: String,
    /// The engine's version, for reports.
    pub version: String,
    /// The operations that it serves, by the names of [`Request::op`](super::Request::op).
    pub ops: Vec<String>,
    /// The reader features that it claims.
    #[serde(default)]
    pub features: Vec<String>,
    /// The table features that it claims to write.
    #[serde(default)]
    pub writer_features: Vec<String>,
    /// The optional fields of a writer's requests that it takes, by the names of
    /// [`WriteRequest::options`](super::WriteRequest::options).
    #[serde(default)]
    pub write_options: Vec<String>,
    /// The ways in which it shows right values differently.
    #[serde(default, deserialize_with = "read_representation")]
    pub representation: Vec<Allowance>,
    /// The object stores on which it can reach a table. The only one is `s3`.
    #[serde(default)]
    pub stores: Vec<String>,
    /// The kinds of catalog through which it can reach a table, `static` and `unity`. It reads through the first.
    #[serde(default)]
    pub catalogs: Vec<String>,
}

impl Greeting {
    /// Fails if it has no operation or an unknown name. Either would turn checks into `unsupported` unnoticed.
    pub fn check(&self) -> Result<()> {
        let mut errors = Vec::new();
        if self.ops.is_empty() {
            errors.push("`ops` is empty, so the engine cannot be asked anything".to_owned());
        }
        for op in &self.ops {
            if !op_names().any(|known| known == op) {
                errors.push(format!("unknown operation `{op}` in `ops`; {}", suggest(op, op_names())));
            }
        }
        for (key, claimed) in [("features", &self.features), ("writerFeatures", &self.writer_features)] {
            for name in claimed {
                if !is_feature(name) {
                    errors.push(format!("unknown feature `{name}` in `{key}`; {}", suggest_feature(name)));
                }
            }
        }
        for option in &self.write_options {
            if !WRITE_OPTIONS.contains(&option.as_str()) {
                errors.push(format!(
                    "unknown option `{option}` in `writeOptions`; {}",
                    suggest(option, WRITE_OPTIONS)
                ));
            }
        }
        for store in &self.stores {
            if store != S3_STORE {
                errors.push(format!("unknown store `{store}` in `stores`; {}", suggest(store, [S3_STORE])));
            }
        }
        for catalog in &self.catalogs {
            if !CATALOG_NAMES.contains(&catalog.as_str()) {
                errors.push(format!(
                    "unknown catalog `{catalog}` in `catalogs`; {}",
                    suggest(catalog, CATALOG_NAMES)
                ));
            }
        }
        if self.serves(EngineOp::Open) != self.serves(EngineOp::Close) {
            errors.push("`ops` has only one of `open` and `close`".to_owned());
        }
        if errors.is_empty() {
            return Ok(());
        }
        Err(Error::usage(format!("the greeting of `{}` is wrong:\n  {}", self.name, errors.join("\n  "))))
    }

    /// Whether the engine has the operation.
    pub(crate) fn serves(&self, operation: EngineOp) -> bool {
        self.ops.iter().any(|served| served == operation.name())
    }

    /// Whether the engine can reach a table in dat's object store.
    pub fn can_use_s3(&self) -> bool {
        self.stores.iter().any(|store| store == S3_STORE)
    }

    /// Whether the engine can read a table from a catalog's answer that it is handed.
    pub fn can_use_static_catalog(&self) -> bool {
        self.catalogs.iter().any(|catalog| catalog == STATIC_CATALOG)
    }

    /// Whether the engine can reach a table through Unity Catalog's API.
    pub fn can_use_unity(&self) -> bool {
        self.catalogs.iter().any(|catalog| catalog == UNITY_CATALOG)
    }

    /// Whether the engine serves any of the writer's operations.
    pub fn can_write(&self) -> bool {
        EngineOp::WRITES.into_iter().any(|operation| self.serves(operation))
    }
}

/// The name of every operation, the reader's first.
pub(crate) fn op_names() -> impl Iterator<Item = &'static str> {
    EngineOp::all().map(EngineOp::name)
}

/// Every feature that may be claimed, without an ending such as `-preview`.
pub(crate) fn feature_names() -> impl Iterator<Item = &'static str> {
    let implemented = features::ALL.into_iter().filter(|feature| feature.preview_of.is_none());
    let known_by_name = named::ALL.iter().map(|feature| feature.stem);
    implemented.map(|feature| feature.name).chain(known_by_name).chain([MADE_UP_FEATURE])
}

fn is_feature(name: &str) -> bool {
    let (stem, _) = split_ending(name);
    feature_names().any(|known| known == stem)
}

fn suggest_feature(name: &str) -> String {
    let (_, ending) = split_ending(name);
    let candidates: Vec<String> = feature_names().map(|known| format!("{known}{ending}")).collect();
    suggest(name, candidates.iter().map(String::as_str))
}

/// Each name that `representation` takes, and its meaning.
pub(crate) const REPRESENTATIONS: [(&str, Allowance); 5] = [
    ("binary_as_string", Allowance::BinaryAsString),
    ("ntz_with_zone", Allowance::NtzWithZone),
    ("commit_timestamp_without_zone", Allowance::CommitTimestampWithoutZone),
    ("lower_case_names", Allowance::LowerCaseNames),
    ("variant_as_json", Allowance::VariantAsJson),
];

/// Reads the list of names, with a suggestion for one that is unknown.
pub(crate) fn read_representation<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Allowance>, D::Error> {
    let mut allowances = Vec::new();
    for name in Vec::<String>::deserialize(deserializer)? {
        let Some((_, allowance)) = REPRESENTATIONS.into_iter().find(|(known, _)| *known == name) else {
            let help = suggest(&name, REPRESENTATIONS.map(|(known, _)| known));
            return Err(serde::de::Error::custom(format!("unknown representation `{name}`; {help}")));
        };
        allowances.push(allowance);
    }
    Ok(allowances)
}
