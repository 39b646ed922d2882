//! A suite is used only if it is whole, and gives the same results however it was copied.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, UNIX_EPOCH};

use delta_dat::Suite;
use delta_dat::testing::Acceptance;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::build::SMALL;
use crate::support::{Project, REPOSITORY, Ran, tree};

const TABLE: &str = "out/tables/generated/t";
const SECOND_COMMIT: &str = "delta/_delta_log/00000000000000000001.json";
/// Its last read is right only if the second commit has its time to the millisecond.
const TIMED: &str = "schema: {id: long}
commits:
  - append: [1]
  - {append: [2], after: 1500ms}
reads:
  - {name: timed, timestamp: 2024-01-01T00:00:01.499Z}
";

fn files_under(folder: &Path) -> Vec<PathBuf> {
    tree(folder).into_keys().map(|path| folder.join(path)).collect()
}

/// Gives every file the time that it would have after `cp -r`.
fn lose_times(folder: &Path) {
    for file in files_under(folder) {
        File::open(file).unwrap().set_modified(std::time::SystemTime::now()).unwrap();
    }
}

fn lose_hidden_files(folder: &Path) {
    for path in tree(folder).into_keys() {
        if path.iter().any(|name| name.as_encoded_bytes().starts_with(b".")) {
            fs::remove_file(folder.join(path)).unwrap();
        }
    }
}

fn pack(project: &Project, archive: &str) -> Ran {
    project.dat(&["pack", "--layout", "full", "--output", archive])
}

fn unpack(project: &Project, archive: impl AsRef<Path>) {
    let mut tar = Command::new("tar");
    Ran::of(tar.arg("-xzf").arg(archive.as_ref()).current_dir(project.path(""))).exits(0);
}

