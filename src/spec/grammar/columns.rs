//! `schema`: columns, with their types and the rules that they carry as metadata.

use serde_json::{Map, Value as Json, json};

use super::Sql;
use crate::diagnostic::codes::spec as codes;
use crate::expr::ExprError;
use crate::protocol::lengths::{self, DECLARED_TYPE_KEY, LengthLimits};
use crate::protocol::{DataType, Field, keys};
use crate::spec::decode::{Decode, Entries, record, wrong_kind};
use crate::spec::{At, Mistake, Mistakes, Node, Span, habits, statement, values};

/// The metadata key that marks a column whose type has a mistake, so that its values are not reported too.
pub const UNKNOWN_TYPE: &str = "dat.unknownType";

/// The help for a type that ends before its brackets are closed.
const CUT_TYPE_HELP: &str =
    r#"inside braces YAML ends a value at a comma; quote the type, as in "decimal(10,2)""#;

/// A data type, and whether its values may be null.
#[derive(Clone, Debug)]
pub struct Type {
    pub data_type: DataType,
    pub nullable: bool,
    /// The limit of each string that is written as `char(n)` or `varchar(n)`.
    pub lengths: LengthLimits,
}

impl Decode for Type {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let text = String::decode(node, mistakes)?;
        match crate::expr::parse_column_type(&text) {
            Ok((data_type, nullable, lengths)) => Some(Self { data_type, nullable, lengths }),
            Err(cause) => {
                mistakes.add(type_mistake(&text, &cause, node.span));
                None
            }
        }
    }

    fn encode(&self) -> Node {
        let not_null = if self.nullable { "" } else { " not null" };
        Node::quoted(&format!("{}{not_null}", lengths::spelled(&self.data_type, &self.lengths)))
    }

    fn json_schema() -> Json {
        json!({
            "type": "string",
            "examples": [
                "boolean", "byte", "short", "int", "long", "float", "double", "decimal(10,2)", "string",
                "binary", "date", "timestamp", "timestamp_ntz", "variant", "void", "array<int>",
                "map<string, int>", "struct<a int>", "long not null", "char(3)", "varchar(10)",
                "interval year to month", "interval day to second", "vector",
            ],
        })
    }
}

/// The mistake of a text that is not a type.
pub(in crate::spec) fn type_mistake(text: &str, cause: &ExprError, span: Span) -> Mistake {
    let has_unclosed_bracket = text.matches(['(', '<']).count() > text.matches([')', '>']).count();
    let help =
        if has_unclosed_bracket { Some(CUT_TYPE_HELP.to_owned()) } else { habits::instead_of_clause(text) };
    Mistake { help, ..Mistake::new(codes::BAD_TYPE, span, cause.to_string()) }
}

record! {
    /// How an identity column numbers its rows.
    pub struct IdentitySpec {
        /// The first value. The default is 1.
        pub start: Option<i64>,
        /// What is added to get each next value. The default is 1.
        pub step: Option<i64>,
        /// Whether a row may give its own value for the column. The default is false.
        pub allow_explicit: bool,
    }
}

record! {
    /// The long form of a column's definition.
    pub struct ColumnDetails {
        /// The column's type, spelt as in Spark SQL.
        pub r#type: Type,
        /// Whether the column may be null. `false` is the same as `not null` after the type.
        pub nullable: Option<bool>,
        /// The column's comment.
        pub comment: Option<String>,
        /// Makes this a generated column, whose value is this expression over the other columns.
        pub generated: Option<At<Sql>>,
        /// A constant expression that gives the value for a row that leaves the column out.
        pub default: Option<At<Sql>>,
        /// Makes this an identity column, which numbers the rows that leave it out.
        pub identity: Option<IdentitySpec>,
        /// A condition that every row must satisfy. This is the older form of a CHECK constraint.
        pub invariant: Option<At<Sql>>,
        /// Further column metadata, which is written to the schema as given.
        pub metadata: Entries<Node>,
    }
}

/// One column of a spec's `schema`.
#[derive(Clone, Debug)]
pub struct ColumnSpec {
    pub field: Field,
    /// Where the name was written.
    pub span: Span,
    /// The expressions in the field's metadata, with their positions, so that a mistake in one can be shown.
    pub expressions: Vec<At<Sql>>,
    /// Whether the type is written with `char(n)` or `varchar(n)`. The same limits under `metadata` only go
    /// into the log.
    pub spells_lengths: bool,
}

