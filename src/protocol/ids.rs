//! The UUIDs of a table and its parts. They derive from its name, so that every build gives the same.

use uuid::Uuid;

#[derive(Clone, Copy, Debug)]
pub struct Ids(Uuid);

impl Ids {
    pub fn of_table(name: &str) -> Self {
        Self(Uuid::new_v5(&Uuid::NAMESPACE_OID, name.as_bytes())).part(format_args!("table"))
    }

    pub fn uuid(self) -> Uuid {
        self.0
    }

    /// The id of a part, in the form of the random UUIDs that other writers make.
    pub fn part(self, label: std::fmt::Arguments) -> Self {
        Self(
            uuid::Builder::from_random_bytes(
                Uuid::new_v5(&self.0, label.to_string().as_bytes()).into_bytes(),
            )
            .into_uuid(),
        )
    }
}

impl std::fmt::Display for Ids {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
