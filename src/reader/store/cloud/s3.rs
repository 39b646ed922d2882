//! A client for S3, from the `AWS_*` variables and the profiles in `~/.aws`.

use std::sync::Arc;

use object_store::aws::{AmazonS3Builder, AmazonS3ConfigKey as Key};

use super::aws_profile::AwsProfile;
use super::connection::{CloudConnection, CredentialSearch};
use super::failure::CloudFailure;
use super::settings::{CloudEndpoint, check_name, is_on, variable, variables};
use super::transport::{PatientConnector, no_retries};

/// An endpoint under one of these is Amazon's own, such as that of a VPC.
pub(super) const AMAZON_DOMAINS: &[&str] = &["amazonaws.com", "amazonaws.com.cn", "api.aws"];
const CREDENTIAL_ADVICE: &str = "set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or for a public \
                                 bucket AWS_SKIP_SIGNATURE=true";

/// The variables that `object_store` or the profile's library would put in a request's URL.
const URL_VARIABLES: &[&str] = &[
    "AWS_ENDPOINT",
    "AWS_ENDPOINT_URL",
    "AWS_ENDPOINT_URL_S3",
    "AWS_ENDPOINT_URL_STS",
    "AWS_METADATA_ENDPOINT",
    "AWS_CONTAINER_CREDENTIALS_FULL_URI",
];

pub(super) fn connect(bucket: &str) -> Result<CloudConnection, CloudFailure> {
    check_name(bucket, "bucket")?;
    for name in URL_VARIABLES {
        CloudEndpoint::in_variable(name)?;
    }
    let profile = AwsProfile::load()?;
    let mut builder = AmazonS3Builder::new();
    for (name, value) in variables("AWS_") {
        if let Ok(key) = name.to_ascii_lowercase().parse() {
            builder = builder.with_config(key, value);
        }
    }
    if let Some(region) = profile.region() {
        check_name(region, "region")
            .map_err(|_| CloudFailure::lasting(format!("`{region}` is not a region")))?;
        builder = builder.with_region(region);
    }
    let endpoint =
        match builder.get_config_value(&Key::S3Endpoint).or(builder.get_config_value(&Key::Endpoint)) {
            Some(text) => Some(CloudEndpoint::parse("AWS_ENDPOINT_URL", &text)?),
            None => profile.s3_endpoint()?,
        };
    if let Some(endpoint) = &endpoint {
        builder = builder.with_config(Key::S3Endpoint, endpoint.base());
        builder = builder.with_allow_http(endpoint.uses_http("AWS_ALLOW_HTTP")?);
    }
    let is_amazon = endpoint.is_none_or(|endpoint| endpoint.is_under(AMAZON_DOMAINS));
    let (builder, search) = with_credentials(builder, &profile, is_amazon)?;
    let builder =
        builder.with_bucket_name(bucket).with_retry(no_retries()).with_http_connector(PatientConnector);
    Ok(CloudConnection::new(builder.build()?, search))
}

/// Chooses the first source of credentials that is set up. If that fails, no other is tried, since it would be
/// another identity.
fn with_credentials(
    mut builder: AmazonS3Builder,
    profile: &AwsProfile,
    is_amazon: bool,
) -> Result<(AmazonS3Builder, CredentialSearch), CloudFailure> {
    let has = |key| builder.get_config_value(&key).is_some();
    if has(Key::AccessKeyId)
        || has(Key::SecretAccessKey)
        || is_on(builder.get_config_value(&Key::SkipSignature))
    {
        return Ok((builder, CredentialSearch::Settled));
    }
    profile.check_exists()?;
    let has_web_identity = has(Key::WebIdentityTokenFile) && has(Key::RoleArn);
    let profile_comes_first = profile.is_named() && profile.has_credentials();
    if has_web_identity && !profile_comes_first {
        return Ok((builder, CredentialSearch::Settled));
    }
    if let Some(credentials) = profile.credentials()? {
        return Ok((builder.with_credentials(Arc::new(credentials)), CredentialSearch::Settled));
    }
    if !asks_instance(variable("AWS_EC2_METADATA_DISABLED"), is_amazon) {
        return Ok((builder.with_skip_signature(true), CredentialSearch::SendsNone(CREDENTIAL_ADVICE)));
    }
    if let Some(endpoint) = CloudEndpoint::in_variable("AWS_EC2_METADATA_SERVICE_ENDPOINT")? {
        builder = builder.with_metadata_endpoint(endpoint.base());
    }
    Ok((builder, CredentialSearch::AsksMachine(CREDENTIAL_ADVICE)))
}

/// Whether to ask for the instance's role. Another server would not know that, and should not be sent its token.
fn asks_instance(metadata_disabled: Option<String>, is_amazon: bool) -> bool {
    if metadata_disabled.is_some() { !is_on(metadata_disabled) } else { is_amazon }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amazon_gets_the_instance_role_unless_that_is_disabled() {
        assert!(asks_instance(None, true));
        assert!(!asks_instance(Some("True".into()), true));
    }

    #[test]
    fn only_a_host_under_one_of_its_domains_is_amazons() {
        for (url, is_amazon) in [
            ("https://bucket.vpce-1a.s3.eu-west-1.vpce.amazonaws.com", true),
            ("https://notamazonaws.com", false),
            ("https://s3.amazonaws.com.invalid/s3.amazonaws.com", false),
        ] {
            assert_eq!(CloudEndpoint::parse("it", url).unwrap().is_under(AMAZON_DOMAINS), is_amazon, "{url}");
        }
    }
}
