//! `dat validate` and `dat explain` as a user meets them.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value as Json;

use super::{Built, built, files_under};

const SOUND: &str = "{schema: {id: long}, commits: [append: [1], append: [2]]}";

impl Built {
    /// Runs dat beside the table, for which `TABLE` stands. Gives the exit code, stdout and stderr.
    pub(super) fn dat(&self, line: &str) -> (i32, String, String) {
        let words =
            line.split(' ').map(|word| if word == "TABLE" { self.root.to_str().unwrap() } else { word });
        let output = cargo_bin_cmd!("dat").args(words).current_dir(&self.folder).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    pub(super) fn with_commit(self, version: u64, text: &str) -> Self {
        fs::write(self.root.join(format!("_delta_log/{version:020}.json")), text).unwrap();
        self
    }

    fn text_of(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.folder.path().join(name)).ok()
    }
}

fn add_of(path: &str) -> String {
    format!(
        r#"{{"add":{{"path":"{path}","partitionValues":{{}},"size":1,"modificationTime":0,"dataChange":true}}}}"#
    ) + "\n"
}

fn modification_times(table: &Built) -> Vec<(PathBuf, SystemTime)> {
    let mut times = Vec::new();
    for file in files_under(table.folder.path()) {
        let modified = file.metadata().unwrap().modified().unwrap();
        times.push((file, modified));
    }
    times
}

