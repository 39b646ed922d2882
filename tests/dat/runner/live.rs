//! `dat test --live`: its verdicts, the story of a failure, and its lists, shards and reports.

use std::collections::BTreeMap;

use super::{Project, Ran, assert_outcome};
use crate::support::{REPOSITORY, path_from};

const RACES: &str = "description: x
schema: {id: int}
commits:
  - append: {files: [[1, 2], [3]]}
  - append: [4]
live:
  - {name: delete_meets_optimize, engine: {delete: id = 2}, meanwhile: [optimize]}
  - {name: append_meets_append, engine: {append: [5]}, meanwhile: [{append: [6]}]}
  - {name: reply_lost, engine: {append: [5]}, fault: {at: commit, do: lose_reply}}
  - {name: upload_fails, engine: {append: [5]}, fault: {at: data, do: fail, times: always}}
  - {name: killed, engine: {overwrite: [5]}, fault: {at: commit, nth: 2, do: kill}}
  - {name: download_cut, engine: read, fault: {at: data, do: cut, times: always}}
  - {name: no_vector, engine: read, fault: {at: vector, do: fail}}
  - {name: read_meets_vacuum, engine: read, meanwhile: [{delete: id = 1, then: [vacuum]}]}";

fn races() -> Project {
    Project::of_specs([("races", RACES.to_owned())])
}

impl Project {
    /// Runs a command on the engine of `tests/live_faults`, with this fault switched on, or with none.
    fn on_seeded(&self, command: &str, fault: Option<&str>) -> Ran {
        let python = path_from("DAT_PYTHON");
        let start = format!(
            "import sys; sys.path.insert(0, {REPOSITORY:?}); from tests.live_faults.adapter import main; main()"
        );
        self.write("seeded.py", &start);
        let words = [python.to_str().unwrap(), "-B", "seeded.py"].into_iter().chain(fault);
        let adapter = shlex::try_join(words).unwrap();
        self.dat(&format!("{command} --engine-cmd {}", shlex::try_quote(&adapter).unwrap()))
    }

    fn live_outcomes(&self, only: &str, fault: Option<&str>) -> BTreeMap<String, String> {
        self.on_seeded(&format!("test --live --only 't_races/{only}' --report r.json"), fault);
        self.outcomes("r.json")
    }
}

#[test]
#[ignore = "needs DAT_PYTHON"]
fn a_sound_engine_passes_and_a_fault_that_it_never_meets_is_no_pass() {
    let outcomes = races().live_outcomes("*", None);
    assert_outcome(&outcomes, "t_races/live_no_vector", "skipped", "no request that the fault could hit");
    for check in ["live_reply_lost", "refresh_each", "refresh_replaced", "sweep_append.commit.kill"] {
        assert_outcome(&outcomes, &format!("t_races/{check}"), "pass", "");
    }
    for (id, outcome) in &outcomes {
        assert!(outcome.starts_with("pass") || outcome.starts_with("skipped"), "{id} is {outcome}");
    }
}

#[test]
#[ignore = "needs DAT_PYTHON"]
fn each_rule_of_the_verdicts_names_what_broke_it() {
    let project = races();
    for (fault, check, words) in [
        ("commit.condition: writes without a condition", "live_append_meets_append", "replaces a file"),
        ("conflict.skipped: a delete retries without a check", "live_delete_meets_optimize", "no order"),
        (
            "commit.doubt: takes its own commit for a rival's, and commits again",
            "live_reply_lost",
            "versions 2 and 3 both add",
        ),
        ("write.upload: ignores the failed upload of a data file", "live_upload_fails", "reported success"),
        (
            "commit.atomic: an overwrite removes in one commit, adds in the next",
            "live_killed",
            "it was killed",
        ),
        (
            "scan.data: passes over a file whose download is cut, as corrupt",
            "live_download_cut",
            "other rows",
        ),
        ("handle.refresh: keeps the listing that it made when opened", "refresh_each", "the latest version"),
        ("handle.replaced: takes the same version for the same table", "refresh_replaced", "another takes"),
        ("log.commit: takes a commit that it cannot fetch for the log's end", "sweep_read.log.fail", "500"),
    ] {
        assert_outcome(
            &project.live_outcomes(check, Some(fault)),
            &format!("t_races/{check}"),
            "wrong",
            words,
        );
    }
}

#[test]
#[ignore = "needs DAT_PYTHON"]
fn giving_up_without_need_is_advisory() {
    let project = races();
    let fault = Some("commit.race (should): an append gives up at once");
    let test = "test --live --only t_races/live_append_meets_append --only t_races/live_reply_lost";
    project.on_seeded(test, fault).expect(0, &["1 error (1 advisory)"]);
    project.on_seeded(&format!("{test} --level should"), fault).expect(1, &["a rival's blind append"]);
}

