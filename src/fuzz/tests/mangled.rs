//! Specs with random edits to their text give a diagnostic or a table, and never a panic.

use std::path::Path;

use super::*;
use crate::build::{BuildPlan, stage};
use crate::reader::catch_quietly;
use crate::spec::{SpecFile, find};

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "", "null", "~", "true", "0", "1", "-1", "4294967296", "9223372036854775807", "-9223372036854775808", "1e999", "NaN",
    "[", "]", "{", "}", "[]", "{}", ":", ": ", ",", "- ", "\n", "\t", " ", "#", "'", "\"", "`", "\\", "(", ")", "<", ">", ".",
    "..", "/", "&x ", "*x", "<<: ", "!!binary ", "? ", "|", "---\n", "{{", "}}", "{{ n }}", "{% if", "é", "😀", "\u{feff}", "\0",
    "\r\n", "void", "variant", "struct<>", "array<void>", "decimal(0,0)", "decimal(38,38)", " not null", "0001-01-01",
    "9999-12-31T23:59:59.999Z", "_change_type", "element",
];

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Splits a text into its words and the single characters between them. Some pieces are empty.
fn words_and_separators(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for piece in text.split_inclusive(|c| !is_in_word(c)) {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        pieces.push(word);
        pieces.push(&piece[word.len()..]);
    }
    pieces
}

/// A random index. It is drawn as 32 bits, so that a seed gives the same on every machine.
fn index_below(length: usize, dice: &mut fastrand::Rng) -> usize {
    dice.u32(..length as u32) as usize
}

/// Cuts, repeats, moves and replaces words and lines.
fn mangle(text: &str, dice: &mut fastrand::Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..dice.u32(1..=3) {
        let by_line = dice.u32(..4) == 0;
        let mut pieces =
            if by_line { text.split_inclusive('\n').collect() } else { words_and_separators(&text) };
        pieces.retain(|piece| !piece.is_empty());
        pieces.push("");
        let here = index_below(pieces.len(), dice);
        let there = index_below(pieces.len(), dice);
        let fragment = FRAGMENTS[index_below(FRAGMENTS.len(), dice)];
        match dice.u32(..6) {
            0 => pieces[here] = "",
            1 => pieces.insert(here, pieces[there]),
            2 => pieces.swap(here, there),
            3 => pieces[here] = pieces[there],
            4 => pieces[here] = fragment,
            _ => pieces.insert(here, fragment),
        }
        text = pieces.concat();
    }
    text
}

/// Whether it gave a table. A matrix is represented by its first.
fn builds(path: &Path, text: &str) -> bool {
    let scratch = tempfile::tempdir().unwrap();
    let mut plan = BuildPlan::of_files(vec![SpecFile::from_text(path, text)], &[]).unwrap();
    let work = scratch.path().join("table");
    let staged =
        plan.tables.first().map(|planned| stage(&planned.table, &work, &work.join("delta")).unwrap());
    let has_table = matches!(staged, Some(Ok(_)));
    if let Some(Err(mistakes)) = staged {
        plan.note(0, "table", mistakes);
    }
    let rendered: Vec<_> = plan.diagnostics().iter().map(|diagnostic| diagnostic.render(false)).collect();
    assert!(has_table || !rendered.is_empty(), "there is neither a table nor a diagnostic");
    has_table
}

/// Builds eight mangled copies of a spec, and says of each whether it gave a table. None may panic.
fn build_mangled_copies(file: &SpecFile, seed: u64) -> Vec<bool> {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut gave_table = Vec::new();
    for _ in 0..8 {
        let text = mangle(&file.text, &mut dice);
        match catch_quietly(|| builds(&file.path, &text)) {
            Ok(has_table) => gave_table.push(has_table),
            Err(panic) => panic!("seed {seed}: {panic}\n{text}"),
        }
    }
    gave_table
}

fn assert_survives(usual: u64, original: impl Fn(u64) -> SpecFile + Sync) {
    let builds = seeds(usual).into_par_iter().flat_map(|seed| build_mangled_copies(&original(seed), seed));
    let gave_table: Vec<bool> = on_threads(0, || Ok(builds.collect())).unwrap();
    assert!(
        gave_table.contains(&true) && gave_table.contains(&false),
        "the edits should break some specs and not all"
    );
}

#[test]
fn generated_specs() {
    assert_survives(80, |seed| {
        SpecFile::from_text("mangled.yaml".as_ref(), &print(&spec(seed, &FeatureSet::all()), Syntax::Yaml))
    });
}

#[test]
fn the_suites_specs() {
    let paths = find(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("specs")], &|_| false).unwrap();
    let mut files: Vec<_> = paths.iter().map(|path| SpecFile::read(path).unwrap()).collect();
    // These may be large, and an edit that leaves them valid would cost a whole build.
    files.retain(|file| !file.text.contains("generate:") && !file.text.contains("repeat:"));
    assert_survives(80, |seed| {
        let file = &files[index_below(files.len(), &mut fastrand::Rng::with_seed(seed))];
        SpecFile::from_text(&file.path, &file.text)
    });
}
