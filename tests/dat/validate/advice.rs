//! Following the advice makes a table valid, at the cost that the report names. The scripts are run as they are given.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, SystemTime};

use arrow::array::AsArray;
use arrow::datatypes::Int64Type;
use delta_dat::internals::{StoredTable, diff_rows};
use delta_dat::{Remedy, RemedyAction, Report, Rows, ValidateOptions, Validity, validate};
use serde::Deserialize;

use super::faults::{Case, faults, matching, plant_fault};
use super::{Built, built, files_under, printed, report, serious_codes};
use crate::support::{REPOSITORY, path_from, rows_at};

/// A repair, and then the end of what it leaves in the history, take no more steps than this.
const MOST_STEPS: usize = 3;

#[derive(Deserialize)]
struct AdviceCases {
    tables: BTreeMap<String, String>,
    cases: Vec<AdviceCase>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AdviceCase {
    fault: Case,
    leaves: BTreeMap<String, Vec<i64>>,
    only: Option<String>,
    folder: Option<String>,
}

/// A Python process that runs scripts.
struct ScriptRunner {
    engine: &'static str,
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl ScriptRunner {
    fn start(engine: &'static str, python: PathBuf) -> Self {
        let mut command = Command::new(python);
        command.arg(Path::new(REPOSITORY).join("tests/advice/run_scripts.py")).arg(engine);
        command.current_dir(env!("CARGO_TARGET_TMPDIR"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        Self { engine, process, answers }
    }

    fn script_of<'a>(&self, remedy: &'a Remedy) -> Option<&'a String> {
        if self.engine == "spark" { remedy.spark.as_ref() } else { remedy.deltalake.as_ref() }
    }

    /// The remedies of a report that this engine has a script for.
    fn remedies(&self, report: &Report) -> Vec<Remedy> {
        let all = report.advice.iter().flat_map(|advice| &advice.options);
        all.filter(|remedy| self.script_of(remedy).is_some()).cloned().collect()
    }

    /// The actions of a case that this engine must have a script for.
    fn actions_of<'a>(&self, case: &'a AdviceCase) -> Vec<&'a String> {
        case.leaves.keys().filter(|action| self.engine != "spark" || *action != "correct_sizes").collect()
    }

    fn run(&mut self, script: &str) -> Result<(), String> {
        writeln!(self.process.stdin.as_mut().unwrap(), "{}", serde_json::json!(script)).unwrap();
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        match serde_json::from_str::<Option<String>>(&answer).expect("the runner has ended") {
            Some(error) => Err(format!("{script}{error}")),
            None => Ok(()),
        }
    }

    fn follow(&mut self, remedy: &Remedy, root: &Path) -> Result<(), String> {
        let script = self.script_of(remedy).unwrap();
        self.run(script)?;
        // The advice says to run it again the next day.
        if self.engine == "spark" && remedy.action == RemedyAction::CleanUpLog {
            make_older(root);
            self.run(script)?;
        }
        Ok(())
    }
}

impl Drop for ScriptRunner {
    fn drop(&mut self) {
        // This closes its input first, which ends it.
        self.process.wait().unwrap();
    }
}

fn make_older(root: &Path) {
    let two_days = Duration::from_secs(2 * 24 * 3600);
    for file in files_under(&root.join("_delta_log")) {
        let modified: SystemTime = file.metadata().unwrap().modified().unwrap();
        fs::File::options().write(true).open(file).unwrap().set_modified(modified - two_days).unwrap();
    }
}

fn latest_rows(root: &Path) -> Option<Rows> {
    let table = StoredTable::open(root).ok()?;
    rows_at(&table, table.latest_version()).ok()
}

fn ids(rows: &Rows) -> Vec<i64> {
    let mut ids = Vec::new();
    for batch in &rows.batches {
        ids.extend(batch.column(0).as_primitive::<Int64Type>().values());
    }
    ids.sort_unstable();
    ids
}

fn action_name(remedy: &Remedy) -> String {
    serde_json::to_value(remedy.action).unwrap().as_str().unwrap().to_owned()
}

/// The case's table with its fault, and how many rows it had without.
fn faulty_table(case: &AdviceCase, tables: &BTreeMap<String, String>) -> (Built, usize) {
    let mut table = built(tables.get(&case.fault.table).unwrap_or(&case.fault.table));
    if let Some(name) = &case.folder {
        let root = table.folder.path().join(name);
        fs::rename(&table.root, &root).unwrap();
        table.root = root;
    }
    let sound_rows = ids(&latest_rows(&table.root).unwrap()).len();
    plant_fault(&table.root, &case.fault);
    (table, sound_rows)
}

