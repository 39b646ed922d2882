//! Tables on Google Cloud Storage. dat's store stands in for it, since the client reads through the XML API.

use std::fs;

use super::mock::{Mock, reply};
use super::{SMALL, Served, User, VARIED, file_ending_with, with_absolute_paths};
use crate::validate::built;

#[test]
fn a_table_on_an_emulator_is_validated_like_one_in_a_folder() {
    let (user, table) = (User::new(), built(VARIED));
    let served = Served::new(&table.root);
    let endpoint = served.store.endpoint();
    let settings = [("STORAGE_EMULATOR_HOST", endpoint.trim_start_matches("http://"))];
    user.validate("gs://dat/t", &settings).exits(0);
    user.validate("gs://dat/absent", &settings).exits(2).says("gs://dat/absent: no object has this prefix");
    user.validate("gs://other/t", &settings).exits(2).says("404 Not Found: NoSuchBucket");
    fs::remove_file(file_ending_with(&table.root, ".bin")).unwrap();
    served.mount.edit(|| Ok(())).unwrap();
    user.validate("gs://dat/t", &settings).exits(1).says("error[4402]");
}

#[test]
fn a_table_is_imported() {
    let table = built(SMALL);
    let served = Served::new(&table.root);
    let ran =
        User::new().dat(&["import", "gs://dat/t"], &[("STORAGE_EMULATOR_HOST", &served.store.endpoint())]);
    assert_eq!(ran.exits(0).stdout.matches("append").count(), 2);
}

#[test]
fn an_absolute_path_is_inside_the_table_or_needs_leave() {
    let (user, table) = (User::new(), with_absolute_paths(["gs://dat/t", "gs://dat/copy"]));
    let served = Served::new(&table.root);
    let _copy = served.store.mount_at("copy", &table.root).unwrap();
    let settings = [("STORAGE_EMULATOR_HOST", &*served.store.endpoint())];
    user.validate("gs://dat/t", &settings).exits(1).says("gs://dat/copy/").says("1 warning");
    user.dat(&["validate", "--mode", "strict", "--follow-outside", "gs://dat/t"], &settings).exits(0);
}

#[test]
fn another_server_gets_only_credentials_that_a_variable_names() {
    let (user, table) = (User::new(), built(SMALL));
    let served = Served::new(&table.root);
    let front = Mock::in_front_of(served.store.endpoint());
    let server = ("GOOGLE_BASE_URL", &*front.url());
    user.validate("gs://dat/t", &[server]).exits(0);
    front.assert_all_were_anonymous();

    // This would be an error if it were read.
    user.home.write(".config/gcloud/application_default_credentials.json", "{}");
    user.validate("gs://dat/t", &[server]).exits(0);
    front.assert_all_were_anonymous();

    let token = ("GOOGLE_OAUTH_ACCESS_TOKEN", "my-token");
    user.validate("gs://dat/t", &[server, token]).exits(0);
    front.assert_all_had("authorization: Bearer my-token");
    user.validate("gs://dat/t", &[server, token, ("GOOGLE_SKIP_SIGNATURE", "true")]).exits(0);
    front.assert_all_were_anonymous();

    let ran = user.validate("gs://dat/t", &[server, ("GOOGLE_APPLICATION_CREDENTIALS", "absent.json")]);
    ran.exits(2).says("GOOGLE_APPLICATION_CREDENTIALS cannot be used: No such file");
    let refusing = Mock::answering(|_| reply("401 Unauthorized", ""));
    let ran = user.validate("gs://dat/t", &[("GOOGLE_BASE_URL", &refusing.url())]);
    ran.exits(2).says("sent none: set GOOGLE_APPLICATION_CREDENTIALS");
}
