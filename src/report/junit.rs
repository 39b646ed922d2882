//! A report as JUnit XML: a test suite for each engine. It has a failing case exactly if the test fails.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Property, SerializeError, TestCase, TestCaseStatus, TestSuite};

use super::account::{account, label, provenance};
use crate::runner::{CheckResult, Outcome};
use crate::text::{one_line, printable};
use crate::verdict::{Run, Standing, TestResults};

/// The XML, with a case for each result and for each other reason to fail.
pub(super) fn render(results: &TestResults) -> Result<String, SerializeError> {
    let mut junit = quick_junit::Report::new("dat");
    for run in &results.runs {
        let mut suite = TestSuite::new(one_line(&run.title()));
        suite.add_properties(provenance(results).map(|text| Property::new("tested with", one_line(&text))));
        for result in &run.results {
            suite.add_test_case(case_of_result(results, run, result));
        }
        for shortfall in run.shortfalls() {
            suite.add_test_case(case_of_run(&run.engine, NonSuccessKind::Failure, &shortfall.to_string()));
        }
        junit.add_test_suite(suite);
    }
    for absence in results.absent_engines() {
        let mut suite = TestSuite::new("not started");
        suite.add_test_case(case_of_run("dat", NonSuccessKind::Error, &absence));
        junit.add_test_suite(suite);
    }
    junit.to_string()
}

fn case_of_result(results: &TestResults, run: &Run, result: &CheckResult) -> TestCase {
    let standing = run.standing(result);
    let mut status = status_of(result.outcome, standing);
    if standing != Standing::Fine || result.outcome != Outcome::Pass {
        let mut message = label(run, result);
        if let Some(line) = result.explanation().lines().next() {
            message += &format!(": {line}");
        }
        status.set_message(one_line(&message));
    }
    if standing != Standing::Fine {
        status.set_description(printable(&account(results, run, result)));
    }
    let mut case = TestCase::new(one_line(&result.check), status);
    case.set_classname(one_line(&format!("{}.{}", run.engine, result.table)));
    case.set_time(Duration::from_micros(result.micros));
    case
}

/// To JUnit an error is a test that could not finish, and a failure is one whose answer was not the right one.
fn status_of(outcome: Outcome, standing: Standing) -> TestCaseStatus {
    if standing.fails_run() {
        let is_unfinished = matches!(outcome, Outcome::Crash | Outcome::Timeout | Outcome::Error);
        TestCaseStatus::non_success(if is_unfinished {
            NonSuccessKind::Error
        } else {
            NonSuccessKind::Failure
        })
    } else if outcome == Outcome::Pass {
        TestCaseStatus::success()
    } else {
        TestCaseStatus::skipped()
    }
}

/// A failing case for what is wrong with a whole run, since a CI service looks only at cases.
fn case_of_run(engine: &str, kind: NonSuccessKind, why: &str) -> TestCase {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(one_line(why));
    let mut case = TestCase::new("the whole run", status);
    case.set_classname(one_line(engine));
    case
}
