//! Takes apart the URLs and paths that name a table or its files.

use crate::error::{Error, Result};

/// Whether a text starts with `scheme://`.
pub fn is_url(text: &str) -> bool {
    split_scheme(text).is_some_and(|(_, rest)| rest.starts_with("//"))
}

/// Whether a URI from the log names its file without the help of the table's root.
pub(super) fn is_absolute(uri: &str) -> bool {
    uri.starts_with('/') || split_scheme(uri).is_some()
}

/// Whether a relative path has no `.`, `..` or empty part.
pub(super) fn is_normal(path: &str) -> bool {
    path.split('/').all(|part| !matches!(part, "" | "." | ".."))
}

/// The scheme of a URI, and what follows its colon. `None` if it has no scheme.
fn split_scheme(uri: &str) -> Option<(&str, &str)> {
    if !uri.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let end = uri.find(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c))?;
    let rest = uri[end..].strip_prefix(':')?;
    Some((&uri[..end], rest))
}

/// One spelling for an absolute location: `/a/b` on this machine, else `scheme://host/a/b`.
pub(super) fn normal_location(location: &str) -> String {
    // Without a scheme, a leading `//` is part of the path and does not start a host.
    let Some((scheme, rest)) = split_scheme(location) else {
        return format!("/{}", without_dots(location));
    };
    let (host, path) = match rest.strip_prefix("//") {
        Some(host_and_path) => host_and_path.split_once('/').unwrap_or((host_and_path, "")),
        None => ("", rest),
    };
    let path = without_dots(path);
    match (scheme.to_ascii_lowercase().as_str(), host) {
        ("file", "" | "localhost") => format!("/{path}"),
        // These are Hadoop's names for S3.
        ("s3a" | "s3n", _) => format!("s3://{host}/{path}"),
        (scheme, _) => format!("{scheme}://{host}/{path}"),
    }
}

/// Resolves the `.` and `..` in a path, and drops its empty parts.
fn without_dots(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Fails if a URL holds a password, which would be taken for the bucket's name and quoted in every message.
pub(super) fn refuse_credentials(url: &str) -> Result<()> {
    let Some((scheme, rest)) = url.split_once("://") else { return Ok(()) };
    // A secret key may hold `/`, so the `@` can come after what looks like the host.
    let host = rest.split('/').next().unwrap_or_default();
    if host.contains(':') && rest.contains('@') {
        return Err(Error::usage(format!(
            "cannot open a {scheme}:// URL with a password in it; for S3, set AWS_ACCESS_KEY_ID and \
             AWS_SECRET_ACCESS_KEY instead"
        )));
    }
    Ok(())
}
