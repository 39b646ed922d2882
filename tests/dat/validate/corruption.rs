//! Seeded corruption of every kind of file: never a panic, and never wrong rows without a diagnostic.

use std::fs;
use std::path::Path;

use delta_dat::Validity;
use delta_dat::internals::{ReadError, StoredTable, diff_rows};

use super::{built, files_under, report};

const EVERY_KIND_OF_FILE: &str = r#"
schema: {id: long, part: int, text: string, nested: "map<string, array<decimal(20,2)>>", v: variant}
partition_by: [part]
properties: {delta.enableDeletionVectors: true, delta.enableChangeDataFeed: true, delta.enableRowTracking: true}
commits:
  - append: [[1, 1, a, {k: [1.5]}, {a: 1}], [2, 1, b, null, 7], [3, 1, null, {}, null]]
    write: {compression: none}
    then: [checkpoint]
  - update: {set: {text: "'z'"}, where: id = 2}
    write: {compression: zstd, data_pages: v2}
    then: [checksum, compact_log]
  - delete: id = 1
    write: {vector_storage: inline}
    then: [{checkpoint: {format: v2_parquet, sidecars: 1}}]
  - delete: id = 3
    write: {emptied_files: keep}
"#;

/// How many corrupt copies of each file are tried. `DAT_DAMAGE_ROUNDS` asks for a longer search.
fn rounds() -> usize {
    std::env::var("DAT_DAMAGE_ROUNDS").map_or(12, |rounds| rounds.parse().unwrap())
}

fn read(root: &Path) -> Result<Vec<arrow::array::RecordBatch>, ReadError> {
    StoredTable::open(root)?.snapshot(None)?.scan().collect()
}

/// Calls `judge` with each corrupt copy of each file in place, and words that say which copy it is.
fn try_corrupt_copies(
    root: &Path,
    corrupt: fn(&mut fastrand::Rng, Vec<u8>) -> Vec<u8>,
    judge: impl Fn(&Path, &[u8], &str),
) {
    let mut random = fastrand::Rng::with_seed(4);
    for file in files_under(root) {
        let sound = fs::read(&file).unwrap();
        for round in 0..rounds() {
            let bytes = corrupt(&mut random, sound.clone());
            fs::write(&file, &bytes).unwrap();
            judge(&file, &bytes, &format!("{}, round {round}", file.display()));
        }
        fs::write(&file, sound).unwrap();
    }
}

fn cut_short(random: &mut fastrand::Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(random.usize(..bytes.len() - 1));
    bytes
}

#[test]
fn a_file_that_is_cut_short_is_reported() {
    let table = built(EVERY_KIND_OF_FILE);
    assert_eq!(report(&table.root).verdict, Validity::Valid);
    try_corrupt_copies(&table.root, cut_short, |file, bytes, what| {
        // Whole lines of JSON are a commit like any other.
        let last_line = bytes.trim_ascii_end().rsplit(|byte| *byte == b'\n').next().unwrap();
        let may_be_sound = file.extension().is_some_and(|name| name == "json")
            && serde_json::from_slice::<serde_json::Value>(last_line).is_ok();
        assert!(report(&table.root).verdict != Validity::Valid || may_be_sound, "{what}");
    });
}

/// Flips one bit of a byte, or all of them.
fn flip_bits(random: &mut fastrand::Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    let at = random.usize(..bytes.len());
    bytes[at] ^= if random.bool() { 1 << random.u8(..8) } else { 0xff };
    bytes
}

#[test]
fn a_flipped_byte_is_reported_or_leaves_the_table_readable() {
    let table = built(EVERY_KIND_OF_FILE);
    let schema = StoredTable::open(&table.root).unwrap().snapshot(None).unwrap().definition.schema.clone();
    let rows = read(&table.root).unwrap();
    try_corrupt_copies(&table.root, flip_bits, |file, _, what| {
        let (verdict, after) = (report(&table.root).verdict, read(&table.root));
        assert!(verdict != Validity::Valid || after.is_ok(), "{what}: {}", after.unwrap_err());
        // A vector has a checksum, and a checkpoint the commits, so no change to them can pass unseen.
        let name = file.to_str().unwrap();
        if verdict == Validity::Valid
            && (name.ends_with(".bin") || name.contains("checkpoint") || name.contains("_sidecars"))
        {
            assert_eq!(diff_rows(&schema, &rows, &after.unwrap()), None, "{what}");
        }
    });
}

/// Lays the largest 32-bit length, as Thrift or as plain bytes, over a random place.
#[cfg(unix)]
fn write_huge_length(random: &mut fastrand::Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    let lengths: [&[u8]; 3] = [b"\xfe\xff\xff\xff\x0f", b"\xfc\xff\xff\xff\xff\x07", b"\xff\xff\xff\x7f"];
    let length = lengths[random.usize(..lengths.len())];
    let at = random.usize(..bytes.len() - length.len());
    bytes[at..at + length.len()].copy_from_slice(length);
    bytes
}

#[cfg(unix)]
#[test]
fn a_huge_length_sizes_no_memory() {
    let table = built(EVERY_KIND_OF_FILE);
    try_corrupt_copies(&table.root, write_huge_length, |_, _, what| {
        // With its data limited to less than the length, dat would abort if it believed one.
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", r#"ulimit -d 1500000 && exec "$0" validate "$1""#, env!("CARGO_BIN_EXE_dat")]);
        let output = limited.arg(&table.root).env("RAYON_NUM_THREADS", "2").output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(0 | 1)) && !stderr.contains("panicked"),
            "{what}: {stderr}"
        );
    });
}
