//! A report as JUnit XML: a test suite for each engine. A case fails exactly if it fails the run.

use std::time::Duration;

use quick_junit::{NonSuccessKind, SerializeError, TestCase, TestCaseStatus, TestSuite};

use super::terminal::{account, label};
use super::{Report, Run};
use crate::engine::{CheckResult, Outcome};

pub(super) fn render(report: &Report) -> Result<String, SerializeError> {
    let mut junit = quick_junit::Report::new("dat");
    for run in &report.runs {
        let mut suite = TestSuite::new(run.title());
        suite.add_test_cases(run.results.iter().map(|result| case(report, run, result)));
        junit.add_test_suite(suite);
    }
    junit.to_string()
}

fn case(report: &Report, run: &Run, result: &CheckResult) -> TestCase {
    let mut status = match (run.standing(result).fails_run(), result.outcome) {
        (true, Outcome::Crash | Outcome::Timeout | Outcome::Error) => {
            TestCaseStatus::non_success(NonSuccessKind::Error)
        }
        (true, _) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        (false, Outcome::Pass) => TestCaseStatus::success(),
        (false, _) => TestCaseStatus::skipped(),
    };
    if !matches!(status, TestCaseStatus::Success { .. }) {
        let (label, explanation) = (label(run, result), result.explanation());
        let message = explanation.lines().next().map_or(label.clone(), |line| format!("{label}: {line}"));
        status.set_message(xml_text(&message));
        if result.outcome.is_failure() || result.known.is_some() {
            status.set_description(xml_text(&account(report, run, result)));
        }
    }
    let mut case = TestCase::new(result.check.as_str(), status);
    case.set_classname(format!("{}.{}", run.engine, result.table))
        .set_time(Duration::from_micros(result.micros));
    case
}

/// XML has no way to hold these two characters, and a row can.
fn xml_text(text: &str) -> String {
    text.replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff")
}
