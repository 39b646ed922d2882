//! Where a table's files are, and read-only access to them.

#[cfg(feature = "cloud")]
mod cloud;
mod local;
mod object;
mod root;
mod uri;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

#[cfg(all(feature = "cli", feature = "cloud"))]
pub use self::cloud::keep_connections;
#[cfg(feature = "cli")]
pub use self::local::BEFORE_LOCAL_REQUEST;
pub use self::object::Object;
use self::root::StoreRoot;
pub use self::uri::{is_absolute, is_url};
use self::uri::{is_normal, normal_location, refuse_credentials, split_url};
use super::ReadError;
use crate::diagnostic::Location;
use crate::diagnostic::codes::files;
use crate::error::{Error, ErrorKind, OnPath, Result};
use crate::protocol::names::decode_path;

/// The cause of an error of the kind [`ErrorKind::Changed`].
const CHANGED_WHILE_READ: &str = "it was replaced or deleted while dat was reading the table";

/// The files of one table, in a folder or on an object store.
#[derive(Clone)]
pub struct Store {
    root: StoreRoot,
    /// The root's spellings as [`normal_location`] gives them, each ending in `/`. There is at least one.
    prefixes: Vec<String>,
    /// Whether files outside the table's root may be opened.
    pub follow_outside: bool,
    /// The buckets of such files, by their URLs, so that each is connected to only once.
    outside: Arc<Mutex<HashMap<String, StoreRoot>>>,
}

/// A file in a listing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The path from the table's root.
    pub path: String,
    /// The size in bytes.
    pub size: u64,
    /// The modification time, in milliseconds since 1970.
    pub modified: i64,
}

/// Takes each file of a walk, and says whether to go on.
pub type FileVisitor<'a> = dyn FnMut(Entry) -> ControlFlow<()> + 'a;

/// What is directly in a folder.
#[derive(Default)]
pub struct Children {
    /// The files, in no order.
    pub files: Vec<Entry>,
    /// Everything else, in no order.
    pub non_files: Vec<NonFile>,
}

/// A name in a listing that has no file behind it.
#[derive(Clone, Debug)]
pub struct NonFile {
    /// The path from the table's root.
    pub path: String,
    /// What has the name.
    pub kind: NonFileKind,
}

/// What stands where a file might.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NonFileKind {
    /// A folder, or on an object store the prefix of other objects.
    Folder,
    /// A symbolic link that leads nowhere.
    BrokenLink,
    /// A pipe, a socket or a device.
    Special,
}

impl NonFileKind {
    /// Completes "it is ...".
    pub fn description(self) -> &'static str {
        match self {
            Self::Folder => "a folder",
            Self::BrokenLink => "a symbolic link that leads nowhere",
            Self::Special => "not a regular file",
        }
    }
}

/// Where a path in the log leads. It is decoded, and has no `.` or `..` left.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// A path from the table's root.
    Inside(String),
    /// An absolute local path, or a URL.
    Outside(String),
}

impl Place {
    /// The path or the URL, as diagnostics give it.
    pub fn name(&self) -> &str {
        let (Self::Inside(name) | Self::Outside(name)) = self;
        name
    }
}

impl Store {
    /// Opens a folder, a `file:` URL, or the URL of a prefix on an object store.
    pub fn open(root: &OsStr) -> Result<Self> {
        let url = match root.to_str() {
            Some(text) if is_url(text) => text,
            _ => return Self::open_folder(Path::new(root)),
        };
        refuse_credentials(url)?;
        let location = normal_location(url);
        if is_url(&location) {
            let root = StoreRoot::at_url(&location)?;
            let spellings = [vec![location], root.aliases()].concat();
            return Ok(Self::new(root, &spellings));
        }
        // It was a `file:` URL, and is now a path that may still have percent escapes.
        match decode_path(&location) {
            Some(folder) => Self::open_folder(Path::new(&*folder)),
            None => Self::open_folder(Path::new(root)),
        }
    }

