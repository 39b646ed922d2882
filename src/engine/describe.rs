//! A request in one line, for reports. It leaves out trees, which only repeat their SQL, and temporary files.

use std::fmt::Display;

use itertools::Itertools;
use serde_json::Value as Json;

use super::{
    EngineOp, MatchedAction, NewDefault, NewValue, Request, TableAlteration, UnmatchedAction, WhenAction,
    WhenClause, WriteCondition, WriteRequest,
};
use crate::protocol::{DataType, Field, Schema};
use crate::suite::format::Query;

impl Request {
    /// The request in one line, for people.
    pub fn describe(&self) -> String {
        let mut line = RequestSummary::of(self.operation());
        match self {
            Self::Read(query)
            | Self::RowTracking(query)
            | Self::Cdf(query)
            | Self::Count(query)
            | Self::Snapshot(query) => line.add_query(query),
            Self::Txn { query, app_id } => {
                line.add_query(query);
                line.add("appId", app_id);
            }
            Self::Domains { query, domains } => {
                line.add_query(query);
                line.add("domains", list(domains));
            }
            Self::Write(write) => line.add_write(write),
            Self::Open | Self::Close => {}
        }
        line.0
    }
}

impl WriteRequest {
    /// The request in one line, for people.
    pub fn describe(&self) -> String {
        let mut line = RequestSummary::of(self.operation());
        line.add_write(self);
        line.0
    }
}

/// The operation's name, and then each field under its key in the adapter protocol.
struct RequestSummary(String);

impl RequestSummary {
    fn of(operation: EngineOp) -> Self {
        Self(operation.to_string())
    }

    fn add(&mut self, key: &str, value: impl Display) {
        self.0 += &format!(", {key}: {value}");
    }

