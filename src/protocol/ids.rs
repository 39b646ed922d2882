//! The UUIDs of a table and its parts. They derive from its name, so that every build gives the same.

use uuid::Uuid;

/// The UUID of a table or of a part of one, from which the UUIDs of further parts derive.
#[derive(Clone, Copy, Debug)]
pub struct DerivedId(Uuid);

impl DerivedId {
    /// Derives the id of a table from its name.
    pub fn of_table(name: &str) -> Self {
        Self(Uuid::new_v5(&Uuid::NAMESPACE_OID, name.as_bytes())).part(format_args!("table"))
    }

    /// The id as a plain UUID.
    pub fn uuid(self) -> Uuid {
        self.0
    }

    /// Derives the id of a part. It has the form of the random UUIDs that other writers make.
    pub fn part(self, label: std::fmt::Arguments) -> Self {
        let derived = Uuid::new_v5(&self.0, label.to_string().as_bytes());
        Self(uuid::Builder::from_random_bytes(derived.into_bytes()).into_uuid())
    }
}

impl std::fmt::Display for DerivedId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
