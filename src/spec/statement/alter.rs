//! `ALTER TABLE`.

use super::columns;
use super::cursor::SqlCursor;
use crate::expr::SqlToken;
use crate::spec::decode::{Choice, Decode, Steps};
use crate::spec::grammar::{Alteration, ColumnPlace, Operation};
use crate::spec::{At, Mistake, Mistakes, Node, Span};

/// The steps of an `alter` as YAML would have them: each key with its entries or its items.
#[derive(Default)]
struct WrittenSteps(Vec<(&'static str, Node)>);

impl WrittenSteps {
    fn set(&mut self, key: &'static str, value: Node) {
        self.0.push((key, value));
    }

    /// Adds an entry to the mapping under a key.
    fn add_entry(&mut self, key: &'static str, name: &At<String>, value: Node) {
        let mut entries = self.take(key).as_ref().and_then(Node::entries).unwrap_or_default().to_vec();
        entries.push((text_node(name), value));
        self.set(key, Node::map(entries, name.span));
    }

    /// Adds an item to the list under a key.
    fn add_item(&mut self, key: &'static str, name: &At<String>) {
        let mut items = self.take(key).as_ref().and_then(Node::items).unwrap_or_default().to_vec();
        items.push(text_node(name));
        self.set(key, Node::list(items, name.span));
    }

    fn take(&mut self, key: &str) -> Option<Node> {
        let position = self.0.iter().position(|(other, _)| *other == key)?;
        Some(self.0.remove(position).1)
    }

    /// Drops some things, or with `if_exists` those of them that are there. `kind` is a key of `drop_if_exists`.
    fn drop(&mut self, key: &'static str, kind: &str, if_exists: bool, names: &[At<String>]) {
        let names = names_node(names);
        if if_exists {
            self.set("drop_if_exists", Node::map(vec![(Node::word(kind), names)], Span::default()));
        } else {
            self.set(key, names);
        }
    }

    /// Columns are moved last, since a new one must be there by then.
    fn decoded(mut self, span: Span) -> Result<Steps<Alteration>, Mistake> {
        if let Some(moves) = self.take("move_columns") {
            self.set("move_columns", moves);
        }
        let mut mistakes = Mistakes::default();
        let mut steps = Vec::new();
        for (key, value) in &self.0 {
            steps.extend(Alteration::decode_entry(key, value, &mut mistakes).map(|value| At { value, span }));
        }
        mistakes.into_vec().into_iter().next().map_or(Ok(Steps(steps)), Err)
    }
}

fn text_node(text: &At<String>) -> Node {
    Node::scalar(text, false, text.span)
}

fn names_node(names: &[At<String>]) -> Node {
    Node::list(names.iter().map(text_node).collect(), Span::default())
}

/// Reads what follows `ALTER`.
pub fn alter(sql: &mut SqlCursor) -> Result<Operation, Mistake> {
    sql.expect("TABLE")?;
    sql.table_name()?;
    let start = sql.position;
    let mut steps = WrittenSteps::default();
    if sql.eat("ADD CONSTRAINT") {
        let mut name = sql.name()?;
        // Spark stores the name so.
        name.value = name.to_lowercase();
        sql.expect("CHECK (")?;
        let condition = sql.expression()?;
        sql.expect(")")?;
        steps.add_entry("add_constraints", &name, Node::scalar(&condition.0, false, condition.span));
    } else if sql.eat("ADD COLUMNS") || sql.eat("ADD COLUMN") {
        sql.list_in_optional_parentheses(|sql| add_column(sql, &mut steps))?;
    } else if sql.eat("DROP COLUMNS") || sql.eat("DROP COLUMN") {
        let if_exists = sql.eat("IF EXISTS");
        steps.drop("drop_columns", "columns", if_exists, &sql.list_in_optional_parentheses(SqlCursor::path)?);
    } else if sql.eat("DROP CONSTRAINT") {
        let if_exists = sql.eat("IF EXISTS");
        steps.drop("drop_constraints", "constraints", if_exists, &[sql.name()?]);
    } else if sql.eat("DROP FEATURE") {
        steps.add_item("drop_features", &word_or_string(sql)?);
    } else if sql.eat("RENAME COLUMN") {
        let old = sql.path()?;
        sql.expect("TO")?;
        steps.add_entry("rename_columns", &old, text_node(&sql.path()?));
    } else if sql.eat("ALTER") || sql.eat("CHANGE") {
        sql.eat("COLUMN");
        sql.list(|sql| alter_column(sql, &mut steps))?;
    } else if sql.eat("SET TBLPROPERTIES") {
        steps.set("set_properties", properties(sql)?);
    } else if sql.eat("UNSET TBLPROPERTIES") {
        // Spark passes over a property that is not there, with these words or without.
        sql.eat("IF EXISTS");
        steps.drop("unset_properties", "properties", true, &sql.list_in_parentheses(word_or_string)?);
    } else if sql.eat("CLUSTER BY NONE") {
        steps.set("cluster_by", names_node(&[]));
    } else if sql.eat("CLUSTER BY") {
        steps.set("cluster_by", names_node(&sql.list_in_parentheses(SqlCursor::path)?));
    } else {
        return Err(sql.expected("a change to the table").help(
            "write ADD, DROP, RENAME or ALTER COLUMN, ADD or DROP CONSTRAINT, SET or UNSET TBLPROPERTIES, \
             CLUSTER BY or DROP FEATURE",
        ));
    }
    Ok(Operation::Alter(steps.decoded(sql.since(start, ()).span)?))
}

fn add_column(sql: &mut SqlCursor, steps: &mut WrittenSteps) -> Result<(), Mistake> {
    let column = sql.path()?;
    steps.add_entry("add_columns", &column, columns::definition(sql)?);
    move_column(sql, &column, steps).map(drop)
}

/// Reads `FIRST` or `AFTER other`, and says whether either came next.
fn move_column(sql: &mut SqlCursor, column: &At<String>, steps: &mut WrittenSteps) -> Result<bool, Mistake> {
    let place = if sql.eat("FIRST") {
        ColumnPlace::First.encode()
    } else if sql.eat("AFTER") {
        Node::map(vec![(Node::word("after"), text_node(&sql.name()?))], column.span)
    } else {
        return Ok(false);
    };
    steps.add_entry("move_columns", column, place);
    Ok(true)
}

fn alter_column(sql: &mut SqlCursor, steps: &mut WrittenSteps) -> Result<(), Mistake> {
    let column = sql.path()?;
    if sql.eat("TYPE") {
        steps.add_entry("change_type", &column, columns::data_type(sql)?);
    } else if sql.eat("COMMENT") {
        steps.add_entry("set_comments", &column, text_node(&sql.string()?));
    } else if sql.eat("DROP NOT NULL") {
        steps.add_item("drop_not_null", &column);
    } else if sql.eat("DROP DEFAULT") {
        steps.add_item("drop_defaults", &column);
    } else if let Some(default) = sql.expression_after("SET DEFAULT")? {
        steps.add_entry("set_defaults", &column, Node::scalar(&default.0, false, default.span));
    } else if sql.eat("SET NOT NULL") {
        steps.add_item("set_not_null", &column);
    } else if !move_column(sql, &column, steps)? {
        return Err(sql.expected("TYPE, COMMENT, FIRST, AFTER, SET DEFAULT, DROP DEFAULT or DROP NOT NULL"));
    }
    Ok(())
}

/// Reads a name that is in quotes, or is words with dots between them.
fn word_or_string(sql: &mut SqlCursor) -> Result<At<String>, Mistake> {
    if matches!(sql.rest(), [SqlToken::Text { .. }, ..]) {
        return sql.string();
    }
    let names = sql.dotted_names()?;
    Ok(At { value: names.join("."), span: names.span })
}

fn properties(sql: &mut SqlCursor) -> Result<Node, Mistake> {
    let entries = sql.list_in_parentheses(|sql| {
        let key = word_or_string(sql)?;
        sql.eat("=");
        Ok((text_node(&key), property_value(sql)?))
    })?;
    Ok(Node::map(entries, Span::default()))
}

/// A number or a boolean needs no quotes.
fn property_value(sql: &mut SqlCursor) -> Result<Node, Mistake> {
    if matches!(sql.rest(), [SqlToken::Number(_), ..]) || sql.next_is_any(&["TRUE", "FALSE"]) {
        let value = sql.expression_within(1)?;
        return Ok(Node::scalar(&value.0, true, value.span));
    }
    Ok(text_node(&sql.string()?))
}
