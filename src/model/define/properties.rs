//! Table properties are written as given, but one that the protocol defines must have a value it allows.

use super::DraftDefinition;
use super::protocol::{MIN_READER_VERSION, MIN_WRITER_VERSION, Requests};
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{features, keys, time};
use crate::spec::{At, Mistake};

const MAINTAINED: [&str; 3] =
    [keys::MAPPING_MAX_ID, keys::ICT_ENABLEMENT_VERSION, keys::ICT_ENABLEMENT_TIMESTAMP];
const FIXED_ONCE_SET: [&str; 2] = [keys::ROW_ID_COLUMN, keys::ROW_COMMIT_VERSION_COLUMN];
const OTHER_FLAGS: [&str; 3] =
    [keys::CHECKPOINT_STATS_AS_JSON, keys::CHECKPOINT_STATS_AS_STRUCT, keys::ROW_TRACKING_SUSPENDED];
const CODECS: [&str; 7] = ["uncompressed", "none", "snappy", "gzip", "lz4", "lz4_raw", "zstd"];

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

fn bad_value(key: &At<String>, value: &At<String>, expected: &str) -> Mistake {
    Mistake::new(codes::BAD_PROPERTY, value.span, format!("`{}` cannot be `{}`", key.value, value.value))
        .help(format!("expected {expected}"))
}

fn version(key: &At<String>, value: &At<String>, highest: i32) -> Result<i32, Mistake> {
    match value.parse() {
        Ok(version) if (1..=highest).contains(&version) => Ok(version),
        _ => Err(bad_value(key, value, &format!("a whole number from 1 to {highest}"))),
    }
}

impl DraftDefinition {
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

    /// Sets a property, unless it is one of the two that only ask for protocol versions.
    pub fn set_or_request(
        &mut self,
        key: &At<String>,
        value: &At<String>,
        requests: &mut Requests,
    ) -> Result<(), Mistake> {
        match key.as_str() {
            MIN_READER_VERSION => {
                requests.reader_property = Some(version(key, value, features::LISTING_READER)?)
            }
            MIN_WRITER_VERSION => {
                requests.writer_property = Some(version(key, value, features::LISTING_WRITER)?)
            }
            _ => self.set_property(key, value)?,
        }
        Ok(())
    }

    /// Puts a property in the table's metadata.
    pub fn set_property(&mut self, key: &At<String>, value: &At<String>) -> Result<(), Mistake> {
        self.check_changeable(key)?;
        if [MIN_READER_VERSION, MIN_WRITER_VERSION].contains(&key.as_str()) {
            let message = format!("`{}` belongs to the protocol, and is not kept as a property", key.value);
            return Err(Mistake::new(codes::BAD_PROPERTY, key.span, message));
        }
        if let Some(expected) = expected(key, value) {
            return Err(bad_value(key, value, &expected));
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
