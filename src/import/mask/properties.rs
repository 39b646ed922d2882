//! Masks table properties.

use itertools::Itertools;

use super::TableMask;
use super::columns::NumberedVersion;
use super::rules::RuleKind;
use crate::import::history::HeldVersion;
use crate::model::define::{joined, split_list};
use crate::protocol::properties::KNOWN;
use crate::protocol::{Properties, keys};

/// The words that Delta's own properties take. A value is a setting if it has only these and short numbers.
const SETTING_WORDS: &str = "true false none name id classic v2 interval week weeks day days hour hours minute \
    minutes second seconds millisecond milliseconds serializable writeserializable snapshotisolation iceberg hudi \
    auto legacy uncompressed snappy gzip lzo brotli lz4 lz4_raw zstd";
const LONGEST_NUMBER: usize = 5;

impl TableMask {
    /// Delta's own settings stay. Any other property has its key and its value replaced.
    pub(super) fn properties(&mut self, numbered: NumberedVersion) -> Properties {
        let version = numbered.version;
        let mut masked = Properties::new();
        for (key, value) in &version.definition.metadata.configuration {
            if keys::MAINTAINED_PROPERTIES.contains(&key.as_str()) {
                continue;
            }
            if let Some(name) = key.strip_prefix(keys::CONSTRAINT_PREFIX) {
                let key = format!("{}{}", keys::CONSTRAINT_PREFIX, self.name(name));
                masked.extend(self.rule(value, RuleKind::Condition, None, numbered).map(|sql| (key, sql)));
            } else if key == keys::STATS_COLUMNS {
                masked.insert(key.clone(), self.column_list(value, version));
            } else if !key.strip_prefix("delta.").is_some_and(|name| KNOWN.contains(&name)) {
                masked.insert(self.labels.replace(key), self.labels.replace(value));
            } else if is_setting(value) || (key == keys::PROTECTED_BEFORE && value.parse::<u64>().is_ok()) {
                masked.insert(key.clone(), value.clone());
            } else {
                self.notes.of_table(format!("the property `{key}` is left out: its value may be free text"));
            }
        }
        masked
    }

    /// The paths of a list that lead to a field of the kept columns.
    fn column_list(&mut self, list: &str, version: &HeldVersion) -> String {
        let mut masked = Vec::new();
        for path in split_list(list) {
            let positions = version.schema().positions_of(&path).unwrap_or_default();
            let fields = version.schema().fields_along(&positions);
            if fields.len() == path.len() {
                masked.push(fields.iter().map(|field| self.name(&field.name)).collect::<Vec<_>>());
            }
        }
        masked.iter().map(|path| joined(path)).join(",")
    }
}

fn is_setting(value: &str) -> bool {
    let mut words = value.split([' ', ',', '.', '-']);
    words.all(|word| {
        let is_number = word.len() <= LONGEST_NUMBER && word.bytes().all(|byte| byte.is_ascii_digit());
        is_number || SETTING_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
    })
}
