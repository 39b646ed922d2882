//! The standard suite travels inside the program.

use std::path::Path;

use delta_dat::BuildOptions;

use crate::support::{Project, REPOSITORY, Ran, tree};

const ONE: &str = "{schema: {id: int}, commits: [{append: [1]}]}";

#[test]
fn the_standard_specs_are_those_of_the_checkout() {
    let (project, only) = (Project::empty(), ["--only", "reference_table_*", "--only", "dv_*"]);
    project.dat(&[&["build", "--standard"], &only[..]].concat()).exits(0);
    assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 1, "only out/ is written");

    let mut from_files = project.command(&["build", "specs/"]);
    Ran::of(from_files.args(only).arg("--out").arg(project.path("files")).current_dir(REPOSITORY)).exits(0);
    let from_sources = BuildOptions::standard(project.path("sources")).unwrap();
    delta_dat::build(&BuildOptions { only: vec![only[1].into(), only[3].into()], ..from_sources }).unwrap();
    assert_eq!(project.read("out/manifest.json"), project.read("files/manifest.json"));
    assert_eq!(project.read("out/manifest.json"), project.read("sources/manifest.json"));
}

#[test]
fn test_builds_the_standard_suite_in_an_empty_folder() {
    let project = Project::empty();
    let test = ["test", "--only", "reference_table_1"];
    project.dat(&test).exits(0).says("building the standard one").says("on 1 table");
    assert!(!project.dat(&test).exits(0).stdout.contains("building"));

    let manifest = project.json("out/manifest.json");
    let specs = manifest["tables"].as_object().unwrap().values().map(|entry| entry["spec"].as_str().unwrap());
    let built: std::collections::BTreeSet<_> = specs.map(Path::new).collect();
    let standard = BuildOptions::standard("unused").unwrap().texts;
    assert_eq!(built, standard.iter().map(|(path, _)| path.as_path()).collect());
}

#[test]
fn test_builds_nothing_beside_own_specs_or_in_a_named_folder() {
    let project = Project::with_specs(&[("t", ONE)]);
    project.dat(&["test"]).exits(2).says("dat build specs/");
    assert!(!project.path("out").exists());

    let project = Project::empty();
    project.dat(&["test", "typo"]).exits(2).says("not a built suite");
    project.dat(&["build"]).exits(2).says("--standard");
    project.dat(&["build", "--standard", "specs"]).exits(2);
    assert!(tree(&project.path("")).is_empty());
}

#[test]
fn a_standard_build_and_an_own_build_remove_only_their_own_tables() {
    let project = Project::with_specs(&[("reference_table_mine", ONE), ("old/reference_table_kept", ONE)]);
    let older = vec![("specs/old/reference_table_old.yaml".into(), ONE.into())];
    delta_dat::build(&BuildOptions { texts: older, ..BuildOptions::standard(project.path("out")).unwrap() })
        .unwrap();
    assert!(!project.dat(&["build"]).exits(0).stdout.contains("removed"));

    std::fs::remove_dir_all(project.path("specs/old")).unwrap();
    project.dat(&["build", "--standard", "--only", "reference_table_*"]).exits(0).says("1 removed");
    let tables = project.path("out/tables/generated");
    assert!(tables.join("reference_table_kept").exists() && !tables.join("reference_table_old").exists());

    project.dat(&["build"]).exits(0).says("1 removed");
    assert!(!tables.join("reference_table_kept").exists());
    assert!(tables.join("reference_table_mine").exists() && tables.join("reference_table_1").exists());
}

#[test]
fn a_standard_table_never_replaces_an_own_one() {
    let project = Project::with_specs(&[("classic/nested_types", ONE)]);
    project.dat(&["build"]).exits(0);
    let own = tree(&project.path("out/tables/generated/nested_types"));
    let standard = ["build", "--standard", "--only", "nested_types"];
    project.dat(&standard).exits(2).says("`nested_types` in out is your own");
    std::fs::remove_dir_all(project.path("specs")).unwrap();
    project.dat(&standard).exits(2).says("is your own");

    std::fs::remove_dir_all(project.path("out/.dat-build")).unwrap();
    std::fs::remove_file(project.path("out/manifest.json")).unwrap();
    project
        .dat(&["write-generated-reference-tables", "--table-names", "nested_types"])
        .exits(2)
        .says("is your own");
    std::fs::remove_file(project.path("out/manifest.json")).unwrap();
    project.dat(&["test", "--only", "nested_types"]).exits(2).says("is your own");
    assert!(tree(&project.path("out/tables/generated/nested_types")) == own);
}

#[test]
fn an_own_table_replaces_a_standard_one_only_if_it_is_the_same() {
    let project = Project::empty();
    let standard = ["build", "--standard", "--only", "nested_types"];
    project.dat(&standard).exits(0);
    let before = tree(&project.path("out/tables"));
    project.write("specs/classic/nested_types.yaml", ONE);
    project.dat(&["build"]).exits(2).says("`nested_types` in out is the standard suite's");
    assert!(tree(&project.path("out/tables")) == before);

    let same = std::fs::read(format!("{REPOSITORY}/specs/classic/nested_types.yaml")).unwrap();
    project.write("specs/classic/nested_types.yaml", same);
    project.dat(&["build"]).exits(0);
    project.dat(&standard).exits(0);
    project.write("specs/classic/nested_types.yaml", ONE);
    project.dat(&["build"]).exits(0);
}

#[test]
fn the_original_command_needs_no_specs() {
    let project = Project::empty();
    project.dat(&["write-generated-reference-tables", "--table-names", "reference_table_1"]).exits(0);
    assert!(project.path("out/tables/generated/reference_table_1/delta/_delta_log").is_dir());
}
