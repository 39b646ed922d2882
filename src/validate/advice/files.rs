//! Advice on the faults that the latest version has in its data files and its definition.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashSet;

use super::scope::RewriteScope;
use super::scripts::{ASIDE_FOLDER, COPY_ENDING, RemedyScript, is_inside};
use super::{Advice, Adviser, Remedy, RemedyAction, unless_refused};
use crate::diagnostic::codes::{data, features, files, metadata};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::error::Result;
use crate::protocol::actions::Add;
use crate::protocol::features::MappingMode;
use crate::protocol::keys;
use crate::reader::Snapshot;
use crate::text::{count, size};
use crate::validate::data::{Obstacle, SqlOwner};
use crate::validate::impact::{FaultyLiveFile, HARMFUL_CHANGES, Readability, blamed_data_file, commit_of};

/// The faults that go when the same rows are written again.
const MENDED_BY_REWRITE: [Code; 8] = [
    files::STATS,
    data::FOOTER,
    data::WRONG_COUNT,
    data::WRONG_BOUND,
    data::WRONG_NULL_COUNT,
    data::NOT_TIGHT,
    data::CUT_MAXIMUM,
    data::NAN_LEFT_OUT,
];

/// The faults that leave every row readable, and that are in what a copy of the rows does not take along.
const MENDED_BY_COPY: [Code; 9] = [
    metadata::MAX_COLUMN_ID,
    features::ROW_TRACKING,
    features::BAD_CLUSTERING,
    features::ICEBERG,
    features::PARTITION_NOT_IN_FILE,
    data::BROKEN_CONSTRAINT,
    data::WRONG_GENERATED,
    data::WRONG_IDENTITY,
    data::BAD_SQL,
];

/// The faults for which an `add` can be read by no engine, so that none can take its file out of the table.
const OF_MALFORMED_ADDS: [Code; 3] = [files::BAD_PATH, files::PARTITIONS, files::BAD_DESCRIPTOR];

