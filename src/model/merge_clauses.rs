//! Binds the condition and the clauses of a `merge` to the columns of its source and of its table.

use itertools::Itertools;

use super::assignments::{Assigner, assignments, lacking_field};
use super::define::{self, depends_on_padding, joined};
use super::merged_schema::only_at_paths;
use super::rows::Formula;
use crate::diagnostic::codes::spec as codes;
use crate::expr::{Expr, column_reference, identifier, literal, qualified, unasked_text};
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema, Value, keys};
use crate::spec::grammar::{Assignment, ClauseKind, Merge, MergeAction, MergeClause, Sql};
use crate::spec::{At, Mistake, Mistakes, Span, values};

/// The columns that the expressions of a merge read.
pub struct MergeColumns<'a> {
    merge: &'a Merge,
    /// The table's columns after the merge.
    table: &'a Schema,
    source: Schema,
    target: Schema,
    /// The source's columns and then the target's.
    pair: Schema,
    has_own_source: bool,
}

/// A clause whose condition is bound, and whose assignments are spelt out.
pub struct BoundClause {
    pub action: MergeAction,
    pub condition: Option<Formula>,
    pub assignments: Vec<Assignment>,
    /// Whether it sets the columns that it has from the source by their names, as `*` does.
    pub is_star: bool,
    pub span: Span,
}

