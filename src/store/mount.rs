//! A folder that is being served: its lock, its log, and the faults that strike its requests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hyper::StatusCode;
use s3s::{S3Error, S3Result, s3_error};

use super::multipart::MultipartUploads;
use super::objects::FolderObjects;
use super::{Interference, Reaction, ServedRequest, StoreEffect, StoreFault, StoreMethod, StoreRequest};
use crate::engine::TableLocation;
use crate::error::{Error, OnPath, Result};
use crate::files::real_path;

/// A folder that the store serves. Once this has been dropped, no request changes the folder any more.
pub struct Mount {
    mounts: Arc<Mounts>,
    folder: Arc<MountedFolder>,
    location: TableLocation,
}

impl Mount {
    /// The `s3://` URL of the folder, with the options that reach it.
    pub fn location(&self) -> TableLocation {
        self.location.clone()
    }

    /// Has every later request put to `interference` first. It replaces any earlier one.
    pub fn interfere(&self, interference: Box<dyn Interference>) {
        locked(&self.folder.state).interference = Some(interference);
    }

    /// Runs a change of the folder while no request is served, and then takes the folder's files as the objects.
    pub fn edit(&self, change: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut state = locked(&self.folder.state);
        let changed = change();
        changed.and(state.contents.objects.read_folder())
    }

    /// Empties the log, which has the requests in the order in which they were carried out.
    pub fn take_requests(&self) -> Vec<ServedRequest> {
        std::mem::take(&mut locked(&self.folder.state).log)
    }

    /// Stops serving the folder, and gives the log. No request that is still on its way is missing from it.
    pub fn close(self) -> Vec<ServedRequest> {
        let folder = self.folder.clone();
        drop(self);
        std::mem::take(&mut locked(&folder.state).log)
    }
}

impl Drop for Mount {
    fn drop(&mut self) {
        locked(&self.mounts.0).remove(&self.folder.prefix);
        // A request that is on its way may still hold the folder.
        let mut state = locked(&self.folder.state);
        state.is_mounted = false;
        state.interference = None;
        state.contents.uploads = MultipartUploads::default();
    }
}

/// Whether clients may change a folder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FolderAccess {
    ReadOnly,
    ReadWrite,
}

/// The folders of one store, by their prefixes.
#[derive(Default)]
pub(super) struct Mounts(Mutex<BTreeMap<String, Arc<MountedFolder>>>);

impl Mounts {
    pub fn add(
        self: &Arc<Self>,
        prefix: &str,
        folder: &Path,
        access: FolderAccess,
        location: TableLocation,
    ) -> Result<Mount> {
        let folder = Arc::new(MountedFolder::open(prefix, real_path(folder), access)?);
        let mut by_prefix = locked(&self.0);
        if by_prefix.contains_key(prefix) {
            return Err(Error::usage(format!("the store serves `{prefix}` already")));
        }
        by_prefix.insert(prefix.to_owned(), folder.clone());
        Ok(Mount { mounts: self.clone(), folder, location })
    }

    /// The folder that a key of the bucket lies in, and the key from that folder's root.
    pub fn find<'a>(&self, key: &'a str) -> Option<(Arc<MountedFolder>, &'a str)> {
        let (prefix, inner_key) = key.split_once('/')?;
        Some((locked(&self.0).get(prefix)?.clone(), inner_key))
    }

    /// The folders whose prefixes start with this text.
    pub fn starting_with(&self, start: &str) -> Vec<Arc<MountedFolder>> {
        locked(&self.0).values().filter(|folder| folder.prefix.starts_with(start)).cloned().collect()
    }
}

/// The side of a [`Mount`] that requests see.
pub(super) struct MountedFolder {
    pub prefix: String,
    /// Where uploads wait. It is outside the folder, and a rename away from it.
    pub drafts: PathBuf,
    access: FolderAccess,
    state: Mutex<MountState>,
}

struct MountState {
    is_mounted: bool,
    contents: MountContents,
    interference: Option<Box<dyn Interference>>,
    log: Vec<ServedRequest>,
}

/// What requests read and change.
pub(super) struct MountContents {
    pub objects: FolderObjects,
    pub uploads: MultipartUploads,
}

/// A request that has been carried out.
pub(super) struct CarriedOut<T> {
    pub output: T,
    pub status: StatusCode,
    pub effect: StoreEffect,
    /// Whether the reply has a body that [`StoreFault::Cut`] applies to.
    pub can_be_cut: bool,
}

impl<T> CarriedOut<T> {
    /// A request that changed nothing, and gets 200.
    pub fn new(output: T) -> Self {
        Self { output, status: StatusCode::OK, effect: StoreEffect::None, can_be_cut: false }
    }
}

