//! In a long history `dat validate` is put off, which must not change any result.

use std::fs;
use std::path::Path;

use delta_dat::testing::Failure;

use super::copier::{Copier, commit_path, file_of, latest_version};
use super::{Project, assert_all_pass, assert_outcome, story, written_by};

fn appends(row: &str) -> Project {
    story(&format!(
        "description: Many commits.\nschema: {{id: long}}\n\
         commits: [create, {{repeat: {{times: 50, commits: [{{append: [\"{row}\"]}}]}}}}, delete: id < 0, append: [0]]"
    ))
}

/// Gives one commit statistics that only `dat validate` finds wrong.
fn miscount(table: &Path, version: u64) {
    if latest_version(table) == version {
        let commit = fs::read_to_string(commit_path(table, version)).unwrap();
        fs::write(commit_path(table, version), commit.replace(r#"numRecords\":1"#, r#"numRecords\":2"#))
            .unwrap();
    }
}

#[test]
fn a_right_writer_passes_every_step() {
    let project = appends("{{ n }}");
    assert_all_pass(&written_by(&Copier::of(&project), &project));
}

#[test]
fn an_invalid_commit_fails_its_own_step_and_no_other() {
    let project = appends("{{ n }}");
    for version in [43, 46, 50] {
        let copier = Copier::of(&project).after("append", move |table| miscount(table, version));
        let mut written = written_by(&copier, &project);
        let check = format!("v{version}_append");
        assert_outcome(&written, &check, "wrong", "fails `dat validate`");
        written.retain(|name, _| !name.starts_with(&check));
        assert_eq!(
            written.len(),
            52 + 31,
            "the other steps, of which the last 32 are asked on dat's table too"
        );
        assert_all_pass(&written);
    }
}

#[test]
fn an_invalid_commit_is_found_before_its_table_is_left() {
    let project = appends("{{ n }}");
    let copier = Copier::of(&project).after("append", |table| miscount(table, 50));
    assert_outcome(
        &written_by(&copier.without("delete"), &project),
        "v50_append",
        "wrong",
        "fails `dat validate`",
    );
    let refusing = Copier::of(&project)
        .after("append", |table| miscount(table, 50))
        .failing("delete", Failure::Refused("no".into()));
    assert_outcome(&written_by(&refusing, &project), "v50_append", "wrong", "fails `dat validate`");
}

#[test]
fn a_wrong_row_or_a_deleted_file_fails_at_once() {
    let project = appends("{{ n }}");
    let slipping = appends("{{ 0 if n == 46 else n }}");
    let mut written = written_by(&Copier::of(&slipping), &project);
    written.retain(|check, _| !check.ends_with(".on_dat"));
    let wrong: Vec<_> = written.values().filter(|explained| explained.starts_with("wrong")).collect();
    assert!(wrong.len() == 1 && wrong[0].contains("- 46"), "{wrong:#?}");

    let deleting = Copier::of(&project).after("append", |table| {
        if latest_version(table) == 47 {
            fs::remove_file(file_of(table, 1, "add")).unwrap();
        }
    });
    assert_outcome(&written_by(&deleting, &project), "v47_append", "wrong", "it deleted the data file");
}
