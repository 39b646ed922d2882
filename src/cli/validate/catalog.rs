//! `dat validate --catalog`: gets a catalog's answer from a file, or from a Unity Catalog by the table's name.

use std::env;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::input::{InputType, TableInput, ValidateInputs};
use crate::error::{Error, Result};
use crate::reader::store::is_url;
use crate::suite::read::read_json;
use crate::unity::client::{TOKEN_VARIABLE, UnityClient};

/// The tables of a command line, each with what the catalog in `--catalog` says of it.
pub(super) fn resolve(
    catalog: &Path,
    paths: &[PathBuf],
    stated: Option<InputType>,
) -> Result<ValidateInputs> {
    if stated == Some(InputType::Spec) {
        return Err(Error::usage("--catalog is for tables, and a spec describes its own catalog"));
    }
    let Some(url) = catalog.to_str().filter(|text| is_url(text)) else {
        let mut inputs = ValidateInputs::sort(paths, stated)?;
        if let Some((_, error)) = inputs.unlisted.pop() {
            return Err(error);
        }
        let ([TableInput::At(_, answer)], []) = (inputs.tables.as_mut_slice(), inputs.specs.as_slice())
        else {
            return Err(Error::usage(
                "a file in --catalog has the answer about one table, so name just that table",
            ));
        };
        *answer = Some(read_json(catalog)?);
        return Ok(inputs);
    };
    if !url.starts_with("http://") && !url.starts_with("https://") {
        return Err(Error::usage("--catalog takes a local file, or the https:// URL of a Unity Catalog"));
    }
    let client = Rc::new(UnityClient::new(url, env::var(TOKEN_VARIABLE).ok())?);
    let tables =
        paths.iter().map(|name| TableInput::Named(client.clone(), name.to_string_lossy().into_owned()));
    Ok(ValidateInputs { tables: tables.collect(), ..ValidateInputs::default() })
}
