//! Types as Spark SQL spells them, for schemas and for `CAST`.

use std::collections::HashSet;

use serde_json::{Map, Value as Json};

use super::error::{ExprError, ExprResult, excerpt};
use super::limits::MAX_TYPE_DEPTH;
use super::tokens::is_name_part;
use crate::diagnostic::codes::spec;
use crate::diagnostic::suggest;
use crate::protocol::lengths::{LengthLimit, LengthLimits};
use crate::protocol::user_defined::CLASS_KEYS;
use crate::protocol::{DataType, Field, IntervalType, Schema, UserDefinedType};

/// The names that are suggested in place of an unknown one.
const TYPE_NAMES: &str = "boolean byte tinyint short smallint int integer long bigint float double decimal \
    string binary date timestamp timestamp_ntz variant void array map struct char varchar interval vector udt";

/// What pandas, Arrow and other databases call each type.
const FOREIGN_NAMES: [(&str, &str); 11] = [
    ("int8", "byte"),
    ("int16 uint8", "short"),
    ("int32 uint16", "int"),
    ("int64 uint32", "long"),
    ("float32", "float"),
    ("float64", "double"),
    ("str text utf8 object category uuid nvarchar", "string"),
    ("bytes blob bytea varbinary", "binary"),
    ("datetime datetime64 timestamptz", "timestamp"),
    ("timestampntz timestampntztype", "timestamp_ntz"),
    ("json jsonb", "variant"),
];

/// Reads a type, and whether it is nullable, which it is unless `not null` follows.
pub fn parse_type(text: &str) -> ExprResult<(DataType, bool)> {
    let (data_type, nullable, limits) = parse_column_type(text)?;
    if let Some(limit) = limits.values().next() {
        return Err(bad_type(format!("only a column can be {limit}; did you mean `string`?")));
    }
    Ok((data_type, nullable))
}

/// As [`parse_type`], where `char(n)` and `varchar(n)` are allowed. Each gives a string and its limit.
pub fn parse_column_type(text: &str) -> ExprResult<(DataType, bool, LengthLimits)> {
    let mut parser = TypeParser::new(text);
    let (data_type, nullable) = parser.nullable_type(0)?;
    if !parser.rest.trim().is_empty() {
        return Err(parser.expected("the end of the type"));
    }
    Ok((data_type, nullable, parser.limits))
}

/// Counts the bytes of the type that a text starts with, together with its `not null`.
pub fn type_length(text: &str) -> ExprResult<usize> {
    let mut parser = TypeParser::new(text);
    parser.nullable_type(0)?;
    Ok(text.len() - parser.rest.len())
}

/// Finds the type that a lower-case word names without any arguments.
pub fn primitive(name: &str) -> Option<DataType> {
    let name_in_log = match name {
        "bool" => "boolean",
        "tinyint" => "byte",
        "smallint" => "short",
        "int" => "integer",
        "bigint" => "long",
        "real" => "float",
        "decimal" | "dec" | "numeric" => "decimal(10,0)",
        "timestamp_ltz" => "timestamp",
        other => other,
    };
    DataType::from_name(name_in_log).ok()
}

fn bad_type(message: impl ToString) -> ExprError {
    ExprError::new(spec::BAD_TYPE, message.to_string())
}

fn unknown_type(name: &str) -> ExprError {
    // Spark's classes are named as in `LongType`.
    let of_class = name.strip_suffix("type").and_then(primitive).map(|meant| meant.to_string());
    let foreign = FOREIGN_NAMES.iter().find(|(names, _)| names.split(' ').any(|other| other == name));
    if let Some(meant) = of_class.as_deref().or(foreign.map(|(_, meant)| *meant)) {
        return bad_type(format!("unknown type `{name}`; did you mean `{meant}`?"));
    }
    let name = excerpt(name);
    bad_type(format!("unknown type `{name}`; {}", suggest(&name, TYPE_NAMES.split(' '))))
}

struct TypeParser<'a> {
    /// The text that has not been read yet.
    rest: &'a str,
    /// The positions that lead from the whole type to the part that is being read.
    path: Vec<usize>,
    limits: LengthLimits,
}

