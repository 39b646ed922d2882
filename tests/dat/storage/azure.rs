//! Tables on Azure: on Azurite, and on a mock for what Azurite lacks.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use object_store::ObjectStoreExt;
use object_store::azure::{AzureAuthorizer, MicrosoftAzure, MicrosoftAzureBuilder};
use object_store::client::{HttpConnector, HttpRequestBody, ReqwestConnector};
use tokio::runtime::Runtime;

use super::mock::{Mock, reply};
use super::{SMALL, User, VARIED, assert_hides, file_ending_with, with_absolute_paths};
use crate::support::{path_from, tree};
use crate::validate::built;

const ACCOUNT: &str = "lake";
const KEY: &str = "dGhlIHJpZ2h0IGtleQ==";
const WRONG_KEY: &str = "YSB3cm9uZyBrZXk=";
const CONTAINER: &str = "abfss://tables@lake.dfs.core.windows.net";

/// Azurite's blob service, until this is dropped. Its container is `tables`.
struct Azurite {
    process: Child,
    /// The URL of the account.
    endpoint: String,
    client: MicrosoftAzure,
    runtime: Runtime,
}

impl Azurite {
    fn start(folder: &Path) -> Self {
        let mut process = Command::new(path_from("DAT_AZURITE"))
            .args(["--blobHost", "127.0.0.1", "--blobPort", "0", "--disableTelemetry"])
            .args(["--inMemoryPersistence", "--silent", "--skipApiVersionCheck"])
            .env("AZURITE_ACCOUNTS", format!("{ACCOUNT}:{KEY}"))
            .current_dir(folder)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines.find_map(|line| Some(line.split_once("listens on http://127.0.0.1:")?.1.to_owned()));
        let endpoint = format!("http://127.0.0.1:{}/{ACCOUNT}", port.unwrap());
        let builder = MicrosoftAzureBuilder::new().with_endpoint(endpoint.clone()).with_allow_http(true);
        let client = builder.with_account(ACCOUNT).with_access_key(KEY).with_container_name("tables").build();
        let server = Self { process, endpoint, client: client.unwrap(), runtime: Runtime::new().unwrap() };
        server.runtime.block_on(server.make_container());
        server
    }

    async fn make_container(&self) {
        let request = http::Request::put(format!("{}/tables?restype=container", self.endpoint));
        let mut request = request.body(HttpRequestBody::empty()).unwrap();
        let credential = self.client.credentials().get_credential().await.unwrap();
        AzureAuthorizer::new(&credential, ACCOUNT).authorize(&mut request);
        let client =
            ReqwestConnector::default().connect(&object_store::ClientOptions::new().with_allow_http(true));
        assert_eq!(client.unwrap().execute(request).await.unwrap().status(), 201);
    }

    fn put(&self, key: &str, bytes: Vec<u8>) {
        let key = object_store::path::Path::parse(key).unwrap();
        self.runtime.block_on(self.client.put(&key, bytes.into())).unwrap();
    }

    fn upload(&self, root: &Path, prefix: &str) {
        for (file, (bytes, _)) in tree(root) {
            self.put(&format!("{prefix}/{}", file.display()), bytes);
        }
    }

    /// A shared access signature that lets its holder read and list the account's blobs.
    fn signature(&self) -> String {
        let (rights, expiry, version) = ("rl", "2999-01-01T00:00:00Z", "2019-12-12");
        let signed = format!("{ACCOUNT}\n{rights}\nb\nco\n\n{expiry}\n\n\n{version}\n");
        let key = ring::hmac::Key::new(ring::hmac::HMAC_SHA256, b"the right key");
        let signature = BASE64_STANDARD.encode(ring::hmac::sign(&key, signed.as_bytes()));
        let signature = percent_encoding::utf8_percent_encode(&signature, percent_encoding::NON_ALPHANUMERIC);
        format!("sv={version}&ss=b&srt=co&sp={rights}&se={expiry}&sig={signature}")
    }
}

