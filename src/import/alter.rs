//! The steps of `alter` that lead from one version's shape to the next.

use foldhash::{HashMap, HashSet};

use super::nodes::{SpecKeys, list, mapping, texts, without_empty};
use super::shape::{self, ProtocolSteps, VersionShape};
use crate::protocol::lengths::{DECLARED_TYPE_KEY, LengthLimits};
use crate::protocol::schema::quote_name;
use crate::protocol::{DataType, Field, Schema, features, is_enabled, keys, widening};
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

impl ColumnSteps {
    /// `None` if only a new schema can say it. The schemas are the table's own, with physical names.
    pub fn between(
        old: &Schema,
        old_shape: &VersionShape,
        new: &Schema,
        new_shape: &VersionShape,
    ) -> Option<Self> {
        let mut finder = StepFinder {
            steps: Self::default(),
            is_mapped: old_shape.is_mapped() && new_shape.is_mapped(),
            may_widen: is_enabled(&new_shape.properties, keys::ENABLE_TYPE_WIDENING),
            new_shape,
        };
        if finder.partition_columns(old, old_shape) != finder.partition_columns(new, new_shape) {
            return None;
        }
        let (old, new) = (with_spread_limits(old, old_shape), with_spread_limits(new, new_shape));
        finder.fields(&old, &new, &FieldPaths::default()).ok()?;
        Some(finder.steps)
    }
}

/// The schema with the limits of `char` and `varchar` that the shape keeps. Each is on its own field, unless
/// the spec has it only as its column's metadata.
fn with_spread_limits(schema: &Schema, shape: &VersionShape) -> Schema {
    let mut schema = schema.clone();
    schema.for_each_field_mut(&mut |field| field.set_length_limits(&LengthLimits::new()));
    for (column, kept) in schema.fields.iter_mut().zip(&shape.schema.fields) {
        column.set_length_limits(&kept.length_limits());
    }
    if shape.with_rules {
        schema.spread_length_limits();
    }
    schema
}

/// No step of `alter` makes the change.
struct NeedsNewSchema;

/// The dotted path of one field before and after the change. Both are empty above the columns.
#[derive(Default)]
struct FieldPaths {
    old: String,
    new: String,
}

impl FieldPaths {
    fn child(&self, old_name: &str, new_name: &str) -> Self {
        Self { old: join(&self.old, old_name), new: join(&self.new, new_name) }
    }
}

fn join(path: &str, name: &str) -> String {
    if path.is_empty() { quote_name(name) } else { format!("{path}.{}", quote_name(name)) }
}

struct StepFinder<'a> {
    steps: ColumnSteps,
    is_mapped: bool,
    may_widen: bool,
    new_shape: &'a VersionShape,
}

