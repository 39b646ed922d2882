//! `tamper`: works out what each edit leaves of a file, and which files no reader can then use.

pub mod json_path;
mod reread;

use serde_json::Value as Json;

use super::log::Log;
use super::{folder, in_delta};
use crate::diagnostic::codes::spec as codes;
use crate::model::{BuildError, noted};

use crate::protocol::names::{LogFile, decode_path};
use crate::spec::grammar::{Edit, FileKind, Tamper, Target};
use crate::spec::{At, Mistake, Mistakes, Span, values};

const LONGEST_PATH: usize = 1000;

fn impossible(span: Span, message: impl Into<String>) -> Mistake {
    Mistake::new(codes::TAMPER, span, message)
}

pub fn foresee(log: &mut Log, mistakes: &mut Mistakes) -> Result<(), BuildError> {
    let edits = &log.table.spec.spec.tamper;
    for tamper in edits {
        noted(log.tamper(tamper), mistakes)?;
    }
    // Only what all the edits together leave of a commit can be judged.
    let rewritten = log.tampered.iter().filter(|(path, _)| log.has(path));
    let commit = |(path, bytes): (&String, &Option<Vec<u8>>)| match path
        .strip_prefix("_delta_log/")
        .and_then(LogFile::parse)?
    {
        LogFile::Commit(version) => Some((version, bytes.clone()?)),
        _ => None,
    };
    for (version, bytes) in rewritten.filter_map(commit).collect::<Vec<_>>() {
        noted(log.reread_commit(version, &bytes, edits[0].span), mistakes)?;
    }
    Ok(())
}

impl Log<'_> {
    fn tamper(&mut self, tamper: &At<Tamper>) -> Result<(), BuildError> {
        let Some(edit) = &tamper.edit else { return Ok(()) };
        let span = tamper.span;
        check_keys(tamper, edit)?;
        let (Edit::Remove(target)
        | Edit::Truncate(target)
        | Edit::Flip(target)
        | Edit::Replace(target)
        | Edit::Copy(target)
        | Edit::Action(target)) = &edit.value;
        let path = self.resolve(target, span)?;
        let missing = |key: &str| Mistake::new(codes::MISSING_KEY, span, format!("missing key `{key}`"));
        let content = || {
            self.content(&path)?
                .ok_or_else(|| BuildError::from(impossible(span, format!("the table has no file `{path}`"))))
        };
        let position = |bytes: &[u8]| {
            let position = tamper.bytes.ok_or_else(|| missing("bytes"))?;
            (position < bytes.len() as u64)
                .then_some(position as usize)
                .ok_or_else(|| impossible(span, format!("`{path}` has only {} bytes", bytes.len())))
        };
        let (path, new) = match &edit.value {
            Edit::Remove(_) => (path.clone(), content().map(|_| None)?),
            Edit::Replace(_) => {
                (path.clone(), Some(tamper.text.clone().ok_or_else(|| missing("text"))?.into_bytes()))
            }
            Edit::Copy(_) => {
                (checked(tamper.to.as_ref().ok_or_else(|| missing("to"))?, span)?, Some(content()?))
            }
            Edit::Truncate(_) | Edit::Flip(_) => {
                let mut bytes = content()?;
                match (position(&bytes)?, &edit.value) {
                    (position, Edit::Flip(_)) => bytes[position] ^= 0xff,
                    (length, _) => bytes.truncate(length),
                }
                (path.clone(), Some(bytes))
            }
            Edit::Action(_) => {
                (path.clone(), Some(edited(&content()?, tamper, self.size_of_new_path(tamper)?)?))
            }
        };
        let made = |path: &str| self.tampered.get(path).is_some_and(Option::is_some);
        let is_blocked = path.match_indices('/').any(|(end, _)| made(&path[..end]))
            || self
                .tampered
                .keys()
                .any(|other| other.strip_prefix(&path).is_some_and(|rest| rest.starts_with('/')));
        if is_blocked || !self.table.folder.has_room_for(&in_delta(&path)) {
            return Err(impossible(
                span,
                format!("`{path}` cannot be a file: it would be both a file and a folder"),
            )
            .into());
        }

        // New text for a JSON file may still read, which reading the table back will show; anything else is damage.
        let is_rewritten =
            matches!(edit.value, Edit::Replace(_) | Edit::Action(_)) && path.ends_with(".json");
        if !is_rewritten {
            self.lost.insert(path.clone());
        }
        self.tampered.insert(path, new);
        Ok(())
    }

    /// An edit that points an action at another of the table's files takes that file's size with it.
    fn size_of_new_path(&self, tamper: &Tamper) -> Result<Option<usize>, BuildError> {
        let path = tamper
            .set
            .iter()
            .find(|(key, _)| key.value == "path")
            .and_then(|(_, path)| decode_path(path.text()?));
        Ok(path.map(|path| self.content(&path)).transpose()?.flatten().map(|bytes| bytes.len()))
    }

    fn content(&self, path: &str) -> Result<Option<Vec<u8>>, BuildError> {
        if let Some(content) = self.tampered.get(path) {
            return Ok(content.clone());
        }
        let exists = !self.removed.contains(path) && self.table.folder.record(&in_delta(path)).is_some();
        Ok(exists.then(|| self.table.folder.read(&in_delta(path))).transpose()?)
    }

    fn resolve(&self, target: &Target, span: Span) -> Result<String, Mistake> {
        let (kind, position) = match target {
            Target::Path(path) => return checked(path, span),
            Target::Numbered(kind, position) => (kind, *position as usize),
        };
        let commit = |version: &u64| self.commits.get(*version as usize);
        let checkpoints =
            |version: u64| self.checkpoints.iter().filter(move |checkpoint| checkpoint.version == version);
        let (name, version, paths): (_, _, Vec<String>) = match kind {
            FileKind::Commit(version) => ("commit file", version, vec![LogFile::Commit(*version).path()]),
            FileKind::Checksum(version) => {
                ("checksum file", version, vec![LogFile::Checksum(*version).path()])
            }
            FileKind::Checkpoint(version) => (
                "checkpoint file",
                version,
                checkpoints(*version).flat_map(|checkpoint| checkpoint.files.clone()).collect(),
            ),
            FileKind::Sidecar(version) => (
                "sidecar",
                version,
                checkpoints(*version).flat_map(|checkpoint| checkpoint.sidecars.clone()).collect(),
            ),
            FileKind::Compaction(version) => (
                "compaction file",
                version,
                self.compactions
                    .iter()
                    .filter(|(_, to)| to == version)
                    .map(|&(from, to)| LogFile::Compaction { from, to }.path())
                    .collect(),
            ),
            FileKind::Data(version) => (
                "data file",
                version,
                commit(version).map(|commit| commit.data_files.clone()).unwrap_or_default(),
            ),
            FileKind::Change(version) => (
                "change file",
                version,
                commit(version).map(|commit| commit.change_files.clone()).unwrap_or_default(),
            ),
            FileKind::Vector(version) => (
                "vector file",
                version,
                commit(version).map(|commit| commit.vector_files.clone()).unwrap_or_default(),
            ),
        };
        let count = paths.len();
        paths.into_iter().nth(position).ok_or_else(|| {
            impossible(span, format!("there is no such {name}: version {version} has {count}"))
        })
    }
}

