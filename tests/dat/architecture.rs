//! The rules of docs/architecture.md, held against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::support::REPOSITORY;

/// One file of the library, without its comments and its unit tests.
struct SourceFile {
    /// Its path from `src/`.
    path: PathBuf,
    code: String,
}

impl SourceFile {
    /// The top-level module that it is part of.
    fn module(&self) -> String {
        let first = Path::new(self.path.iter().next().unwrap());
        first.file_stem().unwrap().to_string_lossy().into_owned()
    }
}

fn source_files() -> Vec<SourceFile> {
    let root = Path::new(REPOSITORY).join("src");
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().path().strip_prefix(&root).unwrap().to_owned();
        let is_test = path.iter().any(|name| name == "tests" || name == "tests.rs");
        let is_root = path == Path::new("lib.rs") || path == Path::new("main.rs");
        if is_test || is_root || path.extension().is_none_or(|ending| ending != "rs") {
            continue;
        }
        let text = fs::read_to_string(root.join(&path)).unwrap();
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines: Vec<_> =
            before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        files.push(SourceFile { path, code: lines.join("\n") });
    }
    files
}

/// The modules as the page's table lists them, from the lowest up.
fn documented_modules() -> Vec<String> {
    let page = fs::read_to_string(Path::new(REPOSITORY).join("docs/architecture.md")).unwrap();
    let row = Regex::new(r"(?m)^\| `(\w+)(?:/|\.rs)` \|").unwrap();
    let table = page.split("\n\n").find(|block| block.starts_with("| Module |")).unwrap();
    row.captures_iter(table).map(|found| found[1].to_owned()).collect()
}

#[test]
fn the_page_lists_every_module() {
    let in_source: BTreeSet<String> = source_files().iter().map(SourceFile::module).collect();
    assert_eq!(BTreeSet::from_iter(documented_modules()), in_source);
}

#[test]
fn a_module_imports_only_those_listed_before_it() {
    let modules = documented_modules();
    let import = Regex::new(r"\bcrate::(\w*)").unwrap();
    let mut wrong_way = BTreeSet::new();
    for file in source_files() {
        let position = modules.iter().position(|module| *module == file.module()).unwrap();
        let allowed = &modules[..=position];
        // `crate::{..}` and the names that lib.rs exports would hide the module, so they are wrong too.
        for found in import.captures_iter(&file.code) {
            if !allowed.iter().any(|module| *module == found[1]) {
                wrong_way.insert(format!("{} uses {}", file.path.display(), &found[0]));
            }
        }
    }
    assert!(wrong_way.is_empty(), "{wrong_way:#?}");
}

#[test]
fn no_two_types_have_one_name() {
    // An associated type, such as `type Err = ..`, is indented and so is left out.
    let declaration =
        Regex::new(r"(?m)^(?:\s*(?:pub\S* )?(?:struct|enum|trait)|(?:pub\S* )?type) ([A-Z]\w*)").unwrap();
    let mut places: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for file in source_files() {
        for found in declaration.captures_iter(&file.code) {
            places.entry(found[1].to_owned()).or_default().push(file.path.clone());
        }
    }
    assert!(places.len() > 300, "only {} types were found", places.len());
    places.retain(|_, files| files.len() > 1);
    assert!(places.is_empty(), "{places:#?}");
}
