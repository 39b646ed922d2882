//! `--quick`, which checks the log and only the presence and size of files.

use std::fs;
use std::path::{Path, PathBuf};

use delta_dat::internals::StoreMethod;
use delta_dat::{Report, Severity, ValidateOptions, Validity, validate_in_catalog};

use super::served::{ServedFolder, lists_root};
use super::{Built, built, files_under, printed, report, serious_codes};

const WITH_VECTOR: &str = "{schema: {id: long}, properties: {delta.enableDeletionVectors: true}, \
    commits: [append: [1, 2], append: [3], append: [4], delete: id = 1]}";

fn quick_report(root: &Path, whole: &Report) -> Report {
    let options = ValidateOptions { quick: true, ..ValidateOptions::default() };
    validate_in_catalog(root, whole.catalog.as_ref(), &options).unwrap()
}

/// A quick check reports every file that is gone or has the wrong size, and no fault that the whole check lacks.
pub fn assert_quick_agrees_with(whole: &Report, root: &Path) {
    let quick = quick_report(root, whole);
    for found in quick.diagnostics.iter().filter(|found| found.severity > Severity::Info) {
        assert!(whole.diagnostics.contains(found), "only a quick check of {} has\n{found}", root.display());
    }
    for found in whole.diagnostics.iter().filter(|found| [7101, 7102].contains(&found.code.number)) {
        assert!(quick.diagnostics.contains(found), "a quick check of {} lacks\n{found}", root.display());
    }
}

fn file_ending(table: &Built, ending: &str) -> PathBuf {
    files_under(&table.root).into_iter().find(|file| file.to_str().unwrap().ends_with(ending)).unwrap()
}

fn cut_last_byte(file: &Path) {
    let bytes = fs::read(file).unwrap();
    fs::write(file, &bytes[..bytes.len() - 1]).unwrap();
}

fn remove(file: &Path) {
    fs::remove_file(file).unwrap();
}

#[test]
fn files_that_are_gone_or_cut_are_found_in_a_folder_and_in_a_store() {
    for (ending, damage, code) in [
        (".parquet", remove as fn(&Path), "7101"),
        (".parquet", cut_last_byte, "7102"),
        (".bin", remove, "4402"),
        (".bin", cut_last_byte, "4403"),
    ] {
        let table = built(WITH_VECTOR);
        damage(&file_ending(&table, ending));
        let whole = report(&table.root);
        assert_eq!(serious_codes(&quick_report(&table.root, &whole)), [code], "{}", printed(&whole));
        assert_quick_agrees_with(&whole, &table.root);

        let served = ServedFolder::of(&table.root);
        served.validate(&["--quick"]).exits(1).says(&format!("error[{code}]"));
        assert!(served.requests_for_data().iter().all(|(method, _)| *method == StoreMethod::List));

        served.deny(lists_root);
        served.validate(&["--quick"]).exits(1).says(&format!("error[{code}]"));
        assert!(served.requests_for_data().iter().all(|(method, _)| *method != StoreMethod::Get));
    }
}

#[test]
fn no_file_is_decoded() {
    let table = built(WITH_VECTOR);
    for ending in [".parquet", ".bin"] {
        let file = file_ending(&table, ending);
        fs::write(&file, vec![0; file.metadata().unwrap().len() as usize]).unwrap();
    }
    let whole = report(&table.root);
    assert_eq!(
        (whole.verdict, quick_report(&table.root, &whole).verdict),
        (Validity::Invalid, Validity::Valid)
    );
}

#[test]
fn a_listing_stops_where_asking_for_each_file_is_cheaper() {
    let table = built(WITH_VECTOR);
    for number in 0..4000 {
        fs::write(table.root.join(format!("other-{number}")), "").unwrap();
    }
    let served = ServedFolder::of(&table.root);
    served.validate(&["--quick", "--at-version", "0"]).exits(0);
    let methods: Vec<_> = served.requests_for_data().into_iter().map(|(method, _)| method).collect();
    assert_eq!(methods, [StoreMethod::Head]);

    // The other files come first, so the listing gives up before it has found either of the two.
    served.validate(&["--quick", "--at-version", "1"]).exits(0);
    let requests = served.requests_for_data();
    let heads = requests.iter().filter(|(method, _)| *method == StoreMethod::Head).count();
    assert!(heads == 2 && requests.len() <= 4, "{requests:?}");
}
