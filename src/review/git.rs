//! A folder of specs as a git revision has it, copied out through an index of its own, so that
//! neither the working tree nor the repository's index is touched.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::diff::inputs_of;
use crate::build::{Plan, on_threads};
use crate::error::{Context, Error, Result};

/// The copy is removed when this is dropped.
pub struct Checkout {
    work: TempDir,
    repository: PathBuf,
    /// The folder of specs, from the repository's root.
    prefix: PathBuf,
}

impl Checkout {
    pub fn of(revision: &str, specs: &Path) -> Result<Self> {
        fs::read_dir(specs).on_path("read", specs)?;
        let locate = |option: &str| -> Result<PathBuf> {
            let line =
                run(git(specs).args(["rev-parse", option])).on_path("find the git repository of", specs)?;
            Ok(PathBuf::from(OsStr::from_bytes(line.strip_suffix(b"\n").unwrap_or(&line))))
        };
        let checkout = Self {
            work: tempfile::tempdir().on_path("make a folder in", &std::env::temp_dir())?,
            repository: locate("--show-toplevel")?,
            prefix: locate("--show-prefix")?,
        };
        let tree = run(git(specs)
            .args(["rev-parse", "--verify", "--quiet", "--end-of-options"])
            .arg(format!("{revision}^{{tree}}")));
        let tree = tree.map_err(|_| {
            let hint = if Path::new(revision).is_dir() {
                "; to compare folders, give both: dat diff OLD NEW"
            } else {
                ""
            };
            Error(format!("`{revision}` is not a revision of this git repository{hint}"))
        })?;
        let copy = || -> Result<()> {
            run(checkout.git().arg("read-tree").arg(OsStr::from_bytes(tree.trim_ascii())))?;
            checkout.copy(&Path::new(".").join(&checkout.prefix))?;
            fs::create_dir_all(checkout.specs()).on_path("make", &checkout.specs())?;
            let plan = on_threads(0, || Plan::load(&[checkout.specs()], None, &[]))?;
            let inputs = plan
                .tables
                .iter()
                .flat_map(|planned| inputs_of(&planned.table))
                .filter(|path| !path.exists());
            for input in inputs.filter_map(|path| Some(path.strip_prefix(checkout.root()).ok()?.to_owned())) {
                // One that git does not have makes a mistake in the old spec, which the diff reports.
                let _ = checkout.copy(&input);
            }
            Ok(())
        };
        copy().map_err(|cause| Error(format!("cannot read the specs of `{revision}`: {cause}")))?;
        Ok(checkout)
    }

    pub fn specs(&self) -> PathBuf {
        self.root().join(&self.prefix)
    }

    fn root(&self) -> PathBuf {
        self.work.path().join("tree/")
    }

    fn git(&self) -> Command {
        let mut command = git(&self.repository);
        command.env("GIT_INDEX_FILE", self.work.path().join("index"));
        command.args([
            "--literal-pathspecs",
            "-c",
            "core.splitIndex=false",
            "-c",
            "core.sparseCheckout=false",
        ]);
        command
    }

    fn copy(&self, path: &Path) -> Result<()> {
        let list = self.work.path().join("paths");
        fs::write(&list, run(self.git().args(["ls-files", "-z", "--"]).arg(path))?)
            .on_path("write", &list)?;
        let mut checkout = self.git();
        checkout.args(["checkout-index", "--force", "-z", "--stdin", "--prefix"]).arg(self.root());
        run(checkout.stdin(File::open(&list).on_path("read", &list)?)).map(drop)
    }
}

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).stdin(Stdio::null());
    command
}

fn run(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().map_err(|cause| Error(format!("cannot run git: {cause}")))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(Error(String::from_utf8_lossy(&output.stderr).trim().to_owned()))
    }
}
