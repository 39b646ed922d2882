//! `dat new`.

use std::path::{Component, Path, PathBuf};

use super::{CommandOutcome, say};
use crate::build::{BuildPlan, on_threads};
use crate::error::{Error, OnPath, Result};
use crate::files;
use crate::review::starters;
use crate::spec::{check_name, is_spec_name};

const EXAMPLES: &str = "Examples:
  dat new my_table
  dat new deletion_vectors/dv_last_row --like deletionVectors";

const SPECS_FOLDER: &str = "specs";
const SCHEMA_FILE: &str = "out/schemas/spec.schema.json";

/// Write a small commented spec to start from
#[derive(clap::Args)]
#[command(after_help = format!("FEATURE is one of: {}.\n\n{EXAMPLES}", starters::names().collect::<Vec<_>>().join(", ")))]
pub struct NewArgs {
    /// The table's name, for specs/NAME.yaml; it may start with folders. A path that ends in .yaml is used as it is
    name: PathBuf,
    /// Start from a table that uses this feature
    #[arg(long, value_name = "FEATURE", default_value = starters::PLAIN)]
    like: String,
}

pub fn run(args: NewArgs) -> Result<CommandOutcome> {
    let starter = starters::find(&args.like)?;
    let is_a_file =
        is_spec_name(&args.name) && args.name.extension().is_some_and(|extension| extension != "json");
    let name = if is_a_file { args.name.file_stem() } else { args.name.file_name() };
    let name = name.unwrap_or_default().to_string_lossy();
    check_name(&name, Default::default()).map_err(|_| {
        Error(format!("`{name}` cannot name a table: use up to 200 letters, digits, `_` and `-`"))
    })?;
    let path = match args.name.components().next() {
        _ if is_a_file => args.name.clone(),
        _ if !args.name.components().all(|part| matches!(part, Component::Normal(_))) => {
            return Err(Error(format!(
                "{} is not inside {SPECS_FOLDER}/; to write elsewhere, end the path in .yaml",
                args.name.display()
            )));
        }
        Some(first) if first.as_os_str() == SPECS_FOLDER && name != SPECS_FOLDER => {
            args.name.with_extension("yaml")
        }
        _ => Path::new(SPECS_FOLDER).join(&args.name).with_extension("yaml"),
    };
    if let Some(other) = spec_with_table(&name)?.filter(|_| path.starts_with(SPECS_FOLDER)) {
        return Err(Error(format!(
            "{} has a table called `{name}` already; choose another name",
            other.display()
        )));
    }
    files::create_new(
        &path,
        format!("# yaml-language-server: $schema={}\n{starter}", schema_from(&path)?.display()),
    )?;
    say(format_args!(
        "Wrote {0}. Edit it, then see what it means with `dat show {0}`, and build it with `dat build {0}`.",
        path.display()
    ));
    if !Path::new(SCHEMA_FILE).exists() {
        say(format_args!("That build also writes {SCHEMA_FILE}, which the spec points your editor at."));
    }
    Ok(CommandOutcome::Fine)
}

fn spec_with_table(name: &str) -> Result<Option<PathBuf>> {
    let folders: Vec<PathBuf> =
        Some(PathBuf::from(SPECS_FOLDER)).into_iter().filter(|folder| folder.is_dir()).collect();
    let plan = on_threads(0, || BuildPlan::load(&folders, None, &[]))?;
    let taken = plan.tables.iter().find(|planned| planned.table.name.to_lowercase() == name.to_lowercase());
    Ok(taken.map(|planned| plan.files[planned.file].path.clone()))
}

/// The JSON Schema's path from the spec's folder, or from the root for a spec outside this folder.
fn schema_from(spec: &Path) -> Result<PathBuf> {
    let folders =
        spec.parent().into_iter().flat_map(Path::components).filter(|part| *part != Component::CurDir);
    let up: Option<PathBuf> =
        folders.map(|part| matches!(part, Component::Normal(_)).then_some("..")).collect();
    up.map_or_else(
        || std::path::absolute(SCHEMA_FILE).on_path("find", Path::new(SCHEMA_FILE)),
        |up| Ok(up.join(SCHEMA_FILE)),
    )
}
