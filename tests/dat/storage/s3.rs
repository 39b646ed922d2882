//! Tables on S3, against a SeaweedFS server that the test runs on loopback.

use std::fs;

use super::{User, VARIED, assert_hides, file_ending_with};
use crate::seaweed::{KEY, SECRET, Seaweed};
use crate::support::Ran;
use crate::validate::built;

fn validate(server: &Seaweed, url: &str, secret: &str) -> Ran {
    let settings = [
        ("AWS_ENDPOINT_URL", server.endpoint.as_str()),
        ("AWS_ALLOW_HTTP", "true"),
        ("AWS_ACCESS_KEY_ID", KEY),
        ("AWS_SECRET_ACCESS_KEY", secret),
    ];
    User::new().validate(url, &settings)
}

#[test]
#[ignore = "needs DAT_WEED"]
fn a_table_on_s3_is_validated_like_one_in_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let server = Seaweed::start(folder.path());
    let table = built(VARIED);
    server.upload(&table.root, "in a folder/sound");
    for url in ["s3://tables/in a folder/sound", "s3a://tables/in a folder/sound/"] {
        assert_eq!(validate(&server, url, SECRET).exits(0).stderr, "");
    }

    fs::remove_file(file_ending_with(&table.root, ".bin")).unwrap();
    server.upload(&table.root, "broken");
    let small = built("{schema: {id: long}, commits: [append: [1]]}");
    server.upload(&small.root.join("_delta_log"), "no-log");
    server.upload(&small.root, "folder");
    server.upload(&small.root.join("_delta_log"), "folder/_delta_log/00000000000000000001.json");
    for (url, secret, code, words) in [
        ("s3://tables/broken", SECRET, 1, "error[4402]"),
        ("s3://tables/absent", SECRET, 2, "cannot open s3://tables/absent: no object has this prefix"),
        ("s3://tables/brok", SECRET, 2, "no object has this prefix"),
        ("s3://no-such-bucket/broken", SECRET, 2, "s3://no-such-bucket/broken"),
        ("s3://tables/in a folder", SECRET, 0, "1 table: 1 valid"),
        ("s3://tables/no-log", SECRET, 1, "error[2101]"),
        ("s3://tables/folder", SECRET, 1, "error[2107]"),
        ("s3://tables/broken", "wrong-secret", 2, "cannot read s3://tables/broken/_delta_log"),
    ] {
        assert_hides(&validate(&server, url, secret).exits(code).says(words), secret);
    }
}
