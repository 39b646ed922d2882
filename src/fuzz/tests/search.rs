//! The search finds a fault hidden in an otherwise sound reader, once, and leaves a small spec of it.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::reader::{self, OwnReader};
use super::*;
use crate::compare::Rows;
use crate::engine::Failure;
use crate::fuzz::document::{items, values_of};
use crate::fuzz::{Blame, FaultSearch, FoundFault, FuzzTarget, SearchEvent, SearchLimits, SearchTally};
use crate::protocol::Value;
use crate::protocol::actions::Add;
use crate::protocol::features::MappingMode;
use crate::reader::Snapshot;
use crate::repro::{CheckBench, FaultFolder, ReproEngine, ScriptSource};
use crate::verdict::{Role, TableStore};

/// Forgets deletion vectors, but only under column mapping.
fn forgets_vectors_when_mapped(snapshot: &Snapshot, rows: Rows) -> Result<Rows, Failure> {
    if snapshot.definition.mapping == MappingMode::None {
        return Ok(rows);
    }
    let whole = snapshot
        .files
        .iter()
        .flat_map(|add| snapshot.scan_file(&Add { deletion_vector: None, ..Add::clone(add) }));
    Ok(Rows { batches: whole.collect::<Result<_, _>>()?, ..rows })
}

/// Skips a file that has the least `long` in a column.
fn loses_the_least_long(_: &Snapshot, mut rows: Rows) -> Result<Rows, Failure> {
    rows.batches.retain(|batch| {
        let values = values_of(std::slice::from_ref(batch), &rows.schema).concat();
        !values.contains(&Value::Integer(i64::MIN))
    });
    Ok(rows)
}

/// Refuses every partitioned table, which is a third of all.
fn refuses_partitions(snapshot: &Snapshot, rows: Rows) -> Result<Rows, Failure> {
    match snapshot.definition.partition_fields().next() {
        Some(field) => Err(Failure::Refused(format!(
            "cannot parse the partition `{}` of type {}",
            field.name, field.data_type
        ))),
        None => Ok(rows),
    }
}

fn crashes_on_partitions(snapshot: &Snapshot, rows: Rows) -> Result<Rows, Failure> {
    refuses_partitions(snapshot, rows).map_err(|_| Failure::Crashed("it exited".to_owned()))
}

/// Loses the least `long`, and also the first batch of every partitioned table.
fn has_a_frequent_and_a_rare_fault(snapshot: &Snapshot, rows: Rows) -> Result<Rows, Failure> {
    let mut rows = loses_the_least_long(snapshot, rows)?;
    if !snapshot.definition.partition_columns.is_empty() && !rows.batches.is_empty() {
        rows.batches.remove(0);
    }
    Ok(rows)
}

struct Run {
    faults: Vec<FoundFault>,
    tally: SearchTally,
    /// The text of each saved spec and report.
    files: Vec<(String, String)>,
}

fn fault_folder<'a>(engine: &'a OwnReader, folder: &Path) -> FaultFolder<'a> {
    let tested = ReproEngine {
        engine,
        name: "reader",
        role: Role::Reader,
        store: TableStore::Local,
        options: "--engine reader".to_owned(),
        timeout: Duration::MAX,
        scripts: ScriptSource::None("it is a test"),
    };
    FaultFolder::new(CheckBench::new(tested).unwrap(), folder.to_owned(), "--seed 0".to_owned())
}

/// Searches until `wanted` faults are new, or the cases run out.
fn search(fault: reader::PlantedFault, cases: u64, wanted: usize, jobs: usize, folder: &Path) -> Run {
    let (engine, enough) = (OwnReader::with_fault(fault), AtomicBool::new(false));
    let target = FuzzTarget::new(&engine, Role::Reader).unwrap();
    let limits = SearchLimits { cases: Some(cases), time: None, interrupted: Some(&enough) };
    let mut search = FaultSearch::new(&target, seeds(1).start, target.features(None).unwrap(), limits);
    let mut fault_folder = fault_folder(&engine, folder);
    search.learn(&[folder.to_owned()]).unwrap();
    let known = search.faults.len();
    search
        .run(jobs, &mut |event: SearchEvent| {
            if let SearchEvent::Found(index, fault) = event {
                fault_folder.save(index, fault)?;
                enough.store(index + 1 >= known + wanted, Ordering::Relaxed);
            }
            Ok(())
        })
        .unwrap();
    let mut files = Vec::new();
    for index in 0..search.faults.len() {
        // A fault that was known before this run is not saved again.
        if let Some(path) = fault_folder.path_of(index) {
            files.push((
                fs::read_to_string(path).unwrap(),
                fs::read_to_string(path.with_extension("md")).unwrap(),
            ));
        }
    }
    Run { files, faults: search.faults, tally: search.tally }
}

