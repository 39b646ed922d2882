//! The `edit` kind of tampering, which changes or removes one action of a JSON log file.

use serde_json::Value as Json;

use super::{impossible, json_path};
use crate::spec::grammar::Tamper;
use crate::spec::{At, Mistake, values};

/// Gives the file's content with one action changed. Where the edit names no kind of action, its paths start
/// at the line itself, as a checksum file needs.
///
/// `new_size` is the size of the file that the edit points the action at. The action's `size` follows it.
pub fn edit(bytes: &[u8], tamper: &At<Tamper>, new_size: Option<usize>) -> Result<Vec<u8>, Mistake> {
    let mut lines: Vec<&[u8]> = bytes.split_inclusive(|byte| *byte == b'\n').collect();
    let (number, mut line) = find_line(&lines, tamper)?;
    if tamper.set.is_empty() && tamper.unset.is_empty() {
        lines.remove(number);
        return Ok(lines.concat());
    }

    let fields = match &tamper.action {
        Some(kind) => &mut line[kind],
        None => &mut line,
    };
    if let Some(new_size) = new_size
        && let Some(size) = fields.get_mut("size")
    {
        *size = new_size.into();
    }
    for (path, value) in tamper.set.iter() {
        if json_path::change(fields, path, Some(values::json(value)?)).is_none() {
            let message = format!("`{}` leads through something that is not an object", path.value);
            return Err(impossible(path.span, message));
        }
    }
    for path in &tamper.unset {
        if json_path::change(fields, path, None).is_none() {
            return Err(impossible(path.span, format!("there is no `{}` to unset", path.value)));
        }
    }
    let edited = format!("{line}\n");
    lines[number] = edited.as_bytes();
    Ok(lines.concat())
}

/// Finds the line that the edit's `action` and `index` name, and gives its number and its JSON.
fn find_line(lines: &[&[u8]], tamper: &At<Tamper>) -> Result<(usize, Json), Mistake> {
    let kind = tamper.action.as_deref();
    let wanted = tamper.index.unwrap_or(0);
    let mut count = 0;
    for (number, line) in lines.iter().enumerate() {
        let Ok(json) = serde_json::from_slice::<Json>(line) else { continue };
        if kind.is_none_or(|kind| json.get(kind).is_some()) {
            if count == wanted {
                return Ok((number, json));
            }
            count += 1;
        }
    }
    let noun = kind.unwrap_or("line of JSON");
    Err(impossible(tamper.span, format!("there is no such `{noun}` to edit: the file has {count}")))
}