impl StepFinder<'_> {
    /// What stays the same about a field from one version to the next.
    fn identity<'f>(&self, field: &'f Field) -> &'f str {
        if self.is_mapped { field.physical_name() } else { &field.name }
    }

    fn partition_columns<'s>(&self, schema: &'s Schema, shape: &VersionShape) -> Vec<&'s str> {
        let fields = shape.partition_by.iter().filter_map(|name| schema.field(name));
        fields.map(|field| self.identity(field)).collect()
    }

    /// Finds the steps for a table's columns, or for the fields of the struct at `at`.
    fn fields(&mut self, old: &Schema, new: &Schema, at: &FieldPaths) -> Result<(), NeedsNewSchema> {
        let new_positions: HashMap<&str, usize> =
            new.fields.iter().map(|field| self.identity(field)).zip(0..).collect();
        // The new position of each field, in the order that the steps so far leave them in.
        let mut order = Vec::new();
        for field in &old.fields {
            if let Some(&position) = new_positions.get(self.identity(field)) {
                self.kept_field(field, &new.fields[position], at)?;
                order.push(position);
            } else if self.is_mapped {
                self.steps.dropped.push(join(&at.old, &field.name));
            } else {
                return Err(NeedsNewSchema);
            }
        }
        // Drops come before additions, and may not leave a struct without fields.
        if order.is_empty() {
            return Err(NeedsNewSchema);
        }
        let kept: HashSet<usize> = order.iter().copied().collect();
        for (position, field) in new.fields.iter().enumerate() {
            if !kept.contains(&position) {
                self.added_field(field, position, at)?;
                order.push(position);
            }
        }
        for name in new.names().take(fewest_to_move_to_front(&order)) {
            self.steps.reordered.push(join(&at.new, name));
        }
        Ok(())
    }

    fn kept_field(&mut self, old: &Field, new: &Field, parent: &FieldPaths) -> Result<(), NeedsNewSchema> {
        let paths = parent.child(&old.name, &new.name);
        if old.nullable && !new.nullable {
            return Err(NeedsNewSchema);
        }
        if !old.nullable && new.nullable {
            self.steps.made_nullable.push(paths.old.clone());
        }
        self.data_type(&old.data_type, &new.data_type, &paths)?;
        if let Some(limit) = old.length_limits().get([].as_slice()).copied()
            && let new_limit = new.length_limits().into_values().next()
            && new_limit != Some(limit)
            && limit.may_become(new_limit)
        {
            self.steps.retyped.push((paths.old.clone(), Node::quoted(&new.declared_type())));
        }
        if old.name != new.name {
            self.steps.renamed.push((paths.old, Node::quoted(&quote_name(&new.name))));
        }
        Ok(())
    }

    fn added_field(
        &mut self,
        field: &Field,
        position: usize,
        parent: &FieldPaths,
    ) -> Result<(), NeedsNewSchema> {
        if !field.nullable {
            return Err(NeedsNewSchema);
        }
        // A spec gives metadata only to columns.
        let mut added = if parent.new.is_empty() {
            self.new_shape.schema.fields[position].clone()
        } else {
            with_only_limits(field)
        };
        added.name = join(&parent.new, &field.name);
        // These two have steps of their own.
        added.metadata.retain(|key, _| key != keys::DEFAULT && key != keys::COMMENT);
        self.steps.added.push(added);
        Ok(())
    }

    fn data_type(&mut self, old: &DataType, new: &DataType, at: &FieldPaths) -> Result<(), NeedsNewSchema> {
        use DataType::{Array, Map, Struct};
        match (old, new) {
            (Struct(old), Struct(new)) => self.fields(old, new, at),
            (Array { contains_null: before, .. }, Array { contains_null: after, .. })
            | (Map { value_contains_null: before, .. }, Map { value_contains_null: after, .. }) => {
                if before != after {
                    return Err(NeedsNewSchema);
                }
                for ((name, old_child), (_, new_child)) in old.children().into_iter().zip(new.children()) {
                    self.data_type(old_child, new_child, &at.child(name, name))?;
                }
                Ok(())
            }
            _ => self.whole_type(old, new, at),
        }
    }

    /// For two types whose parts cannot be compared one by one.
    fn whole_type(&mut self, old: &DataType, new: &DataType, at: &FieldPaths) -> Result<(), NeedsNewSchema> {
        if old == new {
            return Ok(());
        }
        let can_change = *old == DataType::Void || (self.may_widen && widening::is_widening(old, new));
        if !can_change {
            return Err(NeedsNewSchema);
        }
        self.steps.retyped.push((at.old.clone(), Node::quoted(&new.to_string())));
        Ok(())
    }
}

/// The field as a column that has no metadata but the limits of its strings.
fn with_only_limits(field: &Field) -> Field {
    let mut alone = Schema::new(vec![field.clone()]);
    alone.gather_length_limits();
    let mut column = alone.fields.remove(0);
    column.metadata.retain(|key, _| key == DECLARED_TYPE_KEY);
    column
}

