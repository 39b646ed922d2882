//! Shards of a validation merge into the report of a single run, or not at all.

use std::fs;
use std::path::Path;

use delta_dat::internals::StoreMethod;
use delta_dat::{
    Progress, Report, Shard, ShardPlan, ShardReport, ValidateOptions, ValidationStage, merge_shards, validate,
};
use rayon::prelude::*;
use serde_json::json;

use super::served::ServedFolder;
use super::{Built, built, files_under, printed, report, serious_codes};

/// It has row ids, an identity column, vectors, change files and a commit that only moves rows.
const BUSY: &str = "
schema: {id: {type: long, identity: {start: 100, step: -3}}, n: int, p: int}
partition_by: [p]
properties: {delta.enableDeletionVectors: true, delta.enableChangeDataFeed: true, delta.enableRowTracking: true}
commits:
  - append: [{n: 1, p: 1}, {n: 2, p: 1}, {n: 3, p: 2}]
  - append: [{n: 4, p: 1}, {n: 5, p: 2}, {n: 6, p: 2}]
    then: [checkpoint]
  - update: {set: {n: 20}, where: n = 2}
  - optimize: {}
  - append: [{n: 7, p: 1}, {n: 8, p: 1}, {n: 9, p: 2}, {n: 10, p: 2}]
  - append: [{n: 11, p: 1}, {n: 12, p: 1}]
  - delete: n = 7
";
const TWO_COMMITS: &str = "{schema: {id: long}, commits: [append: [1], append: [2]]}";

/// A shard's report, after the journey through JSON that it makes between machines.
fn shard_report(plan: &ShardPlan, number: usize, count: usize) -> ShardReport {
    let report = plan.check(Shard { number, count }, &Progress::default()).unwrap();
    serde_json::from_str(&serde_json::to_string(&report).unwrap()).unwrap()
}

/// All that so many shards and their merge report is what the single run did.
pub fn assert_shards_merge_to(single: &Report, root: &Path, options: &ValidateOptions, count: usize) {
    let plan = ShardPlan::new(root, single.catalog.as_ref(), options).unwrap();
    let shards = (1..=count).rev().map(|number| shard_report(&plan, number, count)).collect();
    let merged = merge_shards(shards, &Progress::default()).unwrap();
    assert_eq!(json!(merged), json!(single), "{count} shards of {}", root.display());
}

