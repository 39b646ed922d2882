//! `dat engines check`: a few requests on tiny tables, which show what an adapter gets wrong.

mod handles;
mod state;
mod store;
mod txn_append;

use std::path::{Path, PathBuf};

use super::guarded_table::copy_tree;
use super::judge::{Judgement, ask, tidy};
use super::{CheckResult, ON_DAT, Outcome, PlannedCheck, ReaderPlan, Selection, run_writer};
use crate::build::BuildOptions;
use crate::engine::adapter::{Adapter, GRACE};
use crate::engine::place::plain_scratch;
use crate::engine::{Answer, Engine, EngineOp, Failure, Greeting, Request, TableLocation};
use crate::error::{Error, ErrorKind, Result};
use crate::files::ScratchFolder;
use crate::suite::format::{Query, TABLE_CONTENT_FILE};
use crate::suite::read::{BuiltTable, Suite};

/// A table that needs no feature.
const PLAIN: &str = "
schema: {id: long, city: string}
commits:
  - {append: [[1, Oslo], [2, Lima]], txn: {app: loader, version: 7}}
  - append: [[3, null]]
reads:
  - {name: some, where: id > 1, columns: [city]}
";

/// It differs from [`PLAIN`] in the answer to every request that both have.
const REPLACEMENT: &str = "
schema: {id: long, city: string}
commits:
  - {append: [[4, Rome]], txn: {app: loader, version: 8}}
  - append: [[5, Bern]]
  - append: [[6, Graz], [7, Kyiv]]
";

const WITH_FEED: &str = "
schema: {id: long, city: string}
properties: {delta.enableChangeDataFeed: true}
commits:
  - append: [[1, Oslo], [2, Lima]]
  - delete: id = 1
reads:
  - {name: changes, changes: {from: 0}}
";

const WITH_ROW_IDS: &str = "
schema: {id: long, city: string}
properties: {delta.enableRowTracking: true}
commits:
  - append: [[1, Oslo], [2, Lima]]
reads:
  - {name: ids, columns: [id, _metadata.row_id]}
";

const WITH_DOMAINS: &str = "
schema: {id: long, city: string}
commits:
  - {append: [[1, Oslo]], domains: {kept: a, dropped: b}}
  - {append: [[2, Lima]], domains: {dropped: null}}
";

const IN_CATALOG: &str = "
schema: {id: long, city: string}
features: [catalogManaged]
commits:
  - append: [[1, Oslo]]
  - {append: [[2, Lima]], published: false}
";

const READER_TABLES: [(&str, &str); 6] = [
    ("plain", PLAIN),
    ("replacement", REPLACEMENT),
    ("with_feed", WITH_FEED),
    ("with_row_ids", WITH_ROW_IDS),
    ("with_domains", WITH_DOMAINS),
    ("in_catalog", IN_CATALOG),
];

/// The table on which a reader's operation is tried.
fn table_for_reading(op: EngineOp) -> &'static str {
    match op {
        EngineOp::Cdf => "with_feed",
        EngineOp::RowTracking => "with_row_ids",
        EngineOp::Domains => "with_domains",
        _ => "plain",
    }
}

/// The spec of a table whose last step is the writer's operation, if a step can be that.
fn spec_for_writing(op: EngineOp) -> Option<String> {
    let later_commits = match op {
        EngineOp::Create => return Some("{schema: {id: long, city: string}, commits: [create]}".to_owned()),
        EngineOp::Append => "{append: [[3, Rome]]}",
        EngineOp::Overwrite => "{overwrite: [[3, Rome]]}",
        EngineOp::Delete => "{delete: id = 1}",
        EngineOp::Update => "{update: {set: {id: id + 10}, where: id = 1}}",
        EngineOp::Merge => "{merge: {key: [id], rows: [[2, Bern], [3, Rome]]}}",
        EngineOp::Truncate => "truncate",
        EngineOp::UpdateFields => {
            let commits = "create, {append: [[1, [2, 3]]]}, {update: {set: {point.x: id + 10}}}";
            return Some(format!(
                "{{schema: 'id long, point struct<x long, y long>', commits: [{commits}]}}"
            ));
        }
        EngineOp::MergeInto => {
            "{merge: {rows: [[1, Bern], [2, Graz], [3, Rome]], on: target.id = source.id, \
             when_matched: [{where: source.id = 1, do: delete}, {set: {city: source.city}}]}}"
        }
        EngineOp::SetDomains => {
            "{empty: , domains: {first: a}}, {empty: , domains: {first: null, second: b}}"
        }
        EngineOp::Checksum => "{append: [[3, Rome]], then: [checksum]}",
        EngineOp::CleanLog => "{append: [[3, Rome]], then: [checkpoint, clean_log]}",
        EngineOp::Alter => "{alter: {set_properties: {team: sales}}}",
        EngineOp::Optimize => "{append: [[3, Rome]]}, optimize",
        EngineOp::Restore => "{append: [[3, Rome]]}, {restore: 1}",
        EngineOp::Checkpoint => "{append: [[3, Rome]], then: [checkpoint]}",
        EngineOp::Vacuum => "{overwrite: [[3, Rome]], then: [vacuum]}",
        _ => return None,
    };
    let commits = format!("create, {{append: [[1, Oslo], [2, Lima]]}}, {later_commits}");
    Some(format!("{{schema: {{id: long, city: string}}, commits: [{commits}]}}"))
}

