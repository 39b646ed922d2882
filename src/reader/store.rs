//! Where a table's files are, and read-only access to them.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs;
use std::io::{ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use bytes::Bytes;

use super::ReadError;
#[cfg(feature = "s3")]
use super::s3::Bucket;
use crate::diagnostic::Location;
use crate::diagnostic::codes::files;
use crate::error::{Error, OnPath, Result};
use crate::protocol::names::decode_path;
use crate::text::without_credentials;

/// A file up to this size is fetched once, whole.
const SMALL_FILE: u64 = 4 << 20;

#[derive(Clone)]
pub struct Store {
    root: Root,
    /// The root's spellings as [`absolute`] gives them, each ending in `/`.
    prefixes: Vec<String>,
    pub follow_outside: bool,
}

#[derive(Clone)]
enum Root {
    Folder(PathBuf),
    #[cfg(feature = "s3")]
    Bucket(Bucket),
}

/// A file in a listing.
#[derive(Clone, Debug)]
pub struct Entry {
    /// From the table's root.
    pub path: String,
    pub size: u64,
    /// Milliseconds since 1970.
    pub modified: i64,
}

/// What is directly in a folder.
#[derive(Default)]
pub struct Children {
    pub files: Vec<Entry>,
    pub non_files: Vec<NonFile>,
}

/// A name in a listing that has no file behind it.
#[derive(Clone, Debug)]
pub struct NonFile {
    /// From the table's root.
    pub path: String,
    pub kind: NonFileKind,
}

/// What stands where a file might.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NonFileKind {
    Folder,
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
    /// From the table's root.
    Inside(String),
    /// An absolute local path, or a URL.
    Outside(String),
}

impl Place {
    pub fn name(&self) -> &str {
        let (Self::Inside(name) | Self::Outside(name)) = self;
        name
    }
}

/// An open file.
#[derive(Clone)]
pub struct Object {
    /// What diagnostics call it.
    pub name: String,
    pub size: u64,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Fetched(Bytes),
    Stored(Root, String),
    Local(PathBuf),
}

pub fn is_url(text: &str) -> bool {
    split_scheme(text).is_some_and(|(_, rest)| rest.starts_with("//"))
}

fn split_scheme(uri: &str) -> Option<(&str, &str)> {
    let end = uri.find(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c))?;
    let rest = uri[end..].strip_prefix(':')?;
    uri.starts_with(|c: char| c.is_ascii_alphabetic()).then_some((&uri[..end], rest))
}

fn is_absolute(uri: &str) -> bool {
    uri.starts_with('/') || split_scheme(uri).is_some()
}

/// One spelling for a location: `/a/b` on this machine, else `scheme://host/a/b`.
fn absolute(location: &str) -> String {
    let (scheme, rest) = split_scheme(location).unwrap_or(("file", location));
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) if rest.len() + 2 < location.len() => rest.split_once('/').unwrap_or((rest, "")),
        _ => ("", rest),
    };
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let path = parts.join("/");
    match (scheme.to_ascii_lowercase().as_str(), host) {
        ("file", "" | "localhost") => format!("/{path}"),
        ("s3a" | "s3n", _) => format!("s3://{host}/{path}"),
        (scheme, _) => format!("{scheme}://{host}/{path}"),
    }
}

/// Whether a relative path has no `.`, `..` or empty part.
fn is_normal(path: &str) -> bool {
    path.split('/').all(|part| !matches!(part, "" | "." | ".."))
}

/// Credentials in a table's URL would be taken for the bucket's name, and quoted in every message.
fn refuse_credentials(url: &str) -> Result<()> {
    let Some((scheme, rest)) = url.split_once("://") else { return Ok(()) };
    // A secret key may hold `/`, so the `@` can come after what looks like the host.
    let host = rest.split('/').next().unwrap_or_default();
    if host.contains(':') && rest.contains('@') {
        return Err(Error(format!(
            "cannot open a {scheme}:// URL with a password in it; for S3, set AWS_ACCESS_KEY_ID and \
             AWS_SECRET_ACCESS_KEY instead"
        )));
    }
    Ok(())
}

impl Store {
    /// Opens a folder, or a `file:` or `s3:` URL.
    pub fn open(root: &OsStr) -> Result<Self> {
        if let Some(url) = root.to_str()
            && is_url(url)
        {
            refuse_credentials(url)?;
        }
        let (root, spellings) = match root.to_str().filter(|text| is_url(text)).map(absolute) {
            Some(url) if is_url(&url) => (Root::at_url(&url)?, vec![url]),
            local => {
                let decoded = local.as_deref().and_then(decode_path);
                let folder = decoded.as_deref().map_or(Path::new(root), Path::new);
                let real = fs::canonicalize(folder).on_path("open", folder)?;
                let typed = std::path::absolute(folder).on_path("open", folder)?;
                let spellings = [&real, &typed].map(|path| absolute(&path.to_string_lossy())).into();
                (Root::Folder(real), spellings)
            }
        };
        let prefixes = spellings.iter().map(|root| format!("{}/", root.trim_end_matches('/'))).collect();
        Ok(Self { root, prefixes, follow_outside: false })
    }