fn checked(path: &str, span: Span) -> Result<String, Mistake> {
    if folder::is_inside(path) && path.len() <= LONGEST_PATH {
        Ok(path.to_owned())
    } else {
        Err(impossible(span, format!("`{path}` is not a path inside the table"))
            .help("write it from the table's root, with no `..`, as in _delta_log/_last_checkpoint"))
    }
}

/// A key that belongs to another kind of edit would be ignored, so it is a mistake.
fn check_keys(tamper: &Tamper, edit: &At<Edit>) -> Result<(), Mistake> {
    let edits_action = matches!(edit.value, Edit::Action(_));
    let keys = [
        ("bytes", tamper.bytes.is_some(), matches!(edit.value, Edit::Truncate(_) | Edit::Flip(_))),
        ("text", tamper.text.is_some(), matches!(edit.value, Edit::Replace(_))),
        ("to", tamper.to.is_some(), matches!(edit.value, Edit::Copy(_))),
        ("action", tamper.action.is_some(), edits_action),
        ("index", tamper.index.is_some(), edits_action),
        ("set", !tamper.set.is_empty(), edits_action),
        ("unset", !tamper.unset.is_empty(), edits_action),
    ];
    let stray = keys.into_iter().find(|(_, is_given, belongs)| *is_given && !belongs);
    stray.map_or(Ok(()), |(key, ..)| {
        Err(Mistake::new(
            codes::CONFLICTING_KEYS,
            edit.span,
            format!("`{key}` has no meaning for this kind of edit"),
        ))
    })
}

/// A JSON log file with one action changed. Without `action` it is the line itself, as in a checksum file.
fn edited(bytes: &[u8], tamper: &At<Tamper>, new_size: Option<usize>) -> Result<Vec<u8>, Mistake> {
    let kind = tamper.action.as_deref();
    let mut lines: Vec<Vec<u8>> = bytes.split_inclusive(|byte| *byte == b'\n').map(<[u8]>::to_vec).collect();
    let parsed = lines
        .iter()
        .enumerate()
        .filter_map(|(number, line)| Some((number, serde_json::from_slice::<Json>(line).ok()?)));
    let found: Vec<(usize, Json)> =
        parsed.filter(|(_, line)| kind.is_none_or(|kind| line.get(kind).is_some())).collect();
    let absent = impossible(
        tamper.span,
        format!(
            "there is no such `{}` to edit: the file has {}",
            kind.unwrap_or("line of JSON"),
            found.len()
        ),
    );
    let (number, mut line) = found.into_iter().nth(tamper.index.unwrap_or(0) as usize).ok_or(absent)?;
    let fields = if let Some(kind) = kind { &mut line[kind] } else { &mut line };
    if let Some((size, new_size)) = fields.get_mut("size").zip(new_size) {
        *size = new_size.into();
    }
    for (path, value) in tamper.set.iter() {
        json_path::change(fields, path, Some(values::json(value)?)).ok_or_else(|| {
            impossible(path.span, format!("`{}` leads through something that is not an object", path.value))
        })?;
    }
    for path in &tamper.unset {
        json_path::change(fields, path, None)
            .ok_or_else(|| impossible(path.span, format!("there is no `{}` to unset", path.value)))?;
    }
    lines[number] = if tamper.set.is_empty() && tamper.unset.is_empty() {
        Vec::new()
    } else {
        format!("{line}\n").into_bytes()
    };
    Ok(lines.concat())
}
