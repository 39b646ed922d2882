//! A rival changes a table between any two of dat's requests, in a folder and on a store.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use delta_dat::internals::{BEFORE_LOCAL_REQUEST, Reaction};
use delta_dat::{Progress, Shard, ShardPlan, ValidateOptions, merge_shards, validate};
use serde_json::Value as Json;
use tempfile::TempDir;

use super::{Served, User};
use crate::support::tree;
use crate::validate::built;

/// A table's files, by their paths.
type Files = BTreeMap<String, Vec<u8>>;

/// A file to write, or without bytes to delete.
type Step = (String, Option<Vec<u8>>);

const HINT: &str = "_delta_log/_last_checkpoint";

fn files_of(spec: &str) -> Files {
    let files = tree(&built(spec).root).into_iter();
    files.map(|(path, (bytes, _))| (path.to_str().unwrap().to_owned(), bytes)).collect()
}

/// A table at version 3 with a checkpoint at version 2, and then with more commits or more upkeep.
fn history(checkpoint: &str, then: &str, later_commits: &str) -> Files {
    files_of(&format!(
        "
schema: {{id: long}}
properties: {{delta.enableDeletionVectors: true}}
versions: latest
commits:
  - append: [1, 2]
  - {{append: [3], then: [checksum]}}
  - {{delete: id = 1, then: [{{checkpoint: {checkpoint}}}]}}
  - {{append: [4], then: [{then}]}}
{later_commits}"
    ))
}

/// What turns one state of a table into the next, in the order that the protocol asks of a writer.
fn steps_between(before: &Files, after: &Files) -> Vec<Step> {
    let mut written: Vec<_> = after.iter().filter(|(path, bytes)| before.get(*path) != Some(bytes)).collect();
    assert!(written.iter().all(|(path, _)| *path == HINT || !before.contains_key(*path)));
    written.sort_by_key(|(path, _)| (*path == HINT, is_listed(path), !is_commit(path)));
    let mut deleted: Vec<_> = before.keys().filter(|path| !after.contains_key(*path)).collect();
    deleted.sort_by_key(|path| !is_listed(path));
    let written = written.into_iter().map(|(path, bytes)| (path.clone(), Some(bytes.clone())));
    written.chain(deleted.into_iter().map(|path| (path.clone(), None))).collect()
}

fn is_listed(path: &str) -> bool {
    Path::new(path).parent() == Some(Path::new("_delta_log"))
}

fn is_commit(path: &str) -> bool {
    is_listed(path) && path.ends_with(".json") && path.matches('.').count() == 1
}

fn apply(root: &Path, (path, bytes): &Step) {
    let path = root.join(path);
    match bytes {
        Some(bytes) => {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(root.with_extension("new"), bytes).unwrap();
            fs::rename(root.with_extension("new"), path).unwrap();
        }
        None => fs::remove_file(path).unwrap(),
    }
}

/// A scratch folder, and in it the root of a table with these files.
fn folder_with(files: &Files) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let root = folder.path().canonicalize().unwrap().join("t");
    for (path, bytes) in files {
        apply(&root, &(path.clone(), Some(bytes.clone())));
    }
    (folder, root)
}

/// Lets some requests pass, and then takes a few steps before each.
struct Rival {
    root: PathBuf,
    steps: VecDeque<Step>,
    requests_to_pass: usize,
    steps_a_request: usize,
    has_acted: bool,
}

impl Rival {
    /// Whether it has changed the table.
    fn before_request(&mut self) -> bool {
        if self.requests_to_pass > 0 {
            self.requests_to_pass -= 1;
            return false;
        }
        self.has_acted = true;
        let count = self.steps_a_request.min(self.steps.len());
        for step in self.steps.drain(..count) {
            apply(&self.root, &step);
        }
        count > 0
    }
}

static LOCAL_RIVALS: Mutex<BTreeMap<PathBuf, Arc<Mutex<Rival>>>> = Mutex::new(BTreeMap::new());