    fn add_optional(&mut self, key: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.add(key, value);
        }
    }

    fn add_unless_empty(&mut self, key: &str, names: &[String]) {
        if !names.is_empty() {
            self.add(key, list(names));
        }
    }

    fn add_condition(&mut self, condition: Option<&WriteCondition>) {
        self.add_optional("predicate", condition.map(|condition| &condition.predicate));
    }

    fn add_query(&mut self, query: &Query) {
        self.add_optional("version", query.version);
        self.add_optional("timestamp", query.timestamp.as_ref());
        self.add_optional("startVersion", query.start_version);
        self.add_optional("endVersion", query.end_version);
        self.add_optional("startTimestamp", query.start_timestamp.as_ref());
        self.add_optional("endTimestamp", query.end_timestamp.as_ref());
        self.add_optional("predicate", query.predicate.as_ref());
        self.add_optional("columns", query.columns.as_ref().map(list));
    }

    fn add_write(&mut self, write: &WriteRequest) {
        match write {
            WriteRequest::Create { schema, partition_by, cluster_by, properties, features } => {
                self.add("schema", as_struct(schema));
                self.add_unless_empty("partitionBy", partition_by);
                if !cluster_by.is_empty() {
                    self.add("clusterBy", list_of_paths(cluster_by));
                }
                if !properties.is_empty() {
                    self.add("properties", object(properties));
                }
                self.add_unless_empty("features", features);
            }
            WriteRequest::Overwrite { schema, partition_by, condition, .. } => {
                self.add_optional("schema", schema.as_ref().map(as_struct));
                self.add_optional("partitionBy", partition_by.as_ref().map(list));
                self.add_condition(condition.as_ref());
            }
            WriteRequest::TxnAppend { app_id, app_version, input: _ } => {
                self.add("appId", app_id);
                self.add("appVersion", app_version);
            }
            WriteRequest::Delete { condition } => self.add_condition(Some(condition)),
            WriteRequest::Update { set, condition } => {
                let values = set.iter().map(|(column, value)| (column, object([("sql", &value.sql)])));
                self.add("set", object(values));
                self.add_condition(condition.as_ref());
            }
            WriteRequest::Merge { key, when_matched, when_not_matched, input: _ } => {
                let when_matched = match when_matched {
                    MatchedAction::Update => "update",
                    MatchedAction::Delete => "delete",
                    MatchedAction::Ignore => "ignore",
                };
                let when_not_matched = match when_not_matched {
                    UnmatchedAction::Insert => "insert",
                    UnmatchedAction::Ignore => "ignore",
                };
                self.add("key", list(key));
                self.add("whenMatched", when_matched);
                self.add("whenNotMatched", when_not_matched);
            }
            WriteRequest::Alter(alteration) => self.add_alteration(alteration),
            WriteRequest::UpdateFields { set, condition } => {
                self.add("set", describe_values(set));
                self.add_condition(condition.as_ref());
            }
            WriteRequest::MergeInto {
                on,
                when_matched,
                when_not_matched,
                when_not_matched_by_source,
                ..
            } => {
                self.add("on", &on.sql);
                self.add_clauses("whenMatched", when_matched);
                self.add_clauses("whenNotMatched", when_not_matched);
                self.add_clauses("whenNotMatchedBySource", when_not_matched_by_source);
            }
            WriteRequest::Optimize { condition, z_order_by, target_size } => {
                self.add_condition(condition.as_ref());
                if !z_order_by.is_empty() {
                    self.add("zOrderBy", list_of_paths(z_order_by));
                }
                self.add_optional("targetSize", *target_size);
            }
            WriteRequest::SetDomains { domains } => {
                let entries = domains.iter().map(|(name, value)| (name, value.as_deref().unwrap_or("null")));
                self.add("domains", object(entries));
            }
            WriteRequest::Restore { version } => self.add("version", version),
            WriteRequest::Append { .. }
            | WriteRequest::Truncate
            | WriteRequest::Checkpoint
            | WriteRequest::Checksum
            | WriteRequest::CleanLog
            | WriteRequest::Vacuum => {}
        }
        // The options of the other operations have values, which stand above.
        if !matches!(write, WriteRequest::Optimize { .. } | WriteRequest::Alter(_)) {
            for option in write.options() {
                self.add(option, true);
            }
        }
    }

    fn add_clauses(&mut self, key: &str, clauses: &[WhenClause]) {
        if !clauses.is_empty() {
            self.add(key, list(clauses.iter().map(describe_clause)));
        }
    }

    fn add_alteration(&mut self, alteration: &TableAlteration) {
        match alteration {
            TableAlteration::AddColumns { fields, parent } => {
                self.add("addColumns", list(fields.iter().map(describe_field)));
                self.add_unless_empty("parent", parent);
            }
            TableAlteration::DropColumns { paths } => self.add("dropColumns", list_of_paths(paths)),
            TableAlteration::RenameColumn { column } => {
                self.add("renameColumn", object([("path", &list(&column.path)), ("to", &column.to)]));
            }
            TableAlteration::ChangeType { column } => {
                let data_type = column.data_type.to_string();
                self.add("changeType", object([("path", list(&column.path)), ("type", data_type)]));
            }
            TableAlteration::Reorder { names } => self.add("reorder", list(names)),
            TableAlteration::MoveColumn { column } => {
                let after = column.after.iter().map(|other| ("after", other.clone()));
                self.add("moveColumn", object([("path", list(&column.path))].into_iter().chain(after)));
            }
            TableAlteration::DropNotNull { path } => self.add("dropNotNull", list(path)),
            TableAlteration::SetComment { column } => {
                self.add("setComment", object([("path", &list(&column.path)), ("comment", &column.comment)]));
            }
            TableAlteration::SetProperties { properties } => self.add("setProperties", object(properties)),
            TableAlteration::UnsetProperties { keys } => self.add("unsetProperties", list(keys)),
            TableAlteration::AddConstraint { constraint } => {
                let sql = &constraint.condition.sql;
                self.add("addConstraint", object([("sql", sql), ("name", &constraint.name)]));
            }
            TableAlteration::DropConstraint { name } => self.add("dropConstraint", name),
            TableAlteration::SetDefault { default } => self.add("setDefault", describe_default(default)),
            TableAlteration::ClusterBy { paths } => self.add("clusterBy", list_of_paths(paths)),
            TableAlteration::AddFeatures { names } => self.add("addFeatures", list(names)),
            TableAlteration::DropFeature { name } => self.add("dropFeature", name),
        }
    }
}

fn describe_clause(clause: &WhenClause) -> String {
    let mut text = match clause.action {
        WhenAction::Update => "update".to_owned(),
        WhenAction::Delete => "delete".to_owned(),
        WhenAction::Insert => "insert".to_owned(),
    };
    if !clause.set.is_empty() {
        text += &format!(" {}", describe_values(&clause.set));
    }
    if let Some(condition) = &clause.condition {
        text += &format!(" if {}", condition.sql);
    }
    text
}

fn describe_values(values: &[NewValue]) -> String {
    object(values.iter().map(|new| (new.path.join("."), &new.value.sql)))
}

fn describe_field(field: &Field) -> String {
    let metadata = field.metadata.iter().map(|(key, value)| (key, without_quotes(value)));
    object([
        ("name", field.name.clone()),
        ("type", field.data_type.to_string()),
        ("nullable", field.nullable.to_string()),
        ("metadata", object(metadata)),
    ])
}

fn describe_default(default: &NewDefault) -> String {
    match &default.value {
        Some(value) => object([("sql", &value.sql), ("column", &default.column)]),
        None => object([("column", &default.column)]),
    }
}

fn without_quotes(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn as_struct(schema: &Schema) -> DataType {
    DataType::Struct(schema.clone())
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().join(", "))
}

fn list_of_paths(paths: &[Vec<String>]) -> String {
    list(paths.iter().map(list))
}

fn object(entries: impl IntoIterator<Item = (impl Display, impl Display)>) -> String {
    let mut entries = entries.into_iter().map(|(key, value)| format!("{key}: {value}"));
    format!("{{{}}}", entries.join(", "))
}