#[test]
fn valid_input_prints_nothing_and_is_left_as_it_was() {
    let table = built(SOUND).with_commit(2, r#"{"future":{}}"#);
    let before = modification_times(&table);
    assert_eq!(table.dat("validate TABLE table.yaml --mode strict"), (0, String::new(), String::new()));
    assert_eq!(modification_times(&table), before);
    assert!(table.dat("validate TABLE --verbose").2.contains("info[2204]"));
}

#[test]
fn the_mode_and_the_levels_decide_the_exit_code() {
    let (undecided, invalid) = (built(SOUND).with_commit(2, ""), built(SOUND).with_commit(2, "{"));
    for (options, codes) in [
        ("--mode loose", [0, 1]),
        ("--mode strict", [1, 1]),
        ("--mode ignore", [0, 0]),
        ("--at-version 1 --mode strict", [0, 0]),
        ("--at-version 3", [2, 2]),
        ("--diagnostic-level 2200 info warning", [0, 0]),
        ("--diagnostic-level 0000 info info --diagnostic-level 2207 error error", [1, 0]),
        ("--diagnostic-level 2299 info info", [2, 2]),
        ("--diagnostic-level 2200 error info", [2, 2]),
    ] {
        assert_eq!(
            [&undecided, &invalid].map(|table| table.dat(&format!("validate TABLE {options}")).0),
            codes,
            "{options}"
        );
    }
}

#[test]
fn the_out_file_is_written_only_on_success_and_json_is_printed_regardless() {
    let table = built(SOUND).with_commit(2, &add_of("absent.parquet"));
    let (code, stdout, _) = table.dat("validate TABLE --format json --out-file report.yaml");
    let printed: Json = serde_json::from_str(&stdout).unwrap();
    assert_eq!((code, table.text_of("report.yaml"), &printed["verdict"]), (1, None, &"invalid".into()));
    let location = serde_json::json!({"file": "_delta_log/00000000000000000002.json", "line": 1, "field": "add.path", "data_file": "absent.parquet"});
    assert_eq!(printed["reports"][0]["diagnostics"][0]["location"], location);
    for name in ["report.yaml", "report.json"] {
        assert_eq!(table.dat(&format!("validate TABLE --mode ignore --out-file {name}")).0, 0);
        assert_eq!(serde_yaml::from_str::<Json>(&table.text_of(name).unwrap()).unwrap(), printed);
    }
    assert_eq!(table.dat("validate TABLE --log-only").0, 0);
    assert_eq!(table.dat("validate TABLE --out-file report.txt").0, 2);
    assert_eq!(table.dat("validate table.yaml --out-file table.yaml").0, 2);
    assert_eq!(table.text_of("table.yaml").as_deref(), Some(SOUND));
}

#[test]
fn a_repeated_fault_is_summarised() {
    // Larger than the blocks in which a commit is read, so lines must be counted across them.
    let lines: String = (0..50_000).map(|number| add_of(&format!("a {number}"))).collect();
    let table = built(SOUND).with_commit(2, &(lines + "{"));
    let (code, _, stderr) = table.dat("validate TABLE --log-only");
    assert!(code == 1 && stderr.lines().count() < 100, "{stderr}");
    assert!(stderr.contains("error[4101]: 49990 more") && stderr.contains("02.json:50001:1"), "{stderr}");
}

#[test]
fn the_terminal_and_the_page_say_what_can_be_read_and_what_to_do() {
    let lines: String = (0..30).map(|number| add_of(&format!("absent-{number}"))).collect();
    let table = built(SOUND).with_commit(2, &lines);
    let (_, _, brief) = table.dat("validate TABLE --mode ignore --out-file page.html");
    for shown in [&brief, &table.text_of("page.html").unwrap()] {
        for words in [
            "Version 2 cannot be read. The last version that can is 1.",
            "Unreadable: 30 files with an unknown number of rows.",
            "TO VERSION AS OF 1",
            "restore(1)",
        ] {
            assert!(shown.contains(words), "no {words:?} in {shown}");
        }
    }
    assert!(brief.contains("20 more of this kind: missing data file (--all lists them)"), "{brief}");
    assert!(brief.contains("LOSES DATA: It undoes version 2.") && !brief.contains("absent-29"), "{brief}");
    assert_eq!(table.dat("validate TABLE --all").2.matches("error[7101]").count(), 30);
    let json: Json = serde_json::from_str(&table.dat("validate TABLE --format json").1).unwrap();
    let report = &json["reports"][0];
    assert_eq!((&report["readable"], &report["last_readable_version"]), (&false.into(), &1.into()));
    assert_eq!(report["files"].as_array().unwrap().len(), 30);
}

#[test]
fn the_out_file_replaces_only_an_earlier_output() {
    let table = built(SOUND);
    fs::write(table.folder.path().join("other.yaml"), SOUND).unwrap();
    for (line, code) in [
        ("validate TABLE --out-file other.yaml", 2),
        ("validate TABLE --out-file out/manifest.json", 2),
        ("validate TABLE --out-file out/tables/generated/table/delta/report.json", 2),
        ("validate table.yaml --mode convert --out-file other.yaml", 2),
        ("validate table.yaml --mode convert --out-file table.yaml", 2),
        ("validate table.yaml --mode convert --out-file table.json", 0),
        ("validate table.yaml --mode convert --out-file table.json", 0),
        ("validate TABLE --out-file report.json", 0),
        ("validate TABLE --out-file report.json", 0),
    ] {
        assert_eq!(table.dat(line).0, code, "{line}");
    }
    for spec in ["table.yaml", "other.yaml"] {
        assert_eq!(table.text_of(spec).as_deref(), Some(SOUND));
    }
}

#[test]
fn a_password_in_the_log_is_in_no_report() {
    let table = built(SOUND).with_commit(2, &add_of("s3a://key:hunter2@bucket/a b.parquet"));
    let (_, stdout, _) = table.dat("validate TABLE --format json --mode ignore --out-file page.html");
    for shown in [stdout, table.dat("validate TABLE").2, table.text_of("page.html").unwrap()] {
        assert!(shown.contains("***@bucket") && !shown.contains("hunter2"), "{shown}");
    }
}

#[test]
#[cfg(unix)]
fn a_commit_that_is_a_broken_link_is_a_fault() {
    const NAME: &str = "00000000000000000002.json";
    for target in ["absent", NAME] {
        let table = built(SOUND);
        std::os::unix::fs::symlink(target, table.root.join("_delta_log").join(NAME)).unwrap();
        let (code, _, stderr) = table.dat("validate TABLE");
        assert!(code == 1 && stderr.contains("error[2107]: commit 2 cannot be opened"), "{stderr}");
        assert_eq!(table.dat("validate TABLE --mode strict --at-version 1").0, 0);
        assert!(table.dat("import TABLE").2.contains("the table's fault 2107"));
    }
}

#[test]
fn a_file_outside_the_table_is_opened_only_when_asked() {
    let table = built(SOUND).with_commit(2, &add_of("../outside"));
    fs::write(table.root.join("../outside"), "x").unwrap();
    let (code, _, stderr) = table.dat("validate TABLE");
    assert!(code == 0 && stderr.contains("warning[4102]"), "{stderr}");
    assert!(table.dat("validate TABLE --follow-outside").2.contains("error[7103]"));
}

#[cfg(unix)]
#[test]
fn so_is_a_link_out_of_the_table() {
    let table = built(SOUND).with_commit(2, &add_of("link"));
    let (outside, commit) =
        (table.root.join("../outside"), table.root.join("_delta_log/00000000000000000003.json"));
    fs::write(&outside, "x").unwrap();
    std::os::unix::fs::symlink(&outside, table.root.join("link")).unwrap();
    assert!(table.dat("validate TABLE").2.contains("warning[4102]"));
    std::os::unix::fs::symlink(&outside, commit).unwrap();
    assert_eq!(table.dat("validate TABLE").0, 2);
    assert!(table.dat("validate TABLE --follow-outside").2.contains("error[2201]"));
}

#[test]
fn inputs_are_told_apart_by_what_is_there() {
    let table = built(SOUND);
    fs::create_dir_all(table.folder.path().join("empty")).unwrap();
    fs::create_dir_all(table.folder.path().join("specs")).unwrap();
    fs::write(table.folder.path().join("specs/bad.yml"), SOUND.replace("commits", "comits")).unwrap();
    fs::write(table.folder.path().join("spec.txt"), SOUND).unwrap();
    for (line, code, words) in [
        ("validate specs", 1, "error[1201]"),
        ("validate .", 1, "error[1201]"),
        ("validate specs --in-type table", 1, "error[2101]"),
        ("validate empty", 1, "error[2101]"),
        ("validate spec.txt", 2, "--in-type spec"),
        ("validate spec.txt --in-type spec", 0, ""),
        ("validate out/tables/generated/table", 2, "table/delta is one"),
        ("validate absent", 2, "cannot open absent"),
        ("validate ftp://127.0.0.1/table", 2, "dat reads local folders"),
    ] {
        let (found, _, stderr) = table.dat(line);
        assert!(found == code && stderr.contains(words), "{line}: {found} {stderr}");
    }
}

#[test]
fn a_converted_spec_builds_the_same_table() {
    let table = built(
        "{schema: {s: string, d: 'decimal(38,2)'}, commits: [append: [[007, 123456789012345678901234567890.10], [no, null]]]}",
    );
    assert_eq!(table.dat("validate table.yaml --mode convert --out-file as.json").0, 0);
    let (_, yaml, _) = table.dat("validate as.json --mode convert");
    let first_commit =
        |table: &Built| fs::read(table.root.join("_delta_log/00000000000000000000.json")).unwrap();
    for spec in [table.text_of("as.json").unwrap(), yaml] {
        assert_eq!(first_commit(&built(&spec)), first_commit(&table), "{spec}");
    }
}

#[test]
fn the_page_shows_diagnostics_in_place_and_text_stays_text() {
    let text = add_of("<script>alert(1)</script>")
        + r#"{"commitInfo":{"operation":"<img src=x>","<b>":"{{ 1 + 1 }}"}}"#;
    let table = built(SOUND).with_commit(2, &text);
    assert_eq!(table.dat("validate TABLE table.yaml --mode ignore --out-file page.html").0, 0);
    let page = table.text_of("page.html").unwrap();
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("{{ 1 + 1 }}"));
    assert!(!page.contains("<script>alert") && !page.contains("<img") && !page.contains("<b>"));
    let (summary, action) = page.split_once(r#"id="t0-v2-l1""#).unwrap();
    assert!(summary.contains(r##"href="#t0-v2-l1""##) && action.contains("error 4101"));
}

#[test]
fn codes_are_listed_and_explained() {
    let table = built(SOUND);
    let (code, tree, _) = table.dat("--help-diagnostics");
    assert!(
        code == 0
            && tree.starts_with("0000 ")
            && tree.contains("\n      8102 bound that excludes a row (error)\n")
    );
    assert_eq!(table.dat("validate --help-diagnostics").1, tree);
    assert!(table.dat("explain 8102").1.contains("Mend: "));
    assert_eq!(table.dat("explain 8199").0, 2);
}
