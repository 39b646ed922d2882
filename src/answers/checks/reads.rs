//! `reads`: one check each, with its filter, projection and `expect`.

use super::Planner;
use super::versions::{Refusal, Resolved};
use crate::answers::expect::{self, ExpectSubject};
use crate::diagnostic::codes::spec as codes;
use crate::model::BuildError;
use crate::model::define::needs_property;
use crate::model::query::{self, ModelAnswer};
use crate::model::rows::Formula;
use crate::protocol::{Schema, keys, time};
use crate::spec::grammar::{Read, Sql, Time};
use crate::spec::{At, Mistake, Mistakes, check_name, values};
use crate::suite::format::{Check, CheckKind, Level, Query};

const TRACKING_COLUMNS: [&str; 2] = [keys::ROW_ID, keys::ROW_COMMIT_VERSION];

fn text_of(time: Time) -> String {
    time::format_timestamp(time.0 * 1000, "%Y-%m-%d %H:%M:%S%.3f")
}

fn query_of(read: &Read) -> Result<Query, Mistake> {
    let conflict = |span, keys: &str| {
        Err(Mistake::new(codes::CONFLICTING_KEYS, span, format!("give only one of {keys}")))
    };
    let spans = [
        read.version.as_ref().map(|at| at.span),
        read.timestamp.as_ref().map(|at| at.span),
        read.changes.as_ref().map(|at| at.span),
    ];
    if let Some(second) = spans.into_iter().flatten().nth(1) {
        return conflict(second, "`version`, `timestamp` and `changes`");
    }
    let query = Query {
        version: read.version.as_deref().copied(),
        timestamp: read.timestamp.as_deref().copied().map(text_of),
        predicate: read.r#where.as_ref().map(|sql| sql.0.trim().to_owned()),
        columns: read.columns.as_ref().map(|columns| columns.iter().map(|name| name.value.clone()).collect()),
        ..Query::default()
    };
    match &read.changes {
        None => Ok(query),
        Some(range) if range.from.is_some() && range.from_timestamp.is_some() => {
            conflict(range.span, "`from` and `from_timestamp`")
        }
        Some(range) if range.to.is_some() && range.to_timestamp.is_some() => {
            conflict(range.span, "`to` and `to_timestamp`")
        }
        Some(range) => Ok(Query {
            start_version: range.from.or(range.from_timestamp.is_none().then_some(0)),
            end_version: range.to,
            start_timestamp: range.from_timestamp.map(text_of),
            end_timestamp: range.to_timestamp.map(text_of),
            ..query
        }),
    }
}

