//! The matcher `unique`, which says that no two rows have the same values in some columns.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_128;

use super::unmet;
use crate::compare::grouping_key;
use crate::model::query::ModelAnswer;
use crate::model::rows::{Batch, LazyRows};
use crate::model::{BuildError, show_row};
use crate::protocol::schema::quote_name;
use crate::protocol::{Schema, arrays};
use crate::spec::{At, Mistakes, Span, values};
use crate::text;

/// The help of a mistake shows at most this many keys, this many rows of each, and this much of a row.
const SHOWN_KEYS: usize = 5;
const SHOWN_ROWS: usize = 3;
const SHOWN_CHARS: usize = 200;

/// Says that some columns together tell every row from every other. Null counts as a value like any other.
pub struct UniqueKeyMatcher {
    columns: Vec<usize>,
    span: Span,
}

/// A row, with no more of its key than a hash, so that a large answer fits in memory.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HashedRow {
    hash: [u8; 16],
    position: u32,
}

impl UniqueKeyMatcher {
    /// Binds the matcher, or gives `None` after a mistake.
    pub(super) fn bind(key: &At<Vec<At<String>>>, schema: &Schema, mistakes: &mut Mistakes) -> Option<Self> {
        let columns = values::column_indexes(
            "unique",
            key,
            |name| values::column_index(schema, name, name.span),
            mistakes,
        )?;
        Some(Self { columns, span: key.span })
    }

    /// Gives a mistake, with the first keys that are repeated and their rows, unless none is.
    pub(super) fn check(&self, answer: &ModelAnswer) -> Result<(), BuildError> {
        let keys = answer.projected(&self.columns);
        let key_rows = keys.rows();
        let mut hashed = Vec::new();
        key_rows.scan(
            &key_rows.all_columns(),
            |batch| Ok(hash_rows(&batch, &keys.schema)),
            |rows| {
                hashed.extend(rows);
                Ok(())
            },
        )?;
        hashed.sort_unstable();
        let mut repeated: Vec<&[HashedRow]> =
            hashed.chunk_by(|a, b| a.hash == b.hash).filter(|rows| rows.len() > 1).collect();
        if repeated.is_empty() {
            return Ok(());
        }

        repeated.sort_unstable_by_key(|rows| rows[0].position);
        let mut lines = vec![format!("the columns are {}", answer.schema.names().map(quote_name).join(", "))];
        for rows in repeated.iter().take(SHOWN_KEYS) {
            lines.push(format!("{} rows have {}", rows.len(), show(&key_rows, &rows[0], &keys.schema)?));
            for row in rows.iter().take(SHOWN_ROWS) {
                lines.push(format!("  {}", show(&answer.rows(), row, &answer.schema)?));
            }
        }
        if repeated.len() > SHOWN_KEYS {
            lines.push(format!("… and {} more", repeated.len() - SHOWN_KEYS));
        }
        let message = format!(
            "expected ({}) to be unique, found {} in more than one row",
            keys.schema.names().map(quote_name).join(", "),
            text::count(repeated.len(), "key")
        );
        Err(unmet(self.span, message).help(lines.join("\n")).into())
    }
}

fn hash_rows(batch: &Batch, schema: &Schema) -> Vec<HashedRow> {
    let mut rows = Vec::with_capacity(batch.len);
    for row in 0..batch.len {
        let key = grouping_key(arrays::row_at(&batch.columns, row, schema));
        rows.push(HashedRow { hash: xxh3_128(&key).to_le_bytes(), position: batch.start + row as u32 });
    }
    rows
}

fn show(rows: &LazyRows, row: &HashedRow, schema: &Schema) -> Result<String, BuildError> {
    Ok(text::cut(&show_row(rows, row.position, schema)?.to_string(), SHOWN_CHARS, "…").to_string())
}
