//! The report files, and merging them.

use super::Project;

#[test]
fn shards_are_disjoint_and_merge_to_the_whole_run() {
    let project = Project::of_faults(&["behaves", "drops_a_row"]);
    project.test("--report whole.json").expect(1, &[]);
    let mut checks = 0;
    for shard in 1..=3 {
        project.test(&format!("--shard {shard}/3 --report {shard}.json"));
        checks += project.findings(&format!("{shard}.json")).len();
    }
    project.dat("test --report builtin.json").expect(0, &[]);
    project
        .dat("report 1.json 2.json 3.json builtin.json --report merged.json")
        .expect(1, &["FAILED naughty", "ok deltalake"]);
    assert_eq!(project.findings("merged.json"), project.findings("whole.json"));
    assert_eq!(checks, project.findings("whole.json").len());

    project.write(
        "other.json",
        &project.read("whole.json").replace(r#""outcome":"wrong""#, r#""outcome":"pass""#),
    );
    project.dat("report whole.json other.json").expect(2, &["wrong in an earlier report"]);
    project.write("other.json", &project.read("builtin.json").replace(r#""digest":""#, r#""digest":"0"#));
    project.dat("report whole.json other.json").expect(2, &["one build of the suite"]);
    project.dat("report out/manifest.json").expect(2, &["a JSON report"]);
}

#[test]
fn every_format_shows_the_failure_and_keeps_text_as_text() {
    let project = Project::of_faults(&["behaves", "drops_a_row", "cannot_ask"]);
    project.test("--only '*/read_latest' --report new/r.xml --report r.md --report r.html").expect(1, &[]);
    let (junit, markdown, page) = (project.read("new/r.xml"), project.read("r.md"), project.read("r.html"));
    assert!(
        junit.contains(r#"tests="3""#) && junit.contains(r#"failures="1""#) && junit.contains("<skipped"),
        "{junit}"
    );
    assert!(markdown.contains("| basics | 1/3, **1 wrong** |"), "{markdown}");
    assert!(page.contains(r#"<th scope="row">basics</th>"#) && page.contains("commits:"));
    for report in [&junit, &markdown, &page] {
        assert!(report.contains("- 1   2024-01-01T00:00:00Z"));
    }
    assert!(!junit.contains("<b>rows") && !page.contains("<b>rows"));
    project.test("--report r.txt").expect(2, &[".html"]);
}

#[test]
fn an_advisory_failure_counts_as_wrong_only_at_its_level() {
    let project = Project::of_faults(&["advised"]);
    project.test("--only '*/read_latest' --report r.md").expect(0, &[]);
    assert!(project.read("r.md").contains("| basics | 0/1 |"));
    project.test("--only '*/read_latest' --report r.md --level should").expect(1, &[]);
    assert!(project.read("r.md").contains("| basics | 0/1, **1 wrong** |"));
}
