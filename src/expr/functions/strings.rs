//! Functions on strings and binary values. Positions count characters, from 1.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, BinaryArray, BooleanArray};
use arrow::buffer::BooleanBuffer;

use super::Param::{Bytes, Hex, Text, Whole};
use super::Returns::{Always, First};
use super::{Call, Function, function};
use crate::expr::error::{ExprError, Result};
use crate::expr::kernel::{self, position};
use crate::expr::limits::MAX_STRING_BYTES;
use crate::expr::text;
use crate::protocol::DataType;

const BOOLEAN: super::Returns = Always(DataType::Boolean);
const STRING: super::Returns = Always(DataType::String);

pub static ALL: &[Function] = &[
    function("length", &[Bytes], Always(DataType::Integer), |call| {
        let (values, is_text) = (call.bytes(0), is_text(call));
        call.whole_results(|row| Some(length(values.at(row), is_text)))
    }),
    function("lower", &[Text], STRING, |call| change_case(call, u8::to_ascii_lowercase, str::to_lowercase)),
    function("upper", &[Text], STRING, |call| change_case(call, u8::to_ascii_uppercase, str::to_uppercase)),
    function("trim", &[Text], STRING, |call| part(call, |text| text.trim_matches(' '))),
    function("ltrim", &[Text], STRING, |call| part(call, |text| text.trim_start_matches(' '))),
    function("rtrim", &[Text], STRING, |call| part(call, |text| text.trim_end_matches(' '))),
    function("substring", &[Bytes, Whole, Whole], First, |call| {
        let (starts, counts) = (call.longs(1), call.has(2).then(|| call.longs(2)));
        slice(call, |row, length| {
            let start = match starts.at(row) {
                back @ ..0 => length + back,
                start => (start - 1).max(0),
            };
            start..counts.as_ref().map_or(length, |counts| start.saturating_add(counts.at(row)))
        })
    })
    .last_optional(),
    function("left", &[Bytes, Whole], First, |call| {
        let counts = call.longs(1);
        slice(call, |row, _| 0..counts.at(row))
    }),
    function("right", &[Text, Whole], STRING, |call| {
        let counts = call.longs(1);
        slice(call, |row, length| length.saturating_sub(counts.at(row))..length)
    }),
    function("concat", &[Bytes], First, concat).last_repeats(),
    function("concat_ws", &[Text, Text], STRING, concat_ws).last_optional().last_repeats(),
    function("replace", &[Text, Text, Text], STRING, replace).last_optional(),
    function("repeat", &[Text, Whole], STRING, repeat),
    function("reverse", &[Text], STRING, |call| {
        let texts = call.texts(0);
        call.byte_results(|row, out| texts.at(row).chars().rev().for_each(|c| push(out, c)))
    }),
    function("lpad", &[Bytes, Whole, Bytes], First, |call| pad(call, true)).last_optional(),
    function("rpad", &[Bytes, Whole, Bytes], First, |call| pad(call, false)).last_optional(),
    function("startswith", &[Text, Text], BOOLEAN, |call| test(call, |text, part| text.starts_with(part))),
    function("endswith", &[Text, Text], BOOLEAN, |call| test(call, |text, part| text.ends_with(part))),
    function("contains", &[Text, Text], BOOLEAN, |call| test(call, |text, part| text.contains(part))),
    function("instr", &[Text, Text], Always(DataType::Integer), |call| {
        let (texts, parts) = (call.texts(0), call.texts(1));
        call.whole_results(|row| {
            let text = texts.at(row);
            Some(text.find(parts.at(row)).map_or(0, |start| text[..start].chars().count() as i64 + 1))
        })
    }),
    function("chr", &[Whole], STRING, |call| {
        let codes = call.longs(0);
        call.byte_results(|row, out| {
            if codes.at(row) >= 0 {
                push(out, char::from(codes.at(row) as u8));
            }
        })
    }),
    function("hex", &[Hex], STRING, hex),
    function("unhex", &[Text], Always(DataType::Binary), |call| {
        let digits = kernel::byte_strings(&call.operands[0]);
        Ok(Arc::new(digits.iter().map(|digits| text::unhex(digits?)).collect::<BinaryArray>()))
    }),
];