    fn open_folder(folder: &Path) -> Result<Self> {
        // An absolute path in the log may name the folder through the same links as the user, or through none.
        let real = fs::canonicalize(folder).on_path("open", folder)?;
        let typed = std::path::absolute(folder).on_path("open", folder)?;
        let spellings = [normal_location(&real.to_string_lossy()), normal_location(&typed.to_string_lossy())];
        Ok(Self::new(StoreRoot::Folder(real), &spellings))
    }

    fn new(root: StoreRoot, spellings: &[String]) -> Self {
        let prefixes = spellings.iter().map(|root| format!("{}/", root.trim_end_matches('/'))).collect();
        Self { root, prefixes, follow_outside: false, outside: Arc::default() }
    }

    /// Where a URI from the log leads. `None` if it does not decode to UTF-8.
    pub fn resolve(&self, uri: &str) -> Option<Place> {
        let decoded = decode_path(uri)?;
        // An escaped colon does not end a scheme, so it is the encoded URI that decides.
        Some(if is_absolute(uri) { self.place_of(&decoded) } else { self.resolve_relative(&decoded) })
    }

    /// What replay knows a file by. It is the same for every URI that leads to the file.
    pub fn identity<'a>(&self, uri: &'a str) -> Cow<'a, str> {
        let Some(decoded) = decode_path(uri) else { return uri.into() };
        if is_absolute(uri) {
            self.place_of(&decoded).name().to_owned().into()
        } else if is_normal(&decoded) {
            // Nearly every path is like this, and needs no more work.
            decoded
        } else {
            self.resolve_relative(&decoded).name().to_owned().into()
        }
    }

    /// Where a path from the root leads. The path is taken as it is, and not decoded.
    pub fn resolve_relative(&self, path: &str) -> Place {
        self.place_of(&format!("{}{path}", self.prefixes[0]))
    }

    fn place_of(&self, absolute: &str) -> Place {
        let location = normal_location(absolute);
        match self.prefixes.iter().find_map(|prefix| location.strip_prefix(prefix)) {
            Some(inside) => Place::Inside(inside.to_owned()),
            None => Place::Outside(location),
        }
    }

    /// What is directly in a folder of the table, or with `""` in its root. A folder that is not there is empty.
    pub fn list(&self, folder: &str) -> Result<Children> {
        self.root.list(folder)
    }

    /// Visits every file under a folder, or with `""` under the root, at any depth and in no order. It does
    /// not go through links to folders, or into a folder for whose path `enters` is false.
    pub fn walk(&self, folder: &str, enters: &dyn Fn(&str) -> bool, visit: &mut FileVisitor) -> Result<()> {
        self.root.walk(folder, enters, visit)
    }

    /// Whether the table is in a folder on this machine.
    pub fn is_local(&self) -> bool {
        matches!(self.root, StoreRoot::Folder(_))
    }

    /// The table's folder, if it is on this machine.
    pub fn local_folder(&self) -> Option<&Path> {
        match &self.root {
            StoreRoot::Folder(folder) => Some(folder),
            #[cfg(feature = "s3")]
            _ => None,
        }
    }

    /// Fails if a root that has no log was most likely mistyped.
    pub fn check_root(&self) -> Result<()> {
        self.root.check_exists()
    }

    /// Notes the paths and likely sizes of the files that are about to be opened, in that order and in place of
    /// any earlier ones. An object store then fetches some of them ahead of time.
    pub fn expect(&self, mut files: impl Iterator<Item = (String, u64)>) {
        self.root.expect(&mut files);
    }

    /// Opens a file that a listing found, as it is now.
    pub fn listed(&self, entry: &Entry) -> Result<Object> {
        let path = &entry.path;
        if self.is_barred_link(path) {
            let message = format!("{path} is a link out of the table; pass --follow-outside to open it");
            return Err(Error::usage(message));
        }
        Object::open(path, &self.root, path)?.ok_or_else(|| {
            Error::new(ErrorKind::Changed, format!("cannot read {path}: {CHANGED_WHILE_READ}"))
        })
    }

    /// A symbolic link leads out of the table as surely as `..` does.
    fn is_barred_link(&self, path: &str) -> bool {
        !self.follow_outside && self.root.links_outside(path)
    }

    /// Opens the file that a URI from the log names. `None` if there is no such file.
    pub fn file(&self, uri: &str) -> Result<Option<Object>, ReadError> {
        match self.resolve(uri) {
            Some(place) => self.file_at(&place),
            None => Err(ReadError::new(files::BAD_PATH, "the path is not UTF-8", Location::file(uri))),
        }
    }

    /// Opens the file at a place. `None` if there is no such file.
    pub fn file_at(&self, place: &Place) -> Result<Option<Object>, ReadError> {
        let (root, key) = self.locate(place)?;
        Ok(Object::open(place.name(), &root, key)?)
    }

    /// The size of the file at a place, which is not opened. `None` if there is no such file.
    pub fn size_at(&self, place: &Place) -> Result<Option<u64>, ReadError> {
        let (root, key) = self.locate(place)?;
        Ok(root.size(key)?)
    }

    /// The root that has the file at a place, and the file's key there.
    fn locate<'a>(&self, place: &'a Place) -> Result<(StoreRoot, &'a str), ReadError> {
        Ok(match place {
            Place::Inside(path) if self.is_barred_link(path) => {
                return Err(not_opened(place, "the file is a link out of the table, so it was not opened"));
            }
            Place::Inside(path) => (self.root.clone(), path.as_str()),
            Place::Outside(_) if !self.follow_outside => {
                return Err(not_opened(place, "the file is outside the table, so it was not opened"));
            }
            Place::Outside(path) if path.starts_with('/') => (StoreRoot::Folder("/".into()), &path[1..]),
            Place::Outside(url) => {
                refuse_credentials(url).map_err(|error| not_opened(place, &error.to_string()))?;
                let (scheme, bucket, key) = split_url(url).unwrap_or_default();
                let root = self.outside_root(format!("{scheme}://{bucket}"));
                (root.map_err(|error| not_opened(place, &error.to_string()))?, key)
            }
        })
    }

    fn outside_root(&self, url: String) -> Result<StoreRoot> {
        let mut roots = self.outside.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(root) = roots.get(&url) {
            return Ok(root.clone());
        }
        let root = StoreRoot::at_url(&url)?;
        roots.insert(url, root.clone());
        Ok(root)
    }
}

