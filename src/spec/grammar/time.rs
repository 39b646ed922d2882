//! Times, and the gaps between them.

use serde_json::{Value as Json, json};

use crate::diagnostic::codes::spec as codes;
use crate::protocol::Value;
use crate::protocol::time::parse_timestamp;
use crate::spec::decode::{Decode, wrong_kind};
use crate::spec::{Mistake, Mistakes, Node};

const MICROS_PER_MILLI: i64 = 1000;

/// A time, as milliseconds since 1970.
#[derive(Clone, Copy, Debug)]
pub struct Time(pub i64);

impl Decode for Time {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let Some(timestamp) = parse_timestamp(node.key_text()) else {
            return wrong_kind("a time such as 2024-01-31T09:30:00Z", node, mistakes);
        };
        let micros = timestamp.instant();
        if micros % MICROS_PER_MILLI != 0 {
            let message = "the Delta log keeps times in whole milliseconds";
            mistakes.add(Mistake::new(codes::COMMIT_TIME, node.span, message));
        }
        Some(Self(micros.div_euclid(MICROS_PER_MILLI)))
    }

    fn encode(&self) -> Node {
        Node::word(&Value::Timestamp(self.0 * MICROS_PER_MILLI).to_string())
    }

    fn json_schema() -> Json {
        json!({"type": "string", "pattern": "^[0-9]{4}-[0-9]{2}-[0-9]{2}"})
    }
}

/// A length of time, in milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Gap(pub i64);

impl Gap {
    /// Each unit and its length in milliseconds, from the smallest up.
    const UNITS: [(&str, i64); 5] =
        [("ms", 1), ("s", 1000), ("m", 60_000), ("h", 3_600_000), ("d", 86_400_000)];
}

impl Decode for Gap {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        for (unit, millis) in Self::UNITS {
            if let Some(number) = node.key_text().strip_suffix(unit)
                && let Ok(number) = number.trim().parse::<u32>()
            {
                return Some(Self(i64::from(number) * millis));
            }
        }
        wrong_kind("a gap such as 90s (ms, s, m, h or d)", node, mistakes)
    }

    fn encode(&self) -> Node {
        // The largest unit that gives a whole number reads best.
        let (unit, millis) =
            Self::UNITS.into_iter().rfind(|(_, millis)| self.0 % millis == 0).unwrap_or(Self::UNITS[0]);
        Node::word(&format!("{}{unit}", self.0 / millis))
    }

    fn json_schema() -> Json {
        json!({"type": "string", "pattern": "^[0-9]+ ?(ms|s|m|h|d)$"})
    }
}