#[track_caller]
fn assert_refused_by_all(project: &Project, cause: &str) {
    project.dat(&["test"]).exits(2).says(cause);
    project.dat(&["test", "--writer"]).exits(2).says(cause);
    pack(project, "refused.tar.gz").exits(2).says(cause);
    assert!(!project.path("refused.tar.gz").exists());
    let error = Acceptance::open(project.path("out")).unwrap().cases().unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn every_file_that_is_lost_or_edited_is_named() {
    let project = Project::built(SMALL);
    let files = tree(&project.path(TABLE));
    assert!(files.len() > 10);
    for (path, (content, _)) in &files {
        // `the_manifest_has_the_last_word` covers the inventory, which has other messages.
        if path.ends_with("inventory.json") {
            continue;
        }
        let file = project.path(TABLE).join(path);
        fs::remove_file(&file).unwrap();
        assert_refused_by_all(&project, &format!("{} is missing", path.display()));

        let mut edited = content.clone();
        edited[content.len() / 2] ^= 1;
        fs::write(&file, edited).unwrap();
        assert_refused_by_all(&project, &format!("{} has changed", path.display()));
        fs::write(&file, content).unwrap();
    }
    project.dat(&["test"]).exits(0);
}

#[test]
fn an_added_file_is_named() {
    for path in ["specs/read_more.json", SECOND_COMMIT] {
        let project = Project::built(SMALL);
        project.write(&format!("{TABLE}/{path}"), project.read(&format!("{TABLE}/specs/read_latest.json")));
        assert_refused_by_all(&project, &format!("{path} was added"));
    }
}

#[test]
fn the_manifest_has_the_last_word() {
    let project = Project::built(SMALL);
    let inventory_file = format!("{TABLE}/inventory.json");
    let mut inventory = project.json(&inventory_file);
    inventory["files"].as_object_mut().unwrap().remove("specs/read_latest.json").unwrap();
    project.write(&inventory_file, inventory.to_string());
    fs::remove_file(project.path(&format!("{TABLE}/specs/read_latest.json"))).unwrap();
    assert_refused_by_all(&project, "has a file that has changed");

    fs::remove_file(project.path(&inventory_file)).unwrap();
    assert_refused_by_all(&project, "has no inventory");

    fs::remove_dir_all(project.path(TABLE)).unwrap();
    fs::rename(Project::built(TIMED).path(TABLE), project.path(TABLE)).unwrap();
    assert_refused_by_all(&project, "is from another build than the manifest");
}

#[test]
fn a_table_with_absolute_paths_is_held_to_its_inventory() {
    let project = Project::built(&format!("{TIMED}write: {{paths: absolute}}"));
    let built = tree(&project.path(TABLE));
    lose_times(&project.path("out"));
    Suite::open(&project.path("out")).unwrap().tables(|_| true).unwrap();
    assert!(tree(&project.path(TABLE)) == built);
    fs::remove_file(project.path(&format!("{TABLE}/specs/read_timed.json"))).unwrap();
    assert_refused_by_all(&project, "read_timed.json is missing");
}

#[test]
fn a_careless_copy_is_tested_and_packed_as_the_original() {
    let spec = format!("{TIMED}tamper: [{{replace: _delta_log/.notes, text: hidden}}]\n");
    for is_read_only in [false, true] {
        let project = Project::built(&spec);
        let (out, built) = (project.path("out"), tree(&project.path(TABLE).join("delta")));
        assert!(built.contains_key(Path::new("_delta_log/.notes")));
        pack(&project, "original.tar.gz").exits(0);

        lose_times(&out);
        lose_hidden_files(&out);
        for litter in
            [".DS_Store", "specs/._read_latest.json", "delta/_delta_log/._00000000000000000001.json"]
        {
            project.write(&format!("{TABLE}/{litter}"), "litter");
        }
        if is_read_only {
            for file in files_under(&out) {
                let mut permissions = file.metadata().unwrap().permissions();
                permissions.set_readonly(true);
                fs::set_permissions(file, permissions).unwrap();
            }
        }
        let copied = tree(&out);
        pack(&project, "copy.tar.gz").exits(0);
        assert!(
            fs::read(project.path("copy.tar.gz")).unwrap()
                == fs::read(project.path("original.tar.gz")).unwrap()
        );
        assert!(tree(&out) == copied, "packing changes nothing");

        project.dat(&["test"]).exits(0);
        let tables = Suite::open(&out).unwrap().tables(|_| true).unwrap();
        let seen = tables[0].delta();
        assert!(tree(seen.parent().unwrap()).len() == built.len() && tree(&seen) == built);
        assert_eq!(
            seen.join("..").join(SECOND_COMMIT).metadata().unwrap().modified().unwrap(),
            second_commit_time()
        );
        assert_eq!(tree(&out) == copied, is_read_only);
        drop(tables);
        assert!(!seen.exists());
    }
}

fn second_commit_time() -> std::time::SystemTime {
    UNIX_EPOCH + Duration::from_millis(1_704_067_201_500)
}

#[test]
fn times_cut_to_seconds_are_put_right_in_place() {
    let project = Project::built(TIMED);
    let commit = project.path(TABLE).join(SECOND_COMMIT);
    File::open(&commit).unwrap().set_modified(second_commit_time() - Duration::from_millis(500)).unwrap();
    project.dat(&["test"]).exits(0);
    assert_eq!(commit.metadata().unwrap().modified().unwrap(), second_commit_time());
}

#[test]
fn a_rebuild_takes_no_notice_of_litter() {
    let project = Project::built(SMALL);
    project.write(&format!("{TABLE}/delta/.DS_Store"), "litter");
    project.dat(&["build", "--check"]).exits(0);
    project.dat(&["build"]).exits(0).says("1 unchanged");
    project.write("specs/t.yaml", TIMED);
    project.dat(&["build"]).exits(0);
}

#[cfg(unix)]
#[test]
fn no_link_in_a_suite_is_followed() {
    for path in ["out/tables", TABLE, &format!("{TABLE}/delta"), &format!("{TABLE}/operations.json")] {
        let project = Project::built(SMALL);
        fs::rename(project.path(path), project.path("elsewhere")).unwrap();
        std::os::unix::fs::symlink(project.path("elsewhere"), project.path(path)).unwrap();
        assert_refused_by_all(&project, "is a symbolic link");
    }
}

/// Makes the inventory and the manifest agree with a file of the table, as the author of a suite can.
fn forge(project: &Project, path: &str, content: &[u8]) {
    let mut inventory = project.json(&format!("{TABLE}/inventory.json"));
    let hash = format!("{:032x}", xxh3_128(content));
    inventory["files"][path] =
        serde_json::json!({"size": content.len(), "hash": hash, "spare": hex::encode(content)});
    inventory["files"].sort_all_objects();
    let mut digest = Xxh3::new();
    for (path, file) in inventory["files"].as_object().unwrap() {
        digest.update(format!("{path}\0").as_bytes());
        digest.update(&u128::from_str_radix(file["hash"].as_str().unwrap(), 16).unwrap().to_le_bytes());
        digest.update(&file["modified"].as_i64().unwrap_or(-1).to_le_bytes());
    }
    let (old, new) = (inventory["digest"].as_str().unwrap(), format!("{:032x}", digest.digest128()));
    project.write(&format!("{TABLE}/inventory.json"), inventory.to_string().replace(old, &new));
    project.write("out/manifest.json", project.read("out/manifest.json").replace(old, &new));
    fs::remove_dir_all(project.path("specs")).unwrap();
}

#[test]
fn no_name_in_a_suite_leads_out_of_its_table() {
    let project = Project::built(SMALL);
    let mut info = project.json(&format!("{TABLE}/table_info.json"));
    info["name"] = project.path("victim").to_str().into();
    project.write(&format!("{TABLE}/table_info.json"), info.to_string());
    forge(&project, "table_info.json", info.to_string().as_bytes());
    assert_refused_by_all(&project, "and the manifest `t`");

    let project = Project::built(SMALL);
    forge(&project, "delta/../../../.victim", b"x");
    assert_refused_by_all(&project, ".victim is missing");

    let project = Project::built(SMALL);
    project
        .write("out/manifest.json", project.read("out/manifest.json").replace("\"t\"", "\"../generated/t\""));
    project.dat(&["test"]).exits(2).says("is not the name of a table");
}

/// dat 0.1.0 made both archives from [`TIMED`]. `packed` is what `dat pack --layout full` wrote.
/// `built` is the folder itself, after `dat build --standard --only reference_table_1` as well.
fn released(archive: &str) -> Project {
    let project = Project::empty();
    unpack(&project, format!("{REPOSITORY}/tests/dat/build/released/{archive}.tar.gz"));
    project
}

#[test]
fn a_suite_of_the_first_release_opens_if_it_is_whole() {
    for archive in ["built", "packed"] {
        let project = released(archive);
        project.dat(&["test", "--only", "t"]).exits(0);
        lose_hidden_files(&project.path("out"));
        project.dat(&["test"]).exits(0);

        // Packing it again gives it an inventory, and so its times.
        pack(&project, "again.tar.gz").exits(0);
        let again = Project::empty();
        unpack(&again, project.path("again.tar.gz"));
        lose_times(&again.path("out"));
        again.dat(&["test"]).exits(0);

        lose_times(&project.path("out"));
        assert_refused_by_all(&project, "did not keep modification times");
    }
}

#[test]
fn the_inventory_of_the_first_release_gives_times_and_names() {
    let project = released("built");
    fs::remove_dir_all(project.path("out/.dat-build")).unwrap();
    lose_times(&project.path("out"));
    project.dat(&["test"]).exits(0);

    let check = format!("{TABLE}/specs/read_timed.json");
    project.write(&check, project.read(&check).replace("499", "498"));
    assert_refused_by_all(&project, "has a file that has changed");
    fs::remove_file(project.path(&check)).unwrap();
    assert_refused_by_all(&project, "read_timed.json is missing");
}

#[test]
fn tables_of_the_first_release_keep_their_owners() {
    let project = released("built");
    project.write("specs/t.yaml", SMALL);
    project.dat(&["test", "--only", "t"]).exits(2).says("`t` is not what specs/t.yaml builds now");
    assert!(!project.dat(&["build"]).exits(0).stdout.contains("removed"));
    project.dat(&["build", "--standard", "--only", "reference_table_1"]).exits(0);
    project.dat(&["test"]).exits(0).says("on 2 tables");
}
