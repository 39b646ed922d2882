//! dat's own reader on object stores and on tables that are being written.

mod aws;
mod azure;
mod being_written;
mod faults;
mod gcs;
mod mock;
mod s3;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use delta_dat::internals::{Mount, ObjectStore, Reaction, StoreRequest};

use self::mock::{Mock, reply};
use crate::support::{Project, Ran};
use crate::validate::served::Reacting;
use crate::validate::{Built, built, files_under};

const SMALL: &str = "{schema: {id: long}, commits: [append: [1, 2], append: [3]]}";

/// It has awkward paths, a vector, a sidecar, and a file that is large enough to be read in ranges.
const VARIED: &str = r#"
schema: {id: long, city: string, hash: long}
partition_by: [city]
properties: {delta.enableDeletionVectors: true}
write: {compression: none, row_group_rows: 100000}
versions: latest
commits:
  - append: [[-1, "a b/%20+é", 0], [-2, "a b/%20+é", 0]]
  - {delete: id = -1, then: [{checkpoint: {sidecars: 1}}]}
  - append: {generate: {count: 300000, columns: {id: i, hash: i * 7}}}
"#;

/// The keys that dat's store takes.
const STORE_KEYS: [(&str, &str); 2] =
    [("AWS_ACCESS_KEY_ID", "dat-dummy-access-key"), ("AWS_SECRET_ACCESS_KEY", "dat-dummy-secret-key")];

/// The variables that name a server for credentials, or a proxy for whatever is not on loopback.
const WAYS_OUT: [&str; 10] = [
    "AWS_METADATA_ENDPOINT",
    "AWS_EC2_METADATA_SERVICE_ENDPOINT",
    "AWS_ENDPOINT_URL_STS",
    "AWS_ENDPOINT_URL_SSO",
    "AWS_ENDPOINT_URL_SSO_OIDC",
    "IDENTITY_ENDPOINT",
    "AZURE_AUTHORITY_HOST",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "ALL_PROXY",
];

/// A user with an empty home and no settings, from whose machine every way out leads to a mock.
struct User {
    home: Project,
    elsewhere: Mock,
}

impl User {
    fn new() -> Self {
        Self { home: Project::empty(), elsewhere: Mock::answering(|_| reply("403 Forbidden", "")) }
    }

    fn command(&self, arguments: &[&str], settings: &[(&str, &str)]) -> Command {
        let mut command = self.home.command(arguments);
        command.env_clear().env("HOME", self.home.path("")).env("NO_PROXY", "127.0.0.1");
        command.envs(WAYS_OUT.map(|name| (name, self.elsewhere.url())));
        command.envs(["GCE_METADATA_HOST", "GCE_METADATA_IP"].map(|name| (name, &self.elsewhere.address)));
        command.envs(settings.iter().copied());
        command
    }

    /// Runs dat, which must ask nothing of any server but those in `settings`.
    #[track_caller]
    fn dat(&self, arguments: &[&str], settings: &[(&str, &str)]) -> Ran {
        let ran = Ran::of(&mut self.command(arguments, settings));
        assert_eq!(self.elsewhere.take_requests(), Vec::<String>::new());
        ran
    }

    #[track_caller]
    fn validate(&self, url: &str, settings: &[(&str, &str)]) -> Ran {
        self.dat(&["validate", "--mode", "strict", url], settings)
    }
}

/// A folder that dat's store serves as `s3://dat/t`.
struct Served {
    store: ObjectStore,
    mount: Mount,
}

impl Served {
    fn new(root: &Path) -> Self {
        let store = ObjectStore::start().unwrap();
        Self { mount: store.mount_at("t", root).unwrap(), store }
    }

    fn interfere(&self, react: impl FnMut(&StoreRequest) -> Reaction + Send + 'static) {
        self.mount.interfere(Box::new(Reacting(react)));
    }

    #[track_caller]
    fn validate(&self, user: &User) -> Ran {
        user.validate(
            "s3://dat/t",
            &[("AWS_ENDPOINT_URL", &self.store.endpoint()), STORE_KEYS[0], STORE_KEYS[1]],
        )
    }
}

#[track_caller]
fn assert_hides(ran: &Ran, secret: &str) {
    assert!(!ran.stdout.contains(secret) && !ran.stderr.contains(secret), "{}{}", ran.stdout, ran.stderr);
}

fn file_ending_with(root: &Path, ending: &str) -> PathBuf {
    files_under(root).into_iter().find(|file| file.to_string_lossy().ends_with(ending)).unwrap()
}

/// The small table, with a log that names the data file of each commit under the next of these URLs.
fn with_absolute_paths(roots: [&str; 2]) -> Built {
    let table = built(SMALL);
    for (version, root) in roots.iter().enumerate() {
        let commit = table.root.join(format!("_delta_log/{version:020}.json"));
        let text = fs::read_to_string(&commit).unwrap();
        assert!(text.contains(r#""path":""#));
        fs::write(commit, text.replace(r#""path":""#, &format!(r#""path":"{root}/"#))).unwrap();
    }
    table
}
