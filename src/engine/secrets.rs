//! Keeps passwords and storage options out of all that an engine says.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

use crate::text::without_credentials;

/// A parameter or an option holds a secret if its name has one of these.
const SECRET_WORDS: [&str; 6] = ["token", "password", "secret", "key", "auth", "credential"];

/// A shorter value, such as `true` or `3`, would be found all over a message, and tells nothing.
const SHORTEST_HIDDEN_VALUE: usize = 6;

fn names_a_secret(name: &str) -> bool {
    let name = name.to_lowercase();
    SECRET_WORDS.iter().any(|word| name.contains(word))
}

/// The values of storage options. A very short one is among them only if its name says that it is a secret.
pub(super) fn in_options(options: &BTreeMap<String, String>) -> Vec<String> {
    let mut secrets = Vec::new();
    for (name, value) in options {
        if value.len() >= SHORTEST_HIDDEN_VALUE || (names_a_secret(name) && !value.is_empty()) {
            secrets.push(value.clone());
        }
    }
    // One value may hold another, and would no longer be found once that was hidden.
    secrets.sort_by_key(|secret| Reverse(secret.len()));
    secrets
}

/// The password and the tokens of a URL. A client that finds the URL malformed quotes such parts by
/// themselves, where no pattern can know them. For the same reason, no URL parser is used here.
pub(super) fn in_url(url: &str) -> Vec<String> {
    let mut found = Vec::new();
    let address = url.split_once("://").map_or(url, |(_, address)| address);
    if let Some((user_info, _)) = address.rsplit_once('@') {
        let password = user_info.split_once(':').map_or(user_info, |(_, password)| password);
        found.push(password);
        // A parser cuts the URL at these, and may quote any one piece.
        found.extend(password.split(['/', '#', '?', ';', '@', ':']));
    }
    for parameter in address.split([';', '?', '&']).skip(1) {
        if let Some((name, value)) = parameter.split_once('=')
            && names_a_secret(name)
        {
            found.push(value);
        }
    }

    let mut secrets = Vec::new();
    for secret in found.into_iter().filter(|secret| !secret.is_empty()) {
        secrets.push(secret.to_owned());
        secrets.push(percent_decode_str(secret).decode_utf8_lossy().into_owned());
    }
    secrets
}

/// The text with `***` in place of these secrets, and of the credentials of any URL in it.
pub(super) fn hide(text: &str, secrets: &[String]) -> String {
    let mut text = without_credentials(text);
    for secret in secrets {
        text = text.replace(secret, "***");
    }
    text
}
