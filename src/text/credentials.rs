//! Keeps passwords and tokens in URLs out of messages and reports.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// A URL's user and password. People leave `/`, `#` and `@` in a password unescaped, which makes the URL
/// invalid and so is the very case in which an error quotes it. The second branch takes those, but not a
/// port that is followed by a path with an `@` in it.
static USER_INFO: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\w*://(?:[^\s/:@]*:\d*[^\s\d/]\S*|[^\s/]+)@").expect("a valid pattern"));

/// On Azure, what comes before the `@` is the container.
static AZURE_CONTAINER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?i:abfss?|wasbs?|az|azure)://[\w$-]+@$").expect("a valid pattern"));

/// A secret among a URL's parameters. Spark Connect and Azure's connection strings put those after `;`.
static SECRET_PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"(?i)([?&;][\w-]*(?:token|password|secret|signature|sig|credential|accountkey)=)[^\s&;"'`]+"#,
    )
    .expect("a valid pattern")
});

/// The text with `***` in place of the user, password and tokens of every URL in it.
pub fn without_credentials(text: &str) -> String {
    let text = USER_INFO.replace_all(text, without_user);
    SECRET_PARAMETER.replace_all(&text, "$1***").into_owned()
}

fn without_user(found: &Captures) -> String {
    match found[0].split_once("://") {
        Some((scheme, _)) if !AZURE_CONTAINER.is_match(&found[0]) => format!("{scheme}://***@"),
        _ => found[0].to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_hidden() {
        for (text, hidden) in [
            ("GET http://me:pw@127.0.0.1:9/b failed", "GET http://***@127.0.0.1:9/b failed"),
            ("https://t0ken@host", "https://***@host"),
            ("http://me:1234@host:1/", "http://***@host:1/"),
            ("http://me:p/w#1@x@host", "http://***@host"),
            ("sc://host:15002/;token=abc;use_ssl=true", "sc://host:15002/;token=***;use_ssl=true"),
            ("`https://h/k?X-Amz-Signature=ab12`", "`https://h/k?X-Amz-Signature=***`"),
            ("abfss://box:key@me.dfs.core.windows.net", "abfss://***@me.dfs.core.windows.net"),
            ("abfss://box@me/t?sv=2024&sig=a%2Fb%3D&sp=r", "abfss://box@me/t?sv=2024&sig=***&sp=r"),
            ("AccountName=me;AccountKey=a/b==;", "AccountName=me;AccountKey=***;"),
        ] {
            assert_eq!(without_credentials(text), hidden);
        }
    }

    #[test]
    fn other_text_stays() {
        for text in [
            "http://host:9000/b/a@b.parquet",
            "file:///t/a@b",
            "s3://b/k and me@host",
            "token=1",
            "abfss://box@me.dfs.core.windows.net/t",
        ] {
            assert_eq!(without_credentials(text), text);
        }
    }
}
