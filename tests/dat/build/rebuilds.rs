//! A build is a pure function of its specs, and knows when there is nothing to do.

mod stale;

use std::fs;

use super::{OTHER, SMALL};
use crate::support::{Project, REPOSITORY, Ran, tree};

#[test]
fn two_builds_give_the_same_bytes_and_times_anywhere() {
    let project = Project::with_specs(&[(
        "large",
        "schema: {id: long, p: int, at: timestamp}\npartition_by: [p]\nproperties: {delta.enableDeletionVectors: true}\nversions: latest\n\
         write: {row_group_rows: 20000}\ncommits:\n  - append: {generate: {count: 150000, columns: {id: i, p: 'pmod(hash(i), 3)', at: timestamp_seconds(i)}}}\n\
         \x20 - delete: id % 7 = 0\n    then: [checkpoint, checksum]\n",
    )]);
    let classic = format!("{REPOSITORY}/specs/classic");
    for (out, jobs, zone, locale) in [("one", "1", "UTC", "C"), ("two", "7", "Asia/Kathmandu", "tr_TR.UTF-8")]
    {
        Ran::of(
            project
                .command(&["build", "specs", &classic, "--out", out, "--jobs", jobs])
                .env("TZ", zone)
                .env("LC_ALL", locale),
        )
        .exits(0);
    }
    let (one, two) = (tree(&project.path("one")), tree(&project.path("two")));
    assert!(one.len() > 300 && one == two);
    let (_, modified) =
        &one[std::path::Path::new("tables/generated/large/delta/_delta_log/00000000000000000001.json")];
    assert_eq!(modified.unwrap().duration_since(std::time::UNIX_EPOCH).unwrap().as_secs(), 1_704_067_201);
}

