//! A client for Azure Blob Storage, Data Lake Storage and OneLake, from the `AZURE_*` variables.

use std::collections::HashMap;

use object_store::azure::{AzureConfigKey as Key, MicrosoftAzureBuilder};

use super::connection::{CloudConnection, CredentialSearch};
use super::failure::CloudFailure;
use super::settings::{CloudEndpoint, check_name, is_on, variable, variables};
use super::transport::{PatientConnector, no_retries};

/// The domains of Microsoft's clouds, the usual one first. A URL cannot send credentials to any other.
const AZURE_DOMAINS: &[&str] =
    &["core.windows.net", "core.chinacloudapi.cn", "core.usgovcloudapi.net", "fabric.microsoft.com"];
const CONNECTION_STRING: &str = "AZURE_STORAGE_CONNECTION_STRING";
const CREDENTIAL_ADVICE: &str = "set AZURE_STORAGE_CONNECTION_STRING, AZURE_STORAGE_KEY or \
                                 AZURE_STORAGE_SAS_TOKEN, or after `az login` AZURE_USE_AZURE_CLI=true, or for a \
                                 public container AZURE_SKIP_SIGNATURE=true";

/// Takes what is between a URL's scheme and its path: `container`, or `container@account.dfs.domain`.
pub(super) fn connect(name: &str) -> Result<CloudConnection, CloudFailure> {
    let mut builder = from_variables()?;
    let (container, domain) = match name.split_once('@') {
        Some((container, host)) => {
            let (account, domain) = account_and_domain(host)?;
            builder = for_account(builder, account)?;
            (container, domain)
        }
        None => (name, AZURE_DOMAINS[0]),
    };
    check_name(container, "container")?;
    let account = builder.get_config_value(&Key::AccountName);
    let mut search = CredentialSearch::Settled;
    if is_on(builder.get_config_value(&Key::UseEmulator)) {
        CloudEndpoint::in_variable("AZURITE_BLOB_STORAGE_URL")?;
    } else {
        let account = account.as_ref().ok_or_else(|| {
            CloudFailure::lasting(
                "no account is named: write abfss://CONTAINER@ACCOUNT.dfs.core.windows.net/PATH, or set \
                 AZURE_STORAGE_ACCOUNT",
            )
        })?;
        let endpoint = endpoint_of(&builder, account, domain)?;
        builder = builder.with_endpoint(endpoint.base().to_owned());
        builder = builder.with_allow_http(endpoint.uses_http("AZURE_ALLOW_HTTP")?);
        (builder, search) = with_credentials(builder, endpoint.is_under(AZURE_DOMAINS));
    }
    let builder = builder.with_container_name(container).with_retry(no_retries());
    let mut connection = CloudConnection::new(builder.with_http_connector(PatientConnector).build()?, search);
    connection.aliases.push(format!("az://{container}"));
    if let Some(account) = account {
        connection.aliases.push(format!("abfss://{container}@{account}.dfs.{domain}"));
    }
    Ok(connection)
}

/// Takes a connection string first, then the names of the `az` command, and last those of `object_store`.
fn from_variables() -> Result<MicrosoftAzureBuilder, CloudFailure> {
    let mut builder = MicrosoftAzureBuilder::new();
    if let Some(text) = variable(CONNECTION_STRING) {
        builder = with_connection_string(builder, &text)?;
    }
    for (name, key) in [
        ("AZURE_STORAGE_ACCOUNT", Key::AccountName),
        ("AZURE_STORAGE_KEY", Key::AccessKey),
        ("IDENTITY_ENDPOINT", Key::MsiEndpoint),
    ] {
        if let Some(value) = variable(name) {
            builder = builder.with_config(key, value);
        }
    }
    for (name, value) in variables("AZURE_") {
        if let Ok(key) = name.to_ascii_lowercase().parse() {
            builder = builder.with_config(key, value);
        }
    }
    Ok(builder)
}

