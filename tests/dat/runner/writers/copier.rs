//! A writer that copies each commit from a built table, and ways to seed it with faults.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use delta_dat::internals::StoredTable;
use delta_dat::testing::{Answer, Engine, Failure, Greeting, Request};
use serde_json::{Value as Json, json};

use super::Project;

const OPS: [&str; 11] = [
    "create",
    "append",
    "overwrite",
    "delete",
    "update",
    "merge",
    "alter",
    "optimize",
    "restore",
    "checkpoint",
    "vacuum",
];

type Hook = Box<dyn Fn(&Path) -> Result<(), Failure> + Sync>;

/// A writer that is right until one of its methods gives it a fault.
pub struct Copier {
    pub greeting: Greeting,
    pub source: PathBuf,
    /// Whether it says yes to a write for which it has no commit.
    pub accepts_anything: bool,
    /// How many commits it copies for a request.
    pub pace: fn(&Json) -> usize,
    /// What it does to the table after each request of an operation.
    pub hooks: Vec<(&'static str, Hook)>,
    pub asked: Mutex<Vec<Json>>,
}

impl Copier {
    /// One that copies the table `t_story` of a project, a commit for each request.
    pub fn of(project: &Project) -> Self {
        Self {
            greeting: Greeting { ops: OPS.map(String::from).into(), ..Greeting::default() },
            source: project.path("out/tables/generated/t_story/delta"),
            accepts_anything: false,
            pace: |_| 1,
            hooks: Vec::new(),
            asked: Mutex::default(),
        }
    }

    /// Sets how many commits it copies for each request.
    pub fn pacing(self, pace: fn(&Json) -> usize) -> Self {
        Self { pace, ..self }
    }

    /// Without an operation, it goes on from dat's own table.
    pub fn without(mut self, op: &str) -> Self {
        self.greeting.ops.retain(|offered| offered != op);
        self
    }

    /// Does something more to the table after each request of an operation.
    pub fn after(mut self, op: &'static str, act: impl Fn(&Path) + Sync + 'static) -> Self {
        let hook = move |table: &Path| {
            act(table);
            Ok(())
        };
        self.hooks.push((op, Box::new(hook)));
        self
    }

    /// Replies to an operation with a failure, after doing all else.
    pub fn failing(mut self, op: &'static str, failure: Failure) -> Self {
        self.hooks.push((op, Box::new(move |_| Err(failure.clone()))));
        self
    }

    /// Changes the text of the commit that it has just made.
    pub fn editing(self, op: &'static str, edit: impl Fn(String) -> String + Sync + 'static) -> Self {
        self.after(op, move |table| {
            let commit = commit_path(table, latest_version(table));
            fs::write(&commit, edit(fs::read_to_string(&commit).unwrap())).unwrap();
        })
    }

    /// Replaces a piece of text in the commit that it has just made.
    pub fn replacing(self, op: &'static str, from: &'static str, to: &'static str) -> Self {
        self.editing(op, move |commit| commit.replace(from, to))
    }

    /// Takes the `cdc` actions out of the commit that it has just made.
    pub fn without_change_files(self, op: &'static str) -> Self {
        self.editing(op, |commit| without_actions(&commit, "cdc"))
    }

    /// Adds an action to the commit that it has just made.
    pub fn adding(self, op: &'static str, make: impl Fn(&Path) -> Json + Sync + 'static) -> Self {
        self.after(op, move |table| {
            let commit = commit_path(table, latest_version(table));
            let text = fs::read_to_string(&commit).unwrap();
            fs::write(&commit, format!("{}\n{}\n", text.trim_end(), make(table))).unwrap();
        })
    }

    fn copy_commits(&self, table: &Path, count: usize) -> Result<(), Failure> {
        for _ in 0..count {
            self.copy_next_commit(table)?;
        }
        Ok(())
    }

    fn copy_next_commit(&self, table: &Path) -> Result<(), Failure> {
        let version = StoredTable::open(table).map_or(0, |table| table.latest_version() + 1);
        let Ok(commit) = fs::read_to_string(commit_path(&self.source, version)) else {
            return if self.accepts_anything {
                Ok(())
            } else {
                Err(Failure::Refused("no such commit".into()))
            };
        };
        for kind in ["add", "cdc"] {
            for action in actions(&self.source, version, kind) {
                copy(&self.source, table, action["path"].as_str().unwrap());
            }
        }
        if commit.contains("pathOrInlineDv") {
            for vector in files_ending(&self.source, ".bin") {
                copy(&self.source, table, &vector);
            }
        }
        fs::create_dir_all(table.join("_delta_log")).unwrap();
        fs::write(commit_path(table, version), commit).unwrap();
        Ok(())
    }
}

impl Engine for Copier {
    fn greeting(&self) -> &Greeting {
        &self.greeting
    }

    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
        let fields = json!(request);
        self.asked.lock().unwrap().push(fields.clone());
        let mut reply = Ok(());
        match request.op() {
            "checkpoint" => copy(&self.source, table, &checkpoint_name(latest_version(table))),
            "vacuum" => vacuum(table),
            _ => reply = self.copy_commits(table, (self.pace)(&fields)),
        }
        for (op, hook) in &self.hooks {
            if *op == request.op() {
                hook(table)?;
            }
        }
        reply.map(|()| Answer::Done)
    }
}

fn vacuum(table: &Path) {
    let snapshot = StoredTable::open(table).unwrap().snapshot(None).unwrap();
    let live: BTreeSet<_> = snapshot.files.iter().map(|add| add.path.clone()).collect();
    for file in files_ending(table, ".parquet") {
        if !live.contains(&file) && !file.starts_with("_delta_log") {
            fs::remove_file(table.join(file)).unwrap();
        }
    }
}

/// Copies a file of one table to the same path in another.
pub fn copy(from: &Path, to: &Path, file: &str) {
    fs::create_dir_all(to.join(file).parent().unwrap()).unwrap();
    fs::write(to.join(file), fs::read(from.join(file)).unwrap()).unwrap();
}

pub fn latest_version(table: &Path) -> u64 {
    StoredTable::open(table).unwrap().latest_version()
}

pub fn commit_path(table: &Path, version: u64) -> PathBuf {
    table.join(format!("_delta_log/{version:020}.json"))
}

/// The path of a classic checkpoint, from the table's root.
pub fn checkpoint_name(version: u64) -> String {
    format!("_delta_log/{version:020}.checkpoint.parquet")
}

/// The bodies of one kind of action in a commit.
pub fn actions(table: &Path, version: u64, kind: &str) -> Vec<Json> {
    let commit = fs::read_to_string(commit_path(table, version)).unwrap();
    commit.lines().filter_map(|line| serde_json::from_str::<Json>(line).unwrap().get(kind).cloned()).collect()
}

/// The file of the first action of a kind in a commit.
pub fn file_of(table: &Path, version: u64, kind: &str) -> PathBuf {
    table.join(actions(table, version, kind)[0]["path"].as_str().unwrap())
}

/// The text of a commit, less the actions of one kind.
pub fn without_actions(commit: &str, kind: &str) -> String {
    let start = format!("{{\"{kind}\"");
    commit.split_inclusive('\n').filter(|line| !line.starts_with(&start)).collect()
}

/// Paths from the table's root, in order.
pub fn files_ending(table: &Path, ending: &str) -> Vec<String> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(table).sort_by_file_name() {
        let path = entry.unwrap().path().strip_prefix(table).unwrap().to_string_lossy().replace('\\', "/");
        if path.ends_with(ending) {
            files.push(path);
        }
    }
    files
}
