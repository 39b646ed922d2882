//! Whose a built table is. The standard suite and a user's specs may share an output folder, and name their
//! specs alike, but a build of the one never replaces or removes a table of the other.

use std::path::Path;

use super::records::Records;
use super::standard;
use crate::suite::read::inventory::Inventory;

/// Who has a table's name in an output folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableOwner {
    /// The standard suite.
    Standard,
    /// The user's own specs.
    User,
    /// There is neither a table nor a spec to lose.
    Nobody,
}

impl Records {
    /// Who has this name now.
    pub fn owner_of(&self, table: &str) -> TableOwner {
        let Some(folder) = self.folder_of(table) else {
            let has_spec = self.spec_of(table).is_some_and(|spec| spec.is_file());
            return if has_spec { TableOwner::User } else { TableOwner::Nobody };
        };
        let inventory = Inventory::read(&folder, table);
        let is_standard = match inventory.as_ref().and_then(|inventory| inventory.standard) {
            Some(is_standard) => is_standard,
            None => self.looks_standard(table, inventory.as_ref()),
        };
        if is_standard { TableOwner::Standard } else { TableOwner::User }
    }

    /// The digest of the table that has this name now.
    pub fn digest_of(&self, table: &str) -> Option<String> {
        match self.folder_of(table).and_then(|folder| Inventory::read(&folder, table)) {
            Some(inventory) => Some(inventory.digest),
            None => self.manifest.tables.get(table).map(|entry| entry.digest.clone()),
        }
    }

    /// dat 0.1.0 did not note whose a table was. A standard one names a standard spec, in a folder that is not there.
    fn looks_standard(&self, table: &str, inventory: Option<&Inventory>) -> bool {
        let Some(standard) = standard::MANIFEST.tables.get(table) else { return false };
        let Some(listed) = self.manifest.tables.get(table) else {
            return inventory.is_some_and(|inventory| inventory.digest == standard.digest);
        };
        let spec = self.spec_of(table);
        listed.spec == standard.spec && !spec.as_deref().and_then(Path::parent).is_some_and(Path::exists)
    }
}
