//! Whether a file that the user named for output may be written. Commands ask before they do any work.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;

use super::real_path;
use crate::error::{Error, OnPath, Result};
use crate::protocol::names::LOG_FOLDER;

/// What a built suite owns in its folder. Anything else there, such as a report, is the user's.
const PARTS_OF_A_SUITE: [&str; 4] = ["manifest.json", "tables", "schemas", ".dat-build"];

/// Fails if `path` is one of the command's `inputs`, or would be part of a Delta table or of a built suite.
pub fn check_destination(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    for input in inputs {
        if same_file::is_same_file(path, input).unwrap_or(false) {
            return Err(refusal(path, "it is an input of this command"));
        }
    }
    let place = real_path(path);
    // `report.md` may be a link to a spec, which the checks that go by the ending would not protect.
    if path.is_symlink() && place.is_file() && place.extension() != path.extension() {
        return Err(refusal(path, &format!("it is a link to another kind of file, {}", place.display())));
    }
    for part in place.ancestors() {
        let (Some(folder), Some(name)) = (part.parent(), part.file_name()) else { continue };
        if name == LOG_FOLDER || folder.join(LOG_FOLDER).is_dir() {
            return Err(refusal(path, &format!("it is inside the Delta table {}", folder.display())));
        }
        if is_part_of_suite(folder, name) {
            return Err(refusal(path, &format!("it is part of the built suite {}", folder.display())));
        }
    }
    Ok(())
}

/// Fails if `path` is a JSON or YAML file that is not an earlier `kind` of output, which has `key` at its top.
///
/// Specs, manifests and lists of known failures have the same endings as reports, and a command such as
/// `--out-file specs/*.yaml` names one of them without making it an input.
pub fn check_replaces_own_kind(path: &Path, kind: &str, key: &str) -> Result<()> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    if !path.is_file() || !["json", "yaml", "yml"].iter().any(|known| ending == *known) {
        return Ok(());
    }
    let content = std::fs::read(path).on_path("read", path)?;
    if content.trim_ascii().is_empty() || top_level_keys(&content, ending == "json").contains(key) {
        return Ok(());
    }
    Err(refusal(path, &format!("it is there already, and is not {kind}")))
}

/// The paths that lie in no suite that `dat build` made.
pub fn outside_built_suites(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    // A manifest is large, so each is read only once.
    let mut parts_of_suites: Vec<PathBuf> = Vec::new();
    let mut outside = Vec::new();
    for path in paths {
        let place = real_path(&path);
        if parts_of_suites.iter().any(|part| place.starts_with(part)) {
            continue;
        }
        let part_of_suite = place.ancestors().find(|part| {
            part.parent().zip(part.file_name()).is_some_and(|(folder, name)| is_part_of_suite(folder, name))
        });
        match part_of_suite {
            Some(part) => parts_of_suites.push(part.to_owned()),
            None => outside.push(path),
        }
    }
    outside
}

fn refusal(path: &Path, why: &str) -> Error {
    Error::usage(format!("will not write {}: {why}. Choose another name", path.display()))
}

fn is_part_of_suite(folder: &Path, name: &OsStr) -> bool {
    if !PARTS_OF_A_SUITE.iter().any(|part| name.eq_ignore_ascii_case(part)) {
        return false;
    }
    let manifest = std::fs::read(folder.join("manifest.json")).unwrap_or_default();
    let keys = top_level_keys(&manifest, true);
    // A JSON report has the other two keys as well.
    keys.contains("format_version") && keys.contains("tables") && !keys.contains("runs")
}

/// The keys of a document that is a mapping. Any other has none.
fn top_level_keys(content: &[u8], is_json: bool) -> BTreeSet<String> {
    type Mapping = std::collections::BTreeMap<String, IgnoredAny>;
    let mapping: Option<Mapping> =
        if is_json { serde_json::from_slice(content).ok() } else { serde_yaml::from_slice(content).ok() };
    mapping.unwrap_or_default().into_keys().collect()
}
