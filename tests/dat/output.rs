//! What every command promises of its output: none is lost, no file is destroyed, nothing is left behind.

use std::fs;

use crate::support::{Project, tree};

const SPEC: &str = "description: d\nschema: {id: int}\ncommits: [append: [1, 2]]\n";
const TABLE: &str = "out/tables/generated/t/delta";

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_to_standard_output_is_an_error() {
    let project = Project::built(SPEC);
    let commands: [&[&str]; 12] = [
        &["build"],
        &["test"],
        &["import", TABLE],
        &["validate", TABLE, "--format", "json"],
        &["validate", "specs/t.yaml", "--mode", "convert"],
        &["show", "specs"],
        &["diff", "specs", "specs"],
        &["list", "--format", "json"],
        &["coverage"],
        &["explain", "2102"],
        &["completions", "bash"],
        &["--help"],
    ];
    for arguments in commands {
        project.dat(arguments).exits(0);
        let full_disk = fs::File::create("/dev/full").unwrap();
        let ran = crate::support::Ran::of(project.command(arguments).stdout(full_disk));
        ran.exits(2).says("cannot write to standard output");
    }
}

#[test]
fn a_reader_that_has_stopped_reading_is_no_error() {
    let project = Project::built(SPEC);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = crate::support::Ran::of(project.command(&["list"]).stdout(writer)).exits(0);
    assert!(!ran.stderr.contains("error"), "{}", ran.stderr);
}

