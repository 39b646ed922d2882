//! Functions that take a string apart: at a delimiter, or into characters or bytes.

use arrow::array::ArrayRef;
use md5::{Digest, Md5};

use super::Param::{Bytes, Int, OnlyBinary, Text};
use super::Returns::Always;
use super::strings::push_char;
use super::{Invocation, Returns, SqlFunction, function};
use crate::expr::error::ExprResult;
use crate::protocol::DataType;

const INTEGER: Returns = Always(DataType::Integer);
const STRING: Returns = Always(DataType::String);

/// The functions of this file.
pub static ALL: &[SqlFunction] = &[
    function("ascii", &[Text], INTEGER, ascii),
    function("octet_length", &[Bytes], INTEGER, |call| size_in(call, 1)),
    function("bit_length", &[Bytes], INTEGER, |call| size_in(call, 8)),
    function("split_part", &[Text, Text, Int], STRING, split_part),
    function("substring_index", &[Text, Text, Int], STRING, substring_index),
    function("translate", &[Text, Text, Text], STRING, translate),
    function("md5", &[OnlyBinary], STRING, md5),
    function("crc32", &[OnlyBinary], Always(DataType::Long), crc32),
];

/// Despite its name, this gives any first character's code point. The empty string gives 0.
fn ascii(call: &Invocation) -> ExprResult<ArrayRef> {
    let texts = call.texts(0);
    call.whole_results(|row| Some(texts.at(row).chars().next().map_or(0, u32::from).into()))
}

fn size_in(call: &Invocation, units_per_byte: i64) -> ExprResult<ArrayRef> {
    let values = call.bytes(0);
    call.whole_results(|row| Some(values.at(row).len() as i64 * units_per_byte))
}

/// Parts count from 1, or back from -1. One that is not there is the empty string.
fn split_part(call: &Invocation) -> ExprResult<ArrayRef> {
    let (texts, delimiters, positions) = (call.texts(0), call.texts(1), call.longs(2));
    call.refuse_rows(|row| positions.at(row) == 0, "names no part, since they count from 1")?;
    call.byte_results(|row, out| {
        let (text, delimiter, position) = (texts.at(row), delimiters.at(row), positions.at(row));
        let parts: Vec<&str> =
            if delimiter.is_empty() { vec![text] } else { text.split(delimiter).collect() };
        let index = if position > 0 { position - 1 } else { parts.len() as i64 + position };
        if let Ok(index) = usize::try_from(index)
            && let Some(part) = parts.get(index)
        {
            out.extend_from_slice(part.as_bytes());
        }
    })
}

fn substring_index(call: &Invocation) -> ExprResult<ArrayRef> {
    let (texts, delimiters, counts) = (call.bytes(0), call.bytes(1), call.longs(2));
    call.byte_results(|row, out| {
        out.extend_from_slice(up_to_delimiter(texts.at(row), delimiters.at(row), counts.at(row)));
    })
}

/// The text before the delimiter with this number, or after it if the number counts back from the end. As in
/// Spark, delimiters may overlap.
fn up_to_delimiter<'a>(text: &'a [u8], delimiter: &[u8], count: i64) -> &'a [u8] {
    if delimiter.is_empty() || count == 0 {
        return &[];
    }
    let mut starts = (0..text.len()).filter(|start| text[*start..].starts_with(delimiter));
    let skipped = count.unsigned_abs() as usize - 1;
    if count > 0 {
        starts.nth(skipped).map_or(text, |start| &text[..start])
    } else {
        starts.nth_back(skipped).map_or(text, |start| &text[start + delimiter.len()..])
    }
}

/// Replaces each character of the second operand by its counterpart in the third, or drops it if it has none.
fn translate(call: &Invocation) -> ExprResult<ArrayRef> {
    // Spark marks a missing counterpart by this character, so it drops those that are replaced by it too.
    const DROPPED: char = '\0';
    let (texts, olds, news) = (call.texts(0), call.texts(1), call.texts(2));
    call.byte_results(|row, out| {
        for typed in texts.at(row).chars() {
            let translated = match olds.at(row).chars().position(|old| old == typed) {
                Some(index) => news.at(row).chars().nth(index).filter(|new| *new != DROPPED),
                None => Some(typed),
            };
            if let Some(character) = translated {
                push_char(out, character);
            }
        }
    })
}

fn md5(call: &Invocation) -> ExprResult<ArrayRef> {
    let values = call.bytes(0);
    call.byte_results(|row, out| out.extend_from_slice(hex::encode(Md5::digest(values.at(row))).as_bytes()))
}

fn crc32(call: &Invocation) -> ExprResult<ArrayRef> {
    let values = call.bytes(0);
    call.whole_results(|row| Some(crc32fast::hash(values.at(row)).into()))
}
