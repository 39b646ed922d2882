//! Faults in checkpoints, `_last_checkpoint`, compactions and checksums.

use serde_json::{Value as Json, json};

use super::CUT_LENGTH;
use super::edits::{edit, remove, replace, truncate};
use crate::diagnostic::Code;
use crate::diagnostic::codes::upkeep;
use crate::import::faults::carried::FaultEdit;
use crate::import::faults::sites::FaultSite;
use crate::import::faults::twins::{BuiltLog, numbered};
use crate::protocol::names::LAST_CHECKPOINT;

/// For the codes of the log's files other than commits.
pub fn in_upkeep(code: Code, site: &FaultSite, built: &BuiltLog) -> Option<Vec<FaultEdit>> {
    let hint = Json::from(LAST_CHECKPOINT);
    let kept = if site.is_empty { 0 } else { CUT_LENGTH };
    let cut_json = if site.is_empty { "" } else { "{" };
    Some(match code {
        upkeep::BAD_HINT => match site.field.as_str() {
            "version" => vec![replace(hint, r#"{"size":1}"#)],
            "checksum" => vec![FaultEdit::Tamper(json!({"edit": hint, "set": {"checksum": "0".repeat(32)}}))],
            _ => vec![replace(hint, cut_json)],
        },
        upkeep::DANGLING_HINT => {
            let checkpoints = &built.table.listing.checkpoints;
            let after_newest = checkpoints.keys().next_back().map_or(0, |newest| newest + 1);
            vec![replace(hint, &json!({"version": after_newest, "size": 1}).to_string())]
        }
        upkeep::UNREADABLE_CHECKPOINT | upkeep::COMPACTION_DIFFERS => {
            vec![truncate(site.log_file.clone()?, kept)]
        }
        // No edit reaches into a checkpoint, so it is a commit before it that loses a file.
        upkeep::CHECKPOINT_DIFFERS => vec![edit(&built.in_force(site.number?, "add")?, json!({}))],
        upkeep::BAD_SIDECAR => {
            let sidecar = numbered("sidecar", site.number?, 0);
            vec![if site.field == "path" { remove(sidecar) } else { truncate(sidecar, CUT_LENGTH) }]
        }
        upkeep::BAD_CHECKSUM => vec![replace(site.log_file.clone()?, cut_json)],
        upkeep::CHECKSUM_DIFFERS => {
            let checksum = built.checksums.get(&site.number?)?;
            let field = if checksum.get(&site.field).is_some_and(Json::is_i64) {
                site.field.as_str()
            } else {
                "numFiles"
            };
            let wrong = checksum.get(field)?.as_i64()? + 1;
            vec![FaultEdit::Tamper(json!({"edit": site.log_file, "set": {field: wrong}}))]
        }
        _ => return None,
    })
}