/// Where a column or a struct's field goes among those beside it.
#[derive(Clone, Debug)]
pub enum ColumnPlace {
    First,
    After(At<String>),
}

impl Decode for ColumnPlace {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        if node.text() == Some("first") {
            return Some(Self::First);
        }
        match node.get_only("after") {
            Some(other) => At::decode(other, mistakes).map(Self::After),
            None => wrong_kind("`first` or `{after: COLUMN}`", node, mistakes),
        }
    }

    fn encode(&self) -> Node {
        match self {
            Self::First => Node::word("first"),
            Self::After(other) => Node::map(vec![(Node::word("after"), other.encode())], Span::default()),
        }
    }

    fn json_schema() -> Json {
        let after =
            json!({"type": "object", "required": ["after"], "properties": {"after": {"type": "string"}}});
        json!({"anyOf": [{"const": "first"}, after]})
    }
}

/// The columns of a `schema` or an `add_columns`, in order.
#[derive(Clone, Debug)]
pub struct ColumnSpecs(pub Vec<ColumnSpec>);

impl Decode for ColumnSpecs {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let mut columns = Vec::new();
        for (name, definition) in definitions(node, mistakes)?.iter() {
            let column = decode_column(name, definition, mistakes);
            columns.push(column.unwrap_or_else(|| column_of_unknown_type(name)));
        }
        Some(Self(columns))
    }

    fn encode(&self) -> Node {
        let entries = self.0.iter().map(|column| (column.field.name.encode(), encode_column(column)));
        Node::map(entries.collect(), Span::default())
    }

    fn json_schema() -> Json {
        let column = json!({"anyOf": [Type::json_schema(), ColumnDetails::json_schema()]});
        json!({"type": ["object", "string"], "additionalProperties": column})
    }
}

/// Each column's name and definition, from a mapping or from a column list as in SQL.
fn definitions(node: &Node, mistakes: &mut Mistakes) -> Option<Entries<Node>> {
    // Spark's JSON of a schema is a mapping too, but a list is no column's definition.
    if node.items().is_some() || node.get("fields").is_some_and(|fields| fields.items().is_some()) {
        return wrong_kind("each column's name with its type", node, mistakes);
    }
    let Some(text) = node.text() else { return Entries::decode(node, mistakes) };
    mistakes.keep(statement::column_list(&At { value: text.to_owned(), span: node.span }))
}

/// Stands in for a column whose definition has a mistake, so that rows still have the right length.
fn column_of_unknown_type(name: &At<String>) -> ColumnSpec {
    let mut field = Field::new(name.as_str(), DataType::Void);
    field.metadata.insert(UNKNOWN_TYPE.to_owned(), true.into());
    ColumnSpec { field, span: name.span, expressions: Vec::new(), spells_lengths: false }
}

/// Decodes a column's definition, which is either a type or a mapping of details.
fn decode_column(name: &At<String>, definition: &Node, mistakes: &mut Mistakes) -> Option<ColumnSpec> {
    if definition.entries().is_none() {
        let field = Type::decode(definition, mistakes)?.into_field(name);
        let spells_lengths = field.metadata.contains_key(DECLARED_TYPE_KEY);
        return Some(ColumnSpec { field, span: name.span, expressions: Vec::new(), spells_lengths });
    }
    let details = ColumnDetails::decode(definition, mistakes)?;
    details.check_conflicts(definition.span, mistakes);

    let mut field = details.r#type.clone().into_field(name);
    if details.nullable == Some(false) {
        field.nullable = false;
    }
    field.metadata.extend(details.delta_metadata());
    for (key, value) in details.metadata.iter() {
        field.metadata.insert(key.value.clone(), mistakes.keep(values::json(value))?);
    }
    let spells_lengths = !details.r#type.lengths.is_empty();
    let expressions = [details.generated, details.default, details.invariant];
    Some(ColumnSpec {
        field,
        span: name.span,
        expressions: expressions.into_iter().flatten().collect(),
        spells_lengths,
    })
}

impl Type {
    fn into_field(self, name: &str) -> Field {
        let mut field = Field { nullable: self.nullable, ..Field::new(name, self.data_type) };
        field.set_length_limits(&self.lengths);
        field
    }
}

