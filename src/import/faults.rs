//! What the validator finds in the table and in the spec's table, and how the two differ.

use std::ffi::OsStr;

use super::ImportOptions;
use super::notes::Notes;
use crate::diagnostic::Code;
use crate::error::Result;
use crate::validate;

/// Notes each kind of fault that only one of the two tables has. `in_spec` lists those of the spec's.
///
/// A note gives only the code and its title. The validator's own message could quote a row or a
/// column that the user has asked to leave out.
pub fn note_differences(
    root: &OsStr,
    options: &ImportOptions,
    in_spec: &[Code],
    notes: &mut Notes,
) -> Result<()> {
    let validation = validate::ValidateOptions {
        at_version: options.to,
        follow_outside: options.follow_outside,
        ..validate::ValidateOptions::default()
    };
    let in_table = validate::table(root, &validation)?.codes();
    for code in &in_table {
        if !in_spec.contains(code) {
            notes.of_table(format!(
                "the spec does not reproduce the table's fault {code} ({}); `dat validate` says where it is",
                code.title
            ));
        }
    }
    for code in in_spec {
        if !in_table.contains(code) {
            notes.of_table(format!(
                "the spec has the fault {code} ({}), which the table does not",
                code.title
            ));
        }
    }
    Ok(())
}