/// What to send to the client.
pub(super) struct StoreReply<T> {
    pub output: T,
    pub is_cut: bool,
}

impl MountedFolder {
    fn open(prefix: &str, root: PathBuf, access: FolderAccess) -> Result<Self> {
        let drafts = match access {
            FolderAccess::ReadOnly => std::env::temp_dir(),
            FolderAccess::ReadWrite => {
                let parent = root.parent().ok_or("it is in no folder").on_path("serve", &root)?;
                std::fs::create_dir_all(parent).on_path("make", parent)?;
                parent.to_owned()
            }
        };
        let objects = FolderObjects::of_folder(root)?;
        let contents = MountContents { objects, uploads: MultipartUploads::default() };
        let state = MountState { is_mounted: true, contents, interference: None, log: Vec::new() };
        Ok(Self { prefix: prefix.to_owned(), drafts, access, state: Mutex::new(state) })
    }

    /// Looks at the objects for a request that is not this mount's own, and so is not logged.
    pub fn inspect<T>(&self, look: impl FnOnce(&FolderObjects) -> T) -> T {
        look(&locked(&self.state).contents.objects)
    }

    /// Puts a request to the interference, carries it out and logs it, all in one critical section.
    pub fn serve<T>(
        &self,
        request: StoreRequest,
        carry_out: impl FnOnce(&mut MountContents) -> S3Result<CarriedOut<T>>,
    ) -> S3Result<StoreReply<T>> {
        // This blocks the worker, but for less time than it would take to hand its tasks to another thread.
        let mut state = locked(&self.state);
        if !state.is_mounted {
            return Err(not_served());
        }
        let reaction = match &mut state.interference {
            Some(interference) => interference.before(&request),
            None => Reaction::default(),
        };
        let mut outcome = self
            .admit(&request, &reaction, &mut state.contents.objects)
            .and_then(|()| carry_out(&mut state.contents));

        let effect = outcome.as_ref().map_or(StoreEffect::None, |done| done.effect);
        let mut fault = reaction.fault;
        match fault {
            Some(StoreFault::LoseReply) => outcome = Err(injected_error()),
            Some(StoreFault::Cut) if !outcome.as_ref().is_ok_and(|done| done.can_be_cut) => fault = None,
            _ => {}
        }
        let status = match &outcome {
            Ok(done) => done.status,
            Err(error) => error.status_code().unwrap_or(StatusCode::INTERNAL_SERVER_ERROR),
        };
        state.log.push(ServedRequest { request, fault, status: status.as_u16(), effect });
        Ok(StoreReply { output: outcome?.output, is_cut: fault == Some(StoreFault::Cut) })
    }

    /// Takes in what the interference changed, and fails if the request is not to be carried out.
    fn admit(
        &self,
        request: &StoreRequest,
        reaction: &Reaction,
        objects: &mut FolderObjects,
    ) -> S3Result<()> {
        if reaction.has_changed_folder {
            objects.read_folder().map_err(|error| s3_error!(InternalError, "{error}"))?;
        }
        match reaction.fault {
            Some(StoreFault::Fail) => return Err(injected_error()),
            Some(StoreFault::Throttle) => return Err(s3_error!(SlowDown, "Send fewer requests.")),
            Some(StoreFault::Deny) => return Err(s3_error!(AccessDenied, "Access is denied.")),
            Some(StoreFault::LoseReply | StoreFault::Cut) | None => {}
        }
        let is_write = matches!(request.method, StoreMethod::Put | StoreMethod::Upload | StoreMethod::Delete);
        if is_write && self.access == FolderAccess::ReadOnly {
            return Err(s3_error!(AccessDenied, "This table is served read-only."));
        }
        if request.method != StoreMethod::List && request.keys.iter().any(|key| could_leave_folder(key)) {
            return Err(s3_error!(InvalidArgument, "The key could lead out of the table."));
        }
        Ok(())
    }
}

fn could_leave_folder(key: &str) -> bool {
    key.starts_with('/')
        || key.split('/').any(|name| name == "..")
        || key.contains('\0')
        || (cfg!(windows) && key.contains(['\\', ':']))
}

/// A lost reply and a plain failure look the same, as they do on S3.
fn injected_error() -> S3Error {
    s3_error!(InternalError, "The store had an internal error. Try again.")
}

/// The answer to a write outside every mount.
pub(super) fn not_served() -> S3Error {
    s3_error!(AccessDenied, "The key is in no table that this store serves.")
}

/// A panic in an interference fails its own request, and leaves the state usable.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