/// The path from the root of something in a folder. The root's own path is empty.
fn path_in(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

fn not_opened(place: &Place, why: &str) -> ReadError {
    ReadError::new(files::OUTSIDE, why, Location::file(place.name()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inside(path: &str) -> Option<Place> {
        Some(Place::Inside(path.into()))
    }

    fn outside(path: &str) -> Option<Place> {
        Some(Place::Outside(path.into()))
    }

    #[test]
    fn paths_resolve_inside_or_outside_the_root() {
        let store = Store::new(StoreRoot::Folder("/t".into()), &["/t".into()]);
        for (uri, place) in [
            ("a%20b/%2520.parquet", inside("a b/%20.parquet")),
            ("at=00:00/x", inside("at=00:00/x")),
            ("a%3Ab/x", inside("a:b/x")),
            ("a/../x", inside("x")),
            ("/t/x", inside("x")),
            ("file:/t/x", inside("x")),
            ("file:///t/x", inside("x")),
            ("../t2/x", outside("/t2/x")),
            ("%2E%2E/x", outside("/x")),
            ("/t/../etc/x", outside("/etc/x")),
            ("file://host/t/x", outside("file://host/t/x")),
            ("s3a://bucket/t/x", outside("s3://bucket/t/x")),
            ("gs://bucket/t/x", outside("gs://bucket/t/x")),
            ("azure://box/x", outside("az://box/x")),
            ("abfs://box/x", outside("az://box/x")),
            ("abfs://box@me.dfs.core.windows.net/x", outside("abfss://box@me.dfs.core.windows.net/x")),
            ("wasbs://box@me.blob.core.windows.net/x", outside("abfss://box@me.dfs.core.windows.net/x")),
            ("%FF", None),
        ] {
            assert_eq!(store.resolve(uri), place, "{uri}");
        }
    }
}