impl Planner<'_> {
    pub(super) fn read(&mut self, read: &At<Read>, mistakes: &mut Mistakes) -> Result<(), BuildError> {
        check_name(&read.name, read.name.span)?;
        let (kind, name) = match read.changes {
            Some(_) => (CheckKind::Cdf, format!("{}_cdf", read.name.value)),
            None => (CheckKind::Read, format!("read_{}", read.name.value)),
        };
        let mut check = self.check(kind, query_of(read)?);
        let tracking = read
            .columns
            .iter()
            .flat_map(|columns| columns.iter())
            .find(|name| TRACKING_COLUMNS.contains(&name.as_str()));
        let resolved = self.unfiltered(read, tracking.is_some());

        if let Some(code) = read.expect.as_ref().and_then(|expected| expected.error.as_ref()) {
            let (reason, level) = match resolved {
                Err((reason, level)) => (Some(reason), level),
                Ok((Resolved { may_refuse: true, .. }, _)) => {
                    (Some("engines may refuse this read".to_owned()), Level::May)
                }
                Ok(_) => (None, Level::Must),
            };
            let schema = self.changes[self.latest() as usize].definition.schema.clone();
            check.query.filter = read
                .r#where
                .as_ref()
                .and_then(|sql| Formula::predicate(sql, &schema).ok())
                .map(|condition| condition.expr.to_filter());
            check.level = read.level.unwrap_or(check.level.max(level));
            read.expect.iter().try_for_each(expect::check_only_an_error)?;
            return Ok(self.add_refusal(name, check, code, self.confirm_refusal(reason, code)?)?);
        }
        let unanswerable = |(reason, _)| {
            Mistake::new(codes::UNREADABLE, read.name.span, format!("this read has no answer: {reason}"))
                .help("if it must fail, add `expect: {error: CODE}`")
        };
        let (resolved, mut answer) = resolved.map_err(unanswerable)?;
        let changes = self.up_to(*resolved.versions.end());
        if let Some(column) = tracking.filter(|_| {
            kind == CheckKind::Cdf
                || !changes[changes.len() - 1].definition.enables(keys::ENABLE_ROW_TRACKING)
        }) {
            return Err(needs_property(
                &format!("`{}`, which the change feed never has,", column.value),
                keys::ENABLE_ROW_TRACKING,
                "true",
                column.span,
            )
            .into());
        }
        if answer.len() > u32::MAX.into() {
            return Err(Mistake::new(
                codes::LIMIT,
                read.name.span,
                format!("the answer is past the limit of {} rows", u32::MAX),
            )
            .into());
        }

        let own_columns = Schema::new(
            answer.schema.fields[..answer.schema.fields.len() - 2 * usize::from(tracking.is_some())].to_vec(),
        );
        let columns = read.columns.as_ref().map(|names| projection(names, &own_columns, mistakes));
        check.level = resolved.level;
        if let Some(sql) = &read.r#where {
            answer = self.filter(&answer, sql, &own_columns, &mut check)?;
        }
        if let Some(columns) = columns {
            let Some(columns) = columns else { return Ok(()) };
            let name_of = |column: &usize| {
                own_columns.names().chain(TRACKING_COLUMNS).nth(*column).unwrap_or_default().to_owned()
            };
            check.query.columns = Some(columns.iter().map(name_of).collect());
            answer = answer.projected(&columns);
        }
        check.level = read.level.unwrap_or(check.level);
        check.may_refuse = read.may_refuse.unwrap_or(check.may_refuse || resolved.may_refuse);
        if let Some(expected) = &read.expect {
            expect::check(
                expected,
                &ExpectSubject { answer: &answer, changes, log: self.log, is_sound: self.log.is_some() },
                mistakes,
            )?;
        }
        Ok(self.add(name, check, Some(answer), read.name.span)?)
    }

    fn unfiltered(&self, read: &Read, tracking: bool) -> Result<(Resolved, ModelAnswer), Refusal> {
        let Some(range) = &read.changes else {
            let resolved = self.resolve_version(
                read.version.as_deref().copied(),
                read.timestamp.as_ref().map(|time| time.0),
            )?;
            let answer = query::table(self.up_to(*resolved.versions.end()), tracking);
            return Ok((resolved, answer));
        };
        let resolved = self.resolve_changes(range)?;
        let answer = query::feed(self.up_to(*resolved.versions.end()), *resolved.versions.start());
        Ok((
            resolved,
            answer.ok_or((
                "the schema changes in a way that earlier rows cannot follow".to_owned(),
                Level::Should,
            ))?,
        ))
    }

    /// Filters the rows, and notes in the check the filter's tree and whether its answer is open.
    pub(super) fn filter(
        &self,
        answer: &ModelAnswer,
        sql: &At<Sql>,
        schema: &Schema,
        check: &mut Check,
    ) -> Result<ModelAnswer, BuildError> {
        let condition = Formula::predicate(sql, schema)?;
        check.query.filter = Some(condition.expr.to_filter());
        if self.log.is_none() {
            return Ok(answer.clone());
        }
        let (filtered, depends_on_dialect) = answer.filtered(&condition)?;
        if depends_on_dialect {
            check.level = Level::May;
        }
        Ok(filtered)
    }
}

/// Positions in the schema, which row tracking's two columns follow. `None` after a mistake.
fn projection(names: &At<Vec<At<String>>>, schema: &Schema, mistakes: &mut Mistakes) -> Option<Vec<usize>> {
    let before = mistakes.count();
    if names.is_empty() {
        mistakes.add(Mistake::new(codes::WRONG_KIND, names.span, "`columns` names no column"));
    }
    let mut columns = Vec::new();
    for name in names.iter() {
        let tracked = TRACKING_COLUMNS
            .iter()
            .position(|known| *known == name.value)
            .map(|position| schema.fields.len() + position);
        match tracked.or_else(|| mistakes.keep(values::column_index(schema, name, name.span))) {
            Some(column) if columns.contains(&column) => mistakes.add(Mistake::new(
                codes::DUPLICATE_COLUMN,
                name.span,
                format!("`{}` is asked for twice", name.value),
            )),
            column => columns.extend(column),
        }
    }
    (mistakes.count() == before).then_some(columns)
}
