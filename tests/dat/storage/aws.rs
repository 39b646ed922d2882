//! Where dat finds its settings and credentials for S3.

use super::mock::{Mock, reply};
use super::{SMALL, STORE_KEYS, Served, User, assert_hides};
use crate::support::Ran;
use crate::validate::{Built, built};

const FOREVER: &str = "2999-01-01T00:00:00Z";

/// A user, and a table on a server that shows what it is sent.
struct Scene {
    user: User,
    front: Mock,
    served: Served,
    _table: Built,
}

impl Scene {
    fn new() -> Self {
        let table = built(SMALL);
        let served = Served::new(&table.root);
        Self { user: User::new(), front: Mock::in_front_of(served.store.endpoint()), served, _table: table }
    }

    #[track_caller]
    fn validate(&self, settings: &[(&str, &str)]) -> Ran {
        let url = self.front.url();
        self.user.validate("s3://dat/t", &[&[("AWS_ENDPOINT_URL_S3", url.as_str())], settings].concat())
    }

    #[track_caller]
    fn assert_signs_as(&self, key: &str, settings: &[(&str, &str)]) {
        self.validate(settings).exits(0);
        self.front.assert_all_had(&format!("Credential={key}/"));
    }
}

/// Answers as the metadata service of an instance or of a container does.
fn metadata_service() -> Mock {
    Mock::answering(|head| {
        let credentials = format!(
            r#"{{"Code": "Success", "AccessKeyId": "MACHINE", "SecretAccessKey": "s", "Token": "t",
                 "Expiration": "{FOREVER}"}}"#
        );
        let asks_for_name = head.contains("/api/token ") || head.contains("/security-credentials/ ");
        reply("200 OK", if asks_for_name { "name" } else { &credentials })
    })
}

#[test]
fn another_server_gets_no_instance_role_unless_that_is_asked_for() {
    let scene = Scene::new();
    for settings in [&[][..], &[("AWS_EC2_METADATA_DISABLED", "true")]] {
        scene.validate(settings).exits(0);
        scene.front.assert_all_were_anonymous();
    }
    let metadata = metadata_service();
    let settings =
        [("AWS_EC2_METADATA_DISABLED", "false"), ("AWS_EC2_METADATA_SERVICE_ENDPOINT", &metadata.url())];
    scene.assert_signs_as("MACHINE", &settings);
}

#[test]
fn a_profile_cannot_overrule_the_ban_on_instance_metadata() {
    let scene = Scene::new();
    let config =
        "[default]\nrole_arn = arn:aws:iam::123456789012:role/r\ncredential_source = Ec2InstanceMetadata";
    scene.user.home.write(".aws/config", config);
    scene.validate(&[("AWS_EC2_METADATA_DISABLED", "true")]).exits(2).says("`default` gave no credentials");
}

#[test]
fn a_refusal_without_credentials_says_how_to_give_some() {
    let server = Mock::answering(|_| reply("403 Forbidden", ""));
    let ran = User::new().validate("s3://dat/t", &[("AWS_ENDPOINT_URL", &server.url())]);
    ran.exits(2).says("403 Forbidden; dat found no credentials, and sent none: set AWS_PROFILE");
}

#[test]
fn a_container_gives_its_role() {
    let metadata = metadata_service();
    let settings = [
        ("AWS_CONTAINER_CREDENTIALS_FULL_URI", &*metadata.url()),
        ("AWS_CONTAINER_AUTHORIZATION_TOKEN", "pass"),
    ];
    Scene::new().assert_signs_as("MACHINE", &settings);
    metadata.assert_all_had("authorization: pass");
}

#[test]
fn keys_come_from_the_variables_and_else_from_the_profile() {
    let scene = Scene::new();
    let keys = |section, key| format!("[{section}]\naws_access_key_id = {key}\naws_secret_access_key = s\n");
    scene.user.home.write(".aws/credentials", keys("default", "USUAL") + &keys("lake", "LAKE"));
    scene.user.home.write("keys", keys("default", "MOVED"));
    scene.user.home.write("config", keys("profile other", "OTHER"));
    scene.assert_signs_as("USUAL", &[]);
    scene.assert_signs_as("USUAL", &[("AWS_ACCESS_KEY_ID", ""), ("AWS_PROFILE", "")]);
    scene.assert_signs_as("LAKE", &[("AWS_PROFILE", "lake")]);
    scene.assert_signs_as("MOVED", &[("AWS_SHARED_CREDENTIALS_FILE", "keys")]);
    scene.assert_signs_as("OTHER", &[("AWS_CONFIG_FILE", "config"), ("AWS_PROFILE", "other")]);
    scene.assert_signs_as(STORE_KEYS[0].1, &[("AWS_PROFILE", "lake"), STORE_KEYS[0], STORE_KEYS[1]]);
    scene.validate(&[("AWS_SKIP_SIGNATURE", "true")]).exits(0);
    scene.front.assert_all_were_anonymous();
    scene.validate(&[("AWS_PROFILE", "lkae")]).exits(2).says("AWS_PROFILE names `lkae`, but");
    scene.user.home.write(".aws/credentials", "[default]\nhunter2");
    assert_hides(&scene.validate(&[]).exits(2).says("~/.aws/credentials").says("line 2"), "hunter2");
}

