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

/// Cuts, repeats, moves and replaces words and lines.
fn mangle(text: &str, dice: &mut fastrand::Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..dice.u32(1..=3) {
        let by_line = dice.u32(..4) == 0;
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let mut pieces: Vec<&str> = if by_line {
            text.split_inclusive('\n').collect()
        } else {
            let cut = text.split_inclusive(|c| !is_word(c));
            cut.flat_map(|piece| {
                <[_; 2]>::from(piece.split_at(piece.trim_end_matches(|c| !is_word(c)).len()))
            })
            .collect()
        };
        pieces.retain(|piece| !piece.is_empty());
        pieces.push("");
        let [here, there] = [(); 2].map(|()| dice.u32(..pieces.len() as u32) as usize);
        let fragment = FRAGMENTS[dice.u32(..FRAGMENTS.len() as u32) as usize];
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

fn assert_survives(usual: u64, original: impl Fn(u64) -> SpecFile + Sync) {
    let outcomes = |seed| {
        let (file, mut dice) = (original(seed), fastrand::Rng::with_seed(seed));
        let texts: Vec<_> = (0..8).map(|_| mangle(&file.text, &mut dice)).collect();
        let outcome = |text: String| {
            catch_quietly(|| builds(&file.path, &text))
                .map_err(|panic| format!("seed {seed}: {panic}\n{text}"))
        };
        texts.into_iter().map(outcome).collect::<Vec<_>>()
    };
    let outcomes: Vec<_> =
        on_threads(0, || Ok(seeds(usual).into_par_iter().flat_map(outcomes).collect())).unwrap();
    let panics: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.clone().err()).collect();
    assert!(panics.is_empty(), "{}", panics.join("\n"));
    assert!(
        outcomes.contains(&Ok(true)) && outcomes.contains(&Ok(false)),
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
        let file = &files[fastrand::Rng::with_seed(seed).u32(..files.len() as u32) as usize];
        SpecFile::from_text(&file.path, &file.text)
    });
}