fn before_local_request(path: &Path) {
    for (root, rival) in LOCAL_RIVALS.lock().unwrap().iter() {
        if path.starts_with(root) {
            rival.lock().unwrap().before_request();
        }
    }
}

fn validate_in_folder(root: &Path, rival: Arc<Mutex<Rival>>) -> Result<Json, String> {
    BEFORE_LOCAL_REQUEST.get_or_init(|| before_local_request);
    LOCAL_RIVALS.lock().unwrap().insert(root.to_owned(), rival);
    let report = validate(root, &ValidateOptions::default());
    LOCAL_RIVALS.lock().unwrap().remove(root);
    report.map(|report| serde_json::to_value(report).unwrap()).map_err(|error| error.to_string())
}

fn validate_on_store(user: &User, root: &Path, rival: Arc<Mutex<Rival>>) -> Result<Json, String> {
    let served = Served::new(root);
    served.interfere(move |_| Reaction {
        fault: None,
        has_changed_folder: rival.lock().unwrap().before_request(),
    });
    let settings = [("AWS_ENDPOINT_URL", &*served.store.endpoint())];
    let ran = user.dat(&["validate", "--format", "json", "s3://dat/t"], &settings);
    let reports: Json = serde_json::from_str(&ran.stdout).map_err(|_| ran.stderr)?;
    Ok(reports["reports"][0].clone())
}

/// Has the rival start before each request in turn, taking all its steps at once and taking one at a time.
/// Every report must have just these errors, and no warning. Gives the versions that were judged.
fn sweep(start: &Files, steps: &[Step], errors: &[&str]) -> Vec<u64> {
    let user = User::new();
    let mut versions = Vec::new();
    for (is_local, steps_a_request) in [(true, usize::MAX), (true, 1), (false, usize::MAX), (false, 1)] {
        for requests_to_pass in 0.. {
            let (_folder, root) = folder_with(start);
            let steps = steps.iter().cloned().collect();
            let rival =
                Rival { root: root.clone(), steps, requests_to_pass, steps_a_request, has_acted: false };
            let rival = Arc::new(Mutex::new(rival));
            let report = match is_local {
                true => validate_in_folder(&root, rival.clone()),
                false => validate_on_store(&user, &root, rival.clone()),
            };
            let case =
                format!("local: {is_local}, {steps_a_request} steps from request {requests_to_pass} on");
            let report = report.unwrap_or_else(|error| panic!("{case}: {error}"));
            assert_eq!(serious_codes(&report), errors, "{case}: {report:#}");
            versions.push(report["version"].as_u64().unwrap());
            if !rival.lock().unwrap().has_acted {
                assert!(requests_to_pass > 4, "{case}");
                break;
            }
        }
    }
    versions.sort_unstable();
    versions.dedup();
    versions
}

fn serious_codes(report: &Json) -> Vec<&str> {
    let diagnostics = report["diagnostics"].as_array().unwrap().iter();
    diagnostics
        .filter(|found| found["severity"] != "info")
        .map(|found| found["code"].as_str().unwrap())
        .collect()
}

/// The rival overwrites the table, writes every kind of upkeep, cleans the log and vacuums.
fn sweep_with_checkpoints(form: &str) {
    let later = |cleaning| {
        format!(
            "  - {{overwrite: [5], then: [checksum, {{compact_log: {{from: 3}}}}, {{checkpoint: {form}}}{cleaning}]}}"
        )
    };
    let start = history(form, "checksum", "");
    let grown = history(form, "checksum", &later(""));
    let cleaned = history(form, "checksum", &later(", clean_log, vacuum"));
    let steps = [steps_between(&start, &grown), steps_between(&grown, &cleaned)].concat();
    assert_eq!(sweep(&start, &steps, &[]), [3, 4]);
}

#[test]
fn a_rival_with_classic_checkpoints_gives_no_false_fault() {
    sweep_with_checkpoints("{}");
}

#[test]
fn a_rival_with_multi_part_checkpoints_gives_no_false_fault() {
    sweep_with_checkpoints("{format: multi_part, parts: 2}");
}

