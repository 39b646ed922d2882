//! A step must leave the table's past as it was, whatever the writer replies.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use delta_dat::testing::Failure;

use super::copier::{Copier, checkpoint_name, commit_path, copy, file_of, files_ending};
use super::{Project, assert_all_pass, assert_outcome, story, written_by};

/// What a faulty writer does to the table.
type SeededFault = fn(&Path);

const LIFE: &str = "
description: Rows come and go, and the table is kept up.
schema: {id: long not null, city: string}
properties: {delta.enableChangeDataFeed: true}
commits:
  - create
  - append: [[1, Oslo], [2, Rome]]
  - update: {set: {city: \"'Bern'\"}, where: id = 2}
  - delete: id = 1
    then: [checkpoint]
  - restore: 2
";

fn remove(path: impl AsRef<Path>) {
    fs::remove_file(path).unwrap();
}

fn set_modified(path: &Path, time: SystemTime) {
    File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

/// Changes one byte, and keeps the file's size and modification time.
fn rewrite_in_place(path: &Path) {
    let modified = fs::metadata(path).unwrap().modified().unwrap();
    let mut bytes = fs::read(path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(path, bytes).unwrap();
    set_modified(path, modified);
}

fn clean_log_before_version_3(table: &Path) {
    for version in 0..3 {
        remove(commit_path(table, version));
    }
}

#[test]
fn a_writer_that_leaves_the_past_alone_passes() {
    let project = story(LIFE);
    assert_all_pass(&written_by(&Copier::of(&project), &project));
    let tidy = Copier::of(&project)
        .after("append", |table| fs::write(table.join("orphan.tmp"), "").unwrap())
        .after("update", |table| {
            // dat's own table has none.
            let _ = fs::remove_file(table.join("orphan.tmp"));
        })
        .after("delete", |table| set_modified(&file_of(table, 1, "add"), SystemTime::now()))
        .after("restore", |table| {
            remove(table.join(checkpoint_name(3)));
            // Only dat's own table has this.
            let _ = fs::remove_file(table.join("_delta_log/_last_checkpoint"));
        });
    assert_all_pass(&written_by(&tidy, &project));
}

#[test]
fn deleting_or_rewriting_what_a_version_is_read_from_is_wrong() {
    let project = story(LIFE);
    let faults: [(SeededFault, &str); 8] = [
        (|table| remove(file_of(table, 1, "add")), "although no vacuum was asked for"),
        (|table| remove(file_of(table, 3, "remove")), "it deleted the data file"),
        (|table| remove(file_of(table, 2, "cdc")), "it deleted the change file"),
        (|table| remove(commit_path(table, 0)), "which has not expired"),
        (|table| rewrite_in_place(&file_of(table, 1, "add")), "it rewrote the data file"),
        (|table| rewrite_in_place(&file_of(table, 2, "cdc")), "it rewrote the change file"),
        (|table| rewrite_in_place(&commit_path(table, 1)), "it rewrote the commit"),
        (|table| set_modified(&commit_path(table, 1), SystemTime::UNIX_EPOCH), "modification time"),
    ];
    for (fault, part) in faults {
        let written = written_by(&Copier::of(&project).after("delete", fault), &project);
        assert_outcome(&written, "v2_update", "pass", "");
        assert_outcome(&written, "v3_delete", "wrong", part);
    }
}

#[test]
fn a_rewrite_is_seen_in_a_file_that_has_long_been_left_alone() {
    let project = story(LIFE);
    // After the pause the file is known by its metadata, and is no longer hashed at every step.
    let copier = Copier::of(&project)
        .after("update", |_| std::thread::sleep(Duration::from_millis(100)))
        .after("delete", |table| rewrite_in_place(&file_of(table, 1, "add")));
    assert_outcome(&written_by(&copier, &project), "v3_delete", "wrong", "it rewrote the data file");
}

#[test]
fn an_earlier_deletion_vector_must_stay() {
    let project = story(
        "description: Vectors.\nschema: {id: long}\nproperties: {delta.enableDeletionVectors: true}\n\
         commits: [create, append: [1, 2, 3], delete: id = 1, overwrite: [4]]",
    );
    assert_all_pass(&written_by(&Copier::of(&project), &project));
    let faults: [(SeededFault, &str); 2] = [
        (rewrite_in_place, "it rewrote the deletion vector"),
        (|path| remove(path), "it deleted the deletion vector"),
    ];
    for (fault, part) in faults {
        let copier = Copier::of(&project)
            .after("overwrite", move |table| fault(&table.join(&files_ending(table, ".bin")[0])));
        assert_outcome(&written_by(&copier, &project), "v3_overwrite", "wrong", part);
    }
}

#[test]
fn writing_the_table_anew_as_version_0_is_wrong() {
    let project =
        story("description: Two.\nschema: {id: long}\ncommits: [create, append: [1, 2], delete: id = 1]");
    let anew = story("description: One.\nschema: {id: long}\ncommits: [append: [2]]");
    let source = Copier::of(&anew).source;
    let copier = Copier::of(&project).after("delete", move |table| {
        fs::remove_dir_all(table).unwrap();
        for file in files_ending(&source, ".json").into_iter().chain(files_ending(&source, ".parquet")) {
            copy(&source, table, &file);
        }
    });
    assert_outcome(&written_by(&copier, &project), "v2_delete", "wrong", "it rewrote the commit");
}

/// A writer that restores by deleting version 3, where it should add a commit.
fn rewinding(project: &Project) -> Copier {
    let copier = Copier::of(project).pacing(|request| usize::from(request["op"] != "restore"));
    copier.after("restore", |table| {
        remove(commit_path(table, 3));
        let checkpoint = table.join(checkpoint_name(3));
        if checkpoint.exists() {
            remove(checkpoint);
        }
    })
}

#[test]
fn a_restore_that_rewinds_the_log_is_wrong_even_where_the_log_has_expired() {
    let project = story(LIFE);
    assert_outcome(
        &written_by(&rewinding(&project), &project),
        "v4_restore",
        "wrong",
        "it deleted the commit",
    );
    let on_dats_table = rewinding(&project).without("delete");
    assert_outcome(
        &written_by(&on_dats_table, &project),
        "v4_restore",
        "wrong",
        "version 3 can no longer be read",
    );
}

#[test]
fn a_vacuum_takes_just_the_data_that_the_latest_version_does_not_need() {
    // A vacuum takes the old files from dat's own table too, so the commits are copied from one without it.
    let (project, source) = (story(&format!("{LIFE}    then: [vacuum]")), story(LIFE));
    assert_all_pass(&written_by(&Copier::of(&source), &project));
    let greedy = Copier::of(&source).after("vacuum", |table| remove(file_of(table, 4, "add")));
    assert_outcome(&written_by(&greedy, &project), "v4_vacuum", "wrong", "which the latest version needs");
    let cleaning = Copier::of(&source).after("vacuum", clean_log_before_version_3);
    assert_outcome(&written_by(&cleaning, &project), "v4_vacuum", "wrong", "which has not expired");

    let whole = Copier::of(&source).source;
    let idle = Copier::of(&source).after("vacuum", move |table| {
        for file in files_ending(&whole, ".parquet") {
            copy(&whole, table, &file);
        }
    });
    assert_outcome(&written_by(&idle, &project), "v4_vacuum", "advisory", "it deleted none");
}

#[test]
fn only_expired_commits_may_be_cleaned_from_the_log() {
    let spec = LIFE.replace("restore: 2", "append: [[3, Riga]]");
    let project = story(&spec);
    let cleaning = |project| Copier::of(project).after("checkpoint", clean_log_before_version_3);
    assert_outcome(&written_by(&cleaning(&project), &project), "v3_checkpoint", "wrong", "has not expired");

    // The commits of dat's own table are years old.
    let written = written_by(&cleaning(&project).without("delete"), &project);
    assert_outcome(&written, "v3_checkpoint", "pass", "");
    assert_outcome(&written, "v4_append", "pass", "");

    let brief = story(
        &spec.replace("properties: {", "properties: {delta.logRetentionDuration: interval 0 seconds, "),
    );
    assert_all_pass(&written_by(&cleaning(&brief), &brief));

    let forbidden =
        story(&spec.replace("properties: {", "properties: {delta.enableExpiredLogCleanup: false, "));
    let written = written_by(&cleaning(&forbidden).without("delete"), &forbidden);
    assert_outcome(&written, "v3_checkpoint", "wrong", "has not expired");
}

#[test]
fn a_writer_cannot_expire_commits_by_a_retention_of_its_own() {
    let project = story(&LIFE.replace("restore: 2", "append: [[3, Riga]]"));
    let (usual, brief) =
        (r#""configuration":{"#, r#""configuration":{"delta.logRetentionDuration":"interval 0 seconds","#);
    let cleaning = Copier::of(&project)
        .replacing("create", usual, brief)
        .after("checkpoint", clean_log_before_version_3);
    assert_outcome(&written_by(&cleaning, &project), "v3_checkpoint", "wrong", "has not expired");
}

#[test]
fn a_version_that_was_rightly_cleaned_away_is_restored_in_dats_table() {
    let project = story(LIFE);
    let cleaning = Copier::of(&project)
        .without("delete")
        .after("checkpoint", clean_log_before_version_3)
        .after("restore", |table| assert!(commit_path(table, 2).exists()));
    assert_outcome(&written_by(&cleaning, &project), "v4_restore", "pass", "");
}

#[test]
fn a_refusal_or_failure_that_harms_the_table_is_wrong() {
    let project = story(LIFE);
    let no_delete = |request: &serde_json::Value| usize::from(request["op"] != "delete");
    for (failure, harmless, harmful) in [
        (Failure::Refused("no".into()), "unsupported", "wrong"),
        (Failure::Unsupported("no".into()), "unsupported", "wrong"),
        (Failure::Crashed("no".into()), "crash", "crash"),
    ] {
        let failing = Copier::of(&project).pacing(no_delete).failing("delete", failure.clone());
        assert_outcome(&written_by(&failing, &project), "v3_delete", harmless, "no");
        let destructive = Copier::of(&project)
            .pacing(no_delete)
            .after("delete", |table| remove(file_of(table, 2, "add")))
            .failing("delete", failure);
        assert_outcome(&written_by(&destructive, &project), "v3_delete", harmful, "it deleted the data file");
    }
    let committing = Copier::of(&project).failing("delete", Failure::Unsupported("no".into()));
    assert_outcome(
        &written_by(&committing, &project),
        "v3_delete",
        "wrong",
        "did not leave the table as it was",
    );
    let half_a_checkpoint = Copier::of(&project)
        .after("checkpoint", |table| fs::write(table.join(checkpoint_name(3)), "PAR1").unwrap())
        .failing("checkpoint", Failure::Unsupported("no".into()));
    assert_outcome(
        &written_by(&half_a_checkpoint, &project),
        "v3_checkpoint",
        "wrong",
        "fails `dat validate`",
    );
}

#[test]
fn a_required_refusal_passes_only_if_it_does_no_harm() {
    let project = story(
        "description: One.\nschema: {id: long not null}\ncommits: [create, overwrite: [1], overwrite: [2]]",
    );
    let destructive = Copier::of(&project).after("append", |table| remove(file_of(table, 1, "add")));
    assert_outcome(&written_by(&destructive, &project), "v2_refuses_1", "wrong", "it deleted the data file");
}

#[test]
fn an_error_after_a_right_commit_stays_an_error() {
    let project = story("description: One.\nschema: {id: long}\ncommits: [create, append: [1]]");
    let late = Copier::of(&project).failing("append", Failure::Refused("the hook failed".into()));
    assert_outcome(&written_by(&late, &project), "v1_append", "error", "the hook failed");
}