fn is_text(call: &Call) -> bool {
    *call.type_of(0) == DataType::String
}

fn starts_character(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

fn length(bytes: &[u8], is_text: bool) -> i64 {
    (if is_text { bytes.iter().filter(|byte| starts_character(**byte)).count() } else { bytes.len() }) as i64
}

/// The first `count` characters of a string, or bytes of a binary value.
fn prefix(text: &[u8], count: i64, is_text: bool) -> &[u8] {
    let mut starts = (0..text.len()).filter(|index| !is_text || starts_character(text[*index]));
    &text[..starts.nth(count.max(0) as usize).unwrap_or(text.len())]
}

fn push(out: &mut Vec<u8>, c: char) {
    out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
}

fn change_case(call: &Call, ascii: impl Fn(&u8) -> u8, unicode: fn(&str) -> String) -> Result<ArrayRef> {
    let texts = call.texts(0);
    call.byte_results(|row, out| match texts.at(row) {
        text if text.is_ascii() => out.extend(text.as_bytes().iter().map(&ascii)),
        text => out.extend_from_slice(unicode(text).as_bytes()),
    })
}

fn part(call: &Call, keep: fn(&str) -> &str) -> Result<ArrayRef> {
    let texts = call.texts(0);
    call.byte_results(|row, out| out.extend_from_slice(keep(texts.at(row)).as_bytes()))
}

/// `range` is given a row and its length, and may reach past either end.
fn slice(call: &Call, range: impl Fn(usize, i64) -> Range<i64>) -> Result<ArrayRef> {
    let (values, is_text) = (call.bytes(0), is_text(call));
    call.byte_results(|row, out| {
        let value = values.at(row);
        let length = length(value, is_text);
        let Range { start, end } = range(row, length);
        let offset = |count: i64| match count.clamp(0, length) {
            count if length as usize == value.len() => count as usize,
            count => prefix(value, count, is_text).len(),
        };
        out.extend_from_slice(&value[offset(start)..offset(end.max(start))]);
    })
}

fn test(call: &Call, holds: fn(&str, &str) -> bool) -> Result<ArrayRef> {
    let (texts, parts) = (call.texts(0), call.texts(1));
    let values = BooleanBuffer::collect_bool(call.rows, |row| holds(texts.at(row), parts.at(row)));
    Ok(Arc::new(BooleanArray::new(values, call.nulls())))
}

/// Refuses results that would be too large before any is made.
fn check_sizes(call: &Call, size: impl Fn(usize) -> usize) -> Result<()> {
    let (nulls, mut total) = (call.nulls(), 0);
    for size in (0..call.rows).filter(|row| !kernel::is_null(nulls.as_ref(), *row)).map(size) {
        if size > MAX_STRING_BYTES {
            return Err(ExprError::limit("a string that the expression makes", MAX_STRING_BYTES, "bytes"));
        }
        total += size;
    }
    kernel::check_bytes(total)
}

fn check_joined(call: &Call, separators: usize) -> Result<()> {
    let spread = |operand| kernel::spread_bytes(operand, call.rows);
    let between = spread(&call.operands[0]).saturating_mul(separators);
    kernel::check_bytes(call.operands.iter().map(spread).fold(between, usize::saturating_add))
}

fn concat(call: &Call) -> Result<ArrayRef> {
    check_joined(call, 0)?;
    let parts: Vec<_> = (0..call.operands.len()).map(|index| call.bytes(index)).collect();
    call.byte_results(|row, out| parts.iter().for_each(|part| out.extend_from_slice(part.at(row))))
}

fn concat_ws(call: &Call) -> Result<ArrayRef> {
    check_joined(call, call.operands.len().saturating_sub(3))?;
    let separators = call.bytes(0);
    let parts: Vec<_> = (1..call.operands.len()).map(|index| call.bytes(index)).collect();
    let nulls = kernel::any_null([call.operands[0].as_ref()], call.rows);
    kernel::build_bytes(call.rows, nulls, &DataType::String, |row, out| {
        for (index, part) in parts.iter().filter(|part| part.0.is_valid(position(part.1, row))).enumerate() {
            out.extend_from_slice(if index == 0 { &[] } else { separators.at(row) });
            out.extend_from_slice(part.at(row));
        }
        Ok(())
    })
}

fn replace(call: &Call) -> Result<ArrayRef> {
    let (texts, olds, news) = (call.texts(0), call.texts(1), call.has(2).then(|| call.texts(2)));
    let new = |row| news.as_ref().map_or("", |news| news.at(row));
    let found = |row| texts.at(row).match_indices(olds.at(row)).take_while(|(_, old)| !old.is_empty());
    check_sizes(call, |row| found(row).count().saturating_mul(new(row).len()))?;
    call.byte_results(|row, out| {
        let (text, mut done) = (texts.at(row).as_bytes(), 0);
        for (start, old) in found(row) {
            out.extend_from_slice(&text[done..start]);
            out.extend_from_slice(new(row).as_bytes());
            done = start + old.len();
        }
        out.extend_from_slice(&text[done..]);
    })
}

/// Appends `length` bytes of `unit` over and over.
fn fill(out: &mut Vec<u8>, unit: &[u8], length: usize) {
    let start = out.len();
    out.extend_from_slice(&unit[..unit.len().min(length)]);
    while out.len() - start < length {
        let done = out.len() - start;
        out.extend_from_within(start..start + done.min(length - done));
    }
}

fn repeat(call: &Call) -> Result<ArrayRef> {
    let (texts, counts) = (call.bytes(0), call.longs(1));
    let size = |row| texts.at(row).len().saturating_mul(counts.at(row).max(0) as usize);
    check_sizes(call, size)?;
    call.byte_results(|row, out| fill(out, texts.at(row), size(row)))
}

fn pad(call: &Call, in_front: bool) -> Result<ArrayRef> {
    let (values, widths, pads) = (call.bytes(0), call.longs(1), call.has(2).then(|| call.bytes(2)));
    let is_text = is_text(call);
    let blank: &[u8] = if is_text { b" " } else { b"\0" };
    let unit = |row| pads.as_ref().map_or(blank, |pads| pads.at(row));
    let missing = |row| widths.at(row).saturating_sub(length(values.at(row), is_text));
    let padding = |row| match (missing(row), length(unit(row), is_text)) {
        (..=0, _) | (_, 0) => 0,
        (missing, 1) => unit(row).len().saturating_mul(missing as usize),
        (missing, each) => {
            let whole = unit(row).len().saturating_mul((missing / each) as usize);
            whole.saturating_add(prefix(unit(row), missing % each, is_text).len())
        }
    };
    check_sizes(call, padding)?;
    call.byte_results(|row, out| {
        let (before, after) = if in_front { (padding(row), 0) } else { (0, padding(row)) };
        fill(out, unit(row), before);
        out.extend_from_slice(prefix(values.at(row), widths.at(row), is_text));
        fill(out, unit(row), after);
    })
}

fn hex(call: &Call) -> Result<ArrayRef> {
    let digit = |nibble: u64| b"0123456789ABCDEF"[nibble as usize & 15];
    if *call.type_of(0) == DataType::Long {
        let numbers = call.longs(0);
        return call.byte_results(|row, out| {
            let bits = numbers.at(row) as u64;
            out.extend(
                (0..=bits.checked_ilog(16).unwrap_or(0)).rev().map(|place| digit(bits >> (4 * place))),
            );
        });
    }
    let values = call.bytes(0);
    call.byte_results(|row, out| {
        out.extend(values.at(row).iter().flat_map(|byte| [byte >> 4, *byte].map(u64::from).map(digit)))
    })
}
