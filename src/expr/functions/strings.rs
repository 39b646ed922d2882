//! Functions on strings and binary values. Positions start at 1, and count the characters of a string or
//! the bytes of a binary value.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{ArrayRef, BinaryArray, BooleanArray};
use arrow::buffer::BooleanBuffer;

use super::Param::{Bytes, Hex, Int, Text, Whole};
use super::Returns::{Always, First};
use super::invocation::TypedOperand;
use super::{Invocation, Returns, SqlFunction, function};
use crate::expr::error::{ExprError, ExprResult};
use crate::expr::limits::MAX_STRING_BYTES;
use crate::expr::{from_text, kernel};
use crate::protocol::DataType;

const BOOLEAN: Returns = Always(DataType::Boolean);
const INTEGER: Returns = Always(DataType::Integer);
const STRING: Returns = Always(DataType::String);

/// The functions on strings and binary values.
pub static ALL: &[SqlFunction] = &[
    function("length", &[Bytes], INTEGER, length),
    function("lower", &[Text], STRING, |call| change_case(call, u8::to_ascii_lowercase, str::to_lowercase)),
    function("upper", &[Text], STRING, |call| change_case(call, u8::to_ascii_uppercase, str::to_uppercase)),
    function("trim", &[Text], STRING, |call| trim(call, |text| text.trim_matches(' '))),
    function("ltrim", &[Text], STRING, |call| trim(call, |text| text.trim_start_matches(' '))),
    function("rtrim", &[Text], STRING, |call| trim(call, |text| text.trim_end_matches(' '))),
    function("substring", &[Bytes, Int, Int], First, substring).last_optional(),
    function("left", &[Bytes, Int], First, left),
    function("right", &[Text, Int], STRING, right),
    function("concat", &[Bytes], First, concat).last_repeats(),
    function("concat_ws", &[Text, Text], STRING, concat_ws).last_optional().last_repeats(),
    function("replace", &[Text, Text, Text], STRING, replace).last_optional(),
    function("repeat", &[Text, Int], STRING, repeat),
    function("reverse", &[Bytes], First, reverse),
    function("lpad", &[Bytes, Int, Bytes], First, |call| pad(call, PadSide::Left)).last_optional(),
    function("rpad", &[Bytes, Int, Bytes], First, |call| pad(call, PadSide::Right)).last_optional(),
    function("startswith", &[Text, Text], BOOLEAN, |call| search(call, |text, part| text.starts_with(part))),
    function("endswith", &[Text, Text], BOOLEAN, |call| search(call, |text, part| text.ends_with(part))),
    function("contains", &[Text, Text], BOOLEAN, |call| search(call, |text, part| text.contains(part))),
    function("instr", &[Text, Text], INTEGER, instr),
    function("chr", &[Whole], STRING, chr),
    function("hex", &[Hex], STRING, hex),
    function("unhex", &[Text], Always(DataType::Binary), unhex),
];

/// What the lengths and positions of a value count.
#[derive(Clone, Copy, PartialEq)]
enum LengthUnit {
    Characters,
    Bytes,
}

impl LengthUnit {
    /// Returns the unit of the first operand.
    fn of(call: &Invocation) -> Self {
        if *call.type_of(0) == DataType::String { Self::Characters } else { Self::Bytes }
    }

    fn length(self, value: &[u8]) -> i64 {
        let count = match self {
            Self::Characters => value.iter().filter(|byte| starts_character(**byte)).count(),
            Self::Bytes => value.len(),
        };
        count as i64
    }

    /// Returns the first `count` units of a value, or all of it if it is shorter.
    fn prefix(self, value: &[u8], count: i64) -> &[u8] {
        let count = count.max(0) as usize;
        let end = match self {
            Self::Characters => {
                let mut starts = (0..value.len()).filter(|index| starts_character(value[*index]));
                starts.nth(count).unwrap_or(value.len())
            }
            Self::Bytes => count.min(value.len()),
        };
        &value[..end]
    }
}

/// In UTF-8, every byte of a character but its first starts with the bits `10`.
fn starts_character(byte: u8) -> bool {
    byte & 0b1100_0000 != 0b1000_0000
}

