//! Table properties are written as given, but one that the protocol defines must have a value it allows.

use super::DraftDefinition;
use super::protocol::{MIN_READER_VERSION, MIN_WRITER_VERSION, Requests};
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::suggest;
use crate::protocol::properties::check_value;
use crate::protocol::{features, keys, time};
use crate::spec::{At, Mistake};

/// A spec can never set these properties.
const SET_BY_WRITER: [&str; 3] =
    [keys::MAPPING_MAX_ID, keys::ICT_ENABLEMENT_VERSION, keys::ICT_ENABLEMENT_TIMESTAMP];
/// A spec can set these properties only while the table lacks them.
const FIXED_ONCE_SET: [&str; 2] = [keys::ROW_ID_COLUMN, keys::ROW_COMMIT_VERSION_COLUMN];
/// The codecs that the builder can write. The protocol allows others too.
const CODECS: [&str; 7] = ["uncompressed", "none", "snappy", "gzip", "lz4", "lz4_raw", "zstd"];

/// Checks the value of a property. The builder has its own limits for those that it must act on.
fn check_buildable_value(key: &At<String>, value: &At<String>) -> Result<(), Mistake> {
    match key.as_str() {
        keys::COMPRESSION_CODEC if !CODECS.iter().any(|codec| codec.eq_ignore_ascii_case(value)) => {
            Err(bad_value(key, value, &format!("one of {}", CODECS.join(", "))))
        }
        keys::TOMBSTONE_RETENTION if time::parse_interval(value).is_none() => {
            Err(bad_value(key, value, "a length of time such as `interval 7 days`"))
        }
        // Specs of format version 1 may have retentions that Spark would not read. `validate` reports those.
        keys::TOMBSTONE_RETENTION | keys::TXN_RETENTION => Ok(()),
        _ => check_value(key, value).map_err(|error| bad_value(key, value, error.expected)),
    }
}

fn bad_value(key: &At<String>, value: &At<String>, expected: &str) -> Mistake {
    Mistake::new(codes::BAD_PROPERTY, value.span, format!("`{}` cannot be `{}`", key.value, value.value))
        .help(format!("expected {expected}"))
}

fn parse_version(key: &At<String>, value: &At<String>, highest: i32) -> Result<i32, Mistake> {
    match value.parse() {
        Ok(version) if (1..=highest).contains(&version) => Ok(version),
        _ => Err(bad_value(key, value, &format!("a whole number from 1 to {highest}"))),
    }
}

impl DraftDefinition {
    fn check_changeable(&self, key: &At<String>) -> Result<(), Mistake> {
        let name = key.as_str();
        let is_fixed = FIXED_ONCE_SET.contains(&name) && self.properties.contains_key(name);
        if is_fixed || SET_BY_WRITER.contains(&name) {
            let message = format!("`{name}` is the writer's to maintain");
            return Err(Mistake::new(codes::BAD_PROPERTY, key.span, message).help("leave it out"));
        }
        Ok(())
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
                requests.reader_property = Some(parse_version(key, value, features::LISTING_READER)?)
            }
            MIN_WRITER_VERSION => {
                requests.writer_property = Some(parse_version(key, value, features::LISTING_WRITER)?)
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
        check_buildable_value(key, value)?;
        self.properties.insert(key.value.clone(), value.value.clone());
        Ok(())
    }

    /// Removes a property that the table has.
    pub fn unset_property(&mut self, key: &At<String>) -> Result<(), Mistake> {
        self.check_changeable(key)?;
        if self.properties.remove(key.as_str()).is_none() {
            let message = format!("the table has no property `{}`", key.value);
            let help = suggest(key, self.properties.keys().map(String::as_str));
            return Err(Mistake::new(codes::BAD_PROPERTY, key.span, message).help(help));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_accepted(key: &str, value: &str) -> bool {
        let [key, value] = [key, value].map(|text| At::nowhere(text.to_owned()));
        DraftDefinition::default().set_property(&key, &value).is_ok()
    }

    #[test]
    fn the_builder_refuses_what_it_cannot_act_on() {
        for (key, value) in [(keys::COMPRESSION_CODEC, "brotli"), (keys::TOMBSTONE_RETENTION, "1.5 seconds")]
        {
            assert_eq!(check_value(key, value), Ok(()));
            assert!(!is_accepted(key, value), "{key}");
        }
    }

    #[test]
    fn retentions_that_format_version_1_allows_are_accepted() {
        for (key, value) in [(keys::TXN_RETENTION, "7"), (keys::TOMBSTONE_RETENTION, "interval7 days")] {
            assert!(check_value(key, value).is_err());
            assert!(is_accepted(key, value), "{key}");
        }
    }
}
