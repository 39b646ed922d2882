//! Gives each column, and each field inside one, replacements of its own.
//!
//! If columns shared theirs, one whose values are easy to guess, such as a running number, would decode the others.
//! Only columns that a rule compares share them, so that the rule can still hold.

use std::sync::Arc;

use foldhash::HashMap;

use super::codebook::SecretDice;
use super::rules::compared_parts;
use super::values::ValueMask;
use crate::error::Result;
use crate::import::history::{HeldHistory, HeldVersion};
use crate::protocol::features::MappingMode;
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Value};

/// A column, or a part of one, under a number that it keeps throughout the history.
pub struct NumberedPart {
    pub number: usize,
    /// One for each child of its type.
    children: Vec<NumberedPart>,
}

/// A part together with the type that it has in some version.
#[derive(Clone, Copy)]
pub struct TypedPart<'a> {
    pub name: &'a str,
    pub data_type: &'a DataType,
    pub part: &'a NumberedPart,
}

impl<'a> TypedPart<'a> {
    fn children(self) -> Vec<Self> {
        let typed = self.data_type.sql_type().children().into_iter().zip(&self.part.children);
        typed.map(|((name, data_type), part)| Self { name, data_type, part }).collect()
    }

    /// The first struct field of this name at any depth inside the part.
    fn inner_field(self, name: &str) -> Option<Self> {
        let is_struct = matches!(self.data_type.sql_type(), DataType::Struct(_));
        for child in self.children() {
            if is_struct && same_name(child.name, name) {
                return Some(child);
            }
            if let Some(found) = child.inner_field(name) {
                return Some(found);
            }
        }
        None
    }
}

/// A version with the numbers of its columns.
#[derive(Clone, Copy)]
pub struct NumberedVersion<'a> {
    pub version: &'a HeldVersion,
    pub columns: &'a [NumberedPart],
}

impl<'a> NumberedVersion<'a> {
    /// The column at a position.
    pub fn column(self, position: usize) -> TypedPart<'a> {
        let field = &self.version.schema().fields[position];
        TypedPart { name: &field.name, data_type: &field.data_type, part: &self.columns[position] }
    }

    /// The column of this name, or else the first field of this name inside a column.
    pub fn field_named(self, name: &str) -> Option<TypedPart<'a>> {
        match self.version.schema().index_of(name) {
            Some(position) => Some(self.column(position)),
            None => (0..self.columns.len()).find_map(|position| self.column(position).inner_field(name)),
        }
    }
}

/// The numbers of all the parts that a history has.
#[derive(Default)]
pub struct PartNumbers {
    /// The columns of each version.
    of_versions: Vec<Arc<[NumberedPart]>>,
    /// What is known of each number.
    parts: Vec<PartRecord>,
    /// By the number of the parent, which a column lacks, and by name.
    by_stored_name: HashMap<(Option<usize>, String), usize>,
    by_display_name: HashMap<(Option<usize>, String), usize>,
}

#[derive(Default)]
struct PartRecord {
    /// The types that it has had, unless those are nested.
    types: Vec<DataType>,
    is_partition: bool,
    /// A part with a lower number whose replacements it shares.
    shares_with: Option<usize>,
}

/// How a version names its fields in data files.
#[derive(Clone, Copy)]
struct FieldNaming {
    mapping: MappingMode,
    /// The mode has just changed, which may have given every field another stored name.
    is_new: bool,
}

impl PartNumbers {
    /// Follows each part through its renames and changes of type.
    pub fn of(history: &HeldHistory) -> Self {
        let mut numbers = Self::default();
        for (index, version) in history.versions.iter().enumerate() {
            let previous = history.versions[..index].last().map(|previous| &previous.definition);
            let columns = if previous.is_some_and(|previous| Arc::ptr_eq(previous, &version.definition)) {
                numbers.of_versions[index - 1].clone()
            } else {
                let mapping = version.definition.mapping;
                let is_new = previous.is_some_and(|previous| previous.mapping != mapping);
                numbers.number_columns(version, FieldNaming { mapping, is_new })
            };
            numbers.of_versions.push(columns);
        }
        numbers
    }

    /// The version at a position of the history.
    pub fn version<'a>(&'a self, history: &'a HeldHistory, index: usize) -> NumberedVersion<'a> {
        NumberedVersion { version: &history.versions[index], columns: &self.of_versions[index] }
    }

