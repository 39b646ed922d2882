//! The options that say what an engine is tested as, and where it finds the tables.

use crate::verdict::{Role, TableStore};

/// `dat test` and `dat repro` take them alike.
#[derive(clap::Args)]
pub(super) struct RoleOptions {
    /// Have the engines write each table themselves; several engines also read what each wrote.
    #[arg(long)]
    writer: bool,
    /// Run the live checks: rival writers, faults of the store and open handles. They use dat's store.
    #[arg(long, conflicts_with_all = ["writer", "store"])]
    live: bool,
    /// Where the engines find the tables. On s3, the files that reads skip are measured too.
    #[arg(long, value_enum, default_value_t)]
    store: TableStore,
}

impl RoleOptions {
    pub fn role(&self) -> Role {
        Role::of_flags(self.writer, self.live)
    }

    /// An engine that talks to dat's object store must have none of the user's cloud settings.
    pub fn store(&self) -> TableStore {
        if self.live { TableStore::S3 } else { self.store }
    }
}
