//! A spec reads only inside the folders that dat was given or is run in.

use std::fs;
use std::os::unix::fs::symlink;

use super::SMALL;
use crate::support::{Project, Ran};

const SECRET: &str = "top_secret";

/// A checkout in `repo`, with a Parquet file and a file of settings beside it, and both again hidden in it.
fn project() -> Project {
    let project = Project::built(&format!("schema: {{{SECRET}: string}}\ncommits: [append: [{SECRET}]]"));
    let rows = fs::read(project.path("out/tables/generated/t/parquet/table_content.parquet")).unwrap();
    for folder in ["home", "repo/.git"] {
        project.write(&format!("{folder}/rows.parquet"), &rows);
        project.write(&format!("{folder}/{SECRET}.yaml"), format!("token: {SECRET}"));
    }
    project.write("repo/data/rows.parquet", &rows);
    project.write("repo/token.txt", format!("token: {SECRET}"));
    project.write("repo/old/other.yaml", SMALL);
    project.write("repo/specs/other.yaml", SMALL);
    project
}

fn dat_in(project: &Project, folder: &str, arguments: &[&str]) -> Ran {
    Ran::of(project.command(arguments).current_dir(project.path(folder)))
}

#[track_caller]
fn assert_every_command_refuses(project: &Project, reason: &str) {
    for command in ["build", "show specs", "list", "coverage", "validate specs", "diff old specs"] {
        let arguments: Vec<&str> = command.split(' ').collect();
        let output = project.command(&arguments).current_dir(project.path("repo")).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!output.status.success() && text.contains(reason), "{command}: {text}");
        assert!(!text.contains(SECRET), "{command}: {text}");
    }
}

#[test]
fn from_reads_no_file_that_is_outside_or_hidden() {
    let project = project();
    symlink("../../home/rows.parquet", project.path("repo/specs/link.parquet")).unwrap();
    let absolute = project.path("home/rows.parquet");
    for (path, reason) in [
        ("../../home/rows.parquet", "outside the folders"),
        ("../../home/missing.parquet", "outside the folders"),
        (absolute.to_str().unwrap(), "outside the folders"),
        ("link.parquet", "outside the folders"),
        ("../.git/rows.parquet", "hidden"),
    ] {
        let append = format!("append: {{from: '{path}'}}");
        project.write("repo/specs/t.yaml", format!("schema: {{id: int}}\ncommits: [{append}]"));
        assert_every_command_refuses(&project, reason);
        project.write(
            "repo/specs/t.yaml",
            format!("schema: {{id: int}}\ncommits: [{{create: , refuses: [{append}]}}]"),
        );
        dat_in(&project, "repo", &["build"]).exits(1).says(reason);
        let error = delta_dat::testing::TestTable::from_file(project.path("repo/specs/t.yaml"))
            .unwrap_err()
            .to_string();
        assert!(error.contains("cannot use") && !error.contains(SECRET), "{error}");
    }
}

#[test]
fn a_link_brings_in_no_spec_that_is_outside_or_hidden() {
    for (link, target, reason) in [
        ("t.yaml", format!("../../home/{SECRET}.yaml"), "outside the folders"),
        ("folder", "../../home".to_owned(), "outside the folders"),
        ("t.yaml", format!("../.git/{SECRET}.yaml"), "hidden"),
        ("folder", "../.git".to_owned(), "hidden"),
        ("t.yaml", "../token.txt".to_owned(), "not named as a spec"),
    ] {
        let project = project();
        symlink(target, project.path(&format!("repo/specs/{link}"))).unwrap();
        assert_every_command_refuses(&project, reason);
    }
}

#[test]
fn a_link_that_stands_for_the_specs_is_not_a_folder_that_was_given() {
    let project = project();
    std::fs::remove_dir_all(project.path("repo/specs")).unwrap();
    symlink("../home", project.path("repo/specs")).unwrap();
    assert_every_command_refuses(&project, "name the folder by its real path");
}

#[test]
fn what_was_given_and_the_working_folder_can_be_read() {
    let project = project();
    project.write(
        "repo/specs/t.yaml",
        format!("schema: {{{SECRET}: string}}\ncommits: [append: {{from: ../data/rows.parquet}}]"),
    );
    project.write("repo/shared/linked.yaml", SMALL);
    symlink("../shared", project.path("repo/specs/more")).unwrap();
    dat_in(&project, "repo", &["validate", "specs"]).exits(0);
    dat_in(
        &project,
        "home",
        &["validate", "--in-type", "spec", "../repo/specs", "../repo/data", "../repo/shared"],
    )
    .exits(0);
    dat_in(&project, "home", &["validate", "../repo/specs/t.yaml"]).exits(1).says("outside the folders");

    project.write("home/mine.yaml", SMALL);
    symlink("../home/mine.yaml", project.path("repo/named.yaml")).unwrap();
    dat_in(&project, "repo", &["validate", "named.yaml"]).exits(0);
}