    fn number_columns(&mut self, version: &HeldVersion, naming: FieldNaming) -> Arc<[NumberedPart]> {
        let mut columns = Vec::new();
        for field in &version.schema().fields {
            let number = self.number_of(None, field.stored_name(naming.mapping), &field.name, naming);
            columns.push(self.with_children(number, &field.data_type, naming));
        }
        for field in version.definition.partition_fields() {
            if let Some(position) = version.schema().index_of(&field.name) {
                self.parts[columns[position].number].is_partition = true;
            }
        }
        for compared in compared_parts(NumberedVersion { version, columns: &columns }) {
            for pair in compared.windows(2) {
                let (one, other) = (self.owner_of(pair[0]), self.owner_of(pair[1]));
                if one != other {
                    self.parts[one.max(other)].shares_with = Some(one.min(other));
                }
            }
        }
        columns.into()
    }

    fn number_of(
        &mut self,
        parent: Option<usize>,
        stored: &str,
        display: &str,
        naming: FieldNaming,
    ) -> usize {
        let (stored, display) = ((parent, stored.to_lowercase()), (parent, display.to_lowercase()));
        let by_display_name = if naming.is_new { self.by_display_name.get(&display) } else { None };
        let number = match by_display_name.or(self.by_stored_name.get(&stored)) {
            Some(known) => *known,
            None => {
                self.parts.push(PartRecord::default());
                self.parts.len() - 1
            }
        };
        self.by_stored_name.insert(stored, number);
        self.by_display_name.insert(display, number);
        number
    }

    fn with_children(&mut self, number: usize, data_type: &DataType, naming: FieldNaming) -> NumberedPart {
        let data_type = data_type.sql_type();
        let mut children = Vec::new();
        for (position, (name, child_type)) in data_type.children().into_iter().enumerate() {
            let stored = match data_type {
                DataType::Struct(schema) => schema.fields[position].stored_name(naming.mapping),
                _ => name,
            };
            let child = self.number_of(Some(number), stored, name, naming);
            children.push(self.with_children(child, child_type, naming));
        }
        let types = &mut self.parts[number].types;
        if !data_type.is_nested() && !types.contains(data_type) {
            types.push(data_type.clone());
        }
        NumberedPart { number, children }
    }

    /// The part that holds the replacements for this one.
    fn owner_of(&self, mut number: usize) -> usize {
        while let Some(other) = self.parts[number].shares_with {
            number = other;
        }
        number
    }
}

/// The replacements of the values of all columns.
pub struct ColumnMasks {
    /// By the number of a part: the position in `masks` of its replacements.
    owners: Vec<usize>,
    masks: Vec<ValueMask>,
}

impl ColumnMasks {
    /// Masks that have gathered nothing yet.
    pub fn new(numbers: &PartNumbers) -> Self {
        let owners: Vec<usize> = (0..numbers.parts.len()).map(|number| numbers.owner_of(number)).collect();
        let mut masks: Vec<ValueMask> = owners.iter().map(|_| ValueMask::default()).collect();
        for (record, &owner) in numbers.parts.iter().zip(&owners) {
            masks[owner].admit(&record.types, record.is_partition);
        }
        Self { owners, masks }
    }

    /// Draws the replacements of all that has been gathered.
    pub fn draw(&mut self, dice: &mut SecretDice) -> Result<()> {
        self.masks.iter_mut().try_for_each(|mask| mask.draw(dice))
    }

    /// The replacement of a value of this part.
    pub fn replace(&mut self, value: &Value, of: TypedPart) -> Value {
        match value {
            Value::Array(items) => {
                let element = of.children()[0];
                Value::Array(items.iter().map(|item| self.replace(item, element)).collect())
            }
            Value::Map(entries) => {
                let parts = of.children();
                let mut replaced = Vec::new();
                for (key, item) in entries {
                    replaced.push((self.replace(key, parts[0]), self.replace(item, parts[1])));
                }
                Value::Map(replaced)
            }
            Value::Struct(members) => {
                let fields = members.iter().zip(of.children());
                Value::Struct(fields.map(|(member, field)| self.replace(member, field)).collect())
            }
            _ => self.masks[self.owners[of.part.number]].replace(value, of.data_type.sql_type()),
        }
    }
}
