//! A `merge` as a request: a plain one by its key, and any other with all its clauses.

use std::path::PathBuf;

use super::{Translation, Unaskable, in_both_forms, top_level_column};
use crate::engine::{
    MatchedAction, NewValue, SqlExpression, UnmatchedAction, WhenAction, WhenClause, WriteRequest,
};
use crate::expr::Expr;
use crate::model::merge_clauses::{BoundClause, MergeColumns};
use crate::protocol::{DataType, keys};
use crate::spec::grammar::{ClauseKind, Merge, MergeAction};
use crate::spec::{Mistakes, Span};

impl Translation<'_> {
    pub(super) fn merge(&mut self, merge: &Merge, merge_schema: bool) -> Result<WriteRequest, Unaskable> {
        let input = self.input.ok_or(Unaskable::RowsWithoutColumns)?;
        if merge.is_plain() && !merge_schema {
            return self.plain_merge(merge);
        }
        let columns = MergeColumns::new(merge, &input.rows.schema, &self.after.schema, &self.before.schema);
        let when_matched = self.clauses(&columns, ClauseKind::Matched)?;
        // Spark lets several source rows match a row that it deletes in any case, and standard SQL does not.
        self.may_decline |= merge.key.is_none()
            && matches!(when_matched[..], [WhenClause { action: WhenAction::Delete, condition: None, .. }]);
        Ok(WriteRequest::MergeInto {
            source_alias: merge.source_name().to_owned(),
            target_alias: merge.target_name().to_owned(),
            on: self.condition_of_merge(&columns.condition(Span::default())?.expr),
            when_matched,
            when_not_matched: self.clauses(&columns, ClauseKind::NotMatched)?,
            when_not_matched_by_source: self.clauses(&columns, ClauseKind::NotMatchedBySource)?,
            merge_schema,
            input: PathBuf::new(),
        })
    }

    fn plain_merge(&self, merge: &Merge) -> Result<WriteRequest, Unaskable> {
        let mut key = Vec::new();
        for name in merge.key.iter().flat_map(|names| names.iter()) {
            key.push(top_level_column(&self.before.schema, name)?.name.clone());
        }
        let when_matched = match merge.clauses(ClauseKind::Matched).first() {
            None => MatchedAction::Ignore,
            Some(clause) if clause.r#do == Some(MergeAction::Delete) => MatchedAction::Delete,
            Some(_) => MatchedAction::Update,
        };
        let inserts = !merge.clauses(ClauseKind::NotMatched).is_empty();
        let when_not_matched = if inserts { UnmatchedAction::Insert } else { UnmatchedAction::Ignore };
        Ok(WriteRequest::Merge { key, when_matched, when_not_matched, input: PathBuf::new() })
    }

    fn clauses(&mut self, columns: &MergeColumns, kind: ClauseKind) -> Result<Vec<WhenClause>, Unaskable> {
        let mut mistakes = Mistakes::default();
        let bound = columns.clauses(kind, &mut mistakes);
        if let Some(first) = mistakes.into_vec().into_iter().next() {
            return Err(first.into());
        }
        bound.iter().map(|clause| self.clause(clause, columns, kind)).collect()
    }

    fn clause(
        &mut self,
        clause: &BoundClause,
        columns: &MergeColumns,
        kind: ClauseKind,
    ) -> Result<WhenClause, Unaskable> {
        let mut set = Vec::new();
        for assignment in &clause.assignments {
            let (path, value) = self.assigned(assignment, columns.assigner(kind))?;
            self.depends_on_dialect |= value.depends_on_dialect();
            set.push(NewValue { path, value: in_both_forms(&value) });
        }
        // An engine's `*` would set an identity column too.
        if clause.is_star
            && !self.after.schema.fields.iter().any(|field| field.metadata.contains_key(keys::IDENTITY_START))
        {
            set.clear();
        }
        let action = match clause.action {
            MergeAction::Update => WhenAction::Update,
            MergeAction::Delete => WhenAction::Delete,
            MergeAction::Insert => WhenAction::Insert,
        };
        let condition = clause.condition.as_ref().map(|condition| self.condition_of_merge(&condition.expr));
        Ok(WhenClause { action, condition, set })
    }

    /// Engines differ on NaN and `-0.0`, and which pairs of rows they compare is their own affair.
    fn condition_of_merge(&mut self, condition: &Expr) -> SqlExpression {
        let compares_floats = condition
            .compared_inputs()
            .iter()
            .any(|(_, data_type)| data_type.contains(&DataType::is_floating));
        self.depends_on_dialect |= condition.depends_on_dialect() || compares_floats;
        in_both_forms(condition)
    }
}
