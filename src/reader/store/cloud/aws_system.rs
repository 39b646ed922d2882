//! What `reqsign` needs of the system: variables, files, commands, HTTP and hashes.

use std::collections::HashMap;
use std::process::{Command, Stdio};

use bytes::Bytes;
use http::{Request, Response, Uri};
use object_store::ClientOptions;
use object_store::client::{HttpClient, HttpConnector};
use reqsign_core::crypto::CryptoProvider;
use reqsign_core::{CommandExecute, CommandOutput, Context, Error, FileRead, HttpSend, StaticEnv};
use ring::{digest, hmac};

use super::failure::{CloudFailure, root_cause};
use super::s3::AMAZON_DOMAINS;
use super::settings::{CloudEndpoint, variables};
use super::transport::PatientConnector;

/// The region that S3's client takes if none is set.
const DEFAULT_REGION: &str = "us-east-1";

/// A context that can read the shared files, and do nothing else.
pub(super) fn for_files() -> Context {
    with_variables(variables("AWS_").into_iter().collect())
}

/// A context that can fetch credentials. Roles are asked of `own_server`, unless STS has its own endpoint.
pub(super) fn for_credentials(
    region: Option<&str>,
    own_server: Option<CloudEndpoint>,
) -> Result<Context, CloudFailure> {
    let mut settings: HashMap<String, String> = variables("AWS_").into_iter().collect();
    settings.insert("AWS_REGION".to_owned(), region.unwrap_or(DEFAULT_REGION).to_owned());
    let sender = CredentialRequests {
        client: PatientConnector.connect(&ClientOptions::new().with_allow_http(true))?,
        sts: CloudEndpoint::in_variable("AWS_ENDPOINT_URL_STS")?.or(own_server),
        sso: CloudEndpoint::in_variable("AWS_ENDPOINT_URL_SSO")?,
        sso_oidc: CloudEndpoint::in_variable("AWS_ENDPOINT_URL_SSO_OIDC")?,
    };
    Ok(with_variables(settings)
        .with_http_send(sender)
        .with_command_execute(ThisSystem)
        .with_crypto(ThisSystem))
}

fn with_variables(envs: HashMap<String, String>) -> Context {
    Context::new().with_env(StaticEnv { home_dir: std::env::home_dir(), envs }).with_file_read(ThisSystem)
}

#[derive(Debug)]
struct ThisSystem;

impl FileRead for ThisSystem {
    async fn file_read(&self, path: &str) -> Result<Vec<u8>, Error> {
        std::fs::read(path).map_err(|cause| Error::config_invalid(format!("cannot read {path}: {cause}")))
    }
}

impl CommandExecute for ThisSystem {
    async fn command_execute(&self, program: &str, arguments: &[&str]) -> Result<CommandOutput, Error> {
        let mut command = Command::new(program);
        // The program may ask the user for a code, and says itself why it fails.
        command.args(arguments).stdin(Stdio::inherit()).stderr(Stdio::inherit());
        let output = tokio::task::spawn_blocking(move || command.output())
            .await
            .map_err(|cause| Error::unexpected(cause.to_string()))?
            .map_err(|cause| Error::config_invalid(format!("cannot run `{program}`: {cause}")))?;
        Ok(CommandOutput {
            status: output.status.code().unwrap_or(-1),
            stdout: output.stdout,
            stderr: Vec::new(),
        })
    }
}

impl CryptoProvider for ThisSystem {
    fn sha1(&self, input: &[u8]) -> Result<[u8; 20], Error> {
        Ok(as_array(digest::digest(&digest::SHA1_FOR_LEGACY_USE_ONLY, input)))
    }

    fn sha256(&self, input: &[u8]) -> Result<[u8; 32], Error> {
        Ok(as_array(digest::digest(&digest::SHA256, input)))
    }

    fn hmac_sha1(&self, key: &[u8], input: &[u8]) -> Result<[u8; 20], Error> {
        Ok(as_array(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, key), input)))
    }

    fn hmac_sha256(&self, key: &[u8], input: &[u8]) -> Result<[u8; 32], Error> {
        Ok(as_array(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), input)))
    }
}

fn as_array<const N: usize>(hash: impl AsRef<[u8]>) -> [u8; N] {
    hash.as_ref().try_into().expect("a hash has its algorithm's length")
}

/// Sends the requests for credentials. `reqsign` addresses those of a profile to Amazon whatever the settings
/// say, so they are turned to their endpoints here.
#[derive(Debug)]
struct CredentialRequests {
    client: HttpClient,
    sts: Option<CloudEndpoint>,
    sso: Option<CloudEndpoint>,
    sso_oidc: Option<CloudEndpoint>,
}

impl CredentialRequests {
    fn endpoint_for(&self, url: &Uri) -> Option<&CloudEndpoint> {
        let host = url.host()?;
        if !AMAZON_DOMAINS.iter().any(|domain| host.ends_with(domain)) {
            return None;
        }
        match host.split('.').next()? {
            "sts" => self.sts.as_ref(),
            "portal" => self.sso.as_ref(),
            "oidc" => self.sso_oidc.as_ref(),
            _ => None,
        }
    }

    async fn send(&self, mut request: Request<Bytes>) -> Result<Response<Bytes>, Box<dyn std::error::Error>> {
        if let Some(endpoint) = self.endpoint_for(request.uri()) {
            // A signed request keeps its `Host` header, and so its signature.
            let rest = request.uri().path_and_query().map_or("/", |rest| rest.as_str());
            *request.uri_mut() = format!("{}{rest}", endpoint.base()).parse()?;
        }
        let (head, body) = self.client.execute(request.map(Into::into)).await?.into_parts();
        Ok(Response::from_parts(head, body.bytes().await?))
    }
}

impl HttpSend for CredentialRequests {
    async fn http_send(&self, request: Request<Bytes>) -> Result<Response<Bytes>, Error> {
        let sent = self.send(request).await;
        sent.map_err(|cause| Error::unexpected(root_cause(&*cause).to_string()).set_retryable(true))
    }
}