/// The part of a source's columns that `merge_schema` adds to the table: those that some clause sets.
pub fn columns_to_merge(merge: &Merge, source: &Schema) -> Schema {
    let mut paths = Vec::new();
    for kind in [ClauseKind::Matched, ClauseKind::NotMatched] {
        for clause in merge.clauses(kind) {
            if clause.r#do != Some(MergeAction::Delete) && !clause.names_columns() {
                return source.clone();
            }
            let names =
                clause.set.iter().map(|(name, _)| name).chain(clause.values.iter().map(|(name, _)| name));
            paths.extend(names.map(|name| define::steps(source, name)));
        }
    }
    only_at_paths(source, &paths.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

impl<'a> MergeColumns<'a> {
    /// `table` are the table's columns after the merge, and `before` those that expressions may read.
    pub fn new(merge: &'a Merge, source: &Schema, table: &'a Schema, before: &Schema) -> Self {
        let source = qualified(source, merge.source_name());
        let mut target = qualified(table, merge.target_name());
        // A column that the merge adds must not make the source's column of that name ambiguous.
        for field in target.fields.iter_mut().filter(|field| before.index_of(&field.name).is_none()) {
            field.name += " (new)";
        }
        let pair = Schema::new([source.fields.clone(), target.fields.clone()].concat());
        let has_own_source = merge.given_rows().is_some_and(|given| given.has_own_columns());
        Self { merge, table, source, target, pair, has_own_source }
    }

    /// What binds the values of a clause of this kind.
    pub fn assigner(&self, kind: ClauseKind) -> Assigner<'_> {
        let inputs = match kind {
            ClauseKind::Matched => &self.pair,
            ClauseKind::NotMatched => &self.source,
            ClauseKind::NotMatchedBySource => &self.target,
        };
        Assigner { inputs, casts: self.merge.cast, merges_schema: self.merge.merge_schema }
    }

    /// Binds `on`, or the equalities that `key` stands for. `span` is that of the merge.
    pub fn condition(&self, span: Span) -> Result<Formula, Mistake> {
        if same_name(self.merge.source_name(), self.merge.target_name()) {
            let message = format!("the source and the table are both called `{}`", self.merge.source_name());
            return Err(Mistake::new(codes::DUPLICATE_NAME, span, message));
        }
        match (&self.merge.key, &self.merge.on) {
            (Some(key), None) => Formula::predicate(&self.equality_of(key)?, &self.pair),
            (None, Some(sql))
                if self.target.field(&sql.0).is_some() && self.source.field(&sql.0).is_some() =>
            {
                let message = "`on` takes a condition, and not the name of a column";
                let help = format!("write `key: [{}]`", sql.0);
                Err(Mistake::new(codes::ILL_TYPED, sql.span, message).help(help))
            }
            (None, Some(sql)) => self.predicate(sql, &self.pair),
            (Some(key), Some(_)) => {
                Err(Mistake::new(codes::CONFLICTING_KEYS, key.span, "`key` cannot stand beside `on`"))
            }
            (None, None) => Err(Mistake::new(codes::MISSING_KEY, span, "a merge needs `key` or `on`")
                .help("write `key: [id]`, or `on: target.id = source.id`")),
        }
    }

    fn equality_of(&self, key: &At<Vec<At<String>>>) -> Result<At<Sql>, Mistake> {
        if key.is_empty() {
            return Err(Mistake::new(codes::MISSING_KEY, key.span, "`key` names no column"));
        }
        let mut equalities = Vec::new();
        for name in key.iter() {
            let target = &self.target.fields[values::column_index(&self.target, name, name.span)?];
            let source = &self.source.fields[values::column_index(&self.source, name, name.span)?];
            if !target.data_type.is_comparable() {
                let message = format!("a key cannot be {}", target.data_type);
                return Err(Mistake::new(codes::ILL_TYPED, name.span, message));
            }
            equalities.push(format!("{} = {}", column_reference(target), column_reference(source)));
        }
        Ok(At { value: Sql(equalities.join(" AND ")), span: key.span })
    }

    fn predicate(&self, sql: &At<Sql>, inputs: &Schema) -> Result<Formula, Mistake> {
        let condition = Formula::predicate(sql, inputs)?;
        self.check_reads_no_char(&condition.expr, inputs, sql.span)?;
        Ok(condition)
    }

    /// Engines differ in whether they pad the table's `char` columns.
    fn check_reads_no_char(&self, expr: &Expr, inputs: &Schema, span: Span) -> Result<(), Mistake> {
        for (column, data_type) in expr.compared_inputs() {
            let field = &inputs.fields[column];
            if field.has_char()
                && data_type.contains(&|inner| *inner == DataType::String)
                && self.target.fields.contains(field)
            {
                return Err(depends_on_padding(&field.name, span));
            }
        }
        Ok(())
    }

    /// Binds the clauses of one kind, leaving out those that have a mistake.
    pub fn clauses(&self, kind: ClauseKind, mistakes: &mut Mistakes) -> Vec<BoundClause> {
        let written = self.merge.clauses(kind);
        for (earlier, later) in written.iter().tuple_windows() {
            if earlier.r#where.is_none() {
                let message = "no row reaches this clause, since the one before it has no condition";
                mistakes.add(Mistake::new(codes::CONFLICTING_KEYS, later.span, message));
            }
        }
        let mut bound = Vec::new();
        for clause in &written {
            let clause = self.clause(clause, kind, mistakes);
            bound.extend(mistakes.keep(clause));
        }
        bound
    }

    fn clause(
        &self,
        clause: &At<MergeClause>,
        kind: ClauseKind,
        mistakes: &mut Mistakes,
    ) -> Result<BoundClause, Mistake> {
        let action = clause.r#do.unwrap_or(kind.usual_action());
        check_action(clause, action, kind)?;
        let inputs = self.assigner(kind).inputs;
        let condition = clause.r#where.as_ref().map(|sql| self.predicate(sql, inputs)).transpose()?;
        let is_star = action != MergeAction::Delete && !clause.names_columns();
        let assignments = if is_star {
            self.star(action, clause.span)?
        } else {
            for (name, sql) in clause.set.iter() {
                self.check_assignment(name, sql, inputs)?;
            }
            assignments(&clause.set, &clause.values, self.table, mistakes)
        };
        let nested = assignments.iter().find(|(name, _)| define::steps(self.table, name).len() > 1);
        if let (MergeAction::Insert, Some((name, _))) = (action, nested) {
            let message = format!("an insert sets whole columns, and `{}` is not one", name.value);
            return Err(Mistake::new(codes::UNKNOWN_COLUMN, name.span, message));
        }
        Ok(BoundClause { action, condition, assignments, is_star, span: clause.span })
    }

    /// Finds SQL that can be bound, but that its author cannot have meant. The rest is reported when it is bound.
    fn check_assignment(&self, name: &At<String>, sql: &At<Sql>, inputs: &Schema) -> Result<(), Mistake> {
        if !self.merge.cast
            && let Ok(field) = define::field_at(self.table, name)
            && let Some(error) = unasked_text(&sql.0, inputs, &field.data_type)
        {
            return Err(Mistake::in_expression(error, sql.span));
        }
        Expr::bind(&sql.0, inputs).map_or(Ok(()), |expr| self.check_reads_no_char(&expr, inputs, sql.span))
    }

    /// The assignments that `*` stands for.
    fn star(&self, action: MergeAction, span: Span) -> Result<Vec<Assignment>, Mistake> {
        let mut assignments = Vec::new();
        for (field, target) in self.table.fields.iter().zip(&self.target.fields) {
            // Rows in the table's own columns have a place for an identity value, but need not have one there.
            let keeps_identity = !self.has_own_source && field.metadata.contains_key(keys::IDENTITY_START);
            let sql = match self.source.field(&field.name) {
                _ if keeps_identity && action == MergeAction::Update => continue,
                Some(source) if self.merge.merge_schema && action == MergeAction::Update => {
                    let (new, old) = (column_reference(source), column_reference(target));
                    with_other_fields_kept(&new, &source.data_type, &old, &field.data_type)
                }
                Some(source) => column_reference(source),
                None if self.merge.merge_schema || keeps_identity => continue,
                None => {
                    let message =
                        format!("the clause sets every column, but the source has no `{}`", field.name);
                    let help = "name the columns that it sets, or let the merge evolve the schema";
                    return Err(Mistake::new(codes::UNKNOWN_COLUMN, span, message).help(help));
                }
            };
            let name = joined(std::slice::from_ref(&field.name));
            assignments.push((At { value: name, span }, At { value: Sql(sql), span }));
        }
        Ok(assignments)
    }
}

