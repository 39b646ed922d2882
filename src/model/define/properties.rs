//! Table properties are written as given, but one that the protocol defines must have a value it allows.

use super::Draft;
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{features, keys, time};
use crate::spec::{At, Mistake};

const MAINTAINED: [&str; 3] =
    [keys::MAPPING_MAX_ID, keys::ICT_ENABLEMENT_VERSION, keys::ICT_ENABLEMENT_TIMESTAMP];
const FIXED_ONCE_SET: [&str; 2] = [keys::ROW_ID_COLUMN, keys::ROW_COMMIT_VERSION_COLUMN];
const OTHER_FLAGS: [&str; 3] =
    [keys::CHECKPOINT_STATS_AS_JSON, keys::CHECKPOINT_STATS_AS_STRUCT, keys::ROW_TRACKING_SUSPENDED];
const CODECS: [&str; 7] = ["uncompressed", "none", "snappy", "gzip", "lz4", "lz4_raw", "zstd"];
const WITH_VALUES: [&str; 8] = [
    keys::MAPPING_MODE,
    keys::CHECKPOINT_POLICY,
    keys::COMPRESSION_CODEC,
    keys::CHECKPOINT_INTERVAL,
    keys::INDEXED_COLUMNS,
    keys::TOMBSTONE_RETENTION,
    keys::PARQUET_FORMAT_VERSION,
    keys::STATS_COLUMNS,
];

fn flags() -> impl Iterator<Item = &'static str> {
    features::ALL.iter().filter_map(|feature| feature.property).chain(OTHER_FLAGS)
}

/// What the value should have been, if it is wrong.
fn expected(key: &str, value: &str) -> Option<String> {
    let one_of = |words: &[&str]| {
        (!words.iter().any(|word| word.eq_ignore_ascii_case(value)))
            .then(|| format!("one of {}", words.join(", ")))
    };
    let at_least = |least: i32| {
        value
            .parse::<i32>()
            .ok()
            .is_none_or(|number| number < least)
            .then(|| format!("a whole number, {least} or more"))
    };
    match key {
        keys::MAPPING_MODE => one_of(&["none", "name", "id"]),
        keys::CHECKPOINT_POLICY => one_of(&["classic", "v2"]),
        keys::COMPRESSION_CODEC => one_of(&CODECS),
        keys::CHECKPOINT_INTERVAL => at_least(1),
        keys::INDEXED_COLUMNS => at_least(-1),
        keys::TOMBSTONE_RETENTION => time::parse_interval(value)
            .is_none()
            .then(|| "a length of time such as `interval 7 days`".to_owned()),
        keys::PARQUET_FORMAT_VERSION => {
            let numbers: Option<Vec<u32>> = value.split('.').map(|number| number.parse().ok()).collect();
            (!matches!(numbers.as_deref(), Some([1, 0, 0] | [2, _, _])))
                .then(|| "1.0.0, or a version such as 2.12.0".to_owned())
        }
        _ if flags().any(|flag| flag == key) => one_of(&["true", "false"]),
        _ => None,
    }
}

impl Draft {
    fn check_changeable(&self, key: &At<String>) -> Result<(), Mistake> {
        let fixed = MAINTAINED.contains(&key.as_str())
            || (FIXED_ONCE_SET.contains(&key.as_str()) && self.properties.contains_key(key.as_str()));
        if fixed {
            Err(Mistake::new(
                codes::BAD_PROPERTY,
                key.span,
                format!("`{}` is the writer's to maintain", key.value),
            )
            .help("leave it out"))
        } else {
            Ok(())
        }
    }

    pub fn set_property(&mut self, key: &At<String>, value: &At<String>) -> Result<(), Mistake> {
        self.check_changeable(key)?;
        // A slip in one of these would leave a table that silently lacks the feature it is meant to test.
        let is_slip = |known: &&str| {
            key.starts_with("delta.")
                && strsim::damerau_levenshtein(&known.to_lowercase(), &key.to_lowercase()) <= 1
        };
        let known = || flags().chain(WITH_VALUES);
        if let Some(meant) = known()
            .filter(|_| key.len() < 100 && known().all(|known| known != key.value) && !key.ends_with("V3"))
            .find(is_slip)
        {
            return Err(Mistake::new(
                codes::BAD_PROPERTY,
                key.span,
                format!("unknown property `{}`", key.value),
            )
            .help(format!("did you mean `{meant}`?")));
        }
        if let Some(expected) = expected(key, value) {
            return Err(Mistake::new(
                codes::BAD_PROPERTY,
                value.span,
                format!("`{}` cannot be `{}`", key.value, value.value),
            )
            .help(format!("expected {expected}")));
        }
        self.properties.insert(key.value.clone(), value.value.clone());
        Ok(())
    }

    pub fn unset_property(&mut self, key: &At<String>) -> Result<(), Mistake> {
        self.check_changeable(key)?;
        match self.properties.remove(key.as_str()) {
            Some(_) => Ok(()),
            None => Err(Mistake::new(
                codes::BAD_PROPERTY,
                key.span,
                format!("the table has no property `{}`", key.value),
            )
            .help(crate::diagnostic::suggest(key, self.properties.keys().map(String::as_str)))),
        }
    }
}
