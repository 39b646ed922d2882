//! The steps of `alter` that lead from one version's shape to the next.

use super::nodes::{Keys, filled, list, mapping, texts};
use super::shape::{self, ProtocolSteps, Shape};
use crate::protocol::schema::quote_name;
use crate::protocol::{DataType, Field, Schema, keys, widening};
use crate::spec::Node;

/// How columns change. Drops, new types and renames name the old paths; the rest name the new ones.
#[derive(Default)]
pub struct ColumnSteps {
    dropped: Vec<String>,
    made_nullable: Vec<String>,
    retyped: Vec<(String, Node)>,
    renamed: Vec<(String, Node)>,
    added: Vec<Field>,
    reordered: Vec<String>,
}

struct Paths<'a> {
    old: &'a str,
    new: &'a str,
}

fn join(path: &str, name: &str) -> String {
    if path.is_empty() { quote_name(name) } else { format!("{path}.{}", quote_name(name)) }
}

impl ColumnSteps {
    /// `None` if only a new schema can say it. `old` and `new` are the table's own schemas, with physical names.
    pub fn between(old: (&Schema, &Shape), new: (&Schema, &Shape)) -> Option<Self> {
        let mut differ = Differ {
            steps: Self::default(),
            is_mapped: old.1.is_mapped() && new.1.is_mapped(),
            may_widen: crate::protocol::is_enabled(&new.1.properties, keys::ENABLE_TYPE_WIDENING),
            shape: new.1,
        };
        differ.fields(old.0, new.0, &Paths { old: "", new: "" })?;
        let partitions = |(schema, shape): (&Schema, &Shape)| {
            let fields = shape.partition_by.iter().filter_map(|name| schema.field(name));
            fields.map(|field| differ.identity(field).to_owned()).collect::<Vec<_>>()
        };
        (partitions(old) == partitions(new)).then_some(differ.steps)
    }
}

struct Differ<'a> {
    steps: ColumnSteps,
    is_mapped: bool,
    may_widen: bool,
    shape: &'a Shape,
}

impl Differ<'_> {
    fn identity<'f>(&self, field: &'f Field) -> &'f str {
        if self.is_mapped { field.physical_name() } else { &field.name }
    }

    fn fields(&mut self, old: &Schema, new: &Schema, at: &Paths) -> Option<()> {
        let positions: foldhash::HashMap<&str, usize> =
            new.fields.iter().map(|field| self.identity(field)).zip(0..).collect();
        // The new position of each field, in the order that the steps so far leave them in.
        let mut order = Vec::new();
        for field in &old.fields {
            let path = join(at.old, &field.name);
            let Some(&position) = positions.get(self.identity(field)) else {
                self.is_mapped.then_some(())?;
                self.steps.dropped.push(path);
                continue;
            };
            let now = &new.fields[position];
            (now.nullable >= field.nullable).then_some(())?;
            self.steps.made_nullable.extend((now.nullable != field.nullable).then(|| path.clone()));
            self.data_type(
                &field.data_type,
                &now.data_type,
                &Paths { old: &path, new: &join(at.new, &now.name) },
            )?;
            if now.name != field.name {
                self.steps.renamed.push((path, Node::quoted(&quote_name(&now.name))));
            }
            order.push(position);
        }
        (!order.is_empty()).then_some(())?;
        let kept: foldhash::HashSet<usize> = order.iter().copied().collect();
        for (position, field) in
            new.fields.iter().enumerate().filter(|(position, _)| !kept.contains(position))
        {
            field.nullable.then_some(())?;
            let mut added = match at.new {
                "" => self.shape.schema.fields[position].clone(),
                _ => Field::new("", field.data_type.clone()),
            };
            added.name = join(at.new, &field.name);
            added.metadata.retain(|key, _| key != keys::DEFAULT && key != keys::COMMENT);
            self.steps.added.push(added);
            order.push(position);
        }
        let rest_is_in_order = |moved: &usize| order.iter().filter(|position| *position >= moved).is_sorted();
        let moved = (0..order.len()).find(rest_is_in_order).unwrap_or(0);
        self.steps.reordered.extend(new.names().take(moved).map(|name| join(at.new, name)));
        Some(())
    }

    fn data_type(&mut self, old: &DataType, new: &DataType, at: &Paths) -> Option<()> {
        use DataType::{Array, Map, Struct, Void};
        match (old, new) {
            (Struct(old), Struct(new)) => self.fields(old, new, at),
            (Array { contains_null: before, .. }, Array { contains_null: after, .. })
            | (Map { value_contains_null: before, .. }, Map { value_contains_null: after, .. }) => {
                (before == after).then_some(())?;
                old.children().into_iter().zip(new.children()).try_for_each(|((step, old), (_, new))| {
                    self.data_type(old, new, &Paths { old: &join(at.old, step), new: &join(at.new, step) })
                })
            }
            _ if old == new => Some(()),
            _ => (*old == Void || (self.may_widen && widening::is_widening(old, new)))
                .then(|| self.steps.retyped.push((at.old.to_owned(), Node::quoted(&new.to_string())))),
        }
    }
}

/// The steps, in an order in which each is allowed. `columns` is `None` beside an `overwrite` with a new schema.
pub fn steps(old: &Shape, new: &Shape, columns: Option<ColumnSteps>, protocol: ProtocolSteps) -> Keys {
    let constraint = |key: &String| key.strip_prefix(keys::CONSTRAINT_PREFIX).map(str::to_owned);
    let gone = || {
        old.properties
            .iter()
            .filter(|(key, value)| new.properties.get(*key) != Some(value))
            .map(|(key, _)| key)
    };
    let set = || new.properties.iter().filter(|(key, value)| old.properties.get(*key) != Some(value));
    let unset = gone().filter(|key| constraint(key).is_none() && !new.properties.contains_key(*key));
    let changed_texts = |key: &str| {
        mapping(new.schema.fields.iter().filter(|_| columns.is_some()).filter_map(|field| {
            let before = old.schema.field(&field.name).and_then(|old| old.metadata_text(key));
            let text = field.metadata_text(key).filter(|text| before != Some(text))?;
            Some((&field.name, Node::quoted(text)))
        }))
    };
    let (defaults, comments) = (changed_texts(keys::DEFAULT), changed_texts(keys::COMMENT));
    let columns = columns.unwrap_or_default();
    let mut steps = filled([
        ("drop_constraints", texts(gone().filter_map(constraint))),
        ("unset_properties", texts(unset)),
        ("set_properties", shape::properties(set().filter(|(key, _)| constraint(key).is_none()))),
        ("drop_columns", texts(columns.dropped)),
        ("drop_not_null", texts(columns.made_nullable)),
        ("change_type", mapping(columns.retyped)),
        ("rename_columns", mapping(columns.renamed)),
        ("add_columns", shape::columns(columns.added)),
        ("reorder", texts(columns.reordered)),
        ("set_comments", comments),
        ("set_defaults", defaults),
        (
            "add_constraints",
            mapping(set().filter_map(|(key, sql)| Some((constraint(key)?, Node::quoted(sql))))),
        ),
        ("add_features", list(protocol.added)),
        ("drop_features", texts(&protocol.dropped)),
    ]);
    if old.cluster_by != new.cluster_by
        && !protocol.dropped.contains(&crate::protocol::features::CLUSTERING.name)
    {
        steps.push(("cluster_by", texts(&new.cluster_by)));
    }
    steps.extend(protocol.versions.map(|versions| ("protocol", versions)));
    steps
}
