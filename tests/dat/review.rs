//! `dat show` and `dat diff`.

mod changes;
mod names;

use std::process::Command;

use crate::support::{Project, Ran, tree};

const CITIES: &str = "
description: A deleted row is gone.
covers: [dv.apply]
schema: {id: long, city: string}
properties: {delta.enableDeletionVectors: true}
commits:
  - append: [[1, Oslo], [2, Lima]] # two rows
  - delete: id = 2
reads:
  - {name: north, where: city = 'Oslo'}
";
const MARKUP: &str = r#"
description: "@team <img src=x> [link](http://a.example) #1\n# heading"
schema: {"a|b": string}
commits: [{append: ["```\n<script>alert(1)</script>\e[31m"]}]
"#;

fn diff(old: &[(&str, &str)], new: &[(&str, &str)], options: &[&str]) -> Ran {
    let project = Project::with_specs(new);
    std::fs::create_dir(project.path("old")).unwrap();
    for (name, text) in old {
        project.write(&format!("old/{name}.yaml"), text);
    }
    project.dat(&[&["diff", "old", "specs"], options].concat())
}

fn edited(from: &str, to: &str) -> Ran {
    assert!(CITIES.contains(from));
    diff(&[("t", CITIES)], &[("t", &CITIES.replace(from, to))], &[])
}

fn git(project: &Project, arguments: &[&str]) {
    let settings =
        ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"];
    Ran::of(Command::new("git").args(settings).args(arguments).current_dir(project.path(""))).exits(0);
}

#[test]
fn show_tells_versions_rows_log_entries_and_answers() {
    let ran = Project::with_specs(&[("t", CITIES)]).dat(&["show", "specs/t.yaml"]).exits(0);
    let mut rest = ran.stdout.as_str();
    for part in [
        "reader 3 [deletionVectors]",
        "Version 0: append",
        "+ 2   \"Lima\"",
        "Version 1: delete id = 2",
        "0 came, 1 went, 1 in the table",
        "- 2   \"Lima\"",
        "deletion_vector_",
        "\"cardinality\":1",
        "read_north: the rows at the latest version where city = 'Oslo' → 1 row",
        "read_v0: the rows at version 0 → 2 rows",
    ] {
        rest = &rest
            [rest.find(part).unwrap_or_else(|| panic!("no {part:?} in its place in:\n{}", ran.stdout))..];
    }
}

#[test]
fn show_says_what_it_cuts_short() {
    let long = "schema: {id: long}\ncommits:\n  - append: {generate: {count: 25, columns: {id: i + 7000}}}\n  - repeat: {times: 39, commits: [empty]}";
    let project = Project::with_specs(&[("t", long)]);
    let cut = project
        .dat(&["show", "specs"])
        .exits(0)
        .says("15 more rows that came not shown")
        .says("Versions 15 to 24 are not shown");
    assert!(!cut.stdout.contains("+ 7024"));
    assert!(!project.dat(&["show", "specs", "--all"]).exits(0).says("+ 7024").stdout.contains("not shown"));
}

#[test]
fn show_lists_the_variants_of_a_matrix() {
    let project = Project::with_specs(&[(
        "t",
        "matrix: {n: [41, 42]}\nschema: {id: long}\ncommits: [{append: ['{{ n }}']}]",
    )]);
    let first =
        project.dat(&["show", "specs/t.yaml"]).exits(0).says("2 variants of t").says("t_42").says("+ 41");
    assert!(!first.stdout.contains("+ 42"));
    project.dat(&["show", "specs/t.yaml", "--only", "t_42"]).exits(0).says("+ 42");
}

#[test]
fn show_writes_nothing_of_a_spec_with_a_mistake_nor_over_a_spec() {
    let project = Project::with_specs(&[("t", &CITIES.replace("id = 2", "di = 2"))]);
    project.dat(&["show", "specs", "--out-file", "t.html"]).exits(1).says("specs/t.yaml:8");
    assert!(!project.path("t.html").exists());
    project.dat(&["show", "specs", "--out-file", "specs/t.yaml"]).exits(2).says("must end in");
}

#[test]
fn text_from_a_spec_stays_text() {
    let project = Project::with_specs(&[("t", MARKUP)]);
    project.dat(&["show", "specs", "--out-file", "t.html"]).exits(0);
    let page = project.read("t.html");
    assert!(
        page.contains("&lt;script&gt;alert") && !page.contains("<img") && !page.contains("<script>alert")
    );
    assert!(!project.dat(&["show", "specs"]).exits(0).stdout.contains('\x1b'));
    let markdown = diff(&[], &[("t", MARKUP)], &["--format", "markdown"]).exits(0);
    markdown
        .says("- description: ` @team <img src=x> [link](http://a.example) #1 # ` heading\n")
        .says("````diff\n");
}