/// How many of the first fields `reorder` must name for the rest to be in order by themselves.
/// `order` holds the position that each field is to have.
fn fewest_to_move_to_front(order: &[usize]) -> usize {
    // A field must move if it stands after one that is to follow it, and so must all that are to come before it.
    let (mut moved, mut furthest) = (0, 0);
    for &position in order {
        if position < furthest {
            moved = moved.max(position + 1);
        }
        furthest = furthest.max(position);
    }
    moved
}

/// How a table's properties change. CHECK constraints are properties, but have steps of their own.
#[derive(Default)]
struct PropertySteps<'a> {
    dropped_constraints: Vec<&'a str>,
    added_constraints: Vec<(&'a str, Node)>,
    unset: Vec<&'a String>,
    set: Vec<(&'a String, &'a String)>,
}

impl<'a> PropertySteps<'a> {
    fn between(old: &'a VersionShape, new: &'a VersionShape) -> Self {
        let mut steps = Self::default();
        for (key, value) in &old.properties {
            if new.properties.get(key) == Some(value) {
                continue;
            }
            // A constraint that changes is dropped and added again.
            if let Some(name) = key.strip_prefix(keys::CONSTRAINT_PREFIX) {
                steps.dropped_constraints.push(name);
            } else if !new.properties.contains_key(key) {
                steps.unset.push(key);
            }
        }
        for (key, value) in &new.properties {
            if old.properties.get(key) == Some(value) {
                continue;
            }
            if let Some(name) = key.strip_prefix(keys::CONSTRAINT_PREFIX) {
                steps.added_constraints.push((name, Node::quoted(value)));
            } else {
                steps.set.push((key, value));
            }
        }
        steps
    }
}

/// The steps, in an order in which each is allowed. `columns` is `None` beside an `overwrite` with a new schema.
pub fn steps(
    old: &VersionShape,
    new: &VersionShape,
    columns: Option<ColumnSteps>,
    protocol: ProtocolSteps,
) -> SpecKeys {
    let properties = PropertySteps::between(old, new);
    let (mut defaults, mut comments) = (Vec::new(), Vec::new());
    if columns.is_some() {
        defaults = changed_metadata(&old.schema, &new.schema, keys::DEFAULT);
        comments = changed_metadata(&old.schema, &new.schema, keys::COMMENT);
    }
    let columns = columns.unwrap_or_default();
    let mut steps = without_empty([
        ("drop_constraints", texts(properties.dropped_constraints)),
        ("unset_properties", texts(properties.unset)),
        ("set_properties", shape::properties(properties.set)),
        ("drop_columns", texts(columns.dropped)),
        ("drop_not_null", texts(columns.made_nullable)),
        ("change_type", mapping(columns.retyped)),
        ("rename_columns", mapping(columns.renamed)),
        ("add_columns", new.columns(&columns.added)),
        ("reorder", texts(columns.reordered)),
        ("set_comments", mapping(comments)),
        ("set_defaults", mapping(defaults)),
        ("add_constraints", mapping(properties.added_constraints)),
        ("add_features", list(protocol.added)),
        ("drop_features", texts(&protocol.dropped)),
    ]);
    if old.cluster_by != new.cluster_by && !protocol.dropped.contains(&features::CLUSTERING.name) {
        steps.push(("cluster_by", texts(&new.cluster_by)));
    }
    if let Some(versions) = protocol.versions {
        steps.push(("protocol", versions));
    }
    steps
}

/// The columns that have a new text under this key of their metadata, each with that text.
fn changed_metadata<'a>(old: &Schema, new: &'a Schema, key: &str) -> Vec<(&'a String, Node)> {
    let mut old_texts = HashMap::default();
    for field in &old.fields {
        if let Some(text) = field.metadata_text(key) {
            old_texts.insert(field.name.to_lowercase(), text);
        }
    }
    let mut changed = Vec::new();
    for field in &new.fields {
        if let Some(text) = field.metadata_text(key)
            && old_texts.get(&field.name.to_lowercase()) != Some(&text)
        {
            changed.push((&field.name, Node::quoted(text)));
        }
    }
    changed
}
