//! Where a data file or a change file goes in the table, and the URI by which the log names it.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::TableEncoder;
use super::folder::NAME_BYTES;
use crate::model::{DataFile, Extra};
use crate::protocol::actions::PartitionValues;
use crate::protocol::names::{CHANGE_FOLDER, encode_path};
use crate::protocol::partition;
use crate::spec::grammar::{Compression, PathEncoding, PathStyle, Write};
use crate::suite::format::DELTA_FOLDER;

/// Deeper partition folders are left out, to stay within the longest path that systems take.
const FOLDER_PATH_BYTES: usize = 700;
/// A random prefix is this many characters from the start of the file's id.
const RANDOM_PREFIX_CHARS: usize = 2;
/// What `path_encoding: everything` escapes.
const PUNCTUATION: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-');

/// Turns a path from the Delta table's root into one from the folder that the table is built in.
pub fn in_delta(path: &str) -> String {
    format!("{DELTA_FOLDER}/{path}")
}

/// Chooses a file's path from the table's root, with a name like those that Spark gives. `index` is the
/// file's position among those of its commit.
pub fn data_file_path(
    table: &TableEncoder,
    file: &DataFile,
    index: usize,
    partition_values: &PartitionValues,
    compression: Compression,
    write: &Write,
) -> String {
    let id = table.ids.part(format_args!("file {}", file.id)).to_string();
    let is_change_file = file.extra == Extra::ChangeType;

    let mut folders = if is_change_file { format!("{CHANGE_FOLDER}/") } else { String::new() };
    if write.paths == PathStyle::RandomPrefix {
        folders.push_str(&id[..RANDOM_PREFIX_CHARS]);
        folders.push('/');
    } else if write.paths != PathStyle::Flat {
        for (column, value) in partition_values {
            if folders.len() < FOLDER_PATH_BYTES {
                folders.push_str(&partition_folder(column, value.as_deref(), write.paths));
                folders.push('/');
            }
        }
    }

    let prefix = write.file_prefix.as_ref().map_or("", |prefix| prefix.as_str());
    let kind = if is_change_file { "cdc" } else { "part" };
    format!("{folders}{prefix}{kind}-{index:05}-{id}.c000{}.parquet", codec_extension(compression))
}

fn partition_folder(column: &str, value: Option<&str>, style: PathStyle) -> String {
    // An empty partition value means null.
    let mut value = value.filter(|value| !value.is_empty());
    if style == PathStyle::Misleading {
        // A reader that takes values from the path gets a null for every value, and a value for every null.
        value = if value.is_some() { None } else { Some("0") };
    }
    let mut name = partition::folder_name(column, value);
    // The protocol keeps folders that start with `_` for itself.
    if let Some(rest) = name.strip_prefix('_') {
        name = format!("%5F{rest}");
    }
    name.truncate(name.floor_char_boundary(NAME_BYTES));
    name
}

fn codec_extension(compression: Compression) -> &'static str {
    match compression {
        Compression::Snappy => ".snappy",
        Compression::None => "",
        Compression::Gzip => ".gz",
        Compression::Zstd => ".zstd",
        Compression::Lz4 => ".lz4",
        Compression::Lz4Raw => ".lz4raw",
    }
}

/// Gives the URI by which the log names a data file or a change file.
pub fn data_file_uri(table: &TableEncoder, path: &str, write: &Write) -> String {
    let relative = relative_uri(path, write.path_encoding);
    match write.paths {
        PathStyle::Absolute => table.absolute_uri(&relative),
        PathStyle::Rooted => format!("{}/{relative}", encode_path(table.root)),
        _ => relative,
    }
}

/// Escapes a path from the table's root as a relative URI.
pub fn relative_uri(path: &str, encoding: PathEncoding) -> String {
    match encoding {
        PathEncoding::Standard => encode_path(path),
        PathEncoding::Everything => utf8_percent_encode(path, PUNCTUATION).to_string(),
        PathEncoding::Unicode => encode_all_but_unicode(path),
    }
}

/// Escapes as usual, but leaves visible characters outside ASCII as they are.
fn encode_all_but_unicode(path: &str) -> String {
    let mut uri = String::new();
    for character in path.chars() {
        if character.is_ascii() || character.is_control() || character.is_whitespace() {
            uri.push_str(&encode_path(&character.to_string()));
        } else {
            uri.push(character);
        }
    }
    uri
}
