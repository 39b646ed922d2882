//! Which checks a run takes, and that none is passed over in silence.

use std::fs;

use super::{Project, TWO_ROWS, spec};

/// The checks that a run with these options takes.
fn chosen(project: &Project, options: &str) -> Vec<String> {
    project.dat(&format!("test {options} --report r.json")).expect(0, &[]);
    project.outcomes("r.json").into_keys().collect()
}

#[test]
fn globs_and_tags_choose_checks() {
    let project = Project::of_faults(&["behaves", "advised"]);
    assert_eq!(
        chosen(&project, "--only '*/read_latest'"),
        ["t_advised/read_latest", "t_behaves/read_latest"]
    );
    assert_eq!(chosen(&project, "--tag advice"), chosen(&project, "--only 't_a*'"));
    assert_eq!(chosen(&project, "--only t_advised --only t_behaves"), chosen(&project, ""));
    for (options, cause) in [
        ("--only t_behaves --only typo", "`typo`"),
        ("--only t_behaves --only t_advised/typo", "`t_advised/typo`"),
        ("--tag typo", "`typo`"),
        ("--only t_behaves/read_latest --shard 2/2", "no check"),
        ("--shard 0/2", "K/N"),
        ("specs", "not a built suite"),
    ] {
        project.dat(&format!("test {options}")).expect(2, &[cause]);
    }
}

#[test]
fn an_exclusion_and_a_feature_narrow_the_selection() {
    let project = Project::of_faults(&["behaves", "refuses_unclaimed"]);
    let with_vectors = chosen(&project, "--only t_refuses_unclaimed");
    assert_eq!(chosen(&project, "--feature deletionVectors"), with_vectors);
    assert_eq!(chosen(&project, "--exclude 't_b*'"), with_vectors);
    assert_eq!(
        chosen(&project, "--only t_behaves --exclude '*/read_*' --exclude '*/*_v0'"),
        ["t_behaves/snapshot_latest"]
    );
    for (options, cause) in [
        ("--exclude typo", "`typo`"),
        ("--feature deletionvector", "`deletionVectors`"),
        ("--exclude '*'", "no check"),
    ] {
        project.dat(&format!("test {options}")).expect(2, &[cause]);
    }
    // Shards of different selections do not add up.
    project.dat("test --exclude t_behaves --shard 1/2 --report 1.json");
    project.dat("test --shard 2/2 --report 2.json");
    project.dat("report 1.json 2.json").expect(1, &["shard 2/2 of `--exclude t_behaves`"]);
}

#[test]
fn only_failures_at_the_level_fail_the_run() {
    let project = Project::of_faults(&["advised", "behaves"]);
    project.test("--only '*/read_latest'").expect(0, &["1 wrong (1 advisory)"]);
    project.test("--level should").expect(1, &["wrong naughty: t_advised/read_latest"]);
}

#[test]
fn a_table_that_is_not_built_is_an_error_if_it_is_selected() {
    let project = Project::of_faults(&["behaves", "gone"]);
    fs::remove_dir_all(project.path("out/tables/generated/t_gone")).unwrap();
    project.dat("test").expect(2, &["not built: t_gone"]);
    project.dat("test --only t_behaves").expect(0, &[]);
}

#[test]
fn a_moved_table_with_absolute_paths_is_named() {
    let project = Project::of_faults(&["behaves", "absolute"]);
    fs::rename(project.path("out"), project.path("moved")).unwrap();
    project.dat("test moved").expect(0, &["skipped t_absolute", "was moved"]);
    project.dat("test moved --only t_absolute").expect(1, &["0 pass"]);
}

#[test]
fn every_shard_gets_its_share_of_each_kind_of_check() {
    let names = ["a", "b", "c", "d", "e", "f"];
    let project = Project::of_specs(names.map(|name| (name, spec("long", TWO_ROWS, ""))));
    project.dat("test --report whole.json").expect(0, &[]);
    let whole: Vec<_> = project.outcomes("whole.json").into_keys().collect();
    for count in 2..=6 {
        let mut dealt = Vec::new();
        for number in 1..=count {
            project.dat(&format!("test --shard {number}/{count} --report r.json")).expect(0, &[]);
            let checks: Vec<_> = project.outcomes("r.json").into_keys().collect();
            let is_plain_read = |id: &String| id.contains("/read_") && !id.ends_with(".count");
            assert!(checks.iter().any(is_plain_read), "{number}/{count}: {checks:?}");
            dealt.extend(checks);
        }
        dealt.sort();
        assert_eq!(dealt, whole);
    }
}
