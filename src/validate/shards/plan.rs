//! What the shards of one validation must agree on: the table, its version and the options.

use std::collections::HashSet;
use std::ffi::OsStr;

use serde::{Deserialize, Serialize};

use super::{ShardReport, digest_of_work};
use crate::diagnostic::codes::data::MISSING_FILE;
use crate::diagnostic::codes::files::MISSING_VECTOR;
use crate::error::{Error, Result};
use crate::protocol::catalog::CatalogAnswer;
use crate::reader::listing::LogListing;
use crate::reader::{ReadError, StoredTable, again_if_changed};
use crate::shard::Shard;
use crate::validate::data::{FileFindings, SpanningEvidence};
use crate::validate::steps::{CheckedTable, Opened, input_name};
use crate::validate::{Levels, Progress, Report, ValidateOptions, diagnose};

/// Another build may check other things, or share the files out in another way.
const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("DAT_SOURCES_HASH"));

/// One version of a table, and how to validate it. Send it to each machine that is to check a shard: they all
/// judge that version, however the table grows. It holds no credentials.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardPlan {
    dat: String,
    input: String,
    /// There is none if the table has no log.
    version: Option<u64>,
    /// Whether the version was asked for, and is not just the latest that there was.
    is_version_given: bool,
    upkeep: UpkeepEnds,
    catalog: Option<CatalogAnswer>,
    quick: bool,
    follow_outside: bool,
    levels: Levels,
    every_info: bool,
}

/// The last version, up to the plan's, that had each kind of file which a writer adds to the log after a commit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct UpkeepEnds {
    checkpoint: Option<u64>,
    checksum: Option<u64>,
    compaction: Option<u64>,
}

impl ShardPlan {
    /// Lists the table's log, and fixes the version. It fails where [`validate`](crate::validate()) would, and
    /// for `log_only`, which leaves nothing to share.
    pub fn new(
        root: impl AsRef<OsStr>,
        answer: Option<&CatalogAnswer>,
        options: &ValidateOptions,
    ) -> Result<Self> {
        if options.log_only {
            return Err(Error::usage("shards share the data files, so a check of only the log has none"));
        }
        let root = root.as_ref();
        if root.to_str().is_none() {
            return Err(Error::usage("the path of a table that is validated in shards must be UTF-8"));
        }
        let mut plan = Self {
            dat: BUILD.to_owned(),
            input: input_name(root),
            version: None,
            is_version_given: options.at_version.is_some(),
            upkeep: UpkeepEnds::default(),
            catalog: answer.cloned(),
            quick: options.quick,
            follow_outside: options.follow_outside,
            levels: options.levels.clone(),
            every_info: options.every_info,
        };
        match StoredTable::open_in_catalog(root, answer) {
            Ok(mut table) => {
                let version = options.at_version.unwrap_or(table.latest_version());
                table.end_at(version)?;
                plan.version = Some(version);
                plan.upkeep = UpkeepEnds::of(&table.listing);
            }
            Err(ReadError::Table(_)) => {}
            Err(ReadError::Other(error)) => return Err(error),
        }
        Ok(plan)
    }

    /// The table's path or URL.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The version that the shards judge. There is none if the table has no log.
    pub fn version(&self) -> Option<u64> {
        self.version
    }

    /// The options that the plan was made with.
    pub fn options(&self) -> ValidateOptions {
        ValidateOptions {
            at_version: if self.is_version_given { self.version } else { None },
            quick: self.quick,
            follow_outside: self.follow_outside,
            levels: self.levels.clone(),
            every_info: self.every_info,
            ..ValidateOptions::default()
        }
    }

    /// Replays the log, and checks one shard's share of the files.
    pub fn check(&self, shard: Shard, progress: &Progress) -> Result<ShardReport> {
        if !(1..=shard.count).contains(&shard.number) {
            return Err(Error::usage(format!("there is no shard {shard}: they are counted from 1")));
        }
        let options = ValidateOptions { progress: progress.clone(), ..self.options() };
        let mut findings = FileFindings::new(options.info_limit());
        let (work, evidence) = match self.check_log(&options)? {
            Opened::Table(table) => (digest_of_work(&table), table.check_share(shard, &mut findings)?),
            Opened::NoLog(_) => (None, SpanningEvidence::default()),
        };
        Ok(ShardReport { shard, plan: self.clone(), work, findings, evidence })
    }