/// The saved spec and report of the fault, which must be small and show it again.
fn found(fault: reader::PlantedFault, title: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut run = search(fault, 500, 1, 2, folder.path());
    let (spec, report) = run.files.remove(0);
    assert_eq!(run.faults[0].title(), title, "{spec}");
    assert!(items(run.faults[0].spec.get("commits")).len() <= 3 && spec.lines().count() <= 25, "{spec}");
    assert!(spec.contains("expect:") && report.contains(spec.trim_end()), "{report}");
    let again = search(fault, 0, 1, 1, folder.path());
    assert_eq!(again.faults.iter().map(FoundFault::title).collect::<Vec<_>>(), [title]);
    (spec, report)
}

#[test]
fn a_fault_that_needs_two_features() {
    let (_, report) =
        found(forgets_vectors_when_mapped, "wrong on a table with columnMapping, delete, deletionVectors");
    for part in [
        "# reader 1.2.3: wrong",
        "## Expected",
        "1 unexpected (+)",
        "dat test repro --engine reader --only fuzz_",
    ] {
        assert!(report.contains(part), "no {part} in\n{report}");
    }
}

#[test]
fn a_fault_that_needs_one_value() {
    let (spec, _) = found(loses_the_least_long, "wrong on a table with large long, long");
    assert!(spec.contains("- append: [[-9223372036854775808]]"), "{spec}");
}

#[test]
fn a_frequent_fault_is_reported_once_and_is_known_the_next_time() {
    let first = tempfile::tempdir().unwrap();
    let second = tempfile::tempdir().unwrap();
    let run = search(refuses_partitions, 40, 9, 1, first.path());
    assert_eq!(
        run.faults.iter().map(FoundFault::title).collect::<Vec<_>>(),
        ["error on a table with partition_by"]
    );
    assert!(run.faults[0].hits > 5 && run.tally.tables == 40, "{:?}", run.faults);

    let on_more_jobs = search(refuses_partitions, 40, 9, 3, second.path());
    assert_eq!(
        (&on_more_jobs.files[0].0, on_more_jobs.faults[0].hits),
        (&run.files[0].0, run.faults[0].hits)
    );

    let later = search(refuses_partitions, 40, 9, 2, first.path());
    assert_eq!((later.files.len(), later.faults.len(), later.faults[0].hits), (0, 1, run.faults[0].hits));
}

#[test]
fn a_frequent_fault_does_not_hide_a_rare_one() {
    let run = search(has_a_frequent_and_a_rare_fault, 500, 2, 2, tempfile::tempdir().unwrap().path());
    let mut titles: Vec<_> = run.faults.iter().map(FoundFault::title).collect();
    titles.sort();
    assert_eq!(titles, ["wrong on a table with large long, long", "wrong on a table with partition_by"]);
}

#[test]
fn tables_that_would_crash_again_are_mostly_left_out() {
    let run = search(crashes_on_partitions, 48, 9, 2, tempfile::tempdir().unwrap().path());
    assert_eq!(
        run.faults.iter().map(FoundFault::title).collect::<Vec<_>>(),
        ["crash on a table with partition_by"]
    );
    assert!(run.tally.avoided > 0 && run.tally.avoided + run.tally.tables == 48, "{:?}", run.tally);
}

#[test]
fn a_table_that_the_validator_rejects_is_blamed_on_dat() {
    let text = "{name: t, schema: {a: int}, properties: {delta.columnMapping.mode: id}, write: {column_names: display}, commits: [{append: [1]}]}";
    let document = crate::spec::SpecFile::from_text("t.yaml".as_ref(), text).load().tables[0].spec.to_node();
    let engine = OwnReader::with_fault(|_, _| panic!("the engine is not to be asked"));
    let target = FuzzTarget::new(&engine, Role::Reader).unwrap();
    let failures = target.examine(&document).unwrap().failures;
    assert!(matches!(&failures[..], [failure] if matches!(failure.blame, Blame::Dat(_))), "{failures:?}");

    let folder = tempfile::tempdir().unwrap();
    let mut fault_folder = fault_folder(&engine, folder.path());
    fault_folder.save(0, &FoundFault::new(document, &failures[0], &[], Some(0))).unwrap();
    let report = fs::read_to_string(folder.path().join("t.md")).unwrap();
    assert!(
        report.contains("a fault of dat, not of the engine") && report.contains("the validator says"),
        "{report}"
    );
}