    /// Where a URI from the log leads. `None` if it does not decode to UTF-8.
    pub fn resolve(&self, uri: &str) -> Option<Place> {
        let decoded = decode_path(uri)?;

        Some(if is_absolute(uri) { self.place(absolute(&decoded)) } else { self.resolve_relative(&decoded) })
    }

    /// What replay knows a file by. It is the same for every URI that leads to the file.
    pub fn identity<'a>(&self, uri: &'a str) -> Cow<'a, str> {
        let Some(decoded) = decode_path(uri) else { return uri.into() };
        if is_absolute(uri) {
            self.place(absolute(&decoded)).name().to_owned().into()
        } else if is_normal(&decoded) {
            decoded
        } else {
            self.resolve_relative(&decoded).name().to_owned().into()
        }
    }

    /// Where a path from the root leads, taken as it is.
    pub fn resolve_relative(&self, path: &str) -> Place {
        self.place(absolute(&format!("{}{path}", self.prefixes[0])))
    }

    fn place(&self, location: String) -> Place {
        match self.prefixes.iter().find_map(|prefix| location.strip_prefix(prefix)) {
            Some(inside) => Place::Inside(inside.to_owned()),
            None => Place::Outside(location),
        }
    }

    /// What is directly in a folder of the table. A folder that is not there is empty.
    pub fn list(&self, folder: &str) -> Result<Children> {
        match &self.root {
            Root::Folder(root) => list_folder(root, folder),
            #[cfg(feature = "s3")]
            Root::Bucket(bucket) => bucket.list(folder),
        }
    }

    /// Fails if a root that has no log was most likely mistyped.
    pub fn check_root(&self) -> Result<()> {
        match &self.root {
            // It could not have been opened if it were not there.
            Root::Folder(_) => Ok(()),
            #[cfg(feature = "s3")]
            Root::Bucket(bucket) => bucket.check_prefix(),
        }
    }

    pub fn listed(&self, entry: &Entry) -> Result<Object> {
        if self.is_barred_link(&entry.path) {
            return Err(Error(format!(
                "{} is a link out of the table; pass --follow-outside to open it",
                entry.path
            )));
        }
        Object::new(&entry.path, &self.root, &entry.path, entry.size)
    }

    /// A symbolic link leads out of the table as surely as `..` does.
    fn is_barred_link(&self, path: &str) -> bool {
        !self.follow_outside
            && matches!(&self.root, Root::Folder(root) if root.join(path).canonicalize().is_ok_and(|real| !real.starts_with(root)))
    }

    /// Opens the file that a URI from the log names. `None` if there is no such file.
    pub fn file(&self, uri: &str) -> Result<Option<Object>, ReadError> {
        let undecodable = || ReadError::new(files::BAD_PATH, "the path is not UTF-8", Location::file(uri));
        self.file_at(&self.resolve(uri).ok_or_else(undecodable)?)
    }

    pub fn file_at(&self, place: &Place) -> Result<Option<Object>, ReadError> {
        let refuse = |why: &str| ReadError::new(files::OUTSIDE, why, Location::file(place.name()));
        let (root, key) = match place {
            Place::Inside(path) if self.is_barred_link(path) => {
                return Err(refuse("the file is a link out of the table, so it was not opened"));
            }
            Place::Inside(path) => (self.root.clone(), path.as_str()),
            Place::Outside(_) if !self.follow_outside => {
                return Err(refuse("the file is outside the table, so it was not opened"));
            }
            Place::Outside(path) if path.starts_with('/') => (Root::Folder("/".into()), &path[1..]),
            Place::Outside(url) => {
                let (folder, name) = url.rsplit_once('/').unwrap_or((url, ""));
                (Root::at_url(folder).map_err(|error| refuse(&error.to_string()))?, name)
            }
        };
        Ok(root.size(key)?.map(|size| Object::new(place.name(), &root, key, size)).transpose()?)
    }
}

fn is_absent(error: &std::io::Error) -> bool {
    use ErrorKind::*;
    matches!(error.kind(), NotFound | NotADirectory | InvalidFilename | InvalidInput)
}

/// The metadata of a regular file. Anything else, such as a pipe, could block a read for ever.
fn regular_file(path: &Path) -> Result<Option<fs::Metadata>> {
    match fs::metadata(path) {
        Err(error) if is_absent(&error) => Ok(None),
        found => Ok(Some(found.on_path("read", path)?).filter(fs::Metadata::is_file)),
    }
}

