//! `schema`: columns, with their types and the rules that they carry as metadata.

use serde_json::{Value as Json, json};

use super::Sql;
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{DataType, Field, keys};
use crate::spec::decode::{Decode, Entries, record};
use crate::spec::{At, Mistake, Mistakes, Node, Span};

/// Marks a column whose type was a mistake, so that its values are not reported as well.
pub const UNKNOWN_TYPE: &str = "dat.unknownType";

/// A type, and whether it admits null.
#[derive(Clone, Debug)]
pub struct Type {
    pub data_type: DataType,
    pub nullable: bool,
}

impl Decode for Type {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let text = String::decode(node, mistakes)?;
        let unclosed = text.matches(['(', '<']).count() > text.matches([')', '>']).count();
        let parsed = crate::expr::parse_type(&text).map_err(|cause| Mistake {
            help: unclosed.then(|| {
                r#"inside braces YAML ends a value at a comma; quote the type, as in "decimal(10,2)""#
                    .to_owned()
            }),
            ..Mistake::new(codes::BAD_TYPE, node.span, cause)
        });
        mistakes.keep(parsed).map(|(data_type, nullable)| Self { data_type, nullable })
    }

    fn encode(&self) -> Node {
        Node::quoted(&format!("{}{}", self.data_type, if self.nullable { "" } else { " not null" }))
    }

    fn json_schema() -> Json {
        json!({
            "type": "string",
            "examples": [
                "boolean", "byte", "short", "int", "long", "float", "double", "decimal(10,2)", "string", "binary", "date",
                "timestamp", "timestamp_ntz", "variant", "void", "array<int>", "map<string, int>", "struct<a int>", "long not null",
            ],
        })
    }
}

record! {
    pub struct IdentitySpec {
        /// The first value. Default: 1.
        pub start: Option<i64>,
        /// The distance to the next value. Default: 1.
        pub step: Option<i64>,
        /// Whether rows may give their own value.
        pub allow_explicit: bool,
    }
}

record! {
    pub struct ColumnDetails {
        /// The type, spelt as in Spark SQL.
        pub r#type: Type,
        /// `false` is the same as `not null`.
        pub nullable: Option<bool>,
        /// The column's comment.
        pub comment: Option<String>,
        /// The expression over other columns that gives this one.
        pub generated: Option<At<Sql>>,
        /// The constant expression for a row that leaves the column out.
        pub default: Option<At<Sql>>,
        /// Numbers the rows that leave the column out.
        pub identity: Option<IdentitySpec>,
        /// A condition that every row satisfies: the older form of a CHECK constraint.
        pub invariant: Option<At<Sql>>,
        /// Further column metadata, written as given.
        pub metadata: Entries<Node>,
    }
}

#[derive(Clone, Debug)]
pub struct ColumnSpec {
    pub field: Field,
    /// Where the name was written.
    pub span: Span,
    /// The SQL in the field's metadata, for pointing at a mistake in it.
    pub expressions: Vec<At<Sql>>,
}

#[derive(Clone, Debug)]
pub struct ColumnSpecs(pub Vec<ColumnSpec>);

impl Decode for ColumnSpecs {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let entries = Entries::<Node>::decode(node, mistakes)?;
        let column = |(name, definition): &(At<String>, Node)| {
            column(name, definition, mistakes).unwrap_or_else(|| {
                let mut field = Field::new(name.as_str(), DataType::Void);
                field.metadata.insert(UNKNOWN_TYPE.to_owned(), true.into());
                ColumnSpec { field, span: name.span, expressions: Vec::new() }
            })
        };
        Some(Self(entries.iter().map(column).collect()))
    }

    fn encode(&self) -> Node {
        Entries(
            self.0
                .iter()
                .map(|column| (At::nowhere(column.field.name.clone()), definition_of(&column.field)))
                .collect(),
        )
        .encode()
    }

    fn json_schema() -> Json {
        json!({"type": "object", "additionalProperties": {"anyOf": [Type::json_schema(), ColumnDetails::json_schema()]}})
    }
}

