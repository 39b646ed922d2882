//! Validates a table, at once or in shards. Reports and plans cross as JSON.

use std::path::PathBuf;

use delta_dat::internals::on_threads;
use delta_dat::{Error, Progress, Report, ShardPlan, ValidateOptions};
use pyo3::prelude::*;
use serde_json::json;

use crate::{call, catalog_answer, describe, named, usage_error};

/// The arguments of `delta_dat.validate`, as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ValidateArguments {
    table: PathBuf,
    version: Option<u64>,
    log_only: bool,
    quick: bool,
    follow_outside: bool,
    /// Each is a code, with its lowest and its highest severity.
    levels: Vec<(String, (String, String))>,
    catalog: Option<String>,
}

impl ValidateArguments {
    fn options(&self) -> Result<ValidateOptions, Error> {
        let mut options = ValidateOptions {
            log_only: self.log_only,
            quick: self.quick,
            at_version: self.version,
            follow_outside: self.follow_outside,
            ..ValidateOptions::default()
        };
        for (code, (lowest, highest)) in &self.levels {
            options.levels.set(code.parse().map_err(usage_error)?, named(lowest)?, named(highest)?)?;
        }
        Ok(options)
    }
}

/// Validates a table, and returns its report.
#[pyfunction]
pub fn validate(py: Python, arguments: ValidateArguments) -> PyResult<String> {
    let report = call(py, || {
        let answer = catalog_answer(arguments.catalog.as_deref())?;
        delta_dat::validate_in_catalog(&arguments.table, answer.as_ref(), &arguments.options()?)
    })?;
    Ok(report_json(&report))
}

/// Fixes the version that the shards are to check, and returns their plan.
#[pyfunction]
pub fn plan_shards(py: Python, arguments: ValidateArguments) -> PyResult<String> {
    call(py, || {
        let answer = catalog_answer(arguments.catalog.as_deref())?;
        let plan = ShardPlan::new(&arguments.table, answer.as_ref(), &arguments.options()?)?;
        serde_json::to_string(&plan).map_err(usage_error)
    })
}

/// Checks the shard `K/N` of a plan, and returns its report. With 0 `threads` it takes every core.
#[pyfunction]
pub fn check_shard(py: Python, plan: &str, shard: &str, threads: usize) -> PyResult<String> {
    call(py, || {
        let plan: ShardPlan = serde_json::from_str(plan).map_err(from_another_build)?;
        let shard = shard.parse().map_err(usage_error)?;
        let report = on_threads(threads, || plan.check(shard, &Progress::default()))?;
        serde_json::to_string(&report).map_err(usage_error)
    })
}

/// Returns the table's report, given those of all its shards.
#[pyfunction]
pub fn merge_shards(py: Python, shards: Vec<String>) -> PyResult<String> {
    let report = call(py, || {
        let shards: Result<_, _> = shards.into_iter().map(|shard| serde_json::from_str(&shard)).collect();
        delta_dat::merge_shards(shards.map_err(from_another_build)?, &Progress::default())
    })?;
    Ok(report_json(&report))
}

fn from_another_build(cause: serde_json::Error) -> Error {
    usage_error(format_args!("every machine needs the same build of delta-dat: {cause}"))
}

fn report_json(report: &Report) -> String {
    let omitted: u64 = report.omitted.iter().map(|omitted| omitted.count).sum();
    let fields = json!({
        "verdict": report.verdict,
        "version": report.version,
        "diagnostics": describe(&report.diagnostics),
        "omitted": omitted,
        "impact": report.impact,
        "advice": report.advice,
    });
    fields.to_string()
}