impl Drop for Azurite {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn connection_string(endpoint: &str, key: &str) -> String {
    format!("DefaultEndpointsProtocol=http;AccountName={ACCOUNT};AccountKey={key};BlobEndpoint={endpoint}/;")
}

#[test]
#[ignore = "needs DAT_AZURITE"]
fn a_table_on_azurite_is_validated_like_one_in_a_folder() {
    let (user, table) = (User::new(), built(VARIED));
    let server = Azurite::start(&user.home.path(""));
    let with_key = connection_string(&server.endpoint, KEY);
    let settings = [("AZURE_STORAGE_CONNECTION_STRING", with_key.as_str())];
    server.upload(&table.root, "in a folder/sound");
    // Hadoop marks folders so.
    for folder in ["", "/_delta_log", "/_delta_log/_sidecars"] {
        server.put(&format!("in a folder/sound{folder}"), Vec::new());
    }
    for container in [CONTAINER, "wasbs://tables@lake.blob.core.windows.net", "az://tables", "abfs://tables"]
    {
        let ran = user.dat(&["validate", "--verbose", &format!("{container}/in a folder/sound/")], &settings);
        assert!(!ran.exits(0).says(container).stderr.contains("2104"));
    }

    fs::remove_file(file_ending_with(&table.root, ".bin")).unwrap();
    server.upload(&table.root, "broken");
    let broken = format!("{CONTAINER}/broken");
    user.validate(&broken, &settings).exits(1).says("error[4402]").says(&format!("{broken}/_delta_log/"));
    user.dat(&["validate", &broken, "--mode", "ignore", "--out-file", "page.html"], &settings).exits(0);
    user.validate("az://tables/brok", &settings).exits(2).says("no object has this prefix");
    user.validate("az://absent/t", &settings).exits(2).says("ContainerNotFound");

    let absolute = with_absolute_paths(["abfs://tables@lake.dfs.core.windows.net/t", "az://tables/t"]);
    server.upload(&absolute.root, "t");
    user.validate("az://tables/t", &settings).exits(0);
    user.validate(&format!("{CONTAINER}/t"), &settings).exits(0);
    server.upload(&absolute.root.join("_delta_log"), "clone/_delta_log");
    user.validate("az://tables/clone", &settings).exits(1).says("outside the table");
    user.dat(&["validate", "--mode", "strict", "--follow-outside", "az://tables/clone"], &settings).exits(0);

    server.upload(&built(SMALL).root, "small");
    let imported = user.dat(&["import", &format!("{CONTAINER}/small")], &settings).exits(0);
    assert_eq!(imported.stdout.matches("append").count(), 2);
}

#[test]
#[ignore = "needs DAT_AZURITE"]
fn azurite_takes_each_kind_of_credential_and_a_wrong_one_is_not_printed() {
    let user = User::new();
    let server = Azurite::start(&user.home.path(""));
    server.upload(&built(SMALL).root, "t");
    let (endpoint, signature) = (server.endpoint.as_str(), server.signature());
    let at_server = [("AZURE_STORAGE_ENDPOINT", endpoint), ("AZURE_STORAGE_ACCOUNT", ACCOUNT)];
    let validate = |credential| user.validate("az://tables/t", &[at_server[0], at_server[1], credential]);
    validate(("AZURE_STORAGE_KEY", KEY)).exits(0);
    validate(("AZURE_STORAGE_ACCOUNT_KEY", KEY)).exits(0);
    validate(("AZURE_STORAGE_SAS_TOKEN", &signature)).exits(0);
    assert_hides(&validate(("AZURE_STORAGE_KEY", WRONG_KEY)).exits(2).says("403 Forbidden"), WRONG_KEY);
    let forged = signature.replace("sig=", "sig=hunter2");
    assert_hides(&validate(("AZURE_STORAGE_SAS_TOKEN", &forged)).exits(2).says("403 Forbidden"), "hunter2");
    user.validate("az://tables/t", &at_server).exits(2).says("dat found no credentials, and sent none");

    let with_signature = format!("BlobEndpoint={endpoint};SharedAccessSignature={signature}");
    user.validate("az://tables/t", &[("AZURE_STORAGE_CONNECTION_STRING", &with_signature)]).exits(0);
    let emulator = [
        ("AZURE_STORAGE_CONNECTION_STRING", "UseDevelopmentStorage=true"),
        ("AZURITE_BLOB_STORAGE_URL", endpoint.trim_end_matches(ACCOUNT)),
        ("AZURE_STORAGE_ACCOUNT", ACCOUNT),
        ("AZURE_STORAGE_KEY", KEY),
    ];
    user.validate("az://tables/t", &emulator).exits(0);
}

#[test]
fn settings_that_cannot_be_right_are_refused_before_any_request() {
    let (user, server) = (User::new(), Mock::answering(|_| reply("403 Forbidden", "")));
    let sound = connection_string(&server.url(), KEY);
    let without_account = [("AZURE_STORAGE_ENDPOINT", &*server.url())];
    user.validate("az://tables/t", &without_account).exits(2).says("no account is named");
    for (url, text, words) in [
        (
            "abfss://tables@other.dfs.core.windows.net/t",
            sound.as_str(),
            "the AZURE_* variables are for `lake`",
        ),
        ("abfss://tables@127.0.0.1/t", &sound, "the host is not Azure's"),
        ("az:///t", &sound, "a valid name for the container"),
        ("az://tables/t", "hunter2", "AZURE_STORAGE_CONNECTION_STRING is not a list"),
        (
            "az://tables/t",
            "AccountName=lake;BlobEndpoint=hunter2",
            "BlobEndpoint in AZURE_STORAGE_CONNECTION",
        ),
    ] {
        let ran = user.validate(url, &[("AZURE_STORAGE_CONNECTION_STRING", text)]);
        assert_hides(&ran.exits(2).says(words), "hunter2");
    }
    assert_eq!(server.take_requests(), Vec::<String>::new());
}

/// With a hierarchical namespace, which Azurite lacks, each directory is an entry of its own.
#[test]
fn a_directory_of_data_lake_storage_is_not_a_file() {
    let table = built("{schema: {id: long}, commits: [append: [1]]}");
    let commit = fs::read_to_string(table.root.join("_delta_log/00000000000000000000.json")).unwrap();
    let date = "Mon, 01 Jan 2024 00:00:00 GMT";
    let entry = |name: &str, size: usize, kind: &str| {
        format!(
            "<Blob><Name>t/_delta_log/{name}</Name><Properties><Last-Modified>{date}</Last-Modified>\
             <ResourceType>{kind}</ResourceType><Content-Length>{size}</Content-Length>\
             <Content-Type>text/plain</Content-Type></Properties></Blob>"
        )
    };
    let entries =
        entry("00000000000000000000.json", commit.len(), "file") + &entry("_commits", 0, "directory");
    let server = Mock::answering(move |head| {
        let found = format!("200 OK\r\nETag: \"1\"\r\nLast-Modified: {date}\r\nx-ms-resource-type:");
        if head.contains("comp=list") {
            reply("200 OK", &format!("<EnumerationResults><Blobs>{entries}</Blobs></EnumerationResults>"))
        } else if head.contains(".json") {
            reply(&format!("{found} file"), &commit)
        } else {
            reply(&format!("{found} directory"), "")
        }
    });
    let settings = [("AZURE_STORAGE_ENDPOINT", &*server.url())];
    let ran = User::new().dat(&["validate", "--verbose", &format!("{CONTAINER}/t")], &settings);
    assert!(!ran.exits(1).says("error[7101]").stderr.contains("2104"));
    server.assert_all_were_anonymous();
}
