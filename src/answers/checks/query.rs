//! Turns an entry of `reads` into the query that its check puts to a reader.

use crate::diagnostic::codes::spec as codes;
use crate::protocol::time;
use crate::spec::grammar::{Read, Time};
use crate::spec::{Mistake, Span};
use crate::suite::format::Query;

/// Makes the query as the spec spells it. It has no filter tree yet, since that needs the schema.
pub fn of_read(read: &Read) -> Result<Query, Mistake> {
    let choices = [
        read.version.as_ref().map(|version| version.span),
        read.timestamp.as_ref().map(|timestamp| timestamp.span),
        read.changes.as_ref().map(|changes| changes.span),
    ];
    if let Some(second) = choices.into_iter().flatten().nth(1) {
        return Err(conflict(second, "`version`, `timestamp` and `changes`"));
    }
    let mut query = Query {
        version: read.version.as_deref().copied(),
        timestamp: read.timestamp.as_deref().copied().map(time_text),
        predicate: read.r#where.as_ref().map(|sql| sql.0.trim().to_owned()),
        columns: read.columns.as_ref().map(|columns| columns.iter().map(|name| name.value.clone()).collect()),
        ..Query::default()
    };
    let Some(range) = &read.changes else { return Ok(query) };

    if range.from.is_some() && range.from_timestamp.is_some() {
        return Err(conflict(range.span, "`from` and `from_timestamp`"));
    }
    if range.to.is_some() && range.to_timestamp.is_some() {
        return Err(conflict(range.span, "`to` and `to_timestamp`"));
    }
    match range.from_timestamp {
        Some(start) => query.start_timestamp = Some(time_text(start)),
        None => query.start_version = Some(range.from.unwrap_or(0)),
    }
    query.end_version = range.to;
    query.end_timestamp = range.to_timestamp.map(time_text);
    Ok(query)
}

fn conflict(span: Span, keys: &str) -> Mistake {
    Mistake::new(codes::CONFLICTING_KEYS, span, format!("give only one of {keys}"))
}

fn time_text(Time(millis): Time) -> String {
    let micros = millis * 1000;
    time::format_timestamp(micros, "%Y-%m-%d %H:%M:%S%.3f")
}
