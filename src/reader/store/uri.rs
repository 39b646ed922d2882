//! Takes apart the URLs and paths that name a table or its files.

use crate::error::{Error, Result};

/// Whether a text starts with `scheme://`.
pub fn is_url(text: &str) -> bool {
    split_scheme(text).is_some_and(|(_, rest)| rest.starts_with("//"))
}

/// Whether a URI from the log names its file without the help of the table's root.
pub fn is_absolute(uri: &str) -> bool {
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

/// The scheme of a URL, what stands for its bucket, and its path.
pub(super) fn split_url(url: &str) -> Option<(&str, &str, &str)> {
    let (scheme, rest) = url.split_once("://")?;
    let (bucket, path) = rest.split_once('/').unwrap_or((rest, ""));
    Some((scheme, bucket, path))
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
        ("abfss" | "abfs" | "az" | "azure" | "wasbs" | "wasb", _) => match host.split_once('@') {
            // An account's two services have the same files.
            Some((container, account)) => {
                let account = account.to_ascii_lowercase().replacen(".blob.", ".dfs.", 1);
                format!("abfss://{container}@{account}/{path}")
            }
            None => format!("az://{host}/{path}"),
        },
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

/// Fails if a URL holds a password or a signature, which would be taken for part of a name, and be sent and
/// printed as that.
pub(super) fn refuse_credentials(url: &str) -> Result<()> {
    let Some((scheme, host, _)) = split_url(url) else { return Ok(()) };
    let query = url.split_once('?').map_or("", |(_, query)| query).to_ascii_lowercase();
    // A secret key may hold `/`, so the `@` can come after what looks like the host.
    let secret = if host.contains(':') && url.contains('@') {
        "a password"
    } else if query.contains("sig=") || query.contains("signature=") {
        "a signature"
    } else {
        return Ok(());
    };
    let variables = match scheme {
        "gs" => "GOOGLE_APPLICATION_CREDENTIALS",
        "s3" | "s3a" | "s3n" => "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY",
        "abfss" | "abfs" | "az" | "azure" | "wasbs" | "wasb" => {
            "AZURE_STORAGE_SAS_TOKEN or AZURE_STORAGE_KEY"
        }
        _ => "the cloud's variables, and use an s3://, gs:// or abfss:// URL",
    };
    Err(Error::usage(format!("cannot open a {scheme}:// URL with {secret} in it; instead, set {variables}")))
}