/// What was found of one thing that an adapter must do.
pub struct Observation {
    /// An operation, or a rule of the protocol.
    pub subject: &'static str,
    /// Whether the adapter did it.
    pub outcome: Outcome,
    /// Why it did not pass.
    pub explanation: String,
}

impl Observation {
    /// An observation with any outcome.
    pub fn new(subject: &'static str, outcome: Outcome, explanation: &str) -> Self {
        Self { subject, outcome, explanation: explanation.to_owned() }
    }

    /// An observation that found nothing wrong.
    pub fn pass(subject: &'static str) -> Self {
        Self::new(subject, Outcome::Pass, "")
    }

    fn of_failure(subject: &'static str, request: &Request, failure: Failure) -> Self {
        let Judgement { outcome, message, .. } = Judgement::of_failure(failure, [], &[]);
        Self::new(subject, outcome, &format!("asked: `{}`\n{}", request.op(), tidy(&message)))
    }

    fn of_result(subject: &'static str, result: &CheckResult) -> Self {
        if result.outcome == Outcome::Pass {
            return Self::pass(subject);
        }
        Self::new(subject, result.outcome, &format!("asked: {}\n{}", result.query, result.explanation()))
    }
}

/// The tiny tables, built once for any number of engines.
pub struct Checkup {
    suite: Suite,
    checks: Vec<PlannedCheck>,
    scratch: ScratchFolder,
}

impl Checkup {
    /// Builds the tables in a temporary folder.
    pub fn new() -> Result<Self> {
        let mut specs = Vec::new();
        for (name, spec) in READER_TABLES {
            specs.push((PathBuf::from(format!("{name}.yaml")), spec.to_owned()));
        }
        for op in EngineOp::WRITES {
            if let Some(spec) = spec_for_writing(op) {
                specs.push((PathBuf::from(format!("{op}.yaml")), spec));
            }
        }
        let scratch = plain_scratch()?;
        let out = scratch.path().join("suite");
        let built = crate::build(&BuildOptions::of_texts(specs, &out))?.into_result();
        built.map_err(|cause| {
            Error::caused_by(ErrorKind::Internal, "cannot build the tables to check with", cause)
        })?;
        let suite = Suite::open(&out)?;
        let checks = ReaderPlan::new(&suite, &Selection::default())?.into_checks();
        Ok(Self { suite, checks, scratch })
    }

    /// Tries each operation that the engine declares, then its refusals and its caching. It stops at a
    /// timeout, since every later request might take as long.
    pub fn try_requests(&self, engine: &dyn Engine) -> Result<Vec<Observation>> {
        let mut observations = Vec::new();
        let mut answered = Vec::new();
        for op in EngineOp::READS.into_iter().chain(EngineOp::WRITES) {
            if !engine.greeting().serves(op) {
                continue;
            }
            let observation = match op {
                EngineOp::TxnAppend => self.try_txn_append(engine)?,
                _ if op.is_read() => self.try_reading(engine, op)?,
                _ => self.try_writing(engine, op)?,
            };
            let outcome = observation.outcome;
            observations.push(observation);
            match outcome {
                Outcome::Timeout => return Ok(observations),
                Outcome::Pass => answered.push(op),
                _ => {}
            }
        }
        if engine.greeting().serves(EngineOp::Open) {
            observations.extend(self.try_handle(engine)?);
            if observations.iter().any(|observation| observation.outcome == Outcome::Timeout) {
                return Ok(observations);
            }
        }
        if answered.is_empty() {
            let explanation = "it gave no right answer to any operation that it declares";
            observations.push(Observation::new("answers", Outcome::Wrong, explanation));
        }
        observations.push(self.try_refusal(engine)?);
        observations.push(self.try_caching(engine, &answered)?);
        if !engine.greeting().catalogs.is_empty() && answered.contains(&EngineOp::Read) {
            observations.push(self.try_catalog(engine)?);
        }
        Ok(observations)
    }

