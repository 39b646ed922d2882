//! `dat validate` on a folder or a prefix that has tables under it.

use std::fs;

use delta_dat::internals::StoreMethod;
use serde_json::Value as Json;

use super::served::{ServedFolder, URL};
use super::{built, files_under};
use crate::support::Project;

const TABLES: [&str; 4] = ["__managed/x", "sales.db/a b%20#c", "sales.db/lost", "sound"];

/// The folder `lake`, with the [`TABLES`], of which `lost` lacks its data, and with much that is no table.
fn lake() -> Project {
    let table = built("{schema: {id: long, p: int}, partition_by: [p], commits: [append: [[1, 1]]]}");
    let project = Project::empty();
    for name in TABLES.iter().chain(&[".Trash/old", "sound/p=2/inner"]) {
        for file in files_under(&table.root) {
            let path = file.strip_prefix(&table.root).unwrap().to_str().unwrap();
            if !(name.ends_with("lost") && path.ends_with(".parquet")) {
                project.write(&format!("lake/{name}/{path}"), fs::read(&file).unwrap());
            }
        }
    }
    project.write("lake/raw/events.json", "{}");
    project.write("lake/sound/notes.yaml", "not: a spec");
    project
}

fn inputs(report: &Json, key: &str) -> Vec<String> {
    report[key].as_array().unwrap().iter().map(|item| item["input"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_table_is_validated_and_a_summary_ends_the_run() {
    let project = lake();
    let ran = project.dat(&["validate", "lake"]).exits(1).says("error[7101]");
    assert!(
        ran.stderr.ends_with("\ninvalid: lake/sales.db/lost\n4 tables: 3 valid, 1 invalid\n"),
        "{}",
        ran.stderr
    );
    let json = project.dat(&["validate", "lake", "--format", "json"]).exits(1).stdout;
    assert_eq!(
        inputs(&serde_json::from_str(&json).unwrap(), "reports"),
        TABLES.map(|name| format!("lake/{name}"))
    );
    assert_eq!(project.dat(&["validate", "lake/__managed"]).exits(0).stderr, "1 table: 1 valid\n");
    project.dat(&["validate", "lake", "--at-version", "0"]).exits(2).says("its own versions");
    project.dat(&["validate", "lake/raw", "--in-type", "warehouse"]).exits(2).says("there is no table under");
    project.dat(&["validate", "lake/sound/_delta_log"]).exits(2).says("lake/sound is one");
}

#[test]
fn a_prefix_is_searched_without_listing_any_table() {
    let project = lake();
    let served = ServedFolder::of(&project.path("lake"));
    let json = served.validate(&["--log-only", "--format", "json"]).exits(0).stdout;
    assert_eq!(
        inputs(&serde_json::from_str(&json).unwrap(), "reports"),
        TABLES.map(|name| format!("{URL}/{name}"))
    );
    let mut requests = served.requests_for_data();
    requests.sort_by(|a, b| a.1.cmp(&b.1));
    assert_eq!(
        requests,
        ["", "__managed/", "raw/", "sales.db/"].map(|key| (StoreMethod::List, key.to_owned()))
    );
}

#[test]
fn what_cannot_be_read_hides_nothing_else_and_is_never_valid() {
    let project = lake();
    let served = ServedFolder::of(&project.path("lake"));
    served.deny(|request| {
        let key = request.keys.concat();
        key.starts_with("raw/") || (key.starts_with("__managed/x/") && request.method == StoreMethod::Get)
    });
    served
        .validate(&[])
        .exits(2)
        .says("error[7101]")
        .says("not checked: s3://dat/root/__managed/x")
        .says("5 tables: 2 valid, 1 invalid, 2 not checked");
    let report: Json =
        serde_json::from_str(&served.validate(&["--log-only", "--format", "json"]).exits(2).stdout).unwrap();
    assert_eq!(report["verdict"], "undecided");
    assert_eq!(inputs(&report, "unchecked"), [format!("{URL}/raw"), format!("{URL}/__managed/x")]);
    assert_eq!(inputs(&report, "reports").len(), 3);
}

#[test]
fn a_folder_with_yaml_is_still_specs_and_a_built_suite_is_no_warehouse() {
    let project = lake();
    project.write("lake/config.yaml", "not: a spec");
    project.dat(&["validate", "lake"]).exits(1).says("--in-type warehouse validates its tables");
    project.dat(&["validate", "lake", "--in-type", "warehouse"]).exits(1).says("4 tables");

    let suite = Project::built("{schema: {id: long}, commits: [append: [1]]}");
    assert_eq!(suite.dat(&["validate", "."]).exits(0).stderr, "");
    suite.dat(&["validate", "out"]).exits(2).says("is not a table's folder");
    suite.dat(&["validate", "out", "--in-type", "warehouse"]).exits(0).says("1 table: 1 valid");
}

#[test]
#[cfg(unix)]
fn a_link_to_a_table_is_taken_and_a_loop_is_not_followed() {
    let project = lake();
    std::os::unix::fs::symlink("../sound", project.path("lake/__managed/link")).unwrap();
    std::os::unix::fs::symlink("..", project.path("lake/__managed/up")).unwrap();
    assert_eq!(project.dat(&["validate", "lake/__managed"]).exits(0).stderr, "2 tables: 2 valid\n");
}