impl<'a> TypeParser<'a> {
    fn new(text: &'a str) -> Self {
        Self { rest: text, path: Vec::new(), limits: LengthLimits::new() }
    }

    /// Takes the next word, which is empty if something else comes next.
    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let end = text.find(|c| !is_name_part(c)).unwrap_or(text.len());
        self.rest = &text[end..];
        &text[..end]
    }

    /// Takes the symbol if it comes next, and says whether it did.
    fn eat(&mut self, symbol: char) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(symbol) else {
            return false;
        };
        self.rest = rest;
        true
    }

    /// Takes the word if it comes next, and says whether it did.
    fn eat_word(&mut self, expected: &str) -> bool {
        let before = self.rest;
        let found = self.word().eq_ignore_ascii_case(expected);
        if !found {
            self.rest = before;
        }
        found
    }

    fn expect(&mut self, symbol: char) -> ExprResult<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn expected(&self, what: &str) -> ExprError {
        match self.rest.trim() {
            "" => bad_type(format!("expected {what}, but the type ends")),
            rest => bad_type(format!("expected {what}, found `{}`", excerpt(rest))),
        }
    }

    fn nullable_type(&mut self, depth: usize) -> ExprResult<(DataType, bool)> {
        if depth > MAX_TYPE_DEPTH {
            return Err(bad_type(format!("the type has more than {MAX_TYPE_DEPTH} levels of nesting")));
        }
        let data_type = self.data_type(depth + 1)?;
        if !self.eat_word("not") {
            return Ok((data_type, true));
        }
        if !self.eat_word("null") {
            return Err(self.expected("`null` after `not`"));
        }
        if data_type == DataType::Void {
            return Err(bad_type("`void` holds only nulls, so it cannot be `not null`"));
        }
        Ok((data_type, false))
    }

    fn data_type(&mut self, depth: usize) -> ExprResult<DataType> {
        let name = self.word().to_lowercase();
        match name.as_str() {
            "" => Err(self.expected("a type")),
            "array" => self.array(depth),
            "map" => self.map(depth),
            "struct" => self.structure(depth),
            "decimal" | "dec" | "numeric" if self.eat('(') => self.decimal(),
            "char" | "character" => self.limited_string(&name, LengthLimit::Char),
            "varchar" => self.limited_string(&name, LengthLimit::Varchar),
            "double" if self.eat_word("precision") => {
                Err(bad_type("unknown type `double precision`; did you mean `double`?"))
            }
            "interval" => self.interval(),
            "vector" => Ok(DataType::UserDefined(UserDefinedType::vector().into())),
            "udt" => self.user_defined(depth),
            _ => primitive(&name).ok_or_else(|| unknown_type(&name)),
        }
    }

    /// Reads the type of the child that has this position in its array, map or struct.
    fn child(&mut self, position: usize, depth: usize) -> ExprResult<(DataType, bool)> {
        self.path.push(position);
        let child = self.nullable_type(depth)?;
        self.path.pop();
        Ok(child)
    }

    /// Reads what follows `char` or `varchar`.
    fn limited_string(&mut self, name: &str, limit: fn(u32) -> LengthLimit) -> ExprResult<DataType> {
        if !self.eat('(') {
            return Err(bad_type(format!(
                "`{name}` needs a length, as in {name}(10); did you mean `string`?"
            )));
        }
        let error = self.expected(&format!("a length up to {}", i32::MAX));
        let length: i32 = self.word().parse().map_err(|_| error)?;
        self.expect(')')?;
        self.limits.insert(self.path.clone(), limit(length.unsigned_abs()));
        Ok(DataType::String)
    }

    /// Reads what follows `interval`.
    fn interval(&mut self) -> ExprResult<DataType> {
        let error = self.expected(
            "`year`, `month`, `year to month`, or one or a range of `day`, `hour`, `minute` and `second`",
        );
        let mut name = format!("interval {}", self.word());
        if self.eat_word("to") {
            name = format!("{name} to {}", self.word());
        }
        IntervalType::from_name(&name.to_lowercase()).map(DataType::Interval).ok_or(error)
    }

    /// Reads what follows `udt`: the `sqlType`, and then each class.
    fn user_defined(&mut self, depth: usize) -> ExprResult<DataType> {
        self.expect('<')?;
        let limits_before = self.limits.len();
        let (sql_type, nullable) = self.nullable_type(depth)?;
        if !nullable
            || self.limits.len() > limits_before
            || sql_type.contains(&|inner| *inner == DataType::Void)
        {
            return Err(bad_type(
                "the type inside `udt` cannot be `not null`, or hold char, varchar or void",
            ));
        }
        let mut classes = Map::new();
        while self.eat(',') {
            let error = self.expected("`class`, `pyClass` or `serializedClass`, each at most once");
            let word = self.word();
            let key = CLASS_KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word));
            let Some(key) = key.filter(|key| !classes.contains_key(*key)) else { return Err(error) };
            classes.insert(key.to_owned(), self.class()?);
        }
        if classes.is_empty() {
            return Err(self.expected("`,` and a class, as in udt<long, class 'com.example.Meters'>"));
        }
        self.expect('>')?;
        Ok(DataType::UserDefined(UserDefinedType { classes, sql_type }.into()))
    }

    /// Reads a class's name in single quotes. A type that Python lacks has `null` as its `pyClass`.
    fn class(&mut self) -> ExprResult<Json> {
        if self.eat_word("null") {
            return Ok(Json::Null);
        }
        self.expect('\'')?;
        Ok(self.quoted('\'', "a quote")?.into())
    }

    fn array(&mut self, depth: usize) -> ExprResult<DataType> {
        self.expect('<')?;
        let (element, contains_null) = self.child(0, depth)?;
        self.expect('>')?;
        Ok(DataType::Array { element: element.into(), contains_null })
    }

    fn map(&mut self, depth: usize) -> ExprResult<DataType> {
        self.expect('<')?;
        // A key is never null, whether or not the type says so.
        let (key, _) = self.child(0, depth)?;
        self.expect(',')?;
        let (value, value_contains_null) = self.child(1, depth)?;
        self.expect('>')?;
        Ok(DataType::Map { key: key.into(), value: value.into(), value_contains_null })
    }

    fn structure(&mut self, depth: usize) -> ExprResult<DataType> {
        self.expect('<')?;
        if self.eat('>') {
            return Err(bad_type("a struct needs at least one field"));
        }
        let mut fields = Vec::new();
        let mut seen = HashSet::new();
        loop {
            let name = self.field_name()?;
            if !seen.insert(name.to_lowercase()) {
                return Err(bad_type(format!("the struct has two fields named `{name}`, ignoring case")));
            }
            // The colon between a name and its type is optional.
            self.eat(':');
            let (data_type, nullable) = self.child(fields.len(), depth)?;
            fields.push(Field { nullable, ..Field::new(name, data_type) });
            if !self.eat(',') {
                break;
            }
        }
        self.expect('>')?;
        Ok(DataType::Struct(Schema::new(fields)))
    }

    /// Reads what follows `decimal(`.
    fn decimal(&mut self) -> ExprResult<DataType> {
        let precision = self.digit_count()?;
        let scale = if self.eat(',') { self.digit_count()? } else { 0 };
        self.expect(')')?;
        DataType::decimal(precision, scale).map_err(bad_type)
    }

    fn digit_count(&mut self) -> ExprResult<u8> {
        // The error is made first, so that it quotes the word.
        let error = self.expected("a number up to 38");
        self.word().parse().map_err(|_| error)
    }

    fn field_name(&mut self) -> ExprResult<String> {
        let name = if self.eat('`') { self.quoted('`', "a backtick")? } else { self.word().to_owned() };
        if name.is_empty() {
            return Err(self.expected("a field's name"));
        }
        Ok(name)
    }

    /// Reads what follows an opening mark. Two marks in a row stand for one.
    fn quoted(&mut self, mark: char, mark_name: &str) -> ExprResult<String> {
        let mut name = String::new();
        loop {
            let Some((part, rest)) = self.rest.split_once(mark) else {
                return Err(bad_type(format!("{mark_name} is not closed")));
            };
            name.push_str(part);
            let Some(after_pair) = rest.strip_prefix(mark) else {
                self.rest = rest;
                return Ok(name);
            };
            name.push(mark);
            self.rest = after_pair;
        }
    }
}
