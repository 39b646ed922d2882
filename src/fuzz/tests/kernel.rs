//! The `deltalake` crate returns the model's rows at every version, but for its known faults.

use super::*;
use crate::engine::{CheckResult, Deltalake, Outcome, run_table};
use crate::fuzz::symptom::Symptom;
use crate::fuzz::traits::{self, Traits};
use crate::suite::format::Level;

/// A fault of the engine, told by how a check fails and by what the table must have for it.
struct Known {
    /// Part of the engine's error. Empty for other rows.
    message: &'static str,
    /// Part of the question that is asked.
    query: &'static str,
    /// The table has one trait of each group.
    needs: &'static [&'static [&'static str]],
}

const ANY_CAST_OR_REORDERING: &[&str] = &[
    "variant",
    "change_type",
    "timestamps: int96",
    "timestamps: millis",
    "column_order: reversed",
    "reorder",
    "add_columns",
    "drop_columns",
    "void",
];

const KNOWN: &[Known] = &[
    // "Consistency Between Table Metadata and Data Files", "Type Widening" and "Variant Data Type" hold at any
    // depth. The kernel cannot cast or reorder inside a list, nor inside a map that is null in some row.
    Known {
        message: "Cannot cast LIST to non-list",
        query: "",
        needs: &[&["array"], ANY_CAST_OR_REORDERING],
    },
    Known { message: "Nested reorder of list", query: "", needs: &[&["array"], ANY_CAST_OR_REORDERING] },
    Known {
        message: "Found unmasked nulls",
        query: "",
        needs: &[&["map"], &["null"], ANY_CAST_OR_REORDERING],
    },
    // A `not null` field has no value under a null element. The kernel demands one.
    Known { message: "Found unmasked nulls", query: "", needs: &[&["not null"], &["struct"], &["null"]] },
    // Partition values come from the log, so a read may need no column of a file.
    Known { message: "new_unchecked if there are no fields", query: "", needs: &[&["read: columns"]] },
    // "Change Data Files" asks nothing of column metadata, which every insert changes for an identity column.
    Known { message: "version schemas are different", query: "cdf", needs: &[CHANGES_OF_COLUMN_METADATA] },
    Known { message: "incompatible schema", query: "cdf", needs: &[CHANGES_OF_COLUMN_METADATA] },
    // "Reader Requirements for Type Widening": values of the old type are converted, partition values included.
    Known { message: "Failed to parse value", query: "", needs: &[&["partition_by"], &["change_type"]] },
    // "Reader Requirements for Variant Shredding". It accepts the feature, and refuses a shredded file.
    Known { message: "shredded", query: "", needs: &[&["shred"]] },
    // "Add File and Remove File": `partitionValues` is optional. Without it the kernel makes them null.
    Known { message: "", query: "cdf", needs: &[&["removes: minimal"], &["partition_by"]] },
    // "Delta Data Type to Parquet Type Mappings" allows int96, which the kernel wraps through nanoseconds.
    Known {
        message: "",
        query: "",
        needs: &[&["timestamps: int96"], &["ancient timestamp", "far future timestamp"]],
    },
    // "Partition Value Serialization": an empty string is null for every type.
    Known {
        message: "",
        query: "",
        needs: &[&["partition_by"], &["string", "binary"], &["null_partitions: empty"], &["null"]],
    },
    // "Per-file Statistics": a string's bounds are cut to a prefix, so its maximum may be below the value.
    Known { message: "", query: "predicate", needs: &[&["string_stats: prefix"], &["lengthy string"]] },
    // "Reader Requirements for Type Widening": a checkpoint's bounds of a decimal keep their old scale.
    Known {
        message: "",
        query: "predicate",
        needs: &[&["change_type"], &["decimal"], &["delta.checkpoint.writeStatsAsStruct"]],
    },
];

const CHANGES_OF_COLUMN_METADATA: &[&str] =
    &["identityColumns", "set_comments", "set_defaults", "columnMapping", "drop_features", "overwrite"];

impl Known {
    fn explains(&self, result: &CheckResult, traits: &Traits) -> bool {
        let fails_so = if self.message.is_empty() {
            result.diff.is_some()
        } else {
            result.message.contains(self.message)
        };
        fails_so
            && result.query.contains(self.query)
            && self.needs.iter().all(|group| group.iter().any(|name| traits.contains(*name)))
    }
}

#[test]
fn deltalake_agrees_with_the_model() {
    let (engine, outcomes) = (Deltalake::default(), std::sync::Mutex::new(Vec::new()));
    for_all(60, &Features::all(), |document, table| {
        let mut built = table.built.clone();
        built.checks.retain(|_, check| check.level == Level::Must);
        let (results, traits) = (run_table(&built, &engine).unwrap(), traits::of(document));
        outcomes.lock().unwrap().extend(results.iter().map(|result| result.outcome));
        let mut failures = results.iter().filter(|result| result.outcome.is_failure());
        let unexplained = failures.find(|result| !KNOWN.iter().any(|known| known.explains(result, &traits)));
        unexplained.map_or(Ok(()), |result| Err(flaw(&Symptom::of(result).0, result)))
    });
    let outcomes = outcomes.into_inner().unwrap();
    let passed = outcomes.iter().filter(|outcome| **outcome == Outcome::Pass).count();
    assert!(passed * 4 > outcomes.len() * 3, "only {passed} of {} checks pass", outcomes.len());
}
