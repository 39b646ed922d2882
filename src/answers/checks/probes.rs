//! `probes`: filters on the very edge of each file's bounds, where wrong skipping shows as lost rows.

use indexmap::IndexSet;

use super::Planner;
use crate::diagnostic::codes::spec as codes;
use crate::expr::{identifier, literal};
use crate::model::{BuildError, define, live_files, query};

use crate::encode::bounds::{Collector, StatsLeaf};
use crate::spec::grammar::Sql;
use crate::spec::{At, Mistake, limits};
use crate::suite::format::{Check, CheckKind, Query};

const COMPARISONS: [(&str, &str); 5] = [("eq", "="), ("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")];

impl Planner<'_> {
    pub(super) fn probe(&mut self, column: &At<String>) -> Result<(), BuildError> {
        let definition = &self.changes[self.latest() as usize].definition;
        let path = define::positions(&definition.schema, column)?;
        let fields = definition.schema.fields_along(&path);
        let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
        let leaf = StatsLeaf { path, data_type: fields[fields.len() - 1].data_type.clone() };
        if self.spec.invalid.is_some() {
            return Err(Mistake::new(
                codes::UNREADABLE,
                column.span,
                "an `invalid` table has no rows to probe",
            )
            .into());
        }
        let reference = names.iter().map(|name| identifier(name)).collect::<Vec<_>>().join(".");
        let mut edges = IndexSet::new();
        for live in
            live_files(self.changes).values().filter(|_| self.log.is_some() && leaf.data_type.is_comparable())
        {
            // The log's bounds may be those of the whole file, or of the rows that its vector leaves.
            for rows in [
                Some(live.physical_rows(definition, false)),
                live.vector.as_ref().map(|_| live.rows(definition, false)),
            ]
            .into_iter()
            .flatten()
            {
                let ends = Collector::of_rows(&rows, std::slice::from_ref(&leaf))?
                    .bounds
                    .into_iter()
                    .filter_map(|bounds| bounds.range);
                edges.extend(ends.flat_map(<[_; 2]>::from).map(|value| literal(&value, &leaf.data_type)));
            }
        }
        if edges.len() * COMPARISONS.len() > limits::CHECKS {
            return Err(Mistake::new(
                codes::LIMIT,
                column.span,
                format!("probing this column is past the limit of {} checks", limits::CHECKS),
            )
            .into());
        }
        let on_edges = edges.iter().enumerate().flat_map(|(number, edge)| {
            COMPARISONS.map(|(word, symbol)| (format!("{number}_{word}"), format!("{symbol} {edge}")))
        });
        let on_nulls = [("null", "IS NULL"), ("not_null", "IS NOT NULL")]
            .map(|(word, test)| (word.to_owned(), test.to_owned()));

        let label: String =
            names.join("_").chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).take(40).collect();
        let is_free =
            |label: &String| !self.names.contains(&format!("read_probe_{}_null", label.to_lowercase()));
        let label = [label.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{label}{number}")))
            .find(is_free)
            .unwrap_or(label);
        let (answer, level) = (query::table(self.changes, false), self.level_of_rows(self.latest()));
        for (suffix, test) in on_edges.chain(on_nulls) {
            let sql = At { value: Sql(format!("{reference} {test}")), span: column.span };
            let mut check = Check {
                level,
                ..self.check(CheckKind::Read, Query { predicate: Some(sql.0.clone()), ..Query::default() })
            };
            let rows = self.filter(&answer, &sql, &answer.schema, &mut check)?;
            self.add(format!("read_probe_{label}_{suffix}"), check, Some(rows), column.span)?;
        }
        Ok(())
    }
}