/// Does one thing that happens to tables, to a file that is picked at random.
fn damage(root: &Path, random: &mut fastrand::Rng) {
    let files = files_under(root);
    let file = random.choice(&files).unwrap();
    let mut bytes = fs::read(file).unwrap();
    let is_commit = file.extension().is_some_and(|ending| ending == "json");
    match random.u8(..6) {
        _ if bytes.is_empty() => return,
        0 => return fs::remove_file(file).unwrap(),
        1 => bytes.truncate(random.usize(..bytes.len())),
        2 => *random.choice(&mut bytes).unwrap() ^= 1 << random.u8(..8),
        3 if is_commit => {
            bytes =
                String::from_utf8_lossy(&bytes).replace(r#""baseRowId":"#, r#""baseRowId":0,"was":"#).into()
        }
        _ if is_commit => {
            let mut lines: Vec<_> = bytes.split_inclusive(|byte| *byte == b'\n').collect();
            lines.remove(random.usize(..lines.len()));
            bytes = lines.concat();
        }
        _ => {
            let alike: Vec<_> = files.iter().filter(|other| other.parent() == file.parent()).collect();
            bytes = fs::read(random.choice(alike).unwrap()).unwrap();
        }
    }
    let modified = file.metadata().unwrap().modified().unwrap();
    fs::write(file, bytes).unwrap();
    fs::File::options().write(true).open(file).unwrap().set_modified(modified).unwrap();
}

#[test]
fn the_shards_of_a_damaged_table_merge_into_the_single_report() {
    let rounds: u64 = std::env::var("DAT_DAMAGE_ROUNDS").map_or(120, |rounds| rounds.parse().unwrap());
    let reports: Vec<Report> = (0..rounds)
        .into_par_iter()
        .map(|seed| {
            let mut random = fastrand::Rng::with_seed(seed);
            let table = built(BUSY);
            for _ in 0..random.usize(1..4) {
                damage(&table.root, &mut random);
            }
            let options = ValidateOptions {
                quick: seed % 10 == 0,
                every_info: seed % 3 == 0,
                ..ValidateOptions::default()
            };
            let single = validate(&table.root, &options).unwrap();
            assert_shards_merge_to(&single, &table.root, &options, random.usize(1..7));
            single
        })
        .collect();
    // The damage must have reached the faults that no shard can see alone.
    let all: String = reports.iter().map(printed).collect();
    for words in ["two live rows have the row id", "in identity column", "[9102]", "[9201]", "[7101]"] {
        assert!(all.contains(words), "no table had {words}");
    }
}

#[test]
fn more_shards_than_files_and_a_table_without_a_log_merge_too() {
    let table = built(TWO_COMMITS);
    let options = ValidateOptions::default();
    assert_shards_merge_to(&report(&table.root), &table.root, &options, 5);
    fs::remove_dir_all(table.root.join("_delta_log")).unwrap();
    assert_eq!(serious_codes(&report(&table.root)), ["2101"]);
    assert_shards_merge_to(&report(&table.root), &table.root, &options, 2);
}

#[test]
fn a_plan_holds_to_its_version_while_the_table_grows_and_gets_checkpoints() {
    let table = built(
        "{schema: {id: long}, properties: {delta.checkpoint.writeStatsAsStruct: true}, commits: \
         [append: [1], {append: [2], then: [checkpoint, checksum]}, {overwrite: [3], then: [checksum]}]}",
    );
    let mut later = files_under(&table.root.join("_delta_log"));
    later.retain(|file| {
        !file.ends_with(format!("{:020}.json", 0)) && !file.ends_with(format!("{:020}.json", 1))
    });
    let contents: Vec<_> = later.iter().map(|file| fs::read(file).unwrap()).collect();
    for file in &later {
        fs::remove_file(file).unwrap();
    }
    let plan = ShardPlan::new(&table.root, None, &ValidateOptions::default()).unwrap();
    let early = shard_report(&plan, 2, 2);
    for (file, content) in later.iter().zip(contents) {
        fs::write(file, content).unwrap();
    }
    let merged = merge_shards(vec![early, shard_report(&plan, 1, 2)], &Progress::default()).unwrap();
    assert_eq!((merged.version, printed(&merged)), (Some(1), String::new()));

    // A shard with a plan of its own has the checkpoint's statistics to check as well.
    let own =
        ShardPlan::new(&table.root, None, &ValidateOptions { at_version: Some(1), ..Default::default() });
    let shards = vec![shard_report(&plan, 1, 2), shard_report(&own.unwrap(), 2, 2)];
    let error = merge_shards(shards, &Progress::default()).unwrap_err().to_string();
    assert!(error.contains("they saw different logs"), "{error}");
}

#[test]
fn each_file_is_read_by_one_shard_and_the_bytes_are_even() {
    let appends = [40_000, 2_000, 20_000, 5_000, 15_000, 10_000, 1_000, 30_000, 25_000, 3_000]
        .map(|rows| format!("append: {{generate: {{count: {rows}, columns: {{id: i * i * 7919}}}}}}"));
    let table = built(&format!("{{schema: {{id: long}}, commits: [{}]}}", appends.join(", ")));
    let served = ServedFolder::of(&table.root);
    let out = table.folder.path().join("shard.json");
    let (mut read, mut loads) = (Vec::new(), Vec::new());
    for shard in ["1/3", "2/3", "3/3"] {
        served.validate(&["--shard", shard, "--out-file", out.to_str().unwrap()]).exits(0);
        let mut requests = served.requests_for_data();
        requests.retain(|(method, _)| *method == StoreMethod::Get);
        let files: Vec<_> = requests.into_iter().map(|(_, key)| table.root.join(key)).collect();
        loads.push(files.iter().map(|file| file.metadata().unwrap().len()).sum::<u64>());
        read.extend(files);
    }
    read.sort();
    let mut data_files = files_under(&table.root);
    data_files.retain(|file| file.extension().is_some_and(|ending| ending == "parquet"));
    assert_eq!(read, data_files);
    assert!(loads.iter().max().unwrap() * 4 < loads.iter().min().unwrap() * 5, "{loads:?}");
}

#[test]
fn progress_ends_with_all_of_the_last_stage_done() {
    let table = built(BUSY);
    let options = ValidateOptions::default();
    assert_eq!(serious_codes(&validate(&table.root, &options).unwrap()), [""; 0]);
    let end = options.progress.now();
    assert!(end.stage == ValidationStage::Rewrites && end.total > 2 && end.done == end.total, "{end}");
}

impl Built {
    fn shard(&self, options: &str, file: &str) {
        let (code, stdout, stderr) = self.dat(&format!("validate TABLE --shard {options} --out-file {file}"));
        assert!(code == 0 && stdout.is_empty() && stderr.contains("there is no verdict until"), "{stderr}");
        assert!(!fs::read_to_string(self.folder.path().join(file)).unwrap().contains("verdict"));
    }
}

#[test]
fn the_merge_prints_and_exits_as_a_single_run() {
    let table = built(BUSY);
    fs::remove_file(files_under(&table.root.join("p=2")).pop().unwrap()).unwrap();
    fs::write(files_under(&table.root.join("p=1")).pop().unwrap(), "not Parquet").unwrap();
    table.shard("1/2", "1.json");
    table.shard("2/2", "2.json");
    for options in ["--verbose", "--format json", "--mode ignore --out-file page.html"] {
        let single = table.dat(&format!("validate TABLE {options}"));
        assert_eq!(single.0, i32::from(!options.contains("ignore")));
        assert_eq!(table.dat(&format!("validate --merge 2.json 1.json {options}")), single);
    }
}

#[test]
fn shards_that_are_not_one_whole_are_refused() {
    let (table, other) = (built(TWO_COMMITS), built(TWO_COMMITS));
    table.shard("1/2", "1.json");
    table.shard("2/2", "2.json");
    table.shard("2/3", "of3.json");
    table.shard("2/2 --quick", "quick.json");
    other.shard("2/2", table.folder.path().join("other.json").to_str().unwrap());
    let older = fs::read_to_string(table.folder.path().join("2.json"))
        .unwrap()
        .replace(r#""dat":""#, r#""dat":"old "#);
    fs::write(table.folder.path().join("older.json"), older).unwrap();
    table.dat("validate TABLE --out-file whole.json");
    let table = table.with_commit(2, r#"{"commitInfo":{}}"#);
    table.shard("2/2", "later.json");
    table.shard("2/2 --at-version 1", "pinned.json");
    for (line, words) in [
        ("--merge 1.json", "missing: 2/2"),
        ("--merge 1.json 2.json 2.json", "shard 2/2 is given twice"),
        ("--merge 1.json of3.json", "different numbers of shards"),
        ("--merge 1.json quick.json", "they differ in --quick"),
        ("--merge 1.json other.json", "they are of different tables"),
        ("--merge 1.json older.json", "and dat old "),
        ("--merge 1.json later.json", "versions 1 and 2; give every shard the same --at-version"),
        ("--merge 1.json whole.json", "the --out-file of `dat validate --shard` is expected"),
        ("--merge 1.json 2.json --out-file 2.json", "it is an input"),
        ("--merge 1.json 2.json --quick", "cannot be used with"),
        ("TABLE --shard 1/2", "needs an --out-file"),
        ("TABLE --shard 1/2 --out-file whole.json", "is not the report of a shard"),
        ("TABLE TABLE --shard 1/2 --out-file 3.json", "name just that table"),
        ("TABLE --shard 3/2 --out-file 3.json", "K from 1 to N"),
    ] {
        let (code, _, stderr) = table.dat(&format!("validate {line}"));
        assert!(code == 2 && stderr.contains(words), "{line}: {code} {stderr}");
    }
    assert_eq!(table.dat("validate --merge 1.json pinned.json").0, 0);

    let table = table.with_commit(1, r#"{"commitInfo":{}}"#);
    assert!(
        table
            .dat("validate --merge 1.json 2.json")
            .2
            .contains("no longer the one that the shards began with")
    );
}
