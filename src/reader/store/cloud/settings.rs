//! What the settings of all three clouds have in common: variables, endpoints and buckets' names.

use url::Url;

use super::failure::CloudFailure;

/// The value of an environment variable. One that is empty counts as not set.
pub(super) fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// The environment variables whose names start with a prefix, and that are not empty.
pub(super) fn variables(prefix: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for (name, value) in std::env::vars_os() {
        if let (Ok(name), Ok(value)) = (name.into_string(), value.into_string())
            && name.starts_with(prefix)
            && !value.is_empty()
        {
            found.push((name, value));
        }
    }
    found
}

/// Whether a setting is on, in any spelling that `object_store` takes.
pub(super) fn is_on(value: Option<String>) -> bool {
    value
        .is_some_and(|value| matches!(value.to_ascii_lowercase().as_str(), "1" | "true" | "on" | "yes" | "y"))
}

/// Fails if a name could change the host or the path of the URL in which it is put.
pub(super) fn check_name(name: &str, of_what: &str) -> Result<(), CloudFailure> {
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.$:".contains(c)) {
        return Err(CloudFailure::lasting(format!("the URL does not have a valid name for the {of_what}")));
    }
    Ok(())
}

/// A server that a setting names in place of the cloud's usual one.
#[derive(Debug)]
pub(super) struct CloudEndpoint {
    url: Url,
}

impl CloudEndpoint {
    /// Takes the value of a setting, which is not quoted if it is wrong, since it may hold a password.
    pub fn parse(setting: &str, text: &str) -> Result<Self, CloudFailure> {
        match Url::parse(text) {
            Ok(url) if matches!(url.scheme(), "http" | "https") && !has_unescaped_credentials(text) => {
                Ok(Self { url })
            }
            _ => Err(CloudFailure::lasting(format!(
                "{setting} is not a valid URL: it needs http:// or https://, a host, and any user and password \
                 percent-encoded"
            ))),
        }
    }

    /// The endpoint in an environment variable, if that is set.
    pub fn in_variable(name: &str) -> Result<Option<Self>, CloudFailure> {
        variable(name).map(|text| Self::parse(name, &text)).transpose()
    }

    /// The URL, with no `/` at its end.
    pub fn base(&self) -> &str {
        self.url.as_str().trim_end_matches('/')
    }

    /// Whether its host is under one of these domains.
    pub fn is_under(&self, domains: &[&str]) -> bool {
        domains
            .iter()
            .any(|domain| self.url.host_str().is_some_and(|host| host.ends_with(&format!(".{domain}"))))
    }

    /// Whether requests go without TLS. Naming an `http://` endpoint asks for that, unless a variable forbids it.
    pub fn uses_http(&self, allowing_variable: &str) -> Result<bool, CloudFailure> {
        let uses_http = self.url.scheme() == "http";
        let allowed = variable(allowing_variable);
        if uses_http && allowed.is_some() && !is_on(allowed) {
            return Err(CloudFailure::lasting(format!(
                "the endpoint has no TLS, and {allowing_variable} is off"
            )));
        }
        Ok(uses_http)
    }
}

/// A password that is not escaped cannot be told from the rest of its URL. Part of it would be taken for
/// the host or the path, and be sent and printed as such.
fn has_unescaped_credentials(url: &str) -> bool {
    let Some((before_host, _)) = url.rsplit_once('@') else { return false };
    let Some((_, credentials)) = before_host.split_once("://") else { return true };
    !credentials.chars().all(|c| c.is_ascii_alphanumeric() || "-._~%!$&'()*+,;=:@".contains(c))
}
