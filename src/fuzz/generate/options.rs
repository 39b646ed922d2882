//! `write` options, and the other keys beside an operation. The options come from the grammar's own list.

use std::sync::LazyLock;

use serde_json::Value as Json;

use super::Generator;
use crate::fuzz::document::{list, map, text, with, word};
use crate::protocol::{DataType, Value, features, keys};
use crate::spec::{Node, grammar};

const FILE_PREFIXES: &[&str] = &["a b ", "100%", "a%20b", "a+b", "a=b", "a#b", "é", "[a]"];
const SHREDDINGS: &[&str] =
    &["long", "string", "struct<a long>", "struct<a string, b string>", "array<long>"];

/// Each option with the values that a valid table may have for it.
static OPTIONS: LazyLock<Vec<(String, Vec<Node>)>> = LazyLock::new(|| {
    let values = |name: &str, schema: &Json| match (name, schema["type"].as_str(), schema["enum"].as_array())
    {
        // These leave a table that breaks the protocol's rules for writers.
        ("data_files" | "column_names" | "field_ids", ..) => Vec::new(),
        ("file_prefix", ..) => FILE_PREFIXES.iter().map(text).collect(),
        ("first_row_id", ..) => vec![word(100), word(1_u64 << 40)],
        ("vector_prefix", ..) => vec![text("ab"), text("0")],
        (_, _, Some(words)) => words.iter().skip(1).filter_map(Json::as_str).map(word).collect(),
        (_, Some("boolean"), _) => vec![word(true), word(false)],
        (_, Some("integer"), _) => vec![word(1), word(2), word(3)],
        _ => Vec::new(),
    };
    let spec = grammar::json_schema();
    let options = spec["properties"]["write"]["anyOf"][0]["properties"].as_object().into_iter().flatten();
    options.map(|(name, schema)| (name.clone(), values(name, &schema["anyOf"][0]))).collect()
});

impl Generator<'_> {
    /// Each option is given with this chance, in percent.
    pub(super) fn write_options(&mut self, chance: u32) -> Node {
        let mut given = Vec::new();
        for (name, values) in OPTIONS.iter() {
            let is_for_vectors = name.starts_with("vector_") || name == "emptied_files";
            let chance = match () {
                () if name == "first_row_id" && !self.wants(&features::ROW_TRACKING) => 0,
                () if !is_for_vectors => chance,
                () if self.wants(&features::DELETION_VECTORS) => chance * 2,
                () => 0,
            };
            let value = self.dice.choose(values).filter(|_| self.dice.chance(chance));
            let is_exact = |value: &&Node| {
                self.whole_millis || (name.as_str(), value.key_text()) != ("timestamps", "millis")
            };
            given.extend(value.filter(is_exact).map(|value| (name, value.clone())));
        }
        map(given)
    }

    /// Keys for the latest commit.
    pub(super) fn beside_operation(&mut self) -> Vec<(&'static str, Node)> {
        let (definition, time) = (self.definition(), self.latest().time);
        let at = |millis: i64| word(Value::Timestamp(millis * 1000));
        let mut beside = Vec::new();
        match self.dice.within(0..=19) {
            0 | 1 => {
                beside.push(("after", word(self.dice.pick(&["1ms", "999ms", "90s", "1h", "8d", "40d"]))))
            }
            2 => beside.push(("at", at(time + self.dice.within(0..=100_000)))),
            _ => {}
        }
        if definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS) && self.dice.chance(25) {
            beside.push(("file_time", at(time + self.dice.within(-5..=5) * 86_400_000)));
        }
        if self.dice.chance(6) {
            let (app, version) = (self.dice.pick(&["app", "é 2"]), self.dice.pick(&[0, 1, 7, i64::MAX]));
            beside.push(("txn", map([("app", text(app)), ("version", word(version))])));
        }
        if self.wants(&features::DOMAIN_METADATA) && self.dice.chance(25) {
            let configuration = self.dice.pick(&[text("{}"), text(r#"{"a":1}"#), text(""), word("null")]);
            beside.push(("domains", map([(self.dice.pick(&["one", "org.two"]), configuration)])));
        }
        if self.dice.chance(self.options / 4) {
            beside.push(("actions", list([map([("futureAction", map([("a", word(1))]))])])));
        }
        if self.dice.chance(10) {
            beside.extend(self.forbidden().map(|operation| ("refuses", list([operation]))));
        }
        let chance = if self.dice.chance(25) { self.options } else { 0 };
        let mut write = self.write_options(chance);
        let variant = definition.schema.fields.iter().find(|field| field.data_type == DataType::Variant);
        if let Some(field) = variant.filter(|_| definition.enables(keys::ENABLE_VARIANT_SHREDDING)) {
            write = with(&write, "shred", map([(&field.name, text(self.dice.pick(SHREDDINGS)))]));
        }
        beside.extend((write.weight > 1).then_some(("write", write)));
        beside
    }
}
