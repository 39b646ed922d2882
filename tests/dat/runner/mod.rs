//! `dat test`, `dat report` and `dat engines`, through the binary.

mod adapters;
mod answers_needed;
mod baseline;
mod builtin;
mod causes;
mod held_passes;
mod interface;
mod known_failures;
mod live;
mod on_store;
mod released;
mod reports;
mod selection;
mod writers;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use delta_dat::internals::TestResults;
use tempfile::TempDir;

const TWO_ROWS: &str = "[[1, 2024-01-01T00:00:00Z], [2, null]]";
const ONLY_LATEST: &str = "versions: latest";
const INVALID: &str = "tamper: [{remove: {data: 0}}]\ninvalid: FILE_NOT_FOUND";

fn spec(types: &str, rows: &str, more: &str) -> String {
    format!(
        "description: Two <b>rows</b>.\nschema: {{id: {types}, seen: timestamp}}\ncommits:\n  - append: {rows}\n{more}"
    )
}

/// The further keys of the spec on whose table the misbehaving adapter shows a fault.
fn keys_for_fault(fault: &str) -> &'static str {
    match fault {
        "refuses_unclaimed" => "features: [deletionVectors]",
        "may_refuse" => "may_refuse: true",
        "advised" => "level: should\ntags: [advice]",
        "absolute" => "write: {paths: absolute}",
        "reads_invalid" | "refuses_rightly" => INVALID,
        _ => "",
    }
}

/// A folder with a built suite in `out/`, in which `dat` runs.
struct Project(TempDir);

struct Ran {
    code: i32,
    /// Standard output, then standard error.
    text: String,
}

impl Ran {
    #[track_caller]
    fn expect(&self, code: i32, parts: &[&str]) {
        assert_eq!(self.code, code, "{}", self.text);
        for part in parts {
            assert!(self.text.contains(part), "no `{part}` in:\n{}", self.text);
        }
    }
}

impl Project {
    fn of_specs<'a>(specs: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        let project = Self(TempDir::new().unwrap());
        for (name, text) in specs {
            project.write(&format!("specs/basics/t_{name}.yaml"), &text);
        }
        project.dat("build specs").expect(0, &[]);
        project
    }

    /// A table for each fault of the misbehaving adapter, and the suite from which it takes its rows.
    fn of_faults(faults: &[&str]) -> Self {
        let project = Self::of_specs(
            faults.iter().map(|fault| (*fault, spec("long", TWO_ROWS, keys_for_fault(fault)))),
        );
        for (name, id_type, rows) in [
            ("behaves", "long", "[[2, null], [1, 2024-01-01T00:00:00Z]]"),
            ("drops_a_row", "long", "[[2, null]]"),
            ("advised", "long", "[[2, null]]"),
            ("duplicates_a_row", "long", "[[1, 2024-01-01T00:00:00Z], [2, null], [2, null]]"),
            ("shifts_a_time", "long", "[[1, 2024-01-01T00:00:00.000001Z], [2, null]]"),
            ("narrows_a_type", "int", TWO_ROWS),
        ] {
            project.write(&format!("answer_specs/t_{name}.yaml"), &spec(id_type, rows, ""));
        }
        project.dat("build answer_specs --out answers").expect(0, &[]);
        project.write("adapter.py", include_str!("misbehaving_adapter.py"));
        project
    }

    /// Tables of two rows, each with more keys of its own, for the scripted adapter.
    fn of_scripted(tables: &[(&str, &str)]) -> Self {
        let project = Self::of_specs(tables.iter().map(|(name, more)| (*name, spec("long", TWO_ROWS, more))));
        project.write("scripted.py", include_str!("scripted_adapter.py"));
        project
    }

    /// `dat test` with the scripted adapter, which follows these rules.
    fn test_scripted(&self, rules: &str, options: &str) -> Ran {
        self.dat(&format!("test --engine-cmd 'python3 scripted.py {rules}' {options}"))
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dat"));
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env("DAT_ENGINES", self.path("engines"));
        command
    }

    fn dat(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        Ran {
            code: output.status.code().unwrap(),
            text: String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        }
    }

    /// `dat test` with the misbehaving adapter.
    fn test(&self, options: &str) -> Ran {
        self.dat(&format!("test {MISBEHAVING_ADAPTER} {options}"))
    }

    /// The outcome and the explanation of each check of a JSON report's first run.
    fn outcomes(&self, file: &str) -> BTreeMap<String, String> {
        let results = TestResults::read(Path::new(&self.path(file))).unwrap().runs.remove(0).results;
        results
            .iter()
            .map(|result| (result.id(), format!("{}: {}", result.outcome, result.explanation())))
            .collect()
    }
}

const MISBEHAVING_ADAPTER: &str = "--engine-cmd 'python3 adapter.py answers'";

/// Fails unless the check has this outcome, and `part` stands in its explanation.
#[track_caller]
fn assert_outcome(outcomes: &BTreeMap<String, String>, id: &str, outcome: &str, part: &str) {
    let explained = outcomes.get(id).unwrap_or_else(|| panic!("no {id} in {outcomes:#?}"));
    assert!(explained.starts_with(&format!("{outcome}:")) && explained.contains(part), "{id} is {explained}");
}