#[test]
#[ignore = "needs DAT_PYTHON"]
fn a_failure_tells_its_story_in_every_report_and_can_be_listed() {
    let project = races();
    let fault = Some("conflict.skipped: a delete retries without a check");
    let test = "test --live --only 't_races/live_*'";
    let story = [
        "1. dat asks the engine: delete",
        "A rival commits version 2 (optimize).",
        "The engine writes commit 2 if it is absent. It is there already, so the store answers 412.",
        "The engine reports success.",
        "The table is at version 3, and holds 5 rows",
    ];
    let reports = "--report r.json --report r.md --report r.xml --report r.html";
    project.on_seeded(&format!("{test} {reports}"), fault).expect(1, &story);
    project.dat("report r.json").expect(1, &story);
    for report in ["r.md", "r.xml", "r.html"] {
        assert!(project.read(report).contains(story[1]), "{report}");
    }

    let listed = format!("{test} --known-failures known.yaml");
    project.on_seeded(&format!("{listed} --update"), fault).expect(0, &[]);
    let list: serde_json::Value = serde_yaml::from_str(&project.read("known.yaml")).unwrap();
    assert_eq!(list["live"]["seeded"]["tables"]["t_races"]["wrong"][0], "live_delete_meets_optimize");
    project.on_seeded(&listed, fault).expect(0, &[]);
    project.on_seeded(&listed, None).expect(1, &["fixed"]);
}

#[test]
fn shards_add_up_to_the_whole_run_which_repeats_exactly() {
    let project = races();
    project.dat("test --live --report whole.json");
    for shard in 1..=2 {
        project.dat(&format!("test --live --shard {shard}/2 --jobs 1 --report {shard}.json"));
    }
    project.dat("report 1.json 2.json --report merged.json");
    let verdicts = ["whole.json", "merged.json"].map(|file| {
        let mut outcomes = project.outcomes(file);
        for explained in outcomes.values_mut() {
            explained.truncate(explained.find(':').unwrap());
        }
        outcomes
    });
    assert_eq!(verdicts[0], verdicts[1]);
    assert_eq!(verdicts[0]["t_races/live_download_cut"], "pass");
    assert_eq!(verdicts[0]["t_races/live_reply_lost"], "unsupported");
    project.dat("report 1.json").expect(1, &["2/2"]);
}

#[test]
fn an_engine_that_cannot_reach_the_store_is_asked_nothing() {
    let project = Project::of_scripted(&[("plain", "")]);
    project.test_scripted("", "--live").expect(2, &["s3"]);
}

#[test]
#[ignore = "needs DAT_PYTHON"]
fn the_fuzzer_invents_a_scenario_that_shows_a_fault_and_shrinks_it() {
    let project = Project::of_specs([("races", RACES.to_owned())]);
    let fuzz = "fuzz --live --features none --seed 1 --cases 10";
    project.on_seeded(fuzz, None).expect(0, &[]);

    let fault = Some("commit.condition: writes without a condition");
    project.on_seeded(fuzz, fault).expect(1, &["engine=append, rival=append"]);
    project.dat("build fuzz-findings/seeded-live --out found").expect(0, &[]);
    project.on_seeded("test found --live --only '*/live_*'", fault).expect(1, &["replaces a file"]);
    project.on_seeded("test found --live --only '*/live_*'", None).expect(0, &[]);
}

#[test]
fn a_reader_that_still_retries_a_lasting_fault_passes_and_a_silent_one_is_advisory() {
    let project = races();
    project.write("retrying.py", include_str!("retrying_adapter.py"));
    // A run in which nothing passes fails.
    for (manner, exit_code, summary) in [("retries", 0, "1 pass"), ("hangs", 1, "1 timeout (1 advisory)")] {
        project
            .dat(&format!(
                "test --live --only t_races/live_download_cut --timeout 3 \
             --engine-cmd 'python3 retrying.py {manner}'"
            ))
            .expect(exit_code, &[summary]);
    }
}

#[test]
fn a_sweep_hits_a_listing_whose_prefix_differs_in_each_run() {
    let project = races();
    project.write("retrying.py", include_str!("retrying_adapter.py"));
    let only = "--only t_races/sweep_read.listing.fail";
    project
        .dat(&format!("test --live {only} --engine-cmd 'python3 retrying.py locks'"))
        .expect(1, &["1 wrong"]);
}