#[test]
fn no_output_option_writes_over_a_spec_a_table_or_a_suite() {
    let project = Project::built(SPEC);
    project.write("specs/other.json", r#"{"schema": {"id": "int"}, "commits": [{"append": [1]}]}"#);
    project.dat(&["build"]).exits(0);
    project.write("plain/_delta_log/00000000000000000000.json", "");
    project.write("more/t.yaml", "another spec");
    let before = tree(&project.path(""));

    let json_files = [
        "specs/other.json",
        "out/manifest.json",
        "out/new/../manifest.json",
        "out/schemas/spec.schema.json",
        "out/tables/generated/t/specs/read_latest.json",
        "plain/_delta_log/00000000000000000000.json",
        "plain/_delta_log/00000000000000000001.json",
    ];
    for file in json_files {
        project.dat(&["test", "--report", file]).exits(2).says("will not write");
        project.dat(&["validate", TABLE, "--out-file", file]).exits(2).says("will not write");
    }
    for file in ["plain/page.html", "out/tables/page.html"] {
        project.dat(&["show", "specs", "--out-file", file]).exits(2).says("will not write");
        project.dat(&["diff", "specs", "specs", "--out-file", file]).exits(2).says("will not write");
    }
    project.dat(&["validate", "--out-file", "specs/t.yaml", "specs/other.json"]).exits(2);
    project.dat(&["validate", "specs/t.yaml", "--mode", "convert", "--out-file", "more/t.yaml"]).exits(2);
    project.dat(&["import", TABLE, "--out-file", "plain/t.yaml"]).exits(2).says("will not write");
    project.dat(&["pack", "--layout", "full", "-o", "plain/t.tar.gz"]).exits(2).says("will not write");
    assert!(tree(&project.path("")) == before);
}

#[test]
fn a_report_replaces_an_earlier_one_also_beside_a_suite() {
    let project = Project::built(SPEC);
    for _ in 0..2 {
        project.dat(&["test", "--report", "out/report.json", "--report", "out/report.html"]).exits(0);
        project.dat(&["validate", TABLE, "--out-file", "valid.yaml"]).exits(0);
    }
    assert_eq!(project.json("out/report.json")["runs"][0]["engine"], "deltalake");
}

#[test]
fn control_characters_in_a_spec_never_reach_the_terminal() {
    let steering = r#""a\e[2J\u009b\u202e\rb""#;
    let project = Project::built(&format!(
        "description: {steering}\nschema: {{s: string}}\ncommits: [append: [{steering}]]\n"
    ));
    project.write("broken/b.yaml", "schema: {id: \"a\\e[2J\u{9b}\"}\ncommits: []\n");
    fs::create_dir(project.path("none")).unwrap();
    let commands: [&[&str]; 8] = [
        &["list"],
        &["list", "--format", "json"],
        &["show", "specs"],
        &["show", "specs", "--format", "markdown"],
        &["diff", "none", "specs"],
        &["import", TABLE],
        &["validate", "specs/t.yaml", "--mode", "convert"],
        &["validate", "broken"],
    ];
    for arguments in commands {
        let ran = project.dat(arguments);
        let printed = ran.stdout + &ran.stderr;
        assert!(printed.contains("[2J"), "{arguments:?} does not show the text:\n{printed}");
        assert!(!printed.contains(['\x1b', '\u{9b}', '\u{202e}', '\r']), "{arguments:?}:\n{printed:?}");
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::path::Path;
    use std::process::Stdio;
    use std::time::{Duration, Instant};

    use super::*;

    #[test]
    fn a_link_does_not_lead_a_report_into_a_table() {
        let project = Project::built(SPEC);
        symlink(project.path(TABLE).join("_delta_log"), project.path("link")).unwrap();
        project.dat(&["test", "--report", "link/r.html"]).exits(2).says("inside the Delta table");
    }

    #[test]
    fn a_link_does_not_lead_a_report_into_a_spec() {
        let project = Project::built(SPEC);
        symlink("specs/t.yaml", project.path("r.md")).unwrap();
        project.dat(&["test", "--report", "r.md"]).exits(2).says("a link to another kind of file");
        assert_eq!(project.read("specs/t.yaml"), SPEC);
    }

    #[test]
    fn a_replaced_file_keeps_its_permissions() {
        let project = Project::built(SPEC);
        let commands: [&[&str]; 5] = [
            &["test", "--report", "r.json"],
            &["test", "--update", "--known-failures", "k.yaml"],
            &["validate", TABLE, "--out-file", "v.html"],
            &["show", "specs", "--out-file", "s.md"],
            &["pack", "--layout", "full", "-o", "p.tar.gz"],
        ];
        for arguments in commands {
            let file = project.path(arguments.last().unwrap());
            project.dat(arguments).exits(0);
            fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
            project.dat(arguments).exits(0);
            assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640, "{arguments:?}");
        }
    }

    fn has_parquet_file(folder: &Path) -> bool {
        let mut entries = walkdir::WalkDir::new(folder).into_iter().flatten();
        entries.any(|entry| entry.path().extension().is_some_and(|ending| ending == "parquet"))
    }

    fn wait_for(what: &str, mut has_happened: impl FnMut() -> bool) {
        let started = Instant::now();
        while !has_happened() {
            assert!(started.elapsed() < Duration::from_secs(120), "waited in vain for {what}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Being killed is harder to clean up after than Ctrl-C, as no code of dat's runs.
    #[test]
    fn a_killed_command_leaves_no_temporary_table() {
        let long = "schema: {id: long}\ncommits: [append: {generate: {count: 500000000, columns: {id: i * 7919}}}]\n";
        let commands: [&[&str]; 4] =
            [&["show", "specs"], &["diff", "none", "specs"], &["validate", "specs"], &["build"]];
        for arguments in commands {
            let project = Project::with_specs(&[("t", long)]);
            for folder in ["none", "tmp"] {
                fs::create_dir(project.path(folder)).unwrap();
            }
            let mut command = project.command(arguments);
            let mut dat = command.env("TMPDIR", project.path("tmp")).stdout(Stdio::null()).spawn().unwrap();
            wait_for("a table to be begun", || {
                assert!(dat.try_wait().unwrap().is_none(), "{arguments:?} ended by itself");
                has_parquet_file(&project.path(""))
            });
            dat.kill().unwrap();
            dat.wait().unwrap();
            wait_for("the table to be removed", || !has_parquet_file(&project.path("")));
            wait_for("the folder to be removed", || project.path("tmp").read_dir().unwrap().count() == 0);
        }
    }
}

#[test]
fn a_run_is_said_to_show_nothing_only_if_no_check_fails_it() {
    let project = Project::built(SPEC);
    let stored = include_str!("runner/report_v1.json");
    for (outcome, is_said) in [("unsupported", true), ("error", false)] {
        project.write("r.json", stored.replace(r#""outcome":"pass""#, &format!(r#""outcome":"{outcome}""#)));
        let ran = project.dat(&["report", "r.json"]).exits(1);
        assert_eq!(ran.stdout.contains("nothing shows that the engine works"), is_said, "{}", ran.stdout);
    }
}