fn list_folder(root: &Path, folder: &str) -> Result<Children> {
    let mut children = Children::default();
    let folder_path = root.join(folder);
    let listed = match fs::read_dir(&folder_path) {
        Err(error) if is_absent(&error) => return Ok(children),
        listed => listed.on_path("list", &folder_path)?,
    };
    for child in listed {
        let child = child.on_path("list", &folder_path)?;
        let path = format!("{folder}/{}", child.file_name().to_string_lossy());
        let kind = match fs::metadata(child.path()) {
            Ok(metadata) if metadata.is_file() => {
                let modified = metadata.modified().on_path("read", &child.path())?;
                let modified = modified.duration_since(UNIX_EPOCH).map_or(0, |age| age.as_millis() as i64);
                children.files.push(Entry { path, size: metadata.len(), modified });
                continue;
            }
            Ok(metadata) if metadata.is_dir() => NonFileKind::Folder,
            Ok(_) => NonFileKind::Special,
            Err(error) if error.kind() != ErrorKind::PermissionDenied && child.path().is_symlink() => {
                NonFileKind::BrokenLink
            }
            // A writer has renamed its temporary file, or cleaned the log, since the name was listed.
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            Err(error) => return Err(error).on_path("read", &child.path()),
        };
        children.non_files.push(NonFile { path, kind });
    }
    Ok(children)
}

fn read_local(path: &Path, range: Range<u64>) -> Result<Bytes> {
    let mut bytes = vec![0; (range.end - range.start) as usize];
    let mut file = fs::File::open(path).on_path("read", path)?;
    file.seek(SeekFrom::Start(range.start)).on_path("read", path)?;
    file.read_exact(&mut bytes).on_path("read", path)?;
    Ok(bytes.into())
}

impl Root {
    fn at_url(url: &str) -> Result<Self> {
        refuse_credentials(url)?;
        let why = match url.strip_prefix("s3://") {
            #[cfg(feature = "s3")]
            Some(bucket_and_prefix) => return Bucket::open(bucket_and_prefix).map(Self::Bucket),
            #[cfg(not(feature = "s3"))]
            Some(_) => "this dat was built without the `s3` feature",
            None => "dat reads local folders and s3:// URLs",
        };
        Err(Error(format!("cannot open {}: {why}", without_credentials(url))))
    }

    fn size(&self, key: &str) -> Result<Option<u64>> {
        match self {
            Self::Folder(root) => Ok(regular_file(&root.join(key))?.map(|metadata| metadata.len())),
            #[cfg(feature = "s3")]
            Self::Bucket(bucket) => bucket.size(key),
        }
    }

    fn read(&self, key: &str, range: Range<u64>) -> Result<Bytes> {
        match self {
            _ if range.is_empty() => Ok(Bytes::new()),
            Self::Folder(root) => read_local(&root.join(key), range),
            #[cfg(feature = "s3")]
            Self::Bucket(bucket) => bucket.read(key, range),
        }
    }
}

impl Object {
    fn new(name: &str, root: &Root, key: &str, size: u64) -> Result<Self> {
        let content = if size <= SMALL_FILE {
            Content::Fetched(root.read(key, 0..size)?)
        } else {
            Content::Stored(root.clone(), key.to_owned())
        };
        Ok(Self { name: name.to_owned(), size, content })
    }

    /// Opens a local file that belongs to no table.
    pub(super) fn local(path: &Path) -> std::io::Result<Self> {
        let metadata = fs::metadata(path)?;
        // Opening a pipe could block for ever.
        if !metadata.is_file() {
            return Err(std::io::Error::other("it is not a file"));
        }
        let name = path.display().to_string();
        if metadata.len() > SMALL_FILE {
            return Ok(Self { name, size: metadata.len(), content: Content::Local(path.to_owned()) });
        }
        let bytes = fs::read(path)?;
        Ok(Self { name, size: bytes.len() as u64, content: Content::Fetched(bytes.into()) })
    }

    /// The bytes of a range, as far as the file has them.
    pub fn read(&self, range: Range<u64>) -> Result<Bytes> {
        let end = range.end.min(self.size);
        let start = range.start.min(end);
        match &self.content {
            Content::Fetched(bytes) => Ok(bytes.slice(start as usize..end as usize)),
            Content::Stored(root, key) => root.read(key, start..end),
            Content::Local(path) => read_local(path, start..end),
        }
    }

    pub fn location(&self) -> Location {
        Location::file(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_resolve_inside_or_outside_the_root() {
        let store =
            Store { root: Root::Folder("/t".into()), prefixes: vec!["/t/".into()], follow_outside: false };
        let inside = |path: &str| Some(Place::Inside(path.into()));
        let outside = |path: &str| Some(Place::Outside(path.into()));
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
            ("%FF", None),
        ] {
            assert_eq!(store.resolve(uri), place, "{uri}");
        }
    }
}