    fn table(&self, name: &str) -> Result<BuiltTable> {
        let table = self.suite.tables(|other| other == name)?.pop();
        table.ok_or_else(|| Error::internal(format!("dat has no table `{name}` to check with")))
    }

    /// A Parquet file with four rows that fit the table `plain`.
    fn four_rows(&self) -> Result<PathBuf> {
        Ok(self.table("replacement")?.folder.join(TABLE_CONTENT_FILE))
    }

    /// The check that reads all the rows of a table's latest version.
    fn latest_read_of(&self, table: &str) -> Result<&PlannedCheck> {
        let whole_read = Request::Read(Query::default());
        let mut checks = self.checks_of(table, EngineOp::Read).into_iter();
        let check = checks.find(|check| check.requests().all(|request| *request == whole_read));
        check.ok_or_else(|| Error::internal(format!("dat has no read of the whole table `{table}`")))
    }

    /// The checks of a table that ask for the operation and have an answer.
    fn checks_of(&self, table: &str, op: EngineOp) -> Vec<&PlannedCheck> {
        let mut checks = Vec::new();
        for check in &self.checks {
            let asks_for_op = check.requests().all(|request| request.operation() == op);
            if check.table().name() == table && asks_for_op && !check.must_refuse() {
                checks.push(check);
            }
        }
        checks
    }

    /// An adapter may leave parts of an operation unsupported, such as filters, so one pass is enough.
    fn try_reading(&self, engine: &dyn Engine, op: EngineOp) -> Result<Observation> {
        let mut best: Option<CheckResult> = None;
        for check in self.checks_of(table_for_reading(op), op) {
            let result = check.run(engine)?;
            if result.outcome.is_failure() {
                return Ok(Observation::of_result(op.name(), &result));
            }
            if best.is_none() || result.outcome == Outcome::Pass {
                best = Some(result);
            }
        }
        let best = best.ok_or_else(|| Error::internal(format!("dat has no table to try `{op}` on")))?;
        Ok(Observation::of_result(op.name(), &best))
    }

    fn try_writing(&self, engine: &dyn Engine, op: EngineOp) -> Result<Observation> {
        // Only dat's table is old enough for its log to be cleaned.
        let is_on_dat = op == EngineOp::CleanLog;
        let results =
            run_writer(&self.table(op.name())?, engine, &|check| check.ends_with(ON_DAT) == is_on_dat)?;
        let last =
            results.last().ok_or_else(|| Error::internal(format!("dat has no table to try `{op}` on")))?;
        Ok(Observation::of_result(op.name(), last))
    }

    /// Reads a table whose last commit only its catalog knows. An engine that declares a catalog must manage that.
    fn try_catalog(&self, engine: &dyn Engine) -> Result<Observation> {
        let mut observation =
            Observation::of_result("catalog", &self.latest_read_of("in_catalog")?.run(engine)?);
        if observation.outcome == Outcome::Unsupported {
            observation.outcome = Outcome::Wrong;
        }
        Ok(observation)
    }