#[test]
fn a_profile_gives_the_region_and_the_endpoint() {
    let scene = Scene::new();
    let (front, store) = (scene.front.url(), scene.served.store.endpoint());
    let [(_, key), (_, secret)] = STORE_KEYS;
    let keys = format!("aws_access_key_id = {key}\naws_secret_access_key = {secret}");
    scene.user.home.write(
        ".aws/config",
        format!(
            "[default]\n{keys}\nendpoint_url = {store}\n\
             [profile north]\n{keys}\nregion = eu-north-1\nendpoint_url = {store}\nservices = mine\n\
             [services mine]\ns3 =\n  endpoint_url = {front}\n"
        ),
    );
    // The store itself checks the signature.
    scene.user.validate("s3://dat/t", &[]).exits(0);
    scene.user.validate("s3://dat/t", &[("AWS_PROFILE", "north")]).exits(0);
    scene.front.assert_all_had("/eu-north-1/s3/");
    scene.user.validate("s3://dat/t", &[("AWS_PROFILE", "north"), ("AWS_REGION", "eu-west-1")]).exits(0);
    scene.front.assert_all_had("/eu-west-1/s3/");
    scene
        .user
        .validate("s3://dat/t", &[("AWS_ALLOW_HTTP", "false")])
        .exits(2)
        .says("the endpoint has no TLS");
}

#[cfg(unix)]
#[test]
fn a_credential_process_runs_again_only_for_credentials_that_expire() {
    let scene = Scene::new();
    let home = &scene.user.home;
    home.write(".aws/config", "[default]\ncredential_process = /bin/sh \"my keys\"");
    for (expiration, runs_once) in [(FOREVER, true), ("2001-01-01T00:00:00Z", false)] {
        let json = format!(
            r#"{{"Version": 1, "AccessKeyId": "RUN", "SecretAccessKey": "s", "Expiration": "{expiration}"}}"#
        );
        home.write("my keys", format!("echo >> runs; echo '{json}'"));
        home.write("runs", "");
        scene.assert_signs_as("RUN", &[]);
        assert_eq!(home.read("runs") == "\n", runs_once);
    }
    home.write("my keys", "echo log in first >&2; exit 3");
    let ran = scene.validate(&[("AWS_EC2_METADATA_DISABLED", "false")]);
    ran.exits(2).says("log in first").says("`default` gave no credentials: credential process failed");
}

#[test]
fn a_role_is_assumed_with_the_keys_of_its_source() {
    let scene = Scene::new();
    scene.user.home.write(
        ".aws/config",
        "[default]\nrole_arn = arn:aws:iam::123456789012:role/reader\nsource_profile = me\n\
         [profile me]\naws_access_key_id = ME\naws_secret_access_key = s\n",
    );
    let sts = Mock::answering(|_| {
        let body = format!(
            "<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>ASIAREADERREADER</AccessKeyId>\
             <SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken><Expiration>{FOREVER}</Expiration>\
             </Credentials></AssumeRoleResult></AssumeRoleResponse>"
        );
        reply("200 OK", &body)
    });
    scene.assert_signs_as("ASIAREADERREADER", &[("AWS_ENDPOINT_URL_STS", &sts.url())]);
    let requests = sts.take_requests();
    assert!(requests.len() == 1 && requests[0].contains("Credential=ME/"), "{requests:#?}");
    assert!(requests[0].contains("role%2Freader"), "{requests:#?}");
}

#[test]
fn single_sign_on_uses_the_token_of_the_last_login() {
    let scene = Scene::new();
    scene.user.home.write(
        ".aws/config",
        "[default]\nsso_session = work\nsso_account_id = 123456789012\nsso_role_name = reader\n\
         [sso-session work]\nsso_region = eu-west-1\nsso_start_url = https://start.invalid\n",
    );
    scene.validate(&[]).exits(2).says("aws sso login");
    // The file's name is the SHA-1 of the session's.
    scene.user.home.write(
        ".aws/sso/cache/e274eeff768c6396088ec6eb091f4bf4d47ab1e0.json",
        format!(r#"{{"accessToken": "logged-in", "expiresAt": "{FOREVER}"}}"#),
    );
    let portal = Mock::answering(|_| {
        let body = r#"{"roleCredentials": {"accessKeyId": "SSO", "secretAccessKey": "s", "sessionToken": "t",
                       "expiration": 32000000000000}}"#;
        reply("200 OK", body)
    });
    scene.assert_signs_as("SSO", &[("AWS_ENDPOINT_URL_SSO", &portal.url())]);
    portal.assert_all_had("x-amz-sso_bearer_token: logged-in");
}

#[test]
fn a_password_in_a_url_is_never_printed() {
    let (user, server) = (User::new(), Mock::answering(|_| reply("403 Forbidden", "")));
    // A password that starts with digits and a slash reads as a port and a path.
    let like_a_host = format!("{}/hunter2@", server.address);
    for (credentials, table, words) in [
        ("me:hunter2@", "s3://tables/t", "403"),
        ("me:hunter2%2F@", "s3://tables/t", "403"),
        (like_a_host.as_str(), "s3://tables/t", "AWS_ENDPOINT_URL is not a valid URL"),
        ("me:a hunter2@", "s3://tables/t", "AWS_ENDPOINT_URL is not a valid URL"),
        ("", "s3://key:hunter2@tables/t", "with a password in it"),
        ("", "s3a://key:12/hunter2@tables/t", "with a password in it"),
        ("", "gs://key:hunter2@tables/t", "with a password in it"),
        ("", "abfss://box:hunter2@127.0.0.1/t", "with a password in it"),
        ("", "az://box/t?sv=2024-11-04&sig=hunter2", "set AZURE_STORAGE_SAS_TOKEN"),
        ("", "s3://tables/t?X-Amz-Signature=hunter2", "with a signature in it"),
    ] {
        let endpoint = format!("http://{credentials}{}", server.address);
        for command in ["validate", "import"] {
            let ran =
                user.dat(&[command, table], &[("AWS_ENDPOINT_URL", &endpoint), STORE_KEYS[0], STORE_KEYS[1]]);
            assert_hides(&ran.exits(2).says(words), "hunter2");
        }
    }
}