/// Takes one remedy, and then those that lose nothing until the table is valid.
fn follow_to_the_end(runner: &mut ScriptRunner, root: &Path, first: &Remedy) -> Result<(), String> {
    let mut remedy = first.clone();
    for _ in 0..MOST_STEPS {
        runner.follow(&remedy, root)?;
        if remedy.action == RemedyAction::CopyTable {
            fs::remove_dir_all(root).unwrap();
            fs::rename(format!("{}_copy", root.display()), root).unwrap();
        }
        let report = report(root);
        if report.verdict == Validity::Valid {
            return Ok(());
        }
        let next = runner.remedies(&report).into_iter().find(|remedy| !remedy.loses_data);
        remedy = next.ok_or_else(|| format!("no harmless step is left for\n{}", printed(&report)))?;
    }
    Err(format!("the table is still not valid:\n{}", printed(&report(root))))
}

fn try_action(
    runner: &mut ScriptRunner,
    case: &AdviceCase,
    tables: &BTreeMap<String, String>,
    action: &str,
) -> Result<(), String> {
    let (table, sound_rows) = faulty_table(case, tables);
    let report = report(&table.root);
    let remedies = runner.remedies(&report);
    let mut actions: Vec<String> = remedies.iter().map(action_name).collect();
    actions.sort();
    let codes: Vec<String> = case.fault.codes.iter().map(u16::to_string).collect();
    if actions.iter().collect::<Vec<_>>() != runner.actions_of(case) || serious_codes(&report) != codes {
        return Err(format!("there are commands for {actions:?}, after\n{}", printed(&report)));
    }
    let remedy = remedies.iter().find(|remedy| action_name(remedy) == action).unwrap();
    let before = latest_rows(&table.root);
    follow_to_the_end(runner, &table.root, remedy)?;

    let after = latest_rows(&table.root).unwrap();
    if ids(&after) != case.leaves[action] {
        return Err(format!("the ids are {:?}", ids(&after)));
    }
    let lost = sound_rows.saturating_sub(ids(&after).len()) as u64;
    let is_counted = !case.fault.table.contains("stats: none");
    let is_cost_true = match before {
        _ if remedy.action == RemedyAction::DropFiles => {
            remedy.loses_data && remedy.rows_removed == is_counted.then_some(lost)
        }
        _ if remedy.loses_data => true,
        Some(before) => diff_rows(&before.schema, &before.batches, &after.batches).is_none(),
        None => lost == 0,
    };
    if is_cost_true { Ok(()) } else { Err(format!("the cost is not as in {remedy:?}")) }
}

fn follow_all(mut runner: ScriptRunner) {
    let AdviceCases { mut tables, cases } = serde_yaml::from_str(include_str!("advice.yaml")).unwrap();
    tables.extend(faults().tables);
    let mut failures = Vec::new();
    for case in &cases {
        if case.only.as_ref().is_some_and(|only| only != runner.engine) {
            let (table, _) = faulty_table(case, &tables);
            assert!(runner.remedies(&report(&table.root)).is_empty(), "{:?}", case.fault);
            continue;
        }
        for action in runner.actions_of(case) {
            if let Err(why) = try_action(&mut runner, case, &tables, action) {
                failures.push(format!("{action} on {:?}:\n{why}", case.fault));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
#[ignore = "needs DAT_PYTHON"]
fn following_the_advice_with_deltalake_makes_the_table_valid() {
    follow_all(ScriptRunner::start("deltalake", path_from("DAT_PYTHON")));
}

#[test]
#[ignore = "needs DAT_JARS and DAT_SPARK_PYTHON"]
fn following_the_advice_on_spark_makes_the_table_valid() {
    follow_all(ScriptRunner::start("spark", path_from("DAT_SPARK_PYTHON")));
}

#[test]
fn an_older_version_gets_no_advice_since_commands_act_on_the_latest() {
    let table = built("{schema: {id: long}, commits: [append: [1], append: [2], append: [3]]}");
    fs::remove_file(&matching(&table.root, "@1")[0]).unwrap();
    let older = validate(&table.root, &ValidateOptions { at_version: Some(1), ..ValidateOptions::default() })
        .unwrap();
    assert_eq!((older.verdict, older.advice.len()), (Validity::Invalid, 0));
    assert_eq!(older.impact.unwrap().last_readable_version, Some(0));
    assert_eq!(report(&table.root).advice.len(), 1);
}
