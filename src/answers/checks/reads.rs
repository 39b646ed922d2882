//! Plans one check for each entry of `reads`, with its filter, its projection and its `expect`.

use super::versions::{ExpectedRefusal, ResolvedRead};
use super::{CheckPlanner, query};
use crate::answers::expect::{self, ExpectSubject};
use crate::diagnostic::codes::spec as codes;
use crate::model::define::needs_property;
use crate::model::query::ModelAnswer;
use crate::model::rows::Formula;
use crate::model::{self, BuildError};
use crate::protocol::{Schema, keys};
use crate::spec::grammar::{Read, Sql};
use crate::spec::{At, Mistake, Mistakes, check_name, values};
use crate::suite::format::{Check, CheckKind, Level};

/// What `columns` calls row tracking's columns. In an answer that has them, they follow the table's own.
const TRACKING_COLUMNS: [&str; 2] = [keys::ROW_ID, keys::ROW_COMMIT_VERSION];

impl CheckPlanner<'_> {
    /// Adds the check of one entry of `reads`.
    pub(super) fn add_read(&mut self, read: &At<Read>, mistakes: &mut Mistakes) -> Result<(), BuildError> {
        check_name(&read.name, read.name.span)?;
        let kind = if read.changes.is_some() { CheckKind::Cdf } else { CheckKind::Read };
        let name = kind.check_name(&read.name);
        let mut check = self.new_check(kind, query::of_read(read)?);

        if let Some(expected) = &read.expect
            && let Some(code) = &expected.error
        {
            expect::check_only_an_error(expected)?;
            let reason = self.settle_refusal(read, code, &mut check)?;
            self.add_refusal(name, check, code, reason)?;
        } else if let Some(answer) = self.settle_answer(read, &mut check, mistakes)? {
            self.add(name, check, Some(answer), read.name.span)?;
        }
        Ok(())
    }

    /// Completes the check of a read that is expected to fail, and gives the reason why it does.
    fn settle_refusal(&self, read: &Read, code: &At<String>, check: &mut Check) -> Result<String, Mistake> {
        let (known_reason, level) = match self.unfiltered(read) {
            Err(refusal) => (Some(refusal.reason), refusal.level),
            Ok((resolved, _)) if resolved.may_refuse => {
                (Some("engines may refuse this read".to_owned()), Level::May)
            }
            Ok(_) => (None, Level::Must),
        };
        check.level = read.level.unwrap_or(check.level.max(level));
        // The read may name a version that does not exist, so its filter is bound to the latest schema.
        if let Some(sql) = &read.r#where
            && let Ok(condition) = Formula::predicate(sql, &self.change(self.latest()).definition.schema)
        {
            check.query.set_filter(&condition.expr);
        }
        self.confirm_refusal(known_reason, code)
    }

    /// Completes the check of a read that has rows, and gives those. They are `None` after a mistake in
    /// `columns`.
    fn settle_answer(
        &self,
        read: &Read,
        check: &mut Check,
        mistakes: &mut Mistakes,
    ) -> Result<Option<ModelAnswer>, BuildError> {
        let (resolved, mut answer) = self.unfiltered(read).map_err(|refusal| no_answer(read, &refusal))?;
        let version = *resolved.versions.end();
        let mut own_columns = answer.schema.clone();
        if let Some(column) = tracking_column(read) {
            self.check_row_tracking(column, check.kind, version)?;
            own_columns.fields.truncate(own_columns.fields.len() - TRACKING_COLUMNS.len());
        }
        if answer.len() > u32::MAX.into() {
            let message = format!("the answer is past the limit of {} rows", u32::MAX);
            return Err(Mistake::new(codes::LIMIT, read.name.span, message).into());
        }

        // The columns are looked up before the filter is bound, so that mistakes in both are reported.
        let projection = read.columns.as_ref().map(|names| {
            values::column_indexes("columns", names, |name| column_position(name, &own_columns), mistakes)
        });
        check.level = resolved.level;
        let mut condition = None;
        if let Some(sql) = &read.r#where {
            let (rows, bound) = self.filter(&answer, version, sql, &own_columns, check)?;
            answer = rows;
            condition = Some(bound);
        }
        let mut returned = None;
        if let Some(positions) = &projection {
            let Some(positions) = positions else { return Ok(None) };
            // The check spells each name as the schema does, in whatever case the spec has it.
            let names: Vec<&str> = own_columns.names().chain(TRACKING_COLUMNS).collect();
            check.query.columns =
                Some(positions.iter().map(|position| names[*position].to_owned()).collect());
            answer = answer.projected(positions);
            returned = Some(positions.as_slice());
        }
        let files = if read.changes.is_some() {
            self.files_of_feed(*resolved.versions.start(), version)
        } else {
            self.files_at(version)
        };
        check.expected = Some(self.expected_rows(check, &answer, files.len()));
        let level_of_files = self.level_of_files(&files, version, returned, condition.as_ref());
        check.level = read.level.unwrap_or(check.level.max(level_of_files));
        check.support = read.support.unwrap_or(resolved.support);
        check.may_refuse = read.may_refuse.unwrap_or(check.may_refuse || resolved.may_refuse);

        if let Some(expected) = &read.expect {
            let changes = self.changes_up_to(version);
            let subject = ExpectSubject { answer: &answer, changes, log: self.log, is_sound: self.is_sound };
            expect::check(expected, &subject, mistakes)?;
        }
        Ok(Some(answer))
    }

    fn check_row_tracking(&self, column: &At<String>, kind: CheckKind, version: u64) -> Result<(), Mistake> {
        if kind != CheckKind::Cdf && self.change(version).definition.enables(keys::ENABLE_ROW_TRACKING) {
            return Ok(());
        }
        let subject = format!("`{}`, which the change feed never has,", column.value);
        Err(needs_property(&subject, keys::ENABLE_ROW_TRACKING, "true", column.span))
    }

    /// Finds the versions that a read is of, and their rows before any filter or projection.
    fn unfiltered(&self, read: &Read) -> Result<(ResolvedRead, ModelAnswer), ExpectedRefusal> {
        let Some(range) = &read.changes else {
            let time = read.timestamp.as_ref().map(|time| time.0);
            let resolved = self.resolve_version(read.version.as_deref().copied(), time)?;
            let changes = self.changes_up_to(*resolved.versions.end());
            return Ok((resolved, model::query::table(changes, tracking_column(read).is_some())));
        };
        let resolved = self.resolve_feed(range)?;
        match model::query::feed(self.changes_up_to(*resolved.versions.end()), *resolved.versions.start()) {
            Some(answer) => Ok((resolved, answer)),
            None => {
                Err(ExpectedRefusal::should("the schema changes in a way that earlier rows cannot follow"))
            }
        }
    }

    /// Filters the rows of a version, and gives the check the filter's tree and its skippable files. If SQL
    /// dialects differ on the answer, the check's level becomes `may`. The bound condition comes back with the rows.
    pub(super) fn filter(
        &self,
        answer: &ModelAnswer,
        version: u64,
        sql: &At<Sql>,
        schema: &Schema,
        check: &mut Check,
    ) -> Result<(ModelAnswer, Formula), BuildError> {
        let condition = Formula::predicate(sql, schema)?;
        self.change(self.latest()).definition.check_reads_no_char(&condition.expr, schema, sql.span)?;
        check.query.set_filter(&condition.expr);
        // After a mistake in the spec, the rows are not the table's and are not worth filtering.
        if !self.is_sound {
            return Ok((answer.clone(), condition));
        }
        let (matches, depends_on_dialect) = answer.matches(&condition)?;
        if depends_on_dialect {
            check.level = Level::May;
        }
        if check.kind == CheckKind::Read {
            check.skippable_files = self.skippable_files(version, &condition.expr, answer, &matches)?;
        }
        Ok((answer.masked(matches), condition))
    }
}

fn no_answer(read: &Read, refusal: &ExpectedRefusal) -> Mistake {
    Mistake::new(codes::UNREADABLE, read.name.span, format!("this read has no answer: {}", refusal.reason))
        .help("if it must fail, add `expect: {error: CODE}`")
}

/// Finds the first of row tracking's columns that the read asks for.
fn tracking_column(read: &Read) -> Option<&At<String>> {
    read.columns.as_ref()?.iter().find(|name| TRACKING_COLUMNS.contains(&name.as_str()))
}

/// Finds the position of a column in the schema, which row tracking's columns follow.
fn column_position(name: &At<String>, schema: &Schema) -> Result<usize, Mistake> {
    match TRACKING_COLUMNS.iter().position(|tracking| *tracking == name.value) {
        Some(position) => Ok(schema.fields.len() + position),
        None => values::column_index(schema, name, name.span),
    }
}