    /// Asks about a folder that holds no table, which every engine must refuse.
    fn try_refusal(&self, engine: &dyn Engine) -> Result<Observation> {
        const SUBJECT: &str = "refusal";
        let Some(request) = self.plainest_request(engine.greeting()) else {
            return Ok(Observation::new(SUBJECT, Outcome::Skipped, "it has no operation that reads"));
        };
        let empty = self.scratch.folder()?;
        let (outcome, message) = match ask(engine, &TableLocation::local(empty.path())?, request) {
            Err(Failure::Refused(message)) if !message.is_empty() => return Ok(Observation::pass(SUBJECT)),
            Err(Failure::Refused(_)) => (Outcome::Wrong, "the reply has no `message`".to_owned()),
            Ok(_) => (Outcome::Wrong, "it answered".to_owned()),
            Err(failure) => {
                let judgement = Judgement::of_failure(failure, [], &[]);
                (judgement.outcome, judgement.message)
            }
        };
        let asked = format!("asked: `{}` of an empty folder, whose reply must be `error`", request.op());
        Ok(Observation::new(SUBJECT, outcome, &format!("{asked}\n{}", tidy(&message))))
    }

    fn plainest_request(&self, greeting: &Greeting) -> Option<&Request> {
        let op = EngineOp::READS.into_iter().find(|op| greeting.serves(*op))?;
        let check = self.checks_of(table_for_reading(op), op).into_iter().next()?;
        check.requests().next()
    }

    /// Asks about one table, puts another at its path, and asks again.
    fn try_caching(&self, engine: &dyn Engine, answered: &[EngineOp]) -> Result<Observation> {
        const SUBJECT: &str = "caching";
        let mut is_tried = false;
        for &op in answered.iter().filter(|op| op.is_read()) {
            let folder = self.scratch.folder()?;
            let at_one_path = AtOnePath { engine, path: folder.path().join("table") };
            for check in self.checks_of("plain", op) {
                check.run(&at_one_path)?;
            }
            for check in self.checks_of("replacement", op) {
                let result = check.run(&at_one_path)?;
                is_tried |= result.outcome == Outcome::Pass;
                // A fault that shows at a new path as well has nothing to do with caching.
                if result.outcome.is_failure() && check.run(engine)?.outcome == Outcome::Pass {
                    let mut observation = Observation::of_result(SUBJECT, &result);
                    let cause = "it fails only at a path that held another table before";
                    observation.explanation = format!("{cause}\n{}", observation.explanation);
                    return Ok(observation);
                }
            }
        }
        if is_tried {
            return Ok(Observation::pass(SUBJECT));
        }
        let explanation = "this needs a right answer to `read`, `count`, `snapshot` or `txn`";
        Ok(Observation::new(SUBJECT, Outcome::Skipped, explanation))
    }
}

/// Ends an adapter, and looks at how it ended and at what else it printed.
pub fn try_ending(adapter: Adapter) -> Vec<Observation> {
    let manners = match adapter.finish() {
        Ok(manners) => manners,
        Err(cause) => return vec![Observation::new("ending", Outcome::Crash, &tidy(&cause.to_string()))],
    };
    let output = match manners.first_stray_line {
        None => Observation::pass("output"),
        Some(line) => {
            let rule = "standard output takes one reply for each request; print the rest on standard error";
            Observation::new("output", Outcome::Wrong, &format!("{rule}\nit printed: {}", tidy(&line)))
        }
    };
    let ending = if manners.ended_by_itself {
        Observation::pass("ending")
    } else {
        let explanation = format!("it was still running {} s after its input had closed", GRACE.as_secs());
        Observation::new("ending", Outcome::Wrong, &explanation)
    };
    vec![output, ending]
}

/// An engine that is asked about this location, whichever table a check names.
struct Elsewhere<'a> {
    engine: &'a dyn Engine,
    location: &'a TableLocation,
}

impl Engine for Elsewhere<'_> {
    fn greeting(&self) -> &Greeting {
        self.engine.greeting()
    }

    fn ask(&self, _: &Path, request: &Request) -> Result<Answer, Failure> {
        self.engine.ask_at(self.location, request)
    }

    /// The engine never sees the check's own table.
    fn is_read_only(&self) -> bool {
        true
    }
}

/// An engine that is shown every table at the same path.
struct AtOnePath<'a> {
    engine: &'a dyn Engine,
    path: PathBuf,
}

impl Engine for AtOnePath<'_> {
    fn greeting(&self) -> &Greeting {
        self.engine.greeting()
    }

    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
        if self.path.exists() {
            std::fs::remove_dir_all(&self.path)?;
        }
        copy_tree(table, &self.path)?;
        self.engine.ask_at(&TableLocation::local(&self.path)?, request)
    }

    /// The engine only ever sees the copy.
    fn is_read_only(&self) -> bool {
        true
    }
}