impl Adviser<'_> {
    /// The advice on each kind of fault that the latest version has.
    pub(super) fn about_latest(&self) -> Result<Vec<Advice>> {
        let mut left = self.current.clone();
        let mut advice = Vec::new();
        if let Some(latest) = &self.found.latest {
            advice.extend(self.about_unreadable_files(latest, &mut left)?);
            advice.extend(self.about_harmful_change(&mut left)?);
            advice.extend(self.about_statistics(latest, &mut left));
            advice.extend(self.about_constraints(latest, &mut left));
        }
        // One copy ends them all.
        let copy =
            self.copy_table().filter(|_| left.iter().all(|fault| fault.code.is_under_any(&MENDED_BY_COPY)));
        let codes: BTreeSet<Code> = left.iter().map(|fault| fault.code).collect();
        for code in codes {
            let problem = format!("The table breaks rule {code}: {} {}", code.rule, code.why);
            let cost =
                "dat has no command for this. If a writer made the fault, that writer needs the fix too.";
            let mut options = vec![Remedy::new(RemedyAction::ByHand, code.mend, cost)];
            options.extend(copy.clone());
            advice.push(Advice { problem, codes: BTreeSet::from([code]), options });
        }
        Ok(advice)
    }

    fn copy_table(&self) -> Option<Remedy> {
        let latest = self.found.latest.as_ref()?;
        if self.found.readability == Readability::No {
            return None;
        }
        let bytes = total_size(latest.files.iter());
        let summary = format!(
            "Copy the rows into a new table whose path ends in `{COPY_ENDING}`, and use that from now on."
        );
        let cost = format!(
            "No rows are lost, and this table stays as it is. It writes {}. The copy has no history, and lacks the \
             properties, constraints, generated columns and row ids.",
            size(bytes)
        );
        let remedy =
            Remedy { bytes_rewritten: Some(bytes), ..Remedy::new(RemedyAction::CopyTable, summary, cost) };
        Some(self.with_script(remedy, self.scripts.copy_table()))
    }

    /// `None` unless each file has been read in full, and agrees with all that the log says of it but its size.
    fn correct_sizes(&self, latest: &Snapshot, unreadable: &[&FaultyLiveFile]) -> Result<Option<Remedy>> {
        let mut files = Vec::new();
        let mut is_plain = latest.definition.mapping == MappingMode::None;
        for file in unreadable {
            if self.found.judge.at_best() != Readability::Yes
                || file.codes != BTreeSet::from([data::WRONG_SIZE])
            {
                return Ok(None);
            }
            let Some(Some(found)) = unless_refused(self.found.checked.table.store.file(&file.add.path))?
            else {
                return Ok(None);
            };
            is_plain &= file.add.deletion_vector.is_none() && is_inside(&file.path);
            files.push((*file, found.size));
        }
        let summary = "The files are sound Parquet. If they hold the right rows, commit an `add` for each with its true size.";
        let remedy = Remedy::new(RemedyAction::CorrectSizes, summary, "Nothing is lost.");
        Ok(Some(if is_plain { self.with_script(remedy, self.scripts.correct_sizes(&files)) } else { remedy }))
    }

    /// Each of these takes the faults that it covers out of `left`.
    fn about_unreadable_files(
        &self,
        latest: &Snapshot,
        left: &mut Vec<&Diagnostic>,
    ) -> Result<Option<Advice>> {
        let unreadable = self.found.unreadable_files();
        if unreadable.is_empty() {
            return Ok(None);
        }
        let paths: HashSet<&str> = unreadable.iter().map(|file| file.path.as_str()).collect();
        let faults = take(left, |fault| {
            HARMFUL_CHANGES.contains(&fault.code)
                || blamed_data_file(fault).is_some_and(|path| paths.contains(path))
        });
        let mut options = Vec::new();
        if faults.iter().all(|fault| fault.code == data::NULL_IN_NOT_NULL) {
            options.extend(self.allow_nulls(latest, &faults));
        }
        if faults
            .iter()
            .any(|fault| fault.code.is_under_any(&[data::BYTES, files::MISSING_VECTOR, files::BAD_FRAME]))
        {
            options.push(Remedy::put_back("a sound copy of each missing or damaged file"));
        }
        options.extend(self.correct_sizes(latest, &unreadable)?);
        let mut lossy = Vec::new();
        lossy.extend(self.restore(self.found.last_readable, "Restore")?);
        lossy.push(self.drop_files(latest, &unreadable));
        if faults.iter().any(|fault| fault.code.is_under_any(&OF_MALFORMED_ADDS)) {
            lossy = vec![Remedy::new(
                RemedyAction::ByHand,
                "Stop every writer, and correct the `add` in the log. Engines fail on it before they can remove it.",
                "dat has no command for this.",
            )];
        }
        options.extend(lossy);
        let adds: Vec<_> = unreadable.iter().map(|file| &file.add).collect();
        let problem =
            format!("Version {} has {} that cannot be read.", latest.version, self.files_with_rows(&adds));
        Ok(Some(Advice::new(problem, &faults, options)))
    }

    /// `None` if a null is inside a column, which the engines' commands do not reach alike.
    fn allow_nulls(&self, latest: &Snapshot, faults: &[&Diagnostic]) -> Option<Remedy> {
        let mut columns = BTreeSet::new();
        for fault in faults {
            columns.insert(&latest.definition.schema.field(fault.location.field.as_deref()?)?.name);
        }
        let script =
            columns.iter().map(|name| self.scripts.drop_not_null(name)).reduce(RemedyScript::then)?;
        let summary = format!("Allow nulls in {}.", count(columns.len(), "column"));
        let remedy =
            Remedy::new(RemedyAction::DropRule, summary, "No rows are lost, but writers may then add nulls.");
        Some(self.with_script(remedy, script))
    }

    fn drop_files(&self, latest: &Snapshot, unreadable: &[&FaultyLiveFile]) -> Remedy {
        let adds: Vec<_> = unreadable.iter().map(|file| &file.add).collect();
        let mut present = BTreeSet::new();
        for file in unreadable {
            if !self.found.judge.obstacles_of(&file.add).contains(&&Obstacle::Gone) {
                present.insert(file.path.clone());
            }
        }
        let present: Vec<String> = present.into_iter().collect();
        let scope = RewriteScope::around(&adds, latest);
        let dropped: HashSet<&str> = adds.iter().map(|add| add.path.as_str()).collect();
        let bytes = total_size(scope.files().into_iter().filter(|add| !dropped.contains(add.path.as_str())));
        let mut summary =
            "Take those files out of the table, and load their rows again from their source.".to_owned();
        let mut script = self.scripts.drop_missing(adds.len(), &scope);
        if !present.is_empty() {
            summary += &format!(" What is left of them is moved to `{ASIDE_FOLDER}`.");
            script = self.scripts.set_aside(&present).then(script);
        }
        let mut cost = format!("The table loses {}.", self.files_with_rows(&adds));
        if bytes > 0 {
            cost += &format!(
                " Spark, which has no `FSCK REPAIR` outside Databricks, also rewrites {}.",
                size(bytes)
            );
        }
        let remedy = Remedy {
            loses_data: true,
            rows_removed: self.found.total_rows(adds.iter().copied()),
            bytes_rewritten: Some(bytes),
            ..Remedy::new(RemedyAction::DropFiles, summary, cost)
        };
        // A file outside may be another table's. And where the log was not enough, more files may be missing.
        if !present.iter().all(|path| is_inside(path)) || self.found.checked.options.log_only {
            return remedy;
        }
        self.with_script(remedy, self.scripts.removing_rows(script))
    }

    fn about_harmful_change(&self, left: &mut Vec<&Diagnostic>) -> Result<Option<Advice>> {
        let harmful = left.iter().filter(|fault| HARMFUL_CHANGES.contains(&fault.code));
        let Some(version) = harmful.filter_map(|fault| commit_of(fault)).min() else { return Ok(None) };
        let Some(restore) = self.restore(self.found.last_readable_before(version)?, "Restore")? else {
            return Ok(None);
        };
        let faults = take(left, |fault| HARMFUL_CHANGES.contains(&fault.code));
        let problem = format!(
            "Version {version} changed the schema or the protocol in a way that older files do not fit."
        );
        Ok(Some(Advice::new(problem, &faults, vec![restore])))
    }

    fn about_statistics(&self, latest: &Snapshot, left: &mut Vec<&Diagnostic>) -> Option<Advice> {
        let mut adds = Vec::new();
        for file in &self.found.live_files {
            let is_mended = file.codes.iter().any(|code| code.is_under_any(&MENDED_BY_REWRITE));
            if is_mended && file.readability != Readability::No {
                adds.push(&file.add);
            }
        }
        if adds.is_empty() {
            return None;
        }
        let faults = take(left, |fault| fault.code.is_under_any(&MENDED_BY_REWRITE));
        let scope = RewriteScope::around(&adds, latest);
        let rewritten = scope.files();
        let bytes = total_size(rewritten.iter().copied());
        let mut script = self.scripts.rewrite(&scope);
        // `deltalake` would leave NaN out again, and fails on statistics that it cannot parse.
        if faults.iter().any(|fault| [data::NAN_LEFT_OUT, files::BAD_STATS].contains(&fault.code)) {
            script.deltalake = None;
        }
        let cost = format!(
            "No rows are lost, though their order changes. It rewrites {}, {}.",
            count(rewritten.len(), "file"),
            size(bytes)
        );
        let summary = "Write the rows into new files, which get new statistics.";
        let remedy =
            Remedy { bytes_rewritten: Some(bytes), ..Remedy::new(RemedyAction::Rewrite, summary, cost) };
        let problem = format!(
            "Version {} has {} whose statistics are wrong. A query with a filter can miss rows, and a count, a \
             minimum or a maximum can be wrong.",
            latest.version,
            self.files_with_rows(&adds)
        );
        Some(Advice::new(problem, &faults, vec![self.with_script(remedy, script)]))
    }

    fn about_constraints(&self, latest: &Snapshot, left: &mut Vec<&Diagnostic>) -> Vec<Advice> {
        let properties: BTreeMap<_, _> = latest.definition.metadata.configuration.iter().collect();
        let mut advice = Vec::new();
        for (key, expression) in properties {
            let Some(name) = key.strip_prefix(keys::CONSTRAINT_PREFIX) else { continue };
            let owner = SqlOwner::Constraint(name.to_owned()).to_string();
            // Where dialects differ on the rows, the engines would delete others than dat has found.
            let faults = take(left, |fault| {
                fault.code == data::BROKEN_CONSTRAINT
                    && fault.severity == Severity::Error
                    && fault.message.contains(&owner)
            });
            if faults.is_empty() {
                continue;
            }
            let drop = Remedy::new(
                RemedyAction::DropRule,
                "If the rows are right, drop the constraint.",
                "No rows are lost, but writers no longer check it.",
            );
            let delete = Remedy {
                loses_data: true,
                ..Remedy::new(
                    RemedyAction::DeleteRows,
                    "If the constraint is right, delete the rows that break it.",
                    "The table loses those rows. dat reports only the first of each file, so count them beforehand.",
                )
            };
            let options = vec![
                self.with_script(drop, self.scripts.drop_constraint(name)),
                self.with_script(delete, self.scripts.removing_rows(self.scripts.delete_unless(expression))),
            ];
            advice.push(Advice::new(
                format!("Version {} has rows that break {owner}.", latest.version),
                &faults,
                options,
            ));
        }
        advice
    }
}

/// Removes the faults that pass a test, and returns them.
fn take<'a>(left: &mut Vec<&'a Diagnostic>, test: impl Fn(&Diagnostic) -> bool) -> Vec<&'a Diagnostic> {
    left.extract_if(.., |fault| test(fault)).collect()
}

fn total_size<'a>(files: impl Iterator<Item = &'a Arc<Add>>) -> u64 {
    files.fold(0, |total, add| total.saturating_add_signed(add.size.max(0)))
}
