//! A suite that is older than its specs is neither tested nor packed.

use std::fs;

use delta_dat::BuildOptions;

use crate::build::{BROKEN, OTHER, SMALL};
use crate::support::{Project, Ran};

fn built() -> Project {
    let project = Project::with_specs(&[("t", SMALL), ("more/u", SMALL)]);
    project.dat(&["build"]).exits(0);
    project
}

fn pack(project: &Project) -> Ran {
    project.dat(&["pack", "--layout", "full", "--output", "a.tar.gz"])
}

/// Both commands refuse the suite, and the command that they name puts it right.
#[track_caller]
fn assert_stale(project: &Project, cause: &str, command: &str) {
    let remedy = format!("Run `dat {command}`");
    project.dat(&["test"]).exits(2).says(cause).says(&remedy);
    pack(project).exits(2).says(cause).says(&remedy);
    let words = shlex::split(command).unwrap();
    project.dat(&words.iter().map(String::as_str).collect::<Vec<_>>()).exits(0);
    project.dat(&["test"]).exits(0);
    pack(project).exits(0);
}

#[test]
fn a_spec_that_was_changed_added_or_removed_is_noticed() {
    let project = built();
    let spec = project.path("specs/t.yaml");
    let modified = spec.metadata().unwrap().modified().unwrap();
    project.write("specs/t.yaml", SMALL.replace('2', "3"));
    fs::File::open(&spec).unwrap().set_modified(modified).unwrap();
    assert_stale(&project, "`t` is not what specs/t.yaml builds now", "build specs");

    project.write("specs/new/v.yaml", SMALL);
    assert_stale(&project, "`v` of specs/new/v.yaml has not been built", "build specs");

    fs::remove_dir_all(project.path("specs/more")).unwrap();
    assert_stale(&project, "the spec of `u`, specs/more/u.yaml, is gone", "build specs");
}

#[test]
fn a_broken_spec_is_not_taken_for_its_earlier_table() {
    for (name, text) in [("t", BROKEN), ("t", "schema: ["), ("v", BROKEN), ("v", "schema: [")] {
        let project = built();
        project.write(&format!("specs/{name}.yaml"), text);
        project.dat(&["build"]).exits(1);
        project.dat(&["test"]).exits(2).says(&format!("specs/{name}.yaml"));
        project.dat(&["test", "--only", "u"]).exits(0);
    }
}

#[test]
fn a_changed_input_file_is_noticed() {
    let rows = "out/tables/generated/t/parquet/table_content.parquet";
    let project =
        Project::with_specs(&[("t", "schema: {id: long}\ncommits:\n  - append: {from: ../rows.parquet}\n")]);
    fs::copy(Project::built(SMALL).path(rows), project.path("rows.parquet")).unwrap();
    project.dat(&["build"]).exits(0);
    Project::empty().dat(&["test", project.path("out").to_str().unwrap()]).exits(0);
    fs::copy(Project::built(OTHER).path(rows), project.path("rows.parquet")).unwrap();
    assert_stale(&project, "`t` is not what", "build specs");
}

#[test]
fn only_a_change_to_a_table_counts_with_or_without_notes() {
    let project = built();
    project.write("specs/t.yaml", format!("# a comment\r\n{SMALL}"));
    pack(&project).exits(0);
    fs::remove_dir_all(project.path("out/.dat-build")).unwrap();
    pack(&project).exits(0);
    project.write("specs/t.yaml", OTHER);
    assert_stale(&project, "`t` is not what", "build specs");
}

#[test]
fn a_partial_build_stays_usable_and_partial() {
    let project = Project::with_specs(&[("a1", SMALL), ("b1", SMALL)]);
    project.dat(&["build", "--only", "a*"]).exits(0);
    project.write("specs/b2.yaml", SMALL);
    pack(&project).exits(0);
    project.write("specs/a2.yaml", SMALL);
    assert_stale(&project, "`a2`", "build specs --only 'a*'");

    let project = Project::with_specs(&[("a", SMALL), ("b", SMALL)]);
    project.dat(&["build", "specs/a.yaml"]).exits(0);
    pack(&project).exits(0);
    fs::rename(project.path("specs/a.yaml"), project.path("specs/c.yaml")).unwrap();
    assert_stale(&project, "is gone", "build specs");
}

#[test]
fn a_suite_far_from_its_specs_stays_usable() {
    let (project, elsewhere) = (built(), Project::empty());
    fs::rename(project.path("out"), elsewhere.path("out")).unwrap();
    project.write("specs/t.yaml", OTHER);
    pack(&elsewhere).exits(0);
    elsewhere.write("specs/unrelated.yaml", OTHER);
    pack(&elsewhere).exits(0);

    let project = built();
    fs::remove_dir_all(project.path("specs")).unwrap();
    pack(&project).exits(0);

    let texts = vec![(project.path("ids.yaml"), SMALL.to_owned())];
    delta_dat::build(&BuildOptions::of_texts(texts, project.path("out"))).unwrap();
    pack(&project).exits(0).says("Packed 3 tables");
}

#[test]
fn a_suite_in_another_folder_is_held_to_its_specs_until_it_is_moved() {
    let (project, other, third) = (Project::with_specs(&[("t", SMALL)]), Project::empty(), Project::empty());
    project.dat(&["build", "--out", other.path("out").to_str().unwrap()]).exits(0);
    project.write("specs/t.yaml", OTHER);
    pack(&other).exits(2).says("`t` is not what");
    fs::rename(other.path("out"), third.path("out")).unwrap();
    pack(&third).exits(0);
}

#[test]
fn the_standard_suite_of_another_dat_is_noticed() {
    let project = Project::empty();
    let mut older = BuildOptions::standard(project.path("out")).unwrap();
    older.only = vec!["reference_table_*".into()];
    older.texts = vec![
        ("specs/classic/reference_table_1.yaml".into(), SMALL.into()),
        ("specs/classic/reference_table_old.yaml".into(), SMALL.into()),
    ];
    delta_dat::build(&older).unwrap().into_result().unwrap();
    pack(&project).exits(2).says("no longer has `reference_table_old`").says("also has `reference_table_2`");
    assert_stale(&project, "has another `reference_table_1`", "build --standard --only 'reference_table_*'");
}
