//! Types as Spark SQL spells them, for schemas and for `CAST`.

use std::collections::HashSet;

use super::error::excerpt;
use super::limits::MAX_TYPE_DEPTH;
use super::tokens::is_name_part;
use crate::diagnostic::suggest;
use crate::protocol::{DataType, Field, Schema};

const NAMES: &str = "boolean byte tinyint short smallint int integer long bigint float double decimal string \
    binary date timestamp timestamp_ntz variant void array map struct";

/// Reads a type, and whether it is nullable: false after `not null`.
pub fn parse_type(text: &str) -> Result<(DataType, bool), String> {
    let mut reader = Reader { rest: text };
    let parsed = reader.nullable_type(0)?;
    if reader.rest.trim().is_empty() { Ok(parsed) } else { Err(reader.expected("the end of the type")) }
}

/// The type that a lower-case word names without any arguments.
pub fn primitive(name: &str) -> Option<DataType> {
    let canonical = match name {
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
    DataType::from_name(canonical).ok()
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let (word, rest) = text.split_at(text.find(|c| !is_name_part(c)).unwrap_or(text.len()));
        self.rest = rest;
        word
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn eat_word(&mut self, expected: &str) -> bool {
        let mut ahead = Reader { rest: self.rest };
        ahead.word().eq_ignore_ascii_case(expected).then(|| self.rest = ahead.rest).is_some()
    }

    fn expect(&mut self, symbol: char) -> Result<(), String> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("expected {what}, but the type ends"),
            rest => format!("expected {what}, found `{}`", excerpt(rest)),
        }
    }

    fn nullable_type(&mut self, depth: usize) -> Result<(DataType, bool), String> {
        if depth > MAX_TYPE_DEPTH {
            return Err(format!("the type has more than {MAX_TYPE_DEPTH} levels of nesting"));
        }
        let data_type = self.data_type(depth + 1)?;
        let required = self.eat_word("not");
        if required && !self.eat_word("null") {
            return Err(self.expected("`null` after `not`"));
        }
        if required && data_type == DataType::Void {
            return Err("`void` holds only nulls, so it cannot be `not null`".to_owned());
        }
        Ok((data_type, !required))
    }

    fn data_type(&mut self, depth: usize) -> Result<DataType, String> {
        let name = self.word().to_lowercase();
        let nested = match name.as_str() {
            "" => return Err(self.expected("a type")),
            "array" => {
                self.expect('<')?;
                let (element, contains_null) = self.nullable_type(depth)?;
                DataType::Array { element: element.into(), contains_null }
            }
            "map" => {
                self.expect('<')?;
                let (key, _) = self.nullable_type(depth)?;
                self.expect(',')?;
                let (value, value_contains_null) = self.nullable_type(depth)?;
                DataType::Map { key: key.into(), value: value.into(), value_contains_null }
            }
            "struct" => {
                self.expect('<')?;
                DataType::Struct(self.fields(depth)?)
            }
            "decimal" | "dec" | "numeric" if self.eat('(') => {
                let precision = self.digits()?;
                let scale = if self.eat(',') { self.digits()? } else { 0 };
                self.expect(')')?;
                return DataType::decimal(precision, scale);
            }
            "char" | "varchar" | "text" => {
                return Err(format!("unknown type `{name}`; did you mean `string`?"));
            }
            _ => {
                let unknown = || {
                    format!(
                        "unknown type `{}`; {}",
                        excerpt(&name),
                        suggest(&excerpt(&name), NAMES.split(' '))
                    )
                };
                return primitive(&name).ok_or_else(unknown);
            }
        };
        self.expect('>').map(|()| nested)
    }

    fn digits(&mut self) -> Result<u8, String> {
        let expected = self.expected("a number up to 38");
        self.word().parse().map_err(|_| expected)
    }

    fn fields(&mut self, depth: usize) -> Result<Schema, String> {
        if self.eat('>') {
            return Err("a struct needs at least one field".to_owned());
        }
        let (mut fields, mut seen) = (Vec::new(), HashSet::new());
        loop {
            let name = self.field_name()?;
            if !seen.insert(name.to_lowercase()) {
                return Err(format!("the struct has two fields named `{name}`, ignoring case"));
            }
            self.eat(':');
            let (data_type, nullable) = self.nullable_type(depth)?;
            fields.push(Field { nullable, ..Field::new(name, data_type) });
            if !self.eat(',') {
                return Ok(Schema::new(fields));
            }
        }
    }

    fn field_name(&mut self) -> Result<String, String> {
        let mut name = String::new();
        if self.eat('`') {
            loop {
                let (part, rest) = self.rest.split_once('`').ok_or("a backtick is not closed")?;
                name.push_str(part);
                self.rest = rest.strip_prefix('`').unwrap_or(rest);
                if !rest.starts_with('`') {
                    break;
                }
                name.push('`');
            }
        } else {
            name.push_str(self.word());
        }
        if name.is_empty() { Err(self.expected("a field's name")) } else { Ok(name) }
    }
}