impl ColumnDetails {
    fn check_conflicts(&self, span: Span, mistakes: &mut Mistakes) {
        if self.nullable == Some(true) && !self.r#type.nullable {
            mistakes.add(Mistake::new(
                codes::CONFLICTING_KEYS,
                span,
                "`nullable: true` contradicts `not null`",
            ));
        }
        let ways_to_fill = [self.generated.is_some(), self.default.is_some(), self.identity.is_some()];
        if ways_to_fill.into_iter().filter(|is_given| *is_given).count() > 1 {
            let message = "a column has at most one of `generated`, `default` and `identity`";
            mistakes.add(Mistake::new(codes::CONFLICTING_KEYS, span, message));
        }
    }

    /// The column metadata in which Delta keeps the comment and the rules.
    fn delta_metadata(&self) -> Map<String, Json> {
        let mut metadata = Map::new();
        if let Some(comment) = &self.comment {
            metadata.insert(keys::COMMENT.into(), json!(comment));
        }
        if let Some(sql) = &self.generated {
            metadata.insert(keys::GENERATION_EXPRESSION.into(), json!(sql.0));
        }
        if let Some(sql) = &self.default {
            metadata.insert(keys::DEFAULT.into(), json!(sql.0));
        }
        if let Some(sql) = &self.invariant {
            // The protocol keeps an invariant as JSON inside a string.
            let invariant = json!({"expression": {"expression": sql.0}});
            metadata.insert(keys::INVARIANTS.into(), invariant.to_string().into());
        }
        if let Some(identity) = &self.identity {
            metadata.insert(keys::IDENTITY_START.into(), identity.start.unwrap_or(1).into());
            metadata.insert(keys::IDENTITY_STEP.into(), identity.step.unwrap_or(1).into());
            metadata.insert(keys::IDENTITY_ALLOW_EXPLICIT.into(), identity.allow_explicit.into());
        }
        metadata
    }
}

/// A column's definition as a spec writes it, which is just its type if it has no metadata.
fn encode_column(column: &ColumnSpec) -> Node {
    let field = &column.field;
    let lengths = if column.spells_lengths { field.length_limits() } else { LengthLimits::new() };
    let r#type = Type { data_type: field.data_type.clone(), nullable: field.nullable, lengths };
    // Whatever the type says or has a key of its own is taken out, and the rest goes under `metadata`.
    let mut rest = field.metadata.clone();
    if rest.get(DECLARED_TYPE_KEY) == r#type.clone().into_field("").metadata.get(DECLARED_TYPE_KEY) {
        rest.shift_remove(DECLARED_TYPE_KEY);
    }
    if rest.is_empty() {
        return r#type.encode();
    }
    let mut invariant = None;
    if let Some(Ok(sql)) = field.invariant() {
        rest.shift_remove(keys::INVARIANTS);
        invariant = Some(At::nowhere(Sql(sql)));
    }
    let comment = take_text(&mut rest, keys::COMMENT);
    let generated = take_text(&mut rest, keys::GENERATION_EXPRESSION).map(Sql).map(At::nowhere);
    let default = take_text(&mut rest, keys::DEFAULT).map(Sql).map(At::nowhere);
    let identity = take_identity(&mut rest);
    let metadata =
        Entries(rest.iter().map(|(key, value)| (At::nowhere(key.clone()), Node::of_json(value))).collect());
    let details =
        ColumnDetails { r#type, nullable: None, comment, generated, default, identity, invariant, metadata };
    details.encode()
}

/// Removes a key and returns its value, but only if that is a string.
fn take_text(metadata: &mut Map<String, Json>, key: &str) -> Option<String> {
    let text = metadata.get(key)?.as_str()?.to_owned();
    metadata.shift_remove(key);
    Some(text)
}

fn take_identity(metadata: &mut Map<String, Json>) -> Option<IdentitySpec> {
    let start = metadata.shift_remove(keys::IDENTITY_START)?;
    Some(IdentitySpec {
        start: start.as_i64(),
        step: metadata.shift_remove(keys::IDENTITY_STEP).and_then(|step| step.as_i64()),
        allow_explicit: metadata.shift_remove(keys::IDENTITY_ALLOW_EXPLICIT) == Some(Json::Bool(true)),
    })
}
