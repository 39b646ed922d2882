use serde_json::{Value as Json, json};

use super::subject::ability_title;
use super::{AreaMatrix, FeatureMatrix};
use crate::engine::EngineOp;
use crate::engine::write_options::WRITE_OPTIONS;
use crate::verdict::TestResults;

/// The results of one engine, which lacks `snapshot` and claims `dv`, `mapping` and `ntz`.
///
/// Each line is `TABLE NEEDS OUTCOME [MESSAGE]`, with `+` between the needs. Failures whose messages agree up
/// to a colon have one cause, and a need `refusal` means that a refusal passes.
fn results_of(role: &str, lines: &str) -> TestResults {
    let mut results = Vec::new();
    let mut causes = std::collections::BTreeMap::<&str, Vec<String>>::new();
    for (number, line) in lines.trim().lines().enumerate() {
        let words: Vec<&str> = line.trim().splitn(4, ' ').collect();
        let (table, outcome, message) = (words[0], words[2], words.get(3).copied().unwrap_or_default());
        let needs = Vec::from_iter(words[1].split('+').filter(|need| !["refusal", "-"].contains(need)));
        if ["wrong", "error"].contains(&outcome) {
            causes.entry(message.split(':').next().unwrap()).or_default().push(format!("{table}/{number}"));
        }
        results.push(json!({
            "table": table, "check": number.to_string(), "query": "", "outcome": outcome, "message": message,
            "level": if table == "advised" { "should" } else { "must" }, "micros": 0, "needs": needs,
            "refusal_passes": words[1].contains("refusal"),
            "written_by": if table == "theirs" { json!("other") } else { Json::Null },
        }));
    }
    let causes = Vec::from_iter(causes.into_iter().map(|(title, checks)| {
        json!({"title": title, "outcome": "wrong", "traits": [], "example": checks[0], "checks": checks})
    }));
    let greeting = json!({
        "name": "engine", "version": "1", "ops": ["read", "count", "append", "delete"],
        "features": ["dv", "mapping", "ntz"], "writerFeatures": ["dv"],
    });
    let run = json!({
        "engine": "engine", "version": "1", "role": role, "level": "must", "command": "",
        "greeting": greeting, "causes": causes, "results": results,
    });
    let timed = json!({"spec": "", "description": "", "digest": "", "features": ["inCommitTimestamp"]});
    let report = json!({"format_version": 2, "tables": {"timed": timed}, "specs": {}, "runs": [run]});
    serde_json::from_value(report).unwrap()
}

/// Each row of the engine as `NAME SUPPORT PASSED/ASKED`.
fn rows_of(role: &str, lines: &str) -> Vec<String> {
    let results = results_of(role, lines);
    let mut rows = Vec::new();
    for row in &FeatureMatrix::of(&results)[0].rows {
        let cell = row.cells[0];
        rows.push(format!("{} {} {}/{}", row.name, cell.support().unwrap(), cell.pass, cell.asked()));
    }
    rows
}

#[test]
fn every_operation_and_option_has_a_title() {
    let needed = EngineOp::all().filter(|operation| *operation != EngineOp::Close).map(EngineOp::name);
    for name in needed.chain(WRITE_OPTIONS) {
        assert!(ability_title(name).is_some(), "{name}");
    }
}

#[test]
fn what_was_never_asked_is_in_no_fraction() {
    let lines = "
        a read+dv pass
        a snapshot+dv unsupported
        a read+dv+timestamp unsupported no way
        b read+dv skipped";
    assert_eq!(
        rows_of("reader", lines),
        ["dv yes 1/1", "read yes 1/1", "timestamp no 0/0", "snapshot no 0/0"]
    );
    let all = AreaMatrix::of(&results_of("reader", lines)).all[0];
    assert_eq!((all.pass, all.asked(), all.unasked), (1, 1, 3));
}

#[test]
fn a_cause_is_charged_to_what_all_of_its_checks_need() {
    let lines = "
        a read+dv pass
        b read+ntz pass
        c read+mapping+dv wrong nulls
        d read+mapping+ntz wrong nulls";
    assert_eq!(rows_of("reader", lines), ["dv yes 1/1", "mapping wrong 0/2", "ntz yes 1/1", "read yes 2/2"]);
}

#[test]
fn a_cause_that_plain_tables_show_too_is_charged_to_no_feature() {
    let lines = "
        a read+dv pass
        b read error bad path
        c read+dv error bad path";
    assert_eq!(rows_of("reader", lines), ["dv yes 1/1", "read partly 1/3"]);
}

