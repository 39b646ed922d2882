//! Searches for the spec files under the paths that dat was given.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::readable::{OffLimits, ReadableFolders, is_hidden_name};
use crate::error::{Error, ErrorKind, OnPath, Result};

const SPEC_EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

/// Whether a file's extension is one that a spec has.
pub fn is_spec_name(path: &Path) -> bool {
    let Some(extension) = path.extension() else { return false };
    SPEC_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Lists the files among `paths`, and the specs at any depth in the folders among them, each only once.
///
/// The search passes over hidden names, and over whatever `skip` is true of, such as a build's own output.
/// It fails on a spec that a link has brought in from outside the [`ReadableFolders`].
pub fn find(paths: &[PathBuf], skip: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let readable = ReadableFolders::of(paths);
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    for given in paths {
        check_given_folder(given)?;
        let walk = WalkDir::new(given).follow_links(true).sort_by_file_name().into_iter();
        let entries =
            walk.filter_entry(|entry| entry.depth() == 0 || !(is_hidden(entry.path()) || skip(entry.path())));
        for entry in entries {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) if is_harmless_broken_link(&error) => continue,
                Err(error) => return Err(walk_error(given, error, &readable)),
            };
            let path = entry.path();
            let is_given = entry.depth() == 0;
            if !entry.file_type().is_file() || !(is_given || is_spec_name(path)) {
                continue;
            }
            let real = path.canonicalize().on_path("read", path)?;
            if !is_given {
                check_found_spec(given, path, &real, &readable)?;
            }
            if seen.insert(real) {
                found.push(entry.into_path());
            }
        }
    }
    Ok(found)
}

/// Specs may read a folder that dat is given. But a pull request can replace `specs` with a link to any
/// folder, which the user who types `specs` has not given.
fn check_given_folder(folder: &Path) -> Result<()> {
    let seems_inside =
        folder.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    // Collecting the components drops a trailing `/` or `/.`, with which a link would be followed.
    let has_link = folder.ancestors().any(|part| part.components().collect::<PathBuf>().is_symlink());
    if seems_inside
        && has_link
        && folder.is_dir()
        && let Err(reason) = ReadableFolders::of(&[]).check(folder)
    {
        let folder = folder.display();
        return Err(Error::usage(format!(
            "cannot read {folder}: {reason}; if that is meant, name the folder by its real path"
        )));
    }
    Ok(())
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(is_hidden_name)
}

/// A link that leads nowhere, such as an editor's lock, matters only if it is named as a spec is.
fn is_harmless_broken_link(error: &walkdir::Error) -> bool {
    let Some(path) = error.path() else { return false };
    error.depth() > 0 && path.is_symlink() && (is_hidden(path) || !is_spec_name(path))
}

/// The error for a path that the search could not read.
fn walk_error(given: &Path, error: walkdir::Error, readable: &ReadableFolders) -> Error {
    let path = error.path().unwrap_or(given);
    if let Err(barred) = check_each_step(given, path, readable) {
        return barred;
    }
    let what = format!("cannot read {}", path.display());
    if error.io_error().is_none() {
        // The only error that does not come from the system is a loop of links.
        return Error::caused_by(ErrorKind::Io, what, error);
    }
    // The walk's own message would name the path a second time.
    Error::caused_by(ErrorKind::Io, what, error.into_io_error().expect("it was checked above"))
}

/// Refuses a spec found at `path` whose links lead to `real`, if that is off limits or is not a spec.
fn check_found_spec(given: &Path, path: &Path, real: &Path, readable: &ReadableFolders) -> Result<()> {
    if readable.check(real).is_err() {
        check_each_step(given, path, readable)?;
    }
    if !is_spec_name(real) {
        return Err(barred_link(path, OffLimits::NotASpec));
    }
    Ok(())
}

/// Fails at the first step from `given` to `path` that is off limits, so that no name beyond it is shown.
fn check_each_step(given: &Path, path: &Path, readable: &ReadableFolders) -> Result<()> {
    let mut reached = given.to_owned();
    for step in path.strip_prefix(given).unwrap_or(Path::new("")) {
        reached.push(step);
        readable.check(&reached).map_err(|reason| barred_link(&reached, reason))?;
    }
    Ok(())
}

fn barred_link(link: &Path, reason: OffLimits) -> Error {
    let link = link.display();
    Error::usage(format!("cannot read {link}: {reason}; to use what the link leads to, name that itself"))
}