#[test]
fn a_spec_builds_the_same_however_it_is_saved_or_spelt() {
    let clean = "description: |\n  Två rader.\nschema:\n  город: string\n  n: decimal(4,2)\ncommits:\n  - append:\n      - [東京, 1.10]\n      - [東京, 2]\n";
    let expected = tree(&Project::built(clean).path("out/tables"));
    for (file, text) in [
        ("t.yaml", clean.replace('\n', "\r\n")),
        ("t.yaml", format!("\u{feff}{clean}")),
        ("t.YML", format!("# a comment\n---\n{clean}...\n")),
        ("t.json", r#"{"description": "Två rader.", "schema": {"город": "STRING", "n": "decimal(4, 2)"}, "commits": [{"append": [["\u6771京", 1.1], ["東京", "2.00"]]}]}"#.to_owned()),
        (
            "t.yaml",
            "x-a: &a {город: 東京, n: 9}\nx-b: &b {город: other, n: 2}\ndescription: Två rader.\nschema: {город: string, n: 'decimal(4,2)'}\n\
             commits:\n  - append: [{n: 1.1, <<: *a}, {<<: [{n: 2}, *a, *b]}]\n"
                .to_owned(),
        ),
    ] {
        let project = Project::empty();
        project.write(&format!("specs/{file}"), &text);
        project.dat(&["build"]).exits(0);
        assert!(tree(&project.path("out/tables")) == expected, "{text}");
    }
}

#[test]
fn a_table_with_absolute_paths_has_one_digest_everywhere_and_follows_a_move() {
    let spec =
        "schema: {id: long}\nwrite: {paths: absolute}\ncommits:\n  - append: [1]\n    then: [checkpoint]\n";
    let (project, other) = (Project::built(spec), Project::built(spec));
    assert_eq!(project.read("out/manifest.json"), other.read("out/manifest.json"));
    fs::rename(project.path("out"), project.path("moved here")).unwrap();
    assert!(!project.dat(&["build", "--out", "moved here"]).exits(0).stdout.contains("unchanged"));
    assert!(
        project
            .read("moved here/tables/generated/t/delta/_delta_log/00000000000000000000.json")
            .contains("/moved%20here/tables/generated/t/delta/part-")
    );
}

fn edit_keeping_size_and_time(commit: &std::path::Path) {
    let modified = commit.metadata().unwrap().modified().unwrap();
    fs::write(commit, fs::read_to_string(commit).unwrap().replace("WRITE", "WRONG")).unwrap();
    fs::File::open(commit).unwrap().set_modified(modified).unwrap();
}

#[test]
fn altered_output_is_never_taken_for_unchanged() {
    let project = Project::built(SMALL);
    project.dat(&["build"]).exits(0).says("1 unchanged");
    let whole = tree(&project.path("out"));
    let commit = project.path("out/tables/generated/t/delta/_delta_log/00000000000000000000.json");
    let alterations: [&dyn Fn(); 7] = [
        &|| edit_keeping_size_and_time(&commit),
        &|| fs::File::open(&commit).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap(),
        &|| fs::remove_file(&commit).unwrap(),
        &|| fs::remove_dir_all(project.path("out/tables/generated/t/expected")).unwrap(),
        &|| project.write("out/tables/generated/t/parquet/table_content.parquet", ""),
        &|| project.write("out/schemas/check.schema.json", "{}"),
        &|| fs::remove_file(project.path("out/manifest.json")).unwrap(),
    ];
    for alter in alterations {
        alter();
        project.dat(&["build", "--check"]).exits(1).says("stale");
        project.dat(&["build"]).exits(0);
        assert!(tree(&project.path("out")) == whole);
    }
}

#[test]
fn a_changed_input_file_or_program_is_a_change() {
    let (first, second) = (Project::built(SMALL), Project::built(OTHER));
    let project =
        Project::with_specs(&[("t", "schema: {id: long}\ncommits:\n  - append: {from: rows.parquet}\n")]);
    for (source, rows) in [(&first, &["[1]", "[2]"][..]), (&second, &["[3]"])] {
        fs::copy(
            source.path("out/tables/generated/t/parquet/table_content.parquet"),
            project.path("specs/rows.parquet"),
        )
        .unwrap();
        project.dat(&["build"]).exits(0);
        assert_eq!(project.rows("read_latest"), rows);
    }
    project.dat(&["build"]).exits(0).says("1 unchanged");
    let mut notes = project.json("out/.dat-build/notes.json");
    notes["t"]["program"] = "another".into();
    project.write("out/.dat-build/notes.json", notes.to_string());
    assert!(!project.dat(&["build"]).exits(0).stdout.contains("unchanged"));
}

#[test]
fn check_writes_nothing_and_needs_only_what_is_in_git() {
    let project = Project::with_specs(&[("t", SMALL), ("u", SMALL)]);
    project.dat(&["build", "--check"]).exits(1).says("manifest.json is missing");
    assert!(!project.path("out").exists());

    project.dat(&["build"]).exits(0);
    for folder in ["out/tables", "out/.dat-build"] {
        fs::remove_dir_all(project.path(folder)).unwrap();
    }
    project.write("out/manifest.json", project.read("out/manifest.json").replace('\n', "\r\n"));
    let before = tree(&project.path("out"));
    project.write("specs/t.yaml", format!("# only a comment is new\n{SMALL}"));
    project.dat(&["build", "--check"]).exits(0);
    project.write("specs/t.yaml", OTHER);
    project.write("specs/v.yaml", OTHER);
    fs::remove_file(project.path("specs/u.yaml")).unwrap();
    project
        .dat(&["build", "--check"])
        .exits(1)
        .says("out of date for the table `t`")
        .says("`u`, whose spec is gone")
        .says("lacks the table `v`");
    assert_eq!(tree(&project.path("out")), before);
}

#[test]
fn watching_rebuilds_just_what_changed() {
    use std::io::BufRead;
    let project = Project::with_specs(&[("t", SMALL), ("u", SMALL)]);
    let mut watcher =
        project.command(&["build", "--watch"]).stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut summaries = std::io::BufReader::new(watcher.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.starts_with("Built"));
    let first = summaries.next().unwrap();
    project.write("t.draft", OTHER);
    fs::rename(project.path("t.draft"), project.path("specs/t.yaml")).unwrap();
    let second = summaries.next().unwrap();
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(!first.contains("unchanged") && second.contains("(1 unchanged)"), "{first}\n{second}");
    assert_eq!(project.rows("read_latest"), ["[3]"]);
}

#[test]
fn the_manifest_names_dat_and_the_suite_as_a_report_does() {
    let project = Project::with_specs(&[("t", SMALL), ("u", SMALL)]);
    project.dat(&["build"]).exits(0);
    let first = project.json("out/manifest.json");
    assert_eq!(first["dat_version"], env!("CARGO_PKG_VERSION"));

    project.write("specs/t.yaml", OTHER);
    project.dat(&["build", "--only", "t"]).exits(0);
    let second = project.json("out/manifest.json");
    assert_ne!(second["suite"], first["suite"]);
    project.dat(&["build", "--out", "whole"]).exits(0);
    assert_eq!(second, project.json("whole/manifest.json"));
    project.dat(&["test", "--only", "u", "--report", "report.json"]).exits(0);
    assert_eq!(project.json("report.json")["runs"][0]["parts"][0]["suite"], second["suite"]);
}

#[test]
fn a_manifest_with_wrong_names_or_none_opens_but_is_stale() {
    let project = Project::built(SMALL);
    let manifest = project.read("out/manifest.json");
    for key in ["\"dat_version\": \"", "\"suite\": \""] {
        let without: Vec<&str> = manifest.lines().filter(|line| !line.contains(key)).collect();
        for stale in [without.join("\n") + "\n", manifest.replace(key, &format!("{key}0"))] {
            project.write("out/manifest.json", stale);
            project.dat(&["test"]).exits(0);
            project.dat(&["build", "--check"]).exits(1).says("manifest.json is missing or out of date");
            project.dat(&["build"]).exits(0).says("1 unchanged");
            assert_eq!(project.read("out/manifest.json"), manifest);
        }
    }
}
