//! The functions that use where a regular expression matches, and what its groups hold.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{ArrayRef, StringBuilder};
use arrow::buffer::OffsetBuffer;
use regex::Captures;
use regex_syntax::hir::{Hir, HirKind};

use super::Param::{Int, Text};
use super::Returns::Computed;
use super::dates::constant_text;
use super::regexp::{FINAL_BREAK, JavaRegex};
use super::strings::check_added_bytes;
use super::{Invocation, SqlFunction, function};
use crate::expr::error::{ExprError, ExprResult, excerpt};
use crate::expr::tree::ExprNode;
use crate::expr::{kernel, nested};
use crate::protocol::{DataType, Value};

/// The functions of this file.
pub static ALL: &[SqlFunction] = &[
    function("regexp_extract", &[Text, Text, Int], Computed(extracted_type), extract).last_optional(),
    function("regexp_replace", &[Text, Text, Text], Computed(replaced_type), replace),
    function("split", &[Text, Text], Computed(parts_type), split),
];

/// A pattern of which Java and the `regex` crate find the same matches and groups.
struct MatchFinder {
    pattern: JavaRegex,
    /// How many groups the author wrote.
    groups: usize,
}

/// One match in a text.
struct FoundMatch<'a> {
    range: Range<usize>,
    captures: Captures<'a>,
}

impl MatchFinder {
    fn new(node: &ExprNode) -> ExprResult<Self> {
        let pattern = JavaRegex::new(node)?;
        let regex = pattern.for_text("");
        if regex_syntax::parse(regex.as_str()).is_ok_and(|tree| can_be_empty(&tree) || has_empty_loop(&tree))
        {
            let message = "the pattern, or a part of it that is repeated, can match the empty string";
            return Err(ExprError::syntax(message).with_help("write `+` in place of `*`, as in ' +'"));
        }
        let groups = regex.capture_names().skip(1).filter(Option::is_none).count();
        Ok(Self { pattern, groups })
    }

    /// The first match at or after a byte of the text.
    fn find<'a>(&self, text: &'a str, start: usize) -> Option<FoundMatch<'a>> {
        let captures = self.pattern.for_text(text).captures_at(text, start)?;
        let mut range = captures.get_match().range();
        // Java's `$` only looks at a final line break, so that is no part of the match.
        if let Some(line_break) = captures.name(FINAL_BREAK) {
            range.end = line_break.start();
        }
        Some(FoundMatch { range, captures })
    }

    /// Every match in the text, from left to right.
    fn find_all<'a>(&self, text: &'a str) -> impl Iterator<Item = FoundMatch<'a>> {
        std::iter::successors(self.find(text, 0), move |last| self.find(text, last.range.end))
    }

    fn check_group(&self, group: i64) -> ExprResult<usize> {
        match usize::try_from(group) {
            Ok(group) if group <= self.groups => Ok(group),
            _ => Err(ExprError::ill_typed(format!("the pattern has no group {group}"))
                .with_help("group 0 is the whole match, and each pair of parentheses makes a further one")),
        }
    }
}

/// Java and the crate go on from different places after an empty match.
fn can_be_empty(tree: &Hir) -> bool {
    tree.properties().minimum_len() == Some(0)
}

/// They also leave different text in the groups of a loop whose last round is empty.
fn has_empty_loop(tree: &Hir) -> bool {
    if let HirKind::Repetition(repeated) = tree.kind()
        && repeated.max != Some(1)
        && can_be_empty(&repeated.sub)
    {
        return true;
    }
    tree.kind().subs().iter().any(has_empty_loop)
}

