//! `dat show`, `dat list` and `dat coverage` by name, and on the standard suite.

use serde_json::Value as Json;

use crate::support::{Project, REPOSITORY, Ran, tree};

const MATRIX: &str = "covers: [dv.apply]
matrix: {storage: [file, inline]}
schema: {id: long}
properties: {delta.enableDeletionVectors: true}
write: {vector_storage: '{{ storage }}'}
commits: [{append: [1, 2]}, {delete: id = 1}]
";
const PLAIN: &str = "covers: [log.name]\nschema: {mine: long}\ncommits: [{append: [1]}]\n";
const STANDARD: &str = "Using the standard suite";

fn listed(project: &Project, arguments: &[&str]) -> String {
    let ran = project.dat(&[&["list", "--format", "json"], arguments].concat()).exits(0);
    let tables: Vec<Json> = serde_json::from_str(&ran.stdout).unwrap();
    let names: Vec<&str> = tables.iter().map(|table| table["name"].as_str().unwrap()).collect();
    names.join(" ")
}

#[test]
fn an_empty_folder_answers_as_the_checkout_does_and_stays_empty() {
    let project = Project::empty();
    for arguments in [
        &["coverage", "--format", "json"][..],
        &["list", "--only", "reference_table_*"],
        &["show", "specs/classic/cdf.yaml"],
        &["show", "all_features_at_once_name"],
    ] {
        let in_checkout = Ran::of(project.command(arguments).current_dir(REPOSITORY)).exits(0);
        assert!(!in_checkout.stderr.contains(STANDARD) && !in_checkout.stdout.is_empty());
        assert_eq!(project.dat(arguments).exits(0).says(STANDARD).stdout, in_checkout.stdout);
    }
    assert!(tree(&project.path("")).is_empty());
}

#[test]
fn a_name_is_that_of_a_table_or_else_of_a_spec() {
    let project = Project::with_specs(&[("some/v", MATRIX), ("p", PLAIN), ("broken", "schema: [")]);
    assert_eq!(listed(&project, &["v_inline", "p"]), "p v_inline");
    assert_eq!(listed(&project, &["v"]), "v_file v_inline");
    assert_eq!(listed(&project, &["v_*", "--only", "*file"]), "v_file");
    project.dat(&["list", "v_inline", "--only", "v_file"]).exits(2).says("none of the tables");
    project.dat(&["show", "broken"]).exits(1).says("specs/broken.yaml");

    let shown = project.dat(&["show", "v_inline"]).exits(0).stdout;
    assert!(shown.starts_with("v_inline") && !shown.contains("v_file"), "{shown}");
    project.dat(&["show", "v"]).exits(0).says("Only the first is told");
    assert_eq!(project.dat(&["show", "v_*"]).exits(0).stdout.matches("Version 1").count(), 2);

    let covered = project.dat(&["coverage", "v_inline"]).exits(0).says("dv.apply");
    assert!(!covered.stdout.contains("log.name"));
    let coverage = project.dat(&["coverage", "v_inline", "--format", "json"]).exits(0).stdout;
    assert_eq!(coverage.matches("\"tables\": 1").count(), 1);
}

#[test]
fn own_tables_come_before_standard_ones() {
    let project = Project::with_specs(&[("cdf", PLAIN)]);
    assert_eq!(listed(&project, &[]), "cdf");
    assert!(!project.dat(&["show", "cdf"]).exits(0).says("mine").stderr.contains(STANDARD));
    project.dat(&["list", "cdf", "--standard"]).exits(0).says("specs/classic/cdf.yaml");
    project.dat(&["list", "nested_types"]).exits(0).says(STANDARD).says("specs/classic/nested_types.yaml");
    project.dat(&["list", "cdf", "nested_types"]).exits(2).says("no table or spec in specs/");
    project.dat(&["list", "specs/classic/cdf.yaml"]).exits(2).says("is no file or folder");
}

#[test]
fn an_unknown_name_is_an_error_with_a_suggestion() {
    let project = Project::empty();
    project.dat(&["show", "nested_typs"]).exits(2).says("did you mean `nested_types`?");
    project.dat(&["show", "nested_types/read_latest"]).exits(2).says("did you mean `nested_types`?");
    project.dat(&["show"]).exits(2).says("name a table");
    project.dat(&["coverage", "specs/", "--check"]).exits(2).says("is no file or folder");
}
