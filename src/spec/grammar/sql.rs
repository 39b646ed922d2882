//! Expressions, which a spec keeps as text until the columns that they name are known.

use serde_json::{Value as Json, json};

use crate::expr::with_greatest_float_respelt;
use crate::spec::decode::{Decode, wrong_kind};
use crate::spec::{At, Mistakes, Node};

/// The path of a column or a field, as a spec writes it, with the expression that it is set to.
pub type Assignment = (At<String>, At<Sql>);

/// The text of an expression in dat's subset of SQL.
#[derive(Clone, Debug)]
pub struct Sql(pub String);

impl Decode for Sql {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        if let Some(sql) = node.text() {
            return Some(Self(with_greatest_float_respelt(sql)));
        }
        // The word `null` is SQL's too, but `~` or no value at all is most likely an oversight.
        if node.key_text().eq_ignore_ascii_case("null") {
            return Some(Self("NULL".to_owned()));
        }
        wrong_kind("an expression", node, mistakes)
    }

    fn encode(&self) -> Node {
        self.0.encode()
    }

    fn json_schema() -> Json {
        json!({"type": ["string", "number", "boolean", "null"]})
    }
}