impl<'a> FoundMatch<'a> {
    /// A group that took no part in the match is the empty string.
    fn group(&self, group: usize, text: &'a str) -> &'a str {
        if group == 0 {
            return &text[self.range.clone()];
        }
        self.captures.get(group).map_or("", |found| found.as_str())
    }
}

/// Builds a string for each row, where that can fail. The row is null where any operand is.
fn text_results(call: &Invocation, result: impl Fn(usize) -> ExprResult<String>) -> ExprResult<ArrayRef> {
    let nulls = call.nulls();
    let mut results = StringBuilder::new();
    for row in 0..call.rows {
        if kernel::is_null(nulls.as_ref(), row) {
            results.append_null();
            continue;
        }
        let text = result(row)?;
        kernel::check_bytes(results.values_slice().len() + text.len())?;
        results.append_value(text);
    }
    Ok(Arc::new(results.finish()))
}

fn extracted_group(args: &[ExprNode], finder: &MatchFinder) -> ExprResult<usize> {
    match args.get(2).map(ExprNode::value) {
        None => finder.check_group(1),
        Some(Some(Value::Integer(group))) => finder.check_group(group),
        Some(_) => Err(ExprError::ill_typed("the group of `regexp_extract` must be a constant number")),
    }
}

fn extracted_type(args: &[ExprNode]) -> ExprResult<DataType> {
    extracted_group(args, &MatchFinder::new(&args[1])?)?;
    Ok(DataType::String)
}

/// A text with no match gives the empty string.
fn extract(call: &Invocation) -> ExprResult<ArrayRef> {
    let finder = MatchFinder::new(&call.args()[1])?;
    let group = extracted_group(call.args(), &finder)?;
    let texts = call.texts(0);
    call.byte_results(|row, out| {
        let text = texts.at(row);
        if let Some(found) = finder.find(text, 0) {
            out.extend_from_slice(found.group(group, text).as_bytes());
        }
    })
}

/// A part of what replaces a match.
enum ReplacementPart {
    Character(char),
    Group(usize),
}

/// Reads Java's form of a replacement, in which `$1` is a group and a backslash escapes the next character.
fn replacement_parts(node: &ExprNode, finder: &MatchFinder) -> ExprResult<Vec<ReplacementPart>> {
    let replacement = constant_text(node, "the replacement")?;
    let malformed = ExprError::syntax(format!("cannot replace by '{}'", excerpt(&replacement)))
        .with_help(r"`$1` stands for a group, so write '\\$' for a dollar sign and '\\\\' for a backslash");
    let mut parts = Vec::new();
    let mut chars = replacement.chars().peekable();
    while let Some(character) = chars.next() {
        match character {
            '\\' => parts.push(ReplacementPart::Character(chars.next().ok_or(malformed.clone())?)),
            '$' => {
                let digit = chars.next().and_then(|digit| digit.to_digit(10)).ok_or(malformed.clone())?;
                let mut group = finder.check_group(digit.into())?;
                // A further digit belongs to the number only if the pattern has such a group.
                while let Some(digit) = chars.peek().and_then(|digit| digit.to_digit(10))
                    && group * 10 + digit as usize <= finder.groups
                {
                    group = group * 10 + digit as usize;
                    chars.next();
                }
                parts.push(ReplacementPart::Group(group));
            }
            _ => parts.push(ReplacementPart::Character(character)),
        }
    }
    Ok(parts)
}

fn replaced_type(args: &[ExprNode]) -> ExprResult<DataType> {
    replacement_parts(&args[2], &MatchFinder::new(&args[1])?)?;
    Ok(DataType::String)
}

fn replace(call: &Invocation) -> ExprResult<ArrayRef> {
    let finder = MatchFinder::new(&call.args()[1])?;
    let parts = replacement_parts(&call.args()[2], &finder)?;
    let texts = call.texts(0);
    text_results(call, |row| {
        let text = texts.at(row);
        let (mut replaced, mut copied) = (String::new(), 0);
        for found in finder.find_all(text) {
            replaced += &text[copied..found.range.start];
            for part in &parts {
                match part {
                    ReplacementPart::Character(character) => replaced.push(*character),
                    ReplacementPart::Group(group) => replaced += found.group(*group, text),
                }
                check_added_bytes(replaced.len().saturating_sub(text.len()))?;
            }
            copied = found.range.end;
        }
        Ok(replaced + &text[copied..])
    })
}

fn parts_type(args: &[ExprNode]) -> ExprResult<DataType> {
    MatchFinder::new(&args[1])?;
    Ok(DataType::Array { element: DataType::String.into(), contains_null: true })
}

/// Every part is kept, even an empty one at the end.
fn split(call: &Invocation) -> ExprResult<ArrayRef> {
    let finder = MatchFinder::new(&call.args()[1])?;
    let texts = call.texts(0);
    let nulls = call.nulls();
    let mut parts = StringBuilder::new();
    let mut part_counts = Vec::new();
    for row in 0..call.rows {
        let mut part_count = 0;
        if !kernel::is_null(nulls.as_ref(), row) {
            let (text, mut start) = (texts.at(row), 0);
            for found in finder.find_all(text) {
                parts.append_value(&text[start..found.range.start]);
                part_count += 1;
                start = found.range.end;
            }
            parts.append_value(&text[start..]);
            part_count += 1;
        }
        part_counts.push(part_count);
    }
    let offsets = OffsetBuffer::from_lengths(part_counts);
    nested::list_array(call.result_type(), offsets, Arc::new(parts.finish()), nulls)
}
