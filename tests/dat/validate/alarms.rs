//! What is legal but alarming: a commit that lacks files which it counts, and new files that no commit names.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use delta_dat::internals::Reaction;
use delta_dat::{Report, Validity};

use super::served::{ServedFolder, lists_root};
use super::{Built, built, files_under, printed, report};

pub const CODES: [u16; 4] = [2310, 7105, 7106, 7107];

const THREE_COMMITS: &str = "{schema: {id: long}, commits: [append: [1], append: [2], append: [3]]}";
const HOUR: Duration = Duration::from_secs(3600);

fn commit_file(table: &Built, version: u64) -> PathBuf {
    table.root.join(format!("_delta_log/{version:020}.json"))
}

fn set_time(path: &Path, time: SystemTime) {
    fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

fn write_at(table: &Built, path: &str, time: SystemTime) {
    let path = table.root.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, "PAR1").unwrap();
    set_time(&path, time);
}

/// Those of [`CODES`] that a report of a valid table has, each with whether it is an alarm.
fn signs(report: &Report) -> Vec<(u16, bool)> {
    assert_eq!(report.verdict, Validity::Valid, "{}", printed(report));
    let signs = report.diagnostics.iter().map(|found| (found.code.number, found.alarm));
    signs.filter(|(code, _)| CODES.contains(code)).collect()
}