    /// Checks the log as it was when the plan was made.
    pub(super) fn check_log<'a>(&self, options: &'a ValidateOptions) -> Result<Opened<CheckedTable<'a>>> {
        if self.dat != BUILD {
            return Err(Error::usage(format!(
                "this is dat {BUILD}, and the validation was begun by dat {}; every machine needs the same build",
                self.dat
            )));
        }
        again_if_changed(|| self.list_and_check_log(options))
    }

    fn list_and_check_log<'a>(&self, options: &'a ValidateOptions) -> Result<Opened<CheckedTable<'a>>> {
        let opened = Opened::open(self.input.as_ref(), self.catalog.as_ref(), options)?;
        let (mut table, version) = match (opened, self.version) {
            (Opened::Table(table), Some(version)) if version <= table.latest_version() => (table, version),
            (Opened::NoLog(report), None) => return Ok(Opened::NoLog(report)),
            _ => return Err(self.log_has_changed()),
        };
        self.upkeep.forget_later(&mut table.listing, version);
        let has_grown = table.latest_version() > version;
        let end = if self.is_version_given || has_grown { Some(version) } else { None };
        Ok(Opened::Table(CheckedTable::check_log_up_to(self.input.clone(), table, end, options)?))
    }

    /// Fails if the shards missed a file that the table no longer needs. Their version was only the latest when
    /// they began, so vacuum was free to take it.
    pub(super) fn check_was_not_vacuumed(&self, report: &Report) -> Result<()> {
        let missed = missing_files(report);
        if self.is_version_given || missed.is_empty() {
            return Ok(());
        }
        let options = ValidateOptions { quick: true, ..self.options() };
        let latest = diagnose(&self.input, self.catalog.as_ref(), &options)?;
        if latest.version == report.version || !missed.is_disjoint(&missing_files(&latest)) {
            return Ok(());
        }
        Err(Error::usage(format!(
            "{} has been written and vacuumed since the shards began; run the shards again",
            self.input
        )))
    }

    pub(super) fn log_has_changed(&self) -> Error {
        Error::usage(format!(
            "the log of {} is no longer the one that the shards began with: it has been cleaned or replaced, or \
             the path leads elsewhere from here; run the shards again",
            self.input
        ))
    }

    /// Why shards of the two plans do not belong together, if they do not.
    pub(super) fn difference_from(&self, other: &Self) -> Option<String> {
        if self.dat != other.dat {
            return Some(format!("they were made by dat {} and dat {}", self.dat, other.dat));
        }
        if self.input.trim_end_matches('/') != other.input.trim_end_matches('/') {
            return Some(format!("they are of different tables, {} and {}", self.input, other.input));
        }
        if let (Some(ours), Some(theirs)) = (self.version, other.version)
            && ours != theirs
        {
            return Some(format!(
                "they checked versions {ours} and {theirs}; give every shard the same --at-version"
            ));
        }
        let settings = [
            ("--quick", self.quick == other.quick),
            ("--follow-outside", self.follow_outside == other.follow_outside),
            ("--diagnostic-level", self.levels == other.levels),
            ("--all", self.every_info == other.every_info),
            ("--catalog", self.catalog == other.catalog),
        ];
        let (option, _) = settings.into_iter().find(|(_, is_same)| !is_same)?;
        Some(format!("they differ in {option}"))
    }
}

/// The data files that are missing, or whose vectors are.
fn missing_files(report: &Report) -> HashSet<&Option<String>> {
    let missing =
        report.diagnostics.iter().filter(|found| [MISSING_FILE, MISSING_VECTOR].contains(&found.code));
    missing.map(|found| &found.location.data_file).collect()
}

impl UpkeepEnds {
    fn of(log: &LogListing) -> Self {
        Self {
            checkpoint: log.checkpoints.keys().next_back().copied(),
            checksum: log.checksums.keys().next_back().copied(),
            compaction: log.compactions.keys().map(|(_, to)| *to).max(),
        }
    }

    /// Forgets the files about versions up to `version` that have been written since. They would give the shards
    /// that start later more to check than the others.
    fn forget_later(self, log: &mut LogListing, version: u64) {
        let checkpoints = log.checkpoints.len();
        log.checkpoints.retain(|&found, _| found > version || Some(found) <= self.checkpoint);
        if log.checkpoints.len() < checkpoints {
            log.last_checkpoint = None;
        }
        log.checksums.retain(|&found, _| found > version || Some(found) <= self.checksum);
        log.compactions.retain(|&(_, to), _| to > version || Some(to) <= self.compaction);
    }
}