pub(super) fn push_char(out: &mut Vec<u8>, c: char) {
    out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
}

fn length(call: &Invocation) -> ExprResult<ArrayRef> {
    let values = call.bytes(0);
    let unit = LengthUnit::of(call);
    call.whole_results(|row| Some(unit.length(values.at(row))))
}

fn change_case(
    call: &Invocation,
    ascii: impl Fn(&u8) -> u8,
    unicode: fn(&str) -> String,
) -> ExprResult<ArrayRef> {
    let texts = call.texts(0);
    call.byte_results(|row, out| {
        let text = texts.at(row);
        if text.is_ascii() {
            out.extend(text.as_bytes().iter().map(&ascii));
        } else {
            out.extend_from_slice(unicode(text).as_bytes());
        }
    })
}

fn trim(call: &Invocation, trimmed: fn(&str) -> &str) -> ExprResult<ArrayRef> {
    let texts = call.texts(0);
    call.byte_results(|row, out| out.extend_from_slice(trimmed(texts.at(row)).as_bytes()))
}

fn substring(call: &Invocation) -> ExprResult<ArrayRef> {
    let starts = call.longs(1);
    let counts = call.has(2).then(|| call.longs(2));
    // Without a count, Spark takes at most as many characters as the greatest int.
    let default_count =
        if LengthUnit::of(call) == LengthUnit::Characters { i32::MAX.into() } else { i64::MAX };
    slice(call, |row, length| {
        // A negative position counts back from the end, and 0 means the same as 1.
        let position = starts.at(row);
        let start = if position < 0 { length + position } else { (position - 1).max(0) };
        let count = counts.as_ref().map_or(default_count, |counts| counts.at(row));
        start..start.saturating_add(count)
    })
}

fn left(call: &Invocation) -> ExprResult<ArrayRef> {
    let counts = call.longs(1);
    slice(call, |row, _| 0..counts.at(row))
}

fn right(call: &Invocation) -> ExprResult<ArrayRef> {
    let counts = call.longs(1);
    slice(call, |row, length| length.saturating_sub(counts.at(row))..length)
}

/// Cuts a part out of each value. `range` is given a row and the value's length, counts from 0, and may
/// reach past either end.
fn slice(call: &Invocation, range: impl Fn(usize, i64) -> Range<i64>) -> ExprResult<ArrayRef> {
    let values = call.bytes(0);
    let unit = LengthUnit::of(call);
    call.byte_results(|row, out| {
        let value = values.at(row);
        let length = unit.length(value);
        let Range { start, end } = range(row, length);
        // In ASCII every character is one byte, and bytes are quicker to count.
        let unit = if length as usize == value.len() { LengthUnit::Bytes } else { unit };
        let first_byte = unit.prefix(value, start).len();
        out.extend_from_slice(&unit.prefix(value, end.max(start))[first_byte..]);
    })
}

fn search(call: &Invocation, is_found: fn(&str, &str) -> bool) -> ExprResult<ArrayRef> {
    let (texts, parts) = (call.texts(0), call.texts(1));
    let found = BooleanBuffer::collect_bool(call.rows, |row| is_found(texts.at(row), parts.at(row)));
    Ok(Arc::new(BooleanArray::new(found, call.nulls())))
}

fn instr(call: &Invocation) -> ExprResult<ArrayRef> {
    let (texts, parts) = (call.texts(0), call.texts(1));
    call.whole_results(|row| {
        let text = texts.at(row);
        match text.find(parts.at(row)) {
            Some(start) => Some(text[..start].chars().count() as i64 + 1),
            None => Some(0),
        }
    })
}

fn reverse(call: &Invocation) -> ExprResult<ArrayRef> {
    if LengthUnit::of(call) == LengthUnit::Bytes {
        let values = call.bytes(0);
        return call.byte_results(|row, out| out.extend(values.at(row).iter().rev()));
    }
    let texts = call.texts(0);
    call.byte_results(|row, out| {
        for c in texts.at(row).chars().rev() {
            push_char(out, c);
        }
    })
}

