//! Runs `dat validate` on a folder through dat's own object store, which logs the requests.

use std::path::Path;
use std::process::Command;

use delta_dat::internals::{
    Interference, Mount, ObjectStore, Reaction, StoreFault, StoreMethod, StoreRequest,
};

use crate::support::Ran;

/// Where the folder is served.
pub const URL: &str = "s3://dat/root";

pub struct ServedFolder {
    pub mount: Mount,
    store: ObjectStore,
}

impl ServedFolder {
    pub fn of(folder: &Path) -> Self {
        let store = ObjectStore::start().unwrap();
        Self { mount: store.mount_at("root", folder).unwrap(), store }
    }

    pub fn validate(&self, options: &[&str]) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dat"));
        command.args(["validate", URL]).args(options).env_clear().envs([
            ("AWS_ENDPOINT_URL", self.store.endpoint().as_str()),
            ("AWS_ALLOW_HTTP", "true"),
            ("AWS_ACCESS_KEY_ID", "dat-dummy-access-key"),
            ("AWS_SECRET_ACCESS_KEY", "dat-dummy-secret-key"),
        ]);
        Ran::of(&mut command)
    }

    /// The method and the key of each request since the last call that was not for a log.
    pub fn requests_for_data(&self) -> Vec<(StoreMethod, String)> {
        let requests = self.mount.take_requests().into_iter().map(|served| served.request);
        let mut requests: Vec<_> = requests.map(|request| (request.method, request.keys.concat())).collect();
        requests.retain(|(_, key)| !key.contains("_delta_log"));
        requests
    }

    /// Lets `react` decide what happens to each request.
    pub fn interfere(&self, react: impl FnMut(&StoreRequest) -> Reaction + Send + 'static) {
        self.mount.interfere(Box::new(Reacting(react)));
    }

    /// Answers 403 to the requests that `is_denied` is true of.
    pub fn deny(&self, is_denied: fn(&StoreRequest) -> bool) {
        self.interfere(move |request| Reaction {
            fault: is_denied(request).then_some(StoreFault::Deny),
            has_changed_folder: false,
        });
    }
}

/// Whether a request lists all of the served folder.
pub fn lists_root(request: &StoreRequest) -> bool {
    request.method == StoreMethod::List && request.keys.concat().is_empty()
}

/// Lets a function decide what happens to each request.
pub struct Reacting<F>(pub F);

impl<F: FnMut(&StoreRequest) -> Reaction + Send> Interference for Reacting<F> {
    fn before(&mut self, request: &StoreRequest) -> Reaction {
        self.0(request)
    }
}
