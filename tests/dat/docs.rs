//! The examples in the docs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::support::{Project, REPOSITORY};

fn pages() -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for folder in ["", "docs"] {
        for entry in fs::read_dir(Path::new(REPOSITORY).join(folder)).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "md") {
                pages.push(path);
            }
        }
    }
    pages
}

/// The fenced blocks of a language in a page.
fn blocks(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let first_line = format!("{language}\n");
    // Every second piece stands between an opening and a closing fence.
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(&first_line)).map(str::to_owned).collect()
}

fn has_key(yaml: &str, key: &str) -> bool {
    yaml.lines().any(|line| line.starts_with(key))
}

/// The YAML blocks of a page that are whole specs.
fn specs_in(page: &Path) -> Vec<String> {
    let mut specs = blocks(page, "yaml");
    specs.retain(|block| has_key(block, "schema:") && has_key(block, "commits:"));
    specs
}

#[test]
fn every_spec_builds_a_table_with_just_the_diagnostics_it_lists() {
    let input = Project::built("schema: {id: long, parity: string}\ncommits: [append: [[1, odd]]]");
    let mut built = 0;
    for spec in pages().iter().flat_map(|page| specs_in(page)) {
        let project = Project::with_specs(&[("example", &spec)]);
        fs::copy(
            input.path("out/tables/generated/t/parquet/table_content.parquet"),
            project.path("specs/rows.parquet"),
        )
        .unwrap();
        project.dat(&["build"]).exits(0);
        for table in delta_dat::Suite::open(&project.path("out")).unwrap().tables(|_| true).unwrap() {
            assert_eq!(
                crate::validate::serious_codes(&crate::validate::report_in_catalog(
                    &table.delta(),
                    table.catalog.as_ref()
                )),
                table.info.diagnostics,
                "{spec}"
            );
            built += 1;
        }
    }
    assert!(built >= 25, "{built}");
}

/// Collects the keys of every object in a JSON Schema that takes no other keys.
fn collect_keys(schema: &Json, keys: &mut BTreeSet<String>) {
    if schema["additionalProperties"] == false
        && let Some(properties) = schema["properties"].as_object()
    {
        keys.extend(properties.keys().cloned());
    }
    if let Some(members) = schema.as_object() {
        for member in members.values() {
            collect_keys(member, keys);
        }
    } else if let Some(items) = schema.as_array() {
        for item in items {
            collect_keys(item, keys);
        }
    }
}

/// Whether the YAML has the word as a key, or alone as an item of a list.
fn shows_key(yaml: &str, key: &str) -> bool {
    regex::Regex::new(&format!(r"(?m)[\s\[{{]{key}(:|$|[,\]])|^{key}:")).unwrap().is_match(yaml)
}

#[test]
fn the_reference_has_an_example_of_every_key() {
    let mut keys = BTreeSet::new();
    collect_keys(&delta_dat::internals::json_schema(), &mut keys);
    assert!(keys.len() > 150);
    let docs = Path::new(REPOSITORY).join("docs");
    let examples = [specs_in(&docs.join("spec.md")), specs_in(&docs.join("sql.md"))].concat().concat();
    keys.retain(|key| !shows_key(&examples, key));
    assert!(keys.is_empty(), "these keys have no example: {keys:?}");
}

/// The arguments of each `dat` command in a shell script.
fn dat_commands_in(script: &str) -> Vec<String> {
    let mut commands = Vec::new();
    for line in script.replace("\\\n", "").lines() {
        let line = line.trim().trim_start_matches("$ ");
        if let Some(arguments) = line.strip_prefix("dat ").or(line.strip_prefix("cargo run --release -- ")) {
            commands.push(arguments.to_owned());
        }
    }
    commands
}

#[test]
fn every_command_line_is_one_that_dat_takes() {
    let mut commands = Vec::new();
    for page in pages() {
        for language in ["sh", "console"] {
            commands.extend(dat_commands_in(&blocks(&page, language).concat()));
        }
    }
    let mut parsed = 0;
    for command in commands {
        let words = shlex::split(&command)
            .unwrap()
            .into_iter()
            .take_while(|word| !matches!(word.as_str(), ">" | ">>" | "|" | "&&"));
        delta_dat::cli::check_usage(["dat".to_owned()].into_iter().chain(words))
            .unwrap_or_else(|error| panic!("dat {command}\n{error}"));
        parsed += 1;
    }
    assert!(parsed >= 20, "{parsed}");
}

#[test]
fn every_link_leads_to_a_file() {
    let link = regex::Regex::new(r"\]\(([^)#:]+)(#[^)]*)?\)").unwrap();
    for page in pages() {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            assert!(page.with_file_name(&found[1]).exists(), "{}: {}", page.display(), &found[1]);
        }
    }
}