fn column(name: &At<String>, definition: &Node, mistakes: &mut Mistakes) -> Option<ColumnSpec> {
    let typed = |of: Type| Field { nullable: of.nullable, ..Field::new(name.as_str(), of.data_type) };
    if definition.entries().is_none() {
        return Some(ColumnSpec {
            field: typed(Type::decode(definition, mistakes)?),
            span: name.span,
            expressions: Vec::new(),
        });
    }
    let details = ColumnDetails::decode(definition, mistakes)?;
    let mut field = typed(details.r#type);
    let mut conflict =
        |message: &str| mistakes.add(Mistake::new(codes::CONFLICTING_KEYS, definition.span, message));
    if details.nullable == Some(true) && !field.nullable {
        conflict("`nullable: true` contradicts `not null`");
    }
    if [details.generated.is_some(), details.default.is_some(), details.identity.is_some()]
        .iter()
        .filter(|given| **given)
        .count()
        > 1
    {
        conflict("a column has at most one of `generated`, `default` and `identity`");
    }
    field.nullable &= details.nullable.unwrap_or(true);

    let sql = |expression: &Option<At<Sql>>| expression.as_ref().map(|sql| Json::from(sql.0.as_str()));
    let identity = details.identity.as_ref();
    let known = [
        (keys::COMMENT, details.comment.map(Json::from)),
        (keys::GENERATION_EXPRESSION, sql(&details.generated)),
        (keys::DEFAULT, sql(&details.default)),
        (
            keys::INVARIANTS,
            sql(&details.invariant).map(|sql| json!({"expression": {"expression": sql}}).to_string().into()),
        ),
        (keys::IDENTITY_START, identity.map(|identity| identity.start.unwrap_or(1).into())),
        (keys::IDENTITY_STEP, identity.map(|identity| identity.step.unwrap_or(1).into())),
        (keys::IDENTITY_ALLOW_EXPLICIT, identity.map(|identity| identity.allow_explicit.into())),
    ];
    field.metadata.extend(known.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
    for (key, value) in details.metadata.iter() {
        field.metadata.insert(key.value.clone(), mistakes.keep(crate::spec::values::json(value))?);
    }
    let expressions = [details.generated, details.default, details.invariant].into_iter().flatten().collect();
    Some(ColumnSpec { field, span: name.span, expressions })
}

/// A column as a spec writes it: its type alone, if it has no metadata.
fn definition_of(field: &Field) -> Node {
    let of_type = Type { data_type: field.data_type.clone(), nullable: field.nullable };
    if field.metadata.is_empty() {
        return of_type.encode();
    }
    let mut rest = field.metadata.clone();
    let invariant =
        field.invariant().and_then(Result::ok).inspect(|_| drop(rest.shift_remove(keys::INVARIANTS)));
    let mut text =
        |key| field.metadata_text(key).map(str::to_owned).inspect(|_| drop(rest.shift_remove(key)));
    let (comment, generated, default) =
        (text(keys::COMMENT), text(keys::GENERATION_EXPRESSION), text(keys::DEFAULT));
    let identity = rest.shift_remove(keys::IDENTITY_START).map(|start| IdentitySpec {
        start: start.as_i64(),
        step: rest.shift_remove(keys::IDENTITY_STEP).and_then(|step| step.as_i64()),
        allow_explicit: rest.shift_remove(keys::IDENTITY_ALLOW_EXPLICIT) == Some(true.into()),
    });
    let [generated, default, invariant] =
        [generated, default, invariant].map(|sql| sql.map(|sql| At::nowhere(Sql(sql))));
    let metadata =
        Entries(rest.iter().map(|(key, value)| (At::nowhere(key.clone()), Node::of_json(value))).collect());
    ColumnDetails {
        r#type: of_type,
        nullable: None,
        comment,
        generated,
        default,
        identity,
        invariant,
        metadata,
    }
    .encode()
}