#[test]
fn text_from_a_changed_spec_stays_text_in_every_format() {
    const TEXT: &str = r#""\e[31m\u202e<img src=x>\n# @team ```""#;
    let spec = |text: &str| {
        format!(
            "description: {text}\ntags: [{text}]\nschema: {{s: {{type: string, comment: {text}}}}}\n\
             properties: {{note: {text}}}\ncommits: [{{append: [{text}], txn: {{app: {text}, version: 1}}}}]\n\
             tamper: [{{replace: notes.txt, text: {text}}}]"
        )
    };
    for format in ["text", "markdown", "html"] {
        let shown =
            diff(&[("t", &spec("plain"))], &[("t", &spec(TEXT))], &["--format", format]).exits(0).stdout;
        assert!(shown.matches("@team").count() >= 7, "{shown}");
        assert!(!shown.contains(['\x1b', '\u{202e}']) && !shown.contains("\n# @team"), "{shown}");
        if format == "html" {
            assert!(!shown.contains("<img"), "{shown}");
        } else if format == "markdown" {
            // Each of the spec's runs of three backticks is inside a span or a fence of four.
            let outside_code: String = shown.split("````").step_by(2).collect();
            assert!(!outside_code.contains("```") && !outside_code.contains("@team ```"), "{shown}");
            for line in outside_code.lines() {
                let plain: String = line.split('`').step_by(2).collect();
                assert!(!plain.contains(['<', '@']), "{line}");
            }
        }
    }
}

#[test]
fn show_never_prints_rows_that_differ_alike() {
    let long = "a".repeat(300);
    let spec = format!(
        "schema: {{s: string}}\ncommits: [{{append: [{long}X]}}, {{update: {{set: {{s: \"'{long}Y'\"}}}}}}]"
    );
    Project::with_specs(&[("t", &spec)]).dat(&["show", "specs"]).exits(0).says("aX\"\n  + ").says("aY\"");
}

#[test]
fn an_out_file_is_never_an_input_or_part_of_a_table() {
    let project = Project::built(CITIES);
    project.write("spec.txt", CITIES);
    project.dat(&["show", "spec.txt", "--out-file", "spec.txt"]).exits(2).says("is an input");
    assert_eq!(project.read("spec.txt"), CITIES);
    let in_table = "out/tables/generated/t/delta/diff.md";
    project.dat(&["diff", "specs", "specs", "--out-file", in_table]).exits(2).says("Delta table");
    assert!(!project.path(in_table).exists());
}

#[cfg(unix)]
#[test]
fn diff_does_not_follow_a_link_that_stands_for_the_specs() {
    let (project, elsewhere) = (Project::with_specs(&[("t", CITIES)]), Project::with_specs(&[("u", CITIES)]));
    std::os::unix::fs::symlink(elsewhere.path("specs"), project.path("linked")).unwrap();
    project.dat(&["diff", "specs", "linked/"]).exits(2).says("name the folder by its real path");
    project.dat(&["diff", "specs", elsewhere.path("specs").to_str().unwrap()]).exits(0).says("added (1)");
}

#[test]
fn comments_layout_and_expectations_are_no_change() {
    for (from, to) in [
        ("# two rows", "# a pair"),
        ("[1, Oslo]", "{city: 'Oslo', id: 1}"),
        ("id = 2\n", "id = 2\n    expect: {count: 1}\n"),
    ] {
        edited(from, to).exits(0).says("No table has changed.");
    }
    diff(&[("t", CITIES)], &[("moved/t", CITIES)], &[]).exits(0).says("No table has changed.");
}

#[test]
fn diff_tells_answers_from_bytes_and_labels() {
    edited("Lima", "Rome")
        .exits(0)
        .says("answers moved (1)")
        .says("read_v0: other rows")
        .says("- 2   \"Lima\"")
        .says("+ 2   \"Rome\"");
    edited("id: long", "id: int").says("answers moved (1)").says("-id long, +id integer");
    edited("commits:", "features: [v2Checkpoint]\ncommits:").says("answers moved (1)").says("v2Checkpoint");
    edited("name: north,", "name: north, level: may,").says("answers moved (1)").says("(may)");
    edited("name: north", "name: oslo").says("checks removed").says("read_oslo: new");
    edited("commits:", "write: {vector_storage: inline}\ncommits:")
        .says("only bytes changed (1)")
        .says("1 changed, 1 removed");
    edited("id = 2\n", "id = 2\n    then: [checkpoint]\n")
        .says("history changed (1)")
        .says("then +checkpoint");
    edited("covers:", "write: {dictionary: false}\ntags: [new]\ncovers:")
        .says("bytes and labels changed (1)");
    edited("is gone", "is no more").says("only labels changed (1)");
    edited("[dv.apply]", "[dv.index]")
        .says("lost all cover")
        .says("dv.apply (1 → 0)")
        .says("dv.index (0 → 1)");
    diff(&[("t", CITIES)], &[("u", CITIES)], &[])
        .exits(0)
        .says("added (1)")
        .says("removed (1)")
        .says("Version 1: delete");
}

