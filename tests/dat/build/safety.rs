//! A build loses nothing: it touches only what it made, and a table appears whole or not at all.

mod whole;

use std::fs;
use std::io::{BufRead, BufReader};
#[cfg(unix)]
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Stdio;

use super::{BROKEN, OTHER, SMALL};
use crate::support::{Project, tree};

const LARGE: &str =
    "schema: {id: long}\ncommits:\n  - append: {generate: {count: 3000000, columns: {id: i}}}\n";

#[test]
fn a_file_that_dat_did_not_make_is_named_and_kept() {
    for foreign in [
        "out/manifest.json",
        "out/schemas/spec.schema.json",
        "out/tables/generated/t/notes.txt",
        "out/tables/generated/t",
        "out/tables",
    ] {
        let project = Project::with_specs(&[("t", SMALL)]);
        project.write(foreign, r#"{"mine": true}"#);
        project.dat(&["build"]).exits(2).says(&format!("{foreign} was not made by dat"));
        assert_eq!(project.read(foreign), r#"{"mine": true}"#);
    }
}

#[test]
fn a_file_added_to_a_built_table_stops_its_replacement_and_its_removal() {
    let project = Project::built(SMALL);
    project.write("out/tables/generated/t/delta/_delta_log/00000000000000000001.json", "mine");
    let before = tree(&project.path("out"));
    project.write("specs/t.yaml", OTHER);
    project.dat(&["build"]).exits(2).says("00000000000000000001.json was not made by dat");
    fs::remove_file(project.path("specs/t.yaml")).unwrap();
    project.dat(&["build"]).exits(2).says("00000000000000000001.json was not made by dat");
    assert_eq!(tree(&project.path("out")), before);
}

#[cfg(unix)]
#[test]
fn no_link_under_the_output_folder_is_followed() {
    for link in [
        "tables",
        "tables/generated",
        "tables/generated/t",
        "schemas",
        "manifest.json",
        ".dat-build",
        ".dat-build/work",
    ] {
        let project = Project::with_specs(&[("t", SMALL)]);
        project.write("elsewhere/keep.txt", "mine");
        let link = project.path("out").join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        symlink(project.path("elsewhere"), &link).unwrap();
        project.dat(&["build"]).exits(2).says("symbolic link");
        assert_eq!(tree(&project.path("elsewhere")).len(), 1, "{link:?}");
        assert!(link.is_symlink());
    }
}

#[test]
fn no_name_or_value_leads_out_of_the_table() {
    let long = "x".repeat(400);
    let values = format!(
        "schema: {{'../..': string, _p: string, id: int}}\npartition_by: ['../..', _p]\ncommits:\n  - append: [['../../../x', '..', 1], ['/tmp', \"a\\0b\", 2], [{long}, '.', 3]]\n"
    );
    let project = Project::built(&values);
    project.dat(&["validate", "--mode", "strict", "out/tables/generated/t/delta"]).exits(0);
    let data: Vec<_> =
        tree(&project.path("")).into_keys().filter(|path| path.to_string_lossy().contains("c000")).collect();
    assert_eq!(data.len(), 3);
    assert!(
        data.iter().all(|path| path.starts_with("out/tables/generated/t/delta") && path.iter().count() == 8),
        "{data:?}"
    );

    for escape in [
        "name: ../up",
        "matrix: {m: [../up]}",
        "reads: [{name: ../up}]",
        "write: {file_prefix: ../up}",
        "write: {vector_prefix: ..}",
        "tamper: [{replace: ../up, text: x}]",
        "tamper: [{replace: /up, text: x}]",
        "tamper: [{copy: {commit: 0}, to: a/../../up}]",
        "tamper: [{replace: _delta_log, text: x}]",
    ] {
        let project = Project::with_specs(&[("t", &format!("{SMALL}{escape}\n"))]);
        project.dat(&["build"]).exits(1);
        assert!(!project.path("out/tables").exists(), "{escape}");
    }
}

#[test]
fn only_tables_whose_specs_are_gone_from_a_built_folder_are_removed() {
    let project = Project::with_specs(&[
        ("a/gone", SMALL),
        ("a/broken", SMALL),
        ("a/moved", SMALL),
        ("a/renamed", SMALL),
        ("b/elsewhere", SMALL),
    ]);
    project.dat(&["build"]).exits(0);
    project.write("out/tables/generated/mine/notes.txt", "mine");
    for spec in ["a/gone", "a/moved", "b/elsewhere"] {
        fs::remove_file(project.path(&format!("specs/{spec}.yaml"))).unwrap();
    }
    project.write("specs/a/broken.yaml", "schema: [");
    project.write("specs/a/deeper/moved.yaml", "schema: [");
    project.write("specs/a/renamed.yaml", format!("name: anew\n{SMALL}"));
    project.dat(&["build", "specs/a"]).exits(1).says("2 removed");

    let listed: Vec<String> =
        project.json("out/manifest.json")["tables"].as_object().unwrap().keys().cloned().collect();
    assert_eq!(listed, ["anew", "broken", "elsewhere", "moved"]);
    let mut folders: Vec<_> = fs::read_dir(project.path("out/tables/generated"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    folders.sort();
    assert_eq!(folders, ["anew", "broken", "elsewhere", "mine", "moved"]);
}

#[test]
fn a_partial_build_keeps_the_other_tables() {
    let project = Project::with_specs(&[("a", SMALL), ("b", SMALL), ("c", SMALL)]);
    project.dat(&["build"]).exits(0);
    let before = project.json("out/manifest.json");
    project.write("specs/a.yaml", OTHER);
    project.write("specs/b.yaml", OTHER);
    fs::remove_file(project.path("specs/c.yaml")).unwrap();
    project.write("specs/unselected.yaml", "schema: [");
    project.dat(&["build", "--only", "a"]).exits(0).says("Built 1 table ");
    project.dat(&["build", "specs/a.yaml"]).exits(0);
    let after = project.json("out/manifest.json");
    assert_ne!(after["tables"]["a"], before["tables"]["a"]);
    assert_eq!(
        (&after["tables"]["b"], &after["tables"]["c"]),
        (&before["tables"]["b"], &before["tables"]["c"])
    );
    assert!(project.path("out/tables/generated/c/delta").is_dir());
}

#[test]
fn another_folder_cannot_take_the_name_of_a_table_that_still_has_its_spec() {
    let project = Project::built(SMALL);
    project.write("more/t.yaml", OTHER);
    project
        .dat(&["build", "more"])
        .exits(1)
        .says("two tables have the name `t`; the other is in specs/t.yaml");
    assert_eq!(project.rows("read_latest"), ["[1]", "[2]"]);
}

#[test]
fn a_broken_spec_keeps_its_earlier_table_and_sound_ones_still_build() {
    let project = Project::built(SMALL);
    let before = tree(&project.path("out/tables/generated/t"));
    project.write("specs/t.yaml", BROKEN);
    project.write("specs/sound.yaml", OTHER);
    project.dat(&["build"]).exits(1);
    assert_eq!(tree(&project.path("out/tables/generated/t")), before);
    assert_eq!(project.json("out/manifest.json")["tables"].as_object().unwrap().len(), 2);
}

#[test]
fn a_table_that_becomes_invalid_leaves_its_old_folder() {
    let project = Project::built(SMALL);
    project.write(
        "specs/t.yaml",
        format!("{SMALL}tamper: [{{remove: {{data: 0}}}}]\ninvalid: FAILED_READ_FILE\n"),
    );
    project.dat(&["build"]).exits(0);
    assert!(
        project.path("out/tables/invalid/t/delta").is_dir()
            && !project.path("out/tables/generated/t").exists()
    );
}

#[cfg(unix)]
#[test]
fn a_failed_write_exits_2_and_leaves_the_earlier_table() {
    let project = Project::built(SMALL);
    let before = tree(&project.path("out"));
    project.write("specs/t.yaml", LARGE);
    // A limit on the size of files fails a write midway, as a full disk does.
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 200; exec \"$0\" build", env!("CARGO_BIN_EXE_dat")])
        .current_dir(project.path(""));
    crate::support::Ran::of(&mut limited).exits(2).says("cannot write");
    assert_eq!(tree(&project.path("out")), before);
}

/// Whether a running build has started on a table in its work folder, which may not exist yet.
fn has_begun_a_table(work: &Path) -> bool {
    let Ok(entries) = fs::read_dir(work) else { return false };
    entries.flatten().any(|entry| entry.path().join("0/delta").exists())
}

#[test]
fn a_killed_build_leaves_the_earlier_table_and_no_lock() {
    let project = Project::built(SMALL);
    let before = tree(&project.path("out/tables"));
    project.write("specs/t.yaml", LARGE.replace("3000000", "900000000"));
    let mut build = project.command(&["build"]).spawn().unwrap();
    let work = project.path("out/.dat-build/work");
    while !has_begun_a_table(&work) {
        assert!(build.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    build.kill().unwrap();
    build.wait().unwrap();
    assert_eq!(tree(&project.path("out/tables")), before);
    // The half-built table goes soon after the process; the test hangs if it never does.
    while fs::read_dir(&work).unwrap().next().is_some() {
        std::thread::yield_now();
    }

    project.write("specs/t.yaml", OTHER);
    project.dat(&["build"]).exits(0);
    assert_eq!(project.rows("read_latest"), ["[3]"]);
    assert!(!project.path("out/.dat-build/work").exists());
}

#[test]
fn a_second_build_waits_for_the_first() {
    let project = Project::with_specs(&[("t", SMALL)]);
    fs::create_dir(project.path("out")).unwrap();
    let first = fs::File::open(project.path("out")).unwrap();
    first.lock().unwrap();
    let mut second =
        project.command(&["build"]).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = String::new();
    BufReader::new(second.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
    assert_eq!(said, "waiting for another build of out\n");
    assert!(tree(&project.path("out")).is_empty());
    first.unlock().unwrap();
    assert!(second.wait().unwrap().success());
}

#[test]
fn a_named_spec_that_is_renamed_and_broken_at_once_keeps_its_table() {
    let project = Project::built(&format!("name: custom\n{SMALL}"));
    fs::remove_file(project.path("specs/t.yaml")).unwrap();
    project.write("specs/u.yaml", format!("name: custom\n{SMALL}["));
    project.dat(&["build"]).exits(1);
    assert!(project.path("out/tables/generated/custom/delta").is_dir());
}

#[cfg(unix)]
#[test]
fn a_dead_link_among_the_specs_matters_only_if_it_stands_for_one() {
    let project = Project::with_specs(&[("t", SMALL)]);
    symlink("nowhere", project.path("specs/.#t.yaml")).unwrap();
    project.dat(&["build"]).exits(0);
    symlink("nowhere", project.path("specs/u.yaml")).unwrap();
    project.dat(&["build"]).exits(2).says("cannot read specs/u.yaml");
}

#[test]
fn output_never_lands_on_the_input() {
    let project = Project::built(SMALL);
    project.dat(&["build", "specs", "--out", "specs"]).exits(2).says("cannot be both");
    project.dat(&["pack", "--layout", "full", "--output", "out/manifest.json"]).exits(2);
    let in_table = "out/tables/generated/t/delta/a.tar.gz";
    project.dat(&["pack", "--layout", "full", "--output", in_table]).exits(2).says("will not write");
    project.dat(&["build", "--check"]).exits(0);
}
