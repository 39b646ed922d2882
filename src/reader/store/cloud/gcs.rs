//! A client for Google Cloud Storage, from the `GOOGLE_*` variables and `gcloud`'s default credentials.

use std::sync::Arc;

use object_store::StaticCredentialProvider;
use object_store::gcp::{GcpCredential, GoogleCloudStorageBuilder, GoogleConfigKey as Key};

use super::connection::{CloudConnection, CredentialSearch};
use super::failure::CloudFailure;
use super::settings::{CloudEndpoint, check_name, is_on, variable, variables};
use super::transport::{PatientConnector, no_retries};

const EMULATOR: &str = "STORAGE_EMULATOR_HOST";
const CREDENTIAL_ADVICE: &str = "set GOOGLE_APPLICATION_CREDENTIALS or GOOGLE_OAUTH_ACCESS_TOKEN, or for a public \
                                 bucket GOOGLE_SKIP_SIGNATURE=true";
/// The variables that name credentials, in the order in which `object_store` takes them.
const CREDENTIAL_VARIABLES: &[&str] = &[
    "GOOGLE_SERVICE_ACCOUNT",
    "GOOGLE_SERVICE_ACCOUNT_PATH",
    "GOOGLE_SERVICE_ACCOUNT_KEY",
    "GOOGLE_APPLICATION_CREDENTIALS",
];

pub(super) fn connect(bucket: &str) -> Result<CloudConnection, CloudFailure> {
    check_name(bucket, "bucket")?;
    let mut builder = GoogleCloudStorageBuilder::new();
    for (name, value) in variables("GOOGLE_") {
        if let Ok(key) = name.to_ascii_lowercase().parse() {
            builder = builder.with_config(key, value);
        }
    }
    let (builder, search) = match variable(EMULATOR) {
        Some(host) => {
            let url = if host.contains("://") { host } else { format!("http://{host}") };
            let endpoint = CloudEndpoint::parse(EMULATOR, &url)?;
            (with_token(builder.with_base_url(endpoint.base()), ""), CredentialSearch::Settled)
        }
        None => with_credentials(builder)?,
    };
    let builder =
        builder.with_bucket_name(bucket).with_retry(no_retries()).with_http_connector(PatientConnector);
    let client = builder.build().map_err(|error| {
        // The whole error would quote a key that was given in place of its file's path.
        let source = credential_variable().unwrap_or("Google's settings");
        CloudFailure::lasting(format!("{source} cannot be used: {}", CloudFailure::from(error)))
    })?;
    Ok(CloudConnection::new(client, search))
}

/// A server that is not Google's gets only credentials that a variable names.
fn with_credentials(
    mut builder: GoogleCloudStorageBuilder,
) -> Result<(GoogleCloudStorageBuilder, CredentialSearch), CloudFailure> {
    let mut is_google = true;
    if let Some(endpoint) = CloudEndpoint::in_variable("GOOGLE_BASE_URL")? {
        endpoint.uses_http("GOOGLE_ALLOW_HTTP")?;
        is_google = endpoint.is_under(&["googleapis.com"]);
        builder = builder.with_base_url(endpoint.base());
    }
    if is_on(builder.get_config_value(&Key::SkipSignature)) {
        return Ok((with_token(builder, ""), CredentialSearch::Settled));
    }
    if let Some(token) = variable("GOOGLE_OAUTH_ACCESS_TOKEN") {
        if !token.trim().chars().all(|c| c.is_ascii_graphic()) {
            return Err(CloudFailure::lasting("GOOGLE_OAUTH_ACCESS_TOKEN does not hold just a token"));
        }
        return Ok((with_token(builder, token.trim()), CredentialSearch::Settled));
    }
    if credential_variable().is_some() {
        return Ok((builder, CredentialSearch::Settled));
    }
    if !is_google {
        return Ok((with_token(builder, ""), CredentialSearch::SendsNone(CREDENTIAL_ADVICE)));
    }
    Ok((builder, CredentialSearch::AsksMachine(CREDENTIAL_ADVICE)))
}

fn credential_variable() -> Option<&'static str> {
    CREDENTIAL_VARIABLES.iter().copied().find(|name| variable(name).is_some())
}

/// Uses this token and looks for no other credentials. An empty one is not sent.
fn with_token(builder: GoogleCloudStorageBuilder, token: &str) -> GoogleCloudStorageBuilder {
    builder
        .with_credentials(Arc::new(StaticCredentialProvider::new(GcpCredential { bearer: token.to_owned() })))
}
