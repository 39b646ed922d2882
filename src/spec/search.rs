//! Finding the spec files under the paths that dat was given.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::readable::{OffLimits, ReadableFolders, is_hidden_name};
use crate::error::{Error, OnPath, Result};

/// Whether a file's extension is one that a spec has.
pub fn is_spec_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// The files named, and the specs at any depth in the folders named, less hidden ones and those
/// that `skip` says are not specs, such as a build's own output. It fails on a spec that a link
/// has brought in from outside the [`ReadableFolders`].
pub fn find(paths: &[PathBuf], skip: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let readable = ReadableFolders::of(paths);
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    for given in paths {
        let walk = WalkDir::new(given).follow_links(true).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !(is_hidden(entry.path()) || skip(entry.path())))
        {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) if is_idle_link(&error) => continue,
                Err(error) => {
                    let path = error.path().unwrap_or(given);
                    check_way(given, path, &readable)?;
                    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    return Err(cause).on_path("read", path);
                }
            };
            let (path, is_given) = (entry.path(), entry.depth() == 0);
            if !entry.file_type().is_file() || !(is_given || is_spec_name(path)) {
                continue;
            }
            let real = path.canonicalize().on_path("read", path)?;
            if !is_given && readable.check(&real).is_err() {
                check_way(given, path, &readable)?;
            }
            if !is_given && !is_spec_name(&real) {
                return Err(barred_link(path, OffLimits::NotASpec));
            }
            if seen.insert(real) {
                found.push(entry.into_path());
            }
        }
    }
    Ok(found)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(is_hidden_name)
}

/// A link that leads nowhere, such as an editor's lock, matters only if it stands for a spec.
fn is_idle_link(error: &walkdir::Error) -> bool {
    let Some(path) = error.path() else { return false };
    error.depth() > 0 && path.is_symlink() && (is_hidden(path) || !is_spec_name(path))
}

/// Fails at the first step from `given` to `path` that is off limits, so that no name beyond it is shown.
fn check_way(given: &Path, path: &Path, readable: &ReadableFolders) -> Result<()> {
    let mut way = given.to_owned();
    for step in path.strip_prefix(given).unwrap_or(Path::new("")) {
        way.push(step);
        readable.check(&way).map_err(|reason| barred_link(&way, reason))?;
    }
    Ok(())
}

fn barred_link(link: &Path, reason: OffLimits) -> Error {
    Error(format!(
        "cannot read {}: {reason}; to use what the link leads to, name that itself",
        link.display()
    ))
}
