//! A folder of specs as a git revision has it, copied out through an index of its own, so that
//! neither the working tree nor the repository's index is touched.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::SpecFolder;
use crate::build::on_threads;
use crate::error::{Error, ErrorKind, OnPath, Result};
use crate::files::ScratchFolder;
use crate::spec::ReadableFolders;

/// The specs of a revision, and the files that they take rows from. The copy is removed when this is dropped.
pub struct Checkout {
    work: ScratchFolder,
    repository: PathBuf,
    /// The folder of specs, from the repository's root.
    prefix: PathBuf,
}

impl Checkout {
    /// Copies out what `revision` has in the place of the working tree's folder `specs`.
    pub fn of(revision: &str, specs: &Path) -> Result<Self> {
        fs::read_dir(specs).on_path("read", specs)?;
        let specs_folder = specs.canonicalize().on_path("read", specs)?;
        // Git answers with `../` for each level, which unlike a path of the user's is always ASCII.
        let way_up = run(git_in(specs).args(["rev-parse", "--show-cdup"]))
            .on_path("find the git repository of", specs)?;
        let levels = String::from_utf8_lossy(&way_up).matches("../").count();
        let repository = specs_folder.ancestors().nth(levels).unwrap_or(&specs_folder);
        let prefix = specs_folder.strip_prefix(repository).on_path("find the git repository of", specs)?;

        let tree = tree_of(revision, specs)?;
        let checkout = Self {
            work: ScratchFolder::new()?,
            repository: repository.to_owned(),
            prefix: prefix.to_owned(),
        };
        checkout.fill(&tree).map_err(|cause| {
            Error::caused_by(cause.kind(), format_args!("cannot read the specs of `{revision}`"), cause)
        })?;
        Ok(checkout)
    }

    /// The copied specs, which may read anywhere in the copy.
    pub fn specs(&self) -> SpecFolder {
        SpecFolder {
            path: self.specs_path(),
            readable: ReadableFolders::of(&[self.specs_path(), self.root()]),
        }
    }

    fn specs_path(&self) -> PathBuf {
        self.root().join(&self.prefix)
    }

    /// Git puts this before each path as it stands, so it ends in a slash.
    fn root(&self) -> PathBuf {
        self.work.path().join("tree/")
    }

    fn fill(&self, tree: &str) -> Result<()> {
        run(self.git().args(["read-tree", tree]))?;
        self.copy(&Path::new(".").join(&self.prefix))?;
        let specs_path = self.specs_path();
        if specs_path.components().collect::<PathBuf>().is_symlink() {
            return Err(Error::usage(format!("{} is a symbolic link there", self.prefix.display())));
        }
        fs::create_dir_all(&specs_path).on_path("make", &specs_path)?;

        let specs = self.specs();
        let loaded = on_threads(0, || specs.load())?;
        for input in loaded.plan.tables.iter().flat_map(|planned| planned.table.input_files()) {
            if !input.exists()
                && let Ok(in_repository) = input.strip_prefix(self.root())
            {
                // One that git does not have makes a mistake in the old spec, which the diff reports.
                let _ = self.copy(in_repository);
            }
        }
        Ok(())
    }

    /// Git in the repository, with this checkout's own index.
    fn git(&self) -> Command {
        let mut command = git_in(&self.repository);
        command.env("GIT_INDEX_FILE", self.work.path().join("index"));
        command.arg("--literal-pathspecs");
        command.args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"]);
        command
    }

    /// Copies out a file or a folder, by its path from the repository's root.
    fn copy(&self, path: &Path) -> Result<()> {
        let list = self.work.path().join("paths");
        let paths = run(self.git().args(["ls-files", "-z", "--"]).arg(path))?;
        fs::write(&list, paths).on_path("write", &list)?;
        let mut checkout = self.git();
        checkout.args(["checkout-index", "--force", "-z", "--stdin", "--prefix"]).arg(self.root());
        run(checkout.stdin(File::open(&list).on_path("read", &list)?))?;
        Ok(())
    }
}

/// The id of a revision's tree.
fn tree_of(revision: &str, folder: &Path) -> Result<String> {
    let mut command = git_in(folder);
    command
        .args(["rev-parse", "--verify", "--quiet", "--end-of-options"])
        .arg(format!("{revision}^{{tree}}"));
    let Ok(id) = run(&mut command) else {
        let mut message = format!("`{revision}` is not a revision of this git repository");
        if Path::new(revision).is_dir() {
            message += "; to compare folders, give both: dat diff OLD NEW";
        }
        return Err(Error::usage(message));
    };
    Ok(String::from_utf8_lossy(&id).trim().to_owned())
}

fn git_in(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).stdin(Stdio::null());
    command
}

/// The command's output, or an error with what it printed on standard error.
fn run(command: &mut Command) -> Result<Vec<u8>> {
    let output =
        command.output().map_err(|cause| Error::caused_by(ErrorKind::Program, "cannot run git", cause))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(Error::program(String::from_utf8_lossy(&output.stderr).trim()))
    }
}
