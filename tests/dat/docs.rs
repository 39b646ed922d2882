//! The examples in the docs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::support::{Project, REPOSITORY};

fn pages() -> Vec<PathBuf> {
    let in_folder = |folder: &str| {
        fs::read_dir(Path::new(REPOSITORY).join(folder)).unwrap().map(|entry| entry.unwrap().path())
    };
    in_folder("")
        .chain(in_folder("docs"))
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

/// The fenced blocks of a language in a page.
fn blocks(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

fn specs_in(page: &Path) -> Vec<String> {
    let has = |block: &str, key| block.lines().any(|line| line.starts_with(key));
    blocks(page, "yaml").into_iter().filter(|block| has(block, "schema:") && has(block, "commits:")).collect()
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
                crate::validate::serious_codes(&crate::validate::report(&table.delta())),
                table.info.diagnostics,
                "{spec}"
            );
            built += 1;
        }
    }
    assert!(built >= 25, "{built}");
}

#[test]
fn the_reference_has_an_example_of_every_key() {
    fn collect(schema: &Json, keys: &mut BTreeSet<String>) {
        let properties = schema["properties"].as_object().filter(|_| schema["additionalProperties"] == false);
        keys.extend(properties.into_iter().flat_map(|properties| properties.keys().cloned()));
        let children = schema
            .as_object()
            .into_iter()
            .flat_map(|members| members.values())
            .chain(schema.as_array().into_iter().flatten());
        children.for_each(|child| collect(child, keys));
    }
    let mut keys = BTreeSet::new();
    collect(&delta_dat::internals::json_schema(), &mut keys);
    let examples = specs_in(&Path::new(REPOSITORY).join("docs/spec.md")).concat();
    let is_shown = |key: &String| {
        regex::Regex::new(&format!(r"(?m)[\s\[{{]{key}(:|$|[,\]])|^{key}:")).unwrap().is_match(&examples)
    };
    assert!(keys.len() > 150);
    assert_eq!(keys.iter().filter(|key| !is_shown(key)).collect::<Vec<_>>(), Vec::<&String>::new());
}

#[test]
fn every_command_line_is_one_that_dat_takes() {
    let scripts = pages()
        .into_iter()
        .flat_map(|page| [blocks(&page, "sh"), blocks(&page, "console")])
        .flatten()
        .collect::<Vec<_>>()
        .concat()
        .replace("\\\n", "");
    let commands = scripts
        .lines()
        .map(|line| line.trim().trim_start_matches("$ "))
        .filter_map(|line| line.strip_prefix("dat ").or(line.strip_prefix("cargo run --release -- ")));
    let mut parsed = 0;
    for command in commands {
        let words = shlex::split(command)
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