fn check_action(clause: &At<MergeClause>, action: MergeAction, kind: ClauseKind) -> Result<(), Mistake> {
    let message = if (action == MergeAction::Insert) != (kind == ClauseKind::NotMatched) {
        "a row of the table can be updated or deleted, and a given row that matches none can only be inserted"
    } else if action == MergeAction::Delete && clause.names_columns() {
        "a clause that deletes sets no column"
    } else if kind == ClauseKind::NotMatchedBySource
        && action == MergeAction::Update
        && !clause.names_columns()
    {
        "with no given row to take values from, an update needs `set` or `values`"
    } else {
        return Ok(());
    };
    Err(Mistake::new(codes::CONFLICTING_KEYS, clause.span, message))
}

/// The SQL for a source's value, in which the struct fields that only the table has keep their old values.
fn with_other_fields_kept(new: &str, new_type: &DataType, old: &str, old_type: &DataType) -> String {
    let (DataType::Struct(given), DataType::Struct(table), Some(_)) =
        (new_type, old_type, lacking_field(new_type, old_type))
    else {
        return new.to_owned();
    };
    let members = table.fields.iter().map(|Field { name, data_type, .. }| {
        let (new, old) = (format!("{new}.{}", identifier(name)), format!("{old}.{}", identifier(name)));
        let value = match given.field(name) {
            Some(given) => with_other_fields_kept(&new, &given.data_type, &old, data_type),
            None => old,
        };
        format!("{}, {value}", literal(&Value::String(name.clone()), &DataType::String))
    });
    format!("if({new} IS NULL AND {old} IS NULL, NULL, named_struct({}))", members.format(", "))
}
