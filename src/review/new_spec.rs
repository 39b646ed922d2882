//! Writes a starter as a new spec file.

use std::path::{Component, Path, PathBuf};

use super::starters;
use crate::build::standard::FOLDER as SPECS_FOLDER;
use crate::build::{BuildPlan, on_threads};
use crate::error::{Error, OnPath, Result};
use crate::files;
use crate::spec::{Span, check_name, is_spec_name};

/// Where a build puts the JSON Schema of specs, which the first line of a new spec points editors at.
pub const SCHEMA_FILE: &str = "out/schemas/spec.schema.json";

/// Writes the starter `like` as a new spec, and returns its path.
///
/// `target` is a table's name, which may start with folders of `specs/`, or else the path of a YAML file.
pub fn write(target: &Path, like: &str) -> Result<PathBuf> {
    let starter = starters::find(like)?;
    let name = table_name(target)?;
    let path = if is_yaml_file(target) { target.to_owned() } else { file_in_specs(target)? };
    if path.starts_with(SPECS_FOLDER) {
        check_name_is_free(&name)?;
    }
    let schema = path_to_schema(&path)?;
    files::create_new(&path, format!("# yaml-language-server: $schema={}\n{starter}", schema.display()))?;
    Ok(path)
}

fn is_yaml_file(target: &Path) -> bool {
    is_spec_name(target) && target.extension().is_some_and(|extension| extension != "json")
}

fn table_name(target: &Path) -> Result<String> {
    let name = if is_yaml_file(target) { target.file_stem() } else { target.file_name() };
    let name = name.unwrap_or_default().to_string_lossy().into_owned();
    if check_name(&name, Span::default()).is_err() {
        return Err(Error::usage(format!(
            "`{name}` cannot name a table: use up to 200 letters, digits, `_` and `-`"
        )));
    }
    Ok(name)
}

/// The file for a table's name. The user may have typed `specs/` before the name, or left it out.
fn file_in_specs(target: &Path) -> Result<PathBuf> {
    if !target.components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(Error::usage(format!(
            "{} is not inside {SPECS_FOLDER}/; to write elsewhere, end the path in .yaml",
            target.display()
        )));
    }
    if target.parent().is_some_and(|folder| folder.starts_with(SPECS_FOLDER)) {
        Ok(target.with_extension("yaml"))
    } else {
        Ok(Path::new(SPECS_FOLDER).join(target).with_extension("yaml"))
    }
}

/// Fails if a spec in `specs/` has a table of this name, in any letter case.
fn check_name_is_free(name: &str) -> Result<()> {
    let folder = PathBuf::from(SPECS_FOLDER);
    if !folder.is_dir() {
        return Ok(());
    }
    let plan = on_threads(0, || BuildPlan::load(&[folder], None, &[]))?;
    for planned in &plan.tables {
        if planned.table.name.to_lowercase() == name.to_lowercase() {
            return Err(Error::usage(format!(
                "{} has a table called `{name}` already; choose another name",
                plan.files[planned.file].path.display()
            )));
        }
    }
    Ok(())
}

/// The JSON Schema's path from the spec's folder, or its absolute path for a spec outside the working folder.
fn path_to_schema(spec: &Path) -> Result<PathBuf> {
    let schema = Path::new(SCHEMA_FILE);
    let mut way_up = PathBuf::new();
    for part in spec.parent().unwrap_or(Path::new("")).components() {
        match part {
            Component::CurDir => {}
            Component::Normal(_) => way_up.push(".."),
            Component::ParentDir | Component::RootDir | Component::Prefix(_) => {
                return std::path::absolute(schema).on_path("find", schema);
            }
        }
    }
    Ok(way_up.join(schema))
}