/// As in Spark, a code is taken modulo 256, and a negative one gives the empty string.
fn chr(call: &Invocation) -> ExprResult<ArrayRef> {
    let codes = call.longs(0);
    call.byte_results(|row, out| {
        if codes.at(row) >= 0 {
            push_char(out, char::from(codes.at(row) as u8));
        }
    })
}

/// Refuses results that would be too large, before any is made. `added` gives the bytes that a row adds.
fn check_growth(call: &Invocation, added: impl Fn(usize) -> usize) -> ExprResult<()> {
    let nulls = call.nulls();
    let mut total = 0;
    for row in 0..call.rows {
        if kernel::is_null(nulls.as_ref(), row) {
            continue;
        }
        let bytes = added(row);
        check_added_bytes(bytes)?;
        total += bytes;
    }
    kernel::check_bytes(total)
}

/// Refuses to add more than the limit to one string.
pub fn check_added_bytes(bytes: usize) -> ExprResult<()> {
    if bytes > MAX_STRING_BYTES {
        return Err(ExprError::limit("a string that the expression makes", MAX_STRING_BYTES, "bytes"));
    }
    Ok(())
}

/// Refuses operands that are too large to join, counting `extra_separators` more copies of the first.
fn check_joined(call: &Invocation, extra_separators: usize) -> ExprResult<()> {
    let mut bytes = kernel::spread_bytes(&call.operands[0], call.rows).saturating_mul(extra_separators);
    for operand in call.operands {
        bytes = bytes.saturating_add(kernel::spread_bytes(operand, call.rows));
    }
    kernel::check_bytes(bytes)
}

fn concat(call: &Invocation) -> ExprResult<ArrayRef> {
    check_joined(call, 0)?;
    let parts: Vec<_> = (0..call.operands.len()).map(|index| call.bytes(index)).collect();
    call.byte_results(|row, out| {
        for part in &parts {
            out.extend_from_slice(part.at(row));
        }
    })
}

/// Null parts are left out, so the result is null only where the separator is.
fn concat_ws(call: &Invocation) -> ExprResult<ArrayRef> {
    let separators = call.bytes(0);
    let parts: Vec<_> = (1..call.operands.len()).map(|index| call.bytes(index)).collect();
    // There is one separator fewer than parts, and the first is counted as an operand.
    check_joined(call, parts.len().saturating_sub(2))?;
    let nulls = kernel::any_null([call.operands[0].as_ref()], call.rows);
    kernel::build_bytes(call.rows, nulls, &DataType::String, |row, out| {
        for (index, part) in parts.iter().filter(|part| part.is_valid(row)).enumerate() {
            if index > 0 {
                out.extend_from_slice(separators.at(row));
            }
            out.extend_from_slice(part.at(row));
        }
    })
}

fn replace(call: &Invocation) -> ExprResult<ArrayRef> {
    let (texts, olds) = (call.texts(0), call.texts(1));
    let news = call.has(2).then(|| call.bytes(2));
    check_growth(call, |row| {
        let new = optional_at(&news, row, b"");
        occurrences(texts.at(row), olds.at(row)).count().saturating_mul(new.len())
    })?;
    call.byte_results(|row, out| {
        let (text, old) = (texts.at(row), olds.at(row));
        let mut copied = 0;
        for start in occurrences(text, old) {
            out.extend_from_slice(&text.as_bytes()[copied..start]);
            out.extend_from_slice(optional_at(&news, row, b""));
            copied = start + old.len();
        }
        out.extend_from_slice(&text.as_bytes()[copied..]);
    })
}

/// Lists the byte offsets at which `part` occurs. As in Spark, the empty string occurs nowhere.
fn occurrences(text: &str, part: &str) -> impl Iterator<Item = usize> {
    text.match_indices(part).take_while(|(_, found)| !found.is_empty()).map(|(start, _)| start)
}

/// Returns a row's value of an optional argument, or `default` if the argument was left out.
fn optional_at<'a>(
    operand: &'a Option<TypedOperand<BinaryArray>>,
    row: usize,
    default: &'a [u8],
) -> &'a [u8] {
    operand.as_ref().map_or(default, |operand| operand.at(row))
}