#[test]
fn a_table_that_cannot_be_read_says_nothing_of_filters_or_counts() {
    let lines = "
        a read+predicate pass
        b read+dv wrong rows
        b read+dv+predicate wrong other rows
        b count+dv wrong count";
    assert_eq!(rows_of("reader", lines), ["dv wrong 0/3", "read yes 1/1", "predicate yes 1/1"]);
}

#[test]
fn a_feature_that_works_alone_is_cleared_by_one_that_does_not() {
    let lines = "
        a read+dv pass
        b read+mapping pass
        c read+mapping wrong nulls
        d read+mapping+dv wrong swapped";
    assert_eq!(rows_of("reader", lines), ["dv yes 1/1", "mapping wrong 1/3", "read yes 2/2"]);
}

#[test]
fn neither_an_advisory_failure_nor_a_faulty_ability_clears_a_feature() {
    let lines = "
        a read+dv pass
        advised read error bad list
        b read+dv error bad list";
    assert_eq!(rows_of("reader", lines), ["dv partly 1/2", "read yes 1/2"]);
    let lines = "
        a append+dv pass
        b delete wrong kept
        c delete+dv wrong miscounted";
    assert_eq!(rows_of("writer", lines), ["dv wrong 1/2", "append yes 1/1", "delete wrong 0/2"]);
}

#[test]
fn a_cause_that_another_write_shows_on_a_plain_table_is_charged_to_no_feature() {
    let lines = "
        a append wrong bad statistics
        b delete+dv wrong bad statistics";
    assert_eq!(rows_of("writer", lines), ["append wrong 0/1", "delete wrong 0/1"]);
}

#[test]
fn a_write_that_breaks_the_rule_of_a_feature_is_charged_to_it_whatever_its_cause() {
    let lines = "
        a append+constraints pass
        a append+constraints+refusal wrong accepted: the constraint
        b append+refusal wrong accepted: not null";
    let rows = ["constraints wrong 1/2", "append yes 1/1", "refusal wrong 0/2"];
    assert_eq!(rows_of("writer", lines), rows);
}

#[test]
fn features_that_fail_only_together_share_the_blame() {
    let lines = "
        a read+dv pass
        b read+mapping pass
        c read+mapping+dv wrong swapped";
    assert_eq!(rows_of("reader", lines), ["dv wrong 1/2", "mapping wrong 1/2", "read yes 2/2"]);
}

#[test]
fn a_declined_table_is_charged_to_the_unclaimed_feature_and_refusals_show_no_support() {
    let lines = "
        a read+dv+shredding unsupported
        b read+shredding+refusal pass";
    assert_eq!(rows_of("reader", lines), ["shredding no 0/1", "refusal yes 1/1"]);
}

#[test]
fn a_description_of_a_table_shows_no_support_for_its_features() {
    let lines = "
        a txn+widening pass
        a read+widening unsupported";
    assert_eq!(rows_of("reader", lines), ["widening no 0/1", "txn yes 1/1"]);
}

#[test]
fn time_travel_on_a_table_with_its_own_commit_times_is_a_row_of_its_own() {
    let lines = "
        a read+timestamp pass
        timed read pass
        timed read+timestamp wrong old rows";
    assert_eq!(
        rows_of("reader", lines),
        ["inCommitTimestamp wrong 0/1", "read yes 2/2", "timestamp yes 1/1"]
    );
}

#[test]
fn an_advisory_failure_is_in_the_fraction_but_is_not_wrong() {
    assert_eq!(rows_of("reader", "a read pass\n advised read wrong"), ["read yes 1/2"]);
}

#[test]
fn a_writer_is_not_credited_with_a_feature_that_it_only_reads() {
    let lines = "
        a append pass
        a append+mergeSchema unsupported
        b append+mapping unsupported
        c delete+dv pass
        d delete wrong kept
        theirs read+mapping pass";
    let rows = [
        "dv yes 1/1",
        "mapping no 0/1",
        "append yes 1/1",
        "mergeSchema no 0/0",
        "delete wrong 1/2",
        "read_from yes 1/1",
    ];
    assert_eq!(rows_of("writer", lines), rows);
}

#[test]
fn a_report_without_needs_has_only_areas_and_still_leaves_out_a_missing_operation() {
    let results =
        results_of("reader", "a - pass\n a - unsupported it has no `cdf` operation\n b - unsupported no");
    assert!(FeatureMatrix::of(&results).is_empty());
    let all = AreaMatrix::of(&results).all[0];
    assert_eq!((all.pass, all.asked(), all.unasked), (1, 2, 1));
}
