//! The profile in AWS's shared files, and the credentials that it leads to. `reqsign` does the work.

use std::sync::Arc;

use async_trait::async_trait;
use futures::executor::block_on;
use object_store::CredentialProvider;
use object_store::aws::AwsCredential;
use reqsign_aws_v4::{
    Credential, DefaultCredentialProvider, ECSCredentialProvider, ProcessCredentialProvider, Profile,
    ProfileCredentialProvider, SSOCredentialProvider, SharedConfig,
};
use reqsign_core::{Context, ProvideCredentialDyn, SigningCredential};
use tokio::sync::Mutex;

use super::aws_system;
use super::failure::{CloudFailure, FailureClass, root_cause};
use super::s3::AMAZON_DOMAINS;
use super::settings::{CloudEndpoint, variable};

type CredentialSource = Box<dyn ProvideCredentialDyn<Credential = Credential>>;

/// The profile that `AWS_PROFILE` names, or else the default one. It is empty if the files lack it.
pub(super) struct AwsProfile(Profile);

impl AwsProfile {
    pub fn load() -> Result<Self, CloudFailure> {
        read(SharedConfig::new()).map(Self)
    }

    /// Whether the user chose it.
    pub fn is_named(&self) -> bool {
        variable("AWS_PROFILE").is_some()
    }

    /// Fails if the user chose a profile that has nothing for dat, since its name is then most likely mistyped.
    pub fn check_exists(&self) -> Result<(), CloudFailure> {
        let has_settings = ["region", "endpoint_url", "services", "output"].iter().any(|key| self.has(key));
        if self.is_named() && !has_settings && !self.has_credentials() {
            return Err(CloudFailure::lasting(format!(
                "AWS_PROFILE names `{}`, but {} have no such profile, or it is empty",
                self.0.name(),
                shared_files()
            )));
        }
        Ok(())
    }

    /// The region of the variables, or else of the profile.
    pub fn region(&self) -> Option<&str> {
        self.0.region().filter(|region| !region.is_empty())
    }

    /// The endpoint that the profile has for S3, or else for all services.
    pub fn s3_endpoint(&self) -> Result<Option<CloudEndpoint>, CloudFailure> {
        if let Some(services) = self.0.get("services") {
            // Only in the credentials file is a section found by its whole name.
            let section = SharedConfig::new().with_credentials_file(config_file());
            let section = read(section.with_profile(format!("services {services}")))?;
            for line in section.get("s3").unwrap_or_default().lines() {
                if let Some((key, value)) = line.split_once('=')
                    && key.trim() == "endpoint_url"
                {
                    return CloudEndpoint::parse("the profile's endpoint_url for s3", value.trim()).map(Some);
                }
            }
        }
        self.common_endpoint()
    }

    fn common_endpoint(&self) -> Result<Option<CloudEndpoint>, CloudFailure> {
        let text = self.0.endpoint_url().filter(|text| !text.is_empty());
        text.map(|text| CloudEndpoint::parse("the profile's endpoint_url", text)).transpose()
    }

    pub fn has_credentials(&self) -> bool {
        self.source().is_some()
    }

    /// The credentials of the profile, or else of the container that dat runs in. Nothing is fetched yet.
    pub fn credentials(&self) -> Result<Option<AwsCredentials>, CloudFailure> {
        let is_in_container = variable("AWS_CONTAINER_CREDENTIALS_FULL_URI").is_some()
            || variable("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI").is_some();
        let (source, owner): (CredentialSource, _) = match self.source() {
            Some(source) => (source, format!("the AWS profile `{}`", self.0.name())),
            None if is_in_container => (Box::new(ECSCredentialProvider::new()), "the container".to_owned()),
            None => return Ok(None),
        };
        // A server that stands in for all of AWS also hands out its roles.
        let own_server = self.common_endpoint()?.filter(|endpoint| !endpoint.is_under(AMAZON_DOMAINS));
        let context = aws_system::for_credentials(self.region(), own_server)?;
        Ok(Some(AwsCredentials { source, owner, context, latest: Mutex::default() }))
    }

    /// `reqsign`'s own chain would hide the error of some sources and go on to the instance's role.
    fn source(&self) -> Option<CredentialSource> {
        if self.has("role_arn") {
            Some(Box::new(DefaultCredentialProvider::new()))
        } else if self.has("sso_account_id") || self.has("sso_role_name") {
            Some(Box::new(SSOCredentialProvider::new()))
        } else if self.has("aws_access_key_id") {
            Some(Box::new(ProfileCredentialProvider::new()))
        } else {
            let command = self.0.get("credential_process")?;
            Some(Box::new(ProcessCredentialProvider::new().with_command(command)))
        }
    }

    fn has(&self, key: &str) -> bool {
        self.0.get(key).is_some()
    }
}

fn config_file() -> String {
    variable("AWS_CONFIG_FILE").unwrap_or_else(|| "~/.aws/config".to_owned())
}

fn shared_files() -> String {
    let credentials = variable("AWS_SHARED_CREDENTIALS_FILE");
    format!("{} and {}", config_file(), credentials.as_deref().unwrap_or("~/.aws/credentials"))
}

fn read(config: SharedConfig) -> Result<Profile, CloudFailure> {
    block_on(config.load(&aws_system::for_files()))
        .map_err(|cause| CloudFailure::lasting(format!("cannot use {}: {cause}", shared_files())))
}

/// Credentials that are fetched when they are first needed, and again shortly before they expire.
#[derive(Debug)]
pub(super) struct AwsCredentials {
    source: CredentialSource,
    /// Whose they are, for messages.
    owner: String,
    context: Context,
    latest: Mutex<Option<Credential>>,
}

impl AwsCredentials {
    async fn fetch(&self) -> Result<Credential, CloudFailure> {
        let (class, cause) = match self.source.provide_credential_dyn(&self.context).await {
            Ok(Some(credential)) => return Ok(credential),
            Ok(None) => (FailureClass::Lasting, "its settings are not complete".to_owned()),
            Err(error) => {
                let class = if error.is_retryable() { FailureClass::Broken } else { FailureClass::Lasting };
                match std::error::Error::source(&error) {
                    Some(source) => (class, format!("{error}: {}", root_cause(source))),
                    None => (class, error.to_string()),
                }
            }
        };
        Err(CloudFailure::new(class, format!("{} gave no credentials: {cause}", self.owner)))
    }
}

#[async_trait]
impl CredentialProvider for AwsCredentials {
    type Credential = AwsCredential;

    async fn get_credential(&self) -> object_store::Result<Arc<AwsCredential>> {
        let mut latest = self.latest.lock().await;
        let credential = match &*latest {
            Some(credential) if credential.is_valid() => credential,
            _ => latest.insert(self.fetch().await?),
        };
        Ok(Arc::new(AwsCredential {
            key_id: credential.access_key_id.clone(),
            secret_key: credential.secret_access_key.clone(),
            token: credential.session_token.clone(),
        }))
    }
}