/// Appends `pattern` over and over, until exactly `length` bytes have been added.
fn fill(out: &mut Vec<u8>, pattern: &[u8], length: usize) {
    let start = out.len();
    out.extend_from_slice(&pattern[..pattern.len().min(length)]);
    // Each round doubles what has been written.
    while out.len() - start < length {
        let written = out.len() - start;
        out.extend_from_within(start..start + written.min(length - written));
    }
}

fn repeat(call: &Invocation) -> ExprResult<ArrayRef> {
    let (texts, counts) = (call.bytes(0), call.longs(1));
    check_growth(call, |row| repeated_bytes(texts.at(row), counts.at(row)))?;
    call.byte_results(|row, out| fill(out, texts.at(row), repeated_bytes(texts.at(row), counts.at(row))))
}

fn repeated_bytes(value: &[u8], count: i64) -> usize {
    value.len().saturating_mul(count.max(0) as usize)
}

#[derive(Clone, Copy)]
enum PadSide {
    Left,
    Right,
}

/// Evaluates `lpad` or `rpad`. A value that is longer than the width is cut.
fn pad(call: &Invocation, side: PadSide) -> ExprResult<ArrayRef> {
    let (values, widths) = (call.bytes(0), call.longs(1));
    let pads = call.has(2).then(|| call.bytes(2));
    let unit = LengthUnit::of(call);
    if unit == LengthUnit::Bytes {
        // Spark cuts a string to nothing, but fails on a binary value.
        call.refuse_rows(|row| widths.at(row) < 0, "has a negative length")?;
    }
    let blank: &[u8] = if unit == LengthUnit::Characters { b" " } else { b"\0" };
    check_growth(call, |row| {
        padding_bytes(values.at(row), widths.at(row), optional_at(&pads, row, blank), unit)
    })?;
    call.byte_results(|row, out| {
        let pad = optional_at(&pads, row, blank);
        let padding = padding_bytes(values.at(row), widths.at(row), pad, unit);
        let kept = unit.prefix(values.at(row), widths.at(row));
        match side {
            PadSide::Left => {
                fill(out, pad, padding);
                out.extend_from_slice(kept);
            }
            PadSide::Right => {
                out.extend_from_slice(kept);
                fill(out, pad, padding);
            }
        }
    })
}

/// Counts the bytes of `pad`, repeated and cut, that bring a value up to `width`.
fn padding_bytes(value: &[u8], width: i64, pad: &[u8], unit: LengthUnit) -> usize {
    let missing = width.saturating_sub(unit.length(value));
    let pad_length = unit.length(pad);
    if missing <= 0 || pad_length == 0 {
        return 0;
    }
    // The usual pad of one character needs no division.
    if pad_length == 1 {
        return repeated_bytes(pad, missing);
    }
    repeated_bytes(pad, missing / pad_length).saturating_add(unit.prefix(pad, missing % pad_length).len())
}

/// A long is printed without leading zeros, and a negative one in two's complement.
fn hex(call: &Invocation) -> ExprResult<ArrayRef> {
    if *call.type_of(0) == DataType::Long {
        let numbers = call.longs(0);
        return call.byte_results(|row, out| {
            let bits = numbers.at(row).cast_unsigned();
            let highest_place = bits.checked_ilog(16).unwrap_or(0);
            out.extend((0..=highest_place).rev().map(|place| hex_digit((bits >> (4 * place)) as u8)));
        });
    }
    let values = call.bytes(0);
    call.byte_results(|row, out| {
        out.extend(values.at(row).iter().flat_map(|byte| [hex_digit(byte >> 4), hex_digit(*byte)]));
    })
}

/// Returns the digit for the lowest four bits.
fn hex_digit(bits: u8) -> u8 {
    b"0123456789ABCDEF"[usize::from(bits & 0xF)]
}

/// Text that is not hexadecimal gives null.
fn unhex(call: &Invocation) -> ExprResult<ArrayRef> {
    let texts = kernel::byte_strings(&call.operands[0]);
    let values: BinaryArray = texts.iter().map(|digits| from_text::unhex(digits?)).collect();
    Ok(Arc::new(values))
}