fn with_connection_string(
    mut builder: MicrosoftAzureBuilder,
    text: &str,
) -> Result<MicrosoftAzureBuilder, CloudFailure> {
    let mut fields = HashMap::new();
    for field in text.split(';').filter(|field| !field.trim().is_empty()) {
        let Some((name, value)) = field.split_once('=') else {
            return Err(CloudFailure::lasting(format!("{CONNECTION_STRING} is not a list of NAME=VALUE;")));
        };
        fields.insert(name.trim().to_ascii_lowercase(), value.trim());
    }
    if let Some(endpoint) = fields.get("blobendpoint") {
        CloudEndpoint::parse(&format!("BlobEndpoint in {CONNECTION_STRING}"), endpoint)?;
        builder = builder.with_endpoint((*endpoint).to_owned());
        // A string with a signature names its account only here.
        if let Some(account) = account_in(endpoint) {
            builder = builder.with_account(account);
        }
    } else if let (Some(account), Some(domain)) = (fields.get("accountname"), fields.get("endpointsuffix")) {
        let scheme = fields.get("defaultendpointsprotocol").unwrap_or(&"https");
        builder = builder.with_endpoint(format!("{scheme}://{account}.blob.{domain}"));
    }
    for (name, key) in [
        ("accountname", Key::AccountName),
        ("accountkey", Key::AccessKey),
        ("sharedaccesssignature", Key::SasKey),
        ("usedevelopmentstorage", Key::UseEmulator),
    ] {
        if let Some(value) = fields.get(name) {
            builder = builder.with_config(key, *value);
        }
    }
    Ok(builder)
}

/// An endpoint has its account as its path if it is an emulator's, and otherwise at the start of its host.
fn account_in(endpoint: &str) -> Option<&str> {
    let (_, rest) = endpoint.trim_end_matches('/').split_once("://")?;
    match rest.rsplit_once('/') {
        Some((_, account)) => Some(account),
        None => rest.split('.').next(),
    }
}

fn account_and_domain(host: &str) -> Result<(&str, &str), CloudFailure> {
    match host.split_once(".dfs.") {
        Some((account, domain)) if AZURE_DOMAINS.contains(&domain) => {
            check_name(account, "account")?;
            Ok((account, domain))
        }
        _ => Err(CloudFailure::lasting(
            "the host is not Azure's, such as ACCOUNT.dfs.core.windows.net; for another server, write \
             az://CONTAINER/PATH and set AZURE_STORAGE_ENDPOINT",
        )),
    }
}

/// Fails if the settings belong to another account, whose endpoint might well have a table of the same name.
fn for_account(builder: MicrosoftAzureBuilder, account: &str) -> Result<MicrosoftAzureBuilder, CloudFailure> {
    let is_bound = [Key::AccessKey, Key::SasKey, Key::Endpoint]
        .iter()
        .any(|key| builder.get_config_value(key).is_some());
    match builder.get_config_value(&Key::AccountName) {
        Some(other) if is_bound && !other.eq_ignore_ascii_case(account) => Err(CloudFailure::lasting(
            format!("the URL names the account `{account}`, but the AZURE_* variables are for `{other}`"),
        )),
        _ => Ok(builder.with_account(account)),
    }
}

fn endpoint_of(
    builder: &MicrosoftAzureBuilder,
    account: &str,
    domain: &str,
) -> Result<CloudEndpoint, CloudFailure> {
    let is_fabric = is_on(builder.get_config_value(&Key::UseFabricEndpoint));
    let domain = if is_fabric { "fabric.microsoft.com" } else { domain };
    match builder.get_config_value(&Key::Endpoint) {
        Some(text) => CloudEndpoint::parse("AZURE_STORAGE_ENDPOINT", &text),
        None => CloudEndpoint::parse("the account's endpoint", &format!("https://{account}.blob.{domain}")),
    }
}

/// Keeps `object_store` from asking for a managed identity on behalf of a server that is not Azure's.
fn with_credentials(
    builder: MicrosoftAzureBuilder,
    is_azure: bool,
) -> (MicrosoftAzureBuilder, CredentialSearch) {
    let has = |key| builder.get_config_value(&key).is_some();
    let is_application = has(Key::ClientId)
        && has(Key::AuthorityId)
        && (has(Key::ClientSecret) || has(Key::FederatedTokenFile));
    let is_set_up = is_application
        || [Key::AccessKey, Key::SasKey, Key::Token, Key::FabricSessionToken].into_iter().any(has)
        || [Key::UseAzureCli, Key::SkipSignature].iter().any(|key| is_on(builder.get_config_value(key)));
    if is_set_up {
        (builder, CredentialSearch::Settled)
    } else if is_azure {
        (builder, CredentialSearch::AsksMachine(CREDENTIAL_ADVICE))
    } else {
        (builder.with_skip_signature(true), CredentialSearch::SendsNone(CREDENTIAL_ADVICE))
    }
}