#[test]
fn a_rival_with_sidecars_gives_no_false_fault() {
    sweep_with_checkpoints("{sidecars: 2}");
}

#[test]
fn a_checkpoint_of_the_version_that_is_judged_gives_no_false_fault() {
    let start = history("{}", "checksum", "");
    let checkpointed = history("{}", "checksum, {checkpoint: {format: multi_part, parts: 3}}", "");
    assert_eq!(sweep(&start, &steps_between(&start, &checkpointed), &[]), [3]);
}

#[test]
fn a_large_file_may_be_vacuumed_between_its_ranges() {
    let spec = |later| {
        format!(
            "{{schema: {{text: string}}, write: {{compression: none}}, versions: latest, commits: \
             [append: {{generate: {{count: 50, columns: {{text: \"repeat(concat('a', i), 40000)\"}}}}}}{later}]}}"
        )
    };
    let start = files_of(&spec(""));
    assert!(start.values().any(|bytes| bytes.len() > 4 << 20));
    let vacuumed = files_of(&spec(", {overwrite: [a], then: [vacuum]}"));
    assert_eq!(sweep(&start, &steps_between(&start, &vacuumed), &[]), [0, 1]);
}

#[test]
fn a_true_fault_is_reported_although_the_table_changes() {
    let mut start = history("{}", "checksum", "");
    let grown = history("{}", "checksum", "  - {append: [5], then: [checkpoint]}\n  - append: [6]");
    let steps = steps_between(&start, &grown);
    let lost = start.keys().find(|path| path.ends_with(".parquet") && !is_listed(path)).unwrap().clone();
    start.remove(&lost);
    sweep(&start, &steps, &["7101"]);
}

/// A folder's entries come in no order, so its listing may have a commit and lack the one before. And some file
/// systems show a file before it is whole.
#[test]
fn a_listing_that_caught_a_writer_halfway_gives_no_false_fault() {
    let whole = history("{}", "checksum", "");
    let listed: Vec<_> = whole.iter().filter(|(path, _)| is_listed(path)).collect();
    for ((path, bytes), is_missing) in listed.iter().flat_map(|file| [(file, true), (file, false)]) {
        let (_folder, root) = folder_with(&whole);
        apply(&root, &((*path).clone(), (!is_missing).then(|| bytes[..bytes.len() / 2].to_vec())));
        let steps = [((*path).clone(), Some((*bytes).clone()))].into();
        // The file is whole only after dat has had the time to read it.
        let requests_to_pass = if is_missing { 1 } else { 1 + 2 * listed.len() };
        let rival =
            Rival { root: root.clone(), steps, requests_to_pass, steps_a_request: 1, has_acted: false };
        let report = validate_in_folder(&root, Arc::new(Mutex::new(rival))).unwrap();
        assert_eq!(report["verdict"], "valid", "{path}, missing: {is_missing}: {report:#}");
    }
}

#[test]
fn shards_whose_version_has_been_vacuumed_give_no_verdict() {
    let start = history("{}", "checksum", "");
    let vacuumed = history("{}", "checksum", "  - {overwrite: [5], then: [vacuum]}");
    let appended = history("{}", "checksum", "  - append: [5]");
    let lost =
        (start.keys().find(|path| path.ends_with(".parquet") && !is_listed(path)).unwrap().clone(), None);
    let broken = [steps_between(&start, &appended), vec![lost]].concat();
    for (steps, outcome) in [(steps_between(&start, &vacuumed), "run the shards again"), (broken, "7101")] {
        let (_folder, root) = folder_with(&start);
        let plan = ShardPlan::new(&root, None, &ValidateOptions::default()).unwrap();
        for step in &steps {
            apply(&root, step);
        }
        let shard = plan.check(Shard::default(), &Progress::default()).unwrap();
        let found = match merge_shards(vec![shard], &Progress::default()) {
            Ok(report) => report.codes()[0].to_string(),
            Err(error) => error.to_string(),
        };
        assert!(found.ends_with(outcome), "{found}");
    }
}
