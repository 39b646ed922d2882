//! An action that an author wrote may name only files inside the table. An engine under test would open
//! any other, and its rows would then appear in a report.

use std::path::Path;

use serde_json::Value as Json;

use crate::diagnostic::codes::spec as codes;
use crate::encode::Log;
use crate::error::Result;
use crate::protocol::names::LOG_FOLDER;
use crate::reader::store::{Place, Store};
use crate::spec::grammar::Spec;
use crate::spec::{Mistake, Span};

/// The mistake for the first raw or edited action that leads out of the Delta table in `root`.
pub(super) fn first_outside_path(root: &Path, spec: &Spec, log: &Log) -> Result<Option<Mistake>> {
    let store = Store::open(root.as_os_str())?;
    for action in spec.commits.0.iter().flat_map(|commit| &commit.actions) {
        let line = action.text().map_or_else(|| action.to_json(), str::to_owned);
        if let Some(path) = outside_path_in(line.as_bytes(), &store) {
            return Ok(Some(leads_outside(&path, action.span)));
        }
    }
    for (file, content) in log.tampered_files() {
        if file.starts_with(LOG_FOLDER)
            && let Some(path) = outside_path_in(content, &store)
        {
            return Ok(Some(leads_outside(&path, spec.tamper[0].span)));
        }
    }
    Ok(None)
}

/// The actions need not be well formed, since a lenient engine would follow them all the same.
fn outside_path_in(lines: &[u8], store: &Store) -> Option<String> {
    for line in lines.split(|byte| *byte == b'\n') {
        for action in serde_json::Deserializer::from_slice(line).into_iter::<Json>().map_while(Result::ok) {
            for path in files_opened_for(&action) {
                if matches!(store.resolve(path), Some(Place::Outside(_))) {
                    return Some(path.to_owned());
                }
            }
        }
    }
    None
}

/// The files that a reader may open for one action, or for the content of a checksum file.
fn files_opened_for(action: &Json) -> Vec<&str> {
    let mut files = vec![&action["add"], &action["cdc"], &action["remove"], &action["sidecar"]];
    files.extend(action["allFiles"].as_array().into_iter().flatten());
    let mut paths = Vec::new();
    for file in files {
        paths.extend(file["path"].as_str());
        let vector = &file["deletionVector"];
        if vector["storageType"] == "p" {
            paths.extend(vector["pathOrInlineDv"].as_str());
        }
    }
    paths
}

fn leads_outside(path: &str, span: Span) -> Mistake {
    Mistake::new(codes::TAMPER, span, format!("an action names `{path}`, which is outside the table"))
        .help("name a file by its path from the table's root; for absolute paths there is `write: {paths: absolute}`")
}