#[test]
fn a_commit_is_held_to_its_own_counts() {
    // Commit 1 gives one file a deletion vector, and adds one with the updated row.
    let table = built(
        "{schema: {id: long, n: int}, properties: {delta.enableChangeDataFeed: true, delta.enableDeletionVectors: true}, \
         commits: [append: [[1, 1], [2, 1]], update: {set: {n: 2}, where: id = 2}]}",
    );
    let sound = fs::read_to_string(commit_file(&table, 1)).unwrap();
    let lines = |action: &str| sound.matches(&format!(r#"{{"{action}":"#)).count();
    let (adds, removes, changes) = (lines("add"), lines("remove"), lines("cdc"));
    assert!(adds == 2 && removes == 1 && changes > 0, "{sound}");
    let alarms_with = |metrics: String| {
        let field = format!(r#""operationMetrics":{{{metrics}}},"operation":"#);
        fs::write(commit_file(&table, 1), sound.replacen(r#""operation":"#, &field, 1)).unwrap();
        signs(&report(&table.root)) == [(2310, true)]
    };
    for (names, most) in [
        ("numAddedFiles numTargetFilesAdded numDeletionVectorsAdded numTargetDeletionVectorsAdded", 1),
        ("numRestoredFiles numConvertedFiles numFilesAdded numRestoredFile", adds),
        ("numRemovedFiles numTargetFilesRemoved num_removed_files num_target_files_removed", removes),
        ("numFilesRemoved numRemovedFile", removes),
        ("numAddedChangeFiles numTargetChangeFilesAdded", changes),
        ("num_added_files num_target_files_added", adds + changes),
    ] {
        for name in names.split(' ') {
            assert!(!alarms_with(format!(r#""{name}":{most}"#)), "{name}");
            assert!(alarms_with(format!(r#""{name}":"{}""#, most + 1)), "{name}");
        }
    }
    // Spark counts an empty file that it does not commit.
    let one_more = adds + changes + 1;
    assert!(!alarms_with(format!(r#""numFiles":"{one_more}","numOutputRows":"3""#)));
    assert!(alarms_with(format!(r#""numFiles":"{one_more}","numOutputRows":"4""#)));
    assert!(!alarms_with(format!(r#""numFiles":"{one_more}""#)));
    assert!(alarms_with(format!(r#""numFiles":"{}""#, one_more + 1)));
    assert!(!alarms_with(r#""numAddedFiles":"-1","numRemovedFiles":[9],"numDeletedFiles":"9""#.to_owned()));
}

#[test]
fn lost_commits_are_told_by_default_and_leave_the_table_valid() {
    let table = built(THREE_COMMITS);
    fs::remove_file(commit_file(&table, 2)).unwrap();
    for (options, code, is_told) in [
        ("--mode strict", 0, true),
        ("--quick", 0, true),
        ("--at-version 1", 0, true),
        ("--at-version 0", 0, false),
        ("--log-only", 0, false),
        ("--diagnostic-level 7105 info info", 0, false),
        ("--diagnostic-level 7105 error error", 1, true),
    ] {
        let (found, _, stderr) = table.dat(&format!("validate TABLE {options}"));
        assert_eq!(
            (found, stderr.contains("is newer than version 1")),
            (code, is_told),
            "{options}: {stderr}"
        );
        assert_eq!(stderr.is_empty(), !is_told, "{options}: {stderr}");
    }
    assert!(table.dat("validate TABLE").2.contains("delta: valid, 1 alarm"));
    ServedFolder::of(&table.root).validate(&[]).exits(0).says("info[7105]");
}

#[test]
fn a_lost_delete_leaves_its_vector_file() {
    let table = built(
        "{schema: {id: long}, properties: {delta.enableDeletionVectors: true}, commits: [append: [1, 2], delete: id = 1]}",
    );
    assert_eq!(signs(&report(&table.root)), []);
    fs::remove_file(commit_file(&table, 1)).unwrap();
    assert_eq!(signs(&report(&table.root)), [(7105, true)]);
}

#[test]
fn every_alarm_is_in_the_report_and_the_terminal_counts_the_rest() {
    let table = built(THREE_COMMITS);
    for number in 0..25 {
        write_at(&table, &format!("_p={number}/part.parquet"), SystemTime::now() - 2 * HOUR);
    }
    assert_eq!(report(&table.root).alarms().count(), 25);
    assert!(table.dat("validate TABLE").2.contains("info[7105]: 15 more"));
}

#[test]
fn a_write_that_is_running_is_no_alarm_however_long_ago_it_began() {
    let table = built(THREE_COMMITS);
    write_at(&table, "first.parquet", SystemTime::now() - 5 * HOUR);
    write_at(&table, "last.parquet", SystemTime::now());
    assert_eq!(signs(&report(&table.root)), [(7106, false); 2]);
    assert_eq!(table.dat("validate TABLE"), (0, String::new(), String::new()));
}

#[test]
fn files_that_are_committed_meanwhile_are_no_alarm() {
    let table = built(THREE_COMMITS);
    let (commit, aside) = (commit_file(&table, 2), table.folder.path().join("commit"));
    fs::rename(&commit, &aside).unwrap();
    let served = ServedFolder::of(&table.root);
    served.interfere(move |request| Reaction {
        fault: None,
        has_changed_folder: lists_root(request) && fs::rename(&aside, &commit).is_ok(),
    });
    let ran = served.validate(&["--format", "json"]).exits(0);
    assert!(ran.stdout.contains(r#""version": 1"#) && !ran.stdout.contains("710"), "{}", ran.stdout);
}

/// Deletes a commit, and makes sure that the folder's time shows it on a file system with a coarse clock too.
#[cfg(unix)]
fn delete_commit_now(table: &Built, version: u64) {
    fs::remove_file(commit_file(table, version)).unwrap();
    let log = fs::File::open(table.root.join("_delta_log")).unwrap();
    log.set_modified(SystemTime::now() + Duration::from_secs(5)).unwrap();
}

#[test]
#[cfg(unix)]
fn a_commit_that_was_just_deleted_from_a_folder_is_told_at_once() {
    let table = built(THREE_COMMITS);
    write_at(&table, "new.parquet", SystemTime::now());
    delete_commit_now(&table, 2);
    assert_eq!(signs(&report(&table.root)), [(7105, true); 2]);

    let copy = built(THREE_COMMITS);
    give_times_of_a_copy(files_under(&copy.root), SystemTime::now() - HOUR / 2);
    delete_commit_now(&copy, 2);
    assert_eq!(signs(&report(&copy.root)), [(7105, true)]);
}

/// Gives the files the times of a copy that took them in this order.
fn give_times_of_a_copy(files: Vec<PathBuf>, start: SystemTime) {
    for (index, file) in files.iter().enumerate() {
        set_time(file, start + Duration::from_secs(index as u64));
    }
}

#[test]
fn the_leftovers_in_a_copy_are_no_alarm_in_whatever_order_it_was_made() {
    let mut random = fastrand::Rng::with_seed(7);
    for spec in [THREE_COMMITS, "{schema: {id: long}, commits: [append: [1], delete: id = 1]}"] {
        let table = built(spec);
        write_at(&table, "leftover.parquet", SystemTime::UNIX_EPOCH);
        assert_eq!(signs(&report(&table.root)), []);
        for round in 0..30 {
            let mut files = files_under(&table.root);
            random.shuffle(&mut files);
            give_times_of_a_copy(files, SystemTime::now() - 24 * HOUR);
            assert_eq!(signs(&report(&table.root)), [], "{spec}, round {round}");
        }
    }
}

#[test]
fn only_the_tables_own_data_files_count() {
    let table = built(THREE_COMMITS);
    for path in [
        "_temporary/0/part.parquet",
        ".part.parquet",
        "metadata/v1.avro",
        "inner/_delta_log/00000000000000000000.json",
        "inner/p=1/part.parquet",
    ] {
        write_at(&table, path, SystemTime::now() - 2 * HOUR);
    }
    assert_eq!(signs(&report(&table.root)), []);
}

#[test]
fn a_folder_that_may_not_be_listed_is_still_validated() {
    let table = built(THREE_COMMITS);
    let served = ServedFolder::of(&table.root);
    served.deny(lists_root);
    assert_eq!(served.validate(&[]).exits(0).stderr, "");
    served.validate(&["--verbose"]).exits(0).says("info[7107]");
}

#[test]
fn a_check_of_only_the_log_asks_for_nothing_else() {
    let table = built(THREE_COMMITS);
    let served = ServedFolder::of(&table.root);
    served.validate(&["--log-only"]).exits(0);
    assert_eq!(served.requests_for_data(), []);
}