#[test]
fn a_broken_spec_is_neither_removed_nor_unchanged() {
    for broken in ["schema: [", &CITIES.replace("id = 2", "di = 2")] {
        let ran = diff(&[("t", CITIES)], &[("t", broken)], &[]).exits(1).says("Not compared");
        assert!(!ran.stdout.contains("removed") && !ran.stdout.contains("lost all cover"), "{}", ran.stdout);
        diff(&[("t", broken)], &[("t", CITIES)], &[]).exits(0);
    }
}

#[test]
fn diff_tells_a_change_once_for_the_tables_of_a_matrix_that_share_it() {
    let spec = "matrix: {n: [1, 2, 3]}\nschema: {s: string}\ncommits: [append: [old]]";
    let ran = diff(&[("t", spec)], &[("t", &spec.replace("old", "fresh"))], &[]).exits(0);
    let ran = ran.says("t.yaml (3 tables)").says("t_1, t_2, t_3");
    let alone = spec.replace("[1, 2, 3]", "[1]");
    let of_one = diff(&[("t", &alone)], &[("t", &alone.replace("old", "fresh"))], &[]).says("fresh");
    assert_eq!(ran.stdout.matches("fresh").count(), of_one.stdout.matches("fresh").count());
}

#[test]
fn list_searches_the_text_of_specs() {
    let project = Project::with_specs(&[
        ("first", "schema: {s: string}\ncommits: [append: [Oslo]] # Catches a careless reader."),
        ("second", "schema: {s: string}\ncommits: [append: [Oslo, Rome]]"),
    ]);
    for (words, found, left_out) in [("rome", "second", "first"), ("CARELESS", "first", "second")] {
        let ran = project.dat(&["list", "--search", words]).exits(0).says(found);
        assert!(!ran.stdout.contains(left_out), "{}", ran.stdout);
    }
}

#[test]
fn a_large_diff_fits_a_comment() {
    let spec = |word: &str| {
        let values: Vec<String> = (0..60).map(|number| number.to_string()).collect();
        let rows: Vec<String> =
            (0..6).map(|row| format!("'{{{{ n }}}}-{row}{}'", word.repeat(100))).collect();
        format!(
            "matrix: {{n: [{}]}}\nschema: {{s: string}}\ncommits: [{{append: [{}]}}]",
            values.join(", "),
            rows.join(", ")
        )
    };
    let ran = diff(&[("t", &spec("ab"))], &[("t", &spec("cd"))], &["--format", "markdown"]).exits(0);
    assert!(ran.says("answers moved (60)").says("Cut short").stdout.len() < 65_536);
}

/// The Parquet file with the rows of the table `t`.
fn table_content(project: &Project) -> Vec<u8> {
    std::fs::read(project.path("out/tables/generated/t/parquet/table_content.parquet")).unwrap()
}

#[test]
fn diff_reads_a_revision_and_touches_nothing() {
    let project = Project::built("schema: {id: long}\ncommits: [{append: [1]}]");
    project.write("data/rows.parquet", table_content(&project));
    project.write("specs/t.yaml", "schema: {id: long}\ncommits: [{append: {from: ../data/rows.parquet}}]");
    git(&project, &["init", "--quiet"]);
    git(&project, &["add", "specs", "data"]);
    git(&project, &["commit", "--quiet", "--message", "Start"]);
    project.dat(&["diff"]).exits(0).says("No table has changed.");

    project.write(
        "data/rows.parquet",
        table_content(&Project::built("schema: {id: long}\ncommits: [{append: [2]}]")),
    );
    project.write("specs/untracked.yaml", CITIES);
    let before = tree(&project.path(""));
    project
        .dat(&["diff", "HEAD"])
        .exits(0)
        .says("answers moved (1)")
        .says("- 1\n")
        .says("+ 2\n")
        .says("added (1)");
    assert!(before == tree(&project.path("")));
    project.dat(&["diff", "no-such-branch"]).exits(2).says("`no-such-branch` is not a revision");
    project.dat(&["diff", "--", "--all"]).exits(2).says("`--all` is not a revision");
}

const RACE: &str = "schema: {id: int}
commits: [{append: [1, 2]}]
live: [{name: race, engine: {delete: id > 1}, meanwhile: [{append: [3]}]}]";

#[test]
fn show_and_diff_tell_what_a_scenario_allows() {
    Project::with_specs(&[("t", RACE)])
        .dat(&["show", "specs/t.yaml"])
        .exits(0)
        .says("if done     1 row [1], or 2 rows [1] [3]")
        .says("if refused  3 rows [1] [2] [3]");
    for (from, to, words) in [
        ("[3]", "[4]", "live_race: meanwhile"),
        ("meanwhile:", "fault: {at: commit, do: fail}, meanwhile:", "live_race: fault"),
        ("name: race", "name: other", "live_race: removed"),
    ] {
        diff(&[("t", RACE)], &[("t", &RACE.replace(from, to))], &[]).says("answers moved (1)").says(words);
    }
}
