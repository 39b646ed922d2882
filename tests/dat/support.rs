//! What the tests share: a scratch project to run `dat` in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use delta_dat::internals::{ReadError, StoredTable, Value, arrays};
use delta_dat::{Rows, Suite};
use tempfile::TempDir;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// The folder that a variable names. A test that needs one is ignored unless the test script has set it.
pub fn path_from(variable: &str) -> PathBuf {
    std::env::var_os(variable)
        .unwrap_or_else(|| panic!("this test needs {variable}; scripts/test sets it"))
        .into()
}

/// An empty folder that `dat` runs in.
pub struct Project(TempDir);

/// A command that has ended, and what it printed.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Runs a command to its end, and fails if it panicked.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { code: output.status.code().unwrap_or(-1), stdout, stderr }
    }

    /// Fails unless the command had this exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Fails unless the text stands in either of its outputs.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }
}

impl Project {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A project with each text as `specs/<name>.yaml`.
    pub fn with_specs(specs: &[(&str, &str)]) -> Self {
        let project = Self::empty();
        for (name, text) in specs {
            project.write(&format!("specs/{name}.yaml"), text);
        }
        project
    }

    /// A project in which one spec has been built, as the table `t`.
    #[track_caller]
    pub fn built(spec: &str) -> Self {
        let project = Self::with_specs(&[("t", spec)]);
        project.dat(&["build"]).exits(0);
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Writes a file, and makes its folders first.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn json(&self, path: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    /// A `dat` command that will run in this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dat"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    /// Runs `dat` in this folder.
    pub fn dat(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// The expected rows of a check of the table `t`, printed and sorted.
    pub fn rows(&self, check: &str) -> Vec<String> {
        let tables = Suite::open(&self.path("out")).unwrap().tables(|name| name == "t").unwrap();
        let expected = tables[0].expected_rows(check).unwrap();
        let mut rows = Vec::new();
        for batch in &expected.batches {
            for index in 0..batch.num_rows() {
                let row = arrays::row_at(batch.columns(), index, &expected.schema);
                rows.push(Value::Struct(row).to_string());
            }
        }
        rows.sort();
        rows
    }
}

/// The rows of a version of a table, as dat's own reader gives them.
pub fn rows_at(table: &StoredTable, version: u64) -> Result<Rows, ReadError> {
    let snapshot = table.snapshot(Some(version))?;
    Ok(Rows {
        schema: snapshot.definition.schema.clone(),
        batches: snapshot.scan().collect::<Result<_, _>>()?,
    })
}

/// Every file under a folder with its content, and for a Delta table's file its modification time.
pub fn tree(folder: &Path) -> BTreeMap<PathBuf, (Vec<u8>, Option<SystemTime>)> {
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry.unwrap();
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(folder).unwrap().to_owned();
            let is_in_table = path.iter().any(|name| name == "delta");
            let modified =
                if is_in_table { Some(entry.metadata().unwrap().modified().unwrap()) } else { None };
            files.insert(path, (fs::read(entry.path()).unwrap(), modified));
        }
    }
    files
}

/// The project's own specs, built once for all the tests.
pub fn standard_suite() -> &'static Suite {
    static SUITE: std::sync::OnceLock<Suite> = std::sync::OnceLock::new();
    SUITE.get_or_init(|| {
        let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join("suite");
        Ran::of(
            Command::new(env!("CARGO_BIN_EXE_dat"))
                .args(["build", "specs", "--out"])
                .arg(&out)
                .current_dir(REPOSITORY),
        )
        .exits(0);
        Suite::open(&out).unwrap()
    })
}
