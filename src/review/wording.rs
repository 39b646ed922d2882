//! Short text for the parts of a table and of a check, and for how two of them differ.

use std::collections::BTreeSet;

use crate::protocol::features::Protocol;
use crate::protocol::schema::quote_name;
use crate::protocol::{Field, Properties, Schema};
use crate::suite::format::{Check, CheckKind, Level};

pub fn joined<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.as_ref().to_owned()).collect::<Vec<_>>().join(", ")
}

/// The first few, and how many more there are.
pub fn first_of<T: AsRef<str>>(items: &[T], most: usize) -> String {
    let rest = items.len().saturating_sub(most);
    joined(items.iter().take(most)) + &if rest > 0 { format!(" and {rest} more") } else { String::new() }
}

pub fn protocol(protocol: &Protocol) -> String {
    let side = |name: &str, version: i32, features: &Option<Vec<String>>| match features {
        Some(features) => format!("{name} {version} [{}]", joined(features)),
        None => format!("{name} {version}"),
    };
    let reader = side("reader", protocol.min_reader_version, &protocol.reader_features);
    format!("{reader}, {}", side("writer", protocol.min_writer_version, &protocol.writer_features))
}

pub fn type_of(field: &Field) -> String {
    format!("{}{}", field.data_type, if field.nullable { "" } else { " not null" })
}

/// A column's metadata, and that of the fields inside it.
pub fn metadata_of(column: &Field) -> String {
    let inner = column.data_type.structs().into_iter().flat_map(Schema::all_fields);
    let owned = std::iter::once((String::new(), column))
        .chain(inner.map(|field| (format!("{}/", field.name), field)));
    joined(owned.flat_map(|(owner, field)| {
        field
            .metadata
            .iter()
            .map(move |(key, value)| format!("{owner}{}={value}", key.trim_start_matches("delta.")))
    }))
}

pub fn properties(properties: &Properties) -> Vec<String> {
    properties.iter().map(|(key, value)| format!("{key}={value}")).collect()
}

/// What came and went, or nothing if the lists are equal.
pub fn list_change(old: &[String], new: &[String]) -> String {
    let only_in = |these: &[String], others: &[String], sign: char| {
        let others: BTreeSet<&String> = others.iter().collect();
        these
            .iter()
            .filter(|item| !others.contains(item))
            .map(|item| format!("{sign}{item}"))
            .collect::<Vec<_>>()
    };
    match joined([only_in(old, new, '-'), only_in(new, old, '+')].concat()) {
        same_items if same_items.is_empty() && old != new => format!("in another order: {}", joined(new)),
        change => change,
    }
}

/// `old → new`, or nothing if they are equal.
pub fn change(old: &str, new: &str) -> String {
    let shown = |text: &str| if text.is_empty() { "none".to_owned() } else { text.to_owned() };
    if old == new { String::new() } else { format!("{} → {}", shown(old), shown(new)) }
}

/// Columns by name and type; their metadata only where nothing else tells the schemas apart.
pub fn schema_change(old: &Schema, new: &Schema) -> String {
    let change = |describe: fn(&Field) -> String| {
        let [old, new] = [old, new].map(|schema| {
            schema
                .fields
                .iter()
                .map(|field| format!("{} {}", quote_name(&field.name), describe(field)))
                .collect::<Vec<_>>()
        });
        list_change(&old, &new)
    };
    Some(change(type_of))
        .filter(|change| !change.is_empty())
        .unwrap_or_else(|| change(|field| format!("({})", metadata_of(field))))
}

/// What a check asks, and how firmly.
pub fn question(check: &Check) -> String {
    let query = &check.query;
    let point = |version: Option<u64>, time: &Option<String>, otherwise: &str| {
        version.map(|version| format!("version {version}")).or(time.clone()).unwrap_or(otherwise.to_owned())
    };
    let at = point(query.version, &query.timestamp, "the latest version");
    let mut text = match check.kind {
        CheckKind::Read => format!("the rows at {at}"),
        CheckKind::Snapshot => format!("the protocol and metadata at {at}"),
        CheckKind::Cdf => format!(
            "the changes from {} to {}",
            point(query.start_version, &query.start_timestamp, "version 0"),
            point(query.end_version, &query.end_timestamp, "the latest version")
        ),
    };
    text.extend(query.predicate.as_ref().map(|sql| format!(" where {sql}")));
    text.extend(query.columns.as_ref().map(|columns| format!(", columns {}", joined(columns))));
    text += match check.level {
        Level::Must => "",
        Level::Should => " (should)",
        Level::May => " (may)",
    };
    text + if check.may_refuse { " (may refuse)" } else { "" }
}

/// The transactions and domains that a snapshot check expects.
pub fn records(check: &Check) -> Vec<String> {
    let transactions = check.transactions.iter().map(|(app, version)| format!("txn {app}={version}"));
    let domains = check.domains.iter().map(|(name, configuration)| match configuration {
        Some(configuration) => format!("domain {name}={configuration}"),
        None => format!("domain {name} removed"),
    });
    transactions.chain(domains).collect()
}
